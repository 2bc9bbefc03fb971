# %% [markdown]
# # 00 · Start here
#
# You have fitted a model, and its predictions are badly off. What should you try next? This course
# teaches you to measure the answer instead of guessing it.
#
# **After this lesson you will be able to**
#
# - say how wrong a model is, in one number,
# - name the six usual ways to improve a model,
# - work with the charts, exercises and quizzes of this course.
#
# Allow about 30 minutes. You need some Python and numpy, and to have fitted a line once.
#
# We begin with a **lab**, which is a chart with controls. Each dot in it is a house that was sold,
# and the line tries to predict its price from its living area. **What do you expect** a square foot
# to be worth? Guess, and then drag the slider until the line fits best. The words on the chart are
# explained below it.

# %% [markdown] tags=["notebook"]
# **Click this text, and press Shift+Enter three times.** Each press runs one cell, and the picture
# below turns into a live chart. Keep pressing Shift+Enter as you read on.

# %%
import numpy as np

from helpers import check, load_houses, quiz
from helpers.lessons.start_here import labs, pictures

houses = load_houses()  # real sales in Ames, Iowa
sales = houses.sample(30, random_state=3)  # 30 of them, picked for a clear picture

# %%
labs.line_lab(sales.area, sales.price)

# %% [markdown]
# ## A line through the houses
#
# Here are the words for what you just did. Each house is a **training example**, and it is one row
# of our table. The area is a **feature**, $x$. The price is the **target**, $y$. Prices in this
# course are in thousands of dollars. The line is our **model**, or **hypothesis**:
#
# $$h_\theta(x) = \theta_0 + \theta_1 x$$
#
# The numbers $\theta$ ("theta") are the model's **parameters**. The slider sets the slope
# $\theta_1$, and the **intercept** $\theta_0$ stays at 5. With $\theta_1 = 0.1$, a house of 1,500
# square feet is predicted to cost $5 + 0.1 \cdot 1500 = 155$ thousand dollars.
#
# ## How wrong is the line?
#
# The real price minus the predicted price is a house's **residual**. To compare two lines, we boil
# all the residuals down to one number, the **cost** or **error** $J$:
#
# $$J = \frac{1}{2m} \sum_{i=1}^{m} \big(h_\theta(x^{(i)}) - y^{(i)}\big)^2$$
#
# Here $m$ is the number of examples, and $x^{(i)}$ and $y^{(i)}$ belong to example number $i$. In
# words: square each residual, take the mean, and halve it. Squaring stops residuals of opposite
# signs from cancelling. It also makes it harmless that the formula, by custom, subtracts the other
# way round. The half is only a convention, which makes derivatives tidier.
#
# Try it with a pencil. Two houses have residuals of −10 and 70. The squares are 100 and 4,900.
# Their mean, the **mean squared error**, is 2,500. So $J$ is 1,250.
#
# A squared price is hard to imagine. So we also quote the **root mean squared error**:
#
# $$\text{RMSE} = \sqrt{\text{mean squared error}} = \sqrt{2J}$$
#
# For our two houses it is 50, which means 50,000 dollars. Here are both numbers for a slope of 0.1.

# %%
predicted = 5 + 0.1 * sales.area
j = np.mean((predicted - sales.price) ** 2) / 2
print(f"J = {j:.0f}, and the RMSE is {np.sqrt(2 * j):.0f} thousand dollars.")

# %% [markdown]
# ## The picture to remember
#
# To **fit** or **train** a model is to find the parameters with the lowest cost. You did that by
# hand. `Linear` does it exactly, for both parameters at once.

# %%
from helpers import Linear

line = Linear().fit(sales.area, sales.price)
pictures.residuals_picture(line, sales.area, sales.price)

# %% tags=["claim"]
assert np.mean(np.array([-10, 70]) ** 2) == 2500 == 50**2
assert round(line.predict([0])[0]) == labs.INTERCEPT == 5

# %% [markdown]
# ### Exercise: the RMSE
#
# Replace the `...` with your own code, and check it. `check` tries your function on several
# inputs. If an answer is wrong, it names your mistake or shows you an input that goes wrong. It
# sees what you `return`, and not what you `print`. Try a wrong answer too, to see what happens.


# %%
def rmse(predicted, y):
    """Both are numpy arrays. Return the root mean squared error."""
    ...


