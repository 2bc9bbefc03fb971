# %% [markdown]
# # 01 · Evaluating a model
#
# A model fits the houses that you gave it. But you already know their prices. What matters is how
# far off it will be on the *next* house. How can you measure that today?
#
# **After this lesson you will be able to**
#
# - split your data, and estimate a model's error on new examples,
# - compare that error with a dummy model's,
# - judge a classifier by its 0/1 error, its log loss and its confusion matrix.
#
# Allow about 35 minutes, and 50 more for the exercises and the task. A good place to pause is
# before "Evaluating a classifier".

# %%
import numpy as np

from helpers import Linear, check, load_houses, quiz, split
from helpers.lessons.evaluating_a_model import labs, pictures

# %% [markdown]
# ## Training set and test set
#
# A model's mean error on new examples is its **generalization error**. We cannot wait for new sales
# to measure it. So we hide some of the sales that we have, and pretend that they are new.
#
# We shuffle the examples and split them. The model is fitted on 70% of them, the **training set**.
# The other 30% are the **test set**. Shuffling matters because files often come sorted, and we do
# not want all the large houses in one part.
#
# Suppose that we know only 60 sales. We picked the seed of this sample for a clear picture.

# %%
houses = load_houses()
sales = houses.sample(60, random_state=2)
train, test = split(sales.area, sales.price, shares=(0.7, 0.3))
len(train.y), len(test.y)

# %% [markdown]
# Each part is a pair of the type `Rows`, with its features in `.x` and its targets in `.y`.
#
# ### Exercise: split the examples
#
# Write such a 70/30 split with numpy. The examples arrive sorted, and their number is a multiple of
# ten. `np.random.default_rng(0).permutation(m)` gives the numbers from 0 to `m - 1` in random
# order.


# %%
def split_rows(x, y):
    """Both are 1-D arrays. Return (train_x, train_y), (test_x, test_y)."""
    ...


check("split_rows", split_rows)

# %% [markdown]
# <details><summary>Hint</summary>
#
# Make one random order, and cut it in two. Use the same positions for `x` and for `y`, so that each
# house keeps its own price.
#
# </details>
#
# <details><summary>Solution</summary>
#
# ```python
# def split_rows(x, y):
#     order = np.random.default_rng(0).permutation(len(y))
#     cut = round(0.7 * len(y))
#     first, rest = order[:cut], order[cut:]
#     return (x[first], y[first]), (x[rest], y[rest])
# ```
#
# </details>
#
# ## Training error and test error
#
# Now the cost $J$ of lesson 00 can be measured on either set. That gives the **training error** and
# the **test error**:
#
# $$J_\text{train} = \frac{1}{2m_\text{train}} \sum_{i \in \text{train}}
# \big(h_\theta(x^{(i)}) - y^{(i)}\big)^2 \qquad
# J_\text{test} = \frac{1}{2m_\text{test}} \sum_{i \in \text{test}}
# \big(h_\theta(x^{(i)}) - y^{(i)}\big)^2$$
#
# Each sum runs over the examples of one set, and $m_\text{train}$ and $m_\text{test}$ count them.
# The model $h_\theta$ is the same in both, and it was fitted on the training set alone.
#
# Why do we need both? Take two training houses, and draw the line through them. Both residuals are
# 0, so $J_\text{train} = 0$. Now a test house sells for 40 more than the line predicts. Then
# $J_\text{test} = 40^2 / 2 = 800$. The line was never perfect. It only looked so on the houses that
# it was drawn through.
#
# The same happens with more houses if the model can bend. A **polynomial** of **degree** $d$ uses
# the powers of $x$ as extra features:
#
# $$h_\theta(x) = \theta_0 + \theta_1 x + \theta_2 x^2 + \dots + \theta_d x^d$$
#
# Degree 1 is a straight line, and degree 10 can bend many times. We fit both.


