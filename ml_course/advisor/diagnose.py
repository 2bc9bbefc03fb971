"""From a table or a file to a report, in one call."""

from os import PathLike
from typing import Any

import pandas as pd
from sklearn.base import is_classifier, is_regressor

from helpers.models import inputs
from helpers.models.estimators import Linear, Logistic
from helpers.models.hyperparameters import Hyperparameters
from ml_course.advisor.clean.prepare import prepare
from ml_course.advisor.conclude.diagnosis import examine
from ml_course.advisor.report.text import Report
from ml_course.advisor.trials.cross_validation import CrossValidation
from ml_course.advisor.trials.jobs import Runner


def diagnose(
    table: pd.DataFrame | str | PathLike[str],
    target: str = "price",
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

    `model` is any scikit-learn estimator or pipeline. Without one it is `Linear(degree, lam)`, or
    `Logistic(degree, lam)` for a text or two-valued target; `task` overrules that choice.

    Leaks, ids, free text and codes for missing values are handled by default. `keep` spares
    columns from that, and `drop` leaves columns out. Rows that agree in `groups` stay in one fold.
    `time` names a column to validate forward by, or is False to shuffle a table with one date.
    The columns in `text` are categories, as typed. That and other options are `read_table`'s.
    """
    inputs.whole(seed, "seed", least=0)
    Hyperparameters(degree, lam).checked()
    model_task = None if model is None else _task_of(model, task)
    if model is not None and (degree, lam) != (1, 1):
        raise ValueError("degree and lam are for the default model. Set them in your own.")
    problem = prepare(table, target, task, keep, drop, groups, time, seed, model_task, **reading)
    if model is None:
        model = (Logistic if problem.classes else Linear)(degree, lam)
    try:
        return Report(
            **vars(examine(CrossValidation(problem, model, seed, Runner(n_jobs, progress))))
        )
    except (KeyError, ValueError) as error:  # a pipeline may ask for a column by name
        for finding in problem.findings:
            for name in set(finding.columns) - {*problem.features, problem.target}:
                if repr(name) in f"{error} {error.__cause__}":
                    raise ValueError(
                        f"The model needs {name!r}, which was left out ({finding.kind}). "
                        "Take it out of the model, or list it in `keep`."
                    ) from error
        raise


def _task_of(model: Any, task: str | None) -> str:
    estimator = hasattr(model, "__sklearn_tags__") and not isinstance(model, type)
    if not estimator or not (is_classifier(model) or is_regressor(model)):
        raise ValueError(f"model must be a scikit-learn regressor or classifier, not {model!r}.")
    own = "classification" if is_classifier(model) else "regression"
    if task not in (None, own):
        raise ValueError(f"task is {task!r}, but {model} is a model for {own}.")
    return own
