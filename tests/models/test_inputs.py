import numpy as np
import pandas as pd
import pytest

from helpers import Linear, Logistic, cost, misclassification

X = np.arange(12.0)


def test_a_missing_date_is_not_a_huge_number():
    dates = pd.Series(pd.date_range("2020", periods=12)).where(X > 0)
    with pytest.raises(ValueError, match="missing"):
        Linear().fit(dates, X)


def test_bins_can_be_classes():
    bins = pd.qcut(X, 3)
    assert misclassification(Logistic(lam=0.01).fit(X, bins), X, bins) == 0


@pytest.mark.parametrize("measure", [cost, misclassification])
def test_classes_as_text_and_as_numbers_are_not_compared(measure):
    y = (X > 5).astype(int)
    with pytest.raises(ValueError, match="text in one part"):
        measure(Logistic(lam=1).fit(X, y), X, y.astype(str))
