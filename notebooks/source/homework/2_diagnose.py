# %% [markdown]
# # Homework 2 · Diagnose
#
# A colleague's model of house prices is not good enough. You will find out why, from three curves.
# Then you will choose a remedy, and measure what it gains.
#
# This sheet follows lessons 03 to 05. Allow about 90 minutes.
#
# **How to answer.** Each question has a cell with a line such as `train_rmse = None`. Write your
# code in that cell, and put your answer in place of `None`. It is best to let your code compute it.
# If you type a number, give at least three significant digits, as in 23.4 or 0.0567.
#
# Begin by typing your student id. Your data and your colleague's model are drawn from it, so your
# neighbour's model may have quite another fault.

# %%
student_id = "example"

# %%
import matplotlib.pyplot as plt
import numpy as np
from sklearn.linear_model import Ridge
from sklearn.metrics import root_mean_squared_error
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

# %% [markdown]
# ## Your data, and your colleague's model
#
# The next cell makes up your house sales. Run it, and do not change it. You need not understand it.
# Each house has three features: its size, its age and its distance from the centre, each scaled to
# lie between −1 and 1. Prices are in thousands of dollars.
#
# | Variables | What they hold |
# |---|---|
# | `X_train`, `y_train` | the training set, of `m` examples, shuffled already |
# | `X_cv`, `y_cv` | the validation set |
# | `X_test`, `y_test` | the test set. Leave it alone until question 7. |
# | `X_more`, `y_more` | 80 more examples that you could buy. Leave them until question 6. |
# | `their_degree`, `their_lam` | the degree and the λ of your colleague's model |
# | `baseline` | the RMSE of an expert appraiser: your baseline level of performance |

# %%
rng = np.random.RandomState([3, *student_id.encode()])
cases = [(1, 1, 200, 2), (3, 1000, 200, 3), (5, 0.1, 72, 2), (4, 1, 40, 4)]
their_degree, their_lam, m, power = cases[rng.randint(4)]
baseline = round(rng.uniform(8, 14), 1)
X = rng.uniform(-1, 1, (m + 880, 3))
terms = PolynomialFeatures(power).fit_transform(X).T
weights = rng.choice([-1, 1], len(terms)) * rng.uniform(25, 50, len(terms))
y = 700 + weights @ terms + rng.normal(0, baseline, len(X))
X_cv, X_test, X_more, X_train = np.split(X, [400, 800, 880])
y_cv, y_test, y_more, y_train = np.split(y, [400, 800, 880])
print(f"Degree {their_degree}, λ = {their_lam}, m = {m}. The baseline is {baseline}.")

# %% [markdown]
# This function makes the regularized polynomial of lesson 04. Use it for every model on this sheet.
# Your colleague's is `make_model(their_degree, their_lam)`.


# %%
def make_model(degree, lam):
    terms = PolynomialFeatures(degree, include_bias=False)
    return make_pipeline(terms, StandardScaler(), Ridge(alpha=lam))


# %% [markdown]
# ### 1. Two errors
#
# Fit your colleague's model on the training set. What are its training RMSE and its validation
# RMSE?
#
# You will need these two errors for many models. So it pays to write a function now, which takes a
# degree, a λ and the examples to train on.

# %%
train_rmse = None
validation_rmse = None

# %%
# SOLUTION
from functools import cache

from ml_course.homework import Key

X_all, y_all = np.concatenate([X_train, X_more]), np.concatenate([y_train, y_more])


@cache  # the three curves share a point, and need not each fit it
def errors(degree=their_degree, lam=their_lam, size=m):
    """Return the RMSE on the examples used, on all training examples, and so on."""
    model = make_model(degree, lam).fit(X_all[:size], y_all[:size])
    predicted = model.predict(np.concatenate([X_cv, X_test, X_all]))
    squares = (predicted - np.concatenate([y_cv, y_test, y_all])) ** 2
    cv, test, rest = np.split(squares, [400, 800])
    parts = {"train": rest[:size], "all train": rest[:m], "cv": cv, "test": test}
    return {name: np.sqrt(part.mean()) for name, part in parts.items()}


today = errors(their_degree, their_lam, m)
train_rmse, validation_rmse = today["train"], today["cv"]

