# %% [markdown]
# # 03 · Bias and variance
#
# Your model prices houses badly. Is it too simple to follow the prices? Or is it so flexible that
# it follows every accident in its training set? The two faults need opposite remedies, so you must
# know which one you have.
#
# **After this lesson you will be able to**
#
# - tell from a model's errors whether it underfits or overfits,
# - explain what bias, variance and irreducible error are,
# - draw a validation curve and read it.
#
# Allow about 30 minutes, and 40 more for the exercises and the task.

# %%
import numpy as np

from helpers import Linear, check, cost, quiz, town, true_price
from helpers.lessons.bias_and_variance import labs, pictures
from helpers.lessons.common.labs import degree_lab

# %% [markdown]
# ## Underfitting and overfitting
#
# With real sales, nobody knows the true relation between area and price. So for this lesson we make
# up a town. Its prices follow a **true curve** $f$, which rises steeply and then levels off:
#
# $$y = f(x) + \varepsilon$$
#
# Here $x$ is a house's living area and $y$ is its price, in thousands of dollars. The **noise**
# $\varepsilon$ ("epsilon") stands for all that the area does not tell us, such as an eager buyer.
# It is random, with a mean of 0 and a standard deviation of $\sigma = 20$.
#
# We train on 20 houses and validate on 500. We picked the seed of the training set because it gives
# a clear picture.

# %%
train = town(20, noise=20, seed=8725)
validation = town(500, noise=20, seed=2)

pictures.three_fits(train, degrees=[1, 3, 10])

# %% [markdown]
# The straight line is too stiff to follow the bend, so it misses even the houses that it was
# trained on. It **underfits**. We also say that it has **high bias**.
#
# A higher degree makes the model more **flexible**: it can take more shapes. Degree 10 comes
# closest to the training houses, but it gets there by following their noise. Between them, and
# above all beyond them, it strays far from the true curve. It **overfits**, or has **high
# variance**.
#
# ## Two errors tell the faults apart
#
# We could see the faults because there is only one feature. With ten features there is no such
# picture. But we can always compute the training error $J_\text{train}$ and the validation error
# $J_\text{cv}$.

# %%
for degree in 1, 3, 10:
    model = Linear(degree).fit(*train)
    j_train, j_cv = cost(model, *train), cost(model, *validation)
    print(f"Degree {degree:2}:  J_train = {j_train:3.0f}   J_cv = {j_cv:4.0f}")

# %% [markdown]
# Degrees 1 and 10 both have a high validation error, so that number alone cannot tell them apart.
# Their training errors can: one is high and the other is very low.
#
# The next lab draws both errors against the degree, which is called a **validation curve**.
# **What do you expect** the fit to look like at degree 2, at degree 5 and at degree 9? Read it from
# the two errors, and then move the slider to see.

# %%
degree_lab(train, validation)

# %% [markdown]
# The training error falls with every degree. The validation error falls only while the fit is
# learning the bend, and it is lowest at degree 3. After that the fit is learning noise, and a
# **gap** opens between the two errors.
#
# ## How high is high?
#
# We called the line's training error high, but high compared with what? We need to know the lowest
# error that we can reasonably expect of any model. That is the **baseline level of performance**,
# or baseline for short.
#
# In our town we can work it out. Even the true curve misses each new price by its noise. The mean
# of $\varepsilon^2$ is $\sigma^2$, and $J$ is half of a mean squared error, so the true curve has
#
# $$J = \frac{\sigma^2}{2} = \frac{20^2}{2} = 200.$$
#
# On new houses, no model of the area can expect to do better. So the error that the noise causes is
# called the **irreducible error**. (A *training* error can be lower, because the model has seen the
# noise of its own examples.)
#
# In a real project you do not know the irreducible error. You take your baseline from a human
# expert, from a competing model, or from the precision of your measurements.
#
# Now you have three numbers, and two comparisons to make.
#
# > **If $J_\text{train}$ is far above the baseline, the model has high bias.**
# >
# > **If $J_\text{cv}$ is far above $J_\text{train}$, the model has high variance.**
#
# There is no fixed limit for "far". Compare the two distances, and work on the larger one first.
# Try it with a pencil. The baseline is 200 in each of these four cases. Which faults do they have?
#
# | Case | $J_\text{train}$ | $J_\text{cv}$ |
# |---|---|---|
# | A | 600 | 630 |
# | B | 180 | 600 |
# | C | 190 | 220 |
# | D | 600 | 1,100 |
#
# <details><summary>Answers</summary>
#
# - **A** is 400 above the baseline, with a gap of only 30: high bias.
# - **B** is not above the baseline, but has a gap of 420: high variance.
# - **C** is near the baseline, with a small gap. There is little left to gain.
# - **D** is 400 above the baseline and has a gap of 500. It has both faults.
#
# </details>
#
# ## The picture to remember
#
# `validation_curve` runs the loop from above for every degree, and keeps both errors.

