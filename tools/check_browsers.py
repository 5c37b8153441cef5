"""Smoke tests in other browsers: `python -m tools.check_browsers firefox|webkit [PICTURES]`.

Firefox needs firefox-esr and geckodriver on the PATH. WebKitGTK needs WebKitWebDriver, and a
display such as xvfb-run gives.
"""

import shutil
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

import benchwidgets as bw

from .browser import jupyter
from .check_hosts import KINDS

NOTEBOOK = "jupyterapp.shell.currentWidget"
# WebDriver has no common way to read the console.
KEEP_ERRORS = """
window.errors = [];
const log = console.error;
console.error = (...parts) => { errors.push(parts.join(' ')); log(...parts); };
addEventListener('error', event => errors.push(event.message));
addEventListener('unhandledrejection', event => errors.push(String(event.reason)));
"""
RUN = f"""
const [code, done] = arguments, notebook = {NOTEBOOK}.content;
notebook.activeCellIndex = 0;
notebook.activeCell.model.sharedModel.setSource(code);
jupyterapp.commands.execute('notebook:run-cell').then(() => done());
"""
IS_DRAWN = """
const figures = [...document.querySelectorAll('.bw .bqplot')];
return figures.length && figures.every(figure => figure.querySelector('.g_legend')
    && figure.querySelector('.plotarea_background').getBoundingClientRect().width > 100);
"""


def start(name: str) -> WebDriver:
    """Start a browser through its driver on the PATH, so that nothing is downloaded."""
    if name == "webkit":
        service = webdriver.WebKitGTKService(find("WebKitWebDriver"))
        return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)
    options = webdriver.FirefoxOptions()
    options.binary_location = find("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)
    return webdriver.Firefox(options, webdriver.FirefoxService(find("geckodriver")))


def find(*names: str) -> str:
    """Return the path of a program, or say that it is missing."""
    return next(filter(None, map(shutil.which, names)), None) or sys.exit(f"Install {names[0]}.")


def wait(browser: WebDriver, script: str, *arguments: Any) -> Any:
    """Wait until a script returns something."""
    return WebDriverWait(browser, 90).until(
        lambda _: browser.execute_script(script, *arguments), script
    )


def show(browser: WebDriver, code: str) -> WebElement:
    """Run the only cell, and return its widget once that is laid out and filmed."""
    browser.execute_async_script(RUN, code)
    wait(browser, IS_DRAWN)
    time.sleep(2)
    return browser.find_element(By.CSS_SELECTOR, ".bw")


def drag(browser: WebDriver, start: WebElement, pixels: int) -> None:
    """Drag sideways from the middle of an element, and expect the counts to change."""
    read = "[...document.querySelectorAll('svg text')].map(text => text.textContent).join()"
    before, hand = browser.execute_script(f"return {read}"), ActionChains(browser, duration=20)
    hand.move_to_element(start).click_and_hold()
    for _ in range(10):
        hand.move_by_offset(pixels // 10, 0)
    hand.release().perform()
    time.sleep(1)  # for the grips to follow
    WebDriverWait(browser, 5).until(lambda _: browser.execute_script(f"return {read}") != before)


def live(browser: WebDriver, pictures: Path | None) -> None:
    """Draw every widget in JupyterLab, and play one."""
    with jupyter() as server:
        browser.get(server.url(f"/lab/tree/{server.write([''])}"))
        kernel = f"{NOTEBOOK}.sessionContext.session.kernel"
        wait(
            browser, f"return window.{kernel.replace('.', '?.')}?.connectionStatus === 'connected'"
        )
        wait(browser, "return !document.getElementById('jupyterlab-splash')")
        browser.execute_script(f"jupyterapp.shell.collapseLeft(); {KEEP_ERRORS}")
        for kind in KINDS:
            widget = show(browser, f"import benchwidgets as bw; w = bw.{kind}.example(); w")
            assert not widget.find_elements(By.CSS_SELECTOR, ".bw-failure"), kind
            if pictures:
                browser.save_screenshot(str(pictures / f"{kind}.png"))

        widget = show(browser, "w = bw.ThresholdDashboard.example(); w")
        # With the kernel asleep, only the film can move the picture.
        browser.execute_script(f"{kernel}.requestExecute({{code: 'import time; time.sleep(20)'}})")
        drag(browser, widget.find_element(By.CSS_SELECTOR, ".noUi-handle"), 120)
        drag(browser, widget.find_element(By.CSS_SELECTOR, '.dot[style*="opacity: 0;"]'), -80)
        assert (errors := browser.execute_script("return errors")) == [], errors


def saved(browser: WebDriver, pictures: Path | None) -> None:
    """Play a saved page."""
    with TemporaryDirectory() as folder:
        page = Path(folder, "page.html")
        bw.ThresholdDashboard.example().save_html(page)
        listening = f"<head><script>{KEEP_ERRORS}</script>"
        page.write_text(page.read_text("utf-8").replace("<head>", listening, 1), "utf-8")
        browser.get(page.as_uri())
        time.sleep(1)
        drag(browser, browser.find_element(By.CSS_SELECTOR, "input[type=range]"), 120)
        assert (errors := browser.execute_script("return errors")) == [], errors
        if pictures:
            browser.save_screenshot(str(pictures / "page.png"))


if __name__ == "__main__":
    for check in (saved, live):
        with start(sys.argv[1]) as started:
            started.set_window_size(1400, 1400)
            started.set_script_timeout(120)
            check(started, Path(sys.argv[2]) if sys.argv[2:] else None)
    print(f"The widgets draw and play in {sys.argv[1]}.")
