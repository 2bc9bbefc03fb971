import numpy as np
import pytest

from helpers import check, verdict


def naming(bias=lambda t, v, h: 1 - h / t, gap=lambda t, v, h: 1 - t / v, **renamed):
    def name(*errors):
        found = ["fine", "bias", "variance", "both"][
            (bias(*errors) >= 0.1) + 2 * (gap(*errors) >= 0.25)
        ]
        return renamed.get(found, found)

    return name


def splitting(
    bias2=lambda fits, truth: np.mean((fits.mean(0) - truth) ** 2),
    variance=lambda fits: fits.var(0).mean(),
    floor=np.square,
    share=0.5,
):
    def parts(fits, truth, noise):
        two = bias2(fits, truth), variance(fits)
        return *two, share * (sum(two) + floor(noise))

    return parts


@pytest.mark.parametrize(
    ("name", "attempt", "words"),
    [
        ("name_the_fault", lambda t, v, h: verdict(h, t, h * t / v).name, "swapped"),
        ("name_the_fault", naming(both="bias"), "both faults"),
        ("name_the_fault", naming(both="variance"), "both faults"),
        ("name_the_fault", naming(fine="bias"), "well above the hoped J"),
        ("name_the_fault", naming(bias=lambda t, v, h: 1 - h / v), "by training J"),
        ("name_the_fault", naming(bias=lambda t, v, h: abs(1 - h / t)), "no sign of bias"),
        ("name_the_fault", naming(gap=lambda t, v, h: abs(1 - t / v)), "no sign of variance"),
        ("name_the_fault", naming(gap=lambda t, v, h: v / t - 1), "share of the larger"),
        ("split_the_error", splitting(share=1), "2J"),
        ("split_the_error", splitting(floor=lambda noise: 0), "noise is missing"),
        ("split_the_error", splitting(floor=float), "Square it"),
        ("split_the_error", splitting(bias2=lambda f, t: np.mean(f - t) ** 2), "cancel"),
        ("split_the_error", splitting(bias2=lambda f, t: np.mean((f - t) ** 2)), "includes"),
        ("split_the_error", splitting(variance=lambda f: f.var(1).mean()), "along x"),
        ("split_the_error", splitting(variance=np.var), "mixes all x"),
        ("split_the_error", splitting(variance=lambda f: f.var(0, ddof=1).mean()), "Nearly"),
    ],
)
def test_the_mistake_is_named(name, attempt, words):
    outcome = check(name, attempt)
    assert outcome.status == "not yet"
    assert words in outcome.message
