"""The replay page, in Chromium, against a real daemon that has stored a match of each game."""

import gzip
import json
import time
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from gamed.games.plaza.messages import Use
from gamed.games.plaza.rules.furniture import Action
from protocols import recording
from tests.browser.test_endgame import FEW_ROCKS, small
from tests.browser.test_plaza import PROBE
from tests.browser.test_shell import button, heading
from tests.forked import Forked
from tests.gamed.games.plaza.test_logic import find
from tests.rig import Rig

SETTINGS = "games.plaza.standing_bots = false"
SECONDS = 14  # Enough for a keyframe between the first and the last.

FRAME = "new Promise(requestAnimationFrame)"
# How long it plays on. A stalled frame counts for no more than the replay makes of it.
SHARE_OF_ITS_LENGTH = f"""async (slider) => {{
  let played = 0;
  for (let last = performance.now(); Number(slider.value) < slider.max - 1000; ) {{
    await {FRAME};
    played += Math.min(performance.now() - last, 500);
    last = performance.now();
  }}
  return played / slider.max;
}}"""
COUNT_TONES = """
  window.tones = 0;
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (when) { tones++; start.call(this, when); };
"""
TONES_OF_A_SEEK_TO_THE_END = """() => {
  tones = 0;
  document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'End' }));
  return tones;
}"""


def get(daemon, path):
    with urlopen(daemon.http + path) as response:
        return response.read()


def play_matches(folder):
    """On a fake clock, into the database that the daemon then serves."""
    rig = Rig(folder, SETTINGS)
    rig.open("fencing", bots=4, seconds=SECONDS, countdown_seconds=0, level="hard")
    rig.open("endgame", bots=4, seconds=SECONDS, countdown_seconds=0, lives=99, **FEW_ROCKS)
    stadium = rig.open("plaza", bots=4, seconds=SECONDS)
    # Football has no teams, and only a team's members make a match that is stored.
    stadium.logic._state.teams.members.update(dict.fromkeys(stadium.seats, "red"))
    rig.guest("Ada", stadium).send(Use(find(stadium, "game_timer")["id"], Action.START))
    with rig.database.connection as database:
        while database.execute("SELECT count(*) FROM matches").fetchone() < (3,):
            assert rig.clock.seconds() < 600
            rig.advance(1)
        database.execute("UPDATE recordings SET saved_at = ?", [time.time()])
    database.close()


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    spawned = Forked(tmp_path_factory.mktemp("d"), SETTINGS)
    spawned.remote.data.mkdir()
    play_matches(spawned.remote.data)
    with spawned:
        yield spawned
    assert "Traceback" not in spawned.log.read_text()


@pytest.fixture(scope="module")
def matches(daemon):
    return {match["game"]: match for match in json.loads(get(daemon, "/api/matches"))}


class Viewer:
    def __init__(self, visit, match, phone=False, prepare=lambda page: None):
        self.sockets = []

        def overhear(page):
            page.on("websocket", self.sockets.append)
            page.add_init_script(COUNT_TONES)
            prepare(page)

        self.page = visit(f"/replay/{match['id']}", phone, overhear)
        self.slider = self.page.get_by_role("slider", name="Position")
        self.result = self.page.get_by_role("dialog", name="Result")
        self.page.wait_for_function("() => document.querySelector('[type=range]')?.value > 0")

    @property
    def position(self):
        return int(self.slider.input_value())

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def seek(self, milliseconds):
        self.slider.fill(str(milliseconds))

    def stays(self, look):
        """Once what was under way has been drawn, `look()` and the position do not change."""
        self.page.wait_for_timeout(300)
        self.page.evaluate(f"async () => {{ await {FRAME}; await {FRAME}; }}")
        before = look(), self.position
        self.page.wait_for_timeout(700)
        assert (look(), self.position) == before

    def hurries_to_the_end(self):
        """From a pause."""
        self.seek(0)
        self.page.get_by_label("Speed").select_option("8")
        button(self.page, "Play").click()
        assert self.slider.evaluate(SHARE_OF_ITS_LENGTH) < 0.5
        expect(button(self.page, "Watch again")).to_be_visible()


