# %% [markdown]
# # 02 · Model selection
#
# Newer houses cost more, but not along a straight line. Should the curve have degree 2, 5 or 10?
# And once you have chosen, how do you report its error honestly?
#
# Lesson 01 chose by watching the test error, and owned up that this was cheating. This lesson mends
# it. It takes about 35 minutes, and 5 more if you go further at the end.

# %%
import numpy as np

from helpers import Linear, Sealed, check, cost, load_houses, quiz, split, typical_miss
from helpers.lessons.model_selection.labs import degree_lab, folds_lab, optimism_lab

# %% [markdown]
# ## Three parts
#
# Fitting, choosing and reporting are three jobs, and each needs rows of its own.
#
# | Part | Share | Job |
# |---|---|---|
# | training set | 60% | fit each candidate |
# | **validation set** | 20% | choose among the candidates |
# | test set | 20% | report on the chosen one, once |
#
# Many courses call the validation set the *cross-validation set*, and write its error as
# J<sub>cv</sub>. We keep the word cross-validation for a different method, further down.
#
# Suppose that we know only 150 sales. We picked the seed of this sample because it shows the
# textbook picture. You will see below how much other samples differ.

# %%
houses = load_houses()
sample = houses.sample(150, random_state=1492)
train, validation, test = split(sample.year_built, sample.price, shares=(0.6, 0.2, 0.2))
len(train.y), len(validation.y), len(test.y)

# %% [markdown]
# We seal the test set. The seal does not stop you from looking, but it counts your looks.

# %%
test = Sealed(test)
test

# %% [markdown]
# ## Four steps
#
# **Step 1: fit** every candidate on the training set. **Step 2: score** each on the validation set.

# %%
degrees = range(1, 11)
models = {degree: Linear(degree).fit(*train) for degree in degrees}
errors = {degree: cost(model, *validation) for degree, model in models.items()}

# %% [markdown]
# What do you expect as the degree goes up: will training J ever rise? Will validation J? Decide,
# then move the slider.

# %%
degree_lab(train, validation)

# %% [markdown]
# Training J only falls, because each degree can draw every curve that the one before could. So
# training J cannot choose: it would always pick degree 10. Validation J falls while the curve
# learns the shape of the prices, and rises once it bends toward single training houses.
#
# **Step 3: pick** the lowest validation J.

# %%
best = min(errors, key=errors.get)
assert np.all(np.diff([cost(model, *train) for model in models.values()]) <= 0)
assert errors[1] > errors[best] < errors[10]
best

# %% [markdown]
# **Step 4: report** on the test set, once. J is a mean over rows, so it has a **standard error**:
# the rows' standard deviation over the square root of their number. It says how far the mean would
# typically move with other rows. Two standard errors each way make a rough 95% error bar.

# %%
x, y = test.open()
row_costs = (models[best].predict(x) - y) ** 2 / 2
j, margin = row_costs.mean(), 2 * row_costs.std(ddof=1) / np.sqrt(len(y))
print(f"Test J is {j:,.0f} ± {margin:,.0f}: typically ${typical_miss(j):.0f},000 off.")
test

# %% [markdown]
# The bar is wide, because 30 rows are few. It is also only rough: a few costly houses make up
# much of J, and a small test set may hold none of them. Still, a bare number would hide all that.
#
# How rough? Draw 30 houses again and again. The bar holds the J of all houses only about four times
# in five, and when it fails, it is nearly always too low.

# %%
all_costs = (models[best].predict(houses.year_built) - houses.price.to_numpy()) ** 2 / 2
draws = np.random.default_rng(0).choice(all_costs, (2000, 30))
off = (draws.mean(1) - all_costs.mean()) / (draws.std(1, ddof=1) / np.sqrt(30))
assert 0.75 < np.mean(abs(off) < 2) < 0.85 and np.mean(off > 2) < 0.01

# %% [markdown]
# Steps 1 to 3 have a short form, which the later lessons use. Both errors along one setting make a
# **validation curve**. `curve.train` and `curve.validation` hold them, and `curve.best` is the
# winner.

