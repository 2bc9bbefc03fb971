"""Rows to learn from: the Ames houses, made-up problems, splits and your own files."""
