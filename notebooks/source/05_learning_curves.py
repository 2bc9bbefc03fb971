# %% [markdown]
# # 05 · Learning curves
#
# Recording twice as many house sales would take months. Would it pay? You cannot try rows that you
# do not have. But you can train on *fewer* than you have, and see where the errors are heading.
#
# This lesson takes about 35 minutes, and 5 more if you go further at the end.

# %%
from functools import cache

import numpy as np

from helpers import Linear, Rows, check, cost, load_houses, quiz, split, wave
from helpers.diagnostics.curves import orderings
from helpers.lessons.learning_curves.labs import (
    bugs_lab,
    forecast_lab,
    order_lab,
    rows_lab,
    spike_lab,
)

# %% [markdown]
# ## One row at a time
#
# We start on the made-up wave, sin(πx) with noise of 0.3, because there we know the best J that any
# model can hope for: 0.3² ÷ 2 = 0.045.

# %%
train, validation = wave(200, seed=0), wave(1000, seed=100)
hoped = 0.3**2 / 2

# %% [markdown]
# Put the training rows in a random order, and fit on the first m. Measure training J on **those m
# rows**, and validation J on **all** validation rows. The two errors, drawn against m, are the
# **learning curve**.

# %%
sizes = [*range(1, 11), 12, 15, 20, 25, 30, 40, 50, 70, 100, 140, 200]
order = orderings(train.y, repeats=1, seed=0)[0]  # the numbers 0 to 199, shuffled
train_js, validation_js = [], []
for m in sizes:
    first = train.take(order[:m])
    model = Linear(1).fit(*first)
    train_js.append(cost(model, *first))
    validation_js.append(cost(model, *validation))

# %% [markdown]
# What is training J with one row, or with two? Do you expect it to rise or to fall as rows arrive?
# Move m up to 200 with the straight line. Then switch to degree 8. Both have a tiny λ of 0.01.

# %%
rows_lab(train, validation, sizes, hoped, degrees=[1, 8], lams=[0.01], repeats=1)

# %% [markdown]
# Training J starts near 0 and tends to **rise**: a few rows are easy to fit, and many are not.
# Validation J is wild for the first few rows, and then tends to fall. The two close in on each
# other.
#
# - The line's curves **meet and level off**, far above the hope. That is bias. The last 100
#   rows change little, and so would a million more.
# - Degree 8 leaves a **wide gap** at first. That is variance, and more rows close it. It starts out
#   worse than the line, and ends far better.
#
# The short form is `learning_curve`.

# %%
from helpers import learning_curve

line = learning_curve(Linear(1), train, validation, sizes, repeats=1)
assert np.allclose([line.train, line.validation], [train_js, validation_js])

pliable = learning_curve(Linear(8, lam=0.01), train, validation, sizes, repeats=1)
assert line.validation[-1] > max(0.85 * line.validation[sizes.index(50)], 2.5 * hoped)
assert pliable.validation[:8].max() > line.validation[:8].max()
assert pliable.validation[-1] < line.validation[-1] / 2

# %% [markdown]
# scikit-learn's `learning_curve` takes all rows, and repeats over folds. Ask it to `shuffle`, or
# the first m rows are the first in your file.

# %%
from sklearn import model_selection

_, _, scores = model_selection.learning_curve(
    Linear(1), *wave(1000), scoring="neg_mean_squared_error", shuffle=True, random_state=0
)
assert np.isclose(-scores[-1].mean() / 2, line.validation[-1], rtol=0.2)

# %% [markdown]
# ### Exercise: one point of the curve
#
# The rows are shuffled already. Return both errors for the first m training rows.


# %%
def errors_at_size(model, train, validation, m):
    """train and validation are pairs (x, y). Return (training J, validation J)."""
    ...


check("errors_at_size", errors_at_size)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def errors_at_size(model, train, validation, m):
#     x, y = train
#     model.fit(x[:m], y[:m])
#     return cost(model, x[:m], y[:m]), cost(model, *validation)
# ```
#
# </details>

# %% [markdown]
# ## One ordering, or many
#
# Those curves were jagged, because it matters which rows happen to come first. So repeat with 20
# orderings, and draw their median with a **band** that holds the middle half. Step through the
# orderings. Do you expect that one more row can ever make validation J worse?

# %%
curve = learning_curve(Linear(8, lam=0.01), train, validation, sizes, repeats=20)
order_lab(curve)

# %% [markdown]
# It often does, so do not read much into one bump. We take the median because a single wild fit can
# carry the mean far from every usual run. The band shrinks to nothing at m = 200 only because every
# ordering then holds the same rows. It is no error bar for the true J.

# %%
validation_runs = curve.runs[1]  # indexed by ordering, then by size
assert (np.diff(validation_runs[:, 4:10]) > 0).any(axis=1).mean() > 0.5
at_ten = validation_runs[:, sizes.index(10)]
assert at_ten.mean() > 2 * np.median(at_ten)
print(f"At m = 10 the median is {np.median(at_ten):.2f} and the mean is {at_ten.mean():.0f}.")

