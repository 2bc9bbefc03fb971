# %% [markdown]
# # 06 · Neural networks
#
# Is a house in an expensive part of town? That depends on its place on the map, in a way that no
# straight line can follow. So far we have made curves by choosing polynomial features ourselves. A
# neural network *learns* its features. Does all that we know about bias and variance still hold?
#
# **After this lesson you will be able to**
#
# - compute what a network predicts, layer by layer,
# - train a network, and stop at the right time,
# - choose its size and its λ.
#
# Allow about 35 minutes, and 50 more for the exercises and the task.

# %%
import numpy as np

from helpers import check, disc, quiz
from helpers.lessons.neural_networks import labs, pictures

# %% [markdown]
# ## What a network computes
#
# A network is made of **units**. A unit multiplies each of its inputs by a **weight** $w$, and adds
# them up with an intercept $b$. Then it bends the sum with an **activation function**:
#
# $$a = \tanh(w_1 x_1 + w_2 x_2 + b)$$
#
# Our activation function is $\tanh$, an S-shaped curve that runs from −1 to 1. The result $a$ is
# the unit's **activation**. (Many books call $b$ the unit's "bias". That has nothing to do with the
# bias of lesson 03.)
#
# Try it with a pencil. The inputs are 1 and 2, the weights are 3 and −1, and $b = 0$. The sum is
# $3 - 2 + 0 = 1$, and the activation is $\tanh(1) \approx 0.76$.
#
# Several units that share the same inputs make a **hidden layer**. Their activations are new
# features, and we feed them to the logistic regression of lesson 01.

# %%
pictures.network_diagram()

# %% [markdown]
# With matrices we can do all the units and all the examples at once:
#
# $$A = \tanh(X W_1 + b_1), \qquad h_\theta = g(A w_2 + b_2)$$
#
# $X$ has a row for each example. $W_1$ has a column of weights for each hidden unit, and $b_1$
# holds their intercepts. So $A$ has a row for each example and a column for each unit. The output
# has the weights $w_2$ and the intercept $b_2$, and $g$ is the sigmoid. All the weights and
# intercepts together are the parameters $\theta$.
#
# Computing this from left to right is the **forward pass**.


# %%
def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def predict(X, theta):
    W1, b1, w2, b2 = theta
    A = np.tanh(X @ W1 + b1)
    return sigmoid(A @ w2 + b2)


# %% [markdown]
# The activation function is what lets a network bend. Without it, the hidden layer would be a
# linear function of $X$, and the whole network would be plain logistic regression again.
#
# ### Exercise: a forward pass through any number of layers
#
# A deeper network has several hidden layers, and each takes the activations of the one before as
# its inputs. `layers` is a list with a pair `(W, b)` for each layer. The last pair is the output,
# whose `W` has a single column. Use tanh in the hidden layers, and the sigmoid in the output.
# You may return a column or a flat array.


# %%
def forward_pass(X, layers):
    """Return the probability of class 1 for each row of X."""
    ...


check("forward_pass", forward_pass)

# %% [markdown]
# <details><summary>Hint</summary>
#
# Start with `A = X`. Loop over `layers[:-1]`, and replace `A` each time. Then treat `layers[-1]`
# on its own.
#
# </details>
#
# <details><summary>Solution</summary>
#
# ```python
# def forward_pass(X, layers):
#     A = X
#     for W, b in layers[:-1]:
#         A = np.tanh(A @ W + b)
#     W, b = layers[-1]
#     return 1 / (1 + np.exp(-(A @ W + b)))
# ```
#
# </details>
#
# ## Training a network
#
# Training minimizes the log loss $J$, as in logistic regression. No formula gives the minimum, so
# we search for it. We start with random weights, and take many small steps downhill. This is
# **gradient descent**:
#
# $$\theta \leftarrow \theta - \eta \, \nabla J(\theta)$$
#
# The **gradient** $\nabla J$ holds the derivative of $J$ for each parameter. The **learning rate**
# $\eta$ ("eta") sets the size of a step. Say that a weight is 2, its derivative is 0.4 and $\eta$
# is 0.5. Raising the weight would raise the cost, so we lower it, to $2 - 0.5 \cdot 0.4 = 1.8$.
#
# The derivatives come from the chain rule, applied from the output back to the inputs. That is
# called **backpropagation**. You need not derive these lines to go on.


