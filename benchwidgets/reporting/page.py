"""Write a report's findings as one HTML page. Everything goes through helpers that escape it."""

import warnings
from base64 import b64encode
from collections.abc import Iterable
from html import escape
from math import isnan
from pathlib import Path
from typing import Any

from ..metrics import MEASURES
from ..panels.kit.panel import close_tree
from ..panels.kit.picture import render
from ..panels.kit.readouts import TableContent, element, table_html
from ..panels.kit.words import UNDEFINED, percent, plural, quantity, rate, signed
from ..panels.threshold.curve import CurvePlot
from ..panels.threshold.naming import class_names, rule, summary
from ..panels.threshold.pr import PRPlot
from ..panels.threshold.roc import ROCPlot
from ..state.stops import written_threshold
from ..state.threshold import ThresholdState
from ..state.view import ClassifierView
from .findings import AREAS, MAX_FPRS, MEASURES_WITH_INTERVALS

Found = dict[str, Any]
_AREA_NAMES = {"roc_auc": "AUC", "average_precision": "AP"}
_OTHER_NAMES = {"recall": "Recall (sensitivity)", "precision": "Precision (PPV)"}
_STYLESHEET = Path(__file__).with_name("page.css").read_text(encoding="utf-8")


def page(state: ThresholdState, found: Found) -> str:
    """Return the whole page."""
    title = "Model evaluation" + (f": {found['source']}" if found["source"] else "")
    notices = [element("p", "notice", sentence) for sentence in found["notices"]]
    sections = [
        _section("The data", _data(state, found)),
        _section("Notices", *notices) if notices else "",
        _section("Curves", _figures(state)),
        _section("Areas", _areas(found)),
        _section("Paired comparisons", *_comparisons(found)) if found["comparisons"] else "",
        _section("At the threshold", *(_at_threshold(state, found, m) for m in state.models)),
        _section("Further measures", _partial_areas(found), _youden(state, found)),
        _section("Methods", element("p", "methods", found["methods"])),
    ]
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="generator" content="benchwidgets">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<link rel="icon" href="data:,">\n<title>{escape(title)}</title>\n'
        f"<style>\n{_STYLESHEET}</style>\n</head>\n<body>\n<h1>{escape(title)}</h1>\n"
        f"{''.join(sections)}</body>\n</html>\n"
    )


def _section(heading: str, *parts: str) -> str:
    return f"<section>\n<h2>{heading}</h2>\n" + "\n".join(parts) + "\n</section>\n"


def _data(state: ThresholdState, found: Found) -> str:
    positive, negative = class_names(state)
    facts = {
        "Samples": f"{found['n']:,}",
        f"Positive: {found['positive']}": f"{found['n_positive']:,}",
        f"Negative: {found['negative']}": f"{found['n_negative']:,}",
        "Prevalence": percent(found["prevalence"]),
    }
    if found["assumed_prevalence"] is not None:
        facts["Assumed prevalence"] = percent(found["assumed_prevalence"])
    if found["n_groups"] is not None:
        facts["Groups" + (f": {found['group']}" if found["group"] else "")] = (
            f"{found['n_groups']:,}"
        )
    if found["n_dropped"]:
        facts["Rows left out"] = f"{found['n_dropped']:,}"
    listed = "".join(f"<div><dt>{escape(k)}</dt><dd>{v}</dd></div>" for k, v in facts.items())
    brief = f"{plural(len(state.models), 'model')} of {positive} against {negative}"
    brief += f", with the true class from column {found['label']!r}." if found["label"] else "."
    notes = element("p", "bw-note", " ".join(found["notes"]))
    return f"<dl>{listed}</dl><p>{escape(brief)}</p>{notes}"


def _figures(state: ThresholdState) -> str:
    images = "".join(_image(kind(state, ClassifierView())) for kind in (ROCPlot, PRPlot))
    caption = element("figcaption", "bw-note", f"The dot marks the threshold ({summary(state)}).")
    return f"<figure><div>{images}</div>{caption}</figure>"


def _image(plot: CurvePlot) -> str:
    try:
        plot.refresh()
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser draws the text
            picture = b64encode(render([plot], "", "svg", dpi=100)).decode()
    finally:
        close_tree(plot.widget)
    description = f"{plot.title}: {'; '.join(key.text for key in plot.keys)}"
    return f'<img alt="{escape(description)}" src="data:image/svg+xml;base64,{picture}">'


def _areas(found: Found) -> str:
    header = ["Model", "AUC", _level(found), "AP", _level(found)]
    body, remarks = [], []
    for name, model in found["models"].items():
        row = [name]
        for area in AREAS:
            row += [rate(model[area]), _bounds(model["intervals"][area])]
            remarks.append((f"{name}, {_AREA_NAMES[area]}", model["intervals"][area]))
        body.append(row + [rate(e["average_precision"]) for e in [model["expected"]] if e])
    if found["assumed_prevalence"] is not None:
        header.append(f"Expected AP at {percent(found['assumed_prevalence'])}")
    chance = f"By chance, the AUC is 0.5 and average precision (AP) is {rate(found['prevalence'])}."
    return table_html(TableContent(header, body, note=f"{chance} {_remarks(remarks)}"))


