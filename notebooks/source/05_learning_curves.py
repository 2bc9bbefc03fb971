# %% [markdown]
# # 05 · Learning curves
#
# You have recorded 200 house sales, and your model is not good enough. Recording more would take
# months. Would it pay? You cannot try examples that you do not have. But you can train on *fewer*
# than you have, and see where the errors are heading.
#
# **After this lesson you will be able to**
#
# - compute and draw a learning curve,
# - recognize high bias and high variance by its shape,
# - decide whether to collect more examples.
#
# Allow about 30 minutes, and 35 more for the exercises and the task.

# %%
import numpy as np

from helpers import Linear, check, cost, learning_curve, load_houses, quiz, split
from helpers.lessons.learning_curves import labs, pictures

# %% [markdown]
# ## Two learning curves
#
# We compare two models on real sales.
#
# - **Model A** is simple. It is linear in two features, the area and the year built.
# - **Model B** is flexible. It has ten features, with all their squares and products.
#
# For a baseline, imagine an appraiser whose RMSE is about 25,000 dollars, which makes $J$ about
# 300. We pretend to own only 200 training examples, and keep the others for later. We picked the
# seed of the split for a clear picture.

# %%
houses = load_houses()
ten = houses.select_dtypes("number").drop(columns=["price", "lot"])
two = houses[["area", "year_built"]]

model_a, model_b = Linear(degree=1), Linear(degree=2, lam=1)
sales_a, validation_a = split(two, houses.price, shares=(0.6, 0.4), seed=5)
sales_b, validation_b = split(ten, houses.price, shares=(0.6, 0.4), seed=5)
train_a = sales_a.take(slice(200))  # the first 200 examples
train_b = sales_b.take(slice(200))

# %% [markdown]
# A **learning curve** shows the training error and the validation error against $m$, the number of
# training examples. Here is one for each model. **This is the picture to remember.**

# %%
sizes = [10, 25, 50, 75, 100, 150, 200]
curve_a = learning_curve(model_a, train_a, validation_a, sizes)
curve_b = learning_curve(model_b, train_b, validation_b, sizes)
pictures.two_learning_curves(curve_a, curve_b, baseline=300)

# %% [markdown]
# In both charts, **the training error rises** with $m$. That may surprise you. But a few examples
# are easy to fit, and many are not. **The validation error falls**, because a model that has seen
# more examples generalizes better. So the two curves move toward each other.
#
# Model A's curves have nearly met, and have levelled off far above the baseline. It has high bias.
# A straight line through 2,000 houses is much the same as one through 200.
#
# Model B's training error is below the baseline, and its validation error is far above. It has high
# variance. But the gap is closing, and the validation error is still on its way down.
#
# > **More examples help a model with high variance. They do not help a model that is too simple.**
#
# ## How the curve is computed
#
# Shuffle the training set. For each $m$, fit on its first $m$ examples, and call that fit $h_m$.
# Then measure that fit twice:
#
# $$J_\text{train}(m) = \frac{1}{2m} \sum_{i=1}^{m}
# \big(h_m(x^{(i)}) - y^{(i)}\big)^2 \qquad
# J_\text{cv}(m) = \frac{1}{2m_\text{cv}} \sum_{i \in \text{validation}}
# \big(h_m(x^{(i)}) - y^{(i)}\big)^2$$
#
# The training error uses **only those $m$ examples**, since the model has seen no others. The
# validation error always uses **the whole validation set**.
#
# Try it with a pencil, for the simplest model of all: predict the mean price. The training prices
# are 100, 200 and 300, and one validation house costs 220.
#
# | $m$ | Prediction | Training residuals | $J_\text{train}$ | $J_\text{cv}$ |
# |---|---|---|---|---|
# | 1 | 100 | 0 | 0 | 7,200 |
# | 2 | 150 | −50, 50 | 1,250 | 2,450 |
# | 3 | 200 | −100, 0, 100 | 3,333 | 200 |
#
# Here is the same loop for model B. It takes the examples in one order, and the chart above sums up
# many orders, so their numbers differ.

# %%
for m in 50, 100, 200:
    first = train_b.take(slice(m))  # the first m examples
    model = Linear(degree=2, lam=1).fit(*first)
    j_train, j_cv = cost(model, *first), cost(model, *validation_b)
    print(f"m = {m:3}:  J_train = {j_train:3.0f}   J_cv = {j_cv:4.0f}")

