# %% [markdown]
# # 04 · Regularization
#
# A high degree has high variance. Lowering the degree cures that, but in coarse steps. Can we keep
# every term, and turn the model's freedom down smoothly instead?
#
# We can, with one number, λ. This lesson shows what it does and how to choose it. It takes about 40
# minutes, with a good place to pause before "Why scale".

# %%
import numpy as np

from helpers import (
    Linear,
    Logistic,
    Sealed,
    check,
    cost,
    disc,
    load_houses,
    quiz,
    split,
    typical_miss,
    validation_curve,
    wave,
)
from helpers.lessons.regularization.labs import boundary_lab, grid_lab, lambda_lab, map_lab

# %% [markdown]
# ## A price on large coefficients
#
# We start with lesson 03's made-up wave, so that we know the truth: sin(πx), plus noise with a
# standard deviation of 0.3. Even the true curve has J = 0.3²/2 on average, so that is the best we
# can hope for. We picked the seed because it shows the textbook picture.

# %%
train, validation, test = split(*wave(100, noise=0.3, seed=77), shares=(0.15, 0.5, 0.35))
test, hoped = Sealed(test), 0.3**2 / 2

# %% [markdown]
# Fit degree 10 to the 15 training rows, and look at its coefficients θ. There is one for each
# **term**: x, x², and so on up to x¹⁰.

# %%
Linear(10).fit(*train).coef_.round().astype(int).tolist()

# %% [markdown]
# The curve that we are after stays between −1 and 1. To chase the noise, this fit sets terms in
# the hundreds against each other. So let us charge for that. Training will now minimize
#
# > J + (λ/2m) Σ θ²
#
# The second part is the **penalty** that you met in lesson 01, and m is the number of training
# rows. Holding a model back like this is **regularization**. λ ("lambda") sets the price: at 0,
# large coefficients are free. The sum leaves out the **intercept**, the constant that is added to
# every prediction.
#
# For a linear model the minimum has a formula. It is least squares with λ added along a diagonal,
# and is known as *ridge regression*.


# %%
def ridge(terms, y, lam):
    """Return θ, without the intercept."""
    terms = terms - terms.mean(0)  # centring takes the intercept out of the problem
    return np.linalg.solve(terms.T @ terms + lam * np.eye(terms.shape[1]), terms.T @ y)


# %% [markdown]
# Our terms are the powers of x, standardized. `Linear(10, lam=0.16)` does the same sums.


# %%
def standardized(x):
    return (x - x.mean(0)) / x.std(0)


powers = standardized(standardized(train.x)[:, None] ** np.arange(1, 11))
theta = ridge(powers, train.y, lam=0.16)
assert np.allclose(theta, Linear(10, lam=0.16).fit(*train).coef_)
theta.round(1).tolist()

# %% [markdown]
# **Is the penalty part of the error?** No. It steers the training, and then its job is done. A
# prediction is no more wrong because θ is large. Every J that we report, on training rows too, is
# the plain one.

# %%
j = np.mean((train.y.mean() + powers @ theta - train.y) ** 2) / 2
penalty = 0.16 / (2 * len(train.y)) * np.sum(theta**2)
assert np.isclose(j, cost(Linear(10, lam=0.16).fit(*train), *train))
print(f"Training minimized {j:.3f} + {penalty:.3f}. The training J that we report is {j:.3f}.")

# %% [markdown]
# ### Exercise: two costs
#
# Return the number that training minimizes, and then the training error that you would report.


# %%
def two_costs(predicted, y, theta, lam):
    """theta[0] is the intercept. Return (minimized, reported)."""
    ...


check("two_costs", two_costs)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def two_costs(predicted, y, theta, lam):
#     j = np.mean((predicted - y) ** 2) / 2
#     return j + lam / (2 * len(y)) * np.sum(theta[1:] ** 2), j
# ```
#
# </details>

# %% [markdown]
# ## Choosing λ
#
# The four steps of lesson 02 choose λ just as they chose the degree. What matters about λ is its
# order of size, so we try 0 and then keep doubling. **Fit** each candidate, and **score** it.

# %%
lams = [0, 0.01, 0.02, 0.04, 0.08, 0.16, 0.32, 0.64, 1.28, 2.56, 5.12, 10]
models = {lam: Linear(10, lam=lam).fit(*train) for lam in lams}
errors = {lam: cost(model, *validation) for lam, model in models.items()}

# %% [markdown]
# What do you expect as λ grows: will training J rise or fall? At which end is the variance high?

# %%
lambda_lab(models, train, validation, hoped)

# %% [markdown]
# The errors mirror those of lesson 03. Variance is now on the left, where the fit is free to chase
# noise. Bias is on the right, where θ is too small to draw the wave. Training J only rises, so it
# cannot choose: it would always pick 0.
#
# Σ θ² only falls, though a single coefficient may grow for a while as it takes over from others.
# The penalty shrinks coefficients, but does not set them to 0. All ten terms stay in the model.

