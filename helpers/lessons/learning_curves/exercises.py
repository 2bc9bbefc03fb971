"""The exercises of lesson 05."""

import numpy as np

import helpers  # its models load on first use, so that other exercises need only numpy
from helpers.checking import Attempt, compare, exercise
from helpers.data.made_up import wave
from helpers.models.costs import cost


@exercise
def errors_at_size(attempt: Attempt, rng: np.random.Generator) -> None:
    train, validation = (wave(40, seed=seed) for seed in rng.integers(10**6, size=2))
    m, degree = int(rng.integers(8, 25)), int(rng.integers(1, 4))
    first = train.take(slice(m))
    model, on_all = helpers.Linear(degree).fit(*first), helpers.Linear(degree).fit(*train)
    j_train, j_validation = cost(model, *first), cost(model, *validation)
    whole, cut = cost(model, *train), cost(model, *validation.take(slice(m)))
    mistakes = {
        "Training J includes rows that the model never saw. Use only the first m.": (
            whole,
            j_validation,
        ),
        "The validation set was cut to m rows too. Always use all of it.": (j_train, cut),
        "The model was fitted on all training rows. Fit it on the first m.": (
            cost(on_all, *first),
            cost(on_all, *validation),
        ),
        "m was not used. Fit on the first m training rows, and score training J on those.": (
            cost(on_all, *train),
            cost(on_all, *validation),
        ),
        "The two are swapped. Training J comes first.": (j_validation, j_train),
        "The ½ is missing from J. `cost` has it.": (2 * j_train, 2 * j_validation),
    }
    hint = "Fit on x[:m] and y[:m]. Return the J of those rows, and the J of all validation rows."
    compare(
        attempt(helpers.Linear(degree), train, validation, m),
        (j_train, j_validation),
        mistakes,
        hint,
    )


@exercise
def forecast_with(attempt: Attempt, rng: np.random.Generator) -> None:
    train, gap, factor = rng.uniform(200, 600), rng.uniform(100, 500), int(rng.integers(3, 11))
    validation, level = train + gap, train + gap / 2
    right = level + gap / 2 / factor
    mistakes = {
        "Only the variance shrinks with more rows, and not all of J.": validation / factor,
        "Training J will rise too. The two meet halfway, and not at today's training J.": (
            train + gap / factor
        ),
        "That is the forecast for twice the rows. Use `factor`.": validation - gap / 4,
        "That is the level for endless rows. Add what is left of the way to it.": level,
        "That takes off the part that remains. Add it to the halfway level instead.": (
            validation - gap / 2 / factor
        ),
        "That is the gain. Return the J that remains.": validation - right,
    }
    hint = (
        "Start from the level halfway between the two. Add validation J's height above it ÷ factor."
    )
    compare(attempt(train, validation, factor), right, mistakes, hint)
