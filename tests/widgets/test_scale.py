import numpy as np
import pytest
from scipy.spatial import KDTree

import benchwidgets as bw
from benchwidgets.panels.threshold.pr import PRPlot
from benchwidgets.panels.threshold.roc import ROCPlot
from tests.support import panel

WIDEST_PLOT = 362  # pixels


@pytest.mark.parametrize("prevalence", [0.3, 0.002])
def test_thinned_curves_pass_within_half_a_pixel_of_every_point(prevalence):
    rng = np.random.default_rng(0)
    y = rng.random(200_000) < prevalence
    widget = bw.ThresholdDashboard(y, rng.normal(2.5 * y))
    roc, pr = widget.state.sweep.roc_curve, widget.state.sweep.pr_curve
    for kind, exact in ((ROCPlot, (roc.fpr, roc.tpr)), (PRPlot, (pr.recall, pr.precision))):
        line = panel(widget, kind)._selected
        assert len(line.x) < 1500
        along = np.append(0, np.cumsum(np.hypot(np.diff(line.x), np.diff(line.y))))
        fine = np.linspace(0, along[-1], 50_000)
        drawn = np.column_stack([np.interp(fine, along, line.x), np.interp(fine, along, line.y)])
        assert KDTree(drawn).query(np.column_stack(exact))[0].max() * WIDEST_PLOT < 0.5
