# %% [markdown]
# # 03 · Bias and variance
#
# Your model prices houses badly. Is it too rigid to follow the prices, or so pliable that it
# follows their accidents? The two faults need opposite cures, so it pays to tell them apart.
#
# First you will read the fault from two errors and a yardstick. Then you will see what the two
# words mean exactly, and where the reading goes wrong. It takes about 40 minutes, with a good place
# to pause before "What the words mean".

# %%
from collections import Counter

import numpy as np

from helpers import Linear, check, cost, load_houses, quiz, split, typical_miss, validation_curve
from helpers.lessons.bias_and_variance.labs import errors_lab, fan_lab, rule_lab

# %% [markdown]
# ## Two ways to be wrong
#
# We predict price from living area with only 60 training rows. Another 1,000 validate, so that
# validation J is steady. We picked the seed for a tidy picture. There is no test set, because this
# lesson reports on no final model.

# %%
houses = load_houses()
sample = houses.sample(1060, random_state=8)
train, validation = split(sample.area, sample.price, shares=(60 / 1060, 1000 / 1060))
curve = validation_curve(Linear(), train, validation, degree=range(7))

# %% [markdown]
# Degree 0 is a constant: one price for every house. It will do badly, and so will degree 6. What
# do you expect: will their *training* errors look alike too?

# %%
errors_lab(train, validation, curve)

# %% [markdown]
# Training J only falls. Validation J falls and then rises, and its two high ends differ.
#
# - On the left **both errors are high and close together**. The model cannot fit even the rows that
#   it has seen. It *underfits*, and the fault is called high **bias**.
# - On the right **validation J is far above training J**. The model has learned accidents of its 60
#   rows, and swings wildly where they are sparse. It *overfits*, and the fault is called high
#   **variance**. The distance between the two errors is the **gap**.
#
# The huge J at degree 6 comes from the few houses larger or smaller than any in training. And at
# degree 1 the gap is slightly negative, which is luck. Lesson 05 comes back to that.

# %%
assert np.all(np.diff(curve.train) <= 0) and curve.validation[1] < curve.train[1]
assert curve.validation[0] > curve.validation.min() < curve.validation[6]
assert curve.validation[0] < 1.2 * curve.train[0] and curve.validation[6] > 10 * curve.train[6]
inside = validation.take((validation.x >= train.x.min()) & (validation.x <= train.x.max()))
assert len(inside.y) > 900 and cost(Linear(6).fit(*train), *inside) < curve.validation[6] / 100

# %% [markdown]
# ## High compared with what?
#
# The straight line is typically about \$55,000 off. Is that high? The errors alone cannot say.
# Lesson 01's baseline is one **yardstick**: the error of knowing nothing. Now you need a second:
# the error that you could hope for, or **the hope**. At work it comes from an expert, from an
# earlier system, or from the precision of the measurements. Here we have thousands of sales to ask.

# %%
everything = houses.select_dtypes("number").drop(columns="price")
for name, x in ("area alone", houses.area), (f"all {everything.shape[1]} features", everything):
    j = cost(Linear().fit(x, houses.price), x, houses.price)
    print(f"All sales, {name}: J is {round(j, -1):,.0f}, typically ${typical_miss(j):.0f},000 off.")

# %% [markdown]
# With a yardstick there are two distances to measure, each as a share:
#
# | Distance | Measured as | Points to |
# |---|---|---|
# | from the hope up to training J | 1 − hoped J ÷ training J | bias, from 10% |
# | from training J up to validation J | 1 − training J ÷ validation J | variance, from 25% |
#
# This is the **gap rule**. The two thresholds are this course's rules of thumb, not laws.
# `verdict` applies them. Here it reads degree 5, for someone who hopes to be \$55,000 off.

# %%
from helpers import verdict

verdict(curve.train[5], curve.validation[5], hoped=55**2 / 2)

# %% [markdown]
# Leave the degree at 1 and lower your hope from \$55,000 to 30,000. The model stays the same.
# What do you expect of the verdict? Then try degree 5 with both hopes.

# %%
errors_lab(train, validation, curve, baseline_rmses=range(25, 85, 5))

# %% [markdown]
# The same line is fine if area is all that you can ever know, and has high bias if other features
# are within reach. And the faults are not two ends of one scale. Against the lower hope degree 5
# has **both**: it lacks the features that matter, and it overfits the one that it has.

# %%
for miss, names in (55, ["bias", "fine", "variance"]), (30, ["bias", "bias", "both"]):
    for degree, name in zip((0, 1, 5), names, strict=True):
        assert verdict(curve.train[degree], curve.validation[degree], miss**2 / 2).name == name

# %% [markdown]
# Our sample was a tidy one. Here is the verdict on the same line, with the same hope of \$55,000,
# for 100 other samples. Whether 60 rows happen to be easy or hard to price sways it a great deal.