# %% tags=["claim"]
assert ten.shape[1] == 10 and round(25**2 / 2, -2) == 300
for _curve in curve_a, curve_b:
    assert _curve.train[0] < _curve.train[1] < _curve.train[-1]
    assert _curve.validation[0] > _curve.validation[2] > _curve.validation[-1]
assert curve_a.train[-1] > max(2.5 * 300, 0.85 * curve_a.validation[-1])
assert curve_b.train[-1] < 300 < curve_b.validation[-1] / 1.5
assert curve_b.validation[-1] < 0.95 * curve_b.validation[-2]
_prices = np.array([100, 200, 300])
assert [round(_prices[:m].var() / 2) for m in (1, 2, 3)] == [0, 1250, 3333]
assert [(220 - _prices[:m].mean()) ** 2 / 2 for m in (1, 2, 3)] == [7200, 2450, 200]

# %% [markdown]
# ### Exercise: compute a learning curve
#
# Write that loop for a polynomial, with `np.polyfit` and `np.polyval`. `train` and `validation` are
# pairs `(x, y)`, and the training set is shuffled already.


# %%
def learning_errors(train, validation, degree, sizes):
    """Return two lists: J_train for each m in sizes, and J_cv for each m."""
    ...


check("learning_errors", learning_errors)

# %% [markdown]
# <details><summary>Hint</summary>
#
# `x[:m]` and `y[:m]` appear twice: in the fit, and in the training error. The validation set is
# never cut.
#
# </details>
#
# <details><summary>Solution</summary>
#
# ```python
# def learning_errors(train, validation, degree, sizes):
#     (x, y), (x_cv, y_cv) = train, validation
#     j_train, j_cv = [], []
#     for m in sizes:
#         theta = np.polyfit(x[:m], y[:m], degree)
#         j_train.append(np.mean((np.polyval(theta, x[:m]) - y[:m]) ** 2) / 2)
#         j_cv.append(np.mean((np.polyval(theta, x_cv) - y_cv) ** 2) / 2)
#     return j_train, j_cv
# ```
#
# </details>
#
# ## Smoothing out the luck
#
# With few examples, it matters a lot which ones happen to come first. One curve can jump up and
# down. So `learning_curve` shuffles 20 times, and gives the **median** error at each $m$: the
# middle value, once they are sorted. Suppose that three shuffles give 400, 500 and 90,000. Their
# mean is 30,300, which is like none of them. Their median is 500.

# %% tags=["claim"]
assert np.mean([400, 500, 90_000]) == 30_300

# %% [markdown]
# ### Exercise: one point of a smooth curve
#
# Each row of `orders` is one shuffle: it lists the positions of the training examples in a new
# order. For each row, fit a straight line to the first `m` examples in that order. Return the
# median of the validation errors, with `np.median`.


# %%
def median_error(train, validation, m, orders):
    """train and validation are pairs (x, y). Return one J_cv."""
    ...


check("median_error", median_error)

# %% [markdown]
# <details><summary>Hint</summary>
#
# `x[order[:m]]` picks the examples.
#
# </details>
#
# <details><summary>Solution</summary>
#
# ```python
# def median_error(train, validation, m, orders):
#     (x, y), (x_cv, y_cv) = train, validation
#     errors = []
#     for order in orders:
#         first = order[:m]
#         theta = np.polyfit(x[first], y[first], 1)
#         errors.append(np.mean((np.polyval(theta, x_cv) - y_cv) ** 2) / 2)
#     return np.median(errors)
# ```
#
# </details>
#
# ## Was the advice right?
#
# We read from the curves that more examples would help model B, and not model A. Since we only
# pretended to own 200 sales, we can find out. The next lab draws its examples from all the sales,
# so its curves differ a little from those above.
#
# **What do you expect** each validation error to be with 1,600 examples? Write down two numbers,
# and then move the slider.

# %%
more = [25, 50, 100, 200, 300, 400, 600, 800, 1200, 1600]
longer = {
    "model A": learning_curve(model_a, sales_a, validation_a, more),
    "model B": learning_curve(model_b, sales_b, validation_b, more),
}
labs.more_examples_lab(longer, baseline=300, start=200)

# %% [markdown]
# Eight times the examples gain almost nothing for model A. Those months would have been wasted.
# Model B comes down to about the baseline.
#
# Notice that its validation error comes down *toward* its training error, which keeps rising. So,
# unless λ is large, do not expect the validation error to fall below today's training error. **If
# that is already higher than you can accept, more examples will not get you there.** You need
# another model, or a lower λ.

