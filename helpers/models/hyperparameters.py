"""What you choose for `Linear` and `Logistic`, and the limits on it."""

from typing import NamedTuple

from helpers.models import inputs

MAX_COEFFICIENTS = 4000  # Newton's method keeps a square matrix of this size


class Hyperparameters(NamedTuple):
    degree: int
    lam: float
    terms: int | None = None  # keep only this many of the polynomial terms

    def checked(self) -> Hyperparameters:
        """Return them as plain Python numbers, or raise a ValueError."""
        inputs.whole(self.degree, "degree", least=0)
        inputs.penalty(self.lam)
        if self.terms is not None:
            inputs.whole(self.terms, "terms", least=1)
        return Hyperparameters(int(self.degree), float(self.lam), self.terms and int(self.terms))


def check_coefficients(classes: int, features: int) -> None:
    if (classes - 1) * features > MAX_COEFFICIENTS:
        raise ValueError(
            f"{classes} classes and {features:,} features need more than the limit of "
            f"{MAX_COEFFICIENTS:,} coefficients. Use fewer classes or columns, or a lower degree."
        )