def test_fencing_is_watched_by_keyboard_with_every_clue_and_letter(visit, matches):
    match = matches["fencing"]
    viewer = Viewer(visit, match)
    page = viewer.page
    clock, letters = page.get_by_role("timer"), page.locator(".fencing-square .claimed")
    high, low = sorted(match["team_scores"].values(), reverse=True)
    expect(heading(page)).to_have_text(f"Fencing {high}\N{EN DASH}{low}")
    expect(page.locator(".fencing-square.locked")).to_have_count(0)

    viewer.press("Space", "Home", "ArrowRight")
    expect(clock).to_have_text("0:09")
    viewer.stays(clock.inner_text)
    viewer.press("End")
    expect(viewer.result).to_contain_text("Time ran out.")
    squares = sum(player["score"] for player in match["players"])
    assert squares > 0
    expect(letters).to_have_count(squares)

    viewer.press("Home")
    expect(viewer.result).to_have_count(0)
    expect(letters).to_have_count(0)
    viewer.hurries_to_the_end()
    expect(letters).to_have_count(squares)
    verdict = f"{match['winner'].title()} wins" if match["winner"] else "A draw"
    expect(viewer.result.get_by_role("heading")).to_have_text(verdict)
    assert viewer.sockets == []


# The banner passes, and a busy machine could look too late.
NOTE_TIME_UP = """() => new MutationObserver(() => {
  window.timeWasUp ||= document.body.textContent.includes("Time's up!");
}).observe(document.body, { subtree: true, childList: true, characterData: true })"""


def test_football_is_watched_on_a_phone(visit, matches):
    match = matches["plaza"]
    viewer = Viewer(visit, match, phone=True)
    page = viewer.page

    def places():
        return page.evaluate(f"{PROBE}.avatars()")

    button(page, "Pause").tap()
    viewer.seek(6200)
    viewer.stays(places)
    middle = places()
    viewer.slider.tap(position={"x": 340, "y": 18})
    assert viewer.position > 10_000
    assert places() != middle
    viewer.seek(6200)
    assert places() == middle

    page.evaluate(NOTE_TIME_UP)
    viewer.hurries_to_the_end()
    page.wait_for_function("() => window.timeWasUp")
    button(page, "Players and result").tap()
    for player in match["players"]:
        row = page.locator(".replay-outcome tr").filter(has_text=player["name"])
        expect(row.get_by_role("cell")).to_have_text(str(player["score"]))


def test_endgame_stands_still_in_a_pause_and_seeks_in_silence(visit, matches):
    match = matches["endgame"]
    viewer = Viewer(visit, match, prepare=small)
    page = viewer.page
    button(page, "Pause").click()
    viewer.seek(10_500)
    expect(page.get_by_role("timer")).to_have_text("0:04")
    viewer.stays(page.locator(".endgame-markers").inner_html)

    viewer.hurries_to_the_end()
    verdict = f"{match['winner'].title()} wins" if match["winner"] else "A draw"
    expect(viewer.result.get_by_role("heading")).to_have_text(verdict)
    expect(viewer.result.get_by_role("button")).to_have_count(0)

    viewer.press("<", "<", "ArrowLeft")
    page.wait_for_function("() => tones > 0")
    viewer.press("Home")
    expect(viewer.result).to_have_count(0)
    assert page.evaluate(TONES_OF_A_SEEK_TO_THE_END) == 0
    expect(viewer.result).to_be_visible()


def test_a_replay_that_cannot_be_shown_says_why(daemon, new_page, matches):
    page = new_page(f"{daemon.http}/replay/999999")
    expect(heading(page)).to_have_text("No such match")

    match = matches["fencing"]["id"]
    content = gzip.decompress(get(daemon, f"/api/matches/{match}/replay"))
    newer = recording.HEADER[:-2] + (recording.VERSION + 1).to_bytes(2)
    answers = {
        "is gone": {"status": 404, "json": {}},
        "cannot be played here": {"body": gzip.compress(newer + content[len(newer) :])},
        "is damaged": {"body": gzip.compress(content[:-1])},
        "could not be loaded": {"status": 503},
    }
    for words, answer in answers.items():
        page.route("**/api/matches/*/replay", lambda route, _, it=answer: route.fulfill(**it))
        page.goto(f"{daemon.http}/replay/{match}")
        expect(heading(page)).to_contain_text(words)
