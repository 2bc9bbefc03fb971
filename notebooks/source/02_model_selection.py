# %% [markdown]
# # 02 · Model selection
#
# Newer houses cost more, but not along a straight line. Should your polynomial have degree 2, 5 or
# 10? And once you have chosen, how do you report its error honestly?
#
# **After this lesson you will be able to**
#
# - choose a model on a validation set, and report on a test set,
# - use k-fold cross-validation when examples are few,
# - do both with scikit-learn's `Pipeline` and `GridSearchCV`.
#
# Allow about 30 minutes, and 50 more for the exercises and the task.

# %%
import numpy as np

from helpers import Linear, check, cost, load_houses, quiz, split
from helpers.lessons.common.labs import degree_lab
from helpers.lessons.model_selection import labs, pictures

# %% [markdown]
# ## Why we need a third set
#
# Fitting finds the parameters $\theta$, but it does not find the degree. You must choose that
# before you fit. Such a choice is called a **hyperparameter**, and making it is **model
# selection**.
#
# The training error cannot choose, because a higher degree never fits the training set worse. Could
# the test error choose? Suppose that three models are equally good, each with a generalization
# error of 100. On one small test set, luck gives them errors of 90, 100 and 110. You keep the first
# and report 90. But its real error is still 100. **The lowest of several errors is too optimistic,
# because you picked it for being low.**
#
# So examples that were used to choose a model cannot also judge it. We need a third part, the
# **validation set**. The error on its $m_\text{cv}$ examples is the **validation error**:
#
# $$J_\text{cv} = \frac{1}{2m_\text{cv}} \sum_{i \in \text{validation}}
# \big(h_\theta(x^{(i)}) - y^{(i)}\big)^2$$
#
# The letters "cv" are traditional, and come from its other name, the cross-validation set.
#
# ## The picture to remember

# %%
pictures.three_way_split()

# %% [markdown]
# ## Model selection in four steps
#
# Suppose that we know 150 sales, and predict the price from the year built. We picked the seed of
# this sample for a clear picture.

# %%
houses = load_houses()
sales = houses.sample(150, random_state=1492)
train, validation, test = split(sales.year_built, sales.price, shares=(0.6, 0.2, 0.2))
len(train.y), len(validation.y), len(test.y)

# %% [markdown]
# **Step 1: fit** every candidate on the training set.
#
# **Step 2: measure** each one on the validation set. `cost` is the function from lesson 01.

# %%
degrees = range(1, 11)
models = {degree: Linear(degree).fit(*train) for degree in degrees}
errors = {degree: cost(models[degree], *validation) for degree in degrees}

# %% [markdown]
# **What do you expect** the fit to look like where the validation error is lowest? And at degree
# 10, where the training error is lowest?

# %%
degree_lab(train, validation)

# %% [markdown]
# The training error only falls. The validation error falls while the curve learns the shape of the
# prices, and rises once the curve starts to chase single training houses.
#
# **Step 3: pick** the candidate with the lowest validation error.
#
# **Step 4: report** its error on the test set.

# %%
best = min(errors, key=errors.get)  # the degree whose error is lowest
j_test = cost(models[best], *test)
print(f"Degree {best} wins, with J_cv = {errors[best]:.0f}.")
print(f"We report J_test = {j_test:.0f}, an RMSE of {np.sqrt(2 * j_test):.0f}.")

# %% [markdown]
# The test set had no say in the parameters or in the degree, so its error is a fair estimate. It
# stays fair only if you do not go back and change your choice because of it.
#
# Here the test error happens to be the lower one. The winner's validation error is too optimistic
# *on average*, and two sets of 30 houses leave much to luck.

# %% tags=["claim"]
assert np.all(np.diff([cost(model, *train) for model in models.values()]) <= 0)
assert errors[1] > errors[best] < errors[10] and j_test < errors[best]

# %% [markdown]
# ### Exercise: the four steps
#
# Write the four steps with `np.polyfit` and `np.polyval`, for the degrees 1 to 10. Each argument is
# a pair `(x, y)`.


# %%
def choose_and_report(train, validation, test):
    """Return the degree that you choose, and the J that you report."""
    ...


check("choose_and_report", choose_and_report)

# %% [markdown]
# <details><summary>Hint</summary>
#
# You need $J$ twice, so write a small function for it inside yours. Keep each degree's `theta` in a
# dict. Each of the three sets is used for exactly one job.
#
# </details>
#
# <details><summary>Solution</summary>
#
# ```python
# def choose_and_report(train, validation, test):
#     def j(theta, x, y):
#         return np.mean((np.polyval(theta, x) - y) ** 2) / 2
#
#     thetas = {degree: np.polyfit(*train, degree) for degree in range(1, 11)}
#     errors = {degree: j(thetas[degree], *validation) for degree in thetas}
#     best = min(errors, key=errors.get)
#     return best, j(thetas[best], *test)
# ```
#
# </details>
#
# ## K-fold cross-validation
#
# Our choice rested on just 30 validation houses. Another 30 might have picked another degree. When
# examples are few, we can let each of them take a turn at validating.
#
# Put the test set aside. Deal all the other examples into $k$ equal parts, called **folds**. Then
# fit the model $k$ times. Each time, one fold validates and all the others train. This is **k-fold
# cross-validation**.