# %%
def cost(model, x, y):
    return np.mean((model.predict(x) - y) ** 2) / 2


line = Linear(degree=1).fit(train.x, train.y)
curve = Linear(degree=10).fit(train.x, train.y)

for model in line, curve:
    j_train, j_test = cost(model, train.x, train.y), cost(model, test.x, test.y)
    print(f"Degree {model.degree:2}: J_train = {j_train:4.0f}, J_test = {j_test:.0f}")

# %% [markdown]
# By its training error, degree 10 is the better model. On new houses it is far worse. It has bent
# toward the accidents of its 42 training houses, which is called **overfitting**.
#
# > **The training error is too optimistic. The test error estimates the generalization error.**
#
# Another shuffle would put other houses in the test set. **What do you expect:** will the test
# error always be above the training error? Move `shuffle` first, and then raise the degree.

# %%
labs.split_lab(sales.area, sales.price)

# %% [markdown]
# With only 18 test houses, the test error depends a lot on luck. With 42 training houses a line can
# hardly overfit, so luck alone decides which of its errors is higher. At degree 10 the test error
# is nearly always the higher one, and often off the chart. (In all our charts, an arrow at the edge
# marks a value that lies beyond it.) So remember that a test error is an estimate. A larger test
# set makes it more precise.
#
# ## The picture to remember

# %%
pictures.training_and_test_error([line, curve], train, test)

# %% [markdown]
# ## Is that error good?
#
# Before you trust a model, compare it with a **dummy model**, which ignores the features. For
# prices, the dummy always predicts the mean price of the training set.

# %%
dummy_error = np.mean((train.y.mean() - test.y) ** 2) / 2
print(f"The dummy model has J_test = {dummy_error:.0f}.")

# %% [markdown]
# The line beats the dummy clearly, so it has learned something from the area. Degree 10 does worse
# than not looking at the house at all. Most of its error comes from a single test house, which is
# smaller than any that it was trained on. That is typical: a flexible curve goes furthest astray
# where it had no examples.

# %% tags=["claim"]
assert cost(curve, *train) < cost(line, *train) and len(train.y) == 42
assert cost(line, *test) < 0.6 * dummy_error < dummy_error < cost(curve, *test)
_squares = (curve.predict(test.x) - test.y) ** 2
assert _squares.max() > _squares.sum() / 2 and test.x[_squares.argmax()] < train.x.min()
_splits = [split(sales.area, sales.price, (0.7, 0.3), seed) for seed in range(20)]
_line, _curve = (
    np.array([[cost(Linear(d).fit(*two[0]), *part) for part in two] for two in _splits])
    for d in (1, 10)
)
assert _line[:, 1].max() > 2 * _line[:, 1].min() and 7 < np.sum(np.diff(_line) < 0) < 13
assert np.sum(np.diff(_curve) > 0) >= 17 and np.sum(_curve > np.var(sales.price)) >= 6

# %% [markdown]
# ### Exercise: three errors
#
# Do all of that with numpy alone. `theta = np.polyfit(x, y, degree)` fits a polynomial, and
# `np.polyval(theta, x)` predicts with it. `train` and `test` are pairs `(x, y)`, which you can
# unpack with `x, y = train`.


# %%
def regression_errors(train, test, degree):
    """Return J_train and J_test of a polynomial, and J_test of the dummy model."""
    ...


check("regression_errors", regression_errors)

