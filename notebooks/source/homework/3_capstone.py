# %% [markdown]
# # Homework 3 · Capstone
#
# You have taken over a project from someone who has left. There is a table of house sales, a
# pipeline that predicts their prices, and no notes. **Two things are wrong:** the table has a trap
# in it, and the pipeline is badly set up. Find both, mend them, and write up why.
#
# This sheet follows lessons 07 and 08. Allow about two hours.
#
# **How to answer.** Each question has a cell with a line such as `empty_cells = None`. Write your
# code in that cell, and put your answer in place of `None`. It is best to let your code compute it.
# If you type a number, give at least three significant digits, as in 23.4 or 0.0567.
#
# Begin by typing your student id. Your table and your pipeline are drawn from it, so your neighbour
# may have another trap and another fault.

# %%
student_id = "example"

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Ridge
from sklearn.metrics import root_mean_squared_error
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, PolynomialFeatures, StandardScaler

# %% [markdown]
# ## The project
#
# The next cell makes up your project. Run it, and do not change it. You need not understand it: in
# a real project, nobody can show you where the data came from. It leaves you with three things:
#
# - `sales`, the table,
# - `theirs`, the settings (hyperparameters) of the pipeline that you took over,
# - `baseline`, the RMSE of an expert appraiser, in thousands of dollars.

# %%
rng = np.random.RandomState([4, *student_id.encode()])
baseline, kind, n = round(rng.uniform(10, 16), 1), rng.randint(3), 300
cases = ["10010", "10001", "21010", "11101", "40010", "40111"]
power, strong, used, bend, spread = map(int, rng.choice(cases))
a, b, c, d, e = rng.uniform(-1, 1, (5, n))
place = rng.randint(4, size=n)
price = 420 + 90 * a + 30 * b - 50 * c + 4 * d + bend * (60 * a * b + 90 * c**2)
price += spread * rng.permutation([-55, -20, 20, 55])[place]
price += rng.normal(0, baseline, n)
columns = {"area": 150 + 80 * a, "year_built": 1970 + 50 * b, "distance": 21 + 20 * c}
columns["garden"] = np.where(rng.rand(n) < rng.uniform(0.05, 0.3), np.nan, 99 + 90 * d)
bills = {"heating_bill": 2000 + 900 * e, "agent_fee": 20 * price + 200 * e}
columns.update([list(bills.items())[int(kind == 0)]], price=price)
sales = pd.DataFrame(columns).round()
sales.insert(0, "district", np.array(["north", "east", "south", "west"])[place])
sales.loc[: 11 if kind == 1 else -1, "year_built"] = -999
sales = pd.concat([sales, sales[: 90 * (kind == 2)]])
sales = sales.sample(frac=1, random_state=rng, ignore_index=True)
theirs = {"degree": power, "lam": [0.01, 1000][strong], "district": bool(used)}
print(f"Their settings are {theirs}. The baseline is {baseline}.")

# %% [markdown]
# The model is to predict a price **before the house is put up for sale**. Your table has either
# `heating_bill` or `agent_fee`, and not both.
#
# | Column | Meaning |
# |---|---|
# | `district` | the part of town: a category |
# | `area`, `garden` | the sizes of the house and of its garden, in square metres |
# | `year_built` | the year in which the house was built |
# | `distance` | from the centre, in kilometres |
# | `heating_bill` | what the heating cost last winter, in dollars |
# | `agent_fee` | what the seller paid the estate agent, in dollars |
# | `price` | the target: what the house was sold for, in thousands of dollars |
#
# Here is the code that you took over. Use it as it is, so that your numbers can be checked. `split`
# gives a training set, a validation set and a test set. `fit` builds the pipeline of lesson 07, and
# fits it. It uses every numeric column but the price, and fills each gap with its column's mean.
# The setting `district` says whether it uses that column too.


# %%
def split(table):
    rest, test = train_test_split(table, test_size=0.2, random_state=0)
    train, validation = train_test_split(rest, test_size=0.3, random_state=0)
    return train, validation, test


