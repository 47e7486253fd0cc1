"""Plaza's editor, in Chromium against a real daemon."""

from playwright.sync_api import expect

from tests.browser.test_plaza import PROBE, Player
from tests.browser.test_shell import enter

CHALK = [233, 251, 228]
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

    def has(self, kind, *tiles):
        places = f"{PROBE}?.items().filter((it) => it.kind === '{kind}').map((it) => [it.x, it.y])"
        wanted = [list(tile) for tile in tiles]
        self.page.wait_for_function(f"() => String({places}.sort()) === String({wanted}.sort())")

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


def test_a_pitch_that_is_enlarged_has_its_lines_drawn_afresh(visit):
    ada = Builder(visit())
    old, new = ada.top_of(CHALK, 4, 4), ada.top_of(CHALK, 5, 4)  # The centre spots.
    ada.press("Turf")
    ada.drag((1, 2), (7, 6))
    ada.page.wait_for_function(f"() => {old} === 0 && {new} === -1")
    ada.drag((1, 2), (9, 6))
    ada.page.wait_for_function(f"() => {old} === -1 && {new} === 0")


def test_a_group_is_selected_moved_copied_and_removed_and_all_of_it_redone(visit):
    ada = Builder(visit())
    page, keys = ada.page, ada.page.keyboard
    ada.press("Turf")
    ada.drag((2, 2), (3, 3))
    ada.drag((2, 2), (4, 3))
    ada.has_items(6)
    ada.place("Ball", 3, 3)
    ada.place("Red counter", 8, 1)
    ada.click(8, 1)
    expect(page.locator(".plaza-warning bdi")).to_have_text(
        "Nothing stacks on the “Red counter” there."
    )

    ada.press("Select")
    ada.drag((1, 1), (5, 4))
    keys.down("Shift")
    ada.click(8, 1)
    keys.up("Shift")
    expect(page.get_by_role("heading", name="8 items")).to_be_visible()
    for _ in range(3):
        keys.press("ArrowDown")
    ada.has("football", (3, 6))
    ada.drag((4, 5), (5, 5))
    ada.has("football", (4, 6))
    keys.press("Control+c")
    keys.press("Control+v")
    page.mouse.move(**ada.point_of(6, 9))
    ada.click(6, 9)
    ada.has("football", (4, 6), (4, 10))
    expect(page.get_by_role("heading", name="8 items")).to_be_visible()
    keys.press("Delete")
    ada.has_items(8)
    for key, count in [("z", 16), ("z", 8), ("y", 16), ("Shift+z", 8)]:
        keys.press(f"Control+{key}")
        ada.has_items(count)
    ada.sees_at(0, 5)


def test_a_phone_cuts_and_pastes_by_touch_and_loses_nothing_to_haste_or_a_drop(visit):
    ada = Builder(visit(phone=True))
    page, touch = ada.page, ada.page.context.new_cdp_session(ada.page)

    def tap(x, y):
        page.touchscreen.tap(**ada.point_of(x, y))

    ada.press("Turf")
    page.context.set_offline(True)
    for x in (2, 3, 5):
        tap(x, 5)
    page.context.set_offline(False)
    ada.has("turf", (2, 5), (3, 5), (5, 5))

    ada.press("Select")
    for kind, tile in [("Start", (1, 3)), ("Move", (3, 6)), ("End", None)]:
        points = [ada.point_of(*tile)] if tile else []
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    ada.press("Add more")
    tap(5, 5)
    ada.press("Move up and right")
    ada.has("turf", (2, 4), (3, 4), (5, 4))
    ada.press("Cut")
    ada.has_items(0)
    ada.press("Paste")
    tap(3, 6)
    ada.has("turf", (2, 6), (3, 6), (5, 6))
    ada.press("Undo", "Redo", "Room")
    page.get_by_label("Bots fill seats up to: one more").evaluate(
        "(button) => [1, 2, 3].forEach(() => button.click())"
    )
    expect(page.locator(".plaza-stepper output")).to_have_text("3")
    ada.has_items(3)


