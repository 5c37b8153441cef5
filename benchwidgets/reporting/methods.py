"""The methods paragraph of a report, in words that could go into a paper."""

from typing import Any


def methods(found: dict[str, Any]) -> str:
    """State the positive class, the conventions, the intervals and the versions."""
    side = "below" if found["lower_is_positive"] else "above"
    level, resamples = f"{found['level']:.0%}", f"{found['n_resamples']:,} resamples, seed 0"
    sentences = [
        f"The positive class is “{found['positive']}” ({found['n_positive']:,} of "
        f"{found['n']:,} samples), and the negative class is “{found['negative']}”.",
        f"A sample is called positive if its score is "
        f"{'at or ' if found['inclusive'] else 'strictly '}{side} the threshold, and no curve "
        "was flipped.",
        _thresholds(found["models"]),
        "The area under the ROC curve (AUC) counts ties as one half. Average precision (AP) is "
        "the area of the steps of the precision-recall curve, without interpolation; its "
        "baseline is the prevalence.",
    ]
    if found["n_groups"] is None:
        sentences.append(
            f"Samples are taken to be independent. The {level} confidence intervals are DeLong’s "
            "for the AUC, Wilson’s for proportions, and percentile bootstrap intervals "
            f"({resamples}) for AP. Those of F1, MCC and balanced accuracy come from 1,000 "
            "resamples, stratified by class only for balanced accuracy."
        )
        tests = "DeLong’s paired test for the AUC and a paired bootstrap for AP"
    else:
        sentences.append(
            f"The samples fall into {found['n_groups']:,} groups, so all {level} confidence "
            f"intervals are percentile bootstrap intervals of whole groups ({resamples})."
        )
        tests = "a paired bootstrap of groups"
    if found["comparisons"]:
        sentences.append(
            f"Models are compared on the same samples by {tests}; p-values are two-sided, and "
            "are not adjusted for multiple comparisons."
        )
    if found["assumed_prevalence"] is not None:
        sentences.append(
            "Values marked “expected” reweight the classes to a prevalence of "
            f"{100 * found['assumed_prevalence']:.6g}%, keeping recall and specificity as "
            "observed; intervals come from the observed counts only."
        )
    if found["n_dropped"]:
        sentences.append(f"Rows left out for missing values: {found['n_dropped']:,}.")
    versions = [f"{name} {version}" for name, version in found["versions"].items()]
    sentences += [
        "The intervals treat the models and thresholds as fixed: they hold only if neither was "
        "fitted or chosen on these samples.",
        f"Computed with {versions[0]} ({', '.join(versions[1:])}).",
    ]
    return " ".join(sentences)


def _thresholds(models: dict[str, Any]) -> str:
    rule = "0.5 where all of a model’s scores lie from 0 to 1, and otherwise their median"
    given = [name for name, model in models.items() if not model["threshold_is_default"]]
    if not given:
        return f"The threshold was not tuned: it is {rule}."
    if len(given) == len(models):
        return "The threshold was set by the analyst."
    return f"The analyst set the threshold of {', '.join(given)}; for the rest it is {rule}."