# %%
def gradient(X, y, theta):
    W1, b1, w2, b2 = theta
    A = np.tanh(X @ W1 + b1)
    delta2 = (sigmoid(A @ w2 + b2) - y) / len(y)  # the derivative at the output
    delta1 = np.outer(delta2, w2) * (1 - A**2)  # carried back to the hidden layer
    return X.T @ delta1, delta1.sum(axis=0), A.T @ delta2, delta2.sum()


# %% [markdown]
# Our map is made up. The two features are a house's position. The expensive houses, class 1, lie
# in a circle around the centre, and noise blurs its edge. Now train a network with eight hidden
# units on 100 houses. We keep $\theta$ after every step, so that we can look back.

# %%
train, validation = disc(100, seed=0), disc(500, seed=100)
units, rate = 8, 0.5

rng = np.random.default_rng(0)
theta = [rng.normal(size=(2, units)), np.zeros(units), rng.normal(size=units) / 3, 0]
history = []
for _ in range(10_000):
    derivatives = gradient(train.x, train.y, theta)
    theta = [p - rate * d for p, d in zip(theta, derivatives, strict=True)]
    history.append(theta)

# %% [markdown]
# The lab shades each place by its predicted probability. The line where that is 0.5 is the
# **decision boundary**. **What do you expect** it to look like where the validation error is
# lowest? And at the last step?

# %%
labs.training_lab(predict, history, train, validation)

# %% [markdown]
# The network learns the broad shape first. Later it bends around single houses. The training error
# keeps falling, but the validation error rises again: the network overfits.
#
# You have seen this pair of curves before. Training for longer acts like raising the degree. So the
# number of steps is a hyperparameter too, and keeping the $\theta$ with the lowest validation error
# is called **early stopping**.
#
# In the notebook, set `units` to 1 and run both cells again. Can one unit draw a circle?


# %% tags=["claim"]
def _j(theta, X, y):
    h = predict(X, theta)
    return -np.log(np.where(y, h, 1 - h)).mean()


_train, _cv = ([_j(t, *part) for t in history[::100]] for part in (train, validation))
assert np.all(np.diff(_train) < 0) and _cv[0] > 1.4 * min(_cv) < _cv[-1]
for _k, _slope in enumerate(gradient(*train, history[0])):
    _moved = [p + 1e-6 * (k == _k) for k, p in enumerate(history[0])]
    _change = (_j(_moved, *train) - _j(history[0], *train)) / 1e-6
    assert np.isclose(np.sum(_slope), _change, atol=1e-4)
assert round(np.tanh(1), 2) == 0.76

# %% [markdown]
# ### Exercise: early stopping
#
# In real work you do not train to the end. But the validation error is bumpy, so one rise is no
# reason to stop. The usual rule has a **patience**. Go through the steps in order, and stop once
# `patience` steps in a row have failed to get *below* the lowest error so far.
#
# Return the position of the step that you keep, counting from 0. For `[5, 3, 4, 4, 1]` that is 1
# with a patience of 2, and 4 with a patience of 3.


# %%
def stop_early(validation_j, patience):
    """validation_j is a list with J_cv after each step. Return a position in it."""
    ...


check("stop_early", stop_early)

