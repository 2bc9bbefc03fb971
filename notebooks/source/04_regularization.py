# %% [markdown]
# # 04 · Regularization
#
# Our polynomial of degree 10 priced houses badly, because it followed the noise. We could lower the
# degree. But with many features it is hard to know which ones to give up. Can we keep them all, and
# hold the model back in another way?
#
# **After this lesson you will be able to**
#
# - add a penalty to the cost, and fit a regularized linear model,
# - say what λ does to bias and to variance,
# - choose λ on a validation set, in numpy and in scikit-learn.
#
# Allow about 30 minutes, and 50 more for the exercises and the task.

# %%
import numpy as np

from helpers import Linear, check, cost, quiz, town
from helpers.lessons.regularization import labs, pictures

# %% [markdown]
# ## A penalty on large parameters
#
# We return to the made-up town of lesson 03, with the same 20 training houses that we picked there.
# Look at the parameters $\theta_1$ to $\theta_{10}$ of the model that overfits.

# %%
train = town(20, noise=20, seed=8725)
validation = town(500, noise=20, seed=2)

Linear(10).fit(*train).coef_.round().astype(int).tolist()

# %% [markdown]
# `Linear` standardizes each power of $x$, so a parameter is on the same scale as a price. No house
# here costs more than about 400, yet some parameters are in the thousands. To swing from house to
# house, the fit sets huge positive and negative terms against each other.
#
# So let us make large parameters expensive. Training will now minimize the **penalized cost**:
#
# $$J_\text{penalized} = \underbrace{\frac{1}{2m} \sum_{i=1}^{m}
# \big(h_\theta(x^{(i)}) - y^{(i)}\big)^2}_{J_\text{train}} \; + \;
# \underbrace{\frac{\lambda}{2m} \sum_{j=1}^{n} \theta_j^2}_\text{penalty}$$
#
# There are $m$ training examples and $n$ features, here the ten powers of $x$. The first part wants
# a close fit, and the **penalty** wants small parameters. The hyperparameter $\lambda$ ("lambda")
# sets the balance. Holding a model back in this way is called **regularization**.
#
# Try it with a pencil. We have $m = 10$ examples and two candidate fits.
#
# | Fit | $J_\text{train}$ | $\sum \theta_j^2$ | Cost at $\lambda = 0$ | Cost at $\lambda = 2$ |
# |---|---|---|---|---|
# | wild | 50 | 10,000 | **50** | 50 + 1,000 = 1,050 |
# | smooth | 150 | 1,000 | 150 | 150 + 100 = **250** |
#
# Without a penalty, training prefers the wild fit. At $\lambda = 2$ the factor $\lambda / 2m$ is
# 0.1, and it prefers the smooth one.
#
# Two details matter.
#
# - **The intercept $\theta_0$ is not penalized**, so the sum starts at $j = 1$. It only sets the
#   level of the prices, and cannot bend the curve.
# - **The errors that you report have no penalty in them.** The penalty steers the training. A
#   prediction is no more wrong because $\theta$ is large. So $J_\text{train}$, $J_\text{cv}$ and
#   $J_\text{test}$ stay as they were.
#
# ### Exercise: two costs
#
# In code we call λ `lam`, because `lambda` is a reserved word in Python.


# %%
def two_costs(predicted, y, theta, lam):
    """theta[0] is the intercept. Return the penalized cost, and J_train."""
    ...


check("two_costs", two_costs)

# %% [markdown]
# <details><summary>Hint</summary>
#
# `theta[1:]` leaves out the intercept. Mind the brackets in `lam / (2 * m)`.
#
# </details>
#
# <details><summary>Solution</summary>
#
# ```python
# def two_costs(predicted, y, theta, lam):
#     m = len(y)
#     j_train = np.sum((predicted - y) ** 2) / (2 * m)
#     penalty = lam / (2 * m) * np.sum(theta[1:] ** 2)
#     return j_train + penalty, j_train
# ```
#
# </details>
#
# ## Choosing λ
#
# We choose λ as we chose the degree: fit each candidate, and measure it on the validation set. What
# matters about λ is its order of magnitude, so each candidate is about three times the last.

