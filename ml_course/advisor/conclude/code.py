"""Write a change as lines of scikit-learn. They leave the changed model in `better`."""

import re
from numbers import Real
from textwrap import wrap
from typing import Any

from ml_course.advisor.pipeline.parts import GRIDS
from ml_course.advisor.pipeline.steps import Expand
from ml_course.advisor.pipeline.tunable import Recipe, Tunable
from ml_course.advisor.trials.cross_validation import CrossValidation

MODULES = {
    "base": "clone",
    "compose": "TransformedTargetRegressor",
    "ensemble": "HistGradientBoostingClassifier HistGradientBoostingRegressor",
    "feature_selection": "SelectKBest f_classif f_regression",
    "linear_model": "LogisticRegression Ridge",
    "pipeline": "make_pipeline",
    "preprocessing": "PolynomialFeatures StandardScaler",
}


def code_for(cv: CrossValidation, recipe: Recipe) -> str:
    lines = (_from_scratch if cv.is_default else _from_model)(cv.as_given, recipe)
    if recipe.log:
        there, back = ("log", "exp") if cv.problem.y.min() > 0 else ("log1p", "expm1")
        lines.append(
            f"better = TransformedTargetRegressor(better, func=np.{there}, inverse_func=np.{back})"
        )
    return _with_imports(lines)


def code_of(estimator: Any) -> str:
    name, _, arguments = " ".join(repr(estimator).split()).partition("(")
    inside = wrap(arguments[:-1], 88, initial_indent="    ", subsequent_indent="    ")
    return _with_imports([f"better = {name}(", *inside, ")"])


def _from_scratch(tunable: Tunable, recipe: Recipe) -> list[str]:
    degree, lam, terms = tunable.hyperparameters(recipe)
    steps = _written(Expand(degree)) if degree > 1 else ["StandardScaler()"]
    steps += _written(tunable.selector(terms)) if terms else []
    if hasattr(tunable.model, "predict_proba"):
        steps.append(f"LogisticRegression(alpha={lam:g}, max_iter=1000)")
    else:
        steps.append(f"Ridge(alpha={lam:g})")
    return ["better = make_pipeline(", *(f"    {step}," for step in steps), ")"]


def _from_model(tunable: Tunable, recipe: Recipe) -> list[str]:
    """The user's own estimator is called `model`."""
    settings, added = tunable.changes(recipe)
    outer = "" if tunable.model is tunable.pipeline else "model__"  # a pipeline of our making
    lines = ["better = clone(model)"]
    if settings:
        keys = {key.removeprefix(outer): value for key, value in settings.items()}
        named = {key: _value(key, value) for key, value in keys.items()}
        given = (f"{k}={v}" if k.isidentifier() else f"**{{{k!r}: {v}}}" for k, v in named.items())
        lines[0] += f".set_params({', '.join(given)})"
    if steps := ", ".join(line for _, step in added for line in _written(step)):
        host = tunable.parts.host_path.removeprefix(outer).removesuffix("__")
        if outer and not host:
            lines.append(f"better = make_pipeline({steps}, better)")
        else:
            pipeline = f"better.get_params()[{host!r}]" if host else "better"
            lines.append(f"{pipeline}.steps.insert(-1, ('added', make_pipeline({steps})))")
    return lines


def _value(key: str, value: Any) -> str:
    """A search's grid may hold what cannot be written out. Write only what is fixed in it."""
    if not key.endswith(GRIDS):
        return repr(value)
    grid, old = value if isinstance(value, dict) else value[0], f"model.get_params()[{key!r}]"
    single = {
        name: each for name, each in grid.items() if isinstance(each, list) and len(each) == 1
    }
    fixed = {name: each for name, each in single.items() if isinstance(each[0], Real)}
    return f"{old} | {fixed}" if grid is value else f"[grid | {fixed} for grid in {old}]"


def _written(step: Any) -> list[str]:
    if isinstance(step, Expand):
        terms = f"PolynomialFeatures({step.degree}, include_bias=False)"
        return ["StandardScaler()", terms, "StandardScaler()"]
    if hasattr(step, "score_func"):
        return [f"SelectKBest({step.score_func.__name__}, k={step.k})"]
    return [repr(step)]


def _with_imports(lines: list[str]) -> str:
    words = set(re.findall(r"\w+", " ".join(lines)))
    imports = ["import numpy as np"] * ("np" in words)
    for module, names in MODULES.items():
        if used := [name for name in names.split() if name in words]:
            imports.append(f"from sklearn.{module} import {', '.join(used)}")
    return "\n".join([*imports, "", *lines])