# %% [markdown]
# <details><summary>Hint</summary>
#
# Call `np.polyfit` only once. Neither the polynomial nor the dummy may learn from the test set.
#
# </details>
#
# <details><summary>Solution</summary>
#
# ```python
# def regression_errors(train, test, degree):
#     (x, y), (x_test, y_test) = train, test
#     theta = np.polyfit(x, y, degree)
#     j_train = np.mean((np.polyval(theta, x) - y) ** 2) / 2
#     j_test = np.mean((np.polyval(theta, x_test) - y_test) ** 2) / 2
#     j_dummy = np.mean((y.mean() - y_test) ** 2) / 2
#     return j_train, j_test, j_dummy
# ```
#
# </details>
#
# ## Evaluating a classifier
#
# Predicting a number is **regression**. Predicting a class is **classification**. Say that you sell
# air conditioning, and want to find the houses that have none. For those houses $y = 1$, the
# **positive** class. For all others $y = 0$, the **negative** class.
#
# The usual first model is **logistic regression**. It puts a linear function of the features $x_1$
# and $x_2$ through the **sigmoid** $g$, which squeezes any number to between 0 and 1:
#
# $$h_\theta(x) = g(\theta_0 + \theta_1 x_1 + \theta_2 x_2), \qquad g(z) = \frac{1}{1 + e^{-z}}$$
#
# We read $h_\theta(x)$ as the **probability** that $y = 1$. To get a class, we predict 1 when the
# probability is at least a **threshold**, usually 0.5. There are two usual errors.
#
# The **0/1 error**, or misclassification rate, judges the classes. Write $\hat y$ for the predicted
# class, and $[\ldots]$ for 1 if a statement is true and 0 if not:
#
# $$\text{0/1 error} = \frac{1}{m} \sum_{i=1}^{m} \big[\hat y^{(i)} \ne y^{(i)}\big]$$
#
# The **log loss** judges the probabilities. It is a classifier's $J$, the cost that training
# minimizes. With $h^{(i)}$ short for $h_\theta(x^{(i)})$, and the natural logarithm,
#
# $$J = -\frac{1}{m} \sum_{i=1}^{m}
# \Big(y^{(i)} \log h^{(i)} + (1 - y^{(i)}) \log (1 - h^{(i)})\Big).$$
#
# For each example one of the two terms is 0. What remains is minus the logarithm of the probability
# that the model gave to the true class. Here are three houses.
#
# | True class | $h_\theta(x)$ | Predicted class | Wrong? | Probability of the true class | Loss |
# |---|---|---|---|---|---|
# | 1 | 0.9 | 1 | no | 0.9 | 0.105 |
# | 0 | 0.2 | 0 | no | 0.8 | 0.223 |
# | 1 | 0.4 | 0 | yes | 0.4 | 0.916 |
#
# The 0/1 error is 1/3. The log loss is the mean of the last column, 0.415. Had the third house
# been given 0.01, its loss would be 4.6. Being sure and wrong is expensive.
#
# ### Exercise: a classifier's two errors
#
# `probabilities` holds $h_\theta(x)$ for each example, and `y` holds its true class. Return the 0/1
# error at the given threshold, and the log loss. The natural logarithm is `np.log`.


# %%
def classification_errors(probabilities, y, threshold):
    """y holds 0 or 1 for each example. Return the 0/1 error and the log loss."""
    ...


check("classification_errors", classification_errors)

# %% [markdown]
# <details><summary>Hint</summary>
#
# `probabilities >= threshold` gives the predicted classes. The mean of an array of `True` and
# `False` is the share that is true. The log loss does not use the threshold.
#
# </details>
#
# <details><summary>Solution</summary>
#
# ```python
# def classification_errors(probabilities, y, threshold):
#     predicted = probabilities >= threshold
#     h = probabilities
#     losses = -(y * np.log(h) + (1 - y) * np.log(1 - h))
#     return np.mean(predicted != y), np.mean(losses)
# ```
#
# </details>
#
# ## The confusion matrix
#
# We use all the houses now, and predict from the year built and the price. Few houses lack air
# conditioning, so we **stratify** the split: both parts get the same share of each class.
#
# `fit(*air_train)` is short for `fit(air_train.x, air_train.y)`. We will write it that way from now
# on.

# %%
from helpers import Logistic

