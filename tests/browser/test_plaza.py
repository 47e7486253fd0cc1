"""Plaza's view, in Chromium against a real daemon."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

PROBE = "document.querySelector('.plaza-canvas')?.plaza"
RED, YELLOW, GOLD = [232, 64, 78], [255, 208, 66], [255, 203, 71]

SHIRT_HAS_COLOUR = """([colour, wanted]) => {
  const canvas = document.querySelector('.plaza-canvas'), { plaza } = canvas;
  const { x, y } = plaza.avatars().find((avatar) => avatar.seat === plaza.seat);
  const feet = plaza.pointOf(x, y), zoom = (plaza.pointOf(x + 1, y).x - feet.x) / 32;
  const { left, top } = canvas.getBoundingClientRect();
  const shirt = [feet.x - left - 11 * zoom, feet.y - top - 32 * zoom, 22 * zoom, 15 * zoom];
  const { data } = canvas.getContext('2d').getImageData(...shirt);
  const matches = (_, at) => at % 4 === 0 && colour.every((value, i) => data[at + i] === value);
  return data.some(matches) === wanted;
}"""


# The first row that has a colour, in a strip that reaches `up` pixels above a point of the floor.
TOP_OF_COLOUR = """([x, y, up, colour]) => {
  const canvas = document.querySelector('.plaza-canvas'), at = canvas.plaza.pointOf(x, y);
  const { left, top } = canvas.getBoundingClientRect();
  const strip = [at.x - left, at.y - top - up, 1, up + 1];
  const { data } = canvas.getContext('2d').getImageData(...strip);
  const matches = (_, at) => at % 4 === 0 && colour.every((value, i) => data[at + i] === value);
  return Math.floor(data.findIndex(matches) / 4);
}"""


class Player:
    """Someone who is in a room, or on the way into it."""

    def __init__(self, page):
        self.page = page
        page.get_by_role("button", name="Got it").click()
        self.wait_for_room()
        # On a phone, the room moves down to where the help was.
        page.evaluate("() => new Promise(requestAnimationFrame)")
        self.seat = page.evaluate(f"{PROBE}.seat")

    def press(self, *names):
        for name in names:
            self.page.get_by_role("button", name=name, exact=True).click()

    def items(self):
        return self.page.evaluate(f"{PROBE}.items()")

    def wait_for_room(self):
        self.page.wait_for_function(f"() => {PROBE}?.avatars().length")

    def avatar(self, seat=None):
        """A script's expression for an avatar as it is drawn, by default the visitor's own."""
        return f"{PROBE}.avatars().find((avatar) => avatar.seat === {seat or self.seat})"

    def point_of(self, x, y):
        return self.page.evaluate(f"{PROBE}.pointOf({x}, {y})")

    def click(self, x, y):
        self.page.mouse.click(**self.point_of(x, y))

    def sees_at(self, x, y, seat=None):
        avatar = self.avatar(seat)
        self.page.wait_for_function(f"() => {avatar}?.x === {x} && {avatar}.y === {y}")

    def top_of(self, colour, x, y, up=0):
        """A script's expression for the first row of `colour` above a point, or else -1."""
        return f"({TOP_OF_COLOUR})({[x, y, up, colour]})"

    def walk(self, x, y):
        self.click(x, y)
        self.sees_at(x, y)

    def dress(self, *choices):
        self.page.get_by_role("button", name="Change look").click()
        for choice in choices:
            self.page.get_by_role("radio", name=choice, exact=True).check()
        self.page.get_by_role("button", name="Wear it").click()


class Visitor(Player):
    """A newcomer who plays in the Stadium, by mouse or by touch."""

    def __init__(self, page, name):
        page.get_by_label("Your name").fill(name)
        page.get_by_role("button", name="Play in Stadium").click()
        super().__init__(page)


@pytest.fixture
def ada(visit):
    return Visitor(visit(), "Ada")


def test_a_click_walks_there_in_one_glide_and_the_first_on_the_ice_is_it(ada):
    ada.page.evaluate(
        f"() => {{ window.trail = []; setInterval(() => trail.push({ada.avatar()}.x), 10) }}"
    )
    ada.walk(9, 13)

    trail = [x for x in ada.page.evaluate("trail") if 0 < x < 9]
    assert trail == sorted(trail)
    assert len({int(x) for x in trail if x % 1}) > 4
    # A starved daemon may send a step late, but a view that pauses does so on all eight tiles.
    assert len({x for x, following in pairwise(trail) if x == following}) < 4

    ada.click(10, 14)
    expect(ada.page.get_by_text("You're it!")).to_be_visible()


