"""Read words as categories: which of them mean "missing", and which are one word spelled twice."""

import re
from unicodedata import normalize

import numpy as np
import pandas as pd

from ml_course.advisor.findings import Findings
from ml_course.advisor.read.faults import few, first

MISSING = {"", "?", "na", "n/a", "nan", "null", "#n/a", "<na>"}
CODE = re.compile(r"(?!YES|NO$|TRUE|FALSE)[A-Z]{2,5}")


def read_categories(counts: dict[str, int], name: str, notes: Findings) -> pd.Series:
    """Return the category of each cell that has one. Of several spellings, the usual one wins."""
    words = [cell for cell in counts if cell.casefold() not in MISSING or cell == "Na"]
    if "NA" in counts and sum(map(bool, map(CODE.fullmatch, words))) > len(words) / 2:
        words.append("NA")  # among other codes, it is North America or Namibia
    words.sort(key=counts.__getitem__, reverse=True)
    usual: dict[str, str] = {}
    merged = [usual.setdefault(folded(word), word) for word in words]
    if len(usual) == 1 or _case_matters(words, counts):
        merged = words
    if pairs := [f"{a!r} as {b!r}" for a, b in zip(words, merged, strict=True) if a != b]:
        notes.add("spelling", [name], ", ".join(first(pairs, 20)))
    return pd.Series(merged, np.array(words, dtype=object))


def folded(word: str) -> str:
    """Return what all spellings of a word have in common."""
    return normalize("NFKC", word).casefold()


def _case_matters(words: list[str], counts: dict[str, int]) -> bool:
    """It does in short codes that often mix both cases, such as AA, Aa and aa."""
    if any(len(word) > 2 for word in words):
        return False
    mixed = [counts[word] for word in words if word not in (word.lower(), word.upper())]
    return not few(sum(mixed), sum(counts.values()))
