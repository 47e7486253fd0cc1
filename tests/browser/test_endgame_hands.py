"""Endgame by touch and by gamepad, and on small screens."""

from math import dist

import pytest
from playwright.sync_api import expect

from gamed.games.endgame.messages import AIM_SCALE, VOCABULARY, Frame
from gamed.games.endgame.rules.terms import Key
from protocols.vocabulary import type_of
from tests.browser import test_endgame
from tests.browser.clipping import clipped
from tests.browser.endgame_hands import NO_PICTURE, Gamepad, Thumbs
from tests.browser.test_endgame import QUIET, SMALL, Arena, Pilot
from tests.browser.test_shell import button, submit_name

daemon = test_endgame.daemon

UPRIGHT, SIDEWAYS = {"width": 390, "height": 664}, {"width": 750, "height": 342}
BRISK = QUIET | {"respawn_seconds": 0.05}

# The controls do not wait for a picture.
FEW_PICTURES = """
window.requestAnimationFrame = (draw) => setTimeout(draw, 300);
window.cancelAnimationFrame = clearTimeout;
"""


class Player(Pilot):
    """Has the first seat, and those hands. `seen` is their pilot in the server's latest frame."""

    def __init__(self, visit, arena, hands, size):
        def prepare(page):
            page.set_viewport_size(size)
            page.on("websocket", lambda socket: socket.on("framereceived", self._overhear))
            page.add_init_script(NO_PICTURE + FEW_PICTURES)
            self.hands = hands(page)

        self.arena, self.frame = arena, None
        self.page = visit(arena.path, hands.phone, prepare)
        submit_name(self.page, f"Wilhelmina Wombwell {arena.id}")

    def _overhear(self, payload):
        if type_of(payload) == Frame.type:
            self.frame = payload

    @property
    def seen(self):
        return VOCABULARY.decode_event(self.frame).pilots[0]

    @property
    def aim(self):
        seen = self.seen
        return [part / AIM_SCALE for part in (seen.aim_x, seen.aim_y, seen.aim_z)]

    def start(self):
        self.hands.confirm("Start")
        self.hands.confirm("Play")
        self.until(lambda: self.frame)


@pytest.mark.parametrize(("hands", "size"), [(Thumbs, UPRIGHT), (Gamepad, SMALL)])
def test_a_match_is_played_to_its_result(daemon, visit, hands, size):
    player = Player(visit, arena := Arena(daemon, **BRISK | {"lives": 2}), hands, size)
    page, hands = player.page, player.hands
    player.start()

    start = player.vector("pos")
    hands.walk(ahead=1)
    player.until(lambda: dist(player.vector("pos"), start) > 2)
    hands.walk()
    player.until(lambda: not player.seen.keys)
    aim = player.aim
    hands.look(0.5, 1)
    player.until(lambda: dist(player.aim, aim) > 0.5)
    hands.shoot()
    player.until(lambda: player.seen.booleits == 98)
    hands.boost()
    player.until(lambda: dist(player.vector("vel"), (0, 0, 0)) > 8)

    result = page.get_by_role("dialog", name="Result")

    def fly_on():
        if player.seen.ground != 255:
            hands.look(0, 1)
        hands.boost()
        return result.is_visible()

    player.until(fly_on)
    assert arena.state["winner"]
    hands.confirm("Play again")
    expect(result).to_be_hidden()


def test_two_thumbs_work_at_once_and_the_buttons_aim(daemon, visit):
    player = Player(visit, Arena(daemon, **BRISK), Thumbs, SIDEWAYS)
    page, thumbs = player.page, player.hands
    player.start()
    expect(button(page, "Back to the lobby")).to_be_hidden()
    thumbs.faster()
    expect(page.locator("[data-job=speed]")).to_contain_text("15")

    thumbs.walk(right=1, ahead=1)
    thumbs.put(thumbs.RIGHT, *thumbs.middle_of("shoot"))
    player.until(lambda: player.seen.keys & ~Key.SHOOT == Key.FORWARD | Key.RIGHT)
    player.until(lambda: player.seen.booleits < 97)
    thumbs.walk()
    thumbs.lift(thumbs.RIGHT)
    player.until(lambda: not player.seen.keys)

    aim, (x, y) = player.aim, thumbs.middle_of("boost")
    thumbs.put(thumbs.RIGHT, x, y)
    thumbs.put(thumbs.RIGHT, x, y - 180)
    player.until(lambda: dist(player.aim, aim) > 0.4)
    assert player.seen.ground != 255
    thumbs.lift(thumbs.RIGHT)
    player.until(lambda: player.seen.ground == 255)
    assert page.evaluate("[scrollY, visualViewport.scale, String(getSelection())]") == [0, 1, ""]

    thumbs.confirm("Menu")
    expect(button(page, "Back to the lobby")).to_be_visible()


def test_help_keeps_out_of_the_fight_and_a_page_put_aside_lets_go(daemon, visit):
    player = Player(visit, Arena(daemon, **BRISK), Thumbs, SIDEWAYS)
    page, thumbs = player.page, player.hands
    thumbs.confirm("Start")
    hints = page.get_by_role("list", name="How to play")
    expect(hints).to_contain_text("Left thumb Walk")
    expect(page.get_by_role("dialog")).to_be_hidden()
    sights = page.locator(".endgame-crosshair svg").bounding_box()
    assert hints.bounding_box()["y"] > sights["y"] + sights["height"]

    thumbs.walk(ahead=1)
    player.until(lambda: player.frame and player.seen.keys == Key.FORWARD)
    expect(hints).to_be_hidden()
    page.evaluate("dispatchEvent(new Event('blur'))")
    expect(page.locator(".endgame-stick")).to_have_attribute("data-held", "false")
    player.until(lambda: not player.seen.keys)


def test_hints_follow_the_device_and_an_unplugged_gamepad_lets_go(daemon, visit):
    player = Player(visit, Arena(daemon, **BRISK), Gamepad, SMALL)
    page, pad = player.page, player.hands
    player.start()
    boost = page.get_by_role("region", name="Boost")
    expect(boost).to_contain_text("LT")
    pad.walk(right=-1)
    player.until(lambda: player.seen.keys == Key.LEFT)
    page.evaluate("pad.plugged = false")
    player.until(lambda: not player.seen.keys)
    expect(boost).to_contain_text("Space")
    expect(button(page, "Click to play")).to_be_visible()


def test_the_result_is_whole_on_small_screens(daemon, visit):
    arena = Arena(daemon, wait="true", seconds=1, countdown_seconds=0, closing_speed=20, seed=5)
    page = Player(visit, arena, Thumbs, UPRIGHT).page
    button(page, "Start").tap()
    result = page.get_by_role("dialog", name="Result")
    expect(result.get_by_role("log")).to_be_visible()
    expect(page.get_by_role("link", name="Watch the replay")).to_be_visible()
    assert clipped(page, ".endgame-sheet, .endgame-feed") == []