def fit(train, degree, lam, district):
    numbers = train.select_dtypes("number").columns.drop("price")
    terms = PolynomialFeatures(degree, include_bias=False)
    steps = make_pipeline(SimpleImputer(), StandardScaler(), terms, StandardScaler())
    parts = [("numbers", steps, numbers)]
    if district:
        parts.append(("district", OneHotEncoder(sparse_output=False), ["district"]))
    model = make_pipeline(ColumnTransformer(parts), Ridge(alpha=lam))
    return model.fit(train, train.price)


def rmse(model, table):
    return root_mean_squared_error(table.price, model.predict(table))


# %% [markdown]
# ### 1. What did they measure?
#
# Split `sales` as it is. `fit(train, **theirs)` fits their pipeline, where the two stars pass each
# entry of the dictionary as an argument. What is its validation RMSE?

# %%
their_rmse = None

# %%
# SOLUTION
from ml_course.homework import Key


def errors(parts, settings):
    """Return the RMSE on the training set, the validation set and the test set."""
    model = fit(parts[0], **settings)
    table = pd.concat(parts)  # one prediction is quicker than three
    squares = (model.predict(table) - table.price.to_numpy()) ** 2
    ends = np.cumsum([len(part) for part in parts])
    return [np.sqrt(each.mean()) for each in np.split(squares, ends[:2])]


raw = errors(split(sales), theirs)
their_rmse = raw[1]

key = Key()
on_training = "You measured on the training set."
on_test = "You measured on the test set."
key.number("their_rmse", their_rmse, mistakes={on_training: raw[0], on_test: raw[2]})

# %% [markdown]
# ### 2. Look at the table
#
# Do not trust that error until you know the table. Here are some tools of pandas.
#
# | Code | What it gives |
# |---|---|
# | `sales.head()` | the first five rows |
# | `sales.describe()` | the mean, the lowest and the highest value of each numeric column |
# | `sales.isna().sum()` | the number of empty cells in each column |
# | `sales.duplicated().sum()` | the number of rows that repeat an earlier one |
# | `plt.scatter(sales.area, sales.price)` | a chart of one column against the price |
#
# Exactly how many cells are empty, in the table as it is? These are not the trap, because the
# pipeline fills them.
#
# Your table has exactly one of these traps. Which? Each way to mend it returns a **new** table, and
# leaves `sales` as it was.
#
# | Trap | What it is | How to mend it |
# |---|---|---|
# | `"leak"` | A column is not known until after the sale. | `sales.drop(columns=name)` |
# | `"sentinel"` | An impossible value stands for "unknown". | `sales.replace(value, np.nan)` |
# | `"duplicates"` | Some sales were entered twice. | `sales.drop_duplicates()` |

# %%
empty_cells = None
trap = None

# %%
# SOLUTION
empty_cells = sales.isna().sum().sum()
if "agent_fee" in sales:
    trap, mended = "leak", sales.drop(columns="agent_fee")
    evidence = "agent_fee is paid after the sale, and follows the price"
elif sales.year_built.min() < 0:
    trap, mended = "sentinel", sales.replace(-999, np.nan)
    evidence = "year_built has the impossible value −999"
else:
    trap, mended = "duplicates", sales.drop_duplicates()
    evidence = f"{len(sales) - len(mended)} sales stand twice in the table"

key.number(
    "empty_cells",
    empty_cells,
    tolerance=0,
    mistakes={"You counted after mending the table.": mended.isna().sum().sum()},
)
key.choice(
    "trap",
    trap,
    options=["leak", "sentinel", "duplicates"],
    points=2,
    mistakes={
        "Each feature of your table is known before the sale.": "leak",
        "Your table has no impossible value. An empty cell is no sentinel.": "sentinel",
        "No sale stands twice in your table.": "duplicates",
    },
)

# %% [markdown]
# ### 3. Mend the table, and measure again
#
# Mend `sales` as question 2 describes, and change nothing else. Do not sort or shuffle. Then split
# the mended table anew, and use those three sets **for the rest of this sheet**. The error may rise
# or fall. What matters is that you can now trust it.
#
# Fit their pipeline again. What are its training RMSE and its validation RMSE now? Compare them
# with each other and with the baseline. Is the main fault `"bias"` or `"variance"`?

