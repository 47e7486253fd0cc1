"""Endgame's first flight, and the wait for whoever reads its help."""

from math import atan, hypot, tan

import pytest
from playwright.sync_api import expect

from tests.browser.endgame_hands import NO_PICTURE, Gamepad, Thumbs
from tests.browser.test_shell import button
from tests.forked import Forked

pytestmark = pytest.mark.every_frame  # A flight waits for two after each move.

SMALL = {"width": 440, "height": 340}
FOV = 1.3
WITHIN = {"Hit this": 0.04, "Fly through": 0.05, "Shoot here": 0.2}
MOST_MOVES = 1500

# The flight's time passes only when it is told to, and while a gamepad turns. So a slow machine
# flies as well as a quick one, and neither waits.
STOP_THE_CLOCK = """() => {
  let now = performance.now();
  const poll = navigator.getGamepads.bind(navigator);
  performance.now = () => now;
  window.pass = (ms) => (now += ms);
  navigator.getGamepads = () => {
    const pads = poll();
    if (pads[0]?.axes.slice(2).some(Boolean)) pass(100);
    return pads;
  };
}"""

# What the page shows after that long, once it has drawn what was last done.
SIGHT = """async (ms) => {
  pass(ms);
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  const coach = document.querySelector(".endgame-coach");
  const goal = document.querySelector("[data-kind=goal]");
  if (!coach || !goal) return coach && {};
  const [x, y = 0] = goal.style.translate.split(" ").map(parseFloat);
  const height = document.querySelector(".endgame-picture").clientHeight;
  return { x, y, height, label: goal.querySelector("bdi").textContent, sight: goal.dataset.sight };
}"""


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    settings = "games.plaza.standing_bots = false\nlimits.bots_offer_seconds = 1"
    with Forked(tmp_path_factory.mktemp("d"), settings) as spawned:
        yield spawned
    assert "Traceback" not in spawned.log.read_text()


def arrive(visit, label, kind):
    made = []

    def prepare(page):
        page.set_viewport_size(SMALL)
        page.add_init_script(NO_PICTURE)
        made.append(kind(page))

    page = visit(phone=kind.phone, prepare=prepare)
    button(page, label).click()
    return made[0]


def coach(page):
    return page.get_by_role("region", name="First flight")


def phase(page):
    room = page.url.split("/room/")[1].split("?")[0]
    return page.evaluate(f"fetch('/api/rooms/{room}/state').then(r => r.json())")["phase"]


def face(hands, within, x, y, height, sight):
    """Says whether the marker is within that angle of the sights, and if not turns to it."""
    if sight == "outside":
        hands.look(0.7 * x / hypot(x, y), -0.7 * y / hypot(x, y))
        return False
    depth = height / 2 / tan(FOV / 2)
    right, up = atan(x / depth), atan(-y / depth)
    if not (faced := hypot(right, up) < within):
        hands.look(right, up)
    return faced


def fly(hands, until=""):
    """Does whatever the goal's marker says, until it says `until` or the flight is over."""
    deeds = {
        "Walk here": lambda: hands.walk(ahead=1),
        "Land here": hands.boost,
        "Hit this": hands.shoot,
        "Fly through": hands.boost,
        "Shoot here": hands.shoot,
    }
    seen, ms = [], 0
    hands.page.evaluate(STOP_THE_CLOCK)
    for _ in range(MOST_MOVES):
        if (goal := hands.page.evaluate(SIGHT, ms)) is None or goal.get("label") == until:
            return list(dict.fromkeys(seen))
        seen.append(label := goal.pop("label", None))
        if label != "Walk here":
            hands.walk()
        ms = 250
        if label in (None, "On course"):
            continue
        if not face(hands, WITHIN.get(label, 0.1), **goal):
            ms = 50
        elif label in deeds:
            deeds[label]()
    raise AssertionError(f"The flight is stuck at {seen[-1]}.")


@pytest.mark.parametrize("kind", [Thumbs, Gamepad])
def test_the_first_flight_leads_to_a_match(visit, kind):
    hands = arrive(visit, "Play bots in Endgame", kind)
    page = hands.page
    hands.confirm("Take a first flight")
    expect(coach(page)).to_contain_text("Right thumb" if kind is Thumbs else "Right stick")
    goals = [label for label in fly(hands) if label not in (None, "On course")]
    assert goals == ["Look here", "Walk here", "Land here", "Hit this", "Fly through", "Shoot here"]
    expect(page.get_by_role("heading", name="You can fly!")).to_be_visible()
    assert phase(page) == "gathering"
    hands.confirm("Play a match")
    expect(page.get_by_role("timer")).to_be_visible()
    assert phase(page) == "playing"


def test_bots_wait_for_a_reader_who_is_asked_only_once(visit):
    hands = arrive(visit, "Play bots in Endgame", Gamepad)
    page = hands.page
    hands.confirm("Skip")
    expect(page.get_by_role("dialog", name="How to play")).to_contain_text("the bots are waiting")
    page.reload()
    expect(page.get_by_role("dialog", name="How to play")).to_contain_text("the bots are waiting")
    assert phase(page) == "gathering"
    hands.confirm("Play")
    expect(page.get_by_role("timer")).to_be_visible()

    button(page, "Back to the lobby").click()
    button(page, "Play bots in Endgame").click()
    expect(page.get_by_role("timer")).to_be_visible()


def test_bots_that_are_taken_from_the_queue_wait_too(visit):
    page = arrive(visit, "Quick play Endgame", Thumbs).page
    button(page, "Play bots now").click()
    expect(button(page, "Take a first flight")).to_be_visible()
    expect(button(page, "Stop waiting")).to_be_hidden()
    assert phase(page) == "gathering"


def test_the_lobby_offers_the_flight_and_a_reload_keeps_its_place(visit):
    hands = arrive(visit, "First flight in Endgame", Thumbs)
    page = hands.page
    expect(coach(page)).to_contain_text("1 of 6")
    fly(hands, until="Walk here")
    page.reload()
    expect(coach(page)).to_contain_text("2 of 6")
    button(page, "Skip").click()
    expect(page.get_by_role("dialog", name="How to play")).to_be_visible()
