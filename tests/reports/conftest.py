"""Opens pages from files in real Chromium, and fails a test on any script error or request."""

import pytest
from playwright.sync_api import sync_playwright

from tests.reports.browser import DESKTOP


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    contexts, faults = [], []

    def visit(url, device=DESKTOP, **options):
        contexts.append(browser.new_context(reduced_motion="reduce", **device, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith("file:") or faults.append(request.url))
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
