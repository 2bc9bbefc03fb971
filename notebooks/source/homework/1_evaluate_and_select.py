# %% [markdown]
# # Homework 1 · Evaluate and select
#
# You work for an estate agent, who has two jobs for you. First you choose a model of house prices,
# and report honestly how good it is. Then you judge a classifier that looks for rare damage.
#
# This sheet follows lessons 01 and 02. Allow about 90 minutes.
#
# **How to answer.** Each question has a cell with a line such as `dummy_rmse = None`. Write your
# code in that cell, and put your answer in place of `None`. It is best to let your code compute it.
# If you type a number, give at least three significant digits, as in 23.4 or 0.0567.
#
# Begin by typing your student id. Your data are drawn from it, so your answers will differ from
# your neighbour's.

# %%
student_id = "example"

# %%
import matplotlib.pyplot as plt
import numpy as np
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import (
    ConfusionMatrixDisplay,
    precision_score,
    recall_score,
    root_mean_squared_error,
)
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

# %% [markdown]
# ## Part A: how does the price depend on the age?
#
# The next cell makes up 150 house sales for you. Run it, and do not change it. You need not
# understand it. It leaves you with three things:
#
# - `X`, the age of each house in years, as a table with one column,
# - `y`, its price in thousands of dollars,
# - `required`, the highest RMSE that the agent will accept.

# %%
rng = np.random.RandomState([1, *student_id.encode()])
noise = rng.uniform(12, 24)
shape = [rng.uniform(330, 450), -60, *rng.uniform(-12, 12, rng.choice([0, 2, 4])), 45]
X = rng.uniform(0, 100, (150, 1)).round(1)
y = np.polynomial.chebyshev.chebval(X[:, 0] / 50 - 1, shape) + rng.normal(0, noise, 150)
required = round(noise * rng.choice([0.4, 2]))
print(f"The agent accepts an RMSE of up to {required} thousand dollars.")

# %% [markdown]
# ### 1. Split the examples
#
# Make three sets, with two calls of `train_test_split`. Give both calls `random_state=0`.
#
# 1. Set 20% of the examples aside as the test set.
# 2. Take 25% of **the rest** as the validation set. What remains is the training set.
#
# You should have 90 training examples, and 30 in each of the other sets. The first training example
# should be `X[96]`. Check that now, because the rest of part A builds on this split.
#
# Draw the training set, as in `plt.scatter(X_train, y_train)`. What is its mean price?

# %%
mean_price = None

# %%
# SOLUTION
from ml_course.homework import Key

X_rest, X_test, y_rest, y_test = train_test_split(X, y, test_size=0.2, random_state=0)
X_train, X_cv, y_train, y_cv = train_test_split(
    X_rest, y_rest, test_size=0.25, random_state=0
)
mean_price = y_train.mean()

key = Key()
key.number(
    "mean_price",
    mean_price,
    tolerance=0.00001,  # other splits have nearly the same mean
    mistakes={
        "You took the mean of all the prices, and not of the training set.": y.mean(),
        "The validation set is still in your training set.": y_rest.mean(),
        "Your second split took 20% of the rest, and not 25%.": train_test_split(
            y_rest, test_size=0.2, random_state=0
        )[0].mean(),
    },
)

# %% tags=["claim"]
assert [len(_part) for _part in (y_train, y_cv, y_test)] == [90, 30, 30]
assert y_train[0] == y[96]

# %% [markdown]
# ### 2. A dummy model
#
# Any model must first beat a dummy that always predicts the mean price of the training set. What is
# that dummy's RMSE on the **validation** set? `np.full(30, mean_price)` gives its 30 predictions.

# %%
dummy_rmse = None

# %%
# SOLUTION
squared_error = np.mean((mean_price - y_cv) ** 2)
dummy_rmse = np.sqrt(squared_error)

key.number(
    "dummy_rmse",
    dummy_rmse,
    mistakes={
        "You did not take the square root.": squared_error,
        "You halved the mean, as for J. An RMSE has no half.": dummy_rmse / np.sqrt(2),
        "Your dummy learned its mean from the validation set.": y_cv.std(),
        "You measured on the training set.": y_train.std(),
    },
)

