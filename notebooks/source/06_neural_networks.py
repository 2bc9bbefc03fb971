# %% [markdown]
# # 06 · Neural networks
#
# A neural network has no degree to choose. It has a size. Should you take a small one that cannot
# overfit, or a large one and hold it back?
#
# The tools of the last lessons answer this too. The lesson takes about 35 minutes.

# %%
from copy import deepcopy
from itertools import pairwise

import numpy as np

from helpers import (
    Network,
    Sealed,
    check,
    cost,
    disc,
    misclassification,
    quiz,
    spirals,
    split,
    validation_curve,
    verdict,
)
from helpers.lessons.neural_networks.labs import contest_lab, depth_chart, size_lab, stopping_lab

# %% [markdown]
# ## What a network computes
#
# We leave the houses, for a problem whose shape we can see. The rows are made up: two classes in
# two spirals, with two features. Noise makes the arms overlap a little, so we hope for about 3% of
# the rows wrong, not 0%.

# %%
train, validation, test = split(*spirals(1000, noise=0.08, seed=2), shares=(0.3, 0.4, 0.3))
test, hoped = Sealed(test), 0.03

# %% [markdown]
# A **unit** multiplies each of its inputs by a **weight**, adds them up with an intercept, and
# squashes the sum with tanh to between −1 and 1. A **hidden layer** is several units that share the
# same inputs. Their outputs are the next layer's inputs. The last layer gives each class a score.
#
# Weights and intercepts together are the **parameters**, θ. Train a network with one hidden layer
# of three units, and take its θ apart.

# %%
tiny = Network(hidden=(3,), lam=1).fit(*train)
w1, b1, w2, b2 = np.split(tiny.theta_, [6, 9, 15])  # 6 weights, 3 intercepts, 6 weights, 2 more
len(tiny.theta_)

# %% [markdown]
# Four lines turn rows into chances. This is the **forward pass**.

# %%
inputs = (train.x - train.x.mean(0)) / train.x.std(0)
hidden = np.tanh(inputs @ w1.reshape(3, 2).T + b1)
scores = hidden @ w2.reshape(2, 3).T + b2
chances = np.exp(scores) / np.exp(scores).sum(1, keepdims=True)

assert np.allclose(chances, tiny.predict_proba(train.x), atol=1e-4)

# %% [markdown]
# The last two lines are logistic regression: they weigh features into scores, and scale those into
# chances that add up to 1. What is new is that its features, `hidden`, are learned, where ours were
# fixed powers of x.
#
# Training minimizes the penalized log loss of lesson 04, with the intercepts free. No formula gives
# the minimum, so it starts from a random θ and takes **steps** downhill, here 300 at most. Another
# start can end in another place.
#
# ## Size and work
#
# Each weight costs one multiplication for each row. A training step passes all m rows forward and
# then works backward to find the slope, which is called **backpropagation**. The way back costs
# about twice as much as the way forward.


# %%
def multiplications(sizes):
    """For one row. `sizes` lists the features, each hidden layer's units, and the classes."""
    return sum(before * after for before, after in pairwise(sizes))


for sizes in [2, 3, 2], [2, 32, 2], [2, 32, 32, 2]:
    work = multiplications(sizes)
    print(f"{sizes!s:<15}{work:>6,} for a row, about {3 * work * len(train.y):>9,} for a step")

# %% [markdown]
# The lab starts with two units. How many do you expect the spirals to need? Then go to two layers
# of 32 and set λ to 0. What will happen to each error? Last, try λ and m as cures.

# %%
size_lab(train, validation, multiplications)

# %% [markdown]
# A small network is cheap, and cannot draw a spiral. It gets many of its own training rows wrong:
# that is bias. A large one without a penalty gets its training rows right, strays included, and
# does worse on new rows: that is variance. The gap rule of lesson 03 works on the misclassification
# rate too.