# %% [markdown]
# <details><summary>Hint</summary>
#
# Keep the position of the best step so far. The number of failures in a row is then the current
# position minus that one. If the list ends first, keep the best step.
#
# </details>
#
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
#
# ## How large should a network be?
#
# More units and more layers make a network more flexible. And as in lesson 04, we can hold it back
# with a penalty. The sum runs over all the weights $w$, and spares the intercepts:
#
# $$J_\text{penalized} = J_\text{train} + \frac{\lambda}{2m} \sum w^2$$
#
# To see what size does, we need a harder map: two classes that wind round each other in spirals.
# From here on our `Network` class does the training, with a quicker relative of gradient descent.
#
# The lab starts with two units. **What do you expect** the spirals to need? Then go to two layers
# of 32 units, and try λ at both ends.

# %%
from helpers import Network, spirals, split

arms_train, arms_validation = split(*spirals(750, noise=0.08, seed=2), (0.4, 0.6))
labs.size_lab(arms_train, arms_validation)

# %% [markdown]
# A small network cannot draw a spiral. It gets many of its own training examples wrong, which is
# high bias. A large network without a penalty gets them all right, noise included, but it still
# gets some new ones wrong. That is high variance. A moderate λ cures it, and too much brings the
# bias back.
#
# ## The picture to remember

# %%
networks = {
    "Small: high bias": Network((2,), lam=0.3),
    "Large, λ = 0: high variance": Network((32, 32), lam=0),
    "Large, λ = 0.3: fits well": Network((32, 32), lam=0.3),
}
for network in networks.values():
    network.fit(*arms_train)
pictures.small_and_large(networks, arms_train, arms_validation)

# %% [markdown]
# > **If a network has high bias, make it larger. If it then has high variance, regularize it.**
#
# A large network with a well-chosen λ usually does as well as a small one, and often much better.
# What it costs you is computing time.

# %% tags=["claim"]
from helpers import cost, misclassification

_small, _large, _tamed = (
    [misclassification(each, *part) for part in (arms_train, arms_validation)]
    for each in networks.values()
)
assert min(_small) > 0.2 and _large[0] == 0 and _tamed[1] < min(_large[1], 0.07)
_, _free, _held = (cost(each, *arms_validation) for each in networks.values())
assert _held < _free / 3
assert misclassification(Network((32, 32), 10).fit(*arms_train), *arms_train) > 0.15

# %% [markdown]
# ## The same in scikit-learn
#
# This kind of network is also called a multi-layer perceptron, so the class is `MLPClassifier`. It
# calls λ `alpha`, and it needs standardized features. The solver `"lbfgs"` is the one that our
# `Network` uses, and it suits small data sets. A classifier's `score` is its accuracy.

# %%
import matplotlib.pyplot as plt
from sklearn.model_selection import train_test_split
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

mlp = MLPClassifier(
    hidden_layer_sizes=(32, 32),
    activation="tanh",
    alpha=0.3,
    solver="lbfgs",
    max_iter=2000,
    random_state=0,
)
classifier = make_pipeline(StandardScaler(), mlp).fit(*arms_train)
print("Over 90% right on the validation set:", classifier.score(*arms_validation) > 0.9)

# %% [markdown]
# We print no exact figure, because yours may differ from ours. Training magnifies the smallest
# differences, even in how a processor rounds. If two networks are close, try several seeds before
# you choose.
#
# ## Task: train a network to read digits
#
# The data are 1,797 handwritten digits, collected by Alpaydin and Kaynak. Each is an image of 8 × 8
# pixels, which makes 64 features, and there are ten classes. `MLPClassifier` gives each class an
# output of its own.
#
# The network must run on a tiny device. Find the **smallest** one whose 0/1 error on the validation
# set is at most `allowed`.
#
# 1. Split off a validation set of 30%, with `random_state=0`.
# 2. Train networks with one hidden layer of 2, 4, 8, 16 and 32 units. Use `alpha=3`, and all else
#    as in the pipeline above.
# 3. Draw the training error and the validation error against the number of units.
# 4. Return the number of units that you choose, and that network's validation error. One of
#    them will be good enough.

