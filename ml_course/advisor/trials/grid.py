"""The trials of the default pipeline by degree, λ and m, for lesson 08's sliders."""

from functools import cache

import numpy as np

from helpers.models.features import count_terms
from ml_course.advisor.clean.problem import Problem
from ml_course.advisor.pipeline.tunable import Recipe, Tunable
from ml_course.advisor.trials.candidates import measure_shape, why_no_higher_degree
from ml_course.advisor.trials.cross_validation import CrossValidation
from ml_course.advisor.trials.curve import SHARES
from ml_course.advisor.trials.jobs import Runner

HIGHEST_DEGREE = 5
MAX_WORK = 5e9  # multiplications for one degree on all folds: about a second


class Grid:
    """The errors that `diagnose` would report at each of `degrees`, `lams` and `sizes`."""

    def __init__(self, problem: Problem, seed: int = 0) -> None:
        self.problem, self.cv = problem, CrossValidation(problem, None, seed, Runner())
        self.degrees, self.why_no_more = self._affordable()
        self.lams = [10.0**power for power in range(-2, 2 + round(np.log10(len(problem.y))))]
        self.sizes = self.cv.sizes([1 / 32, 1 / 16, *SHARES])
        self._by_lam = cache(self._try_lams)

    def errors(self, degree: int, lam: float, m: int) -> tuple[float, float]:
        """Return J_train and J_cv, fitting them when first needed. Degree 0 is the dummy model."""
        return self._by_lam(degree, m)[lam]

    def _try_lams(self, degree: int, m: int) -> dict[float, tuple[float, float]]:
        [dial] = self.cv.tunable.dials
        recipes = [Recipe(degree, dial=dial, value=lam) for lam in self.lams]
        trials = self.cv.try_recipes(recipes, self.sizes[m])
        return {recipe.value: (trial.train, trial.validation) for recipe, trial in trials.items()}

    def _affordable(self) -> tuple[range, str]:
        """Return the degrees that `diagnose` would try and a slider can wait for, and the limit."""
        shape, model = measure_shape(self.cv), type(self.cv.tunable.model)
        for top in range(1, HIGHEST_DEGREE):
            terms = count_terms(shape.numbers, shape.indicators, top + 1)
            size, steps = (terms * (shape.classes - 1), 10) if shape.classes else (terms, 1)
            work = steps * size**2 * sum(len(train) + 5 * size for train, _ in self.cv.folds)
            slow = f"{terms:,} terms would make the sliders slow" * (work > MAX_WORK)
            if why := why_no_higher_degree(Tunable(model(top), self.cv.seed), shape) or slow:
                return range(1, top + 1), f" Degree {top + 1} is not offered: {why}."
        return range(1, HIGHEST_DEGREE + 1), ""
