"""From a table or a file to a report, in one call."""

from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import is_classifier, is_regressor

from helpers.models import inputs
from helpers.models.hyperparameters import Hyperparameters
from ml_course.advisor.clean.arrays import holds_values, with_column
from ml_course.advisor.clean.prepare import prepare
from ml_course.advisor.conclude.diagnosis import examine
from ml_course.advisor.report.report import Report
from ml_course.advisor.trials.cross_validation import CrossValidation
from ml_course.advisor.trials.jobs import Runner
from ml_course.advisor.trials.settling import settle


def diagnose(
    table: Any,
    target: Any = "price",
    model: Any = None,
    seed: int = 0,
    *,
    task: str | None = None,
    degree: int = 1,
    lam: float = 1.0,
    keep: Any = (),
    drop: Any = (),
    groups: Any = None,
    time: str | bool | None = None,
    n_jobs: int | None = None,
    progress: bool = False,
    **reading: Any,
) -> Report:
    """Try the six remedies on a model of `target`, and say which to try next.

    `table` is a DataFrame or a path, and `target` names one of its columns. Or give features
    and target apart, as in `diagnose(x, y)`. `report.fit()` then returns a better model.

    `model` is any scikit-learn estimator or pipeline. Without one it is `Linear(degree, lam)`, or
    `Logistic(degree, lam)` for a text or two-valued target; `task` overrules that choice.

    Leaks, ids, free text, outliers and codes for missing values are handled by default. `keep`
    spares columns from that, and `drop` leaves columns out. Rows that agree in `groups` stay in one
    fold; by default that is a key that repeats, and False shuffles. `time` names a column to
    validate forward by; by default that is the rows' date, and False shuffles.
    The columns in `text` are categories, as typed. That and other options are `read_table`'s.
    """
    inputs.whole(seed, "seed", least=0)
    Hyperparameters(degree, lam).checked()
    model_task = None if model is None else _task_of(model, task)
    if model is not None and (degree, lam) != (1, 1):
        raise ValueError("degree and lam are for the default model. Set them in your own.")
    if _labels_rows(groups, table):
        table, groups = with_column(table, groups, "groups")
    if holds_values(target):
        table, target = with_column(table, target, "y")

    problem = prepare(table, target, task, keep, drop, groups, time, seed, model_task, **reading)
    # How the columns are used does not depend on degree and λ, so that such reports compare.
    validate = partial(CrossValidation, model=model, seed=seed, runner=Runner(n_jobs, progress))
    cv = validate(settle(problem, validate), default=(degree, lam))

    options: dict[str, Any] = (
        {"file": Path(table).name} if isinstance(table, str | PathLike) else {}
    )
    options |= {"target": problem.target, "model": cv.as_given.name, "task": task, "keep": keep}
    options |= {"drop": drop, "groups": groups, "time": time, **reading, "seed": seed}
    return Report(examine(cv), cv, options)


def _labels_rows(groups: Any, table: Any) -> bool:
    """A list names columns, unless it has an entry for each row, and some of them repeat."""
    if isinstance(groups, list | pd.Index):
        return holds_values(table) and len(set(groups)) < len(groups) == np.shape(table)[0]
    return holds_values(groups)


def _task_of(model: Any, task: str | None) -> str:
    estimator = hasattr(model, "__sklearn_tags__") and not isinstance(model, type)
    if not estimator or not (is_classifier(model) or is_regressor(model)):
        raise ValueError(f"model must be a scikit-learn regressor or classifier, not {model!r}.")
    own = "classification" if is_classifier(model) else "regression"
    if task not in (None, own):
        raise ValueError(f"task is {task!r}, but {model} is a model for {own}.")
    return own