# %%
assert np.all(np.diff([cost(model, *train) for model in models.values()]) > 0)
assert np.all(np.diff([np.sum(model.coef_**2) for model in models.values()]) < 0)
assert (np.diff(np.abs([model.coef_ for model in models.values()]), axis=0) > 0).any()
assert models[10].coef_.all()

# %% [markdown]
# **Pick** the lowest validation J, and **report** on the test set, with two standard errors.

# %%
best = min(errors, key=errors.get)
x, y = test.open()
row_costs = (models[best].predict(x) - y) ** 2 / 2
margin = 2 * row_costs.std(ddof=1) / np.sqrt(len(y))
print(f"λ = {best} wins. Test J is {row_costs.mean():.3f} ± {margin:.3f}; we hoped for {hoped}.")

# %% [markdown]
# With so few rows the winner depends on the sample. Here is how often each λ wins on 100 others.


# %%
def wave_rows(seed, m=15):
    """Return m new training rows and 50 validation rows."""
    return wave(m, seed=seed), wave(50, seed=1000 + seed)


winners = [validation_curve(Linear(10), *wave_rows(k), lam=lams).best for k in range(100, 200)]
assert sum(0 < lam < 10 for lam in winners) > 75
{lam: winners.count(lam) for lam in lams}

# %% [markdown]
# ## When the winner is at the end
#
# Now the houses. We take 500 sales and all 11 numeric features. Degree 2 adds their squares and
# products, which makes 77 terms, to be fitted on 300 training rows.

# %%
houses = load_houses().select_dtypes("number")


def house_rows(seed):
    sample = houses.sample(500, random_state=seed)
    return split(sample.drop(columns="price"), sample.price)[:2]


house_train, house_validation = house_rows(seed=0)
assert len(Linear(2).fit(*house_train).coef_) == 77
validation_curve(Linear(2), house_train, house_validation, lam=lams)

# %% [markdown]
# The last of the twelve wins. That does not show that 10 is best, only that we stopped looking
# there. So keep doubling. How much further do you expect validation J to fall?

# %%
wider = lams + [10 * 2**k for k in range(1, 9)]
curve = validation_curve(Linear(2), house_train, house_validation, lam=wider)
grid_lab(curve, first=10)

# %% [markdown]
# The curve does turn, well past 10. **If the winner is at an end of the list, extend the list**
# until there is a worse value on each side. The low end is different: λ cannot go below 0. If 0
# or 0.01 wins, try a few values between them.
#
# No list suits every problem. The penalty is divided by m, so let the list grow with m. Going
# up to about 10·m is usually far enough.
#
# Here is what the longer list gained. The exact winner depends on the sample, but most samples
# want more than 10.

# %%
for lam in 0, 10, curve.best:
    error = curve.validation[wider.index(lam)]
    print(f"λ = {lam:>3.0f}: J is {error:.0f}, or typically ${typical_miss(error):.0f},000 off.")

others = [validation_curve(Linear(2), *house_rows(seed), lam=wider).best for seed in range(1, 21)]
assert 10 < curve.best < wider[-1] and np.median(others) > 10 and max(others) < wider[-1]
print(f"On {sum(lam > 10 for lam in others)} of 20 other samples, the best λ is above 10 too.")

# %% [markdown]
# In scikit-learn, λ is the `alpha` of `Ridge`. You add the scaling and the terms yourself.

# %%
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

expand = PolynomialFeatures(2, include_bias=False)
theirs = make_pipeline(StandardScaler(), expand, StandardScaler(), Ridge(alpha=curve.best))
ours = Linear(2, lam=curve.best)
assert np.allclose(
    theirs.fit(*house_train).predict(house_validation.x),
    ours.fit(*house_train).predict(house_validation.x),
)

# %% [markdown]
# ### Exercise: search past the end
#
# Choose λ for `Linear(2)`. Start with the list `lams`. For as long as the largest value tried has
# the lowest validation J, try twice that value as well. Return the winner.


# %%
def search_lambda(train, validation, lams):
    """train and validation are pairs (x, y), and lams is a rising list. Return one λ."""
    ...


check("search_lambda", search_lambda)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def search_lambda(train, validation, lams):
#     while True:
#         best = validation_curve(Linear(2), train, validation, lam=lams).best
#         if best < lams[-1]:
#             return best
#         lams = [*lams, 2 * best]
# ```
#
# </details>

# %% [markdown]
# ## Why scale, and why spare the intercept?
#
# The penalty sees only the size of θ, and that size depends on the units. Measure area in
# thousands of square feet, and its θ must be 1,000 times as large to say the same thing. That costs
# a million times the penalty. Here is one λ at work on the same houses, in two units.


# %%
def dollars_per_square_foot(unit, lam):
    """Fit price on area, measured in units of this many square feet."""
    return 1000 * ridge(house_train.x[["area"]].to_numpy() / unit, house_train.y, lam)[0] / unit


