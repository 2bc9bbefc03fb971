"""The lecture's formulas, and the scikit-learn estimators that wrap them.

Start with `linear`, `logistic` and `network`. They need numpy alone, and use the lecture's names:

    X      the features, with a row for each of m examples and a column for each of n features
    y      the targets, one for each example; classes are numbered from 0
    theta  the parameters θ
    h      the hypothesis: what the model predicts
    lam    the regularization parameter λ (`lambda` is a reserved word in Python)

A lower-case `x` is features as a user gave them: one column, a DataFrame or a sparse matrix.
"""
