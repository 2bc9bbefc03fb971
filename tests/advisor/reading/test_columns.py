"""One odd column never stops the table, and what the user declares is final."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression

from helpers import diagnose, read_table
from ml_course.advisor.clean.prepare import prepare

MANY = range(11, 39)
IDS = [str(1234567890123456789 + k % 12) for k in range(60)]


def messages(report):
    return {finding.kind: finding.message for finding in report.findings}


@pytest.mark.parametrize(
    "cells",
    [
        ["101", "205", "PC 17"],
        ["2", "4", "5more"] * 20,
        ["2", "4"] * 3 + ["5more"],
        ["0", "1", "2"] * 300 + ["3+"] * 30,
        [*map(str, range(100, 175)), *(f"PC {k}" for k in range(25))],
        ["2WD", "4WD"],
        ["36 months", "60 months"],
        ["1/1", "1/2", "2/2"],
        [f"{k} {unit}" for k in MANY for unit in ("kg", "lb")],
        ["1.2.10", "1.14.0", "2.3.11"],
        ["1.2.10", "1.3.11", "2.10.12"],
        ["10.0.19", "14.15.1", "16.20.2"],
        ["1.2", "1.3", "1.2.10"],
        ["20-45-77", "40-13-02"],
        ["EU", "NA", "APAC"],
        ["Na", "Cl", "K"],
        ["AA", "Aa", "aa"],
        ["AA"] * 97 + ["Aa"] * 3,
        ["AB", "Ab", "aB", "ab", "CD"],
    ],
    ids=lambda cells: cells[-1],
)
def test_text_stays_text(column, cells):
    assert column(cells).tolist() == cells


@pytest.mark.parametrize(
    ("cell", "factor"),
    [
        ("{} CC", 1),
        ("{}km/h", 1),
        ("{} m2", 1),
        ("{} m²", 1),
        ("{}°", 1),
        ("${}k", 1),
        ("Rs. {},00,000", 100_000),
        ("{},000 km", 1000),
        ("{}.00-", -1),
        ("(${})", -1),
        ("{} min", 1),
        ("{}:00", 1),
        ("0 days 00:{}:00", 1 / 60),
    ],
)
def test_numbers_with_a_unit_are_numbers(column, cell, factor):
    values = column(map(cell.format, MANY), decimal=".")
    assert values.tolist() == pytest.approx([k * factor for k in MANY])


@pytest.mark.parametrize(
    ("cells", "hours"),
    [
        (["18.00.00", "19.30.00", "00.00.36"], [18, 19.5, 0.01]),
        (["6:45", "12:00", "23:15"], [6.75, 12, 23.25]),
        (["6:45 PM", "12:30 am", "12:30 pm"], [18.75, 0.5, 12.5]),
        (["2h 50m", "19h", "45m", "1d 2h"], [2 + 5 / 6, 19, 0.75, 26]),
        (["1 hr 30 mins", "2 hours"], [1.5, 2]),
        (["1 day, 2:00:00", "3:30:00"], [26, 3.5]),
        (["7:30", "6:45:36"], [7.5, 6.76]),
        (["45:00", "54:00", "1:06:00"], [0.75, 0.9, 1.1]),
    ],
)
def test_times_are_hours(column, cells, hours):
    assert column(cells).tolist() == pytest.approx(hours)


@pytest.mark.parametrize(
    ("cells", "stray"),
    [
        ([f"{k} CC" for k in MANY], "2 l"),
        ([f"{k} CC" for k in MANY], "17"),
        (["5%"], "7"),
        (["1", "0"] * 20, "O"),
        (["1.5", "2.5"], "#VALUE!"),
        (list(MANY), "(5"),
        (["1.125", "2.250"], "1,2"),
        (["2024-01-15"] * 9, "45306"),
        (["6:45", "7:15"] * 9, "6:75"),
    ],
    ids=range(9),
)
def test_a_stray_cell_is_named(column, cells, stray):
    where = f"line {len(cells) + 2}, column 'b': {stray!r} is not a"
    with pytest.raises(ValueError, match=re.escape(where)):
        column([*cells, stray])


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_all_strays_are_named_at_once_or_count_as_missing(sample, tmp_path, suffix):
    table, path = sample.astype(object), tmp_path / f"t.{suffix}"
    table.loc[3, "x"], table.loc[8, "x"], table.loc[5, "y"] = "12O", "#DIV/0!", "tbd"
    (table.to_csv if suffix == "csv" else table.to_excel)(path, index=False)
    with pytest.raises(ValueError, match=r"(?s)line 5.*'12O'.*line 7.*'tbd'.*line 10.*'#DIV/0!'"):
        read_table(path)
    sample.loc[[3, 8], "x"] = sample.loc[5, "y"] = np.nan
    for given in path, table:
        report = diagnose(given, "y")
        assert report.validation == diagnose(sample, "y").validation
        assert [(f.kind, f.columns) for f in report.findings[:2]] == [
            ("stray", ["x"]),
            ("stray", ["y"]),
        ]


def test_a_comma_in_one_column_changes_no_other(read):
    table = read('a,b,c,y / "1,2",1.125,1.125,3 / "2,5",2.250,?,4 / "3,4",3.375,$3.375,5')
    assert table.b.tolist() == [1.125, 2.25, 3.375]
    assert table.c.dropna().tolist() == [1.125, 3.375]
    with pytest.raises(ValueError, match="thousands or a decimal"):
        read('a,b,c / "1,2",1.5,"1,125"')


def test_infinity_is_a_number(column):
    assert column(["1.5", "Inf", "-inf"]).tolist() == [1.5, np.inf, -np.inf]


def test_long_ids_lose_no_digit(column):
    assert column(IDS).tolist() == list(map(int, IDS))
    assert column([*IDS, ""]).dropna().tolist() == IDS


@pytest.mark.parametrize("words", [["male", "female"], ["TRUE", "FALSE"], ["Y", "N"]])
def test_na_among_words_is_a_gap(column, words):
    assert column([*words, "NA"]).isna().tolist() == [False, False, True]


def test_the_report_says_how_cells_were_read(save, sample):
    table = sample.assign(
        smokes=["yes", "yes", "Yes", "no"] * 15,
        doors=["2", "4", "5more"] * 20,
        engine=[f"{1000 + k % 17} CC" for k in range(60)],
    )
    path = save(table.to_csv(index=False))
    for given in path, table, read_table(path):
        report = diagnose(given, "y", keep="engine")
        said = messages(report)
        assert len(report.findings) == 3
        assert "'Yes' as 'yes'" in said["spelling"]
        assert "'5more' is not a number" in said["mixed"]
        assert "'1000 CC' was read as 1000" in said["as_numbers"]
    assert "`text` in `read_table`" in said["spelling"]  # by now the spellings are merged
    assert diagnose(path, "y", drop=["smokes", "doors", "engine"]).findings == []


def test_a_lost_leading_zero_is_reported(save, sample):
    path = save(sample.assign(zip=["98101", "01234"] * 30).to_csv(index=False))
    assert "'01234' was read as 1234" in messages(diagnose(path, "y"))["as_numbers"]


@pytest.mark.parametrize(
    "cells",
    [
        ["01234", "1234", "98101"],
        ["3.1", "3.10", "3.2"],
        ["yes", "Yes", "NA"],
        ["1", "2", "999"],
        ["01/02/2024", "1/2/2024", "?"],
        ["TRUE", "true", "FALSE"],
    ],
    ids=lambda cells: cells[0],
)
def test_declared_columns_stay_as_typed(save, sample, cells):
    table = sample.assign(zip=cells * 20)
    path = save(table.to_csv(index=False))
    assert read_table(path, text=["ZIP"]).zip.tolist() == cells * 20
    for given, options in [
        (path, {"text": "zip"}),
        (table, {"text": ["zip"]}),
        (table.astype({"zip": "category"}), {}),
        (read_table(path, text="zip"), {}),
    ]:
        assert prepare(given, "y", **options).features.zip.tolist() == cells * 20
    for given in path, table:
        assert prepare(given, "zip", "classification").y.astype(str).tolist() == cells * 20
        assert prepare(given, "y", groups="zip").groups.max() == 2


def test_a_classifier_keeps_numbered_classes_apart_but_knows_a_gap(save, sample):
    path = save(sample.assign(kind=["3.1", "3.10", "?"] * 20).to_csv(index=False))
    assert list(diagnose(path, "kind", LogisticRegression()).confusion) == ["3.1", "3.10"]


def test_long_ids_with_a_blank_keep_their_groups(save, sample):
    ids = ["", *IDS[1:]]
    nullable = pd.array([int(each) if each else None for each in ids], dtype="Int64")
    for given in save(sample.assign(id=ids).to_csv(index=False)), sample.assign(id=nullable):
        assert prepare(given, "y", groups="id").groups.max() + 1 == 13


def test_several_group_columns_are_still_numbers_to_learn_from(save, sample):
    path = save(sample.assign(a=["01", "1"] * 30, b=[0.5, 1.5, 2.5] * 20).to_csv(index=False))
    problem = prepare(path, "y", groups=["a", "b"])
    assert (problem.groups.max() + 1, problem.features.b.dtype) == (6, float)
    assert problem.features.a.tolist() == ["01", "1"] * 30


def test_numbers_among_a_dataframe_s_text_keep_their_value(sample):
    table = sample.assign(a=[1.125, 2.375, "?"] * 20, b=["1,5", "2,5", 3.5] * 20, c=[[1]] * 60)
    features = prepare(table, "y", drop="c").features
    assert features[["a", "b"]][:3].fillna(0).to_dict("list") == {
        "a": [1.125, 2.375, 0],
        "b": [1.5, 2.5, 3.5],
    }


def test_a_workbook_s_cells_are_not_cut_again(tmp_path):
    table = pd.DataFrame({"tags; more": ["a;b", "c;d"], "y": [1, 2]})
    table.to_excel(tmp_path / "t.xlsx", index=False)
    pd.testing.assert_frame_equal(read_table(tmp_path / "t.xlsx"), table)


def test_a_workbook_s_numbers_can_be_declared_text_and_ignore_the_decimal_option(tmp_path):
    table = pd.DataFrame({"zip": [1234, "01234"], "x": [1.125, 2.25], "typed": ["1.125", "2,5"]})
    table.to_excel(tmp_path / "t.xlsx", index=False)
    assert read_table(tmp_path / "t.xlsx", text="zip", decimal=",").to_dict("list") == {
        "zip": ["1234", "01234"],
        "x": [1.125, 2.25],
        "typed": [1125, 2.5],
    }


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"dayfrist": True}, "no option 'dayfrist'. Did you mean 'dayfirst'"),
        ({"dayfirst": "no"}, "dayfirst must be"),
        ({"header": 0}, "header must be"),
        ({"decimal": ";"}, "decimal must be"),
        ({"encoding": "utf-9"}, "encoding"),
        ({"text": ["xx"]}, "no column 'xx'"),
    ],
)
def test_a_mistyped_option_is_a_value_error(save, sample, options, cause):
    path = save(sample.to_csv(index=False))
    with pytest.raises(ValueError, match=cause):
        read_table(path, **options)
    for given in path, sample:
        with pytest.raises(ValueError, match=cause):
            diagnose(given, "y", **options)


def test_dots_among_whole_numbers_of_three_digits_may_be_thousands(tmp_path):
    areas, path = ["950", "1.125", "870", "2.481", "640", "1.307"], tmp_path / "areas.csv"
    path.write_text("area,y\n" + "".join(f"{area},{k}\n" for k, area in enumerate(areas)))
    with pytest.raises(ValueError, match=r"line 3, column 'area': '1\.125' may hold thousands"):
        read_table(path)
    assert read_table(path, decimal=",").area.tolist() == [950, 1125, 870, 2481, 640, 1307]
    assert read_table(path, decimal=".").area.tolist() == list(map(float, areas))


def test_such_dots_are_seen_beside_a_missing_value_and_not_in_a_dropped_column(save, sample):
    areas = ["950", "1.125", "870", "2.481", "640", "1.307"] * 10
    path = save(sample.assign(doubtful=["?", *areas[1:]]).to_csv(index=False))
    with pytest.raises(ValueError, match="may hold thousands"):
        read_table(path)
    path = save(sample.assign(doubtful=areas).to_csv(index=False))
    assert "doubtful" not in diagnose(path, "y", drop="doubtful").columns
