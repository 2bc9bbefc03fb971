import numpy as np
import pandas as pd

from helpers import Rows, check
from helpers.judging import DIFFERS, same, written


def test_only_rounding_is_forgiven():
    assert same(0.1 + 0.2, 0.3)
    assert not same(1.001, 1.0)
    assert not same("3", 3) and not same(3, "3") and not same([3, 3], 3)


def test_a_right_answer_may_change_its_arguments():
    def in_place(train, validation):
        validation -= train.mean()
        validation /= train.std()
        train[:] = 0
        return validation

    assert check("standardize", in_place).status == "right"


def test_a_mistake_that_fits_only_some_inputs_is_not_named():
    def sometimes_forgets_the_root(h, y):
        return np.mean((h - y) ** 2) ** (1 if len(y) == 2 else 0.5)

    assert repr(check("rmse", sometimes_forgets_the_root)) == (
        f"Not yet. {DIFFERS}\n"
        "rmse(np.array([210.0, 130.0]), np.array([200.0, 200.0]))\n"
        "# expected: 50.0\n"
        "# yours:    2500.0"
    )


def test_a_tiny_difference_gets_the_digits_that_show_it():
    outcome = check("rmse", lambda h, y: np.sqrt(np.mean((h - y) ** 2)) + 0.001)
    assert outcome.example.endswith("50.0\n# yours:    50.001")


def test_an_error_or_no_answer_comes_with_its_input():
    assert check("stop_early", lambda errors, patience: errors[9]).example.startswith(
        "stop_early([5"
    )
    outcome = check("stop_early", lambda errors, patience: 4 if patience == 3 else None)
    assert outcome.status == "not yet" and outcome.example.endswith("1\n# yours:    None")


def test_a_generator_is_judged_by_what_it_yields():
    def unshuffled(x, y):
        return zip(np.split(x, [len(x) * 7 // 10]), np.split(y, [len(x) * 7 // 10]), strict=True)

    assert "not shuffled" in check("split_rows", unshuffled).message
    assert "ZeroDivisionError" in check("rmse", lambda *_: (1 / k for k in [0])).message


def test_values_are_written_as_they_are():
    values = (1.0,), pd.Series([1.5, 2]), np.float32(0.25), Rows([1], [2]), np.ndarray
    assert [*map(written, values)] == [
        *("(1.0,)", "np.array([1.5, 2.0])", "0.25", "Rows([1], [2])"),
        "<class 'numpy.ndarray'>",
    ]
    assert written(pd.DataFrame({"hue": range(99)})) == "<99 × 1 hue>"


def test_an_answer_stays_text_and_stays_short():
    html = check("rmse", lambda *_: "<img src=x> $1$")._repr_mimebundle_()[0]["text/html"]
    assert "&lt;img" in html and "<img" not in html
    for large in np.zeros((1000, 1000)), list(range(10**6)), "x" * 10**6:
        assert len(written(large)) <= 300


def test_a_complex_number_is_no_right_answer():
    assert check("rmse", lambda h, y: np.sqrt(np.mean((h - y) ** 2)) + 5j).status == "not yet"
