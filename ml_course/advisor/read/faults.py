"""What cannot be read, and how much of that is still a slip."""

from collections.abc import Sequence
from typing import NamedTuple


class Fault(NamedTuple):
    """A broken line or, with a `column`, a stray cell. `words` begin with its place."""

    row: int
    words: str
    column: str | None = None


class Ambiguous(ValueError):
    """A column can be read in two ways. The arguments are one of its cells, and the doubt."""


def few(odd: float, total: float) -> bool:
    """Slips are few: at most a fifth of a small total, and about a twentieth of a large one."""
    return odd <= min(total / 5, 5 + total / 20)


def first(items: Sequence[str], most: int) -> list[str]:
    return [*items[:most], f"and {len(items) - most:,} more"] if len(items) > most else [*items]
