"""Tables and estimators as people have them."""

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from helpers import diagnose
from ml_course.advisor.clean.prepare import prepare

ROWS = 100
rng = np.random.default_rng(0)
TABLE = pd.DataFrame({"a": rng.normal(size=ROWS)}).assign(
    price=lambda t: 2 * t.a + rng.normal(size=ROWS)
)
COUNTS = rng.integers(0, 50, ROWS)
DATES = pd.date_range("2020", periods=ROWS)


def found(table, **options):
    return [(each.kind, each.columns) for each in prepare(table, "price", **options).findings]


def test_durations_count_in_days():
    spans = pd.to_timedelta(COUNTS, "D")
    assert prepare(TABLE.assign(wait=spans), "price").features.wait.tolist() == COUNTS.tolist()
    assert prepare(TABLE.assign(price=spans), "price").y.tolist() == COUNTS.tolist()


def test_declared_categories_stay_categories():
    codes = pd.Categorical(COUNTS % 3)
    assert prepare(TABLE.assign(zone=codes), "price").features.zone.dtype.kind == "O"
    assert prepare(TABLE.assign(price=codes), "price").classes
    assert not prepare(TABLE.assign(price=codes), "price", "regression").classes


def test_an_index_can_be_the_clock_or_the_groups():
    assert found(TABLE.set_index(DATES)) == [("time", ["index"])]
    assert found(TABLE.set_index(DATES), time=False) == []
    shops = TABLE.set_index(pd.Index(COUNTS, name="shop"))
    assert found(shops, groups="shop") == [("groups", ["shop"])]
    assert list(prepare(shops, "price").features) == ["a"]


def test_columns_with_two_levels_of_names():
    table = TABLE.set_axis(pd.MultiIndex.from_tuples([("a", "mean"), ("price", "sum")]), axis=1)
    assert prepare(table, ("price", "sum")).y.tolist() == TABLE.price.tolist()


def test_a_column_of_lists_is_named():
    with pytest.raises(ValueError, match="'tags' holds lists"):
        found(TABLE.assign(tags=[[k] for k in COUNTS]))


def test_two_dates_can_leak_the_days_between_them():
    table = TABLE.assign(price=COUNTS, came=DATES, left=DATES + pd.to_timedelta(COUNTS, "D"))
    assert found(table)[0] == ("leak", ["came", "left"])


def test_minus_a_hundred_among_hundreds_is_no_code():
    assert found(TABLE.assign(balance=(COUNTS % 10 - 1) * 100)) == []


def test_class_weights_follow_their_classes():
    model = LogisticRegression(class_weight={"dear": 1000, "cheap": 1})
    report = diagnose(TABLE.assign(price=np.where(TABLE.price > 0, "dear", "cheap")), model=model)
    assert report.confusion["dear"]["cheap"] == 0 < report.confusion["cheap"]["dear"]
    assert "'dear'" in report.model
    assert model.class_weight == {"dear": 1000, "cheap": 1}


def test_a_class_weight_finds_its_class_as_any_kind_of_number():
    table = TABLE.assign(price=np.where(TABLE.price > 0, 1.0, 2.0))
    report = diagnose(table, model=LogisticRegression(class_weight={1.0: 1000}))
    assert report.confusion["1"]["2"] == 0 < report.confusion["2"]["1"]


def test_groups_may_be_a_list_of_labels():
    x, labels = TABLE.drop(columns="price"), np.arange(len(TABLE)) // 5
    as_list, as_array = (diagnose(x, TABLE.price, groups=g) for g in (labels.tolist(), labels))
    assert as_list == as_array


def test_dates_that_agree_in_their_order_make_forward_folds():
    ordered = pd.date_range("2020", periods=len(TABLE))
    shipped = ordered + pd.to_timedelta(np.arange(len(TABLE)) % 4, "D")
    findings = diagnose(TABLE.assign(ordered=ordered, shipped=shipped)).findings
    assert [(each.kind, each.columns) for each in findings] == [("time", ["ordered"])]


def test_the_learning_curve_starts_where_the_model_can_be_fitted():
    assert diagnose(TABLE, model=KNeighborsRegressor(30)).curve.values.tolist() == [45, 90]


def test_a_pipeline_that_needs_a_column_left_out_is_told_why():
    model = make_pipeline(make_column_transformer((StandardScaler(), ["a", "copy"])), Ridge())
    with pytest.raises(ValueError, match=r"needs 'copy', which was left out \(leak\)"):
        diagnose(TABLE.assign(copy=TABLE.price), model=model)
