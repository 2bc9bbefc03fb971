# %% [markdown]
# # 07 · What to try next
#
# In lesson 00 you bet on one of six remedies for a model that priced houses badly. Now you can do
# better than a bet. Each remedy is meant for one of the two faults.
#
# | Remedy | Cures | Because it |
# |---|---|---|
# | more examples | high variance | lets the noise average out |
# | fewer features | high variance | leaves fewer ways to follow the noise |
# | higher λ | high variance | holds the parameters back |
# | more features | high bias | gives the model facts that it lacked |
# | polynomial features | high bias | lets the model bend |
# | lower λ | high bias | sets the parameters free |
#
# **After this lesson you will be able to**
#
# - name a model's fault from its curves, pick a remedy, and measure what it gains,
# - study a model's worst mistakes to find the feature that it lacks,
# - do all of that in scikit-learn, on a table with text and missing values.
#
# Allow about 35 minutes, and 60 more for the exercises and the task. A game, the clinic, follows.

# %%
import numpy as np

from helpers import Linear, check, cost, load_houses, quiz, split
from helpers.lessons.what_to_try_next import labs, pictures

# %% [markdown]
# ## The picture to remember

# %%
pictures.symptom_to_remedy()

# %% [markdown]
# The two symptoms are the two distances of lesson 03. With $J_\text{baseline}$ for the baseline
# level of performance, they add up to all that there is to gain:
#
# $$J_\text{cv} - J_\text{baseline} =
# \underbrace{J_\text{train} - J_\text{baseline}}_\text{points to bias} \; + \;
# \underbrace{J_\text{cv} - J_\text{train}}_\text{points to variance}$$
#
# Say that the baseline is 300, the training error 700 and the validation error 750. Of the 450 that
# there is to gain, 400 point to bias and 50 to variance. So you work on the bias.
#
# ## Step 1: name the fault
#
# Here are three models of the house prices. You are not told how they were built. As in lesson 05,
# the baseline is an imagined appraiser with $J = 300$. We picked the split for clear cases.
#
# For each case, write down its fault and the remedy that **you expect** to help most. Read the
# learning curve first. Then use the curve against λ to see whether λ is to blame.

# %%
houses = load_houses()
six = ["area", "year_built", "fireplaces", "bedrooms", "baths", "month_sold"]
reserve = ["quality", "basement", "garage_cars"]
train, validation = split(
    houses[six + reserve], houses.price, shares=(0.7, 0.3), seed=1
)

labs.cases_lab(train, validation, baseline=300)

# %% [markdown]
# <details><summary>Answers. Open this when you have written down all three.</summary>
#
# - **A has high variance.** Its training error is below the baseline, and the gap is wide. It has
#   polynomial features of degree 2, and only 60 examples.
# - **B has high bias, and λ is not to blame.** Both errors are high, and a lower λ changes nothing.
#   It needs better features. This is the model of lesson 00.
# - **C has high bias from too large a λ.** Both errors are high, and both fall when λ does. It is
#   model B with λ = 3,000. Its errors also fall with more examples, which weaken the penalty.
#
# </details>
#
# ## Step 2: try a remedy, and measure it
#
# A diagnosis tells you which three remedies are worth trying. It does not promise that each will
# work. So change **one thing**, fit again, and compare on the same validation set.


# %%
def measure(features, m, degree, lam):
    X, y = train.x[features][:m], train.y[:m]
    model = Linear(degree, lam).fit(X, y)
    j_train, j_cv = cost(model, X, y), cost(model, validation.x[features], validation.y)
    print(f"J_train = {j_train:4.0f}   J_cv = {j_cv:4.0f}")


measure(six, m=60, degree=2, lam=0.3)  # case A
measure(six, m=120, degree=2, lam=0.3)  # with more examples

# %% [markdown]
# Twice the examples nearly halve the validation error of case A. In the notebook, change the last
# line to try a remedy of your own.
#
# The next lab does this for every case and every remedy. Where a remedy can be mild or strong, it
# tries a few strengths and keeps the best. It counts features as **terms**: a term is one column
# that the model fits, be it a feature, a power or a product. To have fewer features, it keeps the
# terms that follow the price most closely.
#
# Try the remedies that you wrote down. Then try one for the wrong fault: **what do you expect**, no
# change or harm?

# %%
labs.remedy_lab(train, validation, baseline=300)