# %%
from helpers import validation_curve

curve = validation_curve(Linear(), train, validation, degree=range(1, 11))
pictures.errors_against_degree(curve, baseline=200)

# %% tags=["claim"]
assert curve.best == 3 and np.all(np.diff(curve.train) < 0)
assert curve.train[0] > 3 * 200 and curve.validation[0] < 1.1 * curve.train[0]
assert curve.train[-1] < 200 / 3 and curve.validation[-1] > curve.validation[0]
_many = town(100_000, noise=20)
assert np.isclose(np.mean((true_price(_many.x) - _many.y) ** 2) / 2, 200, rtol=0.02)

# %% [markdown]
# ### Exercise: compute a validation curve
#
# Write that loop yourself, with `np.polyfit` and `np.polyval`. `train` and `validation` are pairs
# `(x, y)`. For each degree, fit a polynomial to the training set, and measure $J$ on both sets.


# %%
def error_curves(train, validation, degrees):
    """Return two lists: J_train for each degree, and J_cv for each degree."""
    ...


check("error_curves", error_curves)

# %% [markdown]
# <details><summary>Hint</summary>
#
# Start with two empty lists. Inside the loop, call `np.polyfit` once and `np.polyval` twice. $J$ is
# half the mean of the squared differences.
#
# </details>
#
# <details><summary>Solution</summary>
#
# ```python
# def error_curves(train, validation, degrees):
#     (x, y), (x_cv, y_cv) = train, validation
#     j_train, j_cv = [], []
#     for degree in degrees:
#         theta = np.polyfit(x, y, degree)
#         j_train.append(np.mean((np.polyval(theta, x) - y) ** 2) / 2)
#         j_cv.append(np.mean((np.polyval(theta, x_cv) - y_cv) ** 2) / 2)
#     return j_train, j_cv
# ```
#
# </details>
#
# ## Why "bias" and "variance"?
#
# The names describe what would happen if you could collect your training set again and again.
# Each training set would have other noise, and so give another fit.
#
# Take one house, whose true price $f(x)$ is 300. Suppose that three training sets give three fits,
# which predict 260, 270 and 280 for it.
#
# - Their mean is 270. So the model is 30 too low *on average*. That is its **bias**, −30.
# - The single fits scatter around 270: they differ from it by −10, 0 and 10. Square these and take
#   their mean, which is about 67. That is the model's **variance**.
#
# In symbols, let $h_\theta(x)$ be the prediction of one fit. Let $\mathrm{E}[\ldots]$ be the mean
# over many training sets, and $\bar h(x) = \mathrm{E}[h_\theta(x)]$ the **mean fit**. Then
#
# $$\text{bias} = \bar h(x) - f(x), \qquad
# \text{variance} = \mathrm{E}\big[(h_\theta(x) - \bar h(x))^2\big].$$
#
# How wrong are the three fits? They miss the true price by 40, 30 and 20, and the mean of those
# squares is 967. That is exactly $30^2 + 67$: the bias squared, plus the variance. The price at
# which the house really sells has noise too, which adds $\sigma^2 = 400$. This sum holds for any
# model:
#
# $$\text{mean squared error} = \text{bias}^2 + \text{variance} + \sigma^2$$
#
# As always, $J$ is half of the mean squared error.
#
# In a made-up town we can really collect many training sets. We record 12 houses 200 times over, at
# the same areas but with new noise, and fit a line each time.

