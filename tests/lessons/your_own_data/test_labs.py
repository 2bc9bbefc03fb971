"""The lab on a learner's own table, and the messy file that stands in for one."""

import itertools
import re

import numpy as np
import pandas as pd
import pytest

from helpers import diagnose, load_houses, read_table
from helpers.charts import svg
from helpers.lessons.your_own_data.labs import table_lab
from helpers.lessons.your_own_data.messy import DUPLICATES, GAPS, SALES, messy_file, messy_test_file
from ml_course.advisor.clean.prepare import prepare
from ml_course.advisor.trials.folds import subsample
from ml_course.advisor.trials.grid import Grid


def made_up(rows, columns=2):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(rows, columns))).add_prefix("x")
    return table.assign(y=table.x0 + rng.normal(size=rows))


def corners(lab):
    ends = itertools.product(*[(0, len(each.values) - 1) for each in lab.controls.values()])
    return [lab.frame(setting)["sentence"] for setting in ends]


SMALL = made_up(120)
DAYS = pd.date_range("2024-01-01", periods=120)
CASES = {
    "numbers": (SMALL, {}),
    "two classes": (SMALL.assign(y=SMALL.y > 0), {}),
    "three classes": (SMALL.assign(y=np.digitize(SMALL.y, [-1, 1])), {"task": "classification"}),
    "a rare class": (SMALL.assign(y=SMALL.y > SMALL.y.nlargest(3).min()), {}),
    "gaps and text": (SMALL.assign(x0=SMALL.x0.mask(SMALL.x1 > 1), kind=["a", "b", None] * 40), {}),
    "groups": (SMALL.assign(who=np.arange(120) // 10), {"groups": "who"}),
    "a date": (SMALL.assign(day=DAYS), {}),
    "one class at first": (SMALL.assign(day=DAYS, y=(SMALL.y > 0) & (SMALL.index > 30)), {}),
    "only categories": (SMALL[["y"]].assign(kind=["a", "b", "c"] * 40), {}),
    "six rows": (made_up(6), {}),
    "a tiny target": (SMALL.assign(y=SMALL.y * 1e-8), {}),
    "a kept leak": (SMALL.assign(copy=2 * SMALL.y), {"keep": "copy"}),
}


@pytest.mark.parametrize("case", CASES)
def test_every_corner_is_drawn(case):
    table, options = CASES[case]
    for sentence in corners(table_lab(diagnose(table, "y", **options))):
        assert not re.search(r"\b(nan|inf)\b| is 0 ", sentence) and len(sentence) <= 330


@pytest.mark.parametrize("case", CASES)
def test_the_errors_and_the_learning_curve_are_those_of_diagnose(case):
    table, options = CASES[case]
    grid = diagnose(table, "y", **options).grid()
    report = diagnose(table, "y", lam=10, **options)
    expected = pytest.approx((report.train, report.validation), rel=1e-4, abs=0)
    assert grid.errors(1, 10, max(grid.sizes)) == expected
    along_m = np.transpose([grid.errors(1, 10, m) for m in report.curve.values])
    assert along_m == pytest.approx(report.curve.runs[:, 0], rel=1e-4, abs=0)


def test_groups_and_time_hold_at_every_m():
    problem = prepare(SMALL.assign(day=DAYS, who=np.arange(120) % 12), "y", groups="who")
    grid = Grid(problem)
    cuts = [subsample(grid.cv.folds, problem, share, 0) for share in grid.sizes.values()]
    for train, held in itertools.chain(*cuts):
        assert problem.time[train].max() < problem.time[held].min()
        assert not set(problem.groups[train]) & set(problem.groups[held])


@pytest.mark.parametrize(
    ("table", "why"),
    [
        (
            made_up(100, columns=50),
            "Degree 2 is not offered: 1,325 terms on 100 rows are too large",
        ),
        (
            made_up(20_000, columns=30),
            "Degree 2 is not offered: 495 terms would make the sliders slow",
        ),
        (CASES["only categories"][0], "Degree 2 is not offered: indicator columns have no powers"),
    ],
)
def test_a_degree_that_is_not_offered_has_a_reason(table, why):
    lab = table_lab(diagnose(table, "y"))
    assert "degree" not in lab.controls
    assert why in lab.frame(lab.start)["sentence"]


def test_moving_lam_on_a_long_table_fits_nothing(monkeypatch):
    lab = table_lab(diagnose(made_up(20_000), "y"))
    assert list(lab.controls) == ["degree", "lam", "m"]
    for solver in "solve", "eigh", "svd":
        monkeypatch.delattr(np.linalg, solver)
    for place in range(len(lab.controls["lam"].values)):
        lab.frame([lab.start[0], place, lab.start[2]])


@pytest.mark.parametrize("name", ["$a$", "<b>cost</b>", "$^{$", "価格", "long " * 100 + "name"])
def test_a_name_stays_out_of_the_drawing_and_unchanged_in_the_sentence(name):
    lab = table_lab(diagnose(SMALL.rename(columns={"y": name, "x0": f"{name} 2"}), name))
    sentence = lab.frame(lab.start)["sentence"]
    assert name[:40] in sentence and len(sentence) <= 330
    assert name not in svg.draw(lab.figure, [lab.figure])


def test_the_messy_file_reads_back_as_real_sales():
    table = read_table(messy_file())
    assert len(table) == SALES + DUPLICATES and set(table.central_air) == {"yes", "no"}
    once = table.drop(columns="sale").drop_duplicates()
    assert once.basement.isna().sum() == (once.year_built == -999).sum() == GAPS
    real = load_houses().set_index(["price", "area"]).index
    assert table.set_index(["price", "area"]).index.isin(real).all()


def test_the_test_file_holds_other_sales():
    first, other = (read_table(each()) for each in (messy_file, messy_test_file))
    columns = ["price", "area", "quality"]  # by chance, a few houses agree in these
    assert len(other) == SALES and len(other[columns].merge(first[columns])) < SALES / 50


def test_the_messy_file_overwrites_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert messy_file() != messy_file()
    assert not list(tmp_path.iterdir())