# %% [markdown]
# ### 3. Choose a degree
#
# The function below makes the polynomial pipeline of lesson 02. (`make_pipeline` is short for a
# `Pipeline` that names its steps by itself.) Fit it on the training set, once for each
# of the degrees 1, 2, 4, 6 and 9.
#
# Draw the training RMSE and the validation RMSE against the degree. Which degree has the lowest
# validation RMSE, and what is that RMSE? Let your code find it. With only 30 houses to judge by, a
# high degree can win by luck. If another degree comes within half a percent, either one counts.


# %%
def polynomial(degree):
    return make_pipeline(
        StandardScaler(), PolynomialFeatures(degree), LinearRegression()
    )


# %%
best_degree = None
validation_rmse = None

# %%
# SOLUTION
degrees = [1, 2, 4, 6, 9]
models = [polynomial(degree).fit(X_train, y_train) for degree in degrees]


def errors(X, y):
    return np.array([np.sqrt(np.mean((each.predict(X) - y) ** 2)) for each in models])


train_errors, cv_errors = errors(X_train, y_train), errors(X_cv, y_cv)
best = cv_errors.argmin()
best_degree, validation_rmse = degrees[best], cv_errors[best]

test_errors = errors(X_test, y_test)  # for every degree only to recognize mistakes
tied = cv_errors < 1.005 * validation_rmse  # too close to tell, so each of them counts
by_training, by_test = train_errors.argmin(), test_errors.argmin()
last_model = "You used the last model of your loop, or chose by the training error."
key.choice(
    "best_degree",
    best_degree,
    options=degrees,
    also_right=np.array(degrees)[tied],
    points=2,
    mistakes={
        "You chose by the training error.": degrees[by_training],
        "You chose by the test error.": degrees[by_test],
    },
)
key.number(
    "validation_rmse",
    validation_rmse,
    also_right=cv_errors[tied],
    mistakes={
        "You gave the training error.": train_errors[best],
        last_model: cv_errors[by_training],
        "You did not take the square root.": validation_rmse**2,
    },
)

# %%
# SOLUTION CHART
plt.plot(degrees, train_errors, "o-", label="training")
plt.plot(degrees, cv_errors, "s--", label="validation")
plt.xlabel("degree")
plt.ylabel("RMSE (thousands of dollars)")
plt.legend()
plt.show()

# %% [markdown]
# ### 4. Report one test error
#
# Take the model of that degree, fitted on the 90 training examples. What is its RMSE on the test
# set? Is that good enough for the agent? Answer `"yes"` or `"no"`.

# %%
test_rmse = None
good_enough = None

# %%
# SOLUTION
test_rmse = test_errors[best]
good_enough = "yes" if test_rmse <= required else "no"

refitted = polynomial(best_degree).fit(X_rest, y_rest)
key.number(
    "test_rmse",
    test_rmse,
    also_right=test_errors[tied],
    points=2,
    mistakes={
        "You reported the validation error again.": validation_rmse,
        "You took the lowest test error of all the degrees.": test_errors.min(),
        last_model: test_errors[by_training],
        "You did not take the square root.": test_rmse**2,
        "You fitted again with the validation set. This question does not.": (
            root_mean_squared_error(y_test, refitted.predict(X_test))
        ),
    },
)
key.choice("good_enough", good_enough, options=["yes", "no"])

# %% [markdown]
# ### 5. Explain
#
# The agent asks: "You already had a validation error. Why did you need a test set too?" Answer in
# three or four sentences, between the triple quotes. Compare your own two errors. How much can
# you read into their difference, with 30 houses in each set?

# %%
why_a_test_set = r"""

"""

# %%
# SOLUTION
key.written(
    "why_a_test_set",
    rubric={
        "The validation set chose the degree, so its error tends to be too low.": 1,
        "The test set had no say in any choice, so its error is a fair estimate.": 1,
        f"Compares {validation_rmse:.1f} in validation with {test_rmse:.1f} in the "
        "test, and says that an error on 30 examples is partly luck.": 1,
    },
)

# %% [markdown]
# ## Part B: which houses have dry rot?
#
# Few houses have dry rot, but it is costly. The agent can send an inspector to a house before it is
# sold, and wants a classifier that says where to send one.
#
# The next cell makes up 3,000 houses, and fits a logistic regression for you. Run it as it is. You
# will need three of its results:
#
# - `rot_cv` has a 1 for each house of the validation set that has dry rot, and a 0 for the others.
# - `probabilities` has the classifier's probability of dry rot for the same houses.
# - `miss_cost` is what it costs the agent to miss one case, in dollars.

