"""Open a saved file as a reader would, with no network."""

import re
from contextlib import contextmanager


@contextmanager
def opened(browser, path, *, may_fetch=False, **device):
    """Fail on a script's error and, unless a host's own template `may_fetch`, on any request."""
    faults = []
    device = {"viewport": {"width": 1300, "height": 1000}} | device
    with browser.new_context(offline=True, **device) as context:
        page = context.new_page()
        if not may_fetch:
            page.on("pageerror", lambda error: faults.append(error))
            page.on("request", lambda r: r.url == path.as_uri() or faults.append(r.url))
        page.goto(path.as_uri())
        yield page
    assert faults == []


def counts(widget):
    """TP, FP, FN and TN, from beside the threshold's line. An empty side may have no label."""
    labels = widget.locator(".bqplot").first.locator("text").all_text_contents()
    named = re.findall(r"([TF][PN])\s(\d+)", "|".join(labels).replace(",", ""))
    found = {cell: int(count) for cell, count in named}
    return [found.get(cell, 0) for cell in ("TP", "FP", "FN", "TN")]