# %%
lams = [0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300]
models = {lam: Linear(10, lam=lam).fit(*train) for lam in lams}
errors = {lam: cost(models[lam], *validation) for lam in lams}
best = min(errors, key=errors.get)
print(f"λ = {best} wins. J_cv falls from {errors[0]:.0f} to {errors[best]:.0f}.")

# %% [markdown]
# **What do you expect** the fit to look like at the largest λ? Remember that every parameter but
# the intercept is then pushed toward 0.

# %%
labs.lambda_lab(train, validation, degree=10, lams=lams)

# %% [markdown]
# As λ grows, the parameters shrink and the curve becomes smoother. A moderate λ brings degree 10
# close to the baseline of 200. With too much, the curve flattens and the model underfits. Far
# beyond the end of our slider, it would be a level line at the mean price.
#
# The training error only rises with λ. So it cannot choose λ: it would always pick 0.
#
# ## The picture to remember

# %%
from helpers import validation_curve

curve = validation_curve(Linear(10), train, validation, lam=lams)
pictures.errors_against_lambda(curve, baseline=200)

# %% [markdown]
# > **With high variance, raise λ. With high bias, lower λ.**
#
# That is the rule for when you have the errors of one model. When you have the whole curve, simply
# go to its lowest point. Just right of it, as at λ = 10, the gap can still be the larger of the two
# distances, though λ is already too high.
#
# Lowering λ helps only if the penalty caused the bias. A straight line stays straight, even at 0.

# %% tags=["claim"]
assert np.abs(models[0].coef_).max() > 2000 and validation.y.max() < 420
assert np.all(np.diff(curve.train) > 0) and errors[best] < 240 and 0.1 <= best <= 3
assert lams[9] == 10 and errors[10] - curve.train[9] > curve.train[9] - 200
assert np.all(np.diff([np.sum(model.coef_**2) for model in models.values()]) < 0)
assert np.allclose(Linear(10, 1e12).fit(*train).predict(validation.x), train.y.mean())

# %% [markdown]
# ## How the fit is computed
#
# For a linear model, the minimum of the penalized cost has a formula. Let $X$ be the table of
# features, with a row for each example and with a column of ones in front for the intercept. Set
# the derivative of the cost to zero, and you get the **regularized normal equation**:
#
# $$\big(X^\top X + \lambda L\big)\,\theta = X^\top y$$
#
# $X^\top$ is the transpose of $X$. $L$ is the identity matrix with its first 1 changed to 0, which
# spares the intercept. This is a system of linear equations for $\theta$. The method is also known
# as **ridge regression**.
#
# Take two houses with $x = -1$ and $x = 1$, and prices of 100 and 300. Then
#
# $$X = \begin{pmatrix} 1 & -1 \\ 1 & 1 \end{pmatrix}, \qquad
# \begin{pmatrix} 2 & 0 \\ 0 & 2 + \lambda \end{pmatrix}
# \begin{pmatrix} \theta_0 \\ \theta_1 \end{pmatrix} =
# \begin{pmatrix} 400 \\ 200 \end{pmatrix}.$$
#
# The intercept is 200, whatever λ is. The slope is $200 / (2 + \lambda)$: it is 100 without a
# penalty, and 50 at $\lambda = 2$.
#
# **Standardize the features first.** The penalty sees only the size of $\theta_j$, and that size
# depends on the feature's unit. An area in square metres needs a larger parameter than the same
# area in square feet, and would be penalized more. `Linear` standardizes every power of $x$ for
# you.
#
# ### Exercise: the regularized normal equation
#
# `X` arrives without the column of ones. Use its features as they are. In numpy, `A @ B` multiplies
# matrices, `A.T` is the transpose, `np.eye(n)` is an identity matrix, and `np.linalg.solve(A, b)`
# solves $A\theta = b$. `np.column_stack([a, B])` puts columns side by side.


# %%
def normal_equation(X, y, lam):
    """X has a row for each example. Return theta, with the intercept first."""
    ...


check("normal_equation", normal_equation)