features = houses[["year_built", "price"]].to_numpy()  # as a numpy array
lacks_air = (houses.central_air == "N").astype(int)  # 1 or 0
air_train, air_test = split(features, lacks_air, shares=(0.7, 0.3), stratify=True)

classifier = Logistic().fit(*air_train)
wrong = np.mean(classifier.predict(air_test.x) != air_test.y)
print(f"0/1 error of the classifier:  {wrong:.1%}")
print(f"0/1 error of always saying 0: {np.mean(air_test.y != 0):.1%}")

# %% [markdown]
# Being right about 94% of the houses sounds good. But a dummy that always predicts the common class
# does about as well, and it finds you no customer. When a class is rare, one error rate hides too
# much.
#
# The **confusion matrix** counts all four things that can happen. A **false positive** is a false
# alarm: we predict 1, and the house has air conditioning. A **false negative** is a customer whom
# we miss. The true positives and true negatives are the correct predictions. Two ratios sum it up:
#
# $$\text{recall} = \frac{\text{true positives}}{\text{all that are really positive}} \qquad
# \text{precision} = \frac{\text{true positives}}{\text{all that are predicted positive}}$$
#
# Suppose that 10 houses lack air conditioning. We call at 8 houses, and 6 of them lack it. Our
# recall is 6/10, and our precision is 6/8.
#
# **What do you expect** a lower threshold to do to the recall? And to the precision?

# %%
labs.threshold_lab(classifier, air_test)

# %% [markdown]
# At 0.5 the classifier misses most of your customers. At 0.1 it finds most of them, and you pay
# with false alarms: the recall rises and the precision falls. The right threshold depends on what
# each kind of mistake costs you.

# %% tags=["claim"]
from sklearn import metrics

_p, _y = classifier.predict_proba(air_test.x)[:, 1], air_test.y
assert round(1 - wrong, 2) == 0.94 and abs(wrong - _y.mean()) < 0.01
assert metrics.recall_score(_y, _p >= 0.5) < 0.5 < metrics.recall_score(_y, _p >= 0.1)
assert metrics.precision_score(_y, _p >= 0.1) < metrics.precision_score(_y, _p >= 0.5)
assert (-np.log([0.9, 0.8, 0.4])).round(3).tolist() == [0.105, 0.223, 0.916]
assert round(metrics.log_loss([1, 0, 1], [0.9, 0.2, 0.4]), 3) == 0.415
assert round(-np.log(0.01), 1) == 4.6

# %% [markdown]
# ## The same in scikit-learn
#
# `train_test_split` shuffles and splits. Every model has `fit` and `predict`, and a classifier also
# has `predict_proba`. To stratify, you write `stratify=y` here, and not `True`. Functions such as
# `recall_score` take the true classes first, and then the predicted ones. **Accuracy** is 1 minus
# the 0/1 error. The chart is drawn by the library matplotlib, which everyone imports as `plt`.

# %%
import matplotlib.pyplot as plt
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import (
    ConfusionMatrixDisplay,
    accuracy_score,
    log_loss,
    recall_score,
)
from sklearn.model_selection import train_test_split

X_train, X_test, y_train, y_test = train_test_split(
    features, lacks_air, test_size=0.3, stratify=lacks_air, random_state=0
)
logistic = LogisticRegression().fit(X_train, y_train)
y_predicted = logistic.predict(X_test)

print(f"Accuracy: {accuracy_score(y_test, y_predicted):.2f}")
print(f"Recall:   {recall_score(y_test, y_predicted):.2f}")
print(f"Log loss: {log_loss(y_test, logistic.predict_proba(X_test)):.2f}")
ConfusionMatrixDisplay.from_predictions(y_test, y_predicted)
plt.show()

