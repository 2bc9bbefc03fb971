# %% [markdown]
# # 08 · Your own data
#
# So far every table came clean, and we validated on shuffled rows. Yours may be messy, and
# shuffling it may mislead you. How do you get from a file to advice that you can trust?
#
# This lesson takes about 40 minutes on our file. Bring a CSV or xlsx file if you have one, and
# allow 15 more.

# %%
import numpy as np

from helpers import Linear, Rows, check, cost, diagnose, quiz, read_table
from helpers.lessons.your_own_data.labs import holdout_lab, table_lab
from helpers.lessons.your_own_data.messy import messy_file

# %% [markdown]
# ## A messy file
#
# We took 600 real Ames sales and **messed them up on purpose**, in a temporary file. Look at any
# new file as plain text first. What here would trip up a program?

# %%
messy = messy_file(seed=0)
print(*messy.read_text().splitlines()[:10], sep="\n")

# %% [markdown]
# There is a title above the header. Semicolons part the cells, and commas mark the decimals. A `?`
# stands for a missing value, and `YES` is meant to be `yes`.
#
# `read_table` sorts these out. Where it cannot be sure, it stops and names the line. Still, check
# that each column came out as the kind that you expect. A single `?` is enough to make many
# programs read a column of numbers as text.


# %%
def show_columns(table):
    kinds = {"i": "numbers", "f": "numbers", "M": "dates"}
    for name, column in table.items():
        kind, missing = kinds.get(column.dtype.kind, "text"), column.isna().sum()
        span = "" if kind == "text" else f", from {column.min()} to {column.max()}"
        print(
            f"{name!r:>20}  {kind:7} {missing:4} missing {column.nunique():6} values{span}"
        )


sales = read_table(messy)
show_columns(sales)

# %% [markdown]
# ## Four traps
#
# The file has been read correctly, and it can still mislead. Two of the traps show in the list
# above. Can you find them? The other two take a line each.

# %% tags=["claim"]
assert sales.sale.nunique() == len(sales) and sales.year_built.min() == -999
assert np.allclose(sales.tax, 1.6 * sales.price, atol=0.01)
assert sales.drop(columns="sale").duplicated().sum() >= 40

# %% [markdown]
# | Trap | Here | What to do |
# |---|---|---|
# | an **id** | `sale` names each row. A model can only learn it by heart. | Leave it out. |
# | a **sentinel** | A year of −999 is a code for "unknown". | Count it as missing. |
# | a **leak** | `tax` is worked out from the price, after the sale. | Leave it out. |
# | **duplicates** | 40 sales were entered twice, with new ids. | Keep each pair in one fold. |
#
# `diagnose` looks for all four, and says what it did. Read those **findings** first. Then it does
# what you did by hand in [lesson 07](07_what_to_try_next.ipynb): it names the fault, and
# cross-validates each remedy. A remedy's **gain** is the share of the validation error that it
# removes, and its **90% interval** shows how sure that is. For comparison, it also tries a
# constant, which is our dummy model, and **gradient boosting**, a very flexible model.

# %%
report = diagnose(sales, target="price")
report

# %% tags=["claim"]
assert {each.kind for each in report.findings} == {
    "spelling",
    "id",
    "sentinel",
    "leak",
    "duplicates",
}

# %% [markdown]
# On the way, text was one-hot encoded. Each missing value was filled with the median of its fold's
# training examples, and marked by a feature that is 1 or 0.
#
# You can overrule a finding with `keep`. What do you expect validation to say if we keep the tax?

# %%
leaky = diagnose(sales, target="price", keep="tax")
for name, each in ("Without", report), ("With", leaky):
    print(f"{name} the tax, the RMSE is {np.sqrt(2 * each.validation):.1f}.")

# %% tags=["claim"]
assert leaky.validation < report.validation / 1000

