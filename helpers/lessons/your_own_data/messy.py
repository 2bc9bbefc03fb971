"""Real Ames sales in a file that we messed up on purpose, for lesson 08."""

import atexit
import shutil
from pathlib import Path
from tempfile import mkdtemp

import numpy as np
import pandas as pd

from helpers.data.houses import load_houses

COLUMNS = ["price", "area", "year_built", "basement", "quality", "central_air"]
SALES, DUPLICATES, GAPS = 600, 40, 25


def messy_file(seed: int = 0) -> Path:
    """Write the sales to learn from: with gaps, codes, a leak and duplicates."""
    table = _messed_up(load_houses().sample(SALES, random_state=seed), seed)
    table["tax"] = (table.price * 1.6).round(2)  # in dollars: 0.16% of the price
    table = pd.concat([table, table[:DUPLICATES]]).sample(frac=1, random_state=seed)
    table.insert(0, "sale", [f"S-{1001 + k}" for k in range(len(table))])
    return _save(table, "sales.csv")


def messy_test_file(seed: int = 0) -> Path:
    """Write as many other sales, to test on. They have no id and no tax."""
    houses = load_houses()
    others = houses.drop(houses.sample(SALES, random_state=seed).index)
    return _save(_messed_up(others.sample(SALES, random_state=seed), seed), "other_sales.csv")


def _messed_up(houses: pd.DataFrame, seed: int) -> pd.DataFrame:
    rng, table = np.random.default_rng(seed), houses[COLUMNS].reset_index(drop=True)
    table["central_air"] = table.central_air.map({"Y": "yes", "N": "no"})
    shouted, coded, unknown = (rng.choice(SALES, GAPS, replace=False) for _ in range(3))
    table.loc[shouted, "central_air"] = table.central_air.str.upper()
    table.loc[coded, "year_built"] = -999
    table["basement"] = table.basement.astype("Int64").mask(table.index.isin(unknown))
    return table


def _save(table: pd.DataFrame, name: str) -> Path:
    """The file goes to a new temporary folder, which is removed when Python exits."""
    folder = mkdtemp(prefix="ml-course-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    path = Path(folder, name)
    text = table.to_csv(sep=";", decimal=",", na_rep="?", index=False, lineterminator="\n")
    path.write_text(f"House sales in Ames (price in thousands)\n\n{text}", encoding="utf-8")
    return path
