"""Find rows that sum up other rows. As one more example, such a row would spoil every fit."""

import re
from collections import Counter

import numpy as np
import pandas as pd

LABEL = re.compile(
    r" *(?:(?P<sure>(grand |sub-? ?)?totals?|sum|summe|gesamt|mean|avg|median|variance"
    r"|st(d|andard)?\.? ?dev(iation)?\.?|std)"
    r"|(sub-?)?totals?\b.*|.* total|average|min|max|count|sd)[: ]*",  # or a title, a grade, a name
    re.IGNORECASE,
)


def summary_rows(words: pd.DataFrame, numbers: pd.DataFrame) -> list[int]:
    """Return their places. `words` are the columns that may hold a label, as they were typed."""
    labels: dict[int, re.Match[str]] = {}
    for _, column in words.reset_index(drop=True).items():
        found = {m[0]: m for m in map(LABEL.fullmatch, map(str, column.unique().tolist())) if m}
        labels |= column[column.isin(found)].map(found).to_dict() if found else {}
    x = numbers.to_numpy(float, na_value=np.nan)
    x = np.where(np.isfinite(x), x, np.nan)
    last, times = len(x) - 1, Counter(label[0] for label in labels.values())

    # The last rows, if each has a label of its own. One unsure label needs the numbers as proof.
    rows: list[int] = []
    while (k := last - len(rows)) > 1 and k in labels and times[labels[k][0]] == 1:
        rows.append(k)
    if rows == [last] and not labels[last]["sure"]:
        mean = np.nansum(x[:last], 0) / np.isfinite(x[:last]).sum(0).clip(1)
        rows = rows if _share_equal(x[last], mean, tolerance=0.01) > 0.5 else []

    # Subtotals have a label, and sum up the rows since the last of them.
    if ends := sorted(k for k in labels if re.search("(?i)total|sum", labels[k][0])):
        starts, above = np.array([-1, *ends[:-1]]) + 1, np.nancumsum(x, 0) - np.nan_to_num(x)
        proven = (_share_equal(x[ends], above[ends] - above[starts]) > 0) & (ends > starts + 1)
        rows += np.array(ends)[proven].tolist()

    if len(x) > 5:  # a total at either end needs no label
        total = np.nansum(x, 0) - np.nansum(x[[k for k in {*rows} if 0 < k < last]], 0)
        rows += [k for k in (0, last) if _share_equal(x[k], total - x[k]) > 0.5]
    return sorted(set(rows))


def _share_equal(rows: np.ndarray, summary: np.ndarray, tolerance: float = 1e-4) -> np.ndarray:
    """Return the share of each row's numbers that equal the summary. 0, 1 and 2 do so by chance."""
    equal = np.isclose(rows, summary, rtol=tolerance, atol=0) & ~np.isin(rows, [-1, 0, 1, 2])
    return equal.sum(-1) / np.isfinite(rows).sum(-1).clip(1)
