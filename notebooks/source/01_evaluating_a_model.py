# %% [markdown]
# # 01 · Evaluating a model
#
# A model fits the houses that you gave it. How far off will it be on the next house? And is that
# error good or bad? This lesson measures it, first for prices and then for a yes-or-no question. It
# takes about 35 minutes, with a good place to pause before "Evaluating a classifier".

# %%
import numpy as np

from helpers import Linear, Logistic, Rows, check, cost, load_houses, quiz, split, typical_miss
from helpers.lessons.evaluating_a_model.labs import dealing_lab, split_lab, threshold_lab

# %% [markdown]
# ## Training error flatters
#
# Suppose that we know only 60 sales, and predict price from living area. We shuffle them and hold
# out 30% as the **test set**. The model is fitted, or *trained*, on the other 70%: the **training
# set**. We picked this sample's seed for a clear picture, and will reshuffle in a moment.

# %%
houses = load_houses()
sample = houses.sample(60, random_state=5)
train, test = split(sample.area, sample.price, shares=(0.7, 0.3), seed=0)
len(train.y), len(test.y)

# %% [markdown]
# The cost over m rows is J = (1/2m) Σ (prediction − y)². The ½ is a convention that tidies the
# derivative. On the training rows this is **training J**, and on the test rows **test J**.


# %%
def j(model, x, y):
    return np.mean((model.predict(x) - y) ** 2) / 2


# %% [markdown]
# `Linear(1)` is a straight line. `Linear(10)` is a polynomial of degree 10, which can bend a lot.
# Each part of a split is a pair (x, y), so `fit(*train)` is short for `fit(train.x, train.y)`.

# %%
line, wiggle = Linear(1).fit(*train), Linear(10).fit(*train)
for model in line, wiggle:
    print(f"Degree {model.degree}:")
    for name, rows in ("training", train), ("test", test):
        error = j(model, *rows)
        print(f"{name:>10} J is {error:6,.0f}: typically ${typical_miss(error):,.0f},000 off")

# %% [markdown]
# By training J, degree 10 is the better model. On houses that it has not seen, it is worse, and in
# this split far worse. It has bent toward the accidents of its 42 houses, which is called
# **overfitting**. Training J cannot reveal that: the fit was chosen to make that very number small.
#
# From here on we use `cost`, which is our `j` with checks on its input.

# %%
assert j(wiggle, *train) < j(line, *train) and j(wiggle, *test) > 2 * j(line, *test)
assert np.isclose(cost(wiggle, *test), j(wiggle, *test))

# %% [markdown]
# ## A test error wobbles
#
# Another shuffle would put other houses in the test set. By how much do you expect the line's test
# J to change: a tenth, a half, more? Move `shuffle`, then `degree`. Last, go back to degree 1 and
# raise the training share. Does test J get steadier?

# %%
split_lab(sample.area, sample.price)

# %% [markdown]
# - **Shuffle.** Even for the line, the highest test J is more than twice the lowest. A lucky
#   shuffle puts test J below training J. Training error flatters on average, not in every split.
# - **Degree.** Training J falls, and the gap up to test J typically widens.
# - **Share.** More training rows leave fewer to test on, so test J wobbles more. Fewer training
#   rows make a worse fit, as you can see at a high degree. 70/30 is a customary compromise. With
#   very many rows, a far smaller test share is enough.


# %%
def reshuffled(degree, share):
    """Training J and test J, for each of 20 shuffles."""
    errors = []
    for seed in range(20):
        fit, held = split(sample.area, sample.price, (share, 1 - share), seed)
        model = Linear(degree).fit(*fit)
        errors.append([cost(model, *fit), cost(model, *held)])
    return np.transpose(errors)


seen, unseen = reshuffled(1, 0.7)
assert unseen.max() > 2 * unseen.min() and (unseen < seen).any()
assert np.median(np.diff(reshuffled(10, 0.7), axis=0)) > np.median(unseen - seen)
assert reshuffled(1, 0.9)[1].std() > unseen.std()
assert np.median(reshuffled(10, 0.3)[1]) > np.median(reshuffled(10, 0.7)[1])

# %% [markdown]
# ### Exercise: the J that you report
#
# With regularization, training minimizes J plus a **penalty**, (λ/2m) Σ θ², where θ are the model's
# coefficients. You are handed such a model's predictions for the test rows, the real prices, θ and
# λ. Return the test J. Use only what you need.