def test_a_rule_outlives_another_builders_save_and_an_import(daemon, visit):
    ada = Builder(visit())
    page, caution = ada.page, ada.page.locator(".plaza-caution")
    ada.press("Room settings")
    other = enter(visit(page.url.removeprefix(daemon.http)), "Bea")
    bea = Player(other)
    page.get_by_label("A player").fill("Bea")
    ada.press("Add")
    page.get_by_label("Rights of Bea").select_option("builder")
    page.keyboard.press("Escape")

    ada.press("WIRED")
    ada.place("Rule", 5, 5)
    trigger = page.get_by_label("Trigger", exact=True)
    page.get_by_label("Choose a trigger").select_option("uses")
    expect(caution).to_have_text("No items are picked for “Someone uses an item”.")
    trigger.select_option("says")
    page.get_by_label("Word", exact=True).fill("mine")
    bea.press("Build", "Select")
    other.evaluate(TWO_FRAMES)
    bea.click(5, 5)
    bea.press("Edit rule")
    other.get_by_label("Choose a trigger").select_option("game_ends")
    bea.press("Save rule")
    expect(other.get_by_role("form", name="WIRED rule")).to_have_count(0)
    ada.press("Save rule")
    expect(caution).to_contain_text("Somebody else has saved this rule")
    ada.click(8, 8)
    ada.has("wired_rule", (5, 5), (8, 8))
    bea.press("Edit rule")
    expect(other.get_by_label("Trigger", exact=True)).to_have_value("game_ends")
    other.close()

    ada.press("Select")
    ada.click(8, 8)
    ada.press("Edit rule", "Room settings")
    content = b'name = "Other"\ndoor = [0, 0]\nplan = """\n0000\n0000\n0000\n"""\n'
    content += b'items = [{ kind = "wired_rule", at = [0, 2], to = [1, 2] }]'
    files = page.get_by_role("region", name="Room file")
    files.locator("[type=file]").set_input_files(
        {"name": "other.toml", "mimeType": "text/plain", "buffer": content}
    )
    ada.press("Replace it")
    expect(files).to_contain_text("has been replaced")
    page.keyboard.press("Escape")
    expect(caution).to_contain_text("box has gone")
    ada.click(3, 0)
    ada.press("Select")
    ada.click(3, 0)
    ada.press("Edit rule")
    expect(page.get_by_label("Word", exact=True)).to_have_value("mine")


def test_an_open_rule_outlives_a_restart_and_can_replace_anothers(daemon, visit):
    ada = Builder(visit())
    page, form = ada.page, ada.page.get_by_role("form", name="WIRED rule")
    ada.press("Room settings")
    other = enter(visit(page.url.removeprefix(daemon.http)), "Bea")
    bea = Player(other)
    page.get_by_label("A player").fill("Bea")
    ada.press("Add")
    page.get_by_label("Rights of Bea").select_option("builder")
    page.keyboard.press("Escape")
    ada.press("WIRED")
    ada.place("Rule", 5, 5)
    page.get_by_label("Choose a trigger").select_option("says")
    page.get_by_label("Word", exact=True).fill("mine")
    bea.press("Build", "Select")
    other.evaluate(TWO_FRAMES)
    bea.click(5, 5)
    bea.press("Edit rule")
    other.get_by_label("Choose a trigger").select_option("game_ends")
    bea.press("Save rule")
    expect(other.get_by_role("form", name="WIRED rule")).to_have_count(0)
    other.close()

    daemon.stop()
    daemon.start()
    ada.press("Save rule", "Replace theirs")
    expect(form).to_have_count(0)
    ada.press("Select")
    ada.click(5, 5)
    ada.press("Edit rule")
    expect(page.get_by_label("Word", exact=True)).to_have_value("mine")
