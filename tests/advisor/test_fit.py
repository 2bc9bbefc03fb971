"""A diagnosis ends in a model, in predictions and in a page."""

import csv
import os

import joblib
import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from sklearn import config_context
from sklearn.base import clone
from sklearn.model_selection import cross_val_score
from sklearn.tree import DecisionTreeClassifier

from helpers import cost, diagnose, read_table, spirals
from ml_course.advisor.clean.prepare import prepare
from ml_course.advisor.trials.folds import make_folds
from ml_course.cli import main


def sales(m, seed):
    rng = np.random.default_rng(seed)
    area, e = rng.lognormal(7, 0.4, m).round(1), rng.normal(size=m)
    town = rng.choice(["Ames", "Boone", "Nevada"], m)
    age = np.where(rng.random(m) < 0.1, np.nan, rng.uniform(0, 60, m).round(1))
    price = area / 10 * np.where(town == "Ames", 1.5, 1) * np.exp(e / 10)
    return pd.DataFrame({"area": area, "town": town, "age": age, "price": price})


pytestmark = pytest.mark.filterwarnings("ignore:Column 'area' ran from")  # FRESH has a long tail
TABLE, FRESH = sales(200, 0), sales(1000, 1)


@pytest.fixture(scope="module")
def report():
    return diagnose(TABLE)


@pytest.fixture(scope="module")
def model(report):
    return report.fit()


@pytest.mark.parametrize("table", [TABLE, TABLE.assign(price=TABLE.price**2)])
def test_what_was_judged_is_what_is_handed_over(table):
    report, folds = diagnose(table), make_folds(prepare(table, "price"), 0)
    for improved, gain in (False, 0), (True, report.best.gain):
        pipeline, scoring = clone(report.fit(improved)), "neg_mean_squared_error"
        scores = cross_val_score(pipeline, table, table.price, cv=folds, scoring=scoring)
        assert -scores.mean() / 2 == pytest.approx(report.validation * (1 - gain))


def test_the_better_model_is_better_on_fresh_rows(report, model):
    assert cost(model, FRESH, FRESH.price) < 0.8 * cost(report.fit(False), FRESH, FRESH.price)


def test_it_may_be_boosting():
    report = diagnose(*spirals(600))
    assert report.fit().score(*spirals(500, seed=1)) > 0.9 > report.fit(False).score(*spirals(500))