# %%
small, large = Network((2,), lam=1).fit(*train), Network((32, 32), lam=0).fit(*train)
for name, network in ("small", small), ("large", large):
    wrong = misclassification(network, *train), misclassification(network, *validation)
    print(f"The {name} network: {verdict(*wrong, hoped).name}")

# %% [markdown]
# A little λ smooths the boundary and makes the network less sure near it. The share of wrong rows
# moves only a little, but validation J falls a long way, since J punishes sure mistakes. Too much λ
# brings the bias back. And λ is no substitute for rows: with only 50, many more new rows are wrong.

# %%
tamed, crushed = (Network((32, 32), lam=lam).fit(*train) for lam in (0.1, 10))
starved = Network((32, 32), lam=0.1).fit(*train.take(slice(50)))
assert cost(tamed, *validation) < cost(large, *validation) / 2
assert misclassification(crushed, *train) > 0.15
assert misclassification(starved, *validation) > 1.5 * misclassification(tamed, *validation)

# %% [markdown]
# ### Exercise: count the parameters
#
# Our first network, `tiny`, has `sizes = [2, 3, 2]` and 17 parameters.
# Count them for any sizes.


# %%
def count_parameters(sizes):
    """`sizes` lists the features, each hidden layer's units, and the classes."""
    ...


check("count_parameters", count_parameters)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def count_parameters(sizes):
#     return sum((before + 1) * after for before, after in pairwise(sizes))
# ```
#
# Each unit has a weight for each of its inputs, and one intercept.
#
# </details>

# %% [markdown]
# ## Small, or large and regularized?
#
# One run proves little, because both the rows and the starting θ are random. So we hold a contest
# on five seeds and three problems: the spirals, the made-up disc of lesson 04, and real
# handwritten digits. The digits are 8 × 8 images, collected by E. Alpaydin and C. Kaynak, that come
# with scikit-learn.

# %%
from sklearn.datasets import load_digits

problems = {
    "spirals": lambda seed: spirals(1000, noise=0.08, seed=10 + seed),  # not our sealed rows
    "digits": lambda seed: load_digits(return_X_y=True),
    "disc": lambda seed: disc(1000, seed=seed),
}

# %% [markdown]
# The small network has 4 units, and the large one two layers of 32. To be fair, each gets to choose
# its λ on validation rows, from just three values to keep the wait short. The large one also enters
# with λ = 0. Test rows then judge all three.


# %%
def contest(problem, seed):
    """The share of test rows wrong: small with its best λ, large at λ = 0, large with its best."""
    fit, choose, judge = split(*problem(seed), shares=(0.2, 0.3, 0.5), seed=seed)
    smalls, larges = (
        [Network(hidden, lam, seed).fit(*fit) for lam in (0, 0.1, 1)] for hidden in [(4,), (32, 32)]
    )
    best = [min(some, key=lambda network: cost(network, *choose)) for some in (smalls, larges)]
    return [misclassification(network, *judge) for network in (best[0], larges[0], best[1])]


# %% [markdown]
# The next cell trains 90 networks. While it runs: on which problems do you expect size to pay?

# %%
results = {
    name: np.array([contest(problems[name], seed) for seed in range(5)]) for name in problems
}
contest_lab(results)

# %% [markdown]
# On the spirals and the digits, the large regularized network makes far fewer mistakes than the
# small one. Most of that gain comes from size, which removes bias. λ adds a smaller part.
#
# On the disc it gains little or nothing. Four units can already draw a circle, so there is hardly
# any bias to remove. Size alone does harm there, and λ only repairs it, at 72 times the work.
#
# So a large network with a tuned λ is usually as good as a small one, and often better. What it
# surely costs is work.

# %%
means = {name: wrong.mean(0) for name, wrong in results.items()}
for little, free, tuned in means["spirals"], means["digits"]:
    assert tuned < 0.7 * little and little - free > free - tuned
little, free, tuned = means["disc"]
assert abs(tuned - little) < 0.25 * little and free > max(little, tuned) + 0.015
assert multiplications([2, 32, 32, 2]) == 72 * multiplications([2, 4, 2])

