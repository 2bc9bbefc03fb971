"""Fit the user's model, and each candidate remedy, on the same folds."""
