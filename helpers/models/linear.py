"""Linear regression with regularization, also called ridge regression.

Training minimizes (1/2m) Σ (h(x) − y)² + (λ/2m) Σ θ². The intercept θ₀ is not penalized.

Each column of X has a mean of 0 here, because `features` has standardized it. The best intercept
is then the mean of y, whatever θ is. So `Linear.fit` subtracts it, and X needs no column of ones.
"""

import numpy as np
from numpy import ndarray as Array


def hypothesis(X: Array, intercept: float, theta: Array) -> Array:
    """h(x) = θ₀ + θᵀx, for each example."""
    return intercept + X @ theta


def normal_equation(X: Array, y: Array, lam: float) -> Array:
    """θ = (XᵀX + λI)⁻¹ Xᵀy for centred X and y. There the gradient of the cost is zero.

    Solving the system of equations is quicker and more accurate than inverting its matrix.
    """
    identity = np.eye(X.shape[1])
    return np.linalg.solve(X.T @ X + lam * identity, X.T @ y)
