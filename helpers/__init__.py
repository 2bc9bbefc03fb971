"""Everything the lessons import. A name loads on first use, so `ml-course` starts at once."""

from importlib import import_module
from typing import Any

_HOMES = {
    "data.houses": ["load_houses"],
    "data.made_up": ["disc", "spirals", "true_wave", "wave"],
    "data.reading": ["read_table"],
    "data.splitting": ["Rows", "split"],
    "models.costs": ["cost", "misclassification", "typical_miss"],
    "models.linear": ["Linear"],
    "models.logistic": ["Logistic"],
    "models.network": ["Network"],
    "diagnostics.clinic": ["Visit"],
    "diagnostics.curves": ["learning_curve", "orderings", "validation_curve"],
    "diagnostics.decomposition": ["bias_variance"],
    "diagnostics.project": ["Project"],
    "diagnostics.remedies": ["REMEDIES", "Plan"],
    "diagnostics.sealed": ["Sealed"],
    "diagnostics.verdict": ["verdict"],
    "reporting.diagnose": ["diagnose"],
    "charts.style": ["canvas"],
    "labs.clinic": ["Clinic"],
    "labs.engine": ["Lab", "Menu", "Slider"],
    "exercises.checking": ["check"],
    "exercises.quiz": ["quiz"],
}
__all__ = [name for names in _HOMES.values() for name in names]


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"helpers.{module}"), name)
    raise AttributeError(f"helpers has nothing named {name!r}")


def __dir__() -> list[str]:
    return __all__
