# %% [markdown]
# # Glossary
#
# Each entry says what a term means, what scikit-learn calls it, and which lesson teaches it. The
# course begins at [00 · Start here](00_start_here.ipynb).

# %% [markdown]
# ## Activation function
#
# The bend that a unit of a network applies to its weighted sum, such as $\tanh$. Its result is the
# unit's *activation*.
#
# **In scikit-learn:** `MLPClassifier(activation="tanh")`. [Lesson 06](06_neural_networks.ipynb)

# %% [markdown]
# ## AUC
#
# The area under the ROC curve. It is the probability that a classifier ranks a random positive
# example above a random negative one. Guessing gives 0.5, and a perfect ranking gives 1.
#
# **In scikit-learn:** `roc_auc_score`. [Lesson 08](08_your_own_data.ipynb)

# %% [markdown]
# ## Backpropagation
#
# The chain rule, applied from a network's output back to its inputs. It gives the gradient of the
# cost.
#
# **In scikit-learn:** done inside `fit`. [Lesson 06](06_neural_networks.ipynb)

# %% [markdown]
# ## Baseline
#
# Short for *baseline level of performance*: the lowest error that you can reasonably expect of any
# model. It often comes from a human expert. It is not the error of a dummy model, although some
# books use the word for that.
#
# **In scikit-learn:** no word; its manual says "baseline" for a dummy model.
# [Lesson 03](03_bias_and_variance.ipynb)

# %% [markdown]
# ## Bias
#
# How far the mean of many fits is from the truth. A model with *high bias* underfits: its training
# error is far above the baseline.
#
# **In scikit-learn:** bias. [Lesson 03](03_bias_and_variance.ipynb)

# %% [markdown]
# ## Classification
#
# Predicting which class an example belongs to. With two classes, the one that you are looking for
# is called *positive*.
#
# **In scikit-learn:** a model whose name ends in `Classifier`, and `LogisticRegression`.
# [Lesson 01](01_evaluating_a_model.ipynb)

# %% [markdown]
# ## Confusion matrix
#
# A table that counts the examples by true class and predicted class. With two classes it holds the
# true and false positives, and the true and false negatives.
#
# **In scikit-learn:** `confusion_matrix`, `ConfusionMatrixDisplay`.
# [Lesson 01](01_evaluating_a_model.ipynb)

# %% [markdown]
# ## Cost
#
# The error $J$ of a model on a set of examples: the mean of the *loss* on each. For regression it
# is half the mean squared error, and for classification the log loss.
#
# **In scikit-learn:** loss; `mean_squared_error` is $2J$. [Lesson 00](00_start_here.ipynb)

# %% [markdown]
# ## Cross-validation
#
# Dealing the examples into $k$ *folds*, and letting each fold validate a model that was fitted on
# the others. The validation error is the mean over the folds.
#
# **In scikit-learn:** `KFold`, `cross_validate`. [Lesson 02](02_model_selection.ipynb)

# %% [markdown]
# ## Decision boundary
#
# The line between the places where a classifier predicts one class and those where it predicts the
# other.
#
# **In scikit-learn:** `DecisionBoundaryDisplay`. [Lesson 04](04_regularization.ipynb)

# %% [markdown]
# ## Degree
#
# The highest power in a polynomial. The powers and products of the features are called *polynomial
# features*.
#
# **In scikit-learn:** `PolynomialFeatures(degree)`. [Lesson 01](01_evaluating_a_model.ipynb)

# %% [markdown]
# ## Dummy model
#
# A model that ignores the features. It always predicts the mean target, or the most common class.
#
# **In scikit-learn:** `DummyRegressor`, `DummyClassifier`. [Lesson 01](01_evaluating_a_model.ipynb)

# %% [markdown]
# ## Early stopping
#
# Keeping a network's parameters from the step of training at which the validation error was lowest.
#
# **In scikit-learn:** `early_stopping=True`, which the solver `"lbfgs"` ignores; the patience is
# `n_iter_no_change`.
# [Lesson 06](06_neural_networks.ipynb)

# %% [markdown]
# ## Error analysis
#
# Studying the validation examples that a model gets most wrong, to see what it lacks.
#
# **In scikit-learn:** `PredictionErrorDisplay` plots residuals.
# [Lesson 07](07_what_to_try_next.ipynb)

# %% [markdown]
# ## Feature
#
# A fact about an example that a model predicts from, such as a house's area. Written $x$.
#
# **In scikit-learn:** a column of `X`. [Lesson 00](00_start_here.ipynb)

# %% [markdown]
# ## Forward pass
#
# Computing a network's prediction, layer by layer from the features to the output.
#
# **In scikit-learn:** `predict_proba`. [Lesson 06](06_neural_networks.ipynb)

# %% [markdown]
# ## Generalization error
#
# A model's mean error on new examples. The test error estimates it.
#
# **In scikit-learn:** generalization performance. [Lesson 01](01_evaluating_a_model.ipynb)

