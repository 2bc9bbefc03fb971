"""Everything the lessons import.

A name loads on first use, so that a cell waits only for the libraries that it needs. The `lazy`
keyword would do the same, but the web site runs this package in Python 3.14, which lacks it.
"""

from importlib import import_module
from typing import Any

_MODULES = {
    "helpers.data.houses": ["load_houses"],
    "helpers.data.made_up": ["disc", "spirals", "town", "true_price", "true_wave", "wave"],
    "helpers.data.rows": ["Rows"],
    "helpers.data.splitting": ["split"],
    "helpers.data.sealed": ["Sealed"],
    "helpers.models.costs": ["cost", "misclassification", "typical_miss"],
    "helpers.models.estimators": ["Linear", "Logistic", "Network"],
    "helpers.diagnostics.curves": ["learning_curve", "orderings", "validation_curve"],
    "helpers.diagnostics.decomposition": ["bias_variance"],
    "helpers.diagnostics.project": ["Project"],
    "helpers.diagnostics.remedies": ["REMEDIES", "Plan"],
    "helpers.diagnostics.verdict": ["verdict"],
    "helpers.charts.style": ["canvas"],
    "helpers.live.controls": ["Menu", "Slider"],
    "helpers.live.lab": ["Lab"],
    "helpers.checking": ["check"],
    "helpers.lessons.common.quizzes": ["quiz"],
    "helpers.lessons.what_to_try_next.clinic": ["Clinic"],
    "helpers.lessons.what_to_try_next.clinic_rules": ["Visit"],
    "ml_course.advisor.diagnose": ["diagnose"],
    "ml_course.advisor.read.table": ["read_table"],
}
__all__ = [name for names in _MODULES.values() for name in names]


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(module), name)
    raise AttributeError(f"helpers has nothing named {name!r}")


def __dir__() -> list[str]:
    return __all__
