"""`Linear`, `Logistic` and `Network`: the formulas, wrapped as scikit-learn estimators.

Each `fit` checks its input, makes the features and calls the formulas. As in scikit-learn, what a
model has learned is kept in attributes whose names end in an underscore.
"""

from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np
from numpy import ndarray as Array
from scipy.optimize import minimize
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.exceptions import NotFittedError

from helpers.models import batch, exact, inputs, linear, many_classes, network, softmax
from helpers.models.features import Features, select, with_ones
from helpers.models.hyperparameters import Hyperparameters, check_coefficients
from helpers.models.threads import one_thread

MAX_PARAMETERS = 1_000_000  # of a network


class Model(BaseEstimator):
    """Remembers the columns that it was fitted on, and refuses to predict from others."""

    def _remember(self, x: Any, features: Features) -> None:
        """Call this after the last check, so that a refused `fit` changes nothing."""
        self.features_, self.n_features_in_ = features, features.width
        self.columns_ = getattr(x, "columns", None)

    def _new_examples(self, x: Any) -> Array:
        name = type(self).__name__
        if not hasattr(self, "features_"):
            raise NotFittedError(f"This {name} is not fitted yet. Call fit first.")
        return inputs.same_features(x, self.n_features_in_, self.columns_, name)

    @property
    def feature_names_in_(self) -> Array:
        if self.columns_ is None or not all(isinstance(name, str) for name in self.columns_):
            raise AttributeError("The model was fitted on features that have no names.")
        return np.asarray(self.columns_, dtype=object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags


class Classifier(ClassifierMixin, Model):
    classes_: Array

    def predict(self, x: Any) -> Array:
        """Return the most probable class of each example."""
        most_probable = self.predict_proba(x).argmax(axis=1)
        return self.classes_[most_probable]


class Polynomial(Model):
    """A model on polynomial terms.

    `lam` is the λ of the penalty (λ/2m) Σ θ². With `terms=k`, only the k terms most correlated
    with the target on the training set are used.
    """

    def __init__(self, degree: int = 1, lam: float = 0.0, terms: int | None = None) -> None:
        self.degree = degree
        self.lam = lam
        self.terms = terms

    @property
    def hyperparameters(self) -> Hyperparameters:
        return Hyperparameters(self.degree, self.lam, self.terms)


class Linear(RegressorMixin, Polynomial):
    """Least squares on polynomial terms. λ is the alpha of scikit-learn's `Ridge`.

    After `fit`: `coef_` holds θ for the standardized terms, and `intercept_` holds θ₀.
    `underdetermined_` is True if many θ fit equally well. The minimum-norm one is then taken.
    """

    def fit(self, x: Any, y: Any) -> Self:
        degree, lam, count = chosen = self.hyperparameters.checked()
        X, features = inputs.matrix(x), Features(degree)
        y = inputs.numbers(inputs.target(y, len(X)), "y")
        centred = y - y.mean()
        terms, kept = select(features.fit_transform(X), centred[:, None], count)
        self._remember(x, features)

        self.intercept_, self.coef_ = float(y.mean()), np.zeros(len(kept))
        self.underdetermined_ = False
        self.orthogonal_: exact.OrthogonalFit | None = None
        if exact.is_regularized(terms, lam) or exact.is_well_conditioned(terms.T @ terms, len(X)):
            self.coef_[kept] = linear.normal_equation(terms, centred, lam)
            return self

        # XᵀX is too close to singular for the normal equation, so fall back on `exact`.
        svd = exact.SVDSolver(terms, centred[:, None]).solve(slice(None), np.array([lam]))
        self.coef_[kept] = svd.thetas.ravel()
        self.underdetermined_ = bool(svd.singular and lam == 0)
        if svd.inaccurate and exact.suits_orthogonal_fit(chosen):
            self.orthogonal_ = fit = exact.OrthogonalFit(degree, X, y)
            self.coef_, self.underdetermined_ = fit.coef, fit.underdetermined
        return self

    def predict(self, x: Any) -> Array:
        X = self._new_examples(x)
        if self.orthogonal_:
            return self.orthogonal_.predict(X)
        return linear.hypothesis(self.features_.transform(X), self.intercept_, self.coef_)

    def refit(self, x: Any, targets: Any, new: Any) -> Array:
        """Fit a copy on x for each row of `targets`, and return their predictions for `new`."""
        X, targets = inputs.matrix(x), inputs.numbers(targets, "targets")
        if targets.shape[1:] != (len(X),):
            raise ValueError(
                f"targets must have {len(X)} values in each row, one for each example."
            )
        new = inputs.same_features(new, X.shape[1], getattr(x, "columns", None))
        return batch.linear_refits(self.hyperparameters.checked(), X, targets, new)


class Logistic(Classifier, Polynomial):
    """Log loss on polynomial terms. λ is 1/C of scikit-learn's `LogisticRegression`.

    After `fit`: `coef_` and `intercept_` hold θ for the standardized terms, in one row for two
    classes and a row for each class otherwise. `separable_` is True if λ is 0 and no training
    example is wrong. Scaling θ up then always lowers J, and the search stopped with J near 0.
    """

    def fit(self, x: Any, y: Any) -> Self:
        degree, lam, count = self.hyperparameters.checked()
        X, features = inputs.matrix(x), Features(degree)
        classes, y = inputs.numbered_classes(y, len(X))
        terms, kept = select(features.fit_transform(X), softmax.one_hot(y, len(classes)), count)
        check_coefficients(len(classes), len(kept))
        self._remember(x, features)

        X, kept = with_ones(terms), np.append(True, kept)
        self.classes_, self.theta_ = classes, np.zeros((len(kept), len(classes) - 1))
        with one_thread():
            self.theta_[kept] = many_classes.fit(X, y, lam, start=self.theta_[kept])

        rows = self.theta_.T
        if len(classes) > 2:  # as in scikit-learn: class 0 has a row too, and columns sum to 0
            rows = np.vstack([np.zeros(len(kept)), rows]) - rows.sum(axis=0) / len(classes)
        self.intercept_, self.coef_ = rows[:, 0], rows[:, 1:]
        self.separable_ = lam == 0 and bool((self.predict(x) == classes[y]).all())
        return self

    def predict_proba(self, x: Any) -> Array:
        X = self._new_examples(x)
        return softmax.probabilities(with_ones(self.features_.transform(X)), self.theta_)


class Network(Classifier):
    """`hidden` gives the units of each hidden layer. λ is the alpha of `MLPClassifier`.

    Training takes at most `steps` steps of L-BFGS, a relative of Newton's method that estimates
    the Hessian from the last few gradients. After `fit`: `theta_` holds all the parameters, and
    `steps_` counts the steps taken.
    """

    def __init__(
        self, hidden: Sequence[int] = (25,), lam: float = 0.0, seed: int = 0, steps: int = 300
    ) -> None:
        self.hidden = hidden
        self.lam = lam
        self.seed = seed
        self.steps = steps

    def fit(self, x: Any, y: Any, watch: Callable[[Self], object] | None = None) -> Self:
        """Train the network. `watch` is called with it, ready to predict, after every step."""
        X, features = inputs.matrix(x), Features(degree=1)
        classes, y = inputs.numbered_classes(y, len(X))
        sizes = [X.shape[1], *np.atleast_1d(self.hidden).tolist(), len(classes)]
        self._check_hyperparameters(sizes)
        start = network.random_start(sizes, self.seed)
        X = features.fit_transform(X).astype(np.float32)  # 32 bits are enough, and quicker
        Y = softmax.one_hot(y, len(classes)).astype(np.float32)
        self._remember(x, features)
        self.classes_, self.sizes_, self.theta_, self.steps_ = classes, sizes, start, 0

        def after_step(theta: Array) -> None:
            self.theta_, self.steps_ = theta, self.steps_ + 1
            if watch:
                watch(self)

        with one_thread():
            minimize(
                network.cost_and_gradient,
                start,
                args=(sizes, X, Y, float(self.lam)),
                method="L-BFGS-B",
                jac=True,  # our function returns the gradient too
                callback=after_step,
                options={"maxiter": self.steps, "maxfun": np.inf},
            )
        return self

    def predict_proba(self, x: Any) -> Array:
        X = self._new_examples(x)
        layers = network.unpack(self.theta_, self.sizes_)
        return network.forward(self.features_.transform(X), layers)[-1]

    def _check_hyperparameters(self, sizes: list[int]) -> None:
        inputs.penalty(self.lam)
        inputs.whole(self.steps, "steps", least=1)
        for units in sizes:
            inputs.whole(units, "Each layer of hidden", least=1)
        if (count := sum(network.parameter_counts(sizes))) > MAX_PARAMETERS:
            raise ValueError(f"{count:,} parameters are past the limit of {MAX_PARAMETERS:,}.")
