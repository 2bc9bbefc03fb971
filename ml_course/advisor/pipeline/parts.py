"""Look inside an estimator: through pipelines, searches and other wrappers, to the model."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from sklearn.pipeline import Pipeline

WRAPPED = ("estimator", "regressor")  # what scikit-learn's wrappers call the model in them
GRIDS = ("param_grid", "param_distributions")


class Parts(NamedTuple):
    """The paths are prefixes for `set_params`, such as "regressor__ridge__"."""

    last: Any  # the innermost estimator
    path: str
    host: Pipeline  # the innermost pipeline: a new step goes before its last one
    host_path: str
    front: list[tuple[str, Any]]  # the steps that the data passes on its way to `last`


def parts_of(pipeline: Pipeline) -> Parts:
    part, path, host, host_path, front = pipeline, "", pipeline, "", []
    while True:
        if isinstance(part, Pipeline):
            host, host_path = part, path
            front += [(path + name, step) for name, step in part.steps[:-1]]
            name, part = part.steps[-1]
        else:
            own = part.get_params(deep=False)
            name = next((each for each in WRAPPED if hasattr(own.get(each), "get_params")), "")
            if not name:
                return Parts(part, path, host, host_path, front)
            part = own[name]
        path += f"{name}__"


def searches(pipeline: Pipeline) -> Iterator[tuple[str, str, list[dict[str, Any]]]]:
    """Yield each search's path to its grids, the path to its estimator, and the grids."""
    for key, grids in pipeline.get_params().items():
        path, _, name = key.rpartition("__")
        if name in GRIDS:
            yield key, f"{path}__estimator__", [grids] if isinstance(grids, dict) else list(grids)


def values_of(pipeline: Pipeline, key: str) -> list[Any]:
    """Return the value of a hyperparameter, or all that a search tries for it."""
    for _, inside, grids in searches(pipeline):
        tried = [grid[name] for grid in grids for name in grid if inside + name == key]
        if tried:  # a distribution is stood for by its ends
            lists = (each.ppf([0.01, 0.99]) if hasattr(each, "ppf") else each for each in tried)
            return [*each for each in lists]
    return [pipeline.get_params().get(key)]


def settings_for(pipeline: Pipeline, key: str, value: Any) -> dict[str, Any]:
    """Return the `set_params` that fix a hyperparameter. A search would overrule a plain one."""
    for grids_key, inside, grids in searches(pipeline):
        name = key.removeprefix(inside)
        if key.startswith(inside) and any(name in grid for grid in grids):
            fixed = [grid | {name: [value]} for grid in grids]
            return {
                grids_key: fixed[0] if isinstance(pipeline.get_params()[grids_key], dict) else fixed
            }
    return {key: value}