# %%
areas = np.linspace(500, 3000, 12)  # the training houses
grid = np.linspace(500, 3000, 100)  # the areas at which we compare the fits
rng = np.random.default_rng(0)

fits = []
for _ in range(200):
    prices = true_price(areas) + rng.normal(0, 20, len(areas))
    fits.append(Linear(1).fit(areas, prices).predict(grid))
fits = np.array(fits)  # a row for each training set, a column for each area
fits.shape

# %% [markdown]
# The next lab makes thousands of such fits, and draws 20 of them. Beside them it shows the three
# parts of the mean squared error, averaged over all areas. The part that is labelled "noise" is
# $\sigma^2 = 400$.
#
# **What do you expect** a higher degree to do to the mean fit? And to the spread of the single fits
# around it? Then raise $m$, the number of training examples. Which of the parts will shrink?

# %%
labs.many_fits_lab(grid, noise=20)

# %% [markdown]
# At degree 1 the fits agree with each other, and are all wrong in the same way. That is bias. At
# degree 10 the mean fit is almost the true curve, but the single fits scatter around it. That is
# variance, and it matters because you only ever get one fit.
#
# So a more flexible model has less bias and more variance. This is the **bias–variance trade-off**,
# and it is why the validation error falls and then rises.
#
# More examples pull the fits together, but they cannot bend a line: its bias² stays above 900.
# **More examples reduce variance. They do not help a model that is too simple.**

# %% tags=["claim"]
from helpers import bias_variance


def _parts(degree, m):
    return bias_variance(
        Linear(degree), true_price, np.linspace(500, 3000, m), grid, noise=20
    )


assert np.allclose(_parts(1, 12).fits, fits)
assert _parts(1, 12).bias2 > 10 * _parts(1, 12).variance
assert _parts(10, 12).bias2 < _parts(10, 12).variance / 50
assert np.all(np.diff([_parts(degree, 12).variance for degree in range(1, 11)]) > 0)
assert _parts(10, 200).variance < _parts(10, 12).variance / 10
assert _parts(1, 12).bias2 > _parts(1, 200).bias2 > 900
assert round(np.mean((np.array([260, 270, 280]) - 300) ** 2) + 400) == 1367

# %% [markdown]
# ### Exercise: split the error into its parts
#
# `fits` is an array like the one above, with a row for each training set and a column for each
# area. `truth` holds $f(x)$ for the same areas, and `noise` is $\sigma$.
#
# Work out bias² and the variance at each area, and average each over the areas. Return both, and
# the $J$ to expect on new houses.


# %%
def split_the_error(fits, truth, noise):
    """Return three numbers: bias², variance and J."""
    ...


check("split_the_error", split_the_error)

# %% [markdown]
# <details><summary>Hint</summary>
#
# `fits.mean(axis=0)` averages over the training sets, which gives the mean fit. Square the bias
# before you average it over the areas. Remember that $J$ is half of the mean squared error.
#
# </details>
#
# <details><summary>Solution</summary>
#
# ```python
# def split_the_error(fits, truth, noise):
#     mean_fit = fits.mean(axis=0)
#     bias2 = np.mean((mean_fit - truth) ** 2)
#     variance = np.mean((fits - mean_fit) ** 2)
#     return bias2, variance, (bias2 + variance + noise**2) / 2
# ```
#
# Now `split_the_error(fits, true_price(grid), 20)` gives nearly the lab's numbers for degree 1.
#
# </details>
#
# ## The same in scikit-learn
#
# Back to real sales. We take 300 houses with three features, and build the polynomial pipeline of
# lesson 02. With several features, a polynomial also has their products. At degree 2, two features
# $a$ and $b$ become five: $a$, $b$, $a^2$, $ab$ and $b^2$.

