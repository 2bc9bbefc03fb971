import pytest

from helpers import check, cost


def scoring(cut=("fit", "train"), finish=tuple):
    """An attempt that cuts the named uses of the rows down to the first m."""

    def errors(model, train, validation, m):
        uses = {"fit": train, "train": train, "validation": validation}
        fit, *parts = (rows.take(slice(m if use in cut else None)) for use, rows in uses.items())
        model.fit(*fit)
        return finish([cost(model, *part) for part in parts])

    return errors


@pytest.mark.parametrize(
    ("name", "attempt", "words"),
    [
        ("errors_at_size", scoring(cut=["fit"]), "never saw"),
        ("errors_at_size", scoring(cut=["fit", "train", "validation"]), "cut to m rows"),
        ("errors_at_size", scoring(cut=["train"]), "fitted on all"),
        ("errors_at_size", scoring(cut=[]), "m was not used"),
        ("errors_at_size", scoring(finish=lambda two: two[::-1]), "swapped"),
        ("errors_at_size", scoring(finish=lambda two: [2 * j for j in two]), "½"),
        ("forecast_with", lambda t, v, k: v - (v - t) / (2 * k), "part that remains"),
        ("forecast_with", lambda t, v, k: v / k, "not all of J"),
        ("forecast_with", lambda t, v, k: t + (v - t) / k, "meet halfway"),
        ("forecast_with", lambda t, v, k: v - (v - t) / 4, "twice the rows"),
        ("forecast_with", lambda t, v, k: (t + v) / 2, "endless rows"),
        ("forecast_with", lambda t, v, k: (v - t) / 2 * (1 - 1 / k), "the gain"),
    ],
)
def test_the_mistake_is_named(name, attempt, words):
    outcome = check(name, attempt)
    assert outcome.status == "not yet"
    assert words in outcome.message
