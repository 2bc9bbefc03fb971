# %% [markdown]
# # 07 · What to try next
#
# In lesson 00 you bet on one of six remedies. Could you have known which would win?
#
# This lesson turns a diagnosis into a decision. It takes about 25 minutes. Then comes the clinic,
# a game to play for as long as you like, and a one-page summary of the course.

# %%
from collections import Counter

import numpy as np
import pandas as pd

from helpers import REMEDIES, Linear, Plan, Project, check, cost, diagnose, load_houses, quiz, split
from helpers.labs.what_to_try_next import remedies_lab, residuals_lab

# %% [markdown]
# ## Back to the bet
#
# Here is lesson 00's model again. `owned` is all that it was fitted on: 1,000 rows of six features.

# %%
houses = load_houses()
given = ["area", "year_built", "lot", "bedrooms", "baths", "month_sold"]
columns = [*given, "quality", "basement", "garage_cars"]
stock, held_out = split(houses[columns], houses.price, shares=(0.7, 0.3), seed=0)
project = Project(stock, held_out, Plan(rows=1000, columns=6, degree=1, lam=10))
owned = houses.loc[stock.x.index[:1000], [*given, "price"]]

# %% [markdown]
# `diagnose` runs the course's diagnostics on a table, and tries each remedy that it can. We will
# open it up further down. Which verdict do you expect?

# %%
report = diagnose(owned, target="price", lam=10)
assert (report.verdict, report.advice) == ("bias", "polynomial_features")
assert all(remedy.low < 0.01 for remedy in report.remedies[1:5])
report

# %% [markdown]
# The verdict is bias, and the four remedies that were wasted effort show no clear gain. Polynomial
# features help on these rows, but they are no safe bet: in lesson 00, one huge lot could turn them
# to harm. Here is what `diagnose` says of ten other sets of 1,000 houses.

# %%
splits = [split(houses[columns], houses.price, (0.7, 0.3), seed) for seed in range(1, 21)]
others = [diagnose(rows.x[given].assign(price=rows.y)[:1000], lam=10) for rows, _ in splits[:10]]
said = Counter(f"{other.verdict}, try {other.advice or 'nothing'}" for other in others)
assert sum(other.verdict == "bias" for other in others) >= 7 and said["bias, try nothing"] >= 2
dict(said.most_common())

# %% [markdown]
# The verdict is steadier than the advice, which is often to try nothing.
#
# And the winner of the bet has no number at all. **No tool can try a column that the table lacks.**
# The diagnosis tells you that it is worth looking for one. Finding it is your job.
#
# ## Read the worst rows
#
# A row's **residual** is its real price less the predicted one. Studying the rows with the largest
# residuals is **error analysis**. Here are the ten worst validation houses, with three facts that
# the model was not given. At work you would read the listings. What do most of them share?

# %%
priced = houses.assign(prediction=project.model.predict(houses[given].to_numpy()))
facts = priced.loc[held_out.x.index]
residuals = (facts.price - facts.prediction).to_numpy()
worst = facts.assign(residual=residuals).sort_values("residual", key=abs, ascending=False)[:10]
shown = worst[["residual", "price", "area", "lot", "quality", "basement", "garage_cars"]]
print(shown.round().astype(int).to_string(index=False))
print(f"Medians: quality {facts.quality.median():.0f}, basement {facts.basement.median():.0f}.")

# %% [markdown]
# Most sold for far more than predicted. They are rated 8 or more out of 10 for quality, and have
# large basements. The model cannot tell a fine house from a plain one of the same size and age.
# In this split the very worst is another story: its enormous lot made the model overshoot.

# %%
fine = (worst.residual > 0) & (worst.quality >= 8) & (worst.basement > facts.basement.median())
assert fine.sum() >= 6
assert worst.residual.iloc[0] < 0 and worst.lot.iloc[0] > 10 * facts.lot.median()

# %% [markdown]
# Ten rows give a hunch. To test it, plot all residuals against the column. If it has nothing to
# add, their mean stays near 0 from left to right. We can also refit with it, to see the gain.


# %%
def gain_with(column):
    wider = list(dict.fromkeys([*given, column]))
    model = Linear(1, lam=10).fit(priced.loc[owned.index, wider], owned.price)
    return 1 - cost(model, facts[wider], facts.price) / project.error


# %% [markdown]
# Which columns do you expect to show a slope? The last choice is no new column, but the model's own
# prediction. What could that show?

# %%
suspects = ["fireplaces", "garage_cars", "condition", "basement", "quality", "prediction"]
residuals_lab(facts[suspects], residuals, gain_with)