# %%
train_rmse = None
validation_rmse = None
fault = None

# %%
# SOLUTION
parts = split(mended)
today = errors(parts, theirs)
train_rmse, validation_rmse = today[:2]
avoidable, gap = train_rmse - baseline, validation_rmse - train_rmse
fault = "bias" if avoidable > gap else "variance"

slips = {"The trap is still in the table that you used.": raw}
if trap == "sentinel":
    dropped = errors(split(sales[sales.year_built > 0]), theirs)
    slips["You dropped the rows with −999. Keep them, and replace the value."] = dropped
if trap == "duplicates":
    within = errors([part.drop_duplicates() for part in split(sales)], theirs)
    slips["You mended each set. Mend the whole table, and split it anew."] = within
key.number("train_rmse", train_rmse, {words: slips[words][0] for words in slips})
key.number(
    "validation_rmse",
    validation_rmse,
    {words: slips[words][1] for words in slips} | {on_test: today[2]},
)
key.choice(
    "fault",
    fault,
    options=["bias", "variance"],
    points=2,
    mistakes={
        "The larger distance is the gap between your errors. That is variance.": "bias",
        "The larger distance is the one above the baseline. That is bias.": "variance",
    },
)

# %% [markdown]
# ### 4. Mend the pipeline
#
# One of the three settings is to blame. Which do you suspect, from the fault?
#
# Now measure. Change **one setting at a time**, and leave the other two as they had them. For
# example, `theirs | {"degree": 3}` is a copy of their settings with the degree set to 3.
#
# | Setting | Values to try |
# |---|---|
# | `"degree"` | 1, 2 and 4 |
# | `"lam"` | 0.01 and 1000 |
# | `"district"` | `True` and `False` |
#
# Which setting do you have to change, to get the lowest validation RMSE? What is that RMSE? And
# what is the same model's RMSE on the test set? Do not fit it again on more examples.

# %%
setting = None
mended_rmse = None
test_rmse = None

# %%
# SOLUTION
values = {"degree": [1, 2, 4], "lam": [0.01, 1000], "district": [True, False]}
trials = {
    (name, value): errors(parts, theirs | {name: value})
    for name in values
    for value in values[name]
    if value != theirs[name]
}
setting, value = min(trials, key=lambda change: trials[change][1])
_, mended_rmse, test_rmse = trials[setting, value]

key.choice("setting", setting, options=values, points=2)
key.number(
    "mended_rmse",
    mended_rmse,
    mistakes={on_training: trials[setting, value][0], on_test: test_rmse},
)
key.number(
    "test_rmse",
    test_rmse,
    mistakes={
        "You reported the validation error again.": mended_rmse,
        "You tested their settings, without your change.": today[2],
    },
)

# %% [markdown]
# ### 5. Write it up
#
# Write the notes that you wish you had been left, in 150 to 250 words, between the triple quotes.
#
# - What was the trap, and how did you find it? What harm can it do to a model or to its error?
# - What was wrong with the pipeline? Which numbers show it?
# - Why does your change mend that?
# - What error do you expect on new houses, and why do you give that number?
# - How far are you from the baseline now? Would you stop, or what would you try next?

# %%
report = r"""

"""

# %%
# SOLUTION
harm = {
    "leak": "The model learns from a column that it will lack when it is used.",
    "sentinel": "The model takes the code for a real year, which distorts the fit.",
    "duplicates": "A copy in the validation set is not new, so the error can mislead.",
}
key.written(
    "report",
    rubric={
        f"Finds the trap: {evidence}.": 1,
        harm[trap]: 1,
        f"Names high {fault}, from {train_rmse:.1f} in training, "
        f"{validation_rmse:.1f} in validation and the baseline of {baseline}.": 1,
        f"Says why changing {setting} to {value} lowers the {fault}.": 1,
        f"Reports the test error, {test_rmse:.1f}, which had no say in any choice.": 1,
        f"Compares {mended_rmse:.1f} with the baseline, to stop or to go on.": 1,
    },
)
