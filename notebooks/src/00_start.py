# %% [markdown]
# # How good is this model?
#
# Choose **Run ▸ Run All Cells**. Until you do, the figures are only pictures.
#
# Genes are cut and rejoined at *splice sites*. Three models have each scored 3,190 real primate
# sequences for whether a splice **donor** lies in the middle. A *threshold* turns each score into
# a call. **Drag the black line** in the first plot, and watch the other three follow.

# %%
import benchwidgets as bw
from benchwidgets import datasets

dashboard = bw.ThresholdDashboard.from_predictions(datasets.splice_predictions())
dashboard

# %% [markdown]
# If nothing moves, choose **Kernel ▸ Restart Kernel and Run All Cells**. On Binder a kernel stops
# after ten idle minutes, and takes its widgets with it.
#
# Whatever you set with the mouse, Python can read. Move the threshold, and run this cell again.

# %%
dashboard.state.confusion

# %% [markdown]
# ## Why a test set?
#
# A model can memorise the rows that it was fitted to, so it is judged on rows that it has not
# seen. *Cross-validation* gives every row a turn. Here the predictors are the bases of 106 real
# *E. coli* sequences, and the target is whether each is a promoter. Compare the mean of the
# splits with the error on the training rows.

# %%
from sklearn.linear_model import LogisticRegression

promoters = datasets.load_promoters()
X = datasets.one_hot(promoters.sequences)
bw.CVVisualizer(LogisticRegression(), X, promoters.labels, pos_label="promoter")

# %% [markdown]
# ## Next
#
# - [The confusion matrix](02_confusion_matrix.ipynb)
# - [The ROC curve](03_roc.ipynb)
# - [Precision and recall](04_precision_recall.ipynb)
# - [Resampling](08_resampling.ipynb)
