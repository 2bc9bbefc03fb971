"""`diagnose` with our model, beside the same trials and baselines on a scikit-learn pipeline"""

import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks.timing import SEED, peak_megabytes, row, seconds
from helpers import Linear, Logistic, diagnose
from ml_course.advisor.clean.prepare import prepare
from ml_course.advisor.trials.candidates import list_candidates, measure_shape
from ml_course.advisor.trials.cross_validation import CrossValidation
from ml_course.advisor.trials.jobs import Runner

SHAPES = {  # rows, columns of numbers, columns of categories, classes (0 for a regression)
    "small": (150, 5, 0, 0),
    "medium": (1000, 10, 0, 0),
    "medium, classes": (1000, 10, 0, 2),
    "wide": (500, 150, 0, 0),
    "many categories": (3000, 3, 10, 0),
    "long": (20_000, 8, 1, 0),
    "long, classes": (20_000, 8, 1, 2),
    "six classes": (6000, 14, 0, 6),
    "thirty classes": (3000, 60, 0, 30),
    "ten times longer": (200_000, 8, 1, 0),
}
PEER_PROGRAM = """
import sys, pandas
from sklearn import linear_model, pipeline, preprocessing
from helpers import diagnose
model = pipeline.make_pipeline(preprocessing.StandardScaler(), linear_model.Ridge())
print(diagnose(pandas.read_csv(sys.argv[1]), "y", model))
"""


def made_up(m: int, numbers: int, categories: int, classes: int = 0) -> pd.DataFrame:
    rng = np.random.default_rng([SEED, m, numbers])
    x = rng.normal(size=(m, numbers)).round(4)
    y = x[:, :3].sum(1) + x[:, 0] * x[:, 1] + rng.normal(size=m)
    words = {
        f"c{k}": rng.choice([f"kind {n}" for n in range(5 + 3 * k)], m) for k in range(categories)
    }
    y = pd.qcut(y, classes).astype(str) if classes else y.round(4)
    return pd.DataFrame(x).add_prefix("x").assign(**words, y=y)


def trials(table: pd.DataFrame, model: Any) -> Any:
    cv = CrossValidation(prepare(table, "y"), model, 0, Runner())
    candidates = list_candidates(cv.tunable, measure_shape(cv), cv.problem.y)
    return partial(cv.try_recipes, [cv.tunable.now, *candidates.recipes])


def main() -> None:
    for name, shape in SHAPES.items():
        table = made_up(*shape)
        ours, end = (Logistic(1, 1), LogisticRegression()) if shape[3] else (Linear(1, 1), Ridge())
        models = ours, make_pipeline(StandardScaler(), end)
        own, peer = seconds(*(trials(table, model) for model in models))
        whole = seconds(*(partial(diagnose, table, "y", model) for model in (None, models[1])))
        note = (
            f"trials alone {peer / own:.1f}; {peak_megabytes(partial(diagnose, table, 'y')):.0f} MB"
        )
        row(f"{name}, {len(table):,} × {table.shape[1] - 1}", whole[0], whole[1], note)
    with TemporaryDirectory() as folder:
        for name in "small", "long":
            path = Path(folder, "table.csv")
            made_up(*SHAPES[name]).to_csv(path, index=False)
            programs = ["-m", "ml_course.cli", "diagnose", "--target=y"], ["-c", PEER_PROGRAM]
            run = partial(subprocess.run, check=True, capture_output=True)
            own, peer = seconds(
                *(partial(run, [sys.executable, *each, str(path)]) for each in programs)
            )
            row(f"`ml-course diagnose`, {name}", own, peer, "with Python's start")
