"""How one widget shows a cross-validation."""

from .base import Setting, one_of
from .view import View


class ResamplingView(View):
    """The view of a cross-validation."""

    row_order = Setting(one_of(("auto", "data", "class", "split")), "auto")
    curve = Setting(one_of(("roc", "pr")), "roc")
