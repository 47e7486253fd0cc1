"""Plaza's team games, in Chromium against a real daemon."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_plaza import PROBE, Player
from tests.browser.test_shell import enter
from tests.forked import Forked

pytestmark = pytest.mark.animated

# The match ends when the one Banzai tile is locked, so nothing races the timer.
RINK = """
name = "Little rink"
door = [0, 0]
plan = '''
000000
xx0000
'''
items = [
  { kind = "freeze_gate_red", at = [1, 0] },
  { kind = "freeze_tile", at = [2, 0], to = [4, 0] },
  { kind = "freeze_block", at = [4, 0] },
  { kind = "banzai_tile", at = [3, 1] },
  { kind = "game_timer", at = [4, 1] },
]
"""
BROKEN = "(item) => item.kind === 'freeze_block' && item.state > 0"
# It notes which buttons come under the thumb, and for how long the result is shown.
KEEP_TAPPING = """([clientX, clientY]) => {
  window.tapped = new Set();
  window.tapping = setInterval(() => {
    const button = document.elementFromPoint(clientX, clientY).closest('button');
    if (button) tapped.add(button.textContent);
    document.body.dispatchEvent(new PointerEvent('pointerdown', { clientX, clientY }));
  }, 100);
  let since;
  new MutationObserver(() => {
    if (document.querySelector('.plaza-result')) since ??= performance.now();
    else if (since) window.shownFor ??= performance.now() - since;
  }).observe(document.body, { childList: true, subtree: true });
}"""


@pytest.fixture
def daemon(tmp_path):
    (tmp_path / "data/rooms").mkdir(parents=True)
    (tmp_path / "data/rooms/rink.toml").write_text(RINK)
    with Forked(tmp_path, "games.plaza.standing_bots = false") as spawned:
        yield spawned


def test_a_newcomer_joins_a_team_and_plays_a_match_to_its_result(daemon, visit):
    room = next(room for room in daemon.remote.ask("rooms") if room["name"] == "Little rink")
    ada = Player(enter(visit(f"/room/{room['id']}"), "Ada"))
    page = ada.page
    ada.press("Join red")
    ada.sees_at(3, 0)
    ada.press("Start")
    expect(page.get_by_role("img", name="Lives: 3")).to_be_visible()
    page.keyboard.press("Space")
    for x in (3, 2, 3, 2):
        ada.walk(x, 1)
    page.wait_for_function(f"() => {PROBE}.items().some({BROKEN})")
    ada.click(3, 1)

    result = page.get_by_role("region", name="Result")
    expect(result.get_by_role("row")).to_have_text(["Red2", "Ada2"])


def test_a_thumb_that_taps_throw_as_the_match_ends_starts_no_other(daemon, visit):
    room = next(room for room in daemon.remote.ask("rooms") if room["name"] == "Little rink")
    ada = Player(enter(visit(f"/room/{room['id']}", phone=True), "Ada"))
    page = ada.page
    ada.press("Join red")
    ada.sees_at(3, 0)
    ada.press("Start")
    throw = page.get_by_role("button", name="Throw").bounding_box()
    page.evaluate(KEEP_TAPPING, [throw["x"] + throw["width"] / 2, throw["y"] + throw["height"] / 2])
    for x in (3, 2, 3, 2, 3):
        ada.walk(x, 1)

    result = page.get_by_role("region", name="Result")
    expect(result.get_by_role("button", name="Close")).to_be_visible()
    assert page.evaluate("clearInterval(tapping), [...tapped]") == ["Throw"]
    ada.press("Start")
    expect(page.get_by_role("img", name="Lives: 3")).to_be_visible()
    expect(result).to_be_hidden()
    assert page.evaluate("shownFor") > 5000
