"""Read a lab as a learner does, and work out in plain numpy what it should show."""

import re

import numpy as np
import pytest
from sklearn.preprocessing import PolynomialFeatures

from tests.lessons.running import run_lesson
from tools.build import LESSONS


def lesson(number):
    return run_lesson(LESSONS[number])


def at(lab, **values):
    """Move each control to a value, for a `with` block that gets the sentence."""
    return lab.moved_to([each.values.index(values[name]) for name, each in lab.controls.items()])


def panel(lab, title):
    [axes] = [axes for axes in lab.figure.axes if title in texts(axes)]
    return axes


def texts(axes):
    return [each.get_text() for each in axes.texts]


def line(axes, label):
    """Return x and y of what the legend calls by this label."""
    [found] = [each for each in axes.lines if each.get_label() == label]
    return found.get_xydata().T


def marked(axes, role):
    """Return x and y of the large dot that marks the setting on this role's curve."""
    dots = [each for each in axes.lines if str(each.get_marker()) == role.marker]
    dots = [each for each in dots if each.get_color() == role.color]
    [point] = max(dots, key=lambda each: each.get_markersize()).get_xydata()
    return tuple(point)


def shading(axes):
    """Return the places that are shaded, and the probability that each is given."""
    [image] = axes.images
    shades, (left, right, low, high) = image.get_array(), image.get_extent()
    assert image.origin == "lower"
    x, y = np.meshgrid(np.linspace(left, right, len(shades.T)), np.linspace(low, high, len(shades)))
    return np.column_stack([x.ravel(), y.ravel()]), np.asarray(shades).ravel()


def boundary(axes, label="boundary"):
    points = line(axes, label).T
    return points[~np.isnan(points).any(axis=1)]


def pinned(axes, errors):
    """An error that is off the chart is drawn at its edge."""
    return pytest.approx(np.clip(errors, *axes.get_ylim()), rel=1e-4, abs=1e-6)


def numbers(sentence):
    found = re.findall(r"−?\d+(?:,\d{3})*(?:\.\d+)?", sentence)
    return [float(each.replace(",", "").replace("−", "-")) for each in found]


def rounded(value):
    """A sentence gives an error to three digits or more."""
    return pytest.approx(value, rel=0.005, abs=1e-6)


def with_rmse(j):
    """The two numbers of "722 (an RMSE of $38,000)"."""
    return [rounded(j), pytest.approx(1000 * np.sqrt(2 * j), rel=0.001, abs=500)]


def standardizer(X):
    mean, std = X.mean(axis=0), X.std(axis=0)
    return lambda new: (new - mean) / np.where(std > 1e-9, std, np.inf)


class Ridge:
    """Ridge regression on standardized powers. At λ = 0 it is the minimum-norm fit."""

    def __init__(self, x, y, degree=1, lam=0):
        X, y = np.reshape(np.asarray(x, float), (len(y), -1)), np.asarray(y)
        self.scale, self.powers = standardizer(X), PolynomialFeatures(degree, include_bias=False)
        self.rescale = standardizer(self.powers.fit_transform(self.scale(X)))
        U, s, Vt = np.linalg.svd(self.terms(X), full_matrices=False)
        shrunk = np.divide(s, s**2 + lam, out=np.zeros_like(s), where=s > 1e-11 * s[0])
        self.intercept, self.theta = y.mean(), Vt.T @ (shrunk * (U.T @ (y - y.mean())))

    def terms(self, x):
        X = np.reshape(np.asarray(x, float), (len(x), -1))
        return self.rescale(self.powers.transform(self.scale(X)))

    def predict(self, x):
        return self.intercept + self.terms(x) @ self.theta

    def error(self, x, y):
        return np.mean((self.predict(x) - np.asarray(y)) ** 2) / 2


def assert_draws_the_fit(axes, predict):
    x, y = line(axes, "fit")
    assert y.clip(*axes.get_ylim()) == pinned(axes, predict(x))