# %% [markdown]
# The model looks almost perfect, and it is useless: nobody knows the tax before the price. No way
# of splitting rows can reveal that, because the validation rows hold the tax too.
#
# `diagnose` catches a leak only if it reproduces the target to rounding. A rougher one looks like
# a good feature. So ask of every column: **will I know this when I have to predict?** If not,
# name it in `drop`.
#
# ## Rows that come in groups
#
# Duplicates are the extreme case of a **group**: rows that share something which new rows will not.
# Think of the visits of one patient, or the photos from one camera.
#
# To know the truth, we make up the data. Price is a straight line in area, plus a quirk of each
# house, plus a little noise. We see 12 houses, each sold five times, and want to price *other*
# houses. Here and in the next example, we picked a seed that shows the usual outcome.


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
# With shuffled folds, a validation sale has other sales of the same house among the training rows.
# A high degree bends to each house's quirk, and is rewarded for it. The validation error falls
# while the true error rises. Nothing in the validation curve warns you.
#
# Folds by house ask the right question, and pick a low degree. They are too gloomy about high
# degrees, since each fit has only nine houses. They are rough too, and with other seeds they
# sometimes pick badly: our 60 rows are worth little more than 12.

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
# <details><summary>Solution</summary>
#
# ```python
# def share_seen(train_groups, validation_groups):
#     return np.isin(validation_groups, train_groups).mean()
# ```
#
# </details>

# %% [markdown]
# ## Rows in time order
#
# Now we make up a town's mean price for 60 months. It has a slight upward trend, and a drift that
# can outweigh it: each month adds a random step that stays. We want the *next* 12 months, so the
# true error is the mean over 500 ways in which they might go.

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
# task, and they show how a high degree flies off. With so few years, trust them for that warning
# more than for the exact J.

# %% tags=["claim"]
assert month_errors["shuffled"].argmin() > 2 and np.all(
    month_errors["shuffled"] < month_truth
)
true_j = {
    way: month_truth[js.argmin()] for way, js in month_errors.items()
}  # of each way's pick
assert true_j["forward"] < true_j["shuffled"]
assert month_errors["forward"][-1] > 10 * month_errors["forward"][0]

# %% [markdown]
# One rule covers both labs: **validation rows should differ from training rows in the way that new
# rows will**. To price the same 12 houses again, shuffled folds would have been fair.
#
# `diagnose` validates forward by itself when a table has exactly one date column. Otherwise name
# the column, as in `time="month"`. It cannot guess your groups: say `groups="house"`.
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
# <details><summary>Solution</summary>
#
# ```python
# def split_forward(days, prices, first_day):
#     earlier = days < first_day
#     return prices[earlier], prices[~earlier]
# ```
#
# Cutting by the day, and not by position, also keeps each day's rows on one side.
#
# </details>

# %% [markdown]
# ## Your turn
#
# You need a CSV file or a workbook, with a header and one row for each example. If you will report
# an error at the end, move your test rows to another file first: the latest rows, or whole groups,
# if that applies. Everything below uses all the rows that it gets.
#
# **1. Bring the file.** Open JupyterLab's file browser with the folder icon at the top left. Drag
# your file onto its list of lessons, or click **Upload Files**, the arrow that points up. The file
# is copied next to this lesson, and may open in a tab that you can close. Then put its name below,
# as in `path = "my_table.csv"`.
#
# A full path works too, with no upload: `"~/data/my_table.csv"`, or `r"C:\data\my_table.csv"` on
# Windows. Until you change the line, we carry on with the messy sales.

# %%
path = messy
table = read_table(path)
show_columns(table)

# %% [markdown]
# If `read_table` stops, the end of its message names the lines to correct, or an option to add,
# such as `decimal=","`, `dayfirst=True`, `header=False` or `text=["postcode"]`.
#
# **2. Pick the target** from that list. Text, or just two values, counts as classes. With no file
# of your own, try `"central_air"`. Then set what only you can know.

# %%
target = "price"
options = {
    "drop": [],  # columns that you will not know when you predict
    "keep": [],  # columns to use as they are, whatever the findings say
    "groups": None,  # a column such as "patient"
    "time": None,  # a column to validate forward by, or False to shuffle
    "task": None,  # "classification" if the target's numbers are only labels
}

# %% [markdown]
# `prepare` is the first step of `diagnose`: it clears the traps. Check its findings. A leak can
# name several columns, such as an area and a price per square foot. `keep` the one you will know.

# %%
from ml_course.advisor.clean.prepare import prepare

