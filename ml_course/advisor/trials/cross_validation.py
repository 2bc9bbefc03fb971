"""Fit every recipe on the same folds, and keep each row's loss, so that they compare in pairs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.pipeline import Pipeline

from helpers.data.rows import Rows
from helpers.diagnostics import fitting
from helpers.models.estimators import Linear, Logistic
from ml_course.advisor.clean.problem import Problem
from ml_course.advisor.pipeline.encoding import Encoding, imputer
from ml_course.advisor.pipeline.reading import ReadColumns, Schema
from ml_course.advisor.pipeline.tunable import Recipe, Tunable
from ml_course.advisor.trials.folds import Fold, first_deal, make_folds, subsample
from ml_course.advisor.trials.jobs import Runner, quietly
from ml_course.advisor.trials.scoring import Data, Scores, score_recipes

MIN_SAMPLE = 10  # the fewest rows worth fitting on, when a fold is cut down


@dataclass(frozen=True, eq=False)
class Trial:
    train: float  # J on the training rows, the mean over folds
    losses: np.ndarray  # each row's when held out, the mean over repeats; NaN if it never was
    failure: str | None = None  # why it could not be run

    @property
    def validation(self) -> float:
        return float(np.nanmean(self.losses))


class CrossValidation:
    """One model, one problem and its folds. Without a `model`, the default pipeline is judged."""

    def __init__(
        self, problem: Problem, model: Any, seed: int, runner: Runner, default: tuple = (1, 1.0)
    ) -> None:
        self.problem, self.seed, self.runner = problem, seed, runner
        self.is_default = model is None
        if self.is_default:
            model = (Logistic if problem.classes else Linear)(*default)
        self.folds = make_folds(problem, seed)
        self.first_deal = first_deal(self.folds)
        self.classes, y = np.empty(0), problem.y
        if problem.classes:
            self.classes, y = np.unique(y, return_inverse=True)
        self.as_given = Tunable(model, seed)
        self.tunable = Tunable(_for_numbered_classes(model, self.classes), seed)
        self.encoding = Encoding(problem)
        self.encoded = Data(
            Rows(self.encoding.X, y), self.encoding.clip if self.is_default else None
        )
        self.data = self._what_it_takes(Data(Rows(problem.features, y), None))

    def pipeline(self, estimator: Any, encoded: bool = False) -> Pipeline:
        """Put the estimator behind the very steps that the trials take on each fold."""
        steps = [("read", ReadColumns(Schema.of(self.problem)))]
        if encoded or self.data is self.encoded:
            steps += [("encode", self.encoding.encoder), ("fill", imputer())]
        if self.is_default:
            steps.append(("clip", self.encoding.clip))
        return clone(Pipeline([*steps, ("model", estimator)]))

    def try_recipes(self, recipes: Sequence[Recipe], share: float = 1) -> dict[Recipe, Trial]:
        """Fit each recipe on this share of each fold's training rows."""
        name, folds = "Remedies", self.folds
        if share < 1:
            name, folds = (
                "Learning curve",
                subsample(self.first_deal, self.problem, share, self.seed),
            )
        trials = self.run(name, score_recipes, folds, self.data, self.tunable, recipes)
        return dict(zip(recipes, trials, strict=True))

    def sizes(self, shares: Sequence[float]) -> dict[int, float]:
        """Return the shares that leave enough training rows, by their mean number m."""
        counts = np.array([len(train) for train, _ in self.first_deal])
        return {
            round(np.round(share * counts).mean()): share
            for share in shares
            if share == 1 or round(share * counts.min()) >= MIN_SAMPLE
        }

    def run(
        self, name: str, job: Callable[..., Scores], folds: list[Fold], *arguments: Any
    ) -> list[Trial]:
        """Run a job that fits several models on one fold, and average each over the folds."""
        j_trains: list[np.ndarray] = []
        sums: Any = None
        counts, failures = np.zeros(len(self.problem.y)), dict[int, str]()
        results = self.runner.map(name, job, folds, *arguments)
        for (j_train, losses, failed), (_, held) in zip(results, folds, strict=True):
            sums = sums if j_trains else np.zeros((len(losses), len(counts)))
            sums[:, held] += losses
            counts[held] += 1
            j_trains.append(j_train)
            failures = failed | failures
        sums /= np.where(counts, counts, np.nan)
        means = np.mean(j_trains, axis=0).tolist()
        return [Trial(j, sums[k], failures.get(k)) for k, j in enumerate(means)]

    def _what_it_takes(self, table: Data) -> Data:
        """A model that encodes for itself gets the table, and any other numbers, if that works."""
        if fitting.fits_in_batches(self.tunable.model):
            return self.encoded
        encodes = self.tunable.has("ColumnTransformer", "Encoder", "Vectorizer")
        choices, failures = [table, self.encoded] if encodes else [self.encoded, table], []
        for data in choices:
            scores = quietly(score_recipes, self.folds[-1], data, self.tunable, [self.tunable.now])
            if not scores.failures:
                return data
            failures.append(scores.failures[0])
        raise refusal(self.problem, *failures)


def refusal(problem: Problem, *failures: str) -> ValueError:
    """Say why the user's model cannot be fitted. It may ask for a column that was left out."""
    for name, why in problem.left_out.items():
        if any(repr(name) in failure for failure in failures) and why not in ("drop", "constant"):
            return ValueError(
                f"The model needs {name!r}, which was left out ({why}). "
                "Take it out of the model, or list it in `keep`."
            )
    return ValueError(f"The model cannot be fitted on this table. {failures[0]}")


def _for_numbered_classes(model: Any, classes: np.ndarray) -> Any:
    """The trials call each class by its place among `classes`, so its weight must, too."""
    places = {name: place for place, name in enumerate(classes.tolist())}
    places, model = {str(name): place for name, place in places.items()} | places, clone(model)
    for key, weights in model.get_params().items():
        if key.endswith("class_weight") and isinstance(weights, dict):
            numbered = {places.get(k, places.get(str(k), k)): v for k, v in weights.items()}
            model.set_params(**{key: numbered})
    return model
