"""Find things on screen as a user would."""

from playwright.sync_api import expect

expect.set_options(timeout=15_000)


def card(widget, title):
    return widget.locator(f".bw-card:has(.bw-title:text-matches('^{title}'))").first


def number(widget, label):
    return widget.locator(f".bw-number:has(> div:text-matches('^{label}'))").first.locator("b")


def slider(widget, label):
    return widget.locator(f".widget-slider:has(label:text-is('{label}')) .noUi-handle").first


def press(widget, label):
    widget.get_by_role("button", name=label, exact=True).click()


def choose(widget, label, option):
    widget.get_by_label(label, exact=True).first.select_option(label=option)


def type_in(box, text):
    box.fill(text)
    box.press("Enter")