print(f"No penalty:                    ${dollars_per_square_foot(1, lam=0):.0f} per square foot")
print(f"λ = 100, in square feet:       ${dollars_per_square_foot(1, lam=100):.0f}")
print(f"λ = 100, in thousands of them: ${dollars_per_square_foot(1000, lam=100):.0f}")

# %% [markdown]
# In one unit the penalty does nothing, and in the other it takes away about half of the slope.
# With several features, their units would decide which are held back. Standardizing gives each
# the same spread, so that all pay the same price.
#
# The intercept only sets the level of the predictions. It cannot bend the curve toward noise, and
# a penalty on it would drag every price toward \$0. Left free, it lets a huge λ fall back on
# something sensible: the mean price.

# %%
flat = Linear(2, lam=1e12).fit(*house_train).predict(house_validation.x)
assert np.allclose(flat, house_train.y.mean())
print(f"With a huge λ, every house is priced at ${flat.mean():.0f},000.")

# %% [markdown]
# ## Degree and λ together
#
# Back to the made-up wave. We now have two ways to hold a model back, and can score every pair.

# %%
by_degree = {d: validation_curve(Linear(d), train, validation, lam=lams) for d in range(1, 11)}

# %% [markdown]
# Do you expect one good pair, or many? Can any λ rescue degree 1?

# %%
map_lab(by_degree, train, validation)

# %% [markdown]
# On this sample, many pairs are nearly as good as the best. A middling degree needs little λ or
# none, and degree 10 needs some. No λ rescues degrees 1 and 2: their fault is bias, and a penalty
# only takes freedom away. The lowest J is even below what we hoped for. These 50 validation
# rows happen to be easy: the true curve scores lower still. And any winner of 120 scores flatters.

# %%
table = np.array([each.validation for each in by_degree.values()])
assert (table < 1.25 * table.min()).sum() > 20 and table[:2].min() > 2 * table.min()
assert table[-1].min() < 1.25 * table.min() < table[-1, 0]
assert table[2:6, 0].min() < 1.25 * table.min() and table.min() < hoped
assert np.mean((np.sin(np.pi * validation.x) - validation.y) ** 2) / 2 < table.min()

# %% [markdown]
# So could you always take degree 10, and tune only λ? Let us see how often that comes within a
# quarter of the lowest J on the map.


# %%
def ten_will_do(parts):
    lowest = [validation_curve(Linear(d), *parts, lam=lams).validation.min() for d in range(1, 11)]
    return lowest[-1] < 1.25 * min(lowest)


few, many = (sum(ten_will_do(wave_rows(seed, m)) for seed in range(50)) for m in (15, 60))
assert few < 35 and many > 42
print(f"Of 50 other samples: {few} with 15 training rows, and {many} with 60.")

# %% [markdown]
# With enough rows, a generous degree and a tuned λ nearly always do well. With very few, λ often
# cannot make up for too high a degree, so search both.

# %% [markdown]
# ## The same for classes
#
# As in lesson 01, `Logistic` predicts the chance that a row is in class 1, and its J is the log
# loss. The penalty is the same. The **decision boundary** is the line along which the chance is one
# half.
#
# These rows, the *disc*, are made up too. Class 1 lies inside a circle, and noise blurs its edge.

# %%
disc_train, disc_validation = split(*disc(360, seed=0), shares=(1 / 6, 5 / 6))
disc_curve = validation_curve(Logistic(6), disc_train, disc_validation, lam=wider)

# %% [markdown]
# Degree 6 on 60 rows can draw far more than a circle. What shape do you expect at λ = 0? What
# will a very large λ do to the shading, which shows how sure the model is?

# %%
boundary_lab(Logistic(6), disc_curve, disc_train, disc_validation)

# %% [markdown]
# At λ = 0 the boundary twists until every training row is on its own side. Such classes are
# called **separable**. Doubling θ then keeps the boundary and makes each answer surer, so
# training J falls for ever and no best fit exists. Any λ above 0 stops that.
#
# A moderate λ gives a rough circle with a soft edge. A very large one fades the shading, until
# every row gets nearly the same chance.
#
# In scikit-learn's `LogisticRegression` the setting is `C` = 1/λ, so a **small** `C` is a strong
# penalty. It is on by default, at `C=1`.

# %%
assert Logistic(6).fit(*disc_train).separable_ and 0 < disc_curve.best < wider[-1]
assert (
    Logistic(6, lam=wider[-1]).fit(*disc_train).predict_proba(disc_validation.x)[:, 1].std() < 0.05
)

# %% [markdown]
# ## Quiz

# %%
quiz("regularization")

# %% [markdown]
# ## Recap
#
# - Training minimizes J plus a penalty on θ. The errors that you report leave the penalty out.
# - Too small a λ leaves variance, and too large a λ adds bias. Choose it on validation rows.
# - Standardize the features, spare the intercept, and extend the list if its last value wins.
#
# Next: would more rows help?
# [05 · Learning curves](05_learning_curves.ipynb)
