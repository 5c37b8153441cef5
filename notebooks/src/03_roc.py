# %% [markdown]
# # The ROC curve
#
# One threshold gives one pair of rates: the share of positives found (TPR), and the share of
# negatives wrongly called (FPR). The ROC curve shows every threshold at once. Where will the
# point go if you drag the threshold to the far left?

# %%
import benchwidgets as bw
from benchwidgets import datasets

bw.ROCExplorer.from_predictions(datasets.two_distributions())

# %% [markdown]
# The ideal is (FPR, TPR) = (0, 1), and guessing lies on the diagonal. The area under the curve,
#
# $$\mathrm{AUC} = \int_0^1 \mathrm{TPR}\; d\,\mathrm{FPR},$$
#
# is also the share of positive-negative pairs in which the positive scores higher, with ties
# counting half.
#
# Now for real splice sites. How many false alarms does each model raise to find nine donors in
# ten? Drag along a curve, or click another.

# %%
splice = datasets.splice_predictions()
bw.ROCExplorer.from_predictions(splice)

# %% [markdown]
# ## In scikit-learn

# %%
from sklearn.metrics import roc_auc_score

{model: round(roc_auc_score(splice.y_true, s), 3) for model, s in splice.scores.items()}