# %% tags=["claim"]
_a, _b = (each.validation[[3, -1]] for each in longer.values())
assert _a[1] > 0.97 * _a[0] and _b[1] < 0.7 * _b[0] and abs(_b[1] - 300) < 20
assert np.all(np.diff(longer["model B"].train) > 0)

# %% [markdown]
# ## Degree, λ and m together
#
# You now know three things that change the balance of bias and variance. The next lab has a slider
# for each. It uses the made-up town of lesson 03, where we can see the fit.
#
# 1. At degree 1, move $m$ from end to end. How much does the line change after 20 houses?
# 2. Go to degree 8 and $m = 20$. **What do you expect** to help more, λ = 1 or 100 houses?
# 3. Go to degree 8 and $m = 100$. Does a small λ still make a difference?

# %%
from helpers import town

town_train, town_validation = town(200, seed=0), town(500, seed=2)
labs.three_sliders_lab(town_train, town_validation, baseline=200)

# %% [markdown]
# At degree 8, more examples and a higher λ both help a great deal. They are two remedies for the
# same fault, and λ is free, so try it first. The more examples you have, the less you need it. So
# choose λ again whenever your training set grows.

# %% tags=["claim"]
_free, _held = (
    learning_curve(Linear(8, lam), town_train, town_validation, [20, 100]).validation
    for lam in (0, 1)
)
assert max(_held[0], _free[1]) < 0.7 * _free[0] and abs(_held[1] / _free[1] - 1) < 0.1

# %% [markdown]
# ## The same in scikit-learn
#
# `LearningCurveDisplay` computes a curve for each fold, and draws their mean. Ask it to `shuffle`,
# or the first $m$ examples are the first in your file. `make_pipeline` is a short form of
# `Pipeline` that names the steps by itself. This is model B on 500 houses. Each fold trains on four
# fifths of them, so the curve ends at 400.

# %%
import matplotlib.pyplot as plt
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import KFold, LearningCurveDisplay
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

quadratic = make_pipeline(
    StandardScaler(), PolynomialFeatures(2), StandardScaler(), Ridge(alpha=1)
)
folds = KFold(5, shuffle=True, random_state=0)

chart = LearningCurveDisplay.from_estimator(
    quadratic,
    *sales_b.take(slice(500)),
    cv=folds,
    scoring="neg_root_mean_squared_error",
    negate_score=True,
    shuffle=True,
    random_state=0,
)
chart.ax_.set_ylabel("RMSE (thousands of dollars)")
plt.show()

# %% [markdown]
# As in lesson 03, "Test" is our validation error, and the stored scores are still negative. They
# have a row for each size and a column for each fold. The last row is for the largest size.

# %%
print(f"Training RMSE:   {-chart.train_scores[-1].mean():.0f}")
print(f"Validation RMSE: {-chart.test_scores[-1].mean():.0f}")

# %% [markdown]
# ## Task: should the clinic recruit more patients?
#
# A clinic predicts the progress of diabetes with a linear regression, from the 442 patients of
# lesson 03. It needs an RMSE of at most 50. Recruiting more patients would take a year.
#
# 1. Draw the learning curve of `model`, with RMSE and the `folds` from above.
# 2. Compute the mean training RMSE and the mean validation RMSE at the largest size.
# 3. Return both, and one piece of advice:
#    - `"done"` if the model is good enough as it is,
#    - `"more examples"` if they might bring it down to the `required` RMSE,
#    - `"other model"` if they cannot.
#
# `check` tries other models and other requirements too.

# %%
from sklearn.datasets import load_diabetes


def advise_on_data(model, X, y, required):
    """Draw the curve. Return the training RMSE, the validation RMSE and advice."""
    ...


print(advise_on_data(LinearRegression(), *load_diabetes(return_X_y=True), required=50))
check("advise_on_data", advise_on_data)

# %% [markdown]
# <details><summary>Hint</summary>
#
# Draw the required RMSE with `plt.axhline(required)`. It can lie above both curves, between them,
# or below both. With more examples the curves meet somewhere between where they are now.
#
# </details>
#
# <details><summary>Solution</summary>
#
# ```python
# def advise_on_data(model, X, y, required):
#     display = LearningCurveDisplay.from_estimator(
#         model, X, y, cv=folds, shuffle=True, random_state=0,
#         scoring="neg_root_mean_squared_error", negate_score=True,
#     )
#     plt.axhline(required, color="gray", linestyle=":")
#     plt.show()
#     train = -display.train_scores[-1].mean()
#     validation = -display.test_scores[-1].mean()
#     if validation <= required:
#         return train, validation, "done"
#     advice = "other model" if train > required else "more examples"
#     return train, validation, advice
# ```
#
# The training RMSE is already 53, and more patients will not lower it. The clinic needs better
# features or another model.
#
# </details>
#
# ## Quiz

