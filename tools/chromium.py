"""Start the browser that the tests and benchmarks drive."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, sync_playwright

HEADLESS_SHELL = "chromium-headless-shell"
NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", HEADLESS_SHELL)
# V8's best compiler spends a second on Pyodide alone, which a test is too short to win back.
NO_OPTIMISING = "--js-flags=--no-turbofan --no-wasm-tier-up --no-wasm-dynamic-tiering"


@contextmanager
def launch(for_tests: bool = False) -> Iterator[Browser]:
    """Headless Chromium: the one on PATH, or else the one that Playwright installed.

    The shell opens a page in under half the time, which suits tests. Readers have the whole
    browser with its own settings, so benchmarks time that.
    """
    names = (HEADLESS_SHELL, *NAMES) if for_tests else NAMES
    on_path = next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        options = [NO_OPTIMISING] if for_tests else []
        browser = playwright.chromium.launch(executable_path=on_path, args=options)
        yield browser
        browser.close()
