"""The steps from raw columns to a prediction. The trials judge them, and `fit` hands them over."""