# %% tags=["claim"]
from sklearn.base import clone

from helpers.lessons.common.validating import rmses

assert round(rmses(LinearRegression(), *load_diabetes(return_X_y=True))[0]) == 53
_ours = Linear(2, lam=1).fit(*train_b).predict(validation_b.x)
assert np.allclose(clone(quadratic).fit(*train_b).predict(validation_b.x), _ours)

# %%
quiz("learning_curves")

# %% [markdown]
# ## Summary
#
# - A learning curve shows both errors against the number of training examples.
# - With high bias the curves meet early, far above the baseline. More examples will not help.
# - With high variance there is a gap, and the validation error is still falling. More examples will
#   probably help.
# - Draw the curve before you pay for more data.
#
# **In the glossary:** [learning curve](glossary.ipynb#Learning-curve),
# [baseline](glossary.ipynb#Baseline), [bias](glossary.ipynb#Bias),
# [variance](glossary.ipynb#Variance).
#
# **To read**
#
# - Ng, *Machine Learning Yearning*, chapters 28 to 32, for more shapes of learning curves.
# - The scikit-learn guide to
#   [learning curves](https://scikit-learn.org/stable/modules/learning_curve.html).
#
# **Next:** the same faults and remedies in a far more flexible model.
# [06 · Neural networks](06_neural_networks.ipynb)
#
# ## Going further
#
# ### How much would more examples gain?
#
# Suppose that the training error is 400 and the validation error is 800. As we add examples, the
# first rises and the second falls, until they meet somewhere in between. For a linear model with a
# modest gap, that is about halfway, near 600. Had the two errors been 780 and 800, there would be
# only about 10 to gain. Let us try that forecast on model B.

# %%
halfway = (curve_b.train[-1] + curve_b.validation[-1]) / 2
print(f"From 200 examples, the forecast is {halfway:.0f}.")
print(f"With 1,600 examples, J_cv is {longer['model B'].validation[-1]:.0f}.")

# %% [markdown]
# That is closer than you can count on. Both errors are partly luck, and on other splits of these
# houses the forecast can be off by a fifth or more.
#
# ### One bias that more examples do cure
#
# The penalty of lesson 04 is divided by $m$. So at the same λ, twice the examples halve its weight.
# If a large λ is the cause of the bias, more examples wear it down. Set λ = 100 in the lab above,
# and from about 20 examples on, the training error *falls*. Lowering λ does the same for free.
#
# ### Double descent
#
# A linear model of our ten features has 11 parameters. **What do you expect** without
# regularization: is its validation error worst with 2 examples, with 11, or with 40?

# %%
few = [*range(2, 17), 20, 25, 30, 40]
by_lambda = {
    lam: learning_curve(Linear(1, lam), sales_b, validation_b, few, repeats=40)
    for lam in (0, 0.1, 1, 10)
}
labs.descent_lab(by_lambda)

# %% [markdown]
# The error falls, climbs to a spike where $m$ equals the number of parameters, and falls again.
# This is called **double descent**.
#
# With fewer than 11 examples, many fits pass through all of them. We take the one with the smallest
# parameters, the *minimum-norm* fit, and that choice acts like a penalty. With 11 examples there is
# just one exact fit, and it must follow all the noise. A large enough λ removes the spike.

# %% tags=["claim"]
assert abs(halfway / longer["model B"].validation[-1] - 1) < 0.05
_off = []
for _seed in range(10):
    _sales, _validation = split(ten, houses.price, (0.6, 0.4), _seed)
    _now = learning_curve(model_b, _sales.take(slice(200)), _validation, [200])
    _later = learning_curve(model_b, _sales, _validation, [1600])
    _off.append((_now.train + _now.validation) / 2 / _later.validation - 1)
assert np.abs(_off).max() > 0.2
_stiff = learning_curve(Linear(3, lam=100), town_train, town_validation, [20, 100])
assert _stiff.train[1] < 0.7 * _stiff.train[0]
_free, _held = by_lambda[0].validation, by_lambda[10].validation
assert few[_free.argmax()] == 11 and _free[3] < _free[0]
assert _held[9] < min(_held[3], _free[9] / 4)
