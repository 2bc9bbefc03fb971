"""Numbers and names as people read them."""

from html import escape


def number(value: float, digits: int = 3) -> str:
    """Write a number for people: 0.0123, 1,230 or 1.2e9. Rounding dust counts as 0."""
    if abs(value) >= 1e7:
        return f"{value:.1e}".replace("e+0", "e").replace("e+", "e")
    rounded = float(f"{round(value, 9):.{digits}g}")
    return f"{rounded:,.9f}".rstrip("0").rstrip(".").replace("-", "−") if rounded else "0"


def dollars(thousands: float) -> str:
    """Write a price given in thousands, to the nearest thousand: $38,000."""
    return f"${number(round(thousands) * 1000.0, digits=4)}"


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
