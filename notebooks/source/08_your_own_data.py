# %% [markdown]
# # 08 · Your own data
#
# So far every table came clean. A real file has missing values, codes and columns that should not
# be there. How do you get from such a file to a model whose predictions you can trust?
#
# **After this lesson you will be able to**
#
# - check a table for the traps that make a validation error wrong,
# - go from a file to advice, a better model and predictions for new rows,
# - choose folds that fit examples which come in groups, or in time order.
#
# Allow about 40 minutes, and 30 more for the exercises and the task. Bring a CSV file or a
# spreadsheet if you have one.

# %%
import numpy as np
import pandas as pd

from helpers import Linear, Rows, check, cost, diagnose, quiz, read_table
from helpers.lessons.your_own_data.labs import holdout_lab, table_lab
from helpers.lessons.your_own_data.messy import messy_file, messy_test_file

# %% [markdown]
# ## A messy file
#
# We took 600 real Ames sales and **messed them up on purpose**. Look at any new file as plain text
# first. What here would trip up a program?

# %%
messy = messy_file(seed=0)
print(*messy.read_text().splitlines()[:10], sep="\n")

# %% [markdown]
# There is a title above the header. Semicolons separate the cells, and commas mark the decimals. A
# `?` stands for a missing value, and `YES` is meant to be `yes`.
#
# `diagnose` reads such a file, cleans it, and then does what you did by hand in
# [lesson 07](07_what_to_try_next.ipynb): it names the fault, and measures the remedies that it can
# try. Its advice is only as good as its reading of the table. So we begin with the **column
# summary**, which says what each column was read as, and how it was used.

# %%
report = diagnose(messy, target="price")
report.column_summary

# %% [markdown]
# Read it line by line. Did the numbers come out as numbers? Are the ranges plausible? Why were two
# columns left out?
#
# ## Four traps
#
# | Trap | In this file | What `diagnose` does |
# |---|---|---|
# | an **id** | `sale` names each row, and says nothing about it. | It leaves the column out. |
# | a **sentinel** | A year of −999 is a code for "unknown". | It counts the value as missing. |
# | a **leak** | `tax` is worked out from the price. | It leaves the column out. |
# | **duplicates** | 40 were entered again, with new ids. | It keeps each pair in one fold. |
#
# A leak is the most dangerous of these. `keep` makes `diagnose` use a column anyway. **What do you
# expect** of the validation error if we keep the tax?

# %%
leaky = diagnose(messy, target="price", keep="tax")
print(f"Without the tax, the RMSE is {report.metrics['rmse']:.1f} thousand dollars.")
print(f"With the tax, it is {leaky.metrics['rmse']:.1f}.")

# %% tags=["claim"]
_sales = read_table(messy)
assert _sales.sale.nunique() == len(_sales) and _sales.year_built.min() == -999
assert np.allclose(_sales.tax, 1.6 * _sales.price, atol=0.01)
assert _sales.drop(columns="sale").duplicated().sum() == 40
assert [name for name in _sales if name not in report.columns] == [
    "sale",
    "price",
    "tax",
]
_kinds = {each.kind for each in report.findings}
assert _kinds == {"spelling", "id", "sentinel", "leak", "duplicates"}
assert leaky.metrics["rmse"] < report.metrics["rmse"] / 10

# %% [markdown]
# The model looks almost perfect, and it is useless: nobody knows the tax before the price. No way
# of splitting the examples can reveal that, because the validation set holds the tax too.
#
# `diagnose` catches a leak only if it reproduces the target almost exactly. A rougher one looks
# like a good feature. So ask of every column: **will I know this when I have to predict?** If not,
# list it in `drop`.
#
# ## Three sliders on the file
#
# The model is `Linear(degree=1, lam=1)`, with categories one-hot encoded and missing values filled
# in. Each panel below shows both errors along one slider, while the other two sliders stay where
# they are. The errors come from ten folds, so $m$ goes up to nine tenths of the 640 rows.
#
# **What do you expect:** which slider will lower the validation error the most?