def test_a_tap_walks_on_a_phone_and_the_camera_follows(visit):
    ada = Visitor(visit(phone=True), "Ada")
    before = ada.point_of(0, 13)["x"]
    ada.page.touchscreen.tap(**ada.point_of(12, 13))
    ada.page.wait_for_function(f"() => {PROBE}.pointOf(0, 13).x < {before} - 20")


def test_a_kit_is_drawn_over_a_look_that_is_kept_for_the_next_visit(ada):
    ada.dress("Coat", "None", "Hair", "None", "Top", "T-shirt", "Yellow")
    ada.page.wait_for_function(SHIRT_HAS_COLOUR, arg=[YELLOW, True])
    ada.page.reload()
    ada.wait_for_room()
    ada.page.wait_for_function(SHIRT_HAS_COLOUR, arg=[YELLOW, True])
    ada.click(4, 12)
    ada.page.wait_for_function(SHIRT_HAS_COLOUR, arg=[RED, True])
    ada.page.wait_for_function(SHIRT_HAS_COLOUR, arg=[YELLOW, False])


def test_a_visitor_steps_by_key_speaks_in_plain_text_and_starts_the_timer(ada):
    ada.page.keyboard.press("ArrowDown")
    ada.sees_at(1, 14)

    line = "<img src=x onerror=alert(1)> <b>hello</b> &amp; welcome"
    chat = ada.page.get_by_role("textbox", name="Chat")
    chat.fill(line)
    chat.press("Enter")
    expect(ada.page.locator(".plaza-bubble")).to_have_text(line)
    expect(ada.page.locator(".plaza-bubble :is(img, b)")).to_have_count(0)

    ada.page.get_by_role("button", name="time 2:00").click()
    ada.page.get_by_role("button", name="Start").click()
    expect(ada.page.locator(".plaza-running")).to_contain_text("1:")


def test_a_click_is_answered_by_the_next_picture_though_the_server_has_not_heard_it(ada):
    ada.page.evaluate("() => { WebSocket.prototype.send = () => {} }")
    seen = ada.page.evaluate(
        f"""async ({{ x, y }}) => {{
          const click = new MouseEvent('click', {{ clientX: x, clientY: y }});
          document.querySelector('.plaza-canvas').dispatchEvent(click);
          await new Promise(requestAnimationFrame);
          return {{ way: {PROBE}.way(), x: {ada.avatar()}.x }};
        }}""",
        ada.point_of(3, 13),
    )
    assert seen["way"] == [[1, 13], [2, 13], [3, 13]]
    assert 0 < seen["x"] < 0.5
    ada.sees_at(0, 13)


def test_a_click_on_someone_walks_up_to_them_and_offers_their_profile(ada, visit):
    ada.walk(3, 13)
    bea = Visitor(visit(), "Bea")
    bea.sees_at(3, 13, ada.seat)
    feet = bea.point_of(3, 13)
    bea.page.mouse.click(feet["x"], feet["y"] - 20)
    bea.page.get_by_role("region", name="About Ada").get_by_role("button", name="Profile").click()
    expect(bea.page.get_by_role("dialog")).to_contain_text("Ada")
    bea.sees_at(2, 13)


def test_on_a_phone_the_help_leaves_the_figure_in_view_and_the_whole_pitch_is_seen(visit):
    page = visit(phone=True)
    page.get_by_label("Your name").fill("Ada")
    page.get_by_role("button", name="Play in Stadium").click()
    top = page.get_by_role("region", name="How to play").bounding_box()["y"]
    page.wait_for_function(f"() => {PROBE}.avatars().length && {PROBE}.pointOf(9, 17).y < {top}")
    for button in page.locator(".room-page button:visible").all():
        box = button.bounding_box()
        assert min(box["width"], box["height"]) >= 44, button.inner_html()

    page.touchscreen.tap(**Player(page).point_of(5, 10))
    page.wait_for_function(
        f"""() => {PROBE}.items().filter(({{ kind }}) => kind === 'turf')
          .map(({{ x, y }}) => {PROBE}.pointOf(x, y).x).every((x) => x > 0 && x < innerWidth)"""
    )