# %%
read = Counter()
for seed in range(100):
    other = houses[["area", "price"]].sample(1060, random_state=seed).to_numpy()
    one = validation_curve(Linear(), other[:60].T, other[60:].T, degree=[1])
    read[verdict(one.train[0], one.validation[0], hoped=55**2 / 2).name] += 1
assert max(read.values()) < 60
dict(read.most_common())

# %% [markdown]
# scikit-learn has a `validation_curve` too. It takes all rows and a list of splits, and it returns
# scores, where higher is better. Its mean squared error is 2J.

# %%
from sklearn import model_selection

x, y = np.append(train.x, validation.x)[:, None], np.append(train.y, validation.y)
scores = model_selection.validation_curve(
    Linear(),
    x,
    y,
    param_name="degree",
    param_range=range(7),
    cv=[(np.arange(60), np.arange(60, 1060))],
    scoring="neg_mean_squared_error",
)
assert np.allclose(-np.hstack(scores).T / 2, [curve.train, curve.validation])

# %% [markdown]
# ### Exercise: name the fault
#
# Write the gap rule yourself, from the table above. All three errors are above 0.


# %%
def name_the_fault(train_j, validation_j, hoped_j):
    """Return "bias", "variance", "both" or "fine"."""
    ...


check("name_the_fault", name_the_fault)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def name_the_fault(train_j, validation_j, hoped_j):
#     bias = 1 - hoped_j / train_j >= 0.1
#     variance = 1 - train_j / validation_j >= 0.25
#     if bias:
#         return "both" if variance else "bias"
#     return "variance" if variance else "fine"
# ```
#
# </details>

# %% [markdown]
# ## What the words mean
#
# So far we have read symptoms. The faults themselves are about what would happen if you could
# collect your training set again and again. That takes made-up data, where the truth is known.
#
# The truth is sin(πx). Each sample measures it at the same 20 evenly spaced places, with fresh
# **noise**: a random error, here with standard deviation 0.3. We fit a line to each of 200 samples.

# %%
from helpers import true_wave

NOISE = 0.3
at = np.linspace(-0.99, 0.99, 100)  # where we compare the fits with the truth


def samples(m):
    """The m places x, and 200 samples of noisy targets."""
    x = np.linspace(-1, 1, m)
    return x, true_wave(x) + np.random.default_rng(0).normal(0, NOISE, (200, m))


x, targets = samples(20)
fits = np.array([Linear(1).fit(x, y).predict(at) for y in targets])

# %% [markdown]
# **Bias** is how far the *mean fit* is from the truth. We square it, so that misses above and below
# do not cancel. **Variance** is how far the single fits scatter around their mean. Both are
# averaged over x.


# %%
def two_parts(fits):
    mean_fit = fits.mean(axis=0)
    return np.mean((mean_fit - true_wave(at)) ** 2), np.mean((fits - mean_fit) ** 2)


# %% [markdown]
# On new rows these two and the noise add up to the whole error:
#
# > mean squared error = bias² + variance + noise
#
# Here "noise" is the noise's variance, 0.3² = 0.09. No model can get below it. Note that these are
# parts of the **mean squared error, which is 2J**. Halve them to compare them with J. We check the
# sum on new noisy rows.

# %%
bias2, variance = two_parts(fits)
new_y = true_wave(at) + np.random.default_rng(1).normal(0, NOISE, fits.shape)
measured = np.mean((fits - new_y) ** 2)
assert abs(bias2 + variance + NOISE**2 - measured) < 0.01
print(f"{bias2:.2f} + {variance:.2f} + {NOISE**2:.2f} against {measured:.2f} measured")

# %% [markdown]
# The short form is `bias_variance`.

# %%
from helpers import bias_variance


def parts(degree, m):
    return bias_variance(Linear(degree), true_wave, np.linspace(-1, 1, m), at, noise=NOISE)


assert np.allclose([parts(1, 20).bias2, parts(1, 20).variance], [bias2, variance])
parts(1, 20)

# %% [markdown]
# The lab draws a fan of these fits, and their mean. What do you expect a higher degree to do to the
# mean, and to the width of the fan? Which of the two will more rows change?

# %%
fan_lab(parts)

# %% [markdown]
# The lines agree with each other and are all wrong in the same way: bias. At degree 9 the mean fit
# is almost the truth, yet each single fit strays from it: variance. And you only ever get one fit.
# Degree 2 is no help, since x² is symmetric and this wave is not. It only adds variance.
#
# More rows narrow the fan, but they cannot bend a line. So **more rows cure variance, and not the
# bias of a model that is too simple**. With more rows you can afford a higher degree.

# %%
assert parts(9, 12).bias2 < parts(1, 12).bias2 / 20
assert parts(9, 12).variance > 5 * parts(1, 12).variance
assert np.isclose(parts(2, 12).bias2, parts(1, 12).bias2, rtol=0.01)
assert parts(9, 200).variance < parts(9, 12).variance / 10
assert parts(1, 200).bias2 > 0.9 * parts(1, 12).bias2
assert np.argmin([parts(d, 12).error for d in range(10)]) == 3
assert np.argmin([parts(d, 200).error for d in range(10)]) == 5