# %%
pictures.k_folds(5)

# %% [markdown]
# The validation error is the mean over the folds, where $J_\text{cv}^{(j)}$ is the error on fold
# $j$:
#
# $$J_\text{cv} = \frac{1}{k} \sum_{j=1}^{k} J_\text{cv}^{(j)}$$
#
# We have 120 houses outside the test set. With $k = 5$, each fit trains on 96 and validates on 24.
# If the five errors are 1,000, 1,400, 2,600, 1,200 and 1,800, then $J_\text{cv}$ is 1,600.

# %%
years = np.append(train.x, validation.x)
prices = np.append(train.y, validation.y)


def fold_errors(degree, seed=0):
    fold = np.random.default_rng(seed).permutation(len(years)) % 5  # 0 to 4
    errors = []
    for j in range(5):
        model = Linear(degree).fit(years[fold != j], prices[fold != j])
        errors.append(cost(model, years[fold == j], prices[fold == j]))
    return errors


[round(error) for error in fold_errors(degree=2)]

# %% [markdown]
# Each shuffle in the next lab deals the same 120 houses into new folds. **What do you expect** to
# change more from shuffle to shuffle: the degree that a single fold picks, or the degree that their
# mean picks?

# %%
labs.folds_lab(fold_errors)

# %% [markdown]
# Single folds disagree widely, and their mean is much steadier. That is what you get for five times
# the work.
#
# Which of the five fitted models do you keep? None. They only served to measure a degree. **Fit the
# winning degree once more on all 120 houses**, and report that model's test error.

# %% tags=["claim"]
_errors = np.array([[fold_errors(d, seed) for d in degrees] for seed in range(10)])
assert _errors.mean(axis=2).argmin(axis=1).std() < _errors.argmin(axis=1).std() / 2
assert len(years) == 120 and np.mean([1000, 1400, 2600, 1200, 1800]) == 1600

# %% [markdown]
# ### Exercise: k folds
#
# Write k-fold cross-validation for a polynomial, with numpy alone. The examples are shuffled
# already, so do not shuffle them again. Their number is a multiple of `k`. You can deal them out
# like cards, with example 0 in fold 0, example 1 in fold 1 and so on. Or cut them into `k` blocks.


# %%
def k_fold_error(x, y, degree, k):
    """x and y are 1-D arrays. Return J_cv, the mean over the k folds."""
    ...


check("k_fold_error", k_fold_error)

# %% [markdown]
# <details><summary>Hint</summary>
#
# `np.arange(len(y)) % k` gives each example's fold. Compare it with `j` to pick out fold `j`, or
# all the other folds.
#
# </details>
#
# <details><summary>Solution</summary>
#
# ```python
# def k_fold_error(x, y, degree, k):
#     fold = np.arange(len(y)) % k
#     errors = []
#     for j in range(k):
#         theta = np.polyfit(x[fold != j], y[fold != j], degree)
#         residuals = y[fold == j] - np.polyval(theta, x[fold == j])
#         errors.append(np.mean(residuals**2) / 2)
#     return np.mean(errors)
# ```
#
# </details>
#
# ## Preparing the features is part of the fit
#
# A year such as 2000, raised to the power 10, is a number with 34 digits. Features of such
# different sizes make a fit inaccurate. So `Linear` first **standardizes** each feature:
#
# $$z = \frac{x - \mu}{s}$$
#
# Here $\mu$ ("mu") is the feature's mean and $s$ is its standard deviation. If the years have a
# mean of 1970 and a standard deviation of 30, then the year 2000 becomes 1 and 1910 becomes −2.
#
# The two numbers $\mu$ and $s$ are learned from data, just like $\theta$. So they too must come
# from the training set alone. When validation or test examples influence any step of the fit, that
# is called **leakage**, and it can make their error too optimistic.
#
# ### Exercise: standardize without leakage
#
# You get one feature of the training set, and the same feature of the validation set. Return the
# validation values, standardized.


# %%
def standardize(train_x, validation_x):
    """Both are 1-D arrays. Return validation_x, standardized."""
    ...


check("standardize", standardize)

