"""The site as an app on a phone's home screen, behind nginx and under a path."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.lobby import Player
from tests.browser.test_proxied import daemon, program

__all__ = ["daemon", "program"]

pytestmark = pytest.mark.whole_chromium

WIDTH = """async (src) => {
  const image = Object.assign(new Image(), { src });
  await image.decode();
  return image.naturalWidth;
}"""


@pytest.fixture
def page(browser, chromium, tmp_path):
    """With a profile of its own, since Chromium installs nothing from a private window."""
    launch = browser.browser_type.launch_persistent_context
    with launch(tmp_path / "profile", executable_path=chromium) as context:
        yield context.pages[0]


def test_chromium_would_install_it_even_after_the_address_has_changed(daemon, page):
    page.goto(daemon.http)
    Player(page, "Ada").arrive("Play in Stadium")
    expect(page).to_have_url(f"{daemon.http}/room/1")
    devtools = page.context.new_cdp_session(page)
    assert devtools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}

    report = devtools.send("Page.getAppManifest")
    assert report["errors"] == []
    assert report["manifest"]["startUrl"] == report["manifest"]["scope"] == f"{daemon.http}/"
    for icon in json.loads(report["data"])["icons"]:
        width = page.evaluate(WIDTH, f"{daemon.http}/{icon['src']}")
        assert icon["sizes"] == f"{width}x{width}"
    assert page.evaluate(WIDTH, page.locator("[rel=apple-touch-icon]").get_attribute("href")) == 192


def test_it_has_the_operators_name(start_daemon, page):
    site = start_daemon('site.name = "Ada\'s <games>"')
    assert page.request.get(f"{site.http}/manifest").json()["name"] == "Ada's <games>"
