# %% [markdown]
# # 07 · What to try next
#
# In lesson 00 you bet on one of six remedies. Could you have known which would win?
#
# This lesson turns a diagnosis into a decision. It takes about 30 minutes, and 15 more for a few
# rounds of the clinic, a game. It ends with the course on one page.

# %%
from collections import Counter

import numpy as np
import pandas as pd

from helpers import REMEDIES, Linear, Plan, Project, check, cost, diagnose, load_houses, quiz, split
from helpers.lessons.what_to_try_next.labs import remedies_lab, residuals_lab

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
# `diagnose` runs the course's diagnostics on a table, and tries each remedy that it can. Each gain
# comes with a **90% interval**, a range meant to hold the true gain nine times in ten. Two
# yardsticks stand beside the remedies: a constant, and **gradient boosting**, a flexible model that
# finds bends and products unaided. Which verdict do you expect? (The note on duplicates is for
# lesson 08.)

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
cheap, costly = facts.prediction.quantile([0.05, 0.95])
assert residuals[facts.prediction < cheap].mean() > 5
assert residuals[facts.prediction > costly].mean() > 5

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
# - **Good features ease variance too.** What a missing column explains is noise to the model, and a
#   model with variance chases noise.

# %%
simple, held_back, free = (table[name] for name in sick)
assert held_back.idxmax() == "lower λ" and abs(simple["lower λ"]) < 0.02
assert table.loc[["fewer features", "higher λ"]].iloc[:, :2].max(axis=None) < 0
assert free[["more rows", "fewer features", "higher λ"]].min() > 0.1
assert free["polynomial features"] < -1
assert simple["more rows"] < 0.05 < held_back["more rows"] and free["more features"] > 0.1

# %% [markdown]
# ## How `diagnose` chooses
#
# So do not stop at the verdict: try what is cheap to try. `diagnose` fits every candidate on the
# same ten folds, and keeps each row's error from the time that it was held out. In scikit-learn,
# `cross_val_predict` runs that loop. Here is today's model, and the same with a higher λ.

# %%
from sklearn.model_selection import KFold, cross_val_predict

x, y = owned[given].to_numpy(float), owned.price.to_numpy()
folds = KFold(10, shuffle=True, random_state=0)


def row_errors(model):
    return (cross_val_predict(model, x, y, cv=folds) - y) ** 2 / 2


today, stiffer = row_errors(Linear(1, lam=10)), row_errors(Linear(1, lam=100))

# %% [markdown]
# **Compare row by row.** A house that is hard for one model is hard for the next. Subtract, and
# that cancels, leaving what the change did. So this **paired** difference has a far smaller
# standard error than J itself. Both are shown as shares of J.


# %%
def standard_error(values):
    return values.std(ddof=1) / np.sqrt(len(values))


alone, paired = (standard_error(each) / today.mean() for each in (today, stiffer - today))
assert paired < alone / 3
print(f"J alone: ±{alone:.0%}. The paired difference: ±{paired:.0%}.")

# %% [markdown]
# **Widen it.** That standard error is too small, because the folds share training rows. `diagnose`
# widens it by factors that were set on made-up problems with known gains. The result is the
# **doubt**, from which the 90% interval is drawn.
#
# **Rank with caution.** The largest of several noisy gains flatters, as any winner does. So take
# part of the doubt off each. The remedy with the highest **cautious gain** is advised, if that gain
# is above a small share, `MIN_GAIN`. Otherwise the report says that nothing is shown to help.

# %%
from ml_course.advisor.conclude.diagnosis import MIN_GAIN
from ml_course.advisor.conclude.gains import DISCOUNT

print(f"Take off {DISCOUNT} of the doubt, and advise only above {MIN_GAIN:.0%}.")

# %% [markdown]
# <details><summary><b>Going further:</b> where the rest of the report comes from.</summary>
#
# - **The doubt** also grows with the gain, most on small tables, since each fold fits on fewer rows
#   than the real model. It is worked out on the logarithm of after ÷ before, so that no interval
#   reaches past a gain of 100%.
# - **More rows** are forecast from the gap. For a small gap, that is lesson 05's quarter. The gap
#   is taken at half of today's λ, since twice the rows halve its pull. A classifier or a forest
#   can keep its gap at any size, so it is promised no more than its last doubling of rows gave.
# - **Two steps together.** A higher degree adds variance, which can hide its gain. So it is also
#   tried with another λ, and with only its strongest terms. The report names such a pair if it
#   clearly beats every single step.
# - **The family is the limit** if gradient boosting clearly beats all that was tried.
# - **The hope** for the gap rule comes from the trials. Take the best of today's model and its
#   stiffer versions. If a freer model beats even that, the share that it removes was bias, and the
#   hope is training J less that share.
# - **Two exceptions.** A model whose training J is under a tenth of its validation J has learned
#   its rows by heart, and is not charged with bias. With only a few dozen rows, the verdict may be
#   "unsure".
#
# </details>
#
# The verdict knows only the columns in the table. So **"fine" means fine for these columns**. If
# the error is still too high, read the worst rows.
#
# ### Exercise: give the advice
#
# Rank with caution. `gains` and `cautious` are dicts from a remedy's name to its gain and to its
# cautious gain. `worth` is the share that the winner must exceed.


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
# ## The clinic
#
# Now you decide. Each patient is a model on made-up rows, and you have a few coins to spend on it.
# We admit only patients whose fault the gap rule reads rightly, so real ones are harder.
#
# 1. **Measure.** Diagnostics are cheap: the two errors, a learning curve, or a λ curve (both errors
#    against λ, as in lesson 04). The noise is known here, so you are told what to hope for.
# 2. **Name the fault**: bias, variance, both, or fine.
# 3. **Treat.** A remedy is really carried out, with the setting that does best on the validation
#    rows. It cannot be undone. The **true error** comes from other rows, which no fit or setting
#    sees. The game shows it after each remedy. At work you would not see it until the end.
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
# ## Quiz

# %%
quiz("what_to_try_next")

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
# | Both near the hope | fine | stop, and report the test error | more tuning |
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
#
# ## Recap
#
# - The verdict names a side. Measure the remedies too: they differ, and the wrong ones do harm.
# - Compare on the same rows, and prefer a sure gain to a large and doubtful one.
# - No tool can try a column that you lack. The worst rows and the residuals point to it.
#
# Next: the same on a table of yours.
# [08 · Your own data](08_your_own_data.ipynb)
