"""Many fits of `Linear` or `Logistic` at once, for speed. No lesson needs you to read this.

The numbers are those of fitting one by one. The time is saved in three ways:

- The terms are made once, at the highest degree. Each lower degree is their first few columns.
- `Linear` forms XᵀX once, and solves for every λ and a whole stack of training sets in one call.
- `Logistic` starts each search from the solution of a similar fit.

Nothing here checks its input: X holds finite floats, and classes are numbered from 0.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import comb, log
from typing import Any

import numpy as np
from numpy import ndarray as Array

from helpers.data.rows import Rows
from helpers.models import exact, inputs, many_classes, softmax
from helpers.models.costs import class_losses, squared_loss
from helpers.models.features import Features, is_indicator, relevance, strongest, with_ones
from helpers.models.hyperparameters import Hyperparameters, check_coefficients

MAX_STACK = 500_000  # numbers in a stack of training sets, so that memory stays bounded

type Grid = Sequence[Hyperparameters]
type Errors = tuple[Array, Array]  # for each fit: its training error, and each validation loss


def linear_errors(train: Rows, validation: Rows, grid: Grid) -> Errors:
    fitted, predicted = linear_predictions(train, validation, grid)
    j_train = squared_loss(fitted, train.y[..., None, :]).mean(-1)
    return j_train, squared_loss(predicted, validation.y)


def linear_predictions(train: Rows, validation: Rows, grid: Grid) -> tuple[Array, Array]:
    """Return what each fit predicts for the training set and for the validation set.

    Axes in front of the training set's X and y hold a stack of training sets.
    """
    (X, y), features = train, _features(grid)
    new = np.broadcast_to(validation.x, X.shape[:-2] + validation.x.shape)
    terms, mean = features.fit_transform(X), y.mean(-1, keepdims=True)
    thetas, inaccurate = _linear_thetas(features, terms, (y - mean)[..., None], grid)
    fitted, predicted = thetas[..., 0] @ terms.mT, thetas[..., 0] @ features.transform(new).mT
    fitted += mean[..., None]
    predicted += mean[..., None]
    for place in map(tuple, np.argwhere(inaccurate).tolist()):
        one = place[:-1]
        fit = exact.OrthogonalFit(grid[place[-1]].degree, X[one], y[one])
        fitted[place], predicted[place] = fit.predict(X[one]), fit.predict(validation.x)
    return fitted, predicted


def linear_learning_curve(
    chosen: Hyperparameters, train: Rows, validation: Rows, orders: Array, sizes: list[int]
) -> Array:
    """Return J for [training, validation] × orders × sizes."""
    n = train.x.shape[1]
    cells = comb(n + chosen.degree, n) * (max(sizes) + len(validation.y))
    count = 1 if chosen.terms else max(1, MAX_STACK // cells)
    runs = np.empty((2, len(orders), len(sizes)))
    for start in range(0, len(orders), count):
        rows = orders[start : start + count, : max(sizes)]
        X = train.x.take(rows, axis=0).mT.copy().mT  # in the memory layout of the terms
        y, part = train.y[rows], runs[:, start : start + count]
        for place, m in enumerate(sizes):
            for stack in _alike(X[:, :m], chosen.degree):
                j_train, losses = linear_errors(
                    Rows(X[stack, :m], y[stack, :m]), validation, [chosen]
                )
                part[:, stack, place] = j_train[..., 0], losses[..., 0, :].mean(-1)
    return runs


def linear_refits(chosen: Hyperparameters, X: Array, targets: Array, new: Array) -> Array:
    """Fit X to each row of `targets`, and return a row of predictions for `new` from each fit."""
    if chosen.terms and len(targets) > 1:  # each target keeps other terms
        return np.vstack([linear_refits(chosen, X, y[None], new) for y in targets])
    features, means = _features([chosen]), targets.mean(1, keepdims=True)
    terms = features.fit_transform(X)
    [thetas], inaccurate = _linear_thetas(features, terms, (targets - means).T, [chosen])
    if inaccurate.any():
        return np.array([exact.OrthogonalFit(chosen.degree, X, y).predict(new) for y in targets])
    return means + thetas.T @ features.transform(new).T


def logistic_errors(train: Rows, validation: Rows, grid: Grid) -> Errors:
    return _logistic_errors(train, validation, grid, start=None)[0]


def logistic_learning_curve(
    chosen: Hyperparameters, train: Rows, validation: Rows, orders: Array, sizes: list[int]
) -> Array:
    """Return J for [training, validation] × orders × sizes."""
    runs = np.empty((2, len(orders), len(sizes)))
    for repeat, order in enumerate(orders):
        shuffled, last = train.take(order[: max(sizes)]), None
        for place, m in enumerate(sizes):
            errors, last = _logistic_errors(shuffled.take(slice(m)), validation, [chosen], last)
            runs[:, repeat, place] = [each.mean() for each in errors]
    return runs


def _linear_thetas(features: Features, X: Array, Y: Array, grid: Grid) -> tuple[Array, Array]:
    """Return θ as grid × terms × targets, and mark the fits that need orthogonal polynomials."""
    gram, moments = X.mT @ X, X.mT @ Y
    thetas = np.zeros((*X.shape[:-2], len(grid), *moments.shape[-2:]))
    inaccurate, svd = np.zeros(thetas.shape[:-2], dtype=bool), None
    lowest = min(chosen.lam for chosen in grid)
    if not (exact.is_regularized(X, lowest) or exact.is_well_conditioned(gram, X.shape[-2])):
        svd = exact.SVDSolver(X, Y)
    for places, kept, lams in _by_terms(grid, features, X, Y):
        part = gram[..., kept, :][..., kept]
        if svd and part.size and not exact.is_regularized(X, lams.min()):
            found, _, spoiled = svd.solve(kept, lams)
            suited = [exact.suits_orthogonal_fit(grid[place]) for place in places]
            inaccurate[..., places] = spoiled[..., None] & suited
        else:
            systems = part[..., None, :, :] + lams[:, None, None] * np.eye(part.shape[-1])
            found = np.linalg.solve(systems, moments[..., None, kept, :])
        for k, place in enumerate(places):
            thetas[..., place, :, :][..., kept, :] = found[..., k, :, :]
    return thetas, inaccurate


def _logistic_errors(
    train: Rows, validation: Rows, grid: Grid, start: Array | None
) -> tuple[Errors, Array]:
    """Also return the last penalized Θ, which is a good `start` for a similar training set."""
    features, seen = _features(grid), np.flatnonzero(np.bincount(train.y))
    X = with_ones(features.fit_transform(train.x), features.transform(validation.x))
    y, m = inputs.class_numbers(np.append(train.y, validation.y), seen), len(train.y)
    check_coefficients(len(seen), X.shape[1] - 1)
    zeros = np.zeros((X.shape[1], len(seen) - 1))
    last = start if start is not None and start.shape == zeros.shape else zeros
    j_train, losses = np.empty(len(grid)), np.empty((len(grid), len(y) - m))
    Y = softmax.one_hot(y[:m], len(seen))
    for places, kept, lams in _by_terms(grid, features, X[:m, 1:], Y):
        kept = slice(1 + kept.stop) if isinstance(kept, slice) else np.append(0, 1 + kept)
        terms = X[:, kept]
        path: dict[float, Array] = {}  # Θ by log λ
        for k in np.argsort(-lams):
            # Without a penalty θ may grow for ever, and then it matters where the search began.
            guess = _continued(path, log(lams[k]), last[kept]) if lams[k] else zeros[kept]
            Theta = many_classes.fit(terms[:m], y[:m], lams[k], guess, many_classes.FOR_ERRORS)
            both = class_losses(softmax.probabilities(terms, Theta), y)
            j_train[places[k]], losses[places[k]] = both[:m].sum() / m, both[m:]
            if lams[k]:
                path[log(lams[k])], last = Theta, zeros.copy()
                last[kept] = Theta
    return (j_train, losses), last


def _continued(path: dict[float, Array], to: float, last: Array) -> Array:
    """Guess the next Θ by carrying on the path's latest move, but by no more than its length."""
    if len(path) < 2:
        return last
    *_, before, now = path
    return last + (last - path[before]) * min(1, (to - now) / (now - before))


def _features(grid: Grid) -> Features:
    """Return features that are rich enough for the whole grid."""
    return Features(max(chosen.degree for chosen in grid))


def _by_terms(
    grid: Grid, features: Features, X: Array, Y: Array
) -> Iterator[tuple[list[int], Any, Array]]:
    """Group the fits that differ only in λ. Yield their places, their terms and their λs."""
    groups = defaultdict(list)
    for place, chosen in enumerate(grid):
        groups[chosen.degree, chosen.terms].append(place)
    scores = relevance(X, Y) if any(terms for _, terms in groups) else np.empty(0)
    for (degree, terms), places in groups.items():
        kept: Any = slice(features.count(degree))
        if terms is not None:
            kept = strongest(scores[kept], terms)
        yield places, kept, np.array([grid[place].lam for place in places], dtype=float)


def _alike(stack: Array, degree: int) -> Sequence[Any]:
    """Index the whole stack if all its training sets expand to the same terms, or else each."""
    if len(stack) > 1 and (degree < 2 or not np.ptp(1 * is_indicator(stack), axis=0).any()):
        return [slice(None)]
    return range(len(stack))