# %% [markdown]
# All three remedies for variance help case A. For case B, more features and polynomial features
# help, and a lower λ does not. For case C, a lower λ is the best remedy, and it costs nothing.
#
# **A remedy for the wrong fault can do harm.** Polynomial features multiply the error of case A,
# and fewer features make case B worse.
#
# After each remedy, read the errors again. With a lower λ, case C simply becomes case B, and there
# is more to do.

# %% tags=["claim"]
from helpers import REMEDIES, Plan, Project

assert labs.CASES["A"] == Plan(60, 6, 2, 0.3) and labs.CASES["B"] == Plan(
    1000, 6, 1, 10
)
assert labs.CASES["C"] == Plan(1000, 6, 1, 3000)
_cases = [Project(train, validation, plan) for plan in labs.CASES.values()]
_a, _b, _c = ({r: p.after(r).error / p.error for r in REMEDIES} for p in _cases)
_seen = [cost(case.model, *case.train) for case in _cases]
assert _seen[0] < 300 and _cases[0].error > 5 * _seen[0] and min(_seen[1:]) > 750
assert all(_cases[k].error < 1.1 * _seen[k] for k in (1, 2))
assert max(_a[r] for r in ("fewer_features", "more_regularization")) < 0.8
assert 0.5 < _a["more_rows"] < 0.6 and _a["polynomial_features"] > 4
assert max(_b["more_features"], _b["polynomial_features"]) < 0.85
assert abs(_b["less_regularization"] - 1) < 0.01 and _b["fewer_features"] > 1.1
assert min(_c, key=_c.get) == "less_regularization"
assert np.isclose(
    _c["less_regularization"] * _cases[2].error, _cases[1].error, rtol=0.02
)

# %% [markdown]
# ## Step 3: study the mistakes
#
# Case B needs more features. But which? No curve can tell you that. You have to look at the
# examples that the model gets most wrong, which is called **error analysis**.
#
# Recall that a residual is the real price minus the predicted one. Here are the ten validation
# houses with the largest residuals, with two facts that the model was not given. What do they have
# in common? For comparison, a middling house has a quality of 6 out of 10, and a basement of about
# 1,000 square feet.

# %%
model_b = Linear(degree=1, lam=10).fit(train.x[six][:1000], train.y[:1000])
residuals = validation.y - model_b.predict(validation.x[six])

table = validation.x[["area", "quality", "basement"]].astype(int)
table["residual"] = residuals.round().astype(int)
# the ten largest, whatever their sign
mistakes = table.sort_values("residual", key=abs, ascending=False).head(10)
print(mistakes.to_string(index=False))

# %% [markdown]
# All of them sold for far more than predicted. They have a high quality and a large basement. The
# model cannot tell a fine house from a plain one of the same size and age.
#
# Ten houses give you a hunch. To test it, plot all the residuals against the suspect. If it had
# nothing to add, their mean would stay near 0 from left to right. The lab also fits the model again
# with that column. **What do you expect** of each suspect?

# %%
suspects = ["condition", "lot", "garage_cars", "basement", "quality"]
labs.residuals_lab(train, validation, houses[suspects])

# %% [markdown]
# The residuals climb most with the quality and the basement, and those two lower the error most.
# **If the residuals slope against a column that the model lacks, try adding it.** Begin with the
# clearest slope. And if they curve against a feature that the model already uses, try polynomial
# features.
#
# Do this on the validation set, and never on the test set. If you pick features by studying the
# mistakes on the test set, its error is no longer fair.

# %% tags=["claim"]
_fine = (mistakes.residual > 0) & (mistakes.quality >= 8) & (mistakes.basement > 1400)
assert _fine.all() and houses.quality.median() == 6
assert abs(houses.basement.median() - 1000) < 50
_after = []
for _name in suspects:
    _X, _new = (houses.loc[part.x.index, [*six, _name]] for part in (train, validation))
    _after.append(
        cost(Linear(1, 10).fit(_X[:1000], train.y[:1000]), _new, validation.y)
    )
_slopes = houses[suspects].corrwith(table.residual)
assert max(_after[-2:]) < min(_after[:-2]) and min(_slopes[-2:]) > max(_slopes[:-2])

# %% [markdown]
# ### Exercise: residuals by group
#
# `groups` holds a label for each house, such as its quality. Return the mean residual of each
# group, from the lowest label to the highest. `np.unique(groups)` lists the labels in that order.


# %%
def residuals_by_group(predicted, y, groups):
    """All three are 1-D arrays. Return a list with one mean for each group."""
    ...


check("residuals_by_group", residuals_by_group)

