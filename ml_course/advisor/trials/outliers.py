"""Find a handful of rows that would hold most of the error, and so decide the diagnosis.

A ridge regression stands in for the model. For classes it predicts their one-hot columns.
"""

import numpy as np
from sklearn.linear_model import RidgeCV

from helpers.models import linear
from helpers.models.features import Features, count_terms, is_indicator
from helpers.models.softmax import one_hot
from helpers.words import in_full
from ml_course.advisor.clean.problem import Problem
from ml_course.advisor.clean.traps import handful
from ml_course.advisor.pipeline.encoding import Encoding, fill_gaps
from ml_course.advisor.read.faults import first

ENOUGH = 30  # rows; among fewer, nothing stands out
MAX_TERMS = 100  # of the quadratic fit
TAIL = 20  # this many of the next largest errors show how long the honest tail is
APART = 3  # an outlier's residual is at least so many times the next row's
APART_IN_TAILS = 5  # and so many tail lengths beyond it


class Probe:
    """A fit that no few rows can bend: their values are pulled in to those of the next row."""

    def __init__(self, problem: Problem) -> None:
        encoding, self.few = Encoding(problem), handful(len(problem.y))
        self.names, self.X, self.Y = encoding.names, encoding.X, problem.y[:, None]
        fill_gaps(self.X)
        if problem.classes:
            classes, y = np.unique(problem.y, return_inverse=True)
            self.Y = one_hot(y, len(classes))
        tame_X, tame_Y = self._pulled_in(self.X), self._pulled_in(self.Y)
        features, mean = Features(degree=1), tame_Y.mean(axis=0)
        terms = features.fit_transform(tame_X)
        theta = linear.normal_equation(terms, tame_Y - mean, lam=terms.shape[1] / 4)
        self.slopes = theta * features.column_scaler.scale.T
        self.excess = self.X - tame_X
        self.residuals = self.Y - mean - terms @ theta - self.excess @ self.slopes

    def _pulled_in(self, X: np.ndarray) -> np.ndarray:
        ends = [min(self.few, (len(X) - 1) // 2), max(len(X) - 1 - self.few, len(X) // 2)]
        low, high = np.partition(X, ends, axis=0)[ends]
        return np.where(is_indicator(X) | (low == high), X, X.clip(low, high))

    def leans_on_far_values(self) -> bool:
        """Would it make a difference to the error if the values furthest out were clipped?"""
        return bool(((self.excess @ self.slopes) ** 2).max() > 0.1 * (self.residuals**2).sum())

    def cause(self, row: int) -> int | None:
        """Return the feature that puts this row furthest off, or None if it is the target."""
        effects = np.linalg.norm(self.excess[row, :, None] * self.slopes, axis=1)
        return (
            int(effects.argmax())
            if effects.max() > np.linalg.norm(self.residuals[row]) / 2
            else None
        )


def without_outliers(problem: Problem, probe: Probe) -> Problem:
    rows, places, columns = [], [], []
    for row in sorted(find_outliers(probe)):
        k = probe.cause(row)
        name = problem.target if k is None else probe.names[k]
        is_class = problem.classes and k is None  # a class can be rare, but not far out
        if name in problem.table and name not in problem.keep and not is_class:
            value, index = problem.table[name].iloc[row], problem.table.index
            shown = in_full(float(value)) if isinstance(value, np.number) else str(value)
            places.append(f"{index.name} {index[row]} ({name} is {shown})")
            rows.append(row)
            columns.append(name)
    rest = np.unique(np.delete(problem.y, rows), return_counts=True)[1]
    if not rows or len(rest) < 2 or (problem.classes and rest.min() < 2):
        return problem
    named = list(dict.fromkeys(columns)), ", ".join(first(places, 200))
    return problem.without_rows(np.array(rows)).noting("outliers", *named)


def find_outliers(probe: Probe) -> list[int]:
    """The probe names suspects. A fit without them must confirm it, and one with them suffer."""
    X, Y, errors = probe.X, probe.Y, (probe.residuals**2).sum(axis=1)
    suspects = np.argsort(-errors)[: probe.few]
    if len(X) < ENOUGH or errors[suspects].sum() < 0.4 * errors.sum():
        return []
    errors = _held_out_errors(X, Y, suspects)
    order = np.argsort(-errors)
    sizes = np.log(errors[order] + 1e-12 * Y.var()) / 2
    for k in range(probe.few, 0, -1):
        tail = sizes[k : k + 1 + min(TAIL, len(X) // 4)]
        length = (tail[:-1] - tail[-1]).mean()  # Hill's estimate
        apart = sizes[k - 1] - sizes[k] > max(np.log(APART), APART_IN_TAILS * length)
        if apart and errors[order[:k]].sum() > errors.sum() / 2:
            harm = _held_out_errors(X, Y, order[:0]).mean() / (errors[order[k:]].mean() + 1e-300)
            return _off_any_curve(X, Y, order[:k], errors) if harm > 1.2 else []
    return []


def _off_any_curve(X: np.ndarray, Y: np.ndarray, rows: np.ndarray, errors: np.ndarray) -> list[int]:
    """A far-out target that a quadratic fit of the others predicts is no slip."""
    if count_terms(X.shape[1], 0, 2) > min(MAX_TERMS, len(X) / 2):
        return rows.tolist()
    others = np.delete(Y, rows, axis=0)
    far = (Y[rows] != Y[rows].clip(others.min(), others.max())).any(axis=1)
    predicted = _held_out_errors(X, Y, rows, degree=2)[rows] < 0.05 * errors[rows]
    return rows[~(far & predicted)].tolist()


def _held_out_errors(
    X: np.ndarray, Y: np.ndarray, left_out: np.ndarray, degree: int = 1
) -> np.ndarray:
    """Return each row's squared error in a fit without that row, and without those `left_out`."""
    kept, features = np.delete(np.arange(len(X)), left_out), Features(degree)
    ridge = RidgeCV(alphas=(0.001, 1, 30, 1000), store_cv_results=True)
    ridge.fit(features.fit_transform(X[kept]), Y[kept])
    errors = ((ridge.predict(features.transform(X)).reshape(Y.shape) - Y) ** 2).sum(axis=1)
    by_alpha = ridge.cv_results_.reshape(len(kept), -1, len(ridge.alphas)).sum(axis=1)
    errors[kept] = by_alpha[:, by_alpha.sum(axis=0).argmin()]
    return errors
