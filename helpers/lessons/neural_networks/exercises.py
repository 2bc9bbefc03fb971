"""The exercises of lesson 06."""

import numpy as np

from helpers.checking import Attempt, compare, exercise


@exercise
def count_parameters(attempt: Attempt, rng: np.random.Generator) -> None:
    for layers in 3, 4, 5:
        sizes = rng.choice(np.arange(3, 40), layers, replace=False)
        weights = sizes[:-1] * sizes[1:]
        right = weights.sum() + sizes[1:].sum()
        mistakes = {
            "Those are the weights alone. Each unit also has an intercept.": weights.sum(),
            "That is one intercept for each layer. Each unit has its own.": (
                weights.sum() + len(weights)
            ),
            "The features were given intercepts. Only hidden units and class scores have them.": (
                right + sizes[0]
            ),
            "The intercepts were counted by a layer's inputs. Count them by its units.": (
                weights.sum() + sizes[:-1].sum()
            ),
            "The last layer is missing. The class scores have weights and intercepts too.": (
                right - weights[-1] - sizes[-1]
            ),
        }
        hint = "Add up (inputs + 1) × units over all the layers, however many there are."
        compare(attempt(sizes.tolist()), right, mistakes, hint)


@exercise
def stop_early(attempt: Attempt, rng: np.random.Generator) -> None:
    patience = int(rng.integers(3, 7))
    # Each stretch is a fall and then a rise. The first two rises are one step too short to stop at.
    errors, lows = [1.0], []
    for rise in patience - 1, patience - 1, patience, 2:
        errors += (min(errors) - rng.uniform(0.01, 0.04, rng.integers(2, 5)).cumsum()).tolist()
        lows.append(len(errors) - 1)
        errors += (errors[-1] + rng.uniform(0.01, 0.05, rise)).tolist()
    first, second, kept, last = lows
    mistakes = {
        "That stops too soon. Wait until `patience` steps in a row have failed.": first,
        "The count of failed steps must start again at each new lowest J.": second,
        "That is where training stops. Keep the earlier copy with the lowest J.": kept + patience,
        "That is the lowest J of all, but patience runs out before it. Stop as soon as exactly "
        "`patience` steps in a row have failed, and not one step later.": last,
        "That is one too high. Count positions from 0.": kept + 1,
        "That is the J itself. Return its position.": errors[kept],
    }
    hint = "Track the position of the lowest J so far. Return it once `patience` steps have failed."
    compare(attempt(np.array(errors), patience), kept, mistakes, hint)
    hint = "If patience never runs out, keep the copy with the lowest J."
    compare(attempt(np.array(errors), len(errors)), last, {}, hint)
