"""Run one job for each fold: here, in other processes or on a cluster."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from joblib import Parallel, delayed, parallel_config
from tqdm import tqdm

from helpers.models.threads import one_thread


class Runner(NamedTuple):
    n_jobs: int | None = None
    progress: bool = False

    def map(
        self, name: str, job: Callable[..., Any], folds: Sequence[Any], *arguments: Any
    ) -> Iterable[Any]:
        """Yield `job(fold, *arguments)` for each fold in order. `name` labels the progress bar."""
        jobs = (delayed(quietly)(job, fold, *arguments) for fold in folds)
        results = Parallel(self.n_jobs, return_as="generator")(jobs)
        return tqdm(
            results,
            name,
            len(folds),
            leave=False,
            disable=not self.progress,
            delay=0.5,
            mininterval=1,
        )


def quietly(job: Any, *arguments: Any) -> Any:
    """Run on one thread, and hide warnings: they would be about our choices, not the user's.

    A model uses threads only if it asks for them. On a cluster, a forest would otherwise add up
    its trees in a new order each time, and the same seed would not give the same report.
    """
    alone = parallel_config("threading", n_jobs=1)
    with alone, one_thread(), warnings.catch_warnings(action="ignore"):
        return job(*arguments)