check("rmse", rmse)

# %% [markdown]
# <details><summary>Hint</summary>
#
# Read the name backward: error, squared, mean, root. numpy has `np.mean` and `np.sqrt`.
#
# </details>
#
# <details><summary>Solution</summary>
#
# ```python
# def rmse(predicted, y):
#     residuals = y - predicted
#     return np.sqrt(np.mean(residuals**2))
# ```
#
# </details>
#
# ## The table of houses
#
# Our data are a **DataFrame**: a table from the pandas library, with a name for each column. You
# will need only a few things from it.

# %%
print(sales[["area", "year_built", "price"]].head(3))

# %% [markdown]
# | Code | Gives |
# |---|---|
# | `houses.price` or `houses["price"]` | one column, which works like a numpy array |
# | `houses[["area", "price"]]` | a table of those columns |
# | `houses[houses.area > 2000]` | the rows for which that is true |
# | `houses.drop(columns="price")` | a table of all the other columns |
# | `houses.select_dtypes("number")` | a table of the columns that hold numbers |
# | `houses.sample(30, random_state=3)` | 30 rows, drawn at random |
#
# The number that you give as `random_state` or `seed` is a **seed**. The same seed always gives the
# same random draw, so your results will match ours.
#
# ## The same in scikit-learn
#
# Our `helpers` package keeps the lessons short, but at work you will use scikit-learn. So every
# lesson shows that way too. There, the features are always a table `X`, even if it has only one
# column.

# %%
from sklearn.linear_model import LinearRegression
from sklearn.metrics import root_mean_squared_error

X, y = sales[["area"]], sales.price
regression = LinearRegression().fit(X, y)
print(f"Slope: {regression.coef_[0]:.3f}, intercept: {regression.intercept_:.0f}")
print(f"RMSE: {root_mean_squared_error(y, regression.predict(X)):.0f}")

# %% tags=["claim"]
assert np.allclose(regression.predict(X), line.predict(sales.area))

# %% [markdown]
# ## Six things to try
#
# Now suppose that you have built a more serious model. It was trained on 1,000 sales, with six
# features: area, year built, fireplaces, bedrooms, bathrooms and the month of sale. Each feature
# has a parameter of its own. On its own training houses its RMSE is 39,000 dollars. On houses that
# it has not seen, it is 40,000.
#
# That is too much to price a house by. Some of it cannot be helped: every price holds an accident,
# such as an eager buyer, that will not repeat in other houses. For the rest there are six usual
# **remedies**.
#
# | Remedy | Here | Why it might help |
# |---|---|---|
# | more examples | 2,000 sales instead of 1,000 | Accidents in the data average out. |
# | fewer features | keep only the strongest | Weak features mostly add accidents. |
# | more features | add quality, basement and garage | The model may lack a fact that matters. |
# | polynomial features | add area², area × baths, … | Prices may follow a curve. |
# | lower λ | divide it by 10 or more | The model may be held back too much. |
# | higher λ | multiply it by 10 or more | The model may be too free. |
#
# Think of λ ("lambda") as a brake that keeps the parameters small. Ours is set to 10, and lesson 04
# explains it. You do not need to understand the remedies yet. That is what the course is for.
#
# ## Place your bet
#
# At work, a remedy such as collecting more sales can take months, so you cannot try them all. Here
# we can, because we have more sales and more features in reserve. We set 30% of the houses aside to
# judge the results, with a seed that we picked for clear charts.

# %%
from helpers import split

six = ["area", "year_built", "fireplaces", "bedrooms", "baths", "month_sold"]
reserve = ["quality", "basement", "garage_cars"]
known, unseen = split(houses[six + reserve], houses.price, shares=(0.7, 0.3), seed=1)

# %% [markdown]
# **What do you expect** to lower the error the most? Choose that remedy in the menu. Then move the
# slider to run all six, one by one. The lab says what each one changed. There, a *term* is one
# feature of the model, and *degree 2* means that squares and products were added.

# %%
labs.bet_lab(known, unseen)