# %%
rng = np.random.RandomState([2, *student_id.encode()])
signs = rng.normal(size=(3000, 2))  # the moisture of the walls, and of the floor
rot = (signs @ [2.0, 1.2] + rng.logistic(size=3000) > rng.uniform(3.8, 4.8)).astype(int)
miss_cost = rng.choice([110, 230, 470, 970, 2930])

signs_train, signs_cv, rot_train, rot_cv = train_test_split(
    signs, rot, test_size=0.4, stratify=rot, random_state=0
)
classifier = LogisticRegression(solver="newton-cholesky", tol=1e-10)
probabilities = classifier.fit(signs_train, rot_train).predict_proba(signs_cv)[:, 1]
print(f"A missed case costs {miss_cost} dollars.")

# %% [markdown]
# ### 6. Accuracy
#
# Predict dry rot wherever the probability is at least 0.5. What is the accuracy on the validation
# set? And what is the accuracy of a dummy that always predicts the common class?
#
# Give these, and the two answers of question 7, as shares between 0 and 1.

# %%
accuracy = None
dummy_accuracy = None

# %%
# SOLUTION
predicted = probabilities >= 0.5
accuracy, dummy_accuracy = np.mean(predicted == rot_cv), np.mean(rot_cv == 0)

percent = "You gave a percentage, and not a share between 0 and 1."
error_rate = "You gave the 0/1 error. The accuracy is 1 minus that."
for name, share in ("accuracy", accuracy), ("dummy_accuracy", dummy_accuracy):
    key.number(name, share, mistakes={percent: 100 * share, error_rate: 1 - share})

# %% [markdown]
# ### 7. Recall and precision
#
# Both accuracies are high, so they tell the agent little. Look at the confusion matrix of the same
# predictions. Dry rot is the positive class. What are the recall and the precision?

# %%
recall = None
precision = None

# %%
# SOLUTION
found = np.sum(predicted & (rot_cv == 1))
recall, precision = found / rot_cv.sum(), found / predicted.sum()

swapped = "You swapped recall and precision, or the true and the predicted classes."
key.number("recall", recall, mistakes={swapped: precision, percent: 100 * recall})
key.number("precision", precision, mistakes={swapped: recall, percent: 100 * precision})

# %% [markdown]
# ### 8. Choose a threshold
#
# Each false positive is a needless inspection, and costs 100 dollars. Each false negative costs
# `miss_cost`. Count only the cost of these mistakes.
#
# Try the thresholds 0.03, 0.1, 0.25 and 0.5. For each, predict dry rot wherever the probability is
# at least that high, and add up the costs on the validation set. Which threshold is the cheapest,
# and what does it cost in all? Give the exact sum.

# %%
best_threshold = None
lowest_cost = None

# %%
# SOLUTION
thresholds = [0.03, 0.1, 0.25, 0.5]
false_alarms = np.array([np.sum(probabilities[rot_cv == 0] >= t) for t in thresholds])
misses = np.array([np.sum(probabilities[rot_cv == 1] < t) for t in thresholds])
costs = 100 * false_alarms + miss_cost * misses
best_threshold, lowest_cost = thresholds[costs.argmin()], costs.min()

exchanged = miss_cost * false_alarms + 100 * misses
exchanged_words = "You swapped false positives and false negatives."
key.choice(
    "best_threshold",
    best_threshold,
    options=thresholds,
    also_right=np.array(thresholds)[costs == lowest_cost],
    points=2,
    mistakes={exchanged_words: thresholds[exchanged.argmin()]},
)
key.number(
    "lowest_cost",
    lowest_cost,
    tolerance=0,
    mistakes={
        exchanged_words: exchanged.min(),
        "You gave the cost of one house, and not the sum.": lowest_cost / len(rot_cv),
    },
)

# %% [markdown]
# ### 9. Explain
#
# The agent says: "Your classifier is right nine times out of ten or more. So it must find nearly
# all the dry rot." Reply in three or four sentences, with the dummy's accuracy and your other
# numbers. If a missed case became far more costly, which way would you move the threshold, and at
# what price?

# %%
why_not_accuracy = r"""

"""

# %%
# SOLUTION
key.written(
    "why_not_accuracy",
    rubric={
        f"The class is rare: a dummy that finds nothing has {dummy_accuracy:.0%}.": 1,
        f"The recall answers the agent's question. At 0.5 it is {recall:.0%}.": 1,
        "Costlier misses call for a lower threshold, at the price of false alarms.": 1,
    },
)
