# %% [markdown]
# # The confusion matrix
#
# A classifier can be right in two ways and wrong in two. Here are twelve made-up samples, six of
# them positive. Before you drag: which of the four counts can *fall* as the threshold rises?

# %%
import benchwidgets as bw
from benchwidgets import datasets

bw.ConfusionWidget.from_predictions(datasets.twelve_samples())

# %% [markdown]
# Each measure asks its own question of the same four counts.
#
# | Measure | Question | Formula |
# | --- | --- | --- |
# | Accuracy | How many calls are right? | (TP + TN) / all |
# | Precision (PPV) | How many positive calls are right? | TP / (TP + FP) |
# | Recall (sensitivity, TPR) | How many positives are found? | TP / (TP + FN) |
# | Specificity | How many negatives are recognised? | TN / (FP + TN) |
# | False positive rate | How many negatives raise a false alarm? | FP / (FP + TN) |
# | F1 | The harmonic mean of precision and recall | 2 TP / (2 TP + FP + FN) |
#
# Raise TN to 5,000 below. Which measures notice?

# %%
bw.ConfusionWidget.from_counts(tp=4, fp=1, fn=2, tn=5)

# %% [markdown]
# ## In scikit-learn
#
# scikit-learn puts the truth in rows and the negative class first. Switch **Layout** above to
# see its version.

# %%
from sklearn.metrics import confusion_matrix

samples = datasets.twelve_samples()
confusion_matrix(samples.y_true, samples.scores["Worked example"] > 0.5)
