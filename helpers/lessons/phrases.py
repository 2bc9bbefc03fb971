"""Words that the sentences of several labs share."""

from helpers.models.costs import typical_miss
from helpers.words import dollars, number


def with_rmse(j: float) -> str:
    """Write a J of house prices with what it means: 722, or typically $38,000 off."""
    return f"{number(j)}, or typically {dollars(typical_miss(j))} off"