problem = prepare(table, target, **options)
for finding in problem.findings:
    print(finding.kind, finding.columns, finding.message)

# %% [markdown]
# **3. Move the sliders.** Each has a panel, which shows both errors along that slider while the
# other two stay put. The folds are those of `diagnose`, and m is their mean number of training
# rows. Terms multiply quickly, so a wide or long table is offered fewer degrees.
#
# Do you expect bias or variance? Which slider will lower the validation error the most?

# %%
from ml_course.advisor.trials.grid import Grid

table_lab(Grid(problem))

# %% [markdown]
# | If you see | Then |
# |---|---|
# | A higher degree or a lower λ helps | The model has high bias. |
# | A wide gap that closes as λ or m grows | It has variance. Raise λ, or get more rows. |
# | A wide gap that nothing closes | Later rows, or other groups, may differ in kind. |
# | No setting beats the dummy model | Check the data, then look for other features. |
# | An error too good to be true | Look for a leak, for groups, or for an order in time. |
#
# After you raise the degree, choose λ again. And remember that the lowest validation error that
# you find is too optimistic.
#
# **4. Get the advice.** Put in the degree and λ that you settled on, to see what is left to gain.

# %%
print(diagnose(table, target, degree=1, lam=1, **options))

# %% [markdown]
# To diagnose a scikit-learn model of your own, pass `model=` in place of `degree` and `lam`. The
# report also comes without a notebook. In a terminal where the course is installed, run:
#
# ```
# ml-course diagnose my_table.csv --target price
# ```
#
# `--help` lists the options, and `--json` prints the report for other programs.
#
# ## Going further: a lab of your own
#
# A lab has three parts: a figure that is drawn once, a function that moves some of it and returns a
# sentence, and a slider for each of that function's arguments. This one shows a model that the
# course has not used. A **decision tree** cuts the areas into ranges and predicts each range's mean
# price. Each level of depth can double the ranges. Where do you expect it to start overfitting?

# %%
from sklearn.tree import DecisionTreeRegressor

from helpers import Lab, Slider, canvas, load_houses, split

houses = load_houses().sample(300, random_state=0)
train, validation = split(houses[["area"]].to_numpy(), houses.price, shares=(0.5, 0.5))
areas = np.linspace(train.x.min(), train.x.max(), 500)[:, None]

# %%
figure, axes = canvas()
axes.set(xlabel="living area (square feet)", ylabel="price ($1,000s)")
axes.plot(*train, "o", markersize=3)
(steps,) = axes.plot([], [], color="purple")


def move(depth):
    tree = DecisionTreeRegressor(max_depth=depth, random_state=0).fit(*train)
    steps.set_data(areas, tree.predict(areas))
    j_train, j_cv = cost(tree, *train), cost(tree, *validation)
    return f"The training error is {j_train:,.0f}, the validation error {j_cv:,.0f}."


Lab(figure, move, [steps], depth=Slider(range(1, 13), start=2))

# %% [markdown]
# Depth does for a tree what degree does for a polynomial: a deep tree chases single houses.
#
# The list `[steps]` names what moves, which makes the lab quick. You may leave it out and call
# `axes.plot` or `axes.set_title` inside `move`: every move starts from the figure as you made it.
# Each setting is drawn once and kept, so seed whatever is random. For a second slider, add an
# argument to `move` and a `Slider` of the same name to `Lab`.

# %% tags=["claim"]
from helpers import validation_curve

by_depth = validation_curve(
    DecisionTreeRegressor(), train, validation, max_depth=range(1, 13)
)
assert by_depth.best < 6 and by_depth.train[-1] < by_depth.validation[-1] / 4

# %% [markdown]
# ## Quiz

# %%
quiz("your_own_data")

# %% [markdown]
# ## Summary
#
# - Check the columns and the findings before the advice. Drop what you will not know in time.
# - Hold rows out the way that new rows will arrive: whole groups, or later dates.
# - Then measure, change one thing, and measure again. Open the test set once, at the end.
#
# That is the end of the course. It began with a model that was badly off, six remedies and a bet.
# You no longer have to bet: compare training error, validation error and the baseline,
# name the fault, and try the remedy that fits it.
#
# To look something up, see the [glossary](glossary.ipynb).
