"""A match of each game in Firefox, by keys and mouse. An error in a page fails its test."""

import os
import shutil
from math import dist

import pytest
from marionette_driver.keys import Keys

from protocols.messages import Join
from tests.browser.fencing import PUZZLE, VISITORS
from tests.browser.firefox import Firefox, screen
from tests.browser.test_endgame import QUIET, SMALL, Arena
from tests.browser.test_plaza import PROBE
from tests.browser.test_plaza_teams import RINK
from tests.forked import Forked
from tests.service.outside import Caller, free_port

ANSWERS = {
    "Ran into": "met",
    "Purpose": "intent",
    "Part of": "scene",
    "onerror": "send",
    "Duel": "f",
    "Spoiled": "ro",
}


def installed(name):
    if not (path := shutil.which(name)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    folder = tmp_path_factory.mktemp("d")
    (folder / "data/rooms").mkdir(parents=True)
    (folder / "data/rooms/rink.toml").write_text(RINK)
    with Forked(folder, "games.plaza.standing_bots = false") as spawned:
        yield spawned
    assert "Traceback" not in spawned.log.read_text()


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    with screen(installed("Xvfb")) as display, pytest.MonkeyPatch.context() as patch:
        patch.setenv("DISPLAY", display)
        patch.delenv("WAYLAND_DISPLAY", raising=False)
        firefox = Firefox(installed("firefox-esr"), free_port(), tmp_path_factory.mktemp("firefox"))
        yield firefox
        firefox.driver.cleanup()


@pytest.fixture
def firefox(started, daemon):
    """As a new visitor."""
    started.driver.set_window_rect(width=1100, height=800)
    yield started
    started.driver.navigate(f"{daemon.http}/browser/")  # Which sees all the cookies.
    started.evaluate("localStorage.clear(), sessionStorage.clear()")
    started.driver.delete_all_cookies()
    assert started.take_errors(daemon.http) == []


def enter(firefox, daemon, room):
    firefox.driver.navigate(f"{daemon.http}/room/{room}")
    name = firefox.find("#player-name")
    name.clear()
    name.send_keys(f"Fox {next(VISITORS)}", Keys.ENTER)


def test_an_error_in_a_page_is_noticed(daemon, firefox):
    firefox.driver.navigate(daemon.http)
    firefox.find("#player-name")
    firefox.evaluate("document.body.replaceChildren = null")
    firefox.evaluate("""void document.head.append(
      Object.assign(document.createElement('script'), { type: 'module', src: '/static/index.js?2' })
    )""")
    errors = firefox.until(lambda: firefox.take_errors(daemon.http))
    assert "TypeError" in errors[0]


def test_fencing(daemon, firefox, tmp_path):
    options = {"countdown_seconds": "0"}
    room = daemon.remote.ask("open", game="fencing", options=options, bots=0)
    enter(firefox, daemon, room)
    firefox.find(".fencing-root")
    rival = Caller(daemon.tcp).greeted("Idle")  # So that no bot plays.
    rival.send(Join(room=room))
    firefox.shows("[aria-label=Red]", "Idle")
    (puzzle := tmp_path / "puzzle.xd").write_text(PUZZLE)
    firefox.find("input[type=file]").send_keys(str(puzzle))
    firefox.shows("[aria-label=Puzzle]", "Practice")
    firefox.press("Start")
    firefox.find(".fencing-cursor")
    for clue, answer in ANSWERS.items():
        firefox.click(f"//li/button[contains(., '{clue}')]")
        firefox.keys.send_keys(answer).perform()
    firefox.shows("[aria-label=Result]", "You win!")


def test_plaza(daemon, firefox):
    def walk(x, y):
        point = firefox.evaluate(f"{PROBE}.pointOf({x}, {y})")
        firefox.mouse.pointer_move(round(point["x"]), round(point["y"])).click().perform()

    def sees_at(x, y):
        place = f"{PROBE}.avatars().map(({{ x, y }}) => [x, y])"
        firefox.until(lambda: firefox.evaluate(place) == [[x, y]])

    rooms = {room["name"]: room["id"] for room in daemon.remote.ask("rooms")}
    enter(firefox, daemon, rooms["Little rink"])
    firefox.press("Got it")
    firefox.press("Join red")
    sees_at(3, 0)
    firefox.press("Start")
    firefox.find("[aria-label='Lives: 3']")
    for x in 3, 2, 3, 2:
        walk(x, 1)
        sees_at(x, 1)
    walk(3, 1)
    firefox.shows("[aria-label=Result]", "Fox")


def test_endgame(daemon, firefox):
    arena = Arena(daemon, **QUIET | {"lives": 1, "seconds": 20, "closing_speed": 20})
    firefox.driver.set_window_rect(width=SMALL["width"], height=SMALL["height"] + 100)
    enter(firefox, daemon, arena.id)
    firefox.press("Start")
    firefox.press("Click to play")
    firefox.until(lambda: firefox.evaluate("document.pointerLockElement !== null"))
    before = arena.state["redA"]
    firefox.keys.key_down("w").perform()
    firefox.until(lambda: dist(arena.state["redA"]["pos"].values(), before["pos"].values()) > 1)
    firefox.keys.key_up("w").perform()
    firefox.mouse.click().perform()
    firefox.until(lambda: arena.state["redA"]["booleits"] < before["booleits"])
    firefox.keys.key_down(" ").perform()
    firefox.find("[aria-label=Result]")