# %% [markdown]
# ## Degree, λ and m together
#
# Now all three move, and the curves are medians. At degree 8 and 15 rows, find the best λ. Do you
# expect the same λ to be best at 200 rows? What will more rows do for λ = 10?

# %%
lams = [0, 0.01, 0.1, 1, 10, 100]
rows_lab(train, validation, sizes, hoped, degrees=[1, 2, 3, 5, 8], lams=lams, start=(8, 0, 15))

# %% [markdown]
# With 15 rows some λ is a great help. With 200 it is hardly needed: rows and λ are two cures for
# the same fault. So choose λ again when m changes.
#
# At λ = 10 the model has high bias, and yet more rows help. The penalty is (λ/2m) Σ θ², so twice
# the rows halve its pull. You can see it in training J, which turns and falls. More rows cannot
# cure the bias of a model that is too simple, but they do wear down the bias that λ causes.

# %%
by_lam = {lam: learning_curve(Linear(8, lam), train, validation, [15, 50, 200]) for lam in lams}
few, _, many = np.transpose([each.validation for each in by_lam.values()])
assert few.min() < 0.8 * few[0] and many.min() > 0.95 * many[0]
assert by_lam[10].validation[2] < 0.8 * by_lam[10].validation[1]
assert by_lam[10].train[2] < by_lam[10].train[1]

# %% [markdown]
# ## Would twice the houses pay?
#
# Back to real sales, with ten features. We leave out lot size, where a few enormous lots throw a
# degree-2 fit about. We pretend to own only the first m rows of a larger stock.

# %%
houses = load_houses()
features = houses.select_dtypes("number").drop(columns=["price", "lot"])
stock, held_out = split(features.to_numpy(float), houses.price, shares=(0.6, 0.4), seed=0)