key = Key()
no_root = "You did not take the square root."
swapped = "You swapped the training error and the validation error."
key.number(
    "train_rmse",
    train_rmse,
    mistakes={no_root: train_rmse**2, swapped: validation_rmse},
)
key.number(
    "validation_rmse",
    validation_rmse,
    mistakes={
        no_root: validation_rmse**2,
        swapped: train_rmse,
        "You measured on the test set.": today["test"],
    },
)

# %% [markdown]
# ### 2. Name the fault
#
# Work out the two distances of lesson 03. The first is the training error minus the baseline, which
# can be negative. The second is the validation error minus the training error. Which fault does the
# larger one point to? Answer `"bias"` or `"variance"`.

# %%
fault = None

# %%
# SOLUTION
avoidable, gap = train_rmse - baseline, validation_rmse - train_rmse
fault = "bias" if avoidable > gap else "variance"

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
# ### 3. The curve against the degree
#
# Keep your colleague's λ, and try each degree from 1 to 6. Draw both errors against the degree, and
# the baseline with `plt.axhline`. Which degree has the lowest validation error?
#
# Here and below, let your code find the lowest error. If another choice comes within half a percent
# of it, either one counts.

# %%
best_degree = None

# %%
# SOLUTION
degrees = [1, 2, 3, 4, 5, 6]
by_degree = {degree: errors(degree, their_lam, m) for degree in degrees}


def lowest(curve, error):
    return min(curve, key=lambda value: curve[value][error])


def tied(curve):
    """Return the values that are too close to the best one to tell."""
    best = curve[lowest(curve, "cv")]["cv"]
    return [value for value in curve if curve[value]["cv"] < 1.005 * best]


best_degree = lowest(by_degree, "cv")

by_training = "You chose by the training error."
key.choice(
    "best_degree",
    best_degree,
    options=degrees,
    also_right=tied(by_degree),
    mistakes={
        by_training: lowest(by_degree, "train"),
        "You gave the position in a list, which counts from 0.": best_degree - 1,
    },
)

# %% [markdown]
# ### 4. The curve against λ
#
# Go back to your colleague's degree. Try λ = 0.1, 1, 10, 100 and 1000, and draw both errors with
# `plt.semilogx`. What is the lowest validation RMSE on this curve? Note which λ gives it, because
# you will need that in question 6.

# %%
lam_rmse = None

# %%
# SOLUTION
lams = [0.1, 1, 10, 100, 1000]
by_lam = {lam: errors(their_degree, lam, m) for lam in lams}
best_lam = lowest(by_lam, "cv")
lam_rmse = by_lam[best_lam]["cv"]

went_on = "You went on with your best degree or λ. Go back to your colleague's."
key.number(
    "lam_rmse",
    lam_rmse,
    also_right=[by_lam[lam]["cv"] for lam in tied(by_lam)],
    mistakes={
        went_on: min(errors(best_degree, lam, m)["cv"] for lam in lams),
        "You gave the lowest training error.": by_lam[lams[0]]["train"],
        "You measured on the test set.": by_lam[lowest(by_lam, "test")]["test"],
    },
)

# %% [markdown]
# ### 5. The learning curve
#
# Go back to your colleague's degree and λ. Fit that model on the first quarter of the training set,
# on the first half, on the first three quarters, and on all of it. Do not shuffle. Draw both errors
# against the number of examples.
#
# What are the two errors of the fit on the **first half**, which has `m // 2` examples?

# %%
half_train_rmse = None
half_validation_rmse = None

