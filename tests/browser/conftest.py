import os
import re
import shutil
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.gamed.games.fencing.generator.grids import stock_up

expect.set_options(timeout=30_000)  # Only a failing test waits this long.

# The browser itself reports each try to reach a daemon that is down, each refused upload,
# and each raider about whom the console finds no report to close.
EXPECTED = re.compile(r"net::ERR_|WebSocket conn|status of 4\d\d .*/(file\?|teams\?|admin/resolve)")

FEW_FRAMES = Path(__file__).with_name("few_frames.js")


def marked(request, name):
    return request.node.get_closest_marker(name) is not None


@pytest.fixture
def chromium(request):
    """The headless shell is much the cheaper, but cannot lock the pointer."""
    shell = None if marked(request, "whole_chromium") else shutil.which("chromium-headless-shell")
    path = os.environ.get("CHROMIUM") or shell or shutil.which("chromium")
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not installed")
    return path


@pytest.fixture(scope="session")
def launch():
    """Gives the browser at a path, which is started only once."""
    with sync_playwright() as playwright:
        yield cache(lambda path: playwright.chromium.launch(executable_path=path))


@pytest.fixture
def browser(launch, chromium):
    return launch(chromium)


@pytest.fixture
def new_page(request, browser):
    """Opens a page as a new visitor. An exception in any of their pages fails the test."""
    contexts, errors = [], []

    def open_page(url, phone=False):
        size = {"width": 390, "height": 844} if phone else {"width": 1100, "height": 700}
        motion = "no-preference" if marked(request, "animated") else "reduce"
        context = browser.new_context(
            viewport=size, has_touch=phone, is_mobile=phone, reduced_motion=motion
        )
        if not marked(request, "every_frame"):
            context.add_init_script(path=FEW_FRAMES)
        context.on("weberror", lambda event: errors.append(event.error))
        contexts.append(context)
        page = context.new_page()
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def visit(daemon, new_page):
    """Opens a path as a new visitor. A console error or a request to another host is a fault."""
    # Fencing is rated only on a fresh puzzle, and earlier tests may have taken the daemon's.
    stock_up(daemon.remote.data, 7, reserved=1)
    faults = []

    def check_message(message):
        url = message.location["url"]
        if message.type == "error" and not EXPECTED.search(f"{message.text} {url}"):
            faults.append(f"{message.text} ({url})")

    def check_request(request):
        if urlsplit(request.url).netloc != urlsplit(daemon.http).netloc:
            faults.append(request.url)

    def open_path(path="/", phone=False, prepare=lambda page: None):
        page = new_page("about:blank", phone)
        page.context.on("console", check_message)
        page.context.on("request", check_request)
        prepare(page)
        page.goto(daemon.http + path)
        return page

    yield open_path
    assert faults == []
