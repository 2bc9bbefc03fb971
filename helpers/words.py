"""Numbers and names as people read them."""

import math
from collections.abc import Sequence
from decimal import Decimal
from html import escape

SMALL, LARGE = 1e-6, 1e15  # between these, a number is written out in full
YEARS = (1700, 2200)
RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float, digits: int = 3, tolerance: float = 5e-10) -> str:
    """Write a number for people: 0.0123, 1,230 or 1.2 × 10²⁰. Below `tolerance` it counts as 0."""
    if abs(value) <= tolerance:
        return "0"
    rounded = f"{value:.{digits}g}"
    if not SMALL <= abs(float(rounded)) < LARGE:
        return scientific(value, digits)
    return format(Decimal(rounded), ",f").replace("-", "−")


def in_full(value: float) -> str:
    """Write a count or a hyperparameter, which must not be rounded: 1,234 or 0.00001."""
    return number(value, digits=10, tolerance=0)


def scale(values: Sequence[float], digits: int = 10) -> list[str]:
    """Write the numbers along an axis or a slider. If they all look like years, with no comma."""
    if all(YEARS[0] <= value <= YEARS[1] for value in values):
        return [number(value, digits).replace(",", "") for value in values]
    # 0.1 + 0.2 − 0.3 is not quite 0, but it is far smaller than any other value of its scale.
    sizes = sorted(map(abs, values))
    noise = sizes[0] if len(sizes) > 1 and sizes[0] < 1e-12 * sizes[1] else 0
    return [number(value, digits, tolerance=noise) for value in values]


def scientific(value: float, digits: int = 3) -> str:
    """Write a number with a power of ten: 2.5 × 10⁷, or 10⁷."""
    front, _, power = f"{value:.{digits - 1}e}".partition("e")
    if not power or not value:  # nan, inf and 0 have none
        return front if value else "0"
    front = front.rstrip("0").rstrip(".").replace("-", "−")
    front = {"1": "", "−1": "−"}.get(front, f"{front} × ")
    return f"{front}10{str(int(power)).translate(RAISED)}"


def rounded_parts(parts: Sequence[float], decimals: int) -> list[float]:
    """Round the parts so that they still add up to their rounded sum.

    All are rounded down first. Then those that lost the most are rounded up instead.
    """
    scaled = [part * 10**decimals for part in parts]
    units = [math.floor(part) for part in scaled]
    by_loss = sorted(range(len(parts)), key=lambda k: units[k] - scaled[k])
    for k in by_loss[: round(sum(scaled)) - sum(units)]:
        units[k] += 1
    return [count / 10**decimals for count in units]


def dollars(thousands: float) -> str:
    """Write a price given in thousands, to the nearest thousand: $38,000."""
    return f"${number(round(thousands) * 1000.0, digits=4)}"


def percent(share: float) -> str:
    """Write a gain with its sign: +12%, −3% or 0%."""
    points = round(100 * share)
    return "below −999%" if points < -999 else f"{points:+}%".replace("-", "−") if points else "0%"


def plain(words: object) -> str:
    """Return HTML that shows these words as they are: no tags, and no formula between two $."""
    marks = {ord(mark): f"<span>{mark}</span>" for mark in "$\\"}
    return escape(str(words)).translate(marks)


def printable(line: str) -> str:
    """Spell out a line break in a user's text, or any code that a terminal would obey."""
    return "".join(c if c.isprintable() or c == "\xa0" else ascii(c)[1:-1] for c in line)


def fit_caveat(model: object) -> str:
    """Say so when a fitted model is not the one best fit. Starts with a space, or is empty."""
    if getattr(model, "underdetermined_", False):
        return " With fewer distinct points than coefficients, this is the minimum-norm fit."
    if getattr(model, "separable_", False):
        return " The classes are separable, so at λ = 0 no finite best fit exists."
    return ""