# %%
# SOLUTION
half = errors(their_degree, their_lam, m // 2)
half_train_rmse, half_validation_rmse = half["train"], half["cv"]

not_again = "You did not fit the model again on the half."
key.number(
    "half_train_rmse",
    half_train_rmse,
    mistakes={
        "You also measured on examples that this fit had not seen.": half["all train"],
        no_root: half_train_rmse**2,
    },
)
key.number(
    "half_validation_rmse",
    half_validation_rmse,
    mistakes={
        went_on: errors(best_degree, best_lam, m // 2)["cv"],
        not_again: validation_rmse,
        no_root: half_validation_rmse**2,
    },
)

# %%
# SOLUTION CHART
by_size = {m * k // 4: errors(size=m * k // 4) for k in (1, 2, 3, 4)}
curves = {"degree": by_degree, "λ": by_lam, "training examples": by_size}
figure, panels = plt.subplots(1, 3, figsize=(10, 3), sharey=True)
for panel, (name, curve) in zip(panels, curves.items(), strict=True):
    panel.plot(curve.keys(), [e["train"] for e in curve.values()], "o-")
    panel.plot(curve.keys(), [e["cv"] for e in curve.values()], "s--")
    panel.axhline(baseline, color="gray", linestyle=":")
    panel.set(xlabel=name, xscale="log" if name == "λ" else "linear")
panels[0].set_ylabel("RMSE (thousands of dollars)")
figure.legend(["training", "validation", "baseline"], loc="upper center", ncols=3)
plt.show()

# %% [markdown]
# ### 6. Choose a remedy, and measure it
#
# You may make **one** change to your colleague's model. All else stays as they had it.
#
# | Remedy | The change |
# |---|---|
# | `"degree"` | Use your `best_degree`. |
# | `"lambda"` | Use the λ that gave your `lam_rmse`. |
# | `"examples"` | Add `X_more` and `y_more` to the training set, with `np.concatenate`. |
#
# Look at your three curves first. **What do you expect** to help most? Then measure all three.
# Which remedy gives the lowest validation RMSE, and what is that RMSE?

# %%
remedy = None
remedy_rmse = None

# %%
# SOLUTION
remedies = {
    "degree": by_degree[best_degree],
    "lambda": by_lam[best_lam],
    "examples": errors(size=m + 80),
}
remedy = lowest(remedies, "cv")
remedy_rmse = remedies[remedy]["cv"]

changes = {("degree", degree): each for degree, each in by_degree.items()}
changes |= {("lambda", lam): each for lam, each in by_lam.items()}
changes["examples", 80] = remedies["examples"]
both = errors(best_degree, best_lam, m)
two_changes = "You changed the degree and λ together."
key.choice(
    "remedy",
    remedy,
    options=remedies,
    also_right=[name for name, _ in tied(changes)],
    points=2,
)
key.number(
    "remedy_rmse",
    remedy_rmse,
    also_right=[changes[each]["cv"] for each in tied(changes)],
    mistakes={
        "You gave the training error.": remedies[remedy]["train"],
        "You measured on the test set.": remedies[remedy]["test"],
        two_changes: both["cv"],
    },
)

# %% [markdown]
# ### 7. One test error
#
# Take the model with that one remedy, and do not fit it again. What is its RMSE on the test set?

# %%
test_rmse = None

# %%
# SOLUTION
test_rmse = remedies[remedy]["test"]

key.number(
    "test_rmse",
    test_rmse,
    also_right=[changes[each]["test"] for each in tied(changes)],
    mistakes={
        "You reported the validation error again.": remedy_rmse,
        "You tested your colleague's model, without the remedy.": today["test"],
        two_changes: both["test"],
    },
)

# %% [markdown]
# ### 8. Explain
#
# Write to your colleague, in five or six sentences, between the triple quotes.
#
# - What was wrong with their model, and which numbers show it?
# - Why does your remedy suit that fault?
# - Were the 80 examples worth buying? How could you have told from your curves?

# %%
explanation = r"""

"""

# %%
# SOLUTION
bought = remedies["examples"]["cv"]
why = {
    ("bias", "degree"): "A higher degree can follow the curve, so both errors fall.",
    ("bias", "lambda"): "A lower λ lets the model fit closely, so both errors fall.",
    ("variance", "degree"): "A lower degree has less room to fit the noise.",
    ("variance", "lambda"): "A higher λ leaves less room to fit the noise.",
    ("variance", "examples"): "The model cannot follow the noise of so many examples.",
}
curves_say = {
    "bias": "The learning curves are close and high, so examples cannot gain much.",
    "variance": "The learning curves are far apart, so examples might help.",
}
free = min(lam_rmse, by_degree[best_degree]["cv"])
key.written(
    "explanation",
    rubric={
        f"Names high {fault}, from {train_rmse:.1f} in training, "
        f"{validation_rmse:.1f} in validation and the baseline of {baseline}.": 1,
        why[fault, remedy]: 1,
        f"{curves_say[fault]} Weighs their {bought:.1f} against {free:.1f} for the "
        "best change that is free.": 1,
    },
)
