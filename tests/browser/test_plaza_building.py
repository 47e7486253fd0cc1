"""Plaza's editor, in Chromium against a real daemon."""

from playwright.sync_api import expect

from tests.browser.test_plaza import PROBE, Player

TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


class Builder(Player):
    """A newcomer who has made an empty room, and opened the tools."""

    def __init__(self, page):
        page.get_by_label("Your name").fill("Ada")
        page.get_by_role("button", name="Build a room in Plaza").click()
        page.get_by_label("Layout").select_option("empty")
        page.get_by_role("button", name="Build it").click()
        super().__init__(page)
        self.press("Build", "Furniture")

    def point_of(self, x, y):
        """The view is fitted afresh whenever the tools beside it change."""
        self.page.evaluate(TWO_FRAMES)
        return super().point_of(x, y)

    def drag(self, start, end):
        self.page.mouse.move(**self.point_of(*start))
        self.page.mouse.down()
        self.page.mouse.move(**self.point_of(*end))
        self.page.mouse.up()

    def place(self, title, x, y):
        self.press(title)
        self.click(x, y)

    def has_items(self, count):
        self.page.wait_for_function(f"() => {PROBE}?.items().length === {count}")

    def score(self, goals):
        """Walks into the ball, from the tile behind it."""
        self.walk(1, 5)
        self.click(2, 5)
        expect(self.page.get_by_role("button", name=f"red {goals}")).to_be_visible()


def in_order(items):
    return sorted(tuple(item.values()) for item in items)


def test_a_pitch_is_built_and_wired_and_is_whole_after_a_restart(daemon, visit):
    ada = Builder(visit())
    page = ada.page
    ada.press("Turf")
    ada.drag((1, 3), (5, 7))
    ada.place("Ball", 2, 5)
    ada.place("Red counter", 8, 1)
    ada.press("Red goal", "Turn")
    ada.click(4, 4)
    ada.press("WIRED")
    ada.place("Rule", 10, 1)
    page.get_by_label("Choose a trigger").select_option(label="A score is reached")
    page.get_by_label("Score", exact=True).fill("2")
    page.get_by_label("Add an effect").select_option(label="Show a message")
    page.get_by_label("whoever set it off").fill("<b>Two</b> for {name}")
    ada.press("Save rule", "Done")
    ada.score(1)
    ada.page.wait_for_function(
        f"() => {PROBE}.items().find((it) => it.kind === 'football').x === 2"
    )
    built = ada.items()
    assert len(built) == 5 * 5 + 4

    daemon.stop()
    daemon.start()
    page.reload()
    ada.wait_for_room()
    ada.seat = page.evaluate(f"{PROBE}.seat")
    assert in_order(ada.items()) == in_order(built)
    ada.score(2)
    expect(page.locator(".plaza-notice bdi")).to_have_text("<b>Two</b> for Ada")


def test_the_floor_grows_and_a_large_fill_is_paced_and_can_be_undone(visit):
    ada = Builder(visit())
    ada.press("Floor")
    for corner in (15, 19):
        ada.drag((1, 0), (corner, corner))
        ada.page.wait_for_function(f"() => {PROBE}.plan().length === {corner + 1}")
    ada.press("Furniture", "Banzai", "Banzai tile")
    ada.page.mouse.move(**ada.point_of(5, 5))
    ada.page.mouse.wheel(0, 900)
    ada.drag((1, 0), (19, 19))
    ada.has_items(19 * 20)
    ada.press("Erase")
    ada.drag((2, 2), (4, 3))
    ada.has_items(19 * 20 - 6)
    ada.page.keyboard.press("Control+z")
    ada.has_items(19 * 20)
    expect(ada.page.locator(".plaza-warning")).to_have_count(0)
