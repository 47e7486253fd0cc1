"""Endgame's page, in Chromium against a real daemon."""

import json
import re
import subprocess
import time
from math import dist
from pathlib import Path
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from bundle import ESBUILD
from gamed.games.endgame.messages import AIM_SCALE, VOCABULARY, Steer
from gamed.games.endgame.rules.terms import Key
from protocols.vocabulary import type_of
from tests.browser.test_shell import button, enter
from tests.forked import Forked

pytestmark = pytest.mark.animated

SMALL = {"width": 540, "height": 440}  # WebGL is drawn in software.
PATIENCE_SECONDS = 30

FEW_ROCKS = {"asteroids": 4, "burning": 0, "fire_radius": 80}

# Nothing drifts, and the bots' booleits are too slow to spoil a walk.
QUIET = {
    "wait": "true",
    "seed": 5,
    "level": "easy",
    "lives": 99,
    "countdown_seconds": 0,
    "drift_speed": 0,
    "boxes": 0,
    "booleits": 99,
    "slowest_booleit": 10,
    "booleit_speed": 10,
    "fastest_booleit": 15,
    "shield_seconds": 10,
    "respawn_seconds": 10,
    "boost_seconds": 0.5,
}


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    """One for all these tests, since each opens a room of its own."""
    with Forked(tmp_path_factory.mktemp("d"), "games.plaza.standing_bots = false") as spawned:
        yield spawned
    assert "Traceback" not in spawned.log.read_text()


def small(page):
    page.set_viewport_size(SMALL)


class Arena:
    def __init__(self, daemon, bots=0, **options):
        options = {name: str(value) for name, value in (FEW_ROCKS | options).items()}
        self.id = daemon.remote.ask("open", game="endgame", options=options, bots=bots)
        self.path = f"/room/{self.id}"
        self._http = daemon.http

    def get(self, path):
        with urlopen(self._http + path) as response:
            return json.load(response)

    @property
    def state(self):
        return self.get(f"/api/rooms/{self.id}/state")


class Pilot:
    """Someone who has the first seat. `sent` is their page's latest input."""

    def __init__(self, visit, arena):
        self.arena, self.sent = arena, None
        self.page = enter(visit(arena.path, prepare=self._prepare), f"Ada {arena.id}")

    def _prepare(self, page):
        small(page)
        page.on("websocket", lambda socket: socket.on("framesent", self._overhear))

    def _overhear(self, payload):
        if type_of(payload) == Steer.type:
            self.sent = VOCABULARY.decode_command(payload)

    def start(self):
        button(self.page, "Start").click()
        expect(self.page.get_by_role("list", name="How to play")).to_contain_text("Space Boost")
        button(self.page, "Click to play").click()
        self.page.wait_for_function("() => document.pointerLockElement")
        self.until(lambda: self.sent)

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            assert time.monotonic() < deadline
            self.page.wait_for_timeout(40)

    def hold(self, key, keys):
        self.page.keyboard.down(key)
        self.until(lambda: self.sent.keys == keys)

    def walk(self, key):
        start = self.vector("pos")
        self.page.keyboard.down(key)
        self.until(lambda: dist(self.vector("pos"), start) > 2)
        self.page.keyboard.up(key)

    def vector(self, name):
        return list(self.arena.state["redA"][name].values())

    @property
    def aim(self):
        return [part / AIM_SCALE for part in (self.sent.x, self.sent.y, self.sent.z)]


@pytest.mark.whole_chromium
def test_a_pilot_walks_looks_shoots_boosts_and_loses_a_life(daemon, visit):
    arena = Arena(daemon, **QUIET)
    pilot = Pilot(visit, arena)
    page = pilot.page
    pilot.start()
    pilot.walk("KeyW")
    pilot.until(lambda: not pilot.sent.keys)

    aim = pilot.aim
    page.mouse.move(280, 20, steps=2)
    pilot.until(lambda: dist(pilot.aim, aim) > 0.3)
    page.mouse.wheel(0, -100)
    pilot.until(lambda: pilot.sent.speed == 15)

    page.mouse.down()
    page.mouse.up()
    pilot.until(lambda: arena.state["redA"]["booleits"] < 99)
    expect(page.get_by_role("region", name="Booleits")).not_to_contain_text("99")

    page.keyboard.down("Space")
    pilot.until(lambda: dist(pilot.vector("vel"), (0, 0, 0)) > 8)
    pilot.until(lambda: not arena.state["redA"]["alive"])
    expect(page.get_by_role("alert").filter(has_text="Back in")).to_contain_text(" by ")
    expect(page.get_by_role("log", name="Events")).to_contain_text("Ada")
    lives = page.get_by_role("region", name="Red: ")
    expect(lives).to_have_attribute("aria-label", re.compile(r"Red: 9[0-8] lives"))