# %% [markdown]
# <details><summary>Hint</summary>
#
# `np.column_stack([np.ones(len(X)), X])` puts the ones in front. $L$ has as many rows as that new
# table has columns.
#
# </details>
#
# <details><summary>Solution</summary>
#
# ```python
# def normal_equation(X, y, lam):
#     X = np.column_stack([np.ones(len(X)), X])
#     L = np.eye(X.shape[1])
#     L[0, 0] = 0
#     return np.linalg.solve(X.T @ X + lam * L, X.T @ y)
# ```
#
# </details>
#
# ### Exercise: choose λ
#
# Now put the fit inside the selection loop. `train` and `validation` are pairs `(X, y)`. To keep it
# short, this model has **no intercept**: add no column of ones, and let $L$ be the plain identity.
# Its predictions are `X @ theta`.


# %%
def choose_lambda(train, validation, lams):
    """Return the best of the lams, and its J_cv."""
    ...


check("choose_lambda", choose_lambda)

# %% [markdown]
# <details><summary>Hint</summary>
#
# λ appears when you solve for `theta` on the training set. It does not appear in $J_\text{cv}$.
#
# </details>
#
# <details><summary>Solution</summary>
#
# ```python
# def choose_lambda(train, validation, lams):
#     (X, y), (X_cv, y_cv) = train, validation
#     errors = {}
#     for lam in lams:
#         theta = np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)
#         errors[lam] = np.mean((X_cv @ theta - y_cv) ** 2) / 2
#     best = min(errors, key=errors.get)
#     return best, errors[best]
# ```
#
# </details>
#
# ## The same in scikit-learn
#
# Back to real sales. We take 300 houses with all 11 numeric features. Degree 2 adds their 11
# squares and the products of all 55 pairs. That makes 77 features: plenty to overfit with.
#
# The model is `Ridge`, and it calls λ `alpha`. The second scaler standardizes the squares and
# products, so that the penalty treats them all alike.

# %%
import matplotlib.pyplot as plt
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from helpers import load_houses

sales = load_houses().select_dtypes("number").sample(300, random_state=0)
quadratic = Pipeline(
    [
        ("scale", StandardScaler()),
        ("poly", PolynomialFeatures(degree=2)),
        ("rescale", StandardScaler()),
        ("ridge", Ridge()),
    ]
)
folds = KFold(5, shuffle=True, random_state=0)
scoring = "neg_root_mean_squared_error"

# %%
alphas = [0.01, 0.1, 1, 10, 100, 1000]
search = GridSearchCV(quadratic, {"ridge__alpha": alphas}, cv=folds, scoring=scoring)
search.fit(sales.drop(columns="price"), sales.price)
print(f"Best: {search.best_params_}, with an RMSE of {-search.best_score_:.0f}")

plt.semilogx(alphas, -search.cv_results_["mean_test_score"], "o--")
plt.xlabel("λ")
plt.ylabel("validation RMSE (thousands of dollars)")
plt.show()

# %% [markdown]
# The curve turns upward on both sides of the winner, so our list was long enough. **If the winner
# is at an end of your list, make the list longer.** Otherwise you know only where you stopped
# looking.

# %% tags=["claim"]
_X, _lam = sales.drop(columns="price"), search.best_params_["ridge__alpha"]
assert _X.shape[1] == 11 and np.count_nonzero(search.best_estimator_[-1].coef_) == 77
assert alphas[0] < _lam < alphas[-1]
assert np.allclose(search.predict(_X), Linear(2, _lam).fit(_X, sales.price).predict(_X))
assert np.allclose(
    Ridge(2).fit([[-1], [1]], [100, 300]).predict([[0], [1]]), [200, 250]
)

# %% [markdown]
# ## Task: regularize a model of wine
#
# Predict the alcohol content of the 178 wines from all 12 of their other measurements. At degree 2
# that makes 90 features, one for every two wines.
#
# 1. Cross-validate the pipeline `quadratic` with the `folds` from above.
# 2. Try λ = 0.01, 0.1, 1 and 10, and draw the validation RMSE against λ.
# 3. Look at your chart. Add further powers of ten if you need them.
# 4. Return the λ that you choose, and its validation RMSE.

# %%
from sklearn.datasets import load_wine

wines = load_wine(as_frame=True).data


def tune_ridge(X, y):
    """Draw the validation errors. Return the best λ, and its validation RMSE."""
    ...