# %%
from helpers import validation_curve

curve = validation_curve(Linear(), train, validation, degree=degrees)
assert curve.best == best
curve

# %% [markdown]
# ### Exercise: the four steps
#
# Try the degrees 1 to 10. Return the degree that you choose, and the J that you would report.


# %%
def choose_and_report(train, validation, test):
    """Each argument is a pair (x, y). Return (degree, J)."""
    ...


check("choose_and_report", choose_and_report)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def choose_and_report(train, validation, test):
#     models = {degree: Linear(degree).fit(*train) for degree in range(1, 11)}
#     best = min(models, key=lambda degree: cost(models[degree], *validation))
#     return best, cost(models[best], *test)
# ```
#
# </details>

# %% [markdown]
# ## The winner's score flatters
#
# Why not report the winner's validation J and save the test rows? Because each validation J is
# part merit and part luck, and taking the lowest of ten favours the lucky.
#
# We can measure this, since we really have thousands of sales. Reshuffle them all, take 90 to
# train and some to validate, and let the next 2,000 stand for the truth. To compare, do the same
# for degree 2, fixed beforehand.

# %%
years, prices = houses.year_built.to_numpy(), houses.price.to_numpy()


def flattery(rows, seed):
    """Validation J ÷ true J, for the winner and for degree 2."""
    order = np.random.default_rng(seed).permutation(len(years))
    fit, few, many = (
        (years[k], prices[k]) for k in np.split(order[: 2090 + rows], [90, 90 + rows])
    )
    seen = validation_curve(Linear(), fit, few, degree=degrees).validation
    true = validation_curve(Linear(), fit, many, degree=degrees).validation
    return (seen / true)[[seen.argmin(), 1]]


ratios = {
    rows: np.array([flattery(rows, seed) for seed in range(200)]) for rows in (10, 30, 100, 300)
}

# %% [markdown]
# A fair score would pile up around 1. Where do you expect the winner's pile? What will more
# validation rows do to it?

# %%
optimism_lab(ratios)

# %% [markdown]
# Two things are at work. Even the fixed degree tends to score below 1. Its validation J is right
# *on average*, but most small samples miss the rare costly house, and a few overshoot by a lot.
# Choosing a winner then shifts the whole pile further left. Both effects fade with more rows.

# %%
winner, fixed = ratios[30].T
assert np.median(winner) < np.median(fixed) < 1 and abs(fixed.mean() - 1) < 0.1
assert np.median(ratios[10][:, 0]) < np.median(winner) < np.median(ratios[300][:, 0])
print(f"With 30 rows, on average: the winner {winner.mean():.2f}, degree 2 {fixed.mean():.2f}.")

# %% [markdown]
# The choice itself wobbles too. Here is how often each degree wins, over 200 other samples of 150
# houses. One small split seldom gives a picture as tidy as ours.

# %%
samples = (houses.sample(150, random_state=seed) for seed in range(200))
splits = (split(each.year_built, each.price)[:2] for each in samples)
wins = np.bincount([validation_curve(Linear(), *parts, degree=degrees).best for parts in splits])
assert wins.max() < 200 / 3
dict(zip(degrees, wins[1:].tolist(), strict=True))

# %% [markdown]
# ## K-fold cross-validation
#
# With few rows, let each of them take a turn at validating. Pool the training and validation rows
# and deal them into k **folds**. Hold out one fold, fit on the others, score, and repeat for each
# fold. This is **k-fold cross-validation**. The test set stays out of it.

# %%
from sklearn.model_selection import KFold

x, y = np.append(train.x, validation.x), np.append(train.y, validation.y)


def fold_errors(seed):
    """Validation J, with a row for each of five folds and a column for each degree."""
    folds = KFold(5, shuffle=True, random_state=seed).split(x)
    parts = [((x[fit], y[fit]), (x[held], y[held])) for fit, held in folds]
    return np.array([validation_curve(Linear(), *two, degree=degrees).validation for two in parts])


