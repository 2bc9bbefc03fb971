"""Name the terms that a model with fewer features keeps."""

from typing import Any

import numpy as np
from sklearn.base import clone

from helpers.models.features import select
from helpers.models.softmax import one_hot
from ml_course.advisor.pipeline.parts import parts_of
from ml_course.advisor.pipeline.steps import Expand, Logarithm
from ml_course.advisor.pipeline.tunable import Recipe, Tunable
from ml_course.advisor.trials.cross_validation import CrossValidation


def kept_terms(cv: CrossValidation, recipe: Recipe) -> list[str]:
    """Choose them on all rows, as `report.fit()` does."""
    rows = np.arange(len(cv.problem.y))
    X, y = cv.data.two_sets((rows, rows[:1]))[0]
    y = Logarithm().fit_transform(y) if recipe.log else y
    names: Any = cv.encoding.names if cv.data is cv.encoded else list(X.columns)
    built = Tunable(cv.tunable.build(recipe), cv.seed)
    steps = [clone(step) for _, step in parts_of(built.pipeline).front if hasattr(step, "fit")]
    for step in [*steps, *[Expand(recipe.degree)] * built.is_ours]:
        X = step.fit_transform(X, y)
        try:
            names = (step.names if isinstance(step, Expand) else step.get_feature_names_out)(names)
        except AttributeError, TypeError, ValueError:  # this step names no columns
            names = [f"{type(step).__name__} {k + 1}" for k in range(X.shape[1])]
    if built.is_ours:
        Y = one_hot(y, len(cv.classes)) if cv.problem.classes else (y - y.mean())[:, None]
        names = np.array(names, dtype=object)[select(X, Y, recipe.terms)[1]]
    return [str(name) for name in names]
