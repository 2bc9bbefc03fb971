"""Quality of advice, on problems where the true gains are known"""

import os
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from helpers import diagnose, load_houses, read_table
from tools.advice_cases import Case, made_up, subsamples

HEADER = (
    "| Problems | Adviser | Hits | Harm | Quiet | Intervals hold | Verdict right |\n"
    "|---|---|---|---|---|---|---|"
)
SEED = 2028  # the constants of `diagnose` were set on seed 1
SIDES = {
    "bias": ["more_features", "polynomial_features", "less_regularization"],
    "variance": ["more_rows", "fewer_features", "more_regularization"],
}


def judge(case: Case) -> dict[str, dict[str, list[float]]]:
    """A hit wins 80% of the best gain, where that is over 5%. Harm raises the error by over 2%."""
    report, best = diagnose(case.table, "y", **case.options), max(case.gains.values())
    side = "variance" if report.train < 0.75 * report.validation else "bias"
    advisers: dict[str, list[Any]] = {
        "`diagnose`": [report.advice],
        "the textbook rule": SIDES[side],  # a random one of the three
        "always more rows": ["more_rows"],
    }
    marks: dict[str, dict[str, list[Any]]] = {}
    for name, picks in advisers.items():
        gains = np.array([case.gains.get(pick, 0) for pick in picks])
        marks[name] = {
            "hit": [np.mean(gains >= 0.8 * best)] if best > 0.05 else [],
            "harm": [np.mean(gains < -0.02)],
            "quiet": [picks == [None]] if best <= 0.05 else [],
        }
    measured = [r for r in report.remedies if r.gain is not None and r.name in case.gains]
    marks["`diagnose`"]["holds"] = [r.low <= case.gains[r.name] <= r.high for r in measured]
    if case.fault:
        marks["`diagnose`"]["verdict"] = [report.verdict == case.fault]
        marks["the textbook rule"]["verdict"] = [side == case.fault]
    return marks


def summarize(name: str, cases: Iterable[Case]) -> None:
    judged = Parallel(-1)(delayed(judge)(case) for case in cases)
    for adviser in judged[0]:
        marks: dict[str, list[float]] = defaultdict(list)
        for each in judged:
            for key, values in each[adviser].items():
                marks[key] += values
        keys = "hit", "harm", "quiet", "holds", "verdict"
        cells = [f"{np.mean(marks[key]):.0%}" if marks[key] else "" for key in keys]
        print(f"| {name} ({len(judged)}) | {adviser} | {' | '.join(cells)} |", flush=True)


def real_tables() -> dict[str, tuple[pd.DataFrame, str]]:
    """REAL_TABLES adds tables to the houses: `path=target`, with a comma between them."""
    tables = {"houses": (load_houses(), "price")}
    for entry in filter(None, os.environ.get("REAL_TABLES", "").split(",")):
        path, target = entry.rsplit("=", 1)
        tables[Path(path).stem] = read_table(path).drop_duplicates(), target
    return tables


def main() -> None:
    summarize("made-up numbers", made_up(SEED, 600))
    summarize("made-up classes", made_up(SEED, 240, classes=True))
    samples = (subsamples(*table, SEED, 50) for table in real_tables().values())
    summarize("real tables", chain(*samples))
