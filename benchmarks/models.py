"""The error of `report.fit()` on fresh rows, as a share of other models' errors"""

import warnings

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import RidgeCV
from sklearn.metrics import mean_squared_error
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from benchmarks.advice import SEED, real_tables
from helpers import diagnose

HEADER = (
    "| Table | Samples | ÷ boosting | ÷ `RidgeCV` | ÷ today's model | Over 10% above today's |\n"
    "|---|---|---|---|---|---|"
)
SAMPLES, FRESH = 20, 4000


def shares(table: pd.DataFrame, target: str, index: int) -> np.ndarray:
    """Fit all models on one sample of 80 to 800 rows, and compare their mean squared errors."""
    rng = np.random.default_rng([SEED, index, len(table)])
    m = int(80 * (min(800, len(table) // 2) / 80) ** rng.random())
    shuffled = table.dropna(subset=target).sample(frac=1, random_state=rng)
    x, y = shuffled.drop(columns=target), shuffled[target]
    encode = make_column_transformer(
        (SimpleImputer(strategy="median"), make_column_selector(dtype_include="number")),
        remainder=OneHotEncoder(handle_unknown="ignore", sparse_output=False),
    )
    report = diagnose(x[:m], y[:m], task="regression")
    models = [
        report.fit(),
        make_pipeline(encode, HistGradientBoostingRegressor()).fit(x[:m], y[:m]),
        make_pipeline(encode, StandardScaler(), RidgeCV()).fit(x[:m], y[:m]),
        report.fit(improved=False),
    ]
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # of unseen values
        errors = [mean_squared_error(y[m:][:FRESH], each.predict(x[m:][:FRESH])) for each in models]
    return errors[0] / np.array(errors[1:])


def summarize(name: str, found: np.ndarray) -> None:
    means = " | ".join(f"{mean:.2f}" for mean in np.exp(np.log(found).mean(axis=0)))
    print(f"| {name} | {len(found)} | {means} | {np.mean(found[:, -1] > 1.1):.1%} |", flush=True)


def main() -> None:
    everything = []
    for name, table in real_tables().items():
        everything += Parallel(-1)(delayed(shares)(*table, k) for k in range(SAMPLES))
        summarize(name, np.array(everything[-SAMPLES:]))
    summarize("all", np.array(everything))
