"""What axe-core makes of the lobby, the dialogs and the crossword."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.fencing import Solver
from tests.browser.lobby import Player
from tests.browser.test_shell import button

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"

# Contrast is judged once things have faded in.
FAULTS = """async (options) => {
  for (const animation of document.getAnimations()) {
    if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
  }
  const { violations } = await axe.run({ ...options, resultTypes: ['violations'] });
  return violations
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}: ${node.failureSummary}`));
}"""


def faults_in(page, themes=("dark", "light")):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())  # The content security policy would refuse a script tag.
    faults = []
    for theme in themes:
        page.emulate_media(color_scheme=theme)
        expect(page.locator("body")).to_have_css("color-scheme", theme)
        faults += page.evaluate(FAULTS, {"runOnly": "color-contrast"} if theme == "light" else {})
    return faults


def faults_in_dialog(player, *clicks, **options):
    player.click(*clicks)
    expect(player.dialog).to_be_visible()
    faults = faults_in(player.page, **options)
    player.click("Close")
    return faults


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_axe_finds_nothing_in_the_lobby_or_its_dialogs(visit, phone):
    ada = Player(page := visit(phone=phone), "Ada")
    expect(button(page, "Play in Stadium")).to_be_visible()
    faults = faults_in(page) + faults_in_dialog(ada, "Log in")

    faults += faults_in(ada.arrive().page)
    faults += faults_in_dialog(ada, "Options for Fencing")
    faults += faults_in_dialog(ada, "Your profile: Ada")
    faults += faults_in_dialog(ada, "Your profile: Ada", "Account")
    faults += faults_in_dialog(ada, "Play in Obstacle Race", "Copy room", themes=["dark"])
    faults += faults_in_dialog(ada, "Copy room", "Build it", "Room settings", themes=["dark"])
    assert faults == []


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_axe_finds_nothing_in_the_crossword(daemon, visit, phone):
    options = {"countdown_seconds": "0", "level": "easy"}
    room = daemon.remote.ask("open", game="fencing", options=options, bots=0)
    ada = Solver(visit(f"/room/{room}", phone))
    faults = faults_in(ada.page)

    ada.start().page.keyboard.type("mex")
    ada.sees("wrong", "X")
    faults += faults_in(ada.page)
    assert faults == []
