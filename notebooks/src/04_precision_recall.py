# %% [markdown]
# # Precision and recall
#
# In this simulated genome-wide search, one window in a hundred is an enhancer. The ROC curve
# looks good. Guess first: of the windows called at this threshold, how many are real?

# %%
import benchwidgets as bw
from benchwidgets import datasets

search = datasets.simulate_enhancer_search(prevalence=0.01)
roc = bw.ROCExplorer.from_predictions(search)
roc

# %% [markdown]
# Each ROC rate stays within one class, so neither notices that negatives are far more common.
# Precision, TP / (TP + FP), compares the classes. This widget shares the state of the one above,
# so they move together.

# %%
bw.PRExplorer.from_state(roc.state)

# %% [markdown]
# Guessing gives a precision equal to the prevalence: the dashed baseline. The area of the steps
# is the *average precision*. What precision is left if we must find nine enhancers in ten?

# %%
round(roc.state.sweep.precision_at_recall(0.9), 3)

# %% [markdown]
# ## In scikit-learn

# %%
from sklearn.metrics import average_precision_score

round(average_precision_score(search.y_true, search.scores["Simulated motif model"]), 3)