# %% [markdown]
# ## Gradient boosting
#
# A flexible model that adds up many small trees of yes-or-no questions. It finds bends and
# interactions by itself, which makes it a good source of a baseline.
#
# **In scikit-learn:** `HistGradientBoostingRegressor`.
# [Lesson 07](07_what_to_try_next.ipynb)

# %% [markdown]
# ## Gradient descent
#
# Lowering a cost in many small steps, each against the *gradient*, the list of the cost's
# derivatives. The *learning rate* sets the size of a step.
#
# **In scikit-learn:** `solver="sgd"`, `learning_rate_init`. [Lesson 06](06_neural_networks.ipynb)

# %% [markdown]
# ## Hyperparameter
#
# A choice that you make before fitting, such as the degree or λ. Making it is *model selection*.
#
# **In scikit-learn:** parameter, as in `param_grid`; `GridSearchCV` chooses.
# [Lesson 02](02_model_selection.ipynb)

# %% [markdown]
# ## Hypothesis
#
# The function $h_\theta$ that turns an example's features into a prediction. Also called the
# *model*.
#
# **In scikit-learn:** estimator, and its `predict`. [Lesson 00](00_start_here.ipynb)

# %% [markdown]
# ## Imputation
#
# Filling in missing values, for example with the mean of their column in the training set.
#
# **In scikit-learn:** `SimpleImputer`. [Lesson 07](07_what_to_try_next.ipynb)

# %% [markdown]
# ## Interaction
#
# When the effect of one feature depends on another. Their product, as a new feature, captures it.
#
# **In scikit-learn:** `PolynomialFeatures` makes the products.
# [Lesson 07](07_what_to_try_next.ipynb)

# %% [markdown]
# ## Irreducible error
#
# The part of the error that comes from *noise*, which no model can predict from the features that
# it has.
#
# **In scikit-learn:** noise. [Lesson 03](03_bias_and_variance.ipynb)

# %% [markdown]
# ## Leakage
#
# Any way in which a fit gets information that it would not have in real use, such as facts about
# the validation examples. It makes errors look too low.
#
# **In scikit-learn:** data leakage. [Lesson 02](02_model_selection.ipynb)

# %% [markdown]
# ## Learning curve
#
# A chart of the training error and the validation error against $m$, the number of training
# examples.
#
# **In scikit-learn:** `LearningCurveDisplay`. [Lesson 05](05_learning_curves.ipynb)

# %% [markdown]
# ## Log loss
#
# A classifier's cost: the mean of $-\log p$, where $p$ is the probability that it gave to the true
# class. Also called *cross-entropy*.
#
# **In scikit-learn:** `log_loss`. [Lesson 01](01_evaluating_a_model.ipynb)

# %% [markdown]
# ## Logistic regression
#
# A classifier that puts a linear function of the features through the *sigmoid*, to get a
# probability. A *threshold* turns that into a class.
#
# **In scikit-learn:** `LogisticRegression`. [Lesson 01](01_evaluating_a_model.ipynb)

# %% [markdown]
# ## Misclassification rate
#
# The *0/1 error*: the share of examples that are given the wrong class. *Accuracy* is the share
# that are given the right one.
#
# **In scikit-learn:** `zero_one_loss`, `accuracy_score`. [Lesson 01](01_evaluating_a_model.ipynb)

# %% [markdown]
# ## Neural network
#
# A model made of layers of *units*. Each unit computes a new feature from its inputs, with a
# *weight* for each. The layers before the output are *hidden layers*.
#
# **In scikit-learn:** `MLPClassifier`, `MLPRegressor`. [Lesson 06](06_neural_networks.ipynb)

# %% [markdown]
# ## One-hot encoding
#
# Turning a column of names into one column for each name, which holds 1 for that name and 0 for all
# others.
#
# **In scikit-learn:** `OneHotEncoder`. [Lesson 07](07_what_to_try_next.ipynb)

# %% [markdown]
# ## Overfitting
#
# Following the noise of the training set, and so doing much worse on new examples. See
# [variance](#Variance).
#
# **In scikit-learn:** overfitting. [Lesson 01](01_evaluating_a_model.ipynb)

# %% [markdown]
# ## Parameter
#
# A number that fitting finds, such as a slope. Together they are written $\theta$. The *intercept*
# $\theta_0$ belongs to no feature.
#
# **In scikit-learn:** `coef_`, `intercept_`. [Lesson 00](00_start_here.ipynb)

# %% [markdown]
# ## Penalized cost
#
# What regularized training minimizes: $J_\text{train} + \frac{\lambda}{2m} \sum \theta_j^2$. The
# second part is the *penalty*. No reported error includes it.
#
# **In scikit-learn:** objective function, with an L2 penalty. [Lesson 04](04_regularization.ipynb)

# %% [markdown]
# ## Pipeline
#
# Steps that prepare the features, chained with a model so that all are fitted on the same examples.
#
# **In scikit-learn:** `Pipeline`, `make_pipeline`, `ColumnTransformer`.
# [Lesson 02](02_model_selection.ipynb)