# %% [markdown]
# Several degrees will be nearly tied. The **one-standard-error rule** settles it: take the simplest
# model whose mean is within one standard error of the lowest mean. It is a rule of thumb. It leans
# toward simple models, and can give up a real gain: on some shuffles below it picks the line.


# %%
def simplest(errors):
    means, spread = errors.mean(0), errors.std(0, ddof=1) / np.sqrt(len(errors))
    good_enough = means <= (means + spread)[means.argmin()]
    return degrees[good_enough.argmax()]  # the first that is good enough


# %% [markdown]
# Each shuffle deals the same 120 houses into new folds. Which do you expect to jump about more:
# the pick of a single fold, or the pick of their mean?

# %%
folds_lab(fold_errors, simplest)

# %% [markdown]
# Single folds disagree widely. Their mean is steadier, though it is still tied to these 120 houses.

# %%
shuffles = np.array([fold_errors(seed) for seed in range(20)])
assert shuffles.mean(axis=1).argmin(axis=1).std() < shuffles.argmin(axis=2).std()

# %% [markdown]
# **Which model do you keep?** None of the five. They only served to score a degree. Refit that
# degree on all 120 rows.
#
# **Do you still need a test set?** Yes: the lowest of ten means is still a winner's score. Ours has
# been opened once already, so in real work you would settle on one method before step 4.
#
# In scikit-learn, `GridSearchCV` runs the folds, picks the lowest mean, and refits.

# %%
from sklearn.model_selection import GridSearchCV

folds = KFold(5, shuffle=True, random_state=0)
search = GridSearchCV(Linear(), {"degree": degrees}, cv=folds, scoring="neg_mean_squared_error")
assert search.fit(x, y).best_params_["degree"] == fold_errors(0).mean(0).argmin() + 1
search.best_params_

# %% [markdown]
# ### Exercise: prepare the validation rows
#
# To **standardize** a feature is to subtract its mean and divide by its standard deviation.
# `Linear` does that for you. Do it yourself once: return the validation values as the model should
# see them. Which rows may supply the mean and the standard deviation?


# %%
def standardize(train_x, validation_x):
    """Both are 1-D arrays. Return validation_x, standardized."""
    ...


check("standardize", standardize)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def standardize(train_x, validation_x):
#     return (validation_x - train_x.mean()) / train_x.std()
# ```
#
# The mean and the standard deviation are learned from data, so they are part of the fit.
#
# </details>

# %% [markdown]
# ## Going further: leakage
#
# When held-out rows influence any step of the fit, that is **leakage**. Here is how bad it can get.
# We make 100 rows with 5,000 features, and a target. All are pure noise: nothing can be predicted.
# Then we keep the 20 features that are most correlated with the target, and cross-validate.

# %%
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

rng = np.random.default_rng(0)
noise, target = rng.normal(size=(100, 5000)), rng.normal(size=100)
picker = SelectKBest(f_regression, k=20)

# %% [markdown]
# First we pick the features on all rows, before the folds. Then we put the picking inside a
# pipeline, so that each fold repeats it on its own training rows. The score is R², the share of
# a constant's error that the model removes.

# %%
leaky = cross_val_score(Linear(), picker.fit_transform(noise, target), target, cv=folds).mean()
honest = cross_val_score(make_pipeline(picker, Linear()), noise, target, cv=folds).mean()
assert leaky > 0.3 and honest < 0
print(f"Picked before the split: R² = {leaky:.2f}. Picked inside each fold: R² = {honest:.2f}.")

# %% [markdown]
# Picked beforehand, noise looks predictive, because the held-out rows helped to pick it. Picked
# honestly, it does worse than a constant. Whatever learns from data belongs inside the folds.
#
# ## Quiz
#
# Open an answer to see whether it is right.

# %%
quiz("model_selection")

# %% [markdown]
# ## Recap
#
# - Fit on training rows, score and pick on validation rows, report on test rows once.
# - The winner's validation error flatters, most of all when the rows are few.
# - Cross-validation steadies the choice. Refit afterwards, and keep preparation inside the folds.
#
# Next: why does validation error fall and then rise?
# [03 · Bias and variance](03_bias_and_variance.ipynb)
