import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def browser():
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser):
    """Opens a page as a new visitor. An exception in any of their pages fails the test."""
    contexts, errors = [], []

    def open_page(url, phone=False):
        size = {"width": 390, "height": 844} if phone else {"width": 1100, "height": 700}
        context = browser.new_context(viewport=size, has_touch=phone, is_mobile=phone)
        context.on("weberror", lambda event: errors.append(event.error))
        contexts.append(context)
        page = context.new_page()
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
