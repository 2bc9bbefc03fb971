import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import load_houses, split


@given(st.integers(10, 300), st.sampled_from([(0.7, 0.3), (0.6, 0.2, 0.2)]), st.integers(0, 99))
def test_every_row_lands_once_with_its_target(m, shares, seed):
    parts = split(np.arange(m), -np.arange(m), shares, seed)
    assert sorted(np.concatenate([part.x for part in parts])) == list(range(m))
    for part, share in zip(parts, shares, strict=True):
        assert (part.x == -part.y).all()
        assert abs(len(part.x) - share * m) <= 1


def test_the_seed_fixes_the_shuffle():
    first, again, other = (split(range(50), range(50), seed=s)[0].x.tolist() for s in (0, 0, 1))
    assert first == again != other
    assert first != sorted(first)


@pytest.mark.parametrize("seed", range(5))
def test_stratified_parts_share_the_rare_class(seed):
    y = np.repeat(["rare", "common"], [10, 90])
    for parts in split(y, y, seed=seed, stratify=True), split(y, range(100), seed=seed, stratify=y):
        assert [(part.x == "rare").sum() for part in parts] == [6, 2, 2]


def test_a_table_stays_a_table(houses):
    train, *_ = split(houses, houses.price)
    assert (train.x.price == train.y).all()


@pytest.mark.parametrize(
    ("x", "y", "options", "cause"),
    [
        ([1, 2, np.nan], [1, 2, 3], {}, "x contains NaN"),
        ([1, 2, 3], [1, 2, np.inf], {}, "y contains infinity"),
        ([1, 2, 3], [1, 2], {}, "Unequal lengths"),
        ([1, 2], [1, 2], {}, "part empty"),
        (range(9), range(9), {"shares": (0.5, 0.2)}, "add up to 1"),
        (range(9), range(9), {"shares": (1.2, -0.2)}, "part empty"),
        (range(9), range(9), {"stratify": True}, "stratify"),
        (range(20), np.array([1, "a"] * 10, object), {"stratify": True}, "mix text and numbers"),
    ],
)
def test_bad_input_names_its_cause(x, y, options, cause):
    with pytest.raises(ValueError, match=cause):
        split(x, y, **options)


def test_the_houses_are_de_cocks(houses):
    everything = load_houses(outliers=True)
    assert (len(everything), len(houses)) == (2930, 2925)
    assert everything.price.median() == 160
    assert (everything.central_air == "N").mean() == pytest.approx(0.067, abs=0.0005)