# %% [markdown]
# ## Precision and recall
#
# *Precision* is the share of predicted positives that really are positive. *Recall* is the share of
# real positives that are found.
#
# **In scikit-learn:** `precision_score`, `recall_score`. [Lesson 01](01_evaluating_a_model.ipynb)

# %% [markdown]
# ## Regression
#
# Predicting a number, such as a price.
#
# **In scikit-learn:** `LinearRegression`, and any model whose name ends in `Regressor`.
# [Lesson 01](01_evaluating_a_model.ipynb)

# %% [markdown]
# ## Regularization
#
# Holding a model back so that it overfits less, usually with a penalty on large parameters. Its
# strength is λ. It is also spelled *regularisation*.
#
# **In scikit-learn:** `alpha` is λ; `LogisticRegression` before version 1.10 has `C`, which is 1/λ.
# [Lesson 04](04_regularization.ipynb)

# %% [markdown]
# ## Residual
#
# The real target minus the predicted one.
#
# **In scikit-learn:** residual. [Lesson 00](00_start_here.ipynb)

# %% [markdown]
# ## Ridge regression
#
# Linear regression with a penalty on the squares of its parameters. The regularized *normal
# equation* gives its fit.
#
# **In scikit-learn:** `Ridge`. [Lesson 04](04_regularization.ipynb)

# %% [markdown]
# ## RMSE
#
# The root mean squared error, $\sqrt{2J}$. It is in the units of the target.
#
# **In scikit-learn:** `root_mean_squared_error`. [Lesson 00](00_start_here.ipynb)

# %% [markdown]
# ## Score
#
# A measure of a model for which higher is better. An error becomes a score by a minus sign.
#
# **In scikit-learn:** `scoring="neg_root_mean_squared_error"`.
# [Lesson 02](02_model_selection.ipynb)

# %% [markdown]
# ## Seed
#
# A number that fixes a random draw, so that it comes out the same every time.
#
# **In scikit-learn:** `random_state`.
# [Lesson 00](00_start_here.ipynb)

# %% [markdown]
# ## Standard error
#
# How much a mean would typically change with another sample: the standard deviation of the values,
# divided by the root of their number.
#
# **In scikit-learn:** no word; `std_test_score` is a standard deviation.
# [Lesson 02](02_model_selection.ipynb)

# %% [markdown]
# ## Standardization
#
# Subtracting a feature's mean and dividing by its standard deviation, both taken from the training
# set.
#
# **In scikit-learn:** `StandardScaler`. [Lesson 02](02_model_selection.ipynb)

# %% [markdown]
# ## Stratified split
#
# A split in which every part gets the same share of each class.
#
# **In scikit-learn:** `stratify=y`, `StratifiedKFold`. [Lesson 01](01_evaluating_a_model.ipynb)

# %% [markdown]
# ## Target
#
# What a model predicts, such as a house's price. Written $y$.
#
# **In scikit-learn:** target, `y`. [Lesson 00](00_start_here.ipynb)

# %% [markdown]
# ## Test set
#
# Examples that play no part in fitting or choosing a model. The error on them is the *test error*,
# $J_\text{test}$.
#
# **In scikit-learn:** `train_test_split`. [Lesson 01](01_evaluating_a_model.ipynb)

# %% [markdown]
# ## Training example
#
# One row of the table that a model is fitted on, with its features and its target. Their number is
# $m$.
#
# **In scikit-learn:** sample; `n_samples` is $m$. [Lesson 00](00_start_here.ipynb)

# %% [markdown]
# ## Training set
#
# The examples that a model is fitted on. The error on them is the *training error*,
# $J_\text{train}$.
#
# **In scikit-learn:** `X_train` and `y_train`; `train_score`.
# [Lesson 01](01_evaluating_a_model.ipynb)

# %% [markdown]
# ## Underfitting
#
# Being too simple to follow the data, and so doing badly even on the training set. See
# [bias](#Bias).
#
# **In scikit-learn:** underfitting. [Lesson 03](03_bias_and_variance.ipynb)

# %% [markdown]
# ## Validation curve
#
# A chart of the training error and the validation error against one hyperparameter.
#
# **In scikit-learn:** `ValidationCurveDisplay`. [Lesson 03](03_bias_and_variance.ipynb)

# %% [markdown]
# ## Validation set
#
# Examples that are used to choose among models. The error on them is the *validation error*,
# $J_\text{cv}$. Also called the *cross-validation set* or *dev set*.
#
# **In scikit-learn:** "test" inside cross-validation, as in `test_score`.
# [Lesson 02](02_model_selection.ipynb)

# %% [markdown]
# ## Variance
#
# How much a model's fits differ from one training set to another. A model with *high variance*
# overfits: its validation error is far above its training error.
#
# **In scikit-learn:** variance. [Lesson 03](03_bias_and_variance.ipynb)
