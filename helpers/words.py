"""Numbers and names as people read them."""

import re
from html import escape


def number(value: float, digits: int = 3, tolerance: float = 5e-10, large: float = 1e7) -> str:
    """Write a number for people: 0.0123, 1,230 or 1.2e9. What is below `tolerance` counts as 0."""
    if abs(value) <= tolerance:
        return "0"
    if not 1e-5 <= abs(value) < large:
        return re.sub(r"e\+?(-?)0?", r"e\1", f"{value:.1e}").replace("-", "−")
    return f"{float(f'{value:.{digits}g}'):,.12f}".rstrip("0").rstrip(".").replace("-", "−")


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


def fit_caveat(model: object) -> str:
    """Say so when a fitted model is not the one best fit. Starts with a space, or is empty."""
    if getattr(model, "underdetermined_", False):
        return " With fewer distinct points than coefficients, this is the minimum-norm fit."
    if getattr(model, "separable_", False):
        return " The classes are separable, so at λ = 0 no finite best fit exists."
    return ""