# %%
table_lab(report)

# %% [markdown]
# At degree 1 the two errors are close together, and neither a lower λ nor the last doubling of $m$
# gains much. Degree 2 lowers both errors, so degree 1 has high bias. Go on to degree 4, and the gap
# opens: now the model has high variance, and a higher λ helps.
#
# ## The report
#
# `diagnose` has moved those sliders for you. For each change it reports the **gain**, which is the
# share of today's validation error that the change removes:
#
# $$\text{gain} = 1 - \frac{J_{cv} \text{ after the change}}{J_{cv} \text{ today}}$$
#
# If $J_{cv}$ falls from 800 to 600, the gain is 25%. A negative gain means that the change does
# harm. Each gain is an estimate, so it comes with a **90% interval**, in which the true gain
# probably lies. If that reaches below 0, the change may not help at all.
#
# Beside the RMSE you will see two more metrics. MAE is the mean absolute error. R² is the share of
# a dummy model's error that the model removes.
#
# The verdict needs a baseline, and you gave none. So `diagnose` estimates one, from how much of the
# error a more flexible model removes.
#
# The decision stands first. The chart at the end has a line for each change.
# **This is the picture to remember.**

# %%
report

# %% tags=["claim"]
_at, _m = (_grid := report.grid()).errors, max(_grid.sizes)
_half = sorted(_grid.sizes)[-2]
assert _at(1, 1, _m)[0] > 0.9 * _at(1, 1, _m)[1]
assert (
    min(_at(1, 0.01, _m)[1] / _at(1, 1, _m)[1], _at(1, 1, _m)[1] / _at(1, 1, _half)[1])
    > 0.95
)
assert np.all(np.less(_at(2, 1, _m), 0.9 * np.array(_at(1, 1, _m))))
assert (
    _at(4, 1, _m)[0] < 0.6 * _at(4, 1, _m)[1] and _at(4, 100, _m)[1] < _at(4, 1, _m)[1]
)
assert (report.verdict, report.advice) == ("bias", "polynomial_features")
assert (
    report.best.name == "log_target"
    and "1 to 2 and λ from 1 to 10" in report.best.setting
)
assert 0 < report.best.gain - report.remedies[0].gain < 0.05

# %% [markdown]
# The report agrees with the sliders: the fault is bias, and of the six remedies, polynomial
# features help most. Beyond the six, it tried two more changes. One is gradient boosting, from
# lesson 07. The other is to predict the **logarithm** of the price, and convert back. That often
# helps when a target is *skewed*: most prices are moderate, and a few are very high. Here the
# logarithm, with degree 2 and a higher λ, comes out just ahead. So the report names it first.
#
# ## A better model
#
# `report.fit()` carries out the best change, and fits that model on all the examples. With
# `improved=False` you get today's model instead.

# %%
better = report.fit()
today = report.fit(improved=False)
print(*better.named_steps, sep=" → ")

# %% [markdown]
# Both are scikit-learn pipelines, and they begin with the cleaning. They **read** the columns as in
# the first file, **encode** the categories, and **fill** each missing value with the training
# median. Then they **clip** a value that lies far outside the training range, where a polynomial
# would explode.
#
# So you can give them rows as raw as the first. The columns may come in any order.

# %%
offers = pd.DataFrame(
    {
        "quality": [5, 8],
        "area": [1100, 2200],
        "year_built": [1955, -999],
        "basement": ["?", 1200],
        "central_air": ["no", "YES"],
    }
)
offers.assign(predicted_price=better.predict(offers).round())

# %% [markdown]
# Is the better model really better? It won among many candidates, so its validation error is too
# optimistic, as in lesson 02. We have kept another 600 sales as a test set, and open it once.

# %%
test = read_table(messy_test_file(seed=0))
for name, model in ("Today's model", today), ("The better model", better):
    rmse = np.sqrt(np.mean((model.predict(test) - test.price) ** 2))
    print(f"{name} has a test RMSE of {rmse:.1f} thousand dollars.")

