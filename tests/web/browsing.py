"""Chromium as the phones, laptops and televisions of a family."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from web.serving import PATIENCE

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

# Plays as a hasty person would, by the page's own buttons, until the scores are shown. Painting
# every move would take most of the time.
_PLAY_ON = """() => {
  const find = (selector) => document.querySelector(selector);
  const choices = [".call.urgent", "dialog .offer", ".held.fits", ".offers .answer",
    ".offers .move"];
  document.body.style.opacity = 0;
  const timer = setInterval(() => {
    if (!find(".results:not([hidden])")) return choices.map(find).find(Boolean)?.click();
    clearInterval(timer);
    document.body.style.opacity = 1;
  }, 20);
}"""


def hurried(page):
    """Its clock runs fast, so that quick taps are not taken for double ones."""
    page.add_init_script(
        "{ const now = performance.now.bind(performance); performance.now = () => 50 * now(); }"
    )


HURRIED = {"before": hurried}


@contextmanager
def chromium():
    api = pytest.importorskip("playwright.sync_api")
    # The shell is the same browser without its windows, which take half of the time.
    if not (path := shutil.which("chromium-headless-shell") or shutil.which("chromium")):
        pytest.skip("needs chromium")
    api.expect.set_options(timeout=1000 * PATIENCE / 3)
    with api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        yield browser
        browser.close()


class Devices:
    """Each page has storage of its own. `faults` has whatever a page threw or was refused."""

    def __init__(self, browser):
        self._browser, self._contexts, self.faults = browser, [], []

    def open(self, address, device=PHONE, before=None, **options):
        options = {"reduced_motion": "reduce", "locale": "en-GB", **device, **options}
        self._contexts.append(context := self._browser.new_context(**options))
        context.set_default_timeout(1000 * PATIENCE / 3)
        page = context.new_page()
        page.on("pageerror", lambda error: self.faults.append(error.stack or error.message))
        page.on("console", self._check)
        if before:
            before(page)
        page.goto(address)
        return page

    def seated(self, server, code, token, device=PHONE, **options):
        page = self.open(f"{server.url}#room={code}&token={token}", device, **options)
        page.wait_for_selector(".table, .lobby")
        return page

    def table(self, server, names=("Anna",), device=PHONE, options=HURRIED, **body):
        """The pages of a match that has begun."""
        code = server.room(**{"players": max(len(names), 2), **body})
        tokens = [server.sit(code, name) for name in names]
        assert server.begin(code, tokens[0]) == (200, {})
        return [self.seated(server, code, token, device, **options) for token in tokens]

    def close(self):
        while self._contexts:
            self._contexts.pop().close()

    def _check(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def from_menu(page, name):
    press(page, "Menu")
    press(page, name)


def hand(page):
    return page.eval_on_selector_all(".held", "cards => cards.map(card => card.dataset.card)")


def expect(thing):
    from playwright.sync_api import expect

    return expect(thing)


def card(page, name):
    return page.locator(f'.held[data-card="{name}"]').first


def tap(locator):
    """At the corner that a card shows however crowded the hand is."""
    locator.tap(position={"x": 12, "y": 12})


def in_turn(pages):
    """The pages, from the one that is due."""
    for _ in range(20 * PATIENCE):
        due = [page for page in pages if page.locator(".due").count()]
        if len(due) == 1:
            return due + [page for page in pages if page not in due]
        pages[0].wait_for_timeout(50)
    raise AssertionError("nobody is due")


def play_round(pages):
    for page in pages:
        page.evaluate(_PLAY_ON)
    for page in pages:
        page.wait_for_function(
            "() => document.body.style.opacity === '1'", polling=100, timeout=3000 * PATIENCE
        )


def serious_violations(page):
    """By axe, whose script `.ci/run` fetches and names in AXE_SCRIPT."""
    if not (script := os.environ.get("AXE_SCRIPT")):
        pytest.skip("needs AXE_SCRIPT, the path of axe.min.js")
    if not page.evaluate("'axe' in window"):
        page.evaluate(Path(script).read_text(encoding="utf-8") + ";0")
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then(all => all.violations)")
    return [
        (violation["id"], node["target"], node["failureSummary"])
        for violation in found
        for node in violation["nodes"]
        if node["impact"] in ("serious", "critical")
    ]