# %%
def reported_cost(predicted, y, theta, lam):
    """The first three are arrays. Return one number."""
    ...


check("reported_cost", reported_cost)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def reported_cost(predicted, y, theta, lam):
#     return np.mean((predicted - y) ** 2) / 2
# ```
#
# The penalty steers the fit. It is no part of how wrong the predictions are, so no reported error
# includes it, not even training J.
#
# </details>
#
# ## Is that error good?
#
# An error means little until it stands beside a **baseline**: the error of a model that knows
# nothing about the house. For prices, that is a constant, the mean training price.

# %%
constant = np.mean((train.y.mean() - test.y) ** 2) / 2
assert cost(line, *test) < constant < cost(wiggle, *test)
print(f"The constant's test J is {constant:,.0f}: typically ${typical_miss(constant):.0f},000 off.")
print(f"The line removes {1 - cost(line, *test) / constant:.0%} of that J.")

# %% [markdown]
# On this split the line beats the baseline, and degree 10 does worse than ignoring the area. With
# only 18 test rows, that comparison wobbles too.
#
# ## Both parts need every kind of house
#
# Files often come sorted. Take 100 houses in the order in which they were built, and cut after the
# first 70 without shuffling. The test set is then the 30 newest.
#
# We will follow one rare kind of house through the split: those **without central air**
# conditioning. A kind like this is called a **class**. `Rows` makes an (x, y) pair, here with y
# true for that class, and `take` picks rows from both.

# %%
listed = houses.sample(100, random_state=0).sort_values("year_built", kind="stable")
table = Rows(listed[["year_built", "price"]].to_numpy(), (listed.central_air == "N").to_numpy())
cut = table.take(slice(70)), table.take(slice(70, None))
print(f"{table.y.sum()} of these 100 houses have no central air.")

# %% [markdown]
# Shuffling is the first cure. The second is to **stratify**: shuffle and split each class by
# itself, so that both parts get their share of it. We do each 100 times.

# %%
ways = {
    "sorted": [cut],
    "shuffled": [split(*table, (0.7, 0.3), seed) for seed in range(100)],
    "stratified": [split(*table, (0.7, 0.3), seed, stratify=True) for seed in range(100)],
}

# %% [markdown]
# How many houses without central air do you expect in the test set, in each of the three ways?

# %%
dealing_lab(ways)

# %% [markdown]
# Cut in sorted order, the model would learn from older, cheaper houses and be tested on newer,
# costlier ones. This test set has no house without central air, so it could not tell whether a
# model finds them. Shuffling is fair on average, but a single shuffle can still leave a rare class
# out. Stratifying prevents that.
#
# Shuffling is not always right. If your model is to predict the future, test it on the latest
# rows. The test set should differ from the training set in the way that real use will.

# %%
rare = {way: [part.y.sum() for _, part in splits] for way, splits in ways.items()}
assert rare["sorted"] == [0] and min(rare["shuffled"]) == 0 < min(rare["stratified"])
assert listed.price.head(70).mean() < listed.price.tail(30).mean()

# %% [markdown]
# ### Exercise: split the rows yourself
#
# Write a 70/30 split with numpy. The rows arrive sorted, and their number is a multiple of ten.
# `np.random.default_rng(0).permutation(m)` gives the numbers from 0 to m − 1 in random order.


# %%
def split_rows(x, y):
    """Both are 1-D arrays. Return (train_x, train_y), (test_x, test_y)."""
    ...


check("split_rows", split_rows)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def split_rows(x, y):
#     order = np.random.default_rng(0).permutation(len(y))
#     first, rest = np.split(order, [round(0.7 * len(y))])
#     return (x[first], y[first]), (x[rest], y[rest])
# ```
#
# One order serves both x and y, so each house keeps its own price.
#
# </details>
#
# ## Evaluating a classifier
#
# A **classifier** predicts a class. Ours uses all the houses, and tells from year built and price
# whether one lacks central air. It is a **logistic regression**: it gives each house a chance
# between 0 and 1.

# %%
features, lacks_air = houses[["year_built", "price"]].to_numpy(), houses.central_air == "N"
air_train, air_test = split(features, lacks_air, shares=(0.7, 0.3), seed=0, stratify=True)
classifier = Logistic().fit(*air_train)
chances = classifier.predict_proba(air_test.x)[:, 1]

