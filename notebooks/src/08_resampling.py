# %% [markdown]
# # Resampling
#
# We have only 106 sequences, both to fit a promoter model and to test it. *Holdout* fits to two
# thirds and tests on the rest. Change the seed a few times: how far does the estimate move?

# %%
from sklearn.naive_bayes import BernoulliNB

import benchwidgets as bw
from benchwidgets import datasets

promoters = datasets.load_promoters()
X, y = datasets.one_hot(promoters.sequences), promoters.labels
bw.CVVisualizer(BernoulliNB(), X, y, cv="holdout", pos_label="promoter")

# %% [markdown]
# One split can be unlucky. The other schemes split many times, and report the mean of the
# splits' errors, $E = \frac{1}{K}\sum_i E_i$.
#
# | Scheme | Each split tests on |
# | --- | --- |
# | Random subsampling | a new random third |
# | K-fold | one of K parts, so that every row is tested once |
# | Leave-one-out | a single row |
# | Bootstrap | the rows that a draw with replacement missed |
#
# Try each. Which move least with the seed, and how many fits do they cost?

# %%
cv = bw.CVVisualizer(BernoulliNB(), X, y, cv=4, pos_label="promoter")
cv

# %% [markdown]
# ## In scikit-learn

# %%
from sklearn.model_selection import cross_val_score

1 - cross_val_score(BernoulliNB(), X, y, cv=cv.state.splits)