# %% [markdown]
# <details><summary>Hint</summary>
#
# `residuals[groups == label]` picks the residuals of one group. Keep their signs.
#
# </details>
#
# <details><summary>Solution</summary>
#
# ```python
# def residuals_by_group(predicted, y, groups):
#     residuals = y - predicted
#     means = []
#     for label in np.unique(groups):
#         means.append(residuals[groups == label].mean())
#     return means
# ```
#
# </details>
#
# ### Exercise: measure each candidate feature
#
# `train` and `validation` are pairs `(X, y)`. The current model is linear, with an intercept and no
# penalty, and it uses the columns of `X` whose numbers are in the list `used`. Try each column in
# `candidates` on its own, together with those, and return a list with each one's $J_\text{cv}$.
#
# `X[:, columns]` picks columns. `np.linalg.lstsq(A, y)[0]` gives the `theta` for which `A @ theta`
# is closest to `y`.


# %%
def try_features(train, validation, used, candidates):
    """Return a list with J_cv for each candidate."""
    ...


check("try_features", try_features)

# %% [markdown]
# <details><summary>Hint</summary>
#
# `used + [candidate]` is a new list of columns. For the intercept, put a column of ones in front,
# as in lesson 04. Do the same to the training set and to the validation set.
#
# </details>
#
# <details><summary>Solution</summary>
#
# ```python
# def try_features(train, validation, used, candidates):
#     (X, y), (X_cv, y_cv) = train, validation
#     errors = []
#     for candidate in candidates:
#         columns = used + [candidate]
#         A = np.column_stack([np.ones(len(X)), X[:, columns]])
#         A_cv = np.column_stack([np.ones(len(X_cv)), X_cv[:, columns]])
#         theta = np.linalg.lstsq(A, y)[0]
#         errors.append(np.mean((A_cv @ theta - y_cv) ** 2) / 2)
#     return errors
# ```
#
# </details>
#
# ## The same in scikit-learn
#
# Here is the whole method from start to finish. (For a file of your own, begin with
# `import pandas as pd` and `table = pd.read_csv("my_file.csv")`.) First we set a test set aside.
# Then we write one function that cross-validates a model and prints both errors.

