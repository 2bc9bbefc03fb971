"""Build a copy of any scikit-learn estimator that follows a recipe."""

from typing import Any, NamedTuple

import numpy as np
from sklearn.base import clone, is_classifier
from sklearn.compose import TransformedTargetRegressor
from sklearn.feature_selection import SelectKBest, f_classif, f_regression
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from helpers.diagnostics.remedies import terms_kept
from helpers.models.estimators import Polynomial
from helpers.models.hyperparameters import Hyperparameters
from ml_course.advisor.pipeline.dials import Dial, find_dials
from ml_course.advisor.pipeline.parts import parts_of, settings_for, values_of
from ml_course.advisor.pipeline.steps import Expand, Logarithm


class Recipe(NamedTuple):
    """One model to try."""

    degree: int
    terms: int | None = None  # keep only this many of the strongest terms
    dial: Dial | None = None  # set this hyperparameter ...
    value: Any = None  # ... to this
    log: bool = False  # fit the logarithm of the target
    scaler: str | None = None  # standardize first: "dense" or "sparse"


class Tunable:
    """A model with what can be changed in it. `now` is the recipe that changes nothing."""

    def __init__(self, model: Any, seed: int) -> None:
        self.name, model = _name(model), clone(model)
        unseeded = [
            k for k, v in model.get_params().items() if k.endswith("random_state") and v is None
        ]
        self.model = model.set_params(**dict.fromkeys(unseeded, seed))
        self.pipeline = model if isinstance(model, Pipeline) else Pipeline([("model", model)])
        self.parts, self.dials = parts_of(self.pipeline), find_dials(self.pipeline)
        last, parameters = self.parts.last, self.pipeline.get_params()
        makers = [
            k for k, v in parameters.items() if isinstance(v, Polynomial | PolynomialFeatures)
        ]
        self.degree = f"{makers[0]}__degree" if makers else None  # its key
        self.is_ours = isinstance(last, Polynomial)
        bases = [kind.__module__ for kind in type(last).__mro__]
        self.is_linear = self.is_ours or any("linear_model" in module for module in bases)
        self.kinds = {kind.__name__ for part in parameters.values() for kind in type(part).__mro__}
        degrees = values_of(self.pipeline, self.degree) if self.degree else [1]
        self.now = Recipe(int(max(map(np.max, degrees))), last.terms if self.is_ours else None)

    def has(self, *endings: str) -> bool:
        """Is some part of the model of a class whose name ends so?"""
        return any(kind.endswith(endings) for kind in self.kinds)

    def changes(self, recipe: Recipe) -> tuple[dict[str, Any], list[tuple[str, Any]]]:
        """Return the hyperparameters to set, and the steps to put in before the last."""
        wanted, added = {}, []
        if recipe.scaler:
            added.append(("added scaler", StandardScaler(with_mean=recipe.scaler == "dense")))
        if recipe.dial:
            wanted[recipe.dial.key] = recipe.value
        if recipe.degree != self.now.degree and self.degree:
            wanted[self.degree] = recipe.degree
        elif recipe.degree != self.now.degree:
            added.append(("added terms", Expand(recipe.degree)))
        if recipe.terms != self.now.terms and self.is_ours:
            wanted[f"{self.parts.path}terms"] = recipe.terms
        elif recipe.terms != self.now.terms:
            added.append(("fewer terms", self.selector(recipe.terms)))
        settings, copy = dict[str, Any](), clone(self.pipeline)
        for key, value in wanted.items():  # one by one, since two may change the same grid
            settings |= settings_for(copy, key, value)
            copy.set_params(**settings)
        return settings, added

    def build(self, recipe: Recipe) -> Any:
        settings, added = self.changes(recipe)
        pipeline = clone(self.pipeline).set_params(**settings)
        host = parts_of(pipeline).host
        host.steps = [*host.steps[:-1], *added, host.steps[-1]]
        model = pipeline[0] if len(pipeline) == 1 else pipeline
        if recipe.log:
            return TransformedTargetRegressor(model, transformer=Logarithm(), check_inverse=False)
        return model

    def selector(self, count: int | None) -> SelectKBest:
        return SelectKBest(f_classif if is_classifier(self.model) else f_regression, k=count)

    def hyperparameters(self, recipe: Recipe) -> Hyperparameters:
        """For `Linear` and `Logistic`, whose only dial is λ."""
        lam = recipe.value if recipe.dial else self.parts.last.lam
        return Hyperparameters(recipe.degree, lam, recipe.terms)

    def describe(self, recipe: Recipe) -> str:
        """Say what a recipe changes, in the model's own names."""
        parts = ["standardize the features"] * bool(recipe.scaler)
        if recipe.degree != self.now.degree:
            parts.append(f"degree from {self.now.degree} to {recipe.degree}")
        if recipe.dial:
            parts.append(recipe.dial.describe(recipe.value))
        if recipe.terms != self.now.terms:
            parts.append(terms_kept(recipe.terms))
        if recipe.log:
            return "predict the target's logarithm" + f", with {' and '.join(parts)}" * bool(parts)
        return " and ".join(parts)


def _name(model: Any) -> str:
    """The model in one line. Ours show their degree and λ even where those are the defaults."""
    if isinstance(model, Polynomial):
        degree, lam, terms = model.hyperparameters
        chosen = f", terms={terms}" if terms else ""
        return f"{type(model).__name__}(degree={degree}, lam={lam:g}{chosen})"
    return " ".join(repr(model).split())