@pytest.mark.parametrize(
    "shape", [lambda a, b: a * b, lambda a, b: np.exp(a), lambda a, b: a // 1 % 2]
)
def test_the_lines_of_scikit_learn_give_that_model(normal, shape):
    x = normal(300, 2)
    y = shape(*x.T) * np.exp(normal() / 10)
    report, names = diagnose(x, y), {}
    exec(report.best.code, names)
    assert names["better"].fit(x, y).predict(x) == pytest.approx(report.fit().predict(x))


@pytest.mark.filterwarnings("ignore:.*never seen .Paris")
def test_it_predicts_from_raw_columns_and_survives_a_dump(model, tmp_path):
    joblib.dump(model, tmp_path / "model.joblib")
    raw = FRESH[["town", "age", "area"]].assign(town=" " + FRESH.town.str.upper(), note="x")
    raw = raw.assign(age=raw.age.map(str).replace("nan", "?")).rename(columns={"area": "AREA"})
    expected = model.predict(FRESH)
    assert joblib.load(tmp_path / "model.joblib").predict(raw) == pytest.approx(expected)
    assert model.predict(raw[:1]) == pytest.approx(expected[:1])
    unknown = pd.DataFrame({"area": [1100, None], "town": ["Paris", None], "age": None})
    assert model.predict(unknown) == pytest.approx(TABLE.price.median(), rel=0.3)


@pytest.mark.parametrize(
    ("new", "cause"),
    [
        (FRESH.drop(columns="age"), "lack a column.*'age'"),
        (FRESH.assign(area="large"), "'area', this is not a number: row 0: 'large'"),
        (FRESH.assign(area="90 m2"), "'area' held a number, but '90 m2' is a number in m2"),
        (FRESH.assign(area=np.inf), "'area' contains infinity"),
        (np.ones((2, 2)), "2 columns and no names"),
    ],
)
def test_bad_new_rows_name_their_cause(model, new, cause):
    with pytest.raises(ValueError, match=cause):
        model.predict(new)


def test_a_stray_cell_is_a_gap_with_a_warning(model):
    gap = FRESH.assign(age=FRESH.age.mask(FRESH.index == 5))
    with pytest.warns(UserWarning, match="row 5: '1O'"):
        predicted = model.predict(gap.assign(age=gap.age.astype(object).mask(gap.index == 5, "1O")))
    assert predicted == pytest.approx(model.predict(gap))


@pytest.mark.parametrize(
    "labels",
    [[False, True], [0, 1], ["no", "yes"], ["1", "2"], [2.0, 10.0], ["5%", "10%"], [" a", " b"]],
)
def test_classes_come_back_as_they_were_given(labels):
    y = np.array(labels)[1 * (TABLE.price > 130)]
    assert diagnose(TABLE.drop(columns="price"), y).fit().score(TABLE, y) > 0.8


@pytest.mark.parametrize("from_file", [False, True])
def test_classes_that_are_fractions_come_back_as_numbers(tmp_path, from_file):
    table = TABLE.assign(price=np.where(TABLE.price > 130, 1.5, 1))
    table.to_csv(tmp_path / "old.csv", index=False, float_format="%g")
    model = diagnose(tmp_path / "old.csv" if from_file else table).fit()
    assert np.mean(model.predict(table) == table.price) > 0.8


def test_arrays_give_the_report_of_a_table(normal):
    x, groups = normal(100, 3), np.arange(100) // 4
    y = x[:, 0] * x[:, 1] + normal(100)
    table = pd.DataFrame(x, columns=["column 1", "column 2", "column 3"])
    report = diagnose(table.assign(y=y), "y")
    shifted = pd.Series(y, index=range(100, 0, -1))
    assert diagnose(x, y) == diagnose(x.tolist(), list(y)) == diagnose(table, shifted) == report
    assert diagnose(x, y).fit().predict(x) == pytest.approx(report.fit().predict(table))
    assert diagnose(x, y, groups=groups) == diagnose(
        table.assign(groups=groups), y, groups="groups"
    )
    with pytest.raises(ValueError, match=r"100 rows.*\(99,\)"):
        diagnose(x, y[1:])


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    TABLE.to_csv("old.csv", index=False)
    FRESH[:20].drop(columns="price").to_csv("new.csv", index=False)
    return tmp_path


def run(*more, target="price"):
    return main(["diagnose", "old.csv", "--target", target, *more])


def test_predict_keeps_every_row_in_order(folder, model):
    assert run("--predict", "new.csv", "--output", "out.csv") == 0
    out = pd.read_csv("out.csv")
    pd.testing.assert_frame_equal(out.iloc[:, :-1], pd.read_csv("new.csv"))
    assert out["predicted price"].to_numpy() == pytest.approx(model.predict(FRESH[:20]))


def test_new_cells_that_are_ambiguous_are_read_as_the_first_file_was(folder, normal):
    days = pd.date_range("2024-01-01", periods=300)
    weight, doors = (2 + normal() / 4).round(2), np.resize(["2", "4", "5more"], 300)
    price = days.day_of_year / 50 + weight + 3 * (doors == "4") + normal() / 10
    table = pd.DataFrame({"day": days.strftime("%d/%m/%Y"), "weight": weight, "doors": doors})
    table.assign(price=price).to_csv("old.csv", sep=";", decimal=",", index=False)
    (folder / "new.csv").write_text("doors;weight;day\n4;2,125;02/06/2024\n")
    assert run("--predict", "new.csv", "--output", "out.csv") == 0
    expected = pytest.approx(154 / 50 + 2.125 + 3, abs=0.1)
    assert read_table("out.csv", dayfirst=True)["predicted price"][0] == expected
    assert diagnose(read_table("old.csv")).fit().predict("new.csv")[0] == expected


def test_a_file_with_no_header_may_lack_the_target(folder, model):
    TABLE[["price", "area", "town", "age"]].to_csv("old.csv", index=False, header=False)
    FRESH[:20].drop(columns="price").to_csv("new.csv", index=False, header=False)
    assert run("--no-header", "--predict", "new.csv", "--output", "out.csv", target="column 1") == 0
    assert pd.read_csv("out.csv").iloc[:, -1].to_numpy() == pytest.approx(model.predict(FRESH[:20]))


@pytest.mark.parametrize("name", ["old.csv", "./new.csv", "link.csv", "page.html", "no/out.csv"])
def test_no_input_is_overwritten(folder, capsys, name):
    os.link("new.csv", "link.csv")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert run("--html", "page.html", "--predict", "new.csv", "--output", name) == 2
    assert name.removeprefix("./") in capsys.readouterr().err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_broken_new_line_is_not_dropped(folder, capsys):
    (folder / "new.csv").write_text((folder / "new.csv").read_text() + "1,Ames,3,4,5\n")
    assert run("--predict", "new.csv", "--output", "out.csv") == 2
    assert "line 22" in capsys.readouterr().err and not (folder / "out.csv").exists()


def test_text_stays_text_in_a_spreadsheet_and_in_the_page(folder):
    name = "=<img src=x onerror=alert(1)>"
    classes = np.where(TABLE.price > 130, "@SUM(A1)", "</pre><script>é")
    TABLE.drop(columns="price").assign(**{name: classes}).to_csv("old.csv", index=False)
    FRESH[:20].assign(**{"+note": "=1+1", "debt": -5}).to_csv("new.csv", index=False)
    files = "--predict", "new.csv", "--output", "out.csv", "--html", "page.html"
    assert run(*files, "--seed", "77", "--lam", "3", target=name) == 0
    rows = list(csv.reader((folder / "out.csv").read_text("utf-8-sig").splitlines()))
    cells = {cell for row in rows for cell in row}
    assert {"'+note", "'=1+1", "'@SUM(A1)", "-5"} <= cells
    assert not [cell for cell in cells if cell.startswith(("=", "+", "@"))]

    page = BeautifulSoup((folder / "page.html").read_text("utf-8"), "html.parser")
    assert name in page.h1.text and not page.select("script, link, a")
    assert [image["src"][:14] for image in page.select("img")] == ["data:image/png"]
    options = dict([cell.text for cell in row] for row in page.select("table")[-1].select("tr"))
    assert options["seed"] == "77" and "lam=3" in options["model"]


@pytest.mark.parametrize("given", [[1, 0], [1.0, 0.0], ["yes", "no"], ["TRUE", "false"]])
def test_true_and_false_may_be_spelled_otherwise(given):
    model = diagnose(TABLE.assign(town=TABLE.town == "Ames")).fit()
    expected = model.predict(FRESH[:2].assign(town=[True, False]))
    assert model.predict(FRESH[:2].assign(town=given)).tolist() == expected.tolist()


def test_values_that_may_be_misread_get_a_warning(model):
    with pytest.warns(UserWarning, match="'town', the model has never seen 'Amse'"):
        model.predict(FRESH[:2].assign(town=["Ames", "Amse"]))
    with pytest.warns(UserWarning, match="'age' ran from .* far outside: row 1: -999"):
        model.predict(FRESH[:2].assign(age=[70, -999]))


def test_records_are_rows_too(model):
    assert model.predict(FRESH.to_dict("records")).tolist() == model.predict(FRESH).tolist()


def test_a_classifier_that_takes_only_numbered_classes():
    class Numbered(DecisionTreeClassifier):
        def fit(self, x, y):
            return super().fit(x, np.asarray(y, dtype=int))

    y = np.where(TABLE.price > 130, "dear", "cheap")
    assert diagnose(TABLE.area, y, Numbered(max_depth=1)).fit().score(TABLE, y) > 0.8


@pytest.mark.filterwarnings("error")
def test_scikit_learn_may_be_set_to_return_dataframes(model):
    with config_context(transform_output="pandas"):
        assert diagnose(TABLE).fit().predict(TABLE) == pytest.approx(model.predict(TABLE))


def test_a_model_of_one_feature_predicts_a_file_of_one_column(folder):
    TABLE[["area", "price"]].to_csv("old.csv", sep=";", decimal=",", index=False)
    (folder / "new.csv").write_text("Area\n950,125\n\n1500\n")
    model = diagnose("old.csv").fit()
    assert model.predict("new.csv") == pytest.approx(model.predict([950.125, 1500]))


def test_another_kind_of_file_is_not_read_by_the_first_ones_decimal_mark(folder, model):
    (folder / "new.csv").write_text("area;town;age\n950,125;Ames;3\n")
    with pytest.raises(ValueError, match="thousands or a decimal"):
        diagnose("old.csv").fit().predict("new.csv")
    TABLE.to_csv("old.csv", sep=";", decimal=",", index=False)
    (folder / "new.csv").write_text("area,town,age\n950.125,Ames,3\n")
    expected = model.predict(pd.read_csv("new.csv"))
    assert diagnose("old.csv").fit().predict("new.csv") == pytest.approx(expected)
    (folder / "new.csv").write_text("area;town;age\n950.125;Ames;3.0\n")
    assert diagnose("old.csv").fit().predict("new.csv") == pytest.approx(expected)


def test_an_empty_row_keeps_its_place_and_gets_no_prediction(folder, model):
    (folder / "new.csv").write_text("area,town,age\n950,Ames,3\n,,\n\n1200,Ames,4\n,,\n")
    run("--predict", "new.csv", "--output", "out.csv")
    out = pd.read_csv("out.csv")
    assert out.area.fillna(0).tolist() == [950, 0, 1200]
    assert out["predicted price"].dropna().tolist() == pytest.approx(model.predict("new.csv"))


def test_a_percentage_that_lost_its_sign_is_refused(normal):
    rate = np.arange(300) % 30
    model = diagnose(pd.DataFrame({"rate": [f"{k}%" for k in rate]}), rate + normal()).fit()
    assert model.predict(pd.DataFrame({"rate": [0.12]})) == pytest.approx(12, abs=0.5)
    with pytest.raises(ValueError, match=r"12% is the number 0\.12.*row 0: 12"):
        model.predict(pd.DataFrame({"rate": [12]}))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "write",
    [
        lambda k: f"19/03/{k}",
        lambda k: f"{k}:00" if k < 60 else f"1:{k - 60:02}:00",
        lambda k: f"{k} kg",
    ],
    ids=["two-digit years", "race times", "units"],
)
def test_a_row_gets_the_same_prediction_whatever_rows_come_with_it(normal, write):
    steps = np.arange(30, 100)
    table = pd.DataFrame({"x": map(write, steps), "price": steps + 3 * normal(len(steps))})
    model = diagnose(table, time=False, keep="x").fit(improved=False)
    alone = [model.predict(table[k : k + 1])[0] for k in (0, 20, 69)]
    assert alone == pytest.approx(model.predict(table)[[0, 20, 69]])
    assert alone == pytest.approx([30, 50, 99], abs=3)


@pytest.mark.parametrize(("unit", "new"), [(" kg", ["35", "70 kg"]), ("%", ["0", "70%"])])
def test_new_rows_may_leave_a_unit_off_in_any_order(normal, unit, new):
    table = pd.DataFrame({"x": [f"{k}{unit}" for k in range(80)], "price": np.arange(80.0)})
    model = diagnose(table.assign(price=table.price + 3 * normal(80))).fit()
    assert model.predict(pd.DataFrame({"x": new})) == pytest.approx([int(new[0]), 70], abs=3)


def test_a_value_that_is_clipped_gets_a_warning(normal):
    x = np.linspace(0, 10, 100)
    model = diagnose(x, 3 * x + normal(100)).fit()
    with pytest.warns(UserWarning, match="far outside: row 1: 18\\.$"):
        model.predict([[12], [18]])


def test_the_lines_of_scikit_learn_keep_a_classifiers_penalty(normal):
    x = normal(200, 2)
    y = x[:, 0] * x[:, 1] + normal(200) / 5 > 0
    report, names = diagnose(x, y, lam=5), {}
    exec(report.best.code, names)
    expected = report.fit().predict_proba(x)
    assert names["better"].fit(x, y).predict_proba(x) == pytest.approx(expected, abs=0.01)