# %% [markdown]
# <details><summary>Hint</summary>
#
# One of the arrays supplies `.mean()` and `.std()`. The other is the one that you change.
#
# </details>
#
# <details><summary>Solution</summary>
#
# ```python
# def standardize(train_x, validation_x):
#     return (validation_x - train_x.mean()) / train_x.std()
# ```
#
# </details>
#
# ## The same in scikit-learn
#
# A **pipeline** chains named steps into one model. When it is fitted, every step learns from the
# same training examples, and none from the validation set. This one does what `Linear` does.

# %%
import matplotlib.pyplot as plt
from sklearn.linear_model import LinearRegression
from sklearn.metrics import root_mean_squared_error
from sklearn.model_selection import (
    GridSearchCV,
    KFold,
    cross_validate,
    train_test_split,
)
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

polynomial = Pipeline(
    [
        ("scale", StandardScaler()),
        ("poly", PolynomialFeatures(degree=2)),
        ("fit", LinearRegression()),
    ]
)
X_rest, X_test, y_rest, y_test = train_test_split(
    sales[["year_built"]], sales.price, test_size=0.2, random_state=0
)

# %% [markdown]
# `cross_validate` runs the folds. Two of its habits take getting used to. It reports **scores**,
# for which higher is better, so an error comes with a minus sign. And it says "test" for the fold
# that we call validation.

# %%
folds = KFold(5, shuffle=True, random_state=0)
scoring = "neg_root_mean_squared_error"

scores = cross_validate(polynomial, X_rest, y_rest, cv=folds, scoring=scoring)
(-scores["test_score"]).round().tolist()  # the RMSE on each fold

# %% [markdown]
# `GridSearchCV` does that for every candidate, picks the best, and fits it once more on all that it
# was given. You name a hyperparameter by its step, two underscores, and its own name. At the end,
# `plt.plot(x, y, "o--")` draws dots that are joined by dashes.

# %%
candidates = [1, 2, 3, 4, 5, 6]
search = GridSearchCV(
    polynomial, {"poly__degree": candidates}, cv=folds, scoring=scoring
)
search.fit(X_rest, y_rest)

print("Best degree:", search.best_params_["poly__degree"])
print(f"Test RMSE: {root_mean_squared_error(y_test, search.predict(X_test)):.0f}")

plt.plot(candidates, -search.cv_results_["mean_test_score"], "o--")
plt.xlabel("degree")
plt.ylabel("validation RMSE (thousands of dollars)")
plt.show()

# %% [markdown]
# Degree 2 wins here, where our own split picked degree 3. The two are nearly tied, and this split
# holds other houses.
#
# ## Task: choose a degree for wine
#
# The data are 178 Italian wines, analysed by Forina and colleagues. Predict a wine's alcohol
# content from the intensity of its colour.
#
# 1. Set aside a test set of 20%, with `random_state=0`.
# 2. On the rest, cross-validate the polynomials of degree 1 to 6, with the `folds` from above.
# 3. Draw the validation RMSE against the degree.
# 4. Return the degree that you choose, and the RMSE that you would report for it.

# %%
from sklearn.datasets import load_wine

wines = load_wine(as_frame=True).data


def choose_degree(X, y):
    """Draw the validation errors. Return the best degree, and its RMSE to report."""
    ...


print(choose_degree(wines[["color_intensity"]], wines.alcohol))
check("choose_degree", choose_degree)

# %% [markdown]
# <details><summary>Hint</summary>
#
# You can use the pipeline `polynomial` as it is. The search must never see the test set. After
# `fit`, `search.predict` uses the winner.
#
# </details>
#
# <details><summary>Solution</summary>
#
# ```python
# def choose_degree(X, y):
#     X_rest, X_test, y_rest, y_test = train_test_split(
#         X, y, test_size=0.2, random_state=0
#     )
#     grid = {"poly__degree": [1, 2, 3, 4, 5, 6]}
#     search = GridSearchCV(polynomial, grid, cv=folds, scoring=scoring)
#     search.fit(X_rest, y_rest)
#     plt.plot(grid["poly__degree"], -search.cv_results_["mean_test_score"], "o--")
#     plt.gca().set(xlabel="degree", ylabel="validation RMSE")
#     plt.show()
#     error = root_mean_squared_error(y_test, search.predict(X_test))
#     return search.best_params_["poly__degree"], error
# ```
#
# Degree 3 wins, just ahead of degree 2.
#
# </details>
#
# ## Quiz

# %% tags=["claim"]
from sklearn.base import clone

_X, _, _y, _ = train_test_split(
    wines[["color_intensity"]], wines.alcohol, test_size=0.2, random_state=0
)
assert clone(search).fit(_X, _y).cv_results_["rank_test_score"][1:3].tolist() == [2, 1]
_means = -search.cv_results_["mean_test_score"]
assert best == 3 and _means.argmin() == 1 and _means[2] < 1.03 * _means[1]
_ours = Linear(2).fit(X_rest, y_rest).predict(X_test)
assert np.allclose(clone(polynomial).fit(X_rest, y_rest).predict(X_test), _ours)
assert len(str(2000**10)) == 34 and len(wines) == 178