# %%
import matplotlib.pyplot as plt
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, ValidationCurveDisplay
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from helpers import load_houses

sales = load_houses().sample(300, random_state=0)
polynomial = Pipeline(
    [
        ("scale", StandardScaler()),
        ("poly", PolynomialFeatures()),
        ("fit", LinearRegression()),
    ]
)
folds = KFold(5, shuffle=True, random_state=0)

# %% [markdown]
# `ValidationCurveDisplay` cross-validates each value of one hyperparameter, and draws both errors.
# Scores in scikit-learn are negative errors, so we ask it to flip their sign.

# %%
chart = ValidationCurveDisplay.from_estimator(
    polynomial,
    sales[["area", "quality", "year_built"]],
    sales.price,
    param_name="poly__degree",
    param_range=[1, 2, 3, 4],
    cv=folds,
    scoring="neg_root_mean_squared_error",
    negate_score=True,
)
chart.ax_.set(
    xlabel="degree", ylabel="RMSE (thousands of dollars)", xticks=[1, 2, 3, 4]
)
plt.show()

# %% [markdown]
# The line that scikit-learn labels "Test" is our validation error. The bands show how much the five
# folds differ. Degree 2 lowers both errors, so degree 1 underfits. At degree 4 the gap is wide, so
# it overfits.
#
# The numbers are in `chart.test_scores`, with a row for each degree and a column for each fold.
# Only the drawing was flipped: they are still negative.

# %%
cv_errors = -chart.test_scores.mean(axis=1)
cv_errors.round(1).tolist()

# %% tags=["claim"]
_train, _cv = -chart.train_scores.mean(axis=1), -chart.test_scores.mean(axis=1)
assert _cv.argmin() == 1 and _train[0] > _cv[1] and _cv[3] > 1.25 * _train[3]

# %% [markdown]
# ## Task: diagnose a model that you have not met
#
# Bias and variance are not only about polynomials. A **nearest neighbours** model predicts the mean
# target of the $k$ training examples that are most like the new one. (This $k$ has nothing to do
# with folds.)
#
# The data are 442 diabetes patients, from a study by Efron, Hastie, Johnstone and Tibshirani. Ten
# measurements predict how far the disease has progressed a year later. A colleague uses $k = 2$.
# Does that model suffer from bias or from variance?
#
# 1. Make a pipeline of a `StandardScaler` and a `KNeighborsRegressor`.
# 2. Draw its validation curve, with RMSE and the `folds` from above. Let `n_neighbors` take the
#    values 1, 2, 5, 10, 20, 50, 100 and 200.
# 3. Compute which value has the lowest mean validation error. `check` will try other data too.
# 4. Read from your chart which fault lies on which side of that value.
# 5. Return the best value, its validation RMSE, and what is wrong with your colleague's `k`:
#    `"bias"` or `"variance"`. Their `k` is never the best value, so one of the two words always
#    fits.

# %%
from sklearn.datasets import load_diabetes
from sklearn.neighbors import KNeighborsRegressor


def diagnose_neighbours(X, y, k):
    """Draw the curve. Return the best n_neighbors, its RMSE, and k's fault."""
    ...


print(diagnose_neighbours(*load_diabetes(return_X_y=True), k=2))
check("diagnose_neighbours", diagnose_neighbours)

