"""Nothing honest is thrown away, and nothing goes unmentioned."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris

from helpers import diagnose
from tests.advisor.reports import found, message

ORDER = np.arange(300)
DAYS = pd.date_range("2023-01-01", periods=300)


@pytest.fixture
def table(normal):
    x = normal()
    return pd.DataFrame({"x": x, "y": x + normal()})


def test_a_date_is_a_feature_where_it_helps_on_later_rows(table):
    report = diagnose(table.assign(date=DAYS, y=table.y + 0.05 * ORDER), "y")
    assert report.columns == ["x", "date"] and 0.45 < report.validation < 0.65
    later = pd.DataFrame({"date": [str(DAYS[0] + pd.Timedelta(days=500))], "x": [0]})
    assert report.fit().predict(later) == pytest.approx(25, abs=0.5)
    assert diagnose(table.assign(date=DAYS), "y").columns == ["x"]


def test_a_date_alone_can_be_learned_from(table):
    assert diagnose(pd.DataFrame({"date": DAYS, "y": table.x + ORDER}), "y").metrics["r2"] > 0.99


@pytest.mark.parametrize("values", [100 + ORDER, ORDER * 7 % 300, ORDER * 7919 % 10_007])
def test_whole_numbers_that_predict_are_no_id(table, values):
    indexed = table.assign(price_index=values, id=ORDER)
    assert found(diagnose(indexed, "y")) == {"id": ["price_index", "id"]}
    report = diagnose(indexed.assign(y=table.y + 3 * values / values.std()), "y")
    assert report.columns == ["x", "price_index"] and found(report)["id"] == ["id"]


def test_a_counter_of_a_sorted_table_stays_out(table):
    assert diagnose(table.sort_values("y").assign(sale=ORDER), "y").columns == ["x"]


@pytest.mark.parametrize(("values", "rows"), [([10, 20, 30, 99], 300), ([1, 2, 3, 99], 225)])
def test_99_is_a_code_only_far_from_a_few_values(table, values, rows):
    assert diagnose(table.assign(y=np.resize(values, 300)), "y").rows == rows


def test_columns_that_part_two_species_are_strong_and_no_leak():
    iris = load_iris(as_frame=True).frame[:100]
    report = diagnose(iris, "target")
    assert report.columns == list(iris)[:4]
    assert found(report)["strong"] == list(iris)[2:4] and "very strong" in message(report, "strong")


@pytest.mark.parametrize("code", [-200, -99, -999])
def test_a_code_below_negative_temperatures_is_missing(table, code):
    warm = (table.x - table.x.min()) * 8 - 2
    coded, blank = (table.assign(x=warm.mask(ORDER % 10 == 0, v)) for v in (code, np.nan))
    report = diagnose(coded, "y")
    assert found(report) == {"sentinel": ["x"]}
    assert report.validation == diagnose(blank, "y").validation
    model = report.fit()
    assert model.predict(coded).tolist() == model.predict(blank).tolist()


@pytest.mark.filterwarnings("ignore:Column .zip. ran from")
def test_numbers_are_categories_where_that_is_clearly_better(table, normal):
    area = ORDER * 7 % 20
    zips = table.assign(zip=98_000 + 3 * area)
    report = diagnose(zips.assign(y=table.y + 2 * normal(20)[area]), "y")
    assert found(report) == {"categories": ["zip"]}
    assert report.validation < 0.65 and not report.family_is_limit
    assert np.isfinite(report.fit().predict(zips.assign(zip=[12_345, None] * 150))).all()
    curved = diagnose(zips.assign(y=table.y + (area - 10) ** 2 / 10), "y")
    assert found(curved) == {} and curved.advice == "polynomial_features"


def test_the_first_lines_say_how_a_few_whole_numbers_were_read(table):
    graded = table.assign(y=np.digitize(table.y, [-1, 1]))
    opening = " ".join(str(diagnose(graded, "y")).split("\n\n")[1].split())
    assert "0, 1, 2" in opening and "quantity" in opening and 'task="classification"' in opening
    assert found(diagnose(graded, "y", task="regression")) == {}


def test_the_summary_has_every_column(table):
    messy = table.assign(
        same=1,
        empty=np.nan,
        id=ORDER,
        twice=2 * table.y,
        day=DAYS.astype(str),
        shop_id=ORDER % 15,
        kind=np.resize(["a", "b", None], 300),
        engine=[f"{1000 + 10 * (k % 40)} cc" for k in ORDER],
        secret=0.5,
    )
    summary = diagnose(messy, "y", drop="secret").column_summary
    assert summary.use.to_dict() == {
        "x": "a feature: a quantity",
        "y": "the target: a quantity",
        "same": "left out: it never varies",
        "empty": "left out: it never varies",
        "id": "left out: an id",
        "twice": "left out: a leak",
        "day": "the order of the folds",
        "shop_id": "the groups of the folds",
        "kind": "a feature: categories",
        "engine": "a feature: a quantity",
        "secret": "left out: listed in drop",
    }
    assert summary.loc["kind"].tolist()[:3] == ["text", "a, b", 100]
    assert summary.loc["engine"].tolist()[:3] == ["a number in cc", "1,000 to 1,390", 0]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("Reynolds number", ORDER * 7919 % 10_007),
        ("household", ORDER % 12),
        ("pipe ID (mm)", ORDER % 12),
    ],
)
def test_a_name_alone_makes_no_quantity_an_id(table, name, values):
    rows = table.assign(**{name: values}, y=table.y + values / values.std())
    assert diagnose(rows, "y").columns == ["x", name]


def test_the_summary_repeats_no_names(table):
    report = diagnose(table.assign(name=[f"Name{'x' * k}" for k in ORDER]), "y")
    assert "Namex" not in report.to_html() + report.to_json()


def test_a_category_with_enough_rows_gets_its_own_indicator(normal):
    state = np.append(np.arange(1000) % 50, range(50, 55))
    y = 3 * normal(55)[state] * (state < 50) + normal(1005)
    report = diagnose(pd.DataFrame({"state": [f"{k}th" + "x" * k for k in state], "y": y}), "y")
    assert report.validation < 0.6
    assert report.column_summary.use["state"].endswith("the rarest 5 as one")
