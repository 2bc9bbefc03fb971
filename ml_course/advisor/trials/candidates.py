"""List what a diagnosis will try, and why it leaves the rest."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.pipeline import make_pipeline

from helpers.diagnostics.fitting import fits_in_batches
from helpers.diagnostics.remedies import Plan, steps
from helpers.models import inputs
from helpers.models.estimators import Model
from helpers.models.features import count_terms, is_indicator
from ml_course.advisor.pipeline.dials import PENALTIES
from ml_course.advisor.pipeline.encoding import MAX_CELLS
from ml_course.advisor.pipeline.tunable import Recipe, Tunable
from ml_course.advisor.trials.cross_validation import CrossValidation
from ml_course.advisor.trials.jobs import quietly

TRIED_TERMS = 1000  # the most, at a higher degree
TRIED_COEFFICIENTS = 400  # the same for classes, where each fit takes many steps
SPARSE = (4, 8, 16, 32)  # how many terms of the higher degree a pair may keep
SKEWED = 1  # the skewness from which the logarithm is tried


@dataclass(frozen=True)
class Candidates:
    """The keys are those of `REMEDIES`, and "two_steps", "log_target" and "scaling"."""

    ways: dict[str, list[Recipe]]
    skipped: dict[str, str]

    @property
    def recipes(self) -> list[Recipe]:
        return list(dict.fromkeys(*each for each in self.ways.values()))


class Shape(NamedTuple):
    """What the model's last step is given."""

    rows: int
    numbers: int
    indicators: int
    sparse: bool
    classes: int  # 0 for a regression


def measure_shape(cv: CrossValidation) -> Shape:
    X, y = cv.data.two_sets(cv.folds[-1])[0]
    if front := [step for _, step in cv.tunable.parts.front]:
        X = quietly(clone(make_pipeline(*front)).fit_transform, X, y)
    sparse, width = inputs.is_sparse(X), X.shape[1]
    if sparse or isinstance(X, pd.DataFrame):  # it may hold text, or be large
        head = pd.DataFrame(X.tocsr()[:1000].toarray() if sparse else X)
        indicators = int((head.nunique() <= 2).sum())
    else:
        indicators = int(is_indicator(X).sum()) if X.dtype.kind != "O" else 0
    return Shape(len(cv.problem.y), width - indicators, indicators, sparse, len(cv.classes))


def list_candidates(tunable: Tunable, shape: Shape, y: np.ndarray) -> Candidates:
    now, model = tunable.now, type(tunable.parts.last).__name__
    ways: dict[str, list[Recipe]] = {}
    skipped = {"more_features": "no tool can try columns that the table lacks"}

    for name in "less_regularization", "more_regularization":
        turns = [(dial, value) for dial in tunable.dials for value in dial.turned(name)]
        ways[name] = [now._replace(dial=dial, value=value) for dial, value in turns]
        if not tunable.dials:
            skipped[name] = f"{model} has no λ, leaf size, depth or k to set"
        elif not turns:
            skipped[name] = "the model has none already"

    used, richer = _count_terms(tunable, shape)
    plan = Plan(shape.rows, shape.numbers + shape.indicators, now.degree, terms=now.terms)
    fewer = steps("fewer_features", plan, min(now.terms or used, used), plan.columns)
    ways["fewer_features"] = [now._replace(degree=each.degree, terms=each.terms) for each in fewer]
    if not fewer:
        skipped["fewer_features"] = "there is only one"

    if why := why_no_higher_degree(tunable, shape):
        skipped["polynomial_features"] = why
    else:
        higher = Recipe(now.degree + 1)
        retuned = [*ways["less_regularization"][1:2], *ways["more_regularization"]]
        ways["polynomial_features"] = [higher]
        ways["two_steps"] = [each._replace(degree=higher.degree, terms=None) for each in retuned]
        ways["two_steps"] += [higher._replace(terms=k) for k in SPARSE if k < richer]

    if not shape.classes and pd.Series(y).skew() > SKEWED:
        if y.min() < 0:
            skipped["log_target"] = "a negative number has no logarithm"
        elif not tunable.has("TransformedTargetRegressor"):
            cheap = [*recipes for recipes in ways.values()]
            cheap = cheap if fits_in_batches(tunable.model) else []
            ways["log_target"] = [each._replace(log=True) for each in (now, *cheap)]
    has_trees = any(dial.name not in (*PENALTIES, "n_neighbors") for dial in tunable.dials)
    if not (has_trees or tunable.has("Scaler") or isinstance(tunable.parts.last, Model)):
        ways["scaling"] = [now._replace(scaler="sparse" if shape.sparse else "dense")]
    return Candidates({name: recipes for name, recipes in ways.items() if recipes}, skipped)


def why_no_higher_degree(tunable: Tunable, shape: Shape) -> str | None:
    used, richer = _count_terms(tunable, shape)
    most = TRIED_COEFFICIENTS // (shape.classes - 1) if shape.classes else TRIED_TERMS
    if not (tunable.is_linear or tunable.degree):
        return f"{type(tunable.parts.last).__name__} is not linear in its features"
    if richer == used:
        return "indicator columns have no powers"
    if richer > most or richer * shape.rows > MAX_CELLS:
        return f"{richer:,} terms on {shape.rows:,} rows are too large to try"
    return None


def _count_terms(tunable: Tunable, shape: Shape) -> tuple[int, int]:
    """Return how many terms the model has, and how many it would have one degree up."""
    degree, width = tunable.now.degree, shape.numbers + shape.indicators
    if tunable.degree and not tunable.is_ours:  # its own step has made them already
        columns = next(
            n for n in range(1, width + 2) if count_terms(n, 0, max(degree, 1)) >= width - 1
        )
        return width, count_terms(columns, 0, degree + 1)
    used, richer = (count_terms(shape.numbers, shape.indicators, degree + up) for up in (0, 1))
    if used * shape.rows > MAX_CELLS:
        raise ValueError(
            f"Degree {degree} makes {used:,} features of {shape.rows:,} rows, past the limit of "
            f"{MAX_CELLS:,} for rows × features. Lower the degree, drop columns or sample rows."
        )
    return used, richer