# %% [markdown]
# ## Early stopping
#
# Training starts from small weights and a smooth boundary, and adds detail step by step. So there
# is a second brake: stop before it is done. Train the large network with no penalty, and keep a
# copy after every step.

# %%
copies = []
Network((32, 32), lam=0).fit(*train, watch=lambda network: copies.append(deepcopy(network)))
path = np.array([[cost(copy, *train), cost(copy, *validation)] for copy in copies])

# %% [markdown]
# Training J falls at every step. What does the boundary look like where validation J is lowest?
# What do you expect the later steps to add?

# %%
stopping_lab(copies, path, train)

# %% [markdown]
# The network learns the broad shape first. Later it bends around single rows and grows sure of
# everything, and validation J climbs. Keeping the copy with the lowest validation J is **early
# stopping**. It tries every number of steps in one run, where each λ needs a run of its own.
#
# J can start to climb while the share of wrong rows is still falling, so stop on the error that you
# care about. Either way the step is a choice, and the winner's validation error flatters.

# %%
kept = path[:, 1].argmin()
assert path[0, 1] > 1.5 * path[kept, 1] < path[-1, 1] and np.all(np.diff(path[:, 0]) < 1e-4)

# %% [markdown]
# ### Exercise: stop with patience
#
# In real work you do not train to the end. But validation J is bumpy, so one rise is no reason to
# stop. Go through the steps in order, and stop once `patience` steps in a row have failed to beat
# the lowest J so far. Return the position of the copy that you keep, counting from 0. For `[5, 3,
# 4, 4, 1]` that is 1 with a patience of 2, and 4 with a patience of 3.


# %%
def stop_early(validation_j, patience):
    """validation_j holds J after each step. Return a position in it."""
    ...


check("stop_early", stop_early)

# %% [markdown]
# <details><summary>Solution</summary>
#
# ```python
# def stop_early(validation_j, patience):
#     best = 0
#     for step, j in enumerate(validation_j):
#         if j < validation_j[best]:
#             best = step
#         if step - best == patience:
#             break
#     return best
# ```
#
# </details>

# %% [markdown]
# ## How many hidden layers?
#
# One hidden layer is a sensible start. To see whether more pay, use the four steps again. Fit
# one to four layers of six units, score each on validation rows, and pick.

# %%
depths = validation_curve(
    Network(lam=0.1), train, validation, hidden=[(6,) * k for k in range(1, 5)]
)
chosen = Network(depths.best, lam=0.1).fit(*train)

# %% [markdown]
# Then report on the test rows, once, with two standard errors.

# %%
x, y = test.open()
mistakes = chosen.predict(x) != y
margin = 2 * mistakes.std(ddof=1) / np.sqrt(len(y))
assert mistakes.mean() < 0.2
depth_chart(depths, mistakes.mean(), margin)

# %% [markdown]
# Your winner may differ from ours. Training magnifies the smallest difference, even in how a
# processor rounds, and another starting θ can change the order. If two depths are close, try
# several seeds, and keep the shallower one unless the deeper keeps winning.
#
# In scikit-learn the network is `MLPClassifier`, and λ is its `alpha`. It needs standardized
# features. It also warns when it runs out of steps, as this one is allowed to.

# %%
import warnings

from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

mlp = MLPClassifier((32, 32), "tanh", solver="lbfgs", alpha=0.1, max_iter=300, random_state=0)
with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
    theirs = make_pipeline(StandardScaler(), mlp).fit(*train)
assert abs(misclassification(theirs, *validation) - misclassification(tamed, *validation)) < 0.05

# %% [markdown]
# ## Quiz

# %%
quiz("neural_networks")

# %% [markdown]
# ## Recap
#
# - A small network is cheap and risks bias. A large one costs more work and risks variance.
# - A large network, held back by λ or early stopping, usually matches or beats a small one.
# - Choose layers, λ and steps on validation rows, and check a close call on several seeds.
#
# Next: put all the diagnoses together.
# [07 · What to try next](07_what_to_try_next.ipynb)