# %%
from sklearn.datasets import load_digits


def size_network(X, y, allowed):
    """Draw both 0/1 errors. Return a number of units, and its validation error."""
    ...


print(size_network(*load_digits(return_X_y=True), allowed=0.06))
check("size_network", size_network)

# %% [markdown]
# <details><summary>Hint</summary>
#
# One hidden layer is `hidden_layer_sizes=(units,)`, with the comma. The 0/1 error is
# `1 - model.score(X, y)`. This trains many networks, so give it some seconds.
#
# </details>
#
# <details><summary>Solution</summary>
#
# ```python
# def size_network(X, y, allowed):
#     X, X_cv, y, y_cv = train_test_split(X, y, test_size=0.3, random_state=0)
#     sizes, train, validation = [2, 4, 8, 16, 32], [], []
#     for units in sizes:
#         mlp = MLPClassifier(
#             (units,), "tanh", alpha=3, solver="lbfgs", max_iter=2000, random_state=0
#         )
#         model = make_pipeline(StandardScaler(), mlp).fit(X, y)
#         train.append(1 - model.score(X, y))
#         validation.append(1 - model.score(X_cv, y_cv))
#     plt.plot(sizes, train, "o-", label="training")
#     plt.plot(sizes, validation, "^--", label="validation")
#     plt.gca().set(xlabel="hidden units", ylabel="0/1 error")
#     plt.legend()
#     plt.show()
#     for units, error in zip(sizes, validation):
#         if error <= allowed:
#             return units, error
# ```
#
# With two units both errors are high, which is bias. Eight are enough for this device. The larger
# networks do not overfit badly, because λ holds them back.
#
# </details>
#
# ## Quiz

# %% tags=["claim"]
from sklearn.base import clone

_X, _X_cv, _y, _y_cv = train_test_split(
    *load_digits(return_X_y=True), test_size=0.3, random_state=0
)
_wrong = {}
for _units in 2, 4, 8, 32:
    _mlp = clone(mlp).set_params(hidden_layer_sizes=(_units,), alpha=3)
    _model = make_pipeline(StandardScaler(), _mlp).fit(_X, _y)
    _wrong[_units] = 1 - _model.score(_X, _y), 1 - _model.score(_X_cv, _y_cv)
assert min(_wrong[2]) > 0.15 and _wrong[4][1] > 0.06 >= max(_wrong[8] + _wrong[32])
assert classifier.score(*arms_validation) > 0.9

# %%
quiz("neural_networks")

# %% [markdown]
# ## Summary
#
# - A network's hidden layers learn new features, and its output is a logistic regression on them.
# - It is trained by gradient descent, with derivatives from backpropagation.
# - A small network risks high bias, and a large one risks high variance.
# - Prefer a large network that is held back by λ or by early stopping. Choose both on the
#   validation set.
#
# **In the glossary:** [neural network](glossary.ipynb#Neural-network),
# [activation function](glossary.ipynb#Activation-function),
# [forward pass](glossary.ipynb#Forward-pass), [gradient descent](glossary.ipynb#Gradient-descent),
# [backpropagation](glossary.ipynb#Backpropagation),
# [early stopping](glossary.ipynb#Early-stopping).
#
# **To read**
#
# - Nielsen, *Neural Networks and Deep Learning*, chapters 1 and 2, which derive backpropagation.
# - The scikit-learn guide to
#   [neural networks](https://scikit-learn.org/stable/modules/neural_networks_supervised.html).
#
# **Next:** put all the diagnostics together. [07 · What to try next](07_what_to_try_next.ipynb)
#
# ## Going further: how many hidden layers?
#
# One hidden layer is a sensible start. The number of layers is a hyperparameter like any other, so
# the four steps of lesson 02 apply. In the lab above, keep 8 units and λ = 0.3, and compare one,
# two and three layers by their validation error. Each lab setting is one run from one random start,
# so trust only a clear difference.