# %% [markdown]
# The means climb most with quality and basement, and those gain the most. So **a slope against a
# column that the model lacks calls for more features**. Against the prediction there is next to no
# slope, because the fit has taken it out. But the means sag in the middle and rise at the ends, and
# **a bend calls for polynomial features**.
#
# You need a new column only for some validation rows to draw this, so look before you collect it
# for all. Never use test rows for it: reading them is a way of choosing on them.

# %%
assert set(sorted(suspects, key=gain_with)[-2:]) == {"quality", "basement"}
assert abs(np.corrcoef(facts.prediction, residuals)[0, 1]) < 0.15
cheap, dear = facts.prediction.quantile([0.05, 0.95])
assert (
    min(residuals[facts.prediction < cheap].mean(), residuals[facts.prediction > dear].mean()) > 5
)

# %% [markdown]
# ### Exercise: find the worst rows
#
# Return the positions of the k rows that the model misses by the most, the worst first.


# %%
def worst_rows(predicted, prices, k):
    """predicted and prices are numpy arrays. Return k positions."""
    ...


check("worst_rows", worst_rows)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def worst_rows(predicted, prices, k):
#     return np.argsort(-abs(prices - predicted))[:k]
# ```
#
# </details>

# %% [markdown]
# ## The table of remedies, measured
#
# The usual table says that more rows, fewer features and higher λ cure variance, and that more
# features, polynomial features and lower λ cure bias. Let us test it. We make three sick models of
# the houses, and carry out all six remedies on each, over 20 splits.

# %%
sick = {
    "bias: too simple": project.plan,
    "bias: λ too large": Plan(rows=1000, columns=6, degree=1, lam=3000),
    "variance": Plan(rows=60, columns=6, degree=2, lam=1),
}


def six_gains(project):
    return [1 - project.after(remedy).error / project.error for remedy in REMEDIES]


gains = {name: np.array([six_gains(Project(*two, sick[name])) for two in splits]) for name in sick}

# %% [markdown]
# For each model, do you expect all three remedies of its side to help? Will those of the other
# side do nothing, or do harm?

# %%
remedies_lab(gains)

# %% [markdown]
# Here are the median gains side by side.

# %%
from helpers.words import percent

table = pd.DataFrame({name: np.median(gains[name], axis=0) for name in sick}, REMEDIES.values())
print(table.map(percent).to_string())

# %% [markdown]
# The usual table points the right way, but it leaves out four things.
#
# - **The side is not enough.** A lower λ is the best cure for one bias, and useless for the other.
# - **The wrong side does harm.** Fewer features and a higher λ worsen bias. Polynomial features
#   multiply the error of the model with variance.
# - **More rows do ease the bias of a large λ**, since they weaken its pull (lesson 05). Lowering λ
#   gains more, and is free.
# - **A model can have both faults.** More features help even the model with variance, because it
#   lacks the same columns as the others.

# %%
simple, held_back, free = (table[name] for name in sick)
assert held_back.idxmax() == "lower λ" and abs(simple["lower λ"]) < 0.02
assert table.loc[["fewer features", "higher λ"]].iloc[:, :2].max(axis=None) < 0
assert free[["more rows", "fewer features", "higher λ"]].min() > 0.1
assert free["polynomial features"] < -1
assert simple["more rows"] < 0.05 < held_back["more rows"] and free["more features"] > 0.1

# %% [markdown]
# ## Inside `diagnose`
#
# So do not stop at the verdict: try what is cheap to try. That is what `diagnose` does, by six
# rules. (It also looks for traps in the table, such as duplicates. Those are for lesson 08.)
#
# **1. Compare in pairs.** Fit every candidate on the same ten folds, and keep each row's error from
# the time that it was held out. (`diagnose` deals the folds twice, so its numbers differ a little.)

# %%
from sklearn.model_selection import KFold, cross_val_predict

x, y = owned[given].to_numpy(float), owned.price.to_numpy()
folds = KFold(10, shuffle=True, random_state=0)


def row_errors(model):
    errors = np.empty(len(y))
    for fit, held in folds.split(x):
        errors[held] = (model.fit(x[fit], y[fit]).predict(x[held]) - y[held]) ** 2 / 2
    return errors


today, stiffer, curved = (row_errors(Linear(*each)) for each in [(1, 10), (1, 100), (2, 10)])

# %% [markdown]
# In scikit-learn, `cross_val_predict` runs that loop.

# %%
assert np.allclose(today, (cross_val_predict(Linear(1, 10), x, y, cv=folds) - y) ** 2 / 2)

# %% [markdown]
# A house that is hard for one model is hard for the next. Subtract row by row and that cancels,
# leaving what the change did. Compare the standard error of J with that of the **paired**
# difference, for a higher λ. Both are shares of J.


# %%
def standard_error(values):
    return values.std(ddof=1) / np.sqrt(len(values))


def paired_noise(after, before):
    return standard_error(after / after.mean() - before / before.mean())