# %% [markdown]
# ## Task: is this screening test good enough?
#
# The data are 569 breast tumours, measured by Wolberg, Street and Mangasarian. The positive class
# is "malignant". A clinic wants to screen with just two measurements. It will accept a model only
# if it finds at least 90% of the malignant tumours.
#
# 1. Split off a stratified test set of 30%, with `random_state=0`.
# 2. Fit a `LogisticRegression` on the rest.
# 3. Draw the confusion matrix of the test set.
# 4. Return the number that the clinic asks about, and whether it is at least `required`.
#
# `check` tries your function on other data too, so compute what you return.

# %%
from sklearn.datasets import load_breast_cancer

tumours = load_breast_cancer(as_frame=True)
measurements = tumours.data[["mean radius", "mean texture"]]
malignant = 1 - tumours.target


def judge_screening(X, y, required):
    """Draw the confusion matrix. Return a number from 0 to 1, and True or False."""
    ...


print(judge_screening(measurements, malignant, required=0.9))
check("judge_screening", judge_screening)

# %% [markdown]
# <details><summary>Hint</summary>
#
# "Of all the tumours that are really malignant, how many did we find?" Is that the accuracy, the
# precision or the recall?
#
# </details>
#
# <details><summary>Solution</summary>
#
# ```python
# def judge_screening(X, y, required):
#     X_train, X_test, y_train, y_test = train_test_split(
#         X, y, test_size=0.3, stratify=y, random_state=0
#     )
#     predicted = LogisticRegression().fit(X_train, y_train).predict(X_test)
#     ConfusionMatrixDisplay.from_predictions(y_test, predicted)
#     plt.show()
#     recall = recall_score(y_test, predicted)
#     return recall, recall >= required
# ```
#
# The accuracy is above 90%, but the model misses 12 of the 64 malignant tumours. Its recall is 81%,
# which is not enough. A lower threshold would raise it. But choosing one must not use the test set,
# as the next lesson shows.
#
# </details>
#
# ## Quiz

# %% tags=["claim"]
_X, _X_test, _y, _y_test = train_test_split(
    measurements, malignant, test_size=0.3, stratify=malignant, random_state=0
)
_said = LogisticRegression().fit(_X, _y).predict(_X_test)
assert metrics.confusion_matrix(_y_test, _said)[1].tolist() == [12, 52]
assert accuracy_score(_y_test, _said) > 0.9 and len(malignant) == 569

# %%
quiz("evaluating_a_model")

# %% [markdown]
# ## Summary
#
# - Fit on a training set, and measure on a test set. The training error is too optimistic.
# - Compare every model with a dummy model.
# - A classifier has two errors: the 0/1 error for its classes, the log loss for its probabilities.
# - If a class is rare, stratify the split and read the confusion matrix.
#
# **In the glossary:** [test set](glossary.ipynb#Test-set),
# [generalization error](glossary.ipynb#Generalization-error),
# [dummy model](glossary.ipynb#Dummy-model), [degree](glossary.ipynb#Degree),
# [logistic regression](glossary.ipynb#Logistic-regression), [log loss](glossary.ipynb#Log-loss),
# [0/1 error](glossary.ipynb#Misclassification-rate),
# [confusion matrix](glossary.ipynb#Confusion-matrix),
# [precision and recall](glossary.ipynb#Precision-and-recall).
#
# **To read**
#
# - James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning*, section 2.2 on
#   training and test error, and section 4.3 on logistic regression.
# - Ng, *Machine Learning Yearning*, chapters 5 to 7, on what a test set should hold and how large
#   it should be.
#
# **Next:** it is tempting to try every degree and keep the one with the lowest test error.
# [02 · Model selection](02_model_selection.ipynb) shows why that is cheating, and what to do.
#
# ## Going further: when not to shuffle
#
# A test set should differ from the training set in the same way that real use will. If your model
# is to predict next year's prices, test it on the latest sales, and not on a random 30%. If one
# house appears several times, keep all of its sales in the same part. Otherwise the model has seen
# part of the answer, and the test error is too optimistic as well.
# [Lesson 08](08_your_own_data.ipynb) has a lab for each of these.