# %%
quiz("model_selection")

# %% [markdown]
# ## Summary
#
# - Fit on the training set, choose on the validation set, and report on the test set, once.
# - The winner's validation error is too optimistic, because it was picked for being low.
# - With few examples, cross-validate. Then fit the winner again on all the folds.
# - Every step that learns from data belongs inside the pipeline.
#
# **In the glossary:** [hyperparameter](glossary.ipynb#Hyperparameter),
# [validation set](glossary.ipynb#Validation-set),
# [cross-validation](glossary.ipynb#Cross-validation),
# [standardization](glossary.ipynb#Standardization), [leakage](glossary.ipynb#Leakage),
# [pipeline](glossary.ipynb#Pipeline), [score](glossary.ipynb#Score).
#
# **To read**
#
# - James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning*, section 5.1, on
#   the kinds of cross-validation.
# - The scikit-learn guide to
#   [cross-validation](https://scikit-learn.org/stable/modules/cross_validation.html).
#
# **Next:** why does the validation error fall and then rise?
# [03 · Bias and variance](03_bias_and_variance.ipynb)
#
# ## Going further
#
# ### How optimistic is the winner?
#
# We can measure it, because we really have thousands of sales. We take 90 to train and a few to
# validate, and let 2,000 others stand for the true generalization error. We repeat that for 200
# shuffles. To compare, we do the same for degree 2, fixed beforehand. (`validation_curve` runs
# steps 1 and 2 in one call.)

# %%
from helpers import Rows, validation_curve

everything = Rows(houses.year_built.to_numpy(), houses.price.to_numpy())


def optimism(size, seed):
    """Return J_cv ÷ true error, for the winner and for degree 2."""
    order = np.random.default_rng(seed).permutation(len(houses))[: 2090 + size]
    fit, few, many = map(everything.take, np.split(order, [90, 90 + size]))
    seen = validation_curve(Linear(), fit, few, degree=degrees).validation
    true = validation_curve(Linear(), fit, many, degree=degrees).validation
    return (seen / true)[[seen.argmin(), 1]]


ratios = {
    size: np.array([optimism(size, seed) for seed in range(200)])
    for size in (10, 30, 100, 300)
}
labs.optimism_lab(ratios)

# %% [markdown]
# For the fixed degree, the validation error is about right on average: most small sets come out too
# low, and a few far too high. For the winner it is too low even on average, and most of all when
# the validation set is small. A ratio near 0 means that the true error is many times what
# validation showed.
#
# ### An error bar for the test error
#
# $J_\text{test}$ is a mean over examples, so it has a **standard error**: the standard deviation of
# the single losses, divided by $\sqrt{m_\text{test}}$. Two standard errors each way make a rough
# 95% interval.

# %%
losses = (models[best].predict(test.x) - test.y) ** 2 / 2
standard_error = losses.std(ddof=1) / np.sqrt(len(losses))
print(f"J_test = {losses.mean():.0f} ± {2 * standard_error:.0f}")

# %% [markdown]
# It is only rough. A few costly houses make up much of the error, and a small test set may hold
# none of them. For test sets of 30 of our houses, the interval holds the true error about four
# times in five.
#
# ### The one-standard-error rule
#
# In cross-validation several degrees are often nearly tied, and the lowest wins by luck. A common
# rule takes the *simplest* model whose mean error is within one standard error of the lowest. The
# standard error comes from the $k$ fold errors.

# %%
by_fold = np.array([fold_errors(degree) for degree in degrees])
means = by_fold.mean(axis=1)
lowest = means.argmin()
limit = means[lowest] + by_fold[lowest].std(ddof=1) / np.sqrt(5)
simplest = min(degree for degree in degrees if means[degree - 1] <= limit)
print(f"The lowest mean is at degree {lowest + 1}. The rule picks degree {simplest}.")

# %% tags=["claim"]
_winner, _fixed = np.transpose([each.mean(axis=0) for each in ratios.values()])
assert np.all(abs(_fixed - 1) < 0.1) and np.all(_winner < np.minimum(_fixed, 1))
assert _winner.argmin() == 0 and np.mean(ratios[10][:, 1] < 1) > 0.55
_all = (models[best].predict(everything.x) - everything.y) ** 2 / 2
_draws = np.random.default_rng(0).choice(_all, (2000, 30))
_off = (_draws.mean(1) - _all.mean()) / (_draws.std(1, ddof=1) / np.sqrt(30))
assert 0.75 < np.mean(abs(_off) < 2) < 0.85