alone, paired = standard_error(today / today.mean()), paired_noise(stiffer, today)
assert paired < alone / 3
print(f"J alone: ±{alone:.0%}. The paired difference: ±{paired:.0%}.")

# %% [markdown]
# **2. Widen the interval.** That standard error is too small. It treats the rows as independent,
# but the folds share training rows. So we multiply it by `WIDEN`. And each fold fits on fewer rows
# than the real model, which shifts a gain most on small tables, so we add a `drift`. The result is
# the **doubt**. The factors are not theory. They were set on made-up problems with known gains, so
# that a 90% interval holds the truth about nine times in ten.
#
# We work with the logarithm of after ÷ before, so that no interval reaches past a gain of 100%.

# %%
from helpers.diagnostics.gains import CAUTION, DRIFT, SMALL, WIDEN, Z90, Scales


def gain(after, before, doubts=0):
    """The share of the error removed, less this many doubts."""
    change = np.log(after.mean() / before.mean())
    drift = DRIFT * change * min(1, np.sqrt(SMALL / len(before)))
    doubt = np.hypot(WIDEN * paired_noise(after, before), drift)
    return 1 - np.exp(change + doubts * doubt)


low, middle, high = (gain(curved, today, doubts) for doubts in (Z90, 0, -Z90))
assert np.isclose(low, Scales(np.arange(len(y)), dust=0).compare(curved, today).gain(Z90))
print(f"Polynomial features gain {middle:.0%}, with a 90% interval from {low:.0%} to {high:.0%}.")

# %% [markdown]
# **3. Rank with caution.** The largest of several noisy gains flatters, as any winner does. So take
# `CAUTION` doubts off each. This **cautious gain** picks each remedy's setting, and then the best
# remedy. That is advised only if its cautious gain is above `WORTH`. Otherwise the report says that
# nothing is shown to help.

# %%
from helpers.diagnostics.diagnosis import WORTH

print(f"Take off {CAUTION} doubts, and advise only above {WORTH:.0%}.")
for name, errors in ("polynomial features", curved), ("higher λ", stiffer):
    plain, cautious = gain(errors, today), gain(errors, today, CAUTION)
    print(f"{name}: {percent(plain)}, cautiously {percent(cautious)}")

# %% [markdown]
# **4. Forecast more rows from the gap.** A fit that spends a share q of its rows on coefficients
# has a training J of about L(1 − q), and a validation J of about L ÷ (1 − q). L is the level where
# its learning curves will meet. The two errors give q and L, and twice the rows halve q. For a
# small gap, this is lesson 05's quarter of the gap.

# %%
from helpers.diagnostics.gains import error_with_twice_the_rows

q = np.clip(1 - np.sqrt(report.train / report.validation), 0, 0.8)  # near 1 the formula fails
level = report.validation * (1 - q)
forecast = level / (1 - q / 2)
assert np.isclose(forecast, error_with_twice_the_rows(report.train, report.validation))
quarter = (report.validation - report.train) / 4
print(
    f"J should fall by {report.validation - forecast:.0f}. A quarter of the gap is {quarter:.0f}."
)

# %% [markdown]
# `diagnose` takes the two errors at half of today's λ, since twice the rows halve its pull. The
# forecast's doubt grows with its size, and with the standard error of J. A model such as a forest
# keeps its gap at any size, so it is promised no more than its last doubling of rows gave.
#
# **5. Try pairs, and yardsticks.** A higher degree adds variance, which can hide its gain. So it is
# also tried with another λ, and with only its strongest terms. The report names such a pair if its
# cautious gain over the best single step reaches `WORTH`, and the gain outlasts one whole doubt.
#
# Two yardsticks stand beside the remedies. A constant shows what knowing nothing costs. **Gradient
# boosting**, a sum of small decision trees, finds bends and products unaided. If it beats all that
# was tried by as much, with its whole interval above 0, the report says that the model's family is
# the limit.

# %%
from sklearn.ensemble import HistGradientBoostingRegressor

pair, constant = row_errors(Linear(2, lam=100)), row_errors(Linear(0))
boosting = row_errors(
    HistGradientBoostingRegressor(max_iter=40, max_leaf_nodes=8, learning_rate=0.2)
)
assert gain(constant, today) < -1
for name, errors in ("degree 2 with λ = 100", pair), ("boosting", boosting):
    assert gain(errors, curved, CAUTION) < WORTH
    print(f"Against degree 2 alone, {name} gains {percent(gain(errors, curved))}.")

# %% [markdown]
# On these rows neither beats degree 2, so our report named neither.
#
# **6. Find the hope.** The gap rule of lesson 03 needs an error to hope for, and no expert is at
# hand. So take the best of today's model and its stiffer versions. If a freer model beats even
# that, the share that it removes was bias. Boosting counts too, by its cautious gain. The hope is
# training J less that share.