# %% [markdown]
# <details><summary>What happened, and why. Open this when you have run all six.</summary>
#
# More features helped the most, and polynomial features came second. The other four were wasted
# effort. That includes twice the examples, which might have been the most costly remedy of all.
#
# There was a clue. The model does nearly as badly on the houses that it was trained on as on new
# ones. So it has not been misled by accidents. It is too simple, and only the remedies that give it
# more to work with can help.
#
# On another problem, more examples might win. What carries over is the habit of looking for the
# clue first. A measurement that tells you which remedies are worth trying is a **diagnostic**. By
# lesson 07 you will be able to win this bet without luck.
#
# </details>

# %% tags=["claim"]
from helpers import REMEDIES, Project, cost

_project = Project(known, unseen, labs.START)
assert (1000, len(six), 1, 10, None) == labs.START
assert round(np.sqrt(2 * _project.error)) == 40
_gain = {name: 1 - _project.after(name).error / _project.error for name in REMEDIES}
_first, _second, *_others = sorted(_gain, key=_gain.get, reverse=True)
assert (_first, _second) == ("more_features", "polynomial_features")
assert all(_gain[name] < 0.05 for name in _others)
assert round(np.sqrt(2 * cost(_project.model, *_project.train))) == 39
assert 0.9 < cost(_project.model, *_project.train) / _project.error < 1.1
assert len(load_houses(outliers=True)) - len(houses) == 5 and len(houses) == 2925

# %% [markdown]
# ## Quiz
#
# Click an answer to see whether it is right, and why. Nothing is scored, and the wrong answers are
# worth opening too.

# %%
quiz("start_here")

# %% [markdown]
# ## Summary
#
# - A model predicts a target from features. Fitting finds the parameters with the lowest cost $J$.
# - $J$ is half the mean squared error. The RMSE, $\sqrt{2J}$, is in the units of the target.
# - There are six usual remedies for a bad model. A diagnostic tells you which are worth trying.
#
# **In the glossary:** [training example](glossary.ipynb#Training-example),
# [feature](glossary.ipynb#Feature), [target](glossary.ipynb#Target),
# [hypothesis](glossary.ipynb#Hypothesis), [parameter](glossary.ipynb#Parameter),
# [residual](glossary.ipynb#Residual), [cost](glossary.ipynb#Cost), [RMSE](glossary.ipynb#RMSE).
#
# **To read**
#
# - James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning*, section 3.1, if
#   fitting a line is new to you.
# - De Cock, "Ames, Iowa: Alternative to the Boston Housing Data", *Journal of Statistics Education*
#   19(3), 2011. He compiled our sales from the records of the Ames City Assessor's Office. We use
#   2,925 of them, and leave out five houses of over 4,000 square feet.
#
# ## The rest of the course
#
# | Lesson | Question |
# |---|---|
# | [01 · Evaluating a model](01_evaluating_a_model.ipynb) | How wrong is it on new examples? |
# | [02 · Model selection](02_model_selection.ipynb) | How do I choose among models? |
# | [03 · Bias and variance](03_bias_and_variance.ipynb) | Is it too simple, or too flexible? |
# | [04 · Regularization](04_regularization.ipynb) | What does λ do, and how do I set it? |
# | [05 · Learning curves](05_learning_curves.ipynb) | Would more examples help? |
# | [06 · Neural networks](06_neural_networks.ipynb) | How large should a network be? |
# | [07 · What to try next](07_what_to_try_next.ipynb) | Which remedy fits which fault? |
# | [08 · Your own data](08_your_own_data.ipynb) | What should I try on my own table? |

# %% [markdown] tags=["site"]
# **In a lab**, drag a slider, or click it and use the arrow keys. Guess before you move anything: a
# wrong guess shows you what there is to learn. The page's address keeps each lab's setting, so you
# can send it to someone.
#
# **Your answers are kept** in this browser. You can download them on the [front page](index.md).

# %% [markdown] tags=["notebook"]
# **Cells** depend on those above them, so run them in order the first time. After that you can run
# any cell again, and change whatever you like. If things get tangled, choose Kernel ▸ Restart
# Kernel and Run All Cells.
#
# **A lab** is only a stored picture until its cell has run. Drag a slider, or click it and use the
# arrow keys. Guess before you move anything: a wrong guess shows you what there is to learn.
#
# **Your work is kept.** These notebooks are your own copies. When the course changes, the next
# start updates them and keeps your answers and notes. For a fresh lesson, delete your copy and
# start the course again.
