"""Slips in notebook 12."""

from typing import Any

import numpy as np

from ....metrics import Confusion
from ...questions import Mistake
from . import listed, share

# fmt: off


def _odds(p: Any) -> Any:
    return p / (1 - p)


def brier(ill: Any, risk: Any) -> list[Mistake]:
    """12.brier."""
    squares = (risk - ill) ** 2
    return listed(
        ("summed before squaring", np.mean(risk - ill) ** 2,
         "the square of the mean error, in which errors cancel. Square first."),
        ("residuals that cancel", np.mean(risk - ill), "the mean error, in which errors cancel."),
        ("classes swapped", np.mean((1 - risk - ill) ** 2), "what you get if 0 marks the ill."),
        ("only the ill counted", squares[ill == 1].mean(),
         "the mean over the ill alone. A high risk for a well patient is an error too."),
        ("outcomes ignored", np.mean(risk**2), "the mean squared risk. Subtract each outcome."),
        ("outcomes ignored", np.mean((1 - risk) ** 2), "the score if all five had fallen ill."),
        ("divided by n − 1", squares.sum() / 4, "the sum over n − 1. Divide by n."),
        ("both classes counted", 2 * squares.mean(), "twice too large: count each patient once."),
        ("cross-entropy for Brier score", -np.log(1 - abs(risk - ill)).mean(),
         "the cross-entropy. The Brier score squares the errors."),
    )


def posterior(sensitivity: float, specificity: float, prior: float) -> list[Mistake]:
    """12.odds."""
    ratio = sensitivity / (1 - specificity)
    return listed(
        ("LR for the risk", ratio, "LR+, the factor by which the test multiplies the odds."),
        ("a probability taken for odds", share(prior * ratio, 1),
         "what you get with the prior risk in place of its odds."),
        ("specificity for FPR", share(_odds(prior) * sensitivity, specificity),
         "what you get with sensitivity/specificity as LR+. Divide by 1 − specificity."),
        ("LR inverted", share(_odds(prior), ratio), "what you get by dividing the odds by LR+."),
        ("priors swapped", share(ratio, _odds(prior)), "what you get with the odds upside down."),
        ("sensitivity and specificity swapped", share(_odds(prior) * specificity, 1 - sensitivity),
         "what you get with the sensitivity and the specificity swapped."),
        ("joint for conditional", prior * sensitivity,
         "the chance of being ill and positive. The positive test is already known."),
    )


def corrected(risks: Any, trained: float, real: float) -> Any:
    """Answer 12.function."""
    return share(risks * _odds(real), (1 - risks) * _odds(trained))


CORRECTED = listed(
    ("odds for share", lambda p, trained, real: _odds(corrected(p, trained, real)),
     "Those are the corrected odds. Turn them back into risks."),
    ("a probability taken for odds", lambda p, trained, real: share(_odds(p) * real / trained, 1),
     "That multiplies by the ratio of the prevalences. Take the ratio of their odds."),
    ("a probability taken for odds",
     lambda p, trained, real: share(p * _odds(real) / _odds(trained), 1),
     "That multiplies the risks, where it should multiply their odds."),
    ("a probability multiplied by LR", lambda p, trained, real: p * _odds(real) / _odds(trained),
     "The factor is right, but it multiplies the odds, not the risks."),
    ("risks shifted", lambda p, trained, real: p + real - trained,
     "That shifts the risks, and can take them below 0. The shift belongs on the logit scale."),
)


def net_benefit(c: Confusion, threshold: float) -> list[Mistake]:
    """12.benefit."""
    weight = _odds(threshold)
    net = c.tp - weight * c.fp
    return listed(
        ("weight left out", (c.tp - c.fp) / c.n, "what you get if both count the same."),
        ("harm added", (c.tp + weight * c.fp) / c.n, "the benefit plus the harm. Take it off."),
        ("FP for FN", (c.tp - weight * c.fn) / c.n,
         "what you get with the misses as the harm. Those are already absent from TP."),
        ("brackets misplaced", weight * (c.tp - c.fp) / c.n, "with TP weighted too. Only FP is."),
        ("1 − t for its odds", (c.tp - (1 - threshold) * c.fp) / c.n,
         "what you get with 1 − t as the weight."),
        ("divided by the treated", net / (c.tp + c.fp), "per treated patient. Divide by all."),
        ("divided by the positives", net / c.n_positive,
         "the standardised net benefit, per case. Divide by all the patients."),
        ("treating all for the model", (c.n_positive - weight * c.n_negative) / c.n,
         "the net benefit of treating everyone."),
    )
