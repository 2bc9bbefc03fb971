import numpy as np
import pandas as pd
import pytest

from helpers import diagnose
from ml_course.advisor.clean.prepare import prepare
from ml_course.advisor.trials.folds import make_folds


@pytest.fixture
def sales(houses):
    columns = ["area", "year_built", "lot", "baths", "neighborhood", "price"]
    return houses[columns].drop_duplicates().sample(400, random_state=0).reset_index(drop=True)


def found(table, target="price", **options):
    return [(each.kind, each.columns) for each in prepare(table, target, **options).findings]


def noise(spread=1.0, m=400):
    return np.random.default_rng(1).normal(0, spread, m)


@pytest.mark.parametrize(
    "added",
    [
        {"dollars": lambda t: t.price * 1000},
        {"tax": lambda t: (t.price * 0.0137).round(2)},
        {"log": lambda t: np.log(t.price).round(3)},
        {"gappy": lambda t: t.price.mask(t.index % 4 == 0) * 2},
        {"land": lambda t: noise(20).round(1), "house": lambda t: t.price - t.land},
        {"gross": lambda t: t.price + noise(5000).round(), "cost": lambda t: t.gross - t.price},
    ],
    ids=lambda added: "+".join(added),
)
def test_a_leak_is_named_first_and_left_out(sales, added):
    table = sales.assign(id=range(400), **added)
    assert found(table) == [("leak", list(added)), ("id", ["id"])]
    assert diagnose(table).validation == diagnose(sales).validation
    assert set(added) <= set(prepare(table, "price", keep=list(added)).features)


def test_a_kept_leak_is_still_mentioned(sales):
    assert found(sales.assign(copy=sales.price), keep="copy") == [("kept", ["copy"])]


def test_a_date_that_only_one_class_has_is_a_leak_and_no_clock(sales):
    left = sales.index % 3 == 0
    ended = pd.Series(pd.date_range("2020", periods=400)).where(left)
    table = sales.assign(left=left, ended=ended)
    assert found(table, "left")[0] == ("leak", ["ended"])
    assert len(prepare(table, "left").y) == 400


def test_a_product_is_a_leak_too(sales):
    table = sales.assign(per_foot=(1000 * sales.price / sales.area).round(2))
    assert found(table) == [("leak", ["area", "per_foot"])]
    assert found(table, keep="area") == [("leak", ["per_foot"])]


def test_columns_that_give_a_class_away(sales):
    dear = sales.price > 200
    table = sales.assign(
        dear=dear, word=dear.map({True: "a", False: "b"}), fee=sales.lot.where(dear)
    )
    assert found(table, "dear") == [("leak", [name]) for name in ("price", "word", "fee")]


@pytest.mark.parametrize(
    "column",
    [
        lambda t: t.price + noise(12),  # R² is about 0.98
        lambda t: (t.price / 100).round(),
        lambda t: t.area.where(t.index > 5, 999),  # a true value
        lambda t: t.area.where(t.index < 30, 0),  # most houses have none
        lambda t: t.area.where(t.index > 0, 99999),  # once is an outlier, not a code
        lambda t: t.baths.where(t.index > 30, -1),
        lambda t: np.sort(t.year_built),  # an order is not time
        lambda t: np.resize([99, 199, 299, 999], 400),
    ],
    ids=range(8),
)
def test_no_false_alarm(sales, column):
    assert found(sales.assign(extra=column)) == []


@pytest.mark.parametrize("spread", [1, 3])
def test_a_column_that_nearly_gives_the_target_away_is_named_and_still_used(sales, spread):
    extra = (sales.price + noise(spread)).round()
    assert found(sales.assign(extra=extra)) == [("strong", ["extra"])]


def test_the_houses_raise_no_alarm(houses):
    assert found(houses.drop_duplicates()) == []


def test_ids_and_free_text_are_left_out(sales):
    table = sales.assign(
        row=range(1, 401),
        parcel=[f"P-{k * 7}" for k in range(400)],
        ownerID=np.arange(400) // 2 * 977,
        remark=[f"a fine house of kind {k % 300}" for k in range(400)],
    )
    assert found(table) == [
        ("id", ["row", "parcel"]),
        ("text", ["remark"]),
        ("groups", ["ownerID"]),
    ]
    assert found(table, groups=False)[0] == ("id", ["row", "parcel", "ownerID"])
    assert list(prepare(table, "price", keep="row", drop="lot").features)[2:] == [
        "baths",
        "neighborhood",
        "row",
    ]


@pytest.mark.parametrize("code", [-999, -200, 99999])
def test_a_code_counts_as_missing(sales, code):
    coded, blank = (
        sales.assign(area=sales.area.mask(sales.index % 20 == 0, v)) for v in (code, np.nan)
    )
    assert found(coded) == [("sentinel", ["area"])]
    assert diagnose(coded).validation == diagnose(blank).validation
    assert found(coded, keep="area") == []


def test_rows_without_a_target_are_left_out(sales):
    table = sales.assign(price=sales.price.mask(sales.index < 9, -999))
    assert found(table) == [("sentinel", ["price"]), ("missing", ["price"])]
    assert len(prepare(table, "price").y) == 391


def test_numbers_and_dates_held_as_text_are_converted_without_touching_the_table(sales):
    table = sales.assign(lot=sales.lot.astype(str).mask(sales.index == 3, " "))
    before = table.copy()
    assert prepare(table, "PRICE").features.lot.dtype == float
    pd.testing.assert_frame_equal(table, before)


def shared(problem, labels):
    return sum(len(set(labels[a]) & set(labels[b])) for a, b in make_folds(problem, 0))


def test_twins_and_groups_stay_in_one_fold(sales):
    doubled = pd.concat([sales, sales[:150]])
    assert found(doubled) == [("duplicates", [])]
    assert shared(prepare(doubled.assign(id=range(550)), "price"), doubled.index.to_numpy()) == 0
    for options in {"keep": "id"}, {"groups": "id"}:
        problem = prepare(doubled.assign(id=range(550)), "price", **options)
        assert shared(problem, doubled.index.to_numpy()) == 0
    grouped = prepare(sales, "price", groups="neighborhood")
    assert shared(grouped, sales.neighborhood.to_numpy()) == 0
    assert "neighborhood" not in grouped.features
    assert shared(prepare(sales, "price"), sales.neighborhood.to_numpy()) > 0


def test_coarse_rows_that_repeat_by_chance_are_no_twins():
    table = pd.DataFrame(np.random.default_rng(0).integers(3, size=(500, 3)))
    assert found(table, 2, task="regression") == []


@pytest.mark.parametrize("options", [{}, {"time": "sold"}, {"groups": "neighborhood"}])
def test_a_dated_table_is_validated_forward_by_its_values(sales, options):
    days = np.random.default_rng(0).integers(200, size=400)
    table = sales.assign(sold=(pd.Timestamp("2020") + pd.to_timedelta(days, "D")).astype(str))
    problem = prepare(table, "price", **options)
    assert all(days[train].max() < days[held].min() for train, held in make_folds(problem, 0))
    assert (shared(problem, sales.neighborhood.to_numpy()) == 0) == ("groups" in options)
    report = diagnose(table, **options)
    assert ("time", ["sold"]) in found(table, **options)
    assert {each.name: each.gain for each in report.remedies}["more_rows"] is None
    assert found(table, time=False) == []
