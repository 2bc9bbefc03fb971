"""A few rows never decide the answer, and rows that belong together stay together."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Ridge

from helpers import diagnose
from ml_course.advisor.clean.prepare import prepare
from ml_course.advisor.trials.baselines import try_baselines
from ml_course.advisor.trials.cross_validation import CrossValidation
from ml_course.advisor.trials.jobs import Runner
from ml_course.advisor.trials.outliers import Probe, without_outliers
from tests.advisor.reports import found, message, remedy, words


@pytest.fixture
def mixes(normal):
    a, b = normal(), normal()
    y = 35 + 5 * (a + b + a * b) + 3 * normal()
    return pd.DataFrame({"cement": 280 + 60 * a, "water": 180 + 20 * b, "y": y})


def slipped(table, column, rows, factor=100):
    return table.assign(
        **{column: table[column].mask(table.index.isin(rows), table[column] * factor)}
    )


@pytest.mark.parametrize("column", ["cement", "y"])
@pytest.mark.parametrize("rows", [[57], [3, 57, 200]])
def test_slips_are_named_and_the_diagnosis_is_that_without_them(mixes, column, rows):
    report, clean = diagnose(slipped(mixes, column, rows), "y"), diagnose(mixes.drop(rows), "y")
    assert (report.verdict, report.advice) == ("bias", "polynomial_features")
    assert (report.rows, report.validation) == (clean.rows, clean.validation)
    assert found(report) == {"outliers": [column]}
    assert all(f"row {row} ({column} is " in message(report, "outliers") for row in rows)


def test_keep_spares_an_outlier(mixes):
    assert diagnose(slipped(mixes, "y", [57]), "y", keep="y").rows == 300


def test_a_slip_among_classes_is_named_by_its_line(mixes, tmp_path):
    slipped(mixes.assign(y=mixes.y > 35), "water", [57]).to_csv(tmp_path / "t.csv", index=False)
    assert "line 59 (water is " in message(diagnose(tmp_path / "t.csv", "y"), "outliers")


def test_honest_rows_are_seldom_taken_for_slips():
    def has_outliers(seed):
        rng = np.random.default_rng(seed)
        x, e = rng.normal(size=(2, rng.integers(80, 600)))
        rare = np.arange(len(x)) < 3
        y = [np.exp(x + e), np.exp(x + e / 3), x + rng.standard_t(3, len(x)), x + e + 200 * rare]
        problem = prepare(pd.DataFrame({"x": x, "rare": rare, "y": y[seed % 4]}), "y")
        return len(without_outliers(problem, Probe(problem)).y) < len(x)

    assert sum(map(has_outliers, range(120))) <= 2


def test_far_rows_on_a_curve_are_no_slips(normal):
    x = np.append(np.linspace(0, 1, 98), [3, 3.2])
    assert diagnose(x, 10 * x**2 + 0.3 * normal(100)).rows == 100


def test_a_long_tail_is_called_skewed_and_gets_its_logarithm(normal):
    x = normal()
    report = diagnose(pd.DataFrame({"x": x, "y": np.exp(x + normal() / 5)}), "y")
    assert report.rows == 300 and "Skewed target" in words(report)
    assert remedy(report, "log_target").gain > 0.6


def test_a_skewed_target_below_zero_has_no_logarithm(normal):
    report = diagnose(pd.DataFrame({"x": normal(), "y": np.exp(normal()) - 1}), "y")
    assert "no logarithm" in remedy(report, "log_target").setting


@pytest.mark.parametrize("slip", [10, 1e5])
@pytest.mark.parametrize("column", ["casual", "cnt"])
def test_a_slip_hides_no_sum(normal, slip, column):
    parts = (1000 + 200 * normal(300, 2)).round()
    table = pd.DataFrame(parts, columns=["casual", "registered"]).assign(
        temp=normal(), cnt=parts.sum(1)
    )
    table.loc[40, column] += slip
    assert found(diagnose(table, "cnt"))["leak"] == ["casual", "registered"]


def test_a_slip_hides_no_leak_in_one_column(normal):
    z = normal()
    table = pd.DataFrame({"x": normal(), "cube": z**3, "word": np.where(z > 0, "a", "b")})
    table.loc[z.argmax(), ["cube", "word"]] = -30, "b"
    assert found(diagnose(table.assign(y=z), "y"))["leak"] == ["cube"]
    assert found(diagnose(table.assign(y=z > 0), "y")) == {"leak": ["word"]}
    assert not {"cube", "word"} & set(diagnose(table.assign(y=z > 0), "y").columns)


@pytest.mark.filterwarnings("ignore:Column .cement. ran from")
def test_only_the_default_pipeline_clips_a_row_far_out(mixes):
    far = pd.DataFrame({"cement": [28_000], "water": [180]})
    assert diagnose(mixes, "y", degree=3).fit(improved=False).predict(far) < 2 * mixes.y.max()
    own = diagnose(mixes, "y", Ridge()).fit(improved=False)
    assert own.predict(far) == pytest.approx(Ridge().fit(mixes[far.columns], mixes.y).predict(far))


def test_a_far_row_on_the_line_is_not_clipped(normal):
    size = np.append(np.exp(normal(299)), 45)
    report = diagnose(pd.DataFrame({"size": size, "y": 3 * size + normal()}), "y")
    assert report.rows == 300 and report.validation < 0.65


@pytest.fixture
def visits(normal):
    patient = np.arange(40).repeat(10)
    table = pd.DataFrame(normal(40, 8)[patient] + normal(400, 8) / 50).add_prefix("x")
    return table.assign(patient_id=patient, y=normal(40)[patient] + normal(400) / 10)


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("patient_id", "{}"),
        ("Subject", "s {}x"),
        ("chart", "P-{:03}"),
        ("mrn", "{}"),
        ("who", "a{}a"),
    ],
)
def test_a_key_that_repeats_makes_the_folds(visits, name, form):
    table = visits.drop(columns="patient_id").assign(**{name: visits.patient_id.map(form.format)})
    report = diagnose(table, "y")
    assert report.validation == pytest.approx(diagnose(table, "y", groups=name).validation, rel=0.2)
    assert remedy(report, "polynomial_features").gain < 0 and name not in report.columns
    assert found(report) == {"groups": [name]} and "groups=False" in message(report, "groups")


def test_one_row_for_each_week_gives_a_key_away(normal):
    pig, week = np.divmod(np.arange(400), 10)
    table = pd.DataFrame({"pig": pig, "week": week, "y": week + 3 * normal(40)[pig] + normal(400)})
    report = diagnose(table, "y")
    assert found(report) == {"groups": ["pig"]} and report.columns == ["week"]
    assert report.validation == pytest.approx(diagnose(table, "y", groups="pig").validation, 0.05)


def test_many_towns_and_whole_ages_are_no_keys(normal):
    table = pd.DataFrame({"x": normal(), "y": normal()})
    town, age = np.random.default_rng(0).integers(40, size=(2, 300))
    towns = table.assign(town=[f"a{k}a" for k in town], y=table.y + 2 * normal(40)[town])
    ages = table.assign(age=age, height=age + normal(), weight=age + normal(), y=3 * table.y + age)
    assert found(diagnose(towns, "y")) == found(diagnose(ages, "y")) == {}


def test_boosting_is_judged_on_every_group_of_a_long_table(normal):
    shop = np.arange(6000) % 10
    table = pd.DataFrame({"shop": shop, "x": normal(6000), "y": normal(6000) + shop})
    cv = CrossValidation(prepare(table, "y", groups="shop"), None, 0, Runner())
    assert not np.isnan(try_baselines(cv)[1].losses).any()


def test_a_few_patients_are_groups_too(visits):
    assert found(diagnose(visits[:80], "y")) == {"groups": ["patient_id"]}


def test_the_key_can_be_turned_off(visits):
    assert diagnose(visits, "y", groups=False).validation < diagnose(visits, "y").validation / 5
    assert "patient_id" in diagnose(visits, "y", keep="patient_id").columns


def test_of_two_keys_the_one_that_matters_is_taken(visits):
    table = visits.assign(visit_id=np.arange(400) % 10, doctor_id=np.arange(400) % 53)
    assert found(diagnose(table, "y"))["groups"] == ["patient_id"]
