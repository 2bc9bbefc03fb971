"""Find the degree and λ of any scikit-learn estimator, and build a copy that follows a plan."""

from typing import Any, Self

import numpy as np
from sklearn import linear_model
from sklearn.base import BaseEstimator, TransformerMixin, clone, is_classifier
from sklearn.feature_selection import SelectKBest, f_classif, f_regression
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import PolynomialFeatures

from helpers.diagnostics.remedies import Plan
from helpers.models import inputs
from helpers.models.estimators import Polynomial
from helpers.models.features import Features

PENALTIES = ("lam", "l2_regularization", "reg_lambda", "C", "alpha")
PER_ROW = (linear_model.ElasticNet, linear_model.SGDRegressor, linear_model.SGDClassifier)


class Expand(TransformerMixin, BaseEstimator):
    """The course's polynomial terms as a step of a pipeline."""

    def __init__(self, degree: int = 2) -> None:
        self.degree = degree

    def fit(self, x: Any, y: Any = None) -> Self:
        self.features_ = Features(self.degree)
        self.features_.fit_transform(inputs.matrix(x))
        return self

    def transform(self, x: Any) -> np.ndarray:
        return self.features_.transform(inputs.matrix(x))


class Tunable:
    """A model to tune. `degree` and `penalty` name its hyperparameters for those, or are None."""

    def __init__(self, model: Any, seed: int) -> None:
        model = clone(model)
        unseeded = [
            k for k, v in model.get_params().items() if k.endswith("random_state") and v is None
        ]
        self.model = model.set_params(**dict.fromkeys(unseeded, seed))
        self.name = _name(model)
        self.pipeline = model if isinstance(model, Pipeline) else Pipeline([("model", model)])
        self.parameters = self.pipeline.get_params()
        self.last = self.pipeline[-1]
        expanders = [
            k for k, v in self.parameters.items() if isinstance(v, Polynomial | PolynomialFeatures)
        ]
        self.degree = f"{expanders[0]}__degree" if expanders else None
        self.can_expand = bool(expanders) or "linear_model" in type(self.last).__module__
        own = self.last.get_params(deep=False)
        names = [name for name in PENALTIES if isinstance(own.get(name), int | float | np.number)]
        if "n_estimators" in own and "alpha" in names:  # in gradient boosting it is a quantile
            names.remove("alpha")
        self.penalty = names[0] if names else None
        # Most penalties stand beside a sum over rows, so twice the rows halve their weight.
        self.penalty_weakens_with_rows = bool(names) and not isinstance(self.last, PER_ROW)
        kinds = [type(value).__name__ for value in self.parameters.values()]
        self.takes_table = any(kind.endswith(("ColumnTransformer", "Encoder")) for kind in kinds)

    def number_classes(self, classes: np.ndarray) -> None:
        """The trials call each class by its place among `classes`, so its weight must, too."""
        places = {str(name): place for place, name in enumerate(classes)}
        for key, weights in self.parameters.items():
            if key.endswith("class_weight") and isinstance(weights, dict):
                moved = {places.get(str(name), name): weight for name, weight in weights.items()}
                self.pipeline.set_params(**{key: moved})

    def plan(self, rows: int, columns: int) -> Plan:
        """Describe the model as it is."""
        value = getattr(self.last, self.penalty) if self.penalty else 0.0
        degree = int(np.max(self.parameters[self.degree])) if self.degree else 1
        terms = self.last.terms if isinstance(self.last, Polynomial) else None
        return Plan(rows, columns, degree, 1 / value if self.penalty == "C" else value, terms)

    def build(self, plan: Plan) -> Pipeline:
        pipeline, now = clone(self.pipeline), self.plan(plan.rows, plan.columns)
        last = pipeline.steps[-1][1]
        if plan.lam != now.lam:
            last.set_params(
                **{str(self.penalty): 1 / plan.lam if self.penalty == "C" else plan.lam}
            )
        if plan.degree != now.degree and self.degree:
            pipeline.set_params(**{self.degree: plan.degree})
        elif plan.degree != now.degree:
            pipeline.steps.insert(-1, ("added terms", Expand(plan.degree)))
        if isinstance(last, Polynomial):
            last.set_params(terms=plan.terms)
        elif plan.terms:
            picker = SelectKBest(f_classif if is_classifier(last) else f_regression, k=plan.terms)
            pipeline.steps.insert(-1, ("fewer terms", picker))
        return pipeline

    def describe(self, plan: Plan, now: Plan) -> str:
        """Say what a plan changes, in the name that the model has for λ."""
        if self.penalty == "C":
            plan, now = (p._replace(lam=1 / p.lam if p.lam else np.inf) for p in (plan, now))
        name = "λ" if self.penalty in (None, "lam") else str(self.penalty)
        return plan.change_from(now).replace("λ", name)


def _name(model: Any) -> str:
    """The model in one line. Ours show their degree and λ even where those are the defaults."""
    if isinstance(model, Polynomial):
        degree, lam, terms = model.hyperparameters
        chosen = f", terms={terms}" if terms else ""
        return f"{type(model).__name__}(degree={degree}, lam={lam:g}{chosen})"
    return " ".join(repr(model).split())
