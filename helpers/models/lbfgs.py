"""L-BFGS: go downhill, and learn the curvature from the last few steps.

SciPy has it too, but works in 64 bits and handles bounds. On a small network that takes longer
than the network itself.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence

import numpy as np

MEMORY = 10
FLAT = 1e-5  # no slope above this is left

Move = tuple[np.ndarray, np.ndarray, float]  # a step, how the slope changed over it, their product


def descend(
    measure: Callable[[np.ndarray], tuple[float, np.ndarray]], theta: np.ndarray
) -> Iterator[np.ndarray]:
    """Yield θ after each step, until none lowers the loss. `measure` gives loss and gradient."""
    loss, slope = measure(theta)
    history: deque[Move] = deque(maxlen=MEMORY)

    def scale(slope: np.ndarray) -> np.ndarray:
        _, change, curvature = history[-1]
        return slope * (curvature / float(change.dot(change)))

    while np.abs(slope).max() > FLAT:
        step = bend(slope, history, scale) if history else slope / np.linalg.norm(slope)
        for _ in range(25):
            new_loss, new_slope = measure(theta - step)
            if new_loss < loss - 1e-4 * abs(step @ slope):
                break
            step /= 3
        else:
            return
        change = slope - new_slope
        if (curvature := float(step @ change)) > 0:
            history.append((step, change, curvature))
        else:
            history.clear()  # the ground curves the other way here: what was learned misleads
        theta, loss, slope = theta - step, new_loss, new_slope
        yield theta


def bend(
    slope: np.ndarray, history: Sequence[Move], guess: Callable[..., np.ndarray]
) -> np.ndarray:
    """Divide the slope by the curvature: as `guess` does, corrected by Nocedal's two loops."""
    result, shares = slope.copy(), []
    for step, change, curvature in reversed(history):
        shares.append(float(step.dot(result)) / curvature)
        result -= shares[-1] * change
    result = guess(result)
    for step, change, curvature in history:
        result += (shares.pop() - float(change.dot(result)) / curvature) * step
    return result
