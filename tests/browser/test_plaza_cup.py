"""The Football Cup, in Chromium against a real daemon."""

import json
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from tests.browser import lobby
from tests.browser.test_plaza import GOLD, Player
from tests.browser.test_shell import enter
from tests.forked import Forked

pytestmark = pytest.mark.animated

# Whoever has the kickoff, red scores by kicking from its spot. The way to the blue gate is long.
CUP = """
name = "Little cup"
door = [0, 3]
seconds = 8
plan = '''
00000xxxxxxxxxxx
00000xxxxxxxxxxx
00000xxxxxxxxxxx
0xxxxxxxxxxxxxxx
0000000000000000
'''
items = [
  { kind = "football_team_gate_red", at = [0, 2] },
  { kind = "football_team_gate_blue", at = [14, 4] },
  { kind = "football_spot_red", at = [1, 0] },
  { kind = "football_spot_blue", at = [15, 4] },
  { kind = "football", at = [2, 0] },
  { kind = "football_goal_red", at = [4, 0], rotation = 6 },
  { kind = "game_timer", at = [2, 2] },
]
"""


@pytest.fixture
def daemon(tmp_path):
    (tmp_path / "data/rooms").mkdir(parents=True)
    (tmp_path / "data/rooms/little.toml").write_text(CUP)
    with Forked(tmp_path, "games.plaza.standing_bots = false") as spawned:
        yield spawned


def test_a_match_with_a_latecomer_is_played_to_its_result_and_its_replay(daemon, visit):
    room = next(room for room in daemon.remote.ask("rooms") if room["name"] == "Little cup")
    ada, bo = (Player(enter(visit(f"/room/{room['id']}"), name)) for name in ("Ada", "Bo"))
    expect(ada.page.locator("p.plaza-score")).to_have_text(["red 0", "blue 0"])
    ada.press("How to play")
    expect(ada.page.locator(".plaza-rules b")).to_have_text(["Walk", "The Cup:"])
    ada.press("Got it", "Join red")
    ada.sees_at(1, 0)
    bo.press("Join blue")
    bo.page.wait_for_function(f"() => {bo.avatar()}.x > 1")
    ada.press("Start")
    expect(bo.page.get_by_text("Shoot at the blue goal")).to_be_visible()
    ada.page.wait_for_function(f"() => {ada.top_of(GOLD, 4, 1, up=180)} >= 0")  # The goal's sign.
    ada.page.wait_for_function("() => /0:0[1-7]/.test(document.body.innerText)")
    ada.click(2, 0)

    result = ada.page.get_by_role("region", name="Result")
    expect(result.get_by_role("row")).to_have_text(["Red1", "Ada1", "Blue0", "Bo0"], timeout=30_000)
    bo.page.close()
    with urlopen(f"{daemon.http}/api/players/Ada") as response:
        (match,) = json.load(response)["matches"]
    ada.page.goto(f"{daemon.http}/replay/{match['id']}")
    expect(ada.page.get_by_text("Ada scores")).to_be_visible(timeout=30_000)


def test_the_lobby_offers_quick_play_of_the_cup(visit):
    page = visit()
    page.get_by_label("Your name").fill("Ada")
    page.get_by_role("button", name="Quick play: Football Cup").click()
    expect(page.get_by_text("Finding a match in Football Cup")).to_be_visible()


def test_a_captain_takes_the_team_to_the_cups_queue(daemon, visit):
    ada = lobby.Player(visit(phone=True), "Ada").arrive(by="Team up for Plaza")
    link = ada.page.get_by_label("Link to your team").input_value()
    bea = lobby.Player(visit(link.removeprefix(daemon.http)), "Bea").arrive(by="Join")
    ada.click("Football Cup")
    expect(bea.dock).to_contain_text("Finding a match in Football Cup")
    assert ada.fits_the_screen()
