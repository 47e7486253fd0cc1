"""What axe-core makes of the lobby and of Fencing."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.lobby import Player
from tests.browser.test_shell import button

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"

# Contrast is judged once things have faded in.
GRAVE_FAULTS = """async () => {
  for (const animation of document.getAnimations()) {
    if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
  }
  const { violations } = await axe.run({ resultTypes: ['violations'] });
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ nodes }) => nodes.map((node) => `${node.html}: ${node.failureSummary}`));
}"""


def faults_in_either_theme(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())  # The content security policy would refuse a script tag.
    faults = []
    for theme in "dark", "light":
        page.emulate_media(color_scheme=theme)
        expect(page.locator("body")).to_have_css("color-scheme", theme)
        faults += page.evaluate(GRAVE_FAULTS)
    return faults


def test_axe_finds_nothing_serious_in_the_lobby_or_a_fencing_match(daemon, visit):
    page = visit()
    expect(button(page, "Play in Stadium")).to_be_visible()
    assert faults_in_either_theme(page) == []

    ada = Player(page, "Ada").arrive()
    assert faults_in_either_theme(page) == []

    ada.click("Options for Fencing")
    expect(ada.dialog).to_be_visible()
    assert faults_in_either_theme(page) == []

    ada.click("Close", "Play bots in Fencing")
    expect(page.locator(".fencing-cursor")).to_be_visible()
    assert faults_in_either_theme(page) == []