# %% [markdown]
# <details><summary>Hint</summary>
#
# If you name the last step `"knn"`, the hyperparameter is `"knn__n_neighbors"`.
#
# Look at the training error for one neighbour. Is that the stiff end or the flexible end?
#
# </details>
#
# <details><summary>Solution</summary>
#
# ```python
# def diagnose_neighbours(X, y, k):
#     values = [1, 2, 5, 10, 20, 50, 100, 200]
#     knn = KNeighborsRegressor()
#     model = Pipeline([("scale", StandardScaler()), ("knn", knn)])
#     display = ValidationCurveDisplay.from_estimator(
#         model, X, y, cv=folds,
#         param_name="knn__n_neighbors", param_range=values,
#         scoring="neg_root_mean_squared_error", negate_score=True,
#     )
#     plt.show()
#     errors = -display.test_scores.mean(axis=1)
#     best = values[errors.argmin()]
#     return best, errors.min(), "variance" if k < best else "bias"
# ```
#
# This chart is the mirror image of ours. With one neighbour, each training example predicts itself,
# so the training error is 0 and the gap is wide. With 200, the predictions are pulled far toward
# the overall mean, and both errors are high. Your colleague's model has high variance, and needs a
# larger $k$.
#
# </details>
#
# ## Quiz

# %% tags=["claim"]
from sklearn.pipeline import make_pipeline

from helpers.lessons.common.validating import rmses

_patients = load_diabetes(return_X_y=True)
_one, _two, _twenty, _most = (
    rmses(make_pipeline(StandardScaler(), KNeighborsRegressor(k)), *_patients)
    for k in (1, 2, 20, 200)
)
assert _one[0] == 0 and _two[1] > 1.5 * _two[0] and len(_patients[1]) == 442
assert min(_two[1], *_most) > 1.1 * _twenty[1]

# %%
quiz("bias_and_variance")

# %% [markdown]
# ## Summary
#
# - A model with **high bias** underfits. Its training error is far above the baseline.
# - A model with **high variance** overfits. Its validation error is far above its training error.
# - On new examples, mean squared error = bias² + variance + noise. The noise is irreducible.
# - A more flexible model has less bias and more variance. More examples reduce the variance.
#
# **In the glossary:** [underfitting](glossary.ipynb#Underfitting),
# [overfitting](glossary.ipynb#Overfitting), [bias](glossary.ipynb#Bias),
# [variance](glossary.ipynb#Variance), [baseline](glossary.ipynb#Baseline),
# [irreducible error](glossary.ipynb#Irreducible-error),
# [validation curve](glossary.ipynb#Validation-curve).
#
# **To read**
#
# - James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning*, section 2.2,
#   for the trade-off in more depth.
# - Ng, *Machine Learning Yearning*, chapters 20 to 22, for practice in reading the two errors.
# - The scikit-learn guide to
#   [validation curves](https://scikit-learn.org/stable/modules/learning_curve.html).
#
# **Next:** [04 · Regularization](04_regularization.ipynb) lowers the variance without lowering the
# degree.
#
# ## Going further: where the two comparisons mislead
#
# The two comparisons are a rule of thumb. They read symptoms from a single training set, while bias
# and variance are averages over many. Here are three things to watch for.
#
# **A small training set is partly luck.** We fit the straight line to 200 other samples of 20
# houses. The model is the same each time, and its fault is always bias.

# %%
samples = [town(20, noise=20, seed=seed) for seed in range(100, 300)]
line_errors = np.array([cost(Linear(1).fit(*sample), *sample) for sample in samples])
print(f"J_train runs from {line_errors.min():.0f} to {line_errors.max():.0f}.")

# %% [markdown]
# A sample that happens to lie near a line has a low training error and a wide gap, which reads as
# variance. With few examples, treat your diagnosis as a first guess.
#
# **You cannot win the whole gap.** Following the noise makes the validation error too high, but it
# also makes the training error too low. Degree 10 has a training error of 44. Cure its variance,
# and its validation error will fall toward the baseline of 200, and not toward 44.
#
# **Overfitting can hide bias.** A line through just two houses has a training error of 0, and so it
# shows only variance. It is still the wrong shape. Its bias comes to light once more examples have
# closed the gap. So read both errors again after every change.

# %% tags=["claim"]
_lucky = Linear(1).fit(*samples[line_errors.argmin()])
assert line_errors.min() < 250 and cost(_lucky, *validation) > 3 * line_errors.min()
assert round(curve.train[-1]) == 44 and cost(Linear(1).fit(*town(2)), *town(2)) < 1e-9
