"""The hyperparameters that regularize a model, known by their usual names."""

from numbers import Integral, Real
from typing import Any, NamedTuple

from sklearn.pipeline import Pipeline

from helpers.diagnostics.remedies import Plan, steps
from helpers.words import in_full
from ml_course.advisor.pipeline.parts import parts_of, values_of

PENALTIES = ("lam", "l2_regularization", "reg_lambda", "C", "alpha")
LEAVES = ("min_samples_leaf", "min_child_samples", "n_neighbors")  # larger is smoother
DEPTHS = ("max_depth", "num_leaves", "max_leaf_nodes")  # larger is more flexible
XGBOOST = {"reg_lambda": 1, "max_depth": 6}  # what None means there


class Dial(NamedTuple):
    name: str
    key: str  # for `set_params`
    values: tuple[Any, ...]  # today's; several if a search chooses among them

    def turned(self, remedy: str) -> list[Any]:
        """Return the values to try for more or less regularization, beyond all of today's."""
        more, low, high = remedy == "more_regularization", min(self.values), max(self.values)
        if self.name == "C":
            return [1 / lam for lam in _lambdas(remedy, 1 / (low if more else high))]
        if self.name in PENALTIES:
            return _lambdas(remedy, high if more else low)
        up, factors = more == (self.name in LEAVES), (3, 10) if self.name in LEAVES else (2,)
        values = [high * factor if up else low / factor for factor in factors]
        if isinstance(low, Integral):  # else it is a share of the rows
            values = [max(1, round(value)) for value in values]
        return [value for value in dict.fromkeys(values) if value not in self.values]

    def describe(self, value: Any) -> str:
        ends = dict.fromkeys(map(in_full, (min(self.values), max(self.values))))
        today = "–".join(ends) if len(ends) == 1 else f"a search of {'–'.join(ends)}"
        return f"{'λ' if self.name == 'lam' else self.name} from {today} to {in_full(value)}"


def find_dials(pipeline: Pipeline) -> list[Dial]:
    """Return at most one of each kind: a penalty, a leaf size or k, and a depth."""
    last, path, *_ = parts_of(pipeline)
    own = last.get_params(deep=False)
    if "n_estimators" in own:
        own.pop("alpha", None)  # in gradient boosting it is a quantile
    defaults = XGBOOST if "reg_lambda" in own else {}

    def dial(name: str) -> Dial | None:
        values = (defaults.get(name) if v is None else v for v in values_of(pipeline, path + name))
        numbers = tuple(value for value in values if isinstance(value, Real) and not value < 0)
        return Dial(name, path + name, numbers) if numbers else None

    kinds = ([dial(name) for name in kind if name in own] for kind in (PENALTIES, LEAVES, DEPTHS))
    return [found for each in kinds if (found := next(filter(None, each), None))]


def _lambdas(remedy: str, lam: float) -> list[float]:
    return [plan.lam for plan in steps(remedy, Plan(0, 0, lam=float(lam)), 0, 0)]