# %%
from helpers import verdict

rival = min(today, stiffer, key=np.mean)
avoidable = max(0, gain(curved, rival), gain(pair, rival), gain(boosting, rival, CAUTION))
reading = verdict(report.train, report.validation, hoped=report.train * (1 - avoidable))
assert reading.name == report.verdict
reading

# %% [markdown]
# There are two exceptions. A model whose training J is under a tenth of its validation J has
# learned its rows by heart, and is not charged with bias. And with only a few dozen rows the
# verdict may be "unsure".
#
# This hope knows only the columns in the table. So **"fine" means fine for these columns**. If the
# error is still too high, read the worst rows.
#
# ### Exercise: give the advice
#
# `gains` and `cautious` each map a remedy's name to a share of the error. Apply rule 3.


# %%
def give_advice(gains, cautious, worth):
    """Return the name of a remedy, or "nothing"."""
    ...


check("give_advice", give_advice)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def give_advice(gains, cautious, worth):
#     best = max(cautious, key=cautious.get)
#     return best if cautious[best] > worth else "nothing"
# ```
#
# The plain gains play no part.
#
# </details>
#
# ## Quiz

# %%
quiz("what_to_try_next")

# %% [markdown]
# ## The clinic
#
# Now you decide. Each patient is a model on made-up rows, and you have a few coins to spend on it.
#
# 1. **Measure.** Diagnostics are cheap. The noise is known here, so you are told what to hope for.
# 2. **Name the fault**: bias, variance, both, or fine.
# 3. **Treat.** A remedy is really carried out, with the setting that does best on the validation
#    rows. It cannot be undone. The **true error** comes from other rows, which no choice sees.
# 4. **Finish**, to see the best path beside yours.
#
# You score a point for each percent of the true error removed, less one for each coin spent. Some
# patients need two remedies, and some need none. Click the buttons, or use Tab and the space bar.

# %%
from helpers import Clinic

Clinic(seed=0)

# %% [markdown]
# <details><summary><b>Hints.</b> Open this after a few patients.</summary>
#
# Buy the two errors first, and apply the gap rule. With either fault, the λ curve tells you whether
# λ is to blame. Bias that no λ cures is a missing bend or a missing column. None of these
# diagnostics tells the two apart, so try the cheaper remedy first. With variance, see whether the
# model has terms to spare before you pay for rows.
#
# </details>
#
# ## Recap
#
# - The verdict names a side. Measure the remedies too: they differ, and the wrong ones do harm.
# - Compare on the same rows, and prefer a sure gain to a large and doubtful one.
# - No tool can try a column that you lack. The worst rows and the residuals point to it.
#
# Next: the same on a table of yours.
# [08 · Your own data](08_your_own_data.ipynb)

# %% [markdown]
# ## The course on one page
#
# 1. **Split** (01, 02). Fit on training rows, choose on validation rows, and report on test rows
#    once. With few rows, cross-validate. Whatever learns from data belongs inside the folds.
# 2. **Set yardsticks** (01, 03): a constant, and the error that you could hope for.
# 3. **Read two errors** (03), both without the penalty. Training error well above the hope is bias.
#    Validation error well above training error is variance.
# 4. **Draw the curves** (04, 05). If the best λ is at the end of your list, extend the list. Read
#    the learning curve's slope as well as its gap.
# 5. **Try the cheap remedies first** (07), on the same folds. Then read the errors again.
# 6. **Read the worst rows** (07), and plot residuals against what the model was not given.
#
# | What you see | Fault | Try | Avoid |
# |---|---|---|---|
# | Both errors high, and a lower λ helps | bias | lower λ | higher λ |
# | Both high, and the residuals bend | bias | polynomial features, with λ retuned | more rows |
# | Both high, and the residuals follow a new column | bias | more features | fewer features |
# | A wide gap | variance | higher λ, fewer features, then more rows | polynomial features |
# | High training error and a wide gap | both | a cure for each | a higher degree alone |
# | Both near the hope | none | stop, and report the test error | more tuning |
# | Too good, no better than a constant, or stuck apart | a bug | check the data | any remedy |
#
# For a network (06), more units play the part of a higher degree. Start large, and hold it back
# with λ or early stopping.
#
# | To compute | Use |
# |---|---|
# | J for numbers | (1/2m) Σ (prediction − y)², and √(2J) is the typical miss |
# | J for classes | the mean log loss |
# | what training minimizes | J + (λ/2m) Σ θ², with standardized features and a free intercept |
# | the parts of the error | 2J = bias² + variance + noise |
# | the gain from twice the rows | a quarter of the gap, very roughly |
# | λ in scikit-learn | `Ridge(alpha=λ)`, `LogisticRegression(C=1/λ)` |