# %%
import matplotlib.pyplot as plt
from sklearn.compose import ColumnTransformer
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Ridge
from sklearn.metrics import root_mean_squared_error
from sklearn.model_selection import (
    KFold,
    LearningCurveDisplay,
    cross_val_predict,
    cross_validate,
    train_test_split,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, PolynomialFeatures, StandardScaler

X_rest, X_test, y_rest, y_test = train_test_split(
    houses.drop(columns="price"), houses.price, test_size=0.2, random_state=0
)
folds = KFold(5, shuffle=True, random_state=0)
scoring = "neg_root_mean_squared_error"


def show_errors(model, X, y):
    scores = cross_validate(
        model, X, y, cv=folds, scoring=scoring, return_train_score=True
    )
    train, validation = -scores["train_score"].mean(), -scores["test_score"].mean()
    print(f"RMSE: {train:.1f} in training, {validation:.1f} in validation")


# %% [markdown]
# Real tables need two more tools.
#
# - **Missing values.** Most models refuse a table with empty cells. `SimpleImputer` fills each with
#   the mean of its column. That is called **imputation**.
# - **Categories.** A neighbourhood is a name, and not a number. **One-hot encoding** gives each
#   name a column of its own, which is 1 for the houses in that neighbourhood and 0 for the others.
#
# A `ColumnTransformer` sends each kind of column through its own steps, and drops the columns that
# you do not name.


# %%
def prepare(numbers, categories, degree):
    for_numbers = make_pipeline(
        SimpleImputer(), StandardScaler(), PolynomialFeatures(degree), StandardScaler()
    )
    for_categories = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    return ColumnTransformer(
        [("numbers", for_numbers, numbers), ("categories", for_categories, categories)]
    )


def make_model(numbers, categories, degree, lam):
    return make_pipeline(prepare(numbers, categories, degree), Ridge(alpha=lam))


first_model = make_model(six, [], degree=1, lam=10)
show_errors(first_model, X_rest, y_rest)

# %% [markdown]
# The errors are close together. But are they high? At work there is often no appraiser to ask. Then
# take your baseline from a competing model. **Gradient boosting** is a good one for tables: it
# finds bends and products by itself. Give it every column that you have.

# %%
numeric = list(X_rest.select_dtypes("number").columns)
everything = prepare(numeric, ["neighborhood", "central_air"], degree=1)
boosting = make_pipeline(everything, HistGradientBoostingRegressor())
scores = cross_validate(boosting, X_rest, y_rest, cv=folds, scoring=scoring)
print(f"Baseline: an RMSE of about {-scores['test_score'].mean():.0f}")

# %% [markdown]
# Our training error is far above that, so the fault is high bias. For error analysis,
# `cross_val_predict` gives each house the prediction from the fit that did not see it.

# %%
predicted = cross_val_predict(first_model, X_rest, y_rest, cv=folds)
plt.scatter(X_rest.quality, y_rest - predicted, alpha=0.2)
plt.axhline(0, color="black")
plt.xlabel("quality")
plt.ylabel("residual (thousands of dollars)")
plt.show()

# %% [markdown]
# There is the slope again, and a bend as well. So we try the remedies for bias. The other columns
# are in our table already, so they cost nothing. We add the three in reserve, then the
# neighbourhood, and then degree 2, and measure each step.

# %%
nine = six + reserve
show_errors(make_model(nine, [], degree=1, lam=10), X_rest, y_rest)
show_errors(make_model(nine, ["neighborhood"], degree=1, lam=10), X_rest, y_rest)
show_errors(make_model(nine, ["neighborhood"], degree=2, lam=10), X_rest, y_rest)

# %% [markdown]
# Each step lowered the validation error. It is now near the baseline, and the gap is small. So we
# stop, fit that model on all the folds, and use the test set for the first and only time.
#
# (If your own model stays far above its baseline, it may need the products of a category and a
# number. "Going further" shows how.)

# %%
final = make_model(nine, ["neighborhood"], degree=2, lam=10).fit(X_rest, y_rest)
print(f"Test RMSE: {root_mean_squared_error(y_test, final.predict(X_test)):.1f}")

# %% tags=["claim"]
from helpers.lessons.common.validating import rmses

_near = ["neighborhood"]
_steps = [(six, [], 1), (nine, [], 1), (nine, _near, 1), (nine, _near, 2)]
_errors = np.array([rmses(make_model(*step, 10), X_rest, y_rest) for step in _steps])
assert _errors[0, 0] > 35 and _errors[0, 1] < 1.05 * _errors[0, 0]
assert np.all(np.diff(_errors[:, 1]) < 0)
assert _errors[-1, 1] < 1.12 * min(_errors[-1, 0], -scores["test_score"].mean())
_by_quality = (y_rest - predicted).groupby(X_rest.quality).mean()
assert _by_quality[10] - _by_quality[7] > 3 * abs(_by_quality[7] - _by_quality[4])

# %% [markdown]
# ## Task: improve a model of used cars
#
# A dealer prices used cars with a linear model of their age, mileage and horsepower. The table is
# made up, and its prices are in thousands of dollars. An expert reaches an RMSE of about 1. The
# dealer would be content with 1.5.

# %%
from helpers.lessons.what_to_try_next.cars import used_cars

cars, car_prices = used_cars()
dealers_model = make_model(["age", "mileage", "horsepower"], [], degree=1, lam=1)
print(cars.head(3).to_string())

# %% [markdown]
# This time the remedies are yours to choose.
#
# 1. Draw the learning curve of `dealers_model`, and name its fault.
# 2. Try remedies one at a time, and measure each.
# 3. Return the fault, `"bias"` or `"variance"`, and your best model.
#
# `check` fits your model on this table, and tests it on cars that you have not seen.


# %%
def improve_model(X, y):
    """Draw the dealer's learning curve. Return its fault, and a better model."""
    ...


improve_model(cars, car_prices)
check("improve_model", improve_model)

# %% [markdown]
# <details><summary>Hint</summary>
#
# Which columns does the dealer's model ignore? Does a car lose as much value in its tenth year as
# in its first? Plot the residuals against the age to see. You will need more than one remedy.
#
# </details>
#
# <details><summary>Solution</summary>
#
# ```python
# def improve_model(X, y):
#     LearningCurveDisplay.from_estimator(
#         dealers_model, X, y, cv=folds, scoring=scoring, negate_score=True
#     )
#     plt.axhline(1, color="gray", linestyle=":")
#     plt.show()
#     numbers = ["age", "mileage", "horsepower"]
#     show_errors(dealers_model, X, y)
#     show_errors(make_model(numbers, ["kind"], degree=1, lam=1), X, y)
#     better = make_model(numbers, ["kind"], degree=2, lam=1)
#     show_errors(better, X, y)
#     return "bias", better
# ```
#
# The curves meet at about four times the expert's error, so the fault is bias. Adding the kind of
# car helps most, but it is not enough. A second degree lets the price fall quickly at first and
# slowly later. The colour adds nothing.
#
# </details>
#
# ## Quiz

# %% tags=["claim"]
_numbers = ["age", "mileage", "horsepower"]
_tries = [([], 1), ([], 2), (["kind"], 1), (["kind"], 2), (["kind", "colour"], 2)]
_cv = [rmses(make_model(_numbers, *each, 1), cars, car_prices)[1] for each in _tries]
assert 3.7 < _cv[0] < 4.6 and _cv[1] > _cv[2] > 1.5 > _cv[3] and _cv[4] > 0.99 * _cv[3]

# %%
quiz("what_to_try_next")

# %% [markdown]
# ## The clinic

# %% [markdown] tags=["site"]
# The clinic is a game. You buy measurements of a sick model, name its fault, and treat it.

# %% [markdown] tags=["notebook"]
# Now practise on a budget. Each patient is a model on made-up data, and you have ten coins.
#
# 1. **Measure.** Buy the two errors, a learning curve, or a curve against λ. The baseline is given.
# 2. **Name the fault**: bias, variance, both, or fine.
# 3. **Treat.** A remedy is really carried out, and cannot be undone. You then see the **true
#    error**, on thousands of new examples. At work you would have to do without that.
# 4. **Finish**, to see the best treatment beside yours.
#
# You score a point for each percent of the true error that you remove, less one for each coin that
# you spend. Some patients need two remedies, and some need none.

# %%
from helpers import Clinic

Clinic(seed=0)

# %% [markdown] tags=["notebook"]
# <details><summary>Advice. Open this after a few patients.</summary>
#
# Buy the two errors first. With either fault, the curve against λ tells you whether λ is to blame.
# Bias that no λ cures is a missing bend or a missing feature. The curves cannot tell those apart,
# so try the cheaper remedy first.
#
# </details>

# %% [markdown]
# ## Summary
#
# 1. **Set a test set aside**, and find a baseline.
# 2. **Measure** the training error and the validation error. Draw their curves.
# 3. **Name the fault.** A training error far above the baseline is bias. A wide gap is variance.
# 4. **Try a remedy for that fault**, the cheapest first. Change one thing, and measure again.
# 5. **Study the worst mistakes** to find the features that the model lacks.
# 6. **Report the test error**, once.
#
# **In the glossary:** [error analysis](glossary.ipynb#Error-analysis),
# [residual](glossary.ipynb#Residual), [one-hot encoding](glossary.ipynb#One-hot-encoding),
# [imputation](glossary.ipynb#Imputation), [gradient boosting](glossary.ipynb#Gradient-boosting),
# [interaction](glossary.ipynb#Interaction).
#
# **To read**
#
# - Ng, *Machine Learning Yearning*, chapters 14 to 19 on error analysis, and 23 to 27 on remedies.
# - The scikit-learn guide to [missing values](https://scikit-learn.org/stable/modules/impute.html).
#
# **Next:** [08 · Your own data](08_your_own_data.ipynb) applies all this to a file of yours, with a
# tool that runs the measurements for you.
#
# ## Going further
#
# ### Products of a category and a number
#
# Sometimes the residuals fall into separate bands, with one band for each category. Then a
# feature's effect depends on the category: a square foot may be worth more in one neighbourhood
# than in another. That is called an **interaction**, and the product of the two features captures
# it. `make_model` multiplies only numbers with numbers. To multiply all the features, put the
# polynomial step after the encoding.

# %%
area_and_place = prepare(["area"], ["neighborhood"], degree=1)
plain = make_pipeline(area_and_place, Ridge())
with_products = make_pipeline(area_and_place, PolynomialFeatures(2), Ridge())
show_errors(plain, X_rest, y_rest)
show_errors(with_products, X_rest, y_rest)

# %% tags=["claim"]
assert rmses(with_products, X_rest, y_rest)[1] < 0.97 * rmses(plain, X_rest, y_rest)[1]

# %% [markdown]
# ### Exceptions to the table of remedies
#
# The table is a good first guide, but the lab of step 2 shows two exceptions. A lower λ is a remedy
# for bias, yet it does nothing for case B, whose bias has another cause. More examples are a remedy
# for variance, yet they help case C. They weaken its penalty, as lesson 05 explains.
#
# This is why you measure a remedy, even when you are sure of the fault.

# %% tags=["claim"]
assert _c["more_rows"] < 0.85
