"""Endgame's first flight, and the wait for whoever reads its help."""

from math import atan, hypot, tan

import pytest
from playwright.sync_api import expect

from tests.browser.endgame_hands import Gamepad, Thumbs
from tests.browser.test_shell import button
from tests.forked import Forked

SMALL = {"width": 440, "height": 340}  # WebGL is drawn in software.
FOV = 1.3
WITHIN = {"Hit this": 0.04, "Fly through": 0.05, "Shoot here": 0.2}
MOST_MOVES = 1500

# What the page shows, once it has drawn what was last done.
SIGHT = """async () => {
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
    with Forked(tmp_path_factory.mktemp("d"), "games.plaza.standing_bots = false") as spawned:
        yield spawned
    assert "Traceback" not in spawned.log.read_text()


def arrive(visit, by, kind):
    made = []

    def prepare(page):
        page.set_viewport_size(SMALL)
        made.append(kind(page))

    page = visit(phone=kind.phone, prepare=prepare)
    button(page, f"{by} in Endgame").click()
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
    seen = []
    for _ in range(MOST_MOVES):
        if (goal := hands.page.evaluate(SIGHT)) is None or goal.get("label") == until:
            return list(dict.fromkeys(seen))
        seen.append(label := goal.pop("label", None))
        if label != "Walk here":
            hands.walk()
        if label in (None, "On course"):
            hands.page.wait_for_timeout(100)
        elif face(hands, WITHIN.get(label, 0.1), **goal) and label in deeds:
            deeds[label]()
    raise AssertionError(f"The flight is stuck at {seen[-1]}.")


@pytest.mark.parametrize("kind", [Thumbs, Gamepad])
def test_the_first_flight_leads_to_a_match(visit, kind):
    hands = arrive(visit, "Play bots", kind)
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
    hands = arrive(visit, "Play bots", Gamepad)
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


def test_the_lobby_offers_the_flight_and_a_reload_keeps_its_place(visit):
    hands = arrive(visit, "First flight", Thumbs)
    page = hands.page
    expect(coach(page)).to_contain_text("1 of 6")
    fly(hands, until="Walk here")
    page.reload()
    expect(coach(page)).to_contain_text("2 of 6")
    button(page, "Skip").click()
    expect(page.get_by_role("dialog", name="How to play")).to_be_visible()