print(tune_ridge(wines.drop(columns="alcohol"), wines.alcohol))
check("tune_ridge", tune_ridge)

# %% [markdown]
# <details><summary>Hint</summary>
#
# Is the curve still falling at λ = 10? `search.best_score_` is the winner's mean score, which is
# minus its RMSE.
#
# </details>
#
# <details><summary>Solution</summary>
#
# ```python
# def tune_ridge(X, y):
#     alphas = [0.01, 0.1, 1, 10, 100, 1000]
#     grid = {"ridge__alpha": alphas}
#     search = GridSearchCV(quadratic, grid, cv=folds, scoring=scoring).fit(X, y)
#     plt.semilogx(alphas, -search.cv_results_["mean_test_score"], "o--")
#     plt.gca().set(xlabel="λ", ylabel="validation RMSE")
#     plt.show()
#     return search.best_params_["ridge__alpha"], -search.best_score_
# ```
#
# The curve turns only after λ = 100. There the RMSE is about half of what it is at 0.01.
#
# </details>
#
# ## Quiz

# %% tags=["claim"]
from sklearn.base import clone

_wine = clone(search).fit(wines.drop(columns="alcohol"), wines.alcohol)
assert (
    _wine.best_index_ == 4 and np.count_nonzero(_wine.best_estimator_[-1].coef_) == 90
)
assert 0.45 < _wine.best_score_ / _wine.cv_results_["mean_test_score"][0] < 0.55

# %%
quiz("regularization")

# %% [markdown]
# ## Summary
#
# - Regularization adds a penalty on large parameters to the cost that training minimizes.
# - Too small a λ leaves high variance, and too large a λ causes high bias.
# - Choose λ by the validation error, which has no penalty in it.
# - Standardize the features, and do not penalize the intercept.
#
# **In the glossary:** [regularization](glossary.ipynb#Regularization),
# [penalized cost](glossary.ipynb#Penalized-cost),
# [ridge regression](glossary.ipynb#Ridge-regression),
# [decision boundary](glossary.ipynb#Decision-boundary).
#
# **To read**
#
# - James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning*, section 6.2. It
#   also covers the lasso, a penalty that sets some parameters to exactly 0.
# - The scikit-learn guide to
#   [linear models](https://scikit-learn.org/stable/modules/linear_model.html).
#
# **Next:** would more examples help? [05 · Learning curves](05_learning_curves.ipynb)
#
# ## Going further: regularizing a classifier
#
# The same penalty can be added to the log loss. Here are 60 made-up examples with two features.
# Class 1 lies inside a circle, and noise blurs its edge. We fit a logistic regression with
# polynomial features of degree 6.
#
# The line on which the predicted probability is 0.5 is the **decision boundary**. The shading shows
# how sure the model is. **What do you expect** of each at λ = 0, and at the largest λ?

# %%
from helpers import disc

disc_train, disc_validation = disc(60, seed=0), disc(300, seed=1)
labs.boundary_lab(disc_train, disc_validation, degree=6, lams=lams)

# %% [markdown]
# At λ = 0 the boundary twists until every training example is on the correct side. The classes are
# then called **separable**. Doubling $\theta$ keeps that boundary and makes the model surer, so the
# training log loss falls for ever and no best fit exists. Any λ above 0 stops that.
#
# A moderate λ gives a rough circle with a soft edge. A very large λ fades the shading, until every
# example gets nearly the same probability.
#
# scikit-learn's `LogisticRegression` is regularized by default, with λ = 1. From version 1.10 on
# you set λ as `alpha`, just as in `Ridge`. Earlier versions take `C`, which is 1/λ.

# %% tags=["claim"]
from sklearn.linear_model import LogisticRegression

from helpers import Logistic

assert Logistic(6).fit(*disc_train).separable_
assert (
    Logistic(6, 300).fit(*disc_train).predict_proba(disc_validation.x).std(0)[1] < 0.1
)
_theirs = LogisticRegression(tol=1e-8).fit(
    StandardScaler().fit_transform(disc_train.x), disc_train.y
)
assert np.allclose(_theirs.coef_, Logistic(1, lam=1).fit(*disc_train).coef_, atol=1e-4)