def _comparisons(found: Found) -> Iterable[str]:
    for area, name in _AREA_NAMES.items():
        results = [(f"{c['a']} − {c['b']}", c[area]) for c in found["comparisons"]]
        body = [
            [pair, rate(r["difference"]), _bounds(r), _z(r["z"]), _p_value(r["p_value"])]
            for pair, r in results
        ]
        method = results[0][1]["method"]
        note = f"Method: {method}. The p-values are not adjusted for multiple comparisons."
        if "bootstrap" in method:
            note += f" None can be below 2/{found['n_resamples'] + 1:,}."
        header = ["Models", f"Difference in {name}", _level(found), "z", "p"]
        table = table_html(TableContent(header, body, note=f"{note} {_remarks(results)}"))
        yield f'<div class="block even">{table}</div>'


def _at_threshold(state: ThresholdState, found: Found, name: str) -> str:
    model, expected = found["models"][name], found["models"][name]["expected"]
    threshold = signed(written_threshold(state.sweep_of(name, observed=True), model["threshold"]))
    header, matrices = ["Measure", "Value", _level(found)], _matrix(state, model, "Observed")
    body, remarks = [], []
    for key in MEASURES_WITH_INTERVALS:
        label, interval = _OTHER_NAMES.get(key, MEASURES[key].name), model["intervals"][key]
        body.append([label, rate(model[key]), _bounds(interval)])
        if isnan(model[key]):
            interval = {"note": f"Undefined, because {MEASURES[key].undefined_when}."}
        remarks.append((label, interval))
        if expected:
            body[-1].append(rate(expected[key]))
    if expected:
        header.append(f"Expected at {percent(found['assumed_prevalence'])}")
        matrices += _matrix(state, expected, header[-1])
    return (
        f'<div class="block"><h3>{escape(name)} <span>{escape(rule(state))} {threshold}</span></h3>'
        f'<div class="pair"><div>{matrices}</div>'
        f"<div>{table_html(TableContent(header, body, note=_remarks(remarks)))}</div></div></div>"
    )


def _matrix(state: ThresholdState, counts: Found, title: str) -> str:
    names = [escape(name) for name in class_names(state)]
    rows = "".join(
        f'<tr><th scope="row">Predicted<br><b>{name}</b></th>'
        + "".join(
            f'<td class="{cell}">{cell.upper()}<br><b>{quantity(counts[cell])}</b></td>'
            for cell in cells
        )
        + "</tr>"
        for name, cells in zip(names, (("tp", "fp"), ("fn", "tn")), strict=True)
    )
    columns = "".join(f'<th scope="col">Truth<br><b>{name}</b></th>' for name in names)
    return f'<table class="matrix"><tr><th>{escape(title)}</th>{columns}</tr>{rows}</table>'


def _partial_areas(found: Found) -> str:
    header = ["Model", *(f"Partial AUC to FPR {limit}" for limit in MAX_FPRS), "PR integral"]
    body = [
        [
            name,
            *(f"{part['raw']:.4f} ({rate(part['standardized'])})" for part in model["partial_auc"]),
            rate(model["pr_auc_integral"]),
        ]
        for name, model in found["models"].items()
    ]
    note = (
        "In brackets is McClish’s standardised area, for which chance is 0.5. The PR integral is "
        "the area under the continuously interpolated curve, at the observed prevalence."
    )
    return f'<div class="block">{table_html(TableContent(header, body, note=note))}</div>'


def _youden(state: ThresholdState, found: Found) -> str:
    body = [
        [
            name,
            signed(written_threshold(state.sweep_of(name, observed=True), best["threshold"])),
            *(rate(best[key]) for key in ("youden_j", "recall", "specificity")),
        ]
        for name, best in ((name, model["youden"]) for name, model in found["models"].items())
    ]
    header = ["Model", "Threshold with the highest J", "Youden’s J", "Recall", "Specificity"]
    note = "These thresholds were tuned on these samples, so expect them to do worse on new ones."
    return f'<div class="block">{table_html(TableContent(header, body, note=note))}</div>'


def _level(found: Found) -> str:
    return f"{found['level']:.0%} interval"


def _bounds(interval: Found) -> str:
    low, high = interval["low"], interval["high"]
    bounds = "none" if isnan(low) else f"{rate(low)} to {rate(high)}"
    return f"{bounds}*" if interval["note"] else bounds


def _remarks(results: Iterable[tuple[str, Found]]) -> str:
    """Give each caveat once, after the names of the values that it is about."""
    about: dict[str, list[str]] = {}
    for name, result in results:
        if result["note"]:
            about.setdefault(result["note"], []).append(name)
    return " ".join(f"*{'; '.join(names)}: {note}" for note, names in about.items())


def _z(value: float) -> str:
    return UNDEFINED if isnan(value) else signed(f"{value:.2f}")


def _p_value(value: float) -> str:
    if value < 0.0001:
        return "< 0.0001"
    return f"{value:.4f}" if value < 0.01 else rate(value)