# %% tags=["claim"]
assert len(test) == 600
assert cost(better, test, test.price) < 0.85 * cost(today, test, test.price)

# %% [markdown]
# The gain holds on sales that played no part in the choice.
#
# ### Exercise: prepare a column of new examples
#
# Write a simple version of the fill and clip steps. Replace each missing value in `new` by the
# median of `train`. Raise values below the smallest training value to it, and lower those above the
# largest. A missing value is `np.nan`, and `train` has some too.


# %%
def fill_and_clip(train, new):
    """Both are arrays of one feature. Return the prepared values of new."""
    ...


check("fill_and_clip", fill_and_clip)

# %% [markdown]
# <details><summary>Hint</summary>
#
# `np.isnan` marks the missing values. Take the known training values first: the median, the minimum
# and the maximum all come from them, and none from `new`. Then see `np.where` and `np.clip`.
#
# </details>
#
# <details><summary>Solution</summary>
#
# ```python
# def fill_and_clip(train, new):
#     known = train[~np.isnan(train)]
#     median = np.median(known)
#     filled = np.where(np.isnan(new), median, new)
#     return np.clip(filled, known.min(), known.max())
# ```
#
# </details>
#
# ## Examples that come in groups
#
# Every gain in the report rests on the folds. Shuffled folds assume that the examples have nothing
# to do with each other. That fails for a **group**: examples that share something which new ones
# will not. Think of the visits of one patient, or the photos from one camera.
#
# To know the truth, we make up the data. Price is a straight line in area, plus a quirk of each
# house, plus a little noise. We see 12 houses, each sold five times, and want to price *other*
# houses. Here and in the next section, we picked a seed that shows the usual outcome.


# %%
def resales(houses, times, seed):
    """Return the sales, and which house each is of."""
    rng = np.random.default_rng(seed)
    house = np.arange(houses).repeat(times)
    area, quirk = rng.uniform(900, 2500, houses), rng.normal(0, 30, houses)
    price = 40 + 0.09 * area[house] + quirk[house] + rng.normal(0, 8, len(house))
    return Rows(area[house], price), house


sold, house = resales(12, times=5, seed=0)
other_houses, _ = resales(2000, times=1, seed=100)

# %% [markdown]
# In scikit-learn, `KFold` deals out single rows, and `GroupKFold` deals out whole groups.

# %%
from sklearn.model_selection import GroupKFold, KFold, TimeSeriesSplit

shuffled = KFold(4, shuffle=True, random_state=0)
by_house = GroupKFold(4, shuffle=True, random_state=0)
house_folds = {
    "shuffled": list(shuffled.split(sold.x)),
    "by house": list(by_house.split(sold.x, groups=house)),
}

# %% [markdown]
# We cross-validate each degree both ways. The **true error** is what happens in use: fit on all our
# rows, and measure on new ones.


# %%
def errors(train, new):
    return np.array([cost(Linear(degree).fit(*train), *new) for degree in range(1, 9)])


def cross_validate(rows, folds):
    return np.mean(
        [errors(rows.take(fit), rows.take(held)) for fit, held in folds], axis=0
    )


house_errors = {way: cross_validate(sold, folds) for way, folds in house_folds.items()}
house_truth = errors(sold, other_houses)

# %% [markdown]
# Which degree do you expect shuffled folds to pick? Move the degree up, and then change the folds.

# %%
holdout_lab(sold, house_folds, house_errors, house_truth, "living area (square feet)")

# %% [markdown]
# With shuffled folds, a validation sale has other sales of the same house in the training set. A
# high degree bends to each house's quirk, and is rewarded for it. The validation error falls while
# the true error rises. Nothing in the validation curve warns you.
#
# Folds by house ask the right question, and pick a low degree. They are rough, though, and too
# pessimistic about high degrees. With only 12 houses, 60 sales tell us little more than 12 would.
#
# `diagnose` makes folds by group when it sees an id column whose values repeat, such as
# `patient_id`. Under another name it may not recognize the column. Then tell it, as in
# `groups="house"`.

