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


def test_axe_finds_nothing_serious_in_the_lobby_or_a_fencing_match(daemon, visit):
    page = visit()
    page.evaluate(AXE.read_text())  # The content security policy would refuse a script tag.
    expect(button(page, "Play in Stadium")).to_be_visible()
    assert page.evaluate(GRAVE_FAULTS) == []

    ada = Player(page, "Ada").arrive()
    assert page.evaluate(GRAVE_FAULTS) == []

    ada.click("Options for Fencing")
    expect(ada.dialog).to_be_visible()
    assert page.evaluate(GRAVE_FAULTS) == []

    ada.click("Close", "Play bots in Fencing")
    expect(page.locator(".fencing-cursor")).to_be_visible()
    assert page.evaluate(GRAVE_FAULTS) == []
