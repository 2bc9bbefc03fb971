"""The Ames house sales. `ames.md`, beside this file, has the columns and the credit."""

from pathlib import Path

import pandas as pd


def load_houses(outliers: bool = False) -> pd.DataFrame:
    """Return the sales, with `price` in thousands of dollars.

    The five known outliers, houses over 4,000 square feet, are left out unless you ask for them.
    """
    houses = pd.read_csv(Path(__file__).with_name("ames.csv"))
    houses["price"] = houses["price"] / 1000
    return houses if outliers else houses[houses["area"] <= 4000].reset_index(drop=True)