# %% tags=["claim"]
assert house_errors["shuffled"][-1] < house_errors["shuffled"][0]
assert house_truth[-1] > max(house_truth[0], 5 * house_errors["shuffled"][-1])
assert house_truth[house_errors["by house"].argmin()] < 1.2 * house_truth.min()
assert house_errors["by house"][-1] > house_truth[-1]

# %% [markdown]
# ### Exercise: audit a split
#
# Someone hands you a split. Return the share of validation **rows** whose group also has a row in
# the training set. For a split by group it is 0.


# %%
def share_seen(train_groups, validation_groups):
    """Both are arrays with each row's group. Return one number from 0 to 1."""
    ...


check("share_seen", share_seen)

# %% [markdown]
# <details><summary>Hint</summary>
#
# `np.isin(a, b)` says for each value of `a` whether it occurs in `b`. The mean of an array of
# `True` and `False` is the share that is `True`.
#
# </details>
#
# <details><summary>Solution</summary>
#
# ```python
# def share_seen(train_groups, validation_groups):
#     return np.isin(validation_groups, train_groups).mean()
# ```
#
# </details>

# %% [markdown]
# ## Examples in time order
#
# Now we make up a town's mean price for 60 months. It has a slight upward trend, and a drift that
# can outweigh it: each month adds a random step that stays. In our 60 months the drift wins, and
# the price falls. We want the *next* 12 months, so the true error is the mean over 500 ways in
# which they might go.

# %%
rng = np.random.default_rng(10)
months, ahead = np.arange(1, 61), np.arange(61, 73)
drift = rng.normal(0, 4, 60).cumsum()
past = Rows(months, 150 + 0.5 * months + drift)
futures = 150 + 0.5 * ahead + drift[-1] + rng.normal(0, 4, (500, 12)).cumsum(axis=1)
month_truth = errors(past, Rows(np.tile(ahead, 500), futures.ravel()))

# %% [markdown]
# To **validate forward** is to fit on earlier rows and validate on later ones. `TimeSeriesSplit`
# does that for rows that are sorted by time. Here it validates on each of the last three years.

# %%
month_folds = {
    "shuffled": list(shuffled.split(months)),
    "forward": list(TimeSeriesSplit(3, test_size=12).split(months)),
}
month_errors = {way: cross_validate(past, folds) for way, folds in month_folds.items()}

# %% [markdown]
# No month appears twice, so there are no groups. Do you expect shuffling to be safe?

# %%
holdout_lab(past, month_folds, month_errors, month_truth, "month")

# %% [markdown]
# It is not. A shuffled validation month lies between training months, and a curve that follows them
# can hardly miss it. Next year has known months on one side only. Forward folds face that same
# task, and they show how a high degree flies off.
#
# One rule covers both labs: **the validation set should differ from the training set in the way
# that new examples will**. To price the same 12 houses again, shuffled folds would have been fair.
#
# `diagnose` validates forward when a table has a date column. If it has none, or several that
# disagree, name the column, as in `time="month"`.
#
# ### Exercise: split at a day
#
# The rows are in no order, and many share a day. Train on the days before `first_day`, and validate
# on that day and all later ones. Keep the rows in the order that they came in.


# %%
def split_forward(days, prices, first_day):
    """days and prices are arrays. Return (training prices, validation prices)."""
    ...


check("split_forward", split_forward)

