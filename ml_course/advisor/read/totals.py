"""Find rows that sum up other rows. As one more example, such a row would spoil every fit."""

import re
from collections import Counter

import numpy as np
import pandas as pd

LABEL = re.compile(  # all but the first two groups can be a title, a grade, a name or a state
    r" *(?:(?P<statistic>mean|avg|median|variance|st(d|andard)?\.? ?dev(iation)?\.?)"
    r"|(?P<total>(grand |sub-? ?)?totals?|sum|summe|gesamt)"
    r"|(?P<sum>(sub-?)?totals?\b.*|.* total)|(?P<mean>average)"
    r"|(?P<min>min(imum)?)|(?P<max>max(imum)?)|(?P<std>st?d))[: ]*",
    re.IGNORECASE,
)
FOOT = 10  # the most rows of statistics under a table


def summary_rows(words: pd.DataFrame, numbers: pd.DataFrame) -> list[int]:
    """Return their places. `words` are the columns that may hold a label, as they were typed."""
    labels: dict[int, re.Match[str]] = {}
    for _, column in words.reset_index(drop=True).items():
        found = {m[0]: m for m in map(LABEL.fullmatch, map(str, column.unique().tolist())) if m}
        labels |= column[column.isin(found)].map(found).to_dict() if found else {}
    x = numbers.to_numpy(float, na_value=np.nan)
    x = np.where(np.isfinite(x), x, np.nan)
    last, rows = len(x) - 1, _foot(labels, x)

    # Subtotals have a label, and sum up the rows since the last of them.
    if ends := sorted(k for k in labels if labels[k].lastgroup in ("total", "sum")):
        starts, above = np.array([-1, *ends[:-1]]) + 1, np.nancumsum(x, 0) - np.nan_to_num(x)
        proven = (_share_equal(x[ends], above[ends] - above[starts]) > 0) & (ends > starts + 1)
        rows += np.array(ends)[proven].tolist()

    if len(x) > 5 or 0 in labels:  # a total at either end of a longer table needs no label
        total = np.nansum(x, 0) - np.nansum(x[[k for k in {*rows} if 0 < k < last]], 0)
        rows += [k for k in (0, last) if _share_equal(x[k], total - x[k]) > 0.5]
    return sorted(set(rows))


def _foot(labels: dict[int, re.Match[str]], x: np.ndarray) -> list[int]:
    """Return the summaries among the last rows. Their labels occur once."""
    times, last_rows = Counter(m[0] for m in labels.values()), range(len(x))[2:][-FOOT:]
    kinds = {k: labels[k].lastgroup for k in last_rows if k in labels and times[labels[k][0]] == 1}
    end = min((k for k in kinds if kinds[k] == "statistic"), default=len(x))
    rows = list(range(end, len(x)))  # under a mean, all rows are statistics
    while end - 1 in kinds:
        end -= 1
    above = pd.DataFrame(x[:end], copy=False)  # a label's group names its statistic
    for k in set(range(end, len(x))) - {*rows}:
        if kinds[k] == "total" or _share_equal(x[k], above.agg(kinds[k]), rounded=True) > 0.5:
            rows.append(k)
    return rows


def _share_equal(rows: np.ndarray, summary: np.ndarray, rounded: bool = False) -> np.ndarray:
    """Return the share of each row's numbers that equal the summary. 0, 1 and 2 do so by chance."""
    forms = [summary, *(summary.round(decimals) for decimals in range(3 if rounded else 0))]
    equal = np.isclose(rows, forms, rtol=1e-4, atol=0).any(0) & ~np.isin(rows, [-1, 0, 1, 2])
    return equal.sum(-1) / np.isfinite(rows).sum(-1).clip(1)