# %% [markdown]
# ### Exercise: from the fits to J
#
# `fits[i, k]` is what the fit to sample i predicts at the k-th x, and `truth[k]` is the truth
# there. `noise` is a standard deviation. Return bias², variance, and the J to expect on new rows.


# %%
def split_the_error(fits, truth, noise):
    """Return (bias², variance, J)."""
    ...


check("split_the_error", split_the_error)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def split_the_error(fits, truth, noise):
#     bias2 = np.mean((fits.mean(axis=0) - truth) ** 2)
#     variance = fits.var(axis=0).mean()
#     return bias2, variance, (bias2 + variance + noise**2) / 2
# ```
#
# </details>

# %% [markdown]
# ## Where the gap rule goes wrong
#
# On real data you have one sample and no truth, so you must lean on the gap rule. Here we
# can test it. We give it the right yardstick, the J of the noise, and an exact validation J. Then
# we count its verdicts on the 200 samples. `refit` fits them all at once.


# %%
def verdicts(degree, m):
    x, targets = samples(m)
    on_train, on_new = (Linear(degree).refit(x, targets, rows) for rows in (x, at))
    train_js = np.mean((on_train - targets) ** 2, axis=1) / 2
    validation_js = (np.mean((on_new - true_wave(at)) ** 2, axis=1) + NOISE**2) / 2
    pairs = zip(train_js, validation_js, strict=True)
    return Counter(verdict(*pair, hoped=NOISE**2 / 2).name for pair in pairs)


# %% [markdown]
# A line on 12 rows has much bias and little variance. How often do you expect the rule to say just
# "bias"? Then try 200 rows, and degree 7 on 50 rows.

# %%
rule_lab(parts, verdicts)

# %% [markdown]
# With many rows the rule is nearly always right about the line. But it can mislead in two ways.
#
# - **Luck.** With few rows training J is itself noisy. A sample that happens to lie near a line
#   opens a gap, and the rule says "both" where variance is a twentieth of the error or less.
#   A sample with more noise than usual is called "bias", even at degree 7, which has next to none.
# - **The gap is not the variance.** Fitting the noise raises validation J, and lowers training J by
#   about as much, so the gap counts it twice. Degree 7 on 50 rows is often called "variance",
#   though removing all of its variance would gain less than a sixth.

# %%
assert verdicts(1, 200)["bias"] > 190
assert verdicts(7, 200)["bias"] > 5 and parts(7, 200).bias2 < parts(7, 200).error / 100
assert verdicts(1, 12)["both"] > 20 and parts(1, 12).variance < parts(1, 12).error / 20
assert verdicts(7, 50)["variance"] > 80 and parts(7, 50).variance < parts(7, 50).error / 6
x, targets = samples(50)
below_noise = NOISE**2 - np.mean((Linear(7).refit(x, targets, x) - targets) ** 2)
assert np.isclose(below_noise, parts(7, 50).variance, rtol=0.25)

# %% [markdown]
# ## Overfitting hides bias
#
# The rule can mislead in a third way, and a classic puzzle shows it. You get just two points of
# sin(πx), with no noise, and x anywhere between −1 and 1. You may fit a constant, or the line
# through both. Which do you expect to do better on new rows? We go through a fine grid of all
# pairs.

# %%
a, b = (side.reshape(-1, 1) for side in np.meshgrid(at, np.linspace(-1, 1, 203)[1::2]))
constants = (true_wave(a) + true_wave(b)) / 2 + 0 * at
lines = true_wave(a) + (true_wave(b) - true_wave(a)) / (b - a) * (at - a)
assert np.allclose([two_parts(constants), two_parts(lines)], [[0.5, 0.25], [0.21, 1.68]], atol=0.01)
for name, each in ("constant", constants), ("line", lines):
    print("{:>8}: bias² {:.2f}, variance {:.2f}".format(name, *two_parts(each)))

# %% [markdown]
# The constant wins by far, though the line has less bias. The best model depends on how many rows
# you have, and not only on the shape of the truth.
#
# And the line passes through both points, so its training J is 0 and the rule says only "variance".
# Its bias² of 0.21 is real, but **overfitting hides bias**. It comes to light once more rows have
# closed the gap. So treat a verdict as a first guess, and read the errors again after each change.

# %%
assert verdict(0, sum(two_parts(lines)) / 2, hoped=0).name == "variance"

# %% [markdown]
# ## Quiz

# %%
quiz("bias_and_variance")

# %% [markdown]
# ## Recap
#
# - Training error well above your hope points to bias, a wide gap to variance. Both can hold.
# - Bias is the mean fit's miss, and variance the fits' scatter: 2J = bias² + variance + noise.
# - The gap rule reads symptoms from one sample. With few rows it is only a first guess.
#
# Next: a way to lower variance without giving up the degree.
# [04 · Regularization](04_regularization.ipynb)