# %% [markdown]
# <details><summary>Hint</summary>
#
# Compare the whole array `days` with `first_day`. Indexing `prices` with the result keeps the
# prices where it is `True`, in their order. `~` turns `True` into `False` and back.
#
# </details>
#
# <details><summary>Solution</summary>
#
# ```python
# def split_forward(days, prices, first_day):
#     earlier = days < first_day
#     train = prices[earlier]
#     validation = prices[~earlier]
#     return train, validation
# ```
#
# Cutting by the day, and not by position, also keeps each day's rows on one side.
#
# </details>
#
# ## The same in scikit-learn
#
# `cross_val_score` takes any way of making folds as `cv`. `GroupKFold` also needs to know each
# example's group, which you pass as `groups`. This is degree 8 on the 12 houses, in thousands of
# dollars. The numbers differ from the lab's, because this takes the mean of the folds' RMSEs, and
# the lab took the mean of their $J$.

# %%
from sklearn.model_selection import cross_val_score

scoring = "neg_root_mean_squared_error"
areas = sold.x[:, None]
mixed = cross_val_score(Linear(8), areas, sold.y, cv=shuffled, scoring=scoring)
apart = cross_val_score(
    Linear(8), areas, sold.y, cv=by_house, groups=house, scoring=scoring
)
print(f"RMSE with shuffled folds: {-mixed.mean():,.0f}")
print(f"RMSE with folds by house: {-apart.mean():,.0f}")

# %% tags=["claim"]
assert np.polyfit(*past, 1)[0] < 0 and month_errors["shuffled"].argmin() > 2
assert np.all(month_errors["shuffled"] < month_truth)
_picked = {way: month_truth[each.argmin()] for way, each in month_errors.items()}
assert _picked["forward"] < _picked["shuffled"]
assert month_errors["forward"][-1] > 10 * month_errors["forward"][0]

# %% [markdown]
# ## Task: audit a vendor's claim
#
# A vendor's model predicts the progress of diabetes from a few measurements. It was validated on
# shuffled visits, and the vendor claims an RMSE below 30. You would use it on new patients. We make
# up five visits for each of 100 real patients from lesson 03, by adding a little noise.
#
# 1. Cross-validate `model` with the folds `shuffled`, and then with the `GroupKFold` that we named
#    `by_house`. Pass it `groups=patient`.
# 2. Draw the two mean RMSEs as bars.
# 3. Return both, and whether the model reaches the `required` RMSE on new patients.

# %%
import matplotlib.pyplot as plt
from sklearn.datasets import load_diabetes
from sklearn.neighbors import KNeighborsRegressor

measurements, progress = load_diabetes(return_X_y=True)
patients = np.arange(100).repeat(5)
jitter = np.random.default_rng(0)
visits = measurements[patients] + jitter.normal(0, 0.005, (500, 10))
outcomes = progress[patients] + jitter.normal(0, 10, 500)


# %%
def audit_claim(model, X, y, patient, required):
    """Draw the bars. Return the shuffled RMSE, the RMSE by patient, and True or False."""
    ...


print(audit_claim(KNeighborsRegressor(3), visits, outcomes, patients, required=30))
check("audit_claim", audit_claim)

# %% [markdown]
# <details><summary>Hint</summary>
#
# The cell in the last section has both calls. The scores are negative RMSEs, one for each fold.
# `plt.bar` takes a list of labels and a list of heights.
#
# </details>
#
# <details><summary>Solution</summary>
#
# ```python
# def audit_claim(model, X, y, patient, required):
#     seen = -cross_val_score(model, X, y, cv=shuffled, scoring=scoring).mean()
#     unseen = -cross_val_score(
#         model, X, y, cv=by_house, groups=patient, scoring=scoring
#     ).mean()
#     plt.bar(["shuffled", "by patient"], [seen, unseen])
#     plt.ylabel("RMSE")
#     plt.show()
#     return seen, unseen, unseen <= required
# ```
#
# The vendor's number is true, but only for patients whom the model has already met. On new
# patients its RMSE is more than twice the claim.
#
# </details>
#
# ## Your own file

# %% [markdown] tags=["site"]
# **A file of your own needs the notebook.** See [how to start it](notebooks.md).

