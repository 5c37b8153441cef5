"""The findings for predicted quantities."""

from math import inf

from ...metrics import Comparison, Residuals
from ...state.regression import RegressionState
from ..brief import Brief
from .plain import Found, compare_models, no_interval
from .rows import OfRows, RowResampling

_RANGES = {"r2": (-inf, 1.0), "rmse": (0.0, inf), "mae": (0.0, inf)}
_FURTHER = ("rss", "tss", "squared_correlation")


def regression_findings(brief: Brief, state: RegressionState) -> Found:
    """Return each model's results, and the paired tests."""
    resampling, fits = RowResampling(brief), {m: state.residuals_of(m) for m in state.models}

    def model(fit: Residuals) -> Found:
        intervals = {k: resampling.interval(_of_rows(fit, k), ends) for k, ends in _RANGES.items()}
        if not fit.tss:
            intervals["r2"] = no_interval("Undefined, because the truth is constant.")
        return {key: getattr(fit, key) for key in (*_RANGES, *_FURTHER)} | {"intervals": intervals}

    def test(a: str, b: str, key: str) -> Comparison:
        return resampling.difference(_of_rows(fits[a], key), _of_rows(fits[b], key))

    return {
        "models": {name: model(fit) for name, fit in fits.items()},
        "comparisons": compare_models(state.models, ("rmse", "mae"), test),
    }


def _of_rows(fit: Residuals, key: str) -> OfRows:
    return lambda rows: getattr(Residuals(fit.y_true[rows], fit.y_pred[rows]), key)