@pytest.mark.whole_chromium
def test_keys_are_let_go_with_the_focus_and_a_stall_mends_itself(daemon, visit):
    pilot = Pilot(visit, Arena(daemon, **QUIET))
    page = pilot.page
    pilot.start()

    pilot.hold("KeyW", Key.FORWARD)
    page.evaluate("dispatchEvent(new Event('blur'))")
    pilot.until(lambda: not pilot.sent.keys)

    pilot.hold("KeyA", Key.LEFT)
    page.evaluate("document.exitPointerLock()")
    pilot.until(lambda: not pilot.sent.keys)
    expect(button(page, "Click to play")).to_be_visible()

    pilot.hold("KeyD", Key.RIGHT)
    page.keyboard.press("Enter")
    page.keyboard.down("KeyS")
    expect(page.get_by_placeholder("Tell your team")).to_have_value("s")
    typed_at = pilot.arena.state["tick"]
    pilot.until(lambda: pilot.sent.tick > typed_at + 15)
    assert not pilot.sent.keys
    page.keyboard.up("KeyS")
    page.keyboard.press("Escape")

    page.evaluate("for (const end = Date.now() + 1500; Date.now() < end; );")
    pilot.walk("KeyS")


def test_a_match_begins_with_a_choice_of_team_and_ends_with_a_result(daemon, visit):
    arena = Arena(daemon, wait="true", seconds=1, countdown_seconds=0, closing_speed=20, seed=5)
    pilot = Pilot(visit, arena)
    page = pilot.page
    button(page, "Join Blu").click()
    expect(page.get_by_role("dialog").get_by_role("table", name="Blu")).to_contain_text("Ada")
    button(page, "Start").click()

    result = page.get_by_role("dialog", name="Result")
    expect(result).to_contain_text("in overtime", timeout=1000 * PATIENCE_SECONDS)
    headline = {"blu": "You win!", "red": "Red wins", None: "A draw"}[arena.state["winner"]]
    expect(result.get_by_role("heading")).to_have_text(headline)
    story = page.get_by_role("log", name="Events").text_content()
    button(page, "Join Red").click()
    expect(result).to_contain_text("You are Red in the next match.")
    expect(result.get_by_role("heading")).to_have_text(headline)
    expect(result.get_by_role("table", name="Blu")).to_contain_text("Ada")
    expect(page.get_by_role("log", name="Events")).to_have_text(story)
    button(page, "Play again").click()
    matches = f"/api/matches?room={arena.id}"
    pilot.until(lambda: arena.state["phase"] == "playing" or len(arena.get(matches)) == 2)


def test_a_spectator_follows_a_pilot_and_leaves_nothing_behind(daemon, visit):
    arena = Arena(daemon, bots=4, lives=99)
    page = enter(visit(f"{arena.path}?watch", prepare=small), "Grace")
    expect(button(page, "Overview")).to_have_attribute("aria-pressed", "true")
    name = arena.state["bluA"]["name"]
    follow = page.get_by_role("navigation", name="Camera").get_by_role("button", name=name)
    follow.click()
    expect(follow).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".endgame-markers")).to_contain_text(name)

    context = page.evaluate_handle("document.querySelector('canvas').getContext('webgl2')")
    button(page, "Back to the lobby").click()
    page.wait_for_function("context => context.isContextLost()", arg=context)


class TestWithoutWebGl:
    @pytest.fixture
    def browser(self, browser, chromium):
        with browser.browser_type.launch(
            executable_path=chromium, args=["--disable-3d-apis"]
        ) as plain:
            yield plain

    def test_a_link_leads_to_no_seat_and_the_lobby_offers_none(self, daemon, visit):
        page = enter(visit((arena := Arena(daemon, bots=4, lives=99)).path), "Edsger")
        expect(page.get_by_role("heading", name="Endgame needs WebGL")).to_be_visible()
        expect(page.get_by_role("timer")).to_be_visible()
        assert "Edsger" not in str(arena.state)
        button(page, "Back to the lobby").click()
        expect(page.get_by_role("note")).to_contain_text("Endgame needs WebGL")
        expect(button(page, "Quick play Fencing")).to_be_visible()
        expect(button(page, "Quick play Endgame")).to_be_hidden()


def printed_by(name):
    source = Path(__file__).with_name(name)
    script = subprocess.run([ESBUILD, source, "--bundle"], check=True, stdout=subprocess.PIPE)
    run = subprocess.run(["node"], input=script.stdout, check=True, stdout=subprocess.PIPE)
    return json.loads(run.stdout)


def test_a_thumb_turns_slowly_only_across_a_living_rival():
    shares = printed_by("endgame_assist.ts")
    assert shares.pop("onRival") == pytest.approx(0.5)
    assert 0.5 < shares.pop("nearRival") < 1
    assert shares == {"offRival": 1, "onMate": 1, "onDeadRival": 1, "watching": 1}


def test_the_camera_never_flips():
    worst = printed_by("endgame_camera.ts")
    assert worst["turnPerFrame"] < 0.15
    assert worst["tiltAfterLanding"] < 0.02
    assert worst["strayAfterLap"] < 1e-6
    assert worst["steepness"] < 0.9999