@cache
def so_far(degree, m):
    owned = stock.take(slice(m))
    return learning_curve(Linear(degree, lam=10), owned, held_out, [m // 4, m // 2, m], repeats=10)


# %% [markdown]
# Lesson 03 showed that variance raises validation J and lowers training J by about as much. So the
# two are heading for a level about **halfway** between them: 400 and 800 will meet near 600.
# Variance shrinks roughly as 1/m, so twice the rows halve the 200 that validation J is above that
# level, which gives 700. **Doubling gains a quarter of the gap**, or nothing if there is no gap.


# %%
def forecast(curve):
    gap = max(curve.validation[-1] - curve.train[-1], 0)
    return curve.validation[-1] - gap / 4


@cache
def doubled(degree, m):
    """Really add m rows from the stock, in ten ways, and return the median validation J."""
    extras = m + orderings(stock.y[m:], repeats=10, seed=0)[:, :m]
    bought = (stock.take(np.append(np.arange(m), extra)) for extra in extras)
    return np.median([cost(Linear(degree, lam=10).fit(*rows), *held_out) for rows in bought])


# %% [markdown]
# For each degree and m, decide from the curve whether you would pay for twice the rows. Then
# reveal.

# %%
forecast_lab(so_far, forecast, doubled)

# %% [markdown]
# Here are the gains, as shares of today's validation J.

# %%
gains = {}
for degree, m in (1, 100), (1, 800), (2, 100), (2, 800):
    now = so_far(degree, m)
    gains[degree, m] = 1 - np.array([forecast(now), doubled(degree, m)]) / now.validation[-1]
    print("Degree {}, {} rows: forecast {:.0%}, real {:.0%}".format(degree, m, *gains[degree, m]))
assert gains[2, 100][1] > gains[1, 800][1] and gains[1, 800][1] < 0.05
assert so_far(2, 800).validation[-1] < doubled(1, 800)
assert np.all(np.diff(so_far(1, 100).validation) < 0)
assert gains[1, 100][0] == 0 and gains[1, 100][1] > 0.05 and np.ptp(gains[2, 100]) > 0.1

# %% [markdown]
# Doubling pays for degree 2 on 100 rows. It hardly does for degree 1 on 800: spend those months on
# a richer model.
#
# The forecast is rough. With few rows it can be over ten percentage points off. The gap is partly
# luck: our first 100 rows are hard to price, so degree 1 shows no gap, and yet it gains. Its
# validation J was still falling. So **read the slope as well as the gap**, and give up on more rows
# only when both say so.
#
# On this split the forecast always promises too little. On others it errs both ways. And a very
# wide gap closes mostly from above: at 800 rows, degree 2 is already below the halfway level that
# 100 rows pointed to.

# %%
assert all(doubled(d, m) < forecast(so_far(d, m)) for d in (1, 2) for m in (100, 200, 400, 800))
assert so_far(2, 800).validation[-1] < (so_far(2, 100).train + so_far(2, 100).validation)[-1] / 2

# %% [markdown]
# ### Exercise: forecast further
#
# Use the same reasoning for `factor` times the rows. From 400 and 800, twice the rows give 700, and
# four times the rows give 650. Validation J is above training J here.


# %%
def forecast_with(train_j, validation_j, factor):
    """Return the validation J to expect with factor times as many rows."""
    ...


check("forecast_with", forecast_with)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def forecast_with(train_j, validation_j, factor):
#     level = (train_j + validation_j) / 2
#     return level + (validation_j - level) / factor
# ```
#
# By this rule no number of rows gains more than half of the gap. A very wide gap can beat that.
#
# </details>

# %% [markdown]
# ## Shapes that mean a bug
#
# A learning curve is also a cheap check on your data. We plant three bugs: prices that no longer
# match their rows, a feature made from the price, and areas in square metres in validation alone.

# %%
rng = np.random.default_rng(0)
in_metres = held_out.x * np.where(features.columns == "area", 0.0929, 1)


def with_tax(rows):
    """Add the tax paid on the sale: about 1% of the price."""
    return Rows(np.column_stack([rows.x, rows.y * rng.normal(0.01, 0.0003, len(rows.y))]), rows.y)


cases = {
    "no bug": (stock, held_out),
    "prices out of order": (Rows(stock.x, rng.permutation(stock.y)), held_out),
    "a feature leaks the price": (with_tax(stock), with_tax(held_out)),
    "units differ": (stock, Rows(in_metres, held_out.y)),
}
steps = [25, 50, 100, 200, 400, 800, 1600]
shapes = {name: learning_curve(Linear(1, 1), *two, steps, 10) for name, two in cases.items()}
constant = cost(Linear(0).fit(*stock), *held_out)

# %% [markdown]
# Sketch the curve that you expect from each bug, then look.

# %%
bugs_lab(shapes, constant)

# %% [markdown]
# | Shape | Suspect |
# |---|---|
# | Both level off at a constant's J | Targets out of order, or features that say nothing. |
# | Both are too good to be true | A **leak**: a feature that you will not know in time. |
# | A wide gap that rows do not narrow | The parts differ in units, preparation or origin. |
#
# At a single m the last one would pass for variance. Only the curve shows that rows do not help.

# %%
healthy, mismatched, leaking, differing = shapes.values()
assert np.allclose([mismatched.train[-1], mismatched.validation[-1]], constant, rtol=0.25)
assert leaking.validation[-1] < healthy.validation[-1] / 10
assert differing.validation[-1] > max(3 * differing.train[-1], 0.9 * differing.validation[2])

# %% [markdown]
# ### Validation J below training J
#
# This looks like a bug, and often is none. Once the true gap is small, luck decides which part got
# the houses that are hard to price. Here are 100 honest splits, with 200 validation rows each.

# %%
below = 0
for shuffled in orderings(stock.y, repeats=100, seed=0):
    few_rows, the_rest = stock.take(shuffled[:200]), stock.take(shuffled[200:])
    model = Linear(1).fit(*the_rest)
    below += cost(model, *few_rows) < cost(model, *the_rest)
assert 35 < below < 70
print(f"Validation J is below training J in {below} of 100 splits.")

# %% [markdown]
# If it stays below on every split, look for a cause. Training J may wrongly include the penalty.
# Or the training rows may be harder, for instance because noise was added to them on purpose.
#
# ## Going further: the spike
#
# A plain fit on our ten features has 11 coefficients, counting the intercept. With no λ, where do
# you expect validation J to be worst: at 2 rows, at 11, or at 40?


# %%
def near_the_spike(lam):
    return learning_curve(
        Linear(1, lam), stock, held_out, [*range(2, 17), 20, 25, 30, 40], repeats=40
    )


spike_lab(near_the_spike, coefficients=11)

# %% [markdown]
# Validation J falls, climbs to a spike where **m equals the number of coefficients**, and falls
# again. This is called **double descent**.
#
# With fewer rows, many fits pass through every row, and we take the one with the smallest θ, the
# *minimum-norm* fit. That choice acts like a penalty. At 11 rows there is in general just one exact
# fit, and it must follow all the noise however large θ gets. With more rows the noise begins to
# average out. A large enough λ forbids the large θ, and the spike is gone.

# %%
free, penalized = near_the_spike(0), near_the_spike(10)
assert free.values[free.validation.argmax()] == 11 and free.validation[3] < free.validation[0]
assert penalized.validation[9] < min(penalized.validation[3], free.validation[9] / 4)

# %% [markdown]
# ## Quiz

# %%
quiz("learning_curves")

# %% [markdown]
# ## Recap
#
# - More rows help while a gap is closing, and not once the curves have met and levelled off.
# - Read the median of many orderings. Doubling gains a quarter of the gap, very roughly.
# - A curve that is too good, no better than a constant, or stuck apart: check the data first.
#
# Next: the same faults and cures in a far more flexible model.
# [06 · Neural networks](06_neural_networks.ipynb)