# %% [markdown]
# You need a CSV file or a workbook, with a header and one row for each example. If you want a test
# error at the end, move your test set to another file first: the latest rows, or whole groups, if
# that applies.
#
# **1. Bring the file.** Drag it onto the list of lessons in JupyterLab's file browser, which the
# folder icon at the top left opens. Then put its name below, as in `path = "my_table.csv"`, and
# name the target. Replace `["tax"]` by the columns that you want to drop, or by `[]`. Until you do,
# we predict which of the messy sales have central air conditioning.

# %% tags=["claim"]
_near = KNeighborsRegressor(3), visits, outcomes
assert -cross_val_score(*_near, cv=shuffled, scoring=scoring).mean() < 30
assert (
    -cross_val_score(*_near, cv=by_house, groups=patients, scoring=scoring).mean() > 60
)

# %%
path = messy
mine = diagnose(
    path,
    target="central_air",
    drop=["tax"],  # columns that you will not know when you predict
    groups=None,  # a column such as "patient", if diagnose does not find it
    time=None,  # a column to validate forward by, or False to shuffle
    task=None,  # "classification" if the target's numbers only name classes
)
mine.column_summary

# %% [markdown]
# If it stops, the message names the lines to correct, or an option to add, such as `decimal=","`,
# `dayfirst=True` or `text=["postcode"]`.
#
# **2. Move the sliders.** Terms multiply quickly, so a wide or long table is offered fewer degrees.

# %%
table_lab(mine)

# %% [markdown]
# **3. Read the report.** If an error looks too good to be true, look for a leak, for groups, or for
# an order in time. For classes it also gives the **AUC**: the probability that a random positive
# example is ranked above a random negative one. Guessing gives 0.5.

# %%
mine

# %% [markdown]
# **4. Predict.** Put in the name of a file with new rows. It does not need the target.

# %%
new_path = path
print(*mine.fit().predict(new_path)[:20])

# %% [markdown]
# ## Quiz

# %%
quiz("your_own_data")

# %% [markdown]
# ## Summary
#
# - Check the column summary before the advice. Drop what you will not know in time.
# - Hold examples out the way that new ones will arrive: whole groups, or later dates.
# - Keep the cleaning and the model in one pipeline, so that new rows are treated like the old.
# - Measure, change one thing, and measure again. Open the test set once, at the end.
#
# That is the end of the course. It began with a model that was badly off, six remedies and a bet.
# You no longer have to bet: compare training error, validation error and the baseline, name the
# fault, and try the remedy that fits it.
#
# **In the glossary:** [leakage](glossary.ipynb#Leakage), [imputation](glossary.ipynb#Imputation),
# [pipeline](glossary.ipynb#Pipeline), [cross-validation](glossary.ipynb#Cross-validation),
# [gradient boosting](glossary.ipynb#Gradient-boosting), [AUC](glossary.ipynb#AUC).
#
# **To read**
#
# - The scikit-learn guide to
#   [cross-validation](https://scikit-learn.org/stable/modules/cross_validation.html), for more
#   kinds of folds.
# - Its page on [common pitfalls](https://scikit-learn.org/stable/common_pitfalls.html), for more
#   kinds of leak.
#
# ## Going further
#
# ### A model of your own
#
# `diagnose` takes any scikit-learn estimator as `model`. A **decision tree** sorts the examples
# into groups, its *leaves*, by asking yes-or-no questions. To regularize it, you require more
# examples in each leaf.

# %%
from sklearn.tree import DecisionTreeRegressor

tree = diagnose(messy, target="price", model=DecisionTreeRegressor())
print(f"The verdict is {tree.verdict}. Try this: {tree.remedies[0].setting}.")

# %% tags=["claim"]
assert (tree.verdict, tree.advice) == ("variance", "more_regularization")

# %% [markdown]
# ### Without a notebook
#
# In a terminal where the course is installed, one command prints the report, saves it as a web
# page, and writes predictions for a second file:
#
# ```
# ml-course diagnose sales.csv --target price --html report.html --predict new.csv --output out.csv
# ```