# %% [markdown]
# There are two usual errors. A classifier's J is the **log loss**: take the chance that it gave to
# what was true, and average −log of that. Being sure and right costs nearly 0, a coin toss costs
# 0.69, and being sure and wrong costs a great deal.
#
# For the other, **flag** each house whose chance reaches a **threshold**, usually 0.5. The
# **misclassification rate** is the share of houses that end up in the wrong class.


# %%
def log_loss(chances, y):
    return -np.log(np.where(y, chances, 1 - chances)).mean()


def wrong(flagged, y):
    return np.mean(flagged != y)


# %% [markdown]
# The baseline is again a constant. It gives every house the same chance: the share of training
# houses without central air. That is far below 0.5, so it flags none.

# %%
for name, given in ("classifier", chances), ("constant", air_train.y.mean()):
    loss, rate = log_loss(given, air_test.y), wrong(given >= 0.5, air_test.y)
    print(f"{name:>10}: log loss {loss:.3f}, misclassification rate {rate:.1%}")

# %% [markdown]
# "Over 93% right" sounds good, but the constant scores that too. When a class is rare, the rate is
# low for any model that ignores it. The log loss does show that the classifier has learned
# something. So do two measures that look at the rare class itself:
#
# - **Precision**: of the houses that were flagged, what share really lack central air?
# - **Recall**: of the houses that lack central air, what share were flagged?


# %%
def precision(flagged, y):
    return y[flagged].mean()


def recall(flagged, y):
    return flagged[y].mean()


# %% [markdown]
# Say that you sell air conditioning, and want to find these houses. If you lower the threshold,
# what do you expect of recall? Of precision? Of the misclassification rate?

# %%
threshold_lab(classifier, air_test, wrong, precision, recall)

# %% [markdown]
# At 0.5 the classifier misses most of the houses that you want. At 0.1 it finds most of them, and
# you pay with false alarms: precision falls. The misclassification rate is then worse than
# that of flagging none, which has a recall of 0. By that rate you would prefer a model that finds
# you no customer.
#
# Read precision and recall together, since flagging every house makes recall perfect. The right
# threshold depends on what a miss and a false alarm cost you. The log loss never moves, because it
# judges the chances and not the flags.

# %%
strict, eager, truth = chances >= 0.5, chances >= 0.1, air_test.y
assert recall(strict, truth) < 0.5 < recall(eager, truth)
assert precision(eager, truth) < precision(strict, truth)
assert max(wrong(strict, truth), wrong(False, truth)) < 0.07 < wrong(eager, truth)

# %% [markdown]
# In scikit-learn the split is `train_test_split(x, y, test_size=0.3, stratify=y)`, and the errors
# are in `metrics`. Its mean squared error has no ½, and its accuracy is the share that is right.

# %%
from sklearn import metrics

assert np.isclose(metrics.mean_squared_error(test.y, line.predict(test.x)), 2 * cost(line, *test))
assert np.isclose(metrics.log_loss(truth, chances), cost(classifier, *air_test))
assert np.isclose(metrics.accuracy_score(truth, strict), 1 - wrong(strict, truth))
assert np.isclose(metrics.precision_score(truth, strict), precision(strict, truth))
assert np.isclose(metrics.recall_score(truth, strict), recall(strict, truth))

# %% [markdown]
# ## Owning up
#
# In the first lab you may have looked for the degree with the lowest test J. In code:

# %%
min(range(1, 11), key=lambda degree: cost(Linear(degree).fit(*train), *test))

# %% [markdown]
# That was cheating. Test J is fair only as long as the test rows have had no say in the model, and
# here they chose its degree. You saw how much luck a test J holds. The lowest of ten tends to be a
# lucky one, so it flatters, as training J did. Choosing a threshold in the last lab has the same
# flaw. Lesson 02 mends it.
#
# ## Quiz

# %%
quiz("evaluating_a_model")

# %% [markdown]
# ## Recap
#
# - Training error flatters. Measure on test rows, shuffled, and stratified if a class is rare.
# - A test error wobbles from split to split, and means little without a baseline beside it.
# - With a rare class, look past the misclassification rate to log loss, precision and recall.
#
# Next: how do you choose a degree without using up the test set?
# [02 · Model selection](02_model_selection.ipynb)
