"""A room option that is searched."""

from playwright.sync_api import expect

from gamed.games.fencing.library import Library
from tests.browser.fencing import HOSTILE
from tests.browser.lobby import Player
from tests.browser.test_access import faults_in
from tests.gamed.games.fencing.sandbox import FIELD, STAIRS, puzzle


def test_the_library_is_searched_by_keyboard_and_by_touch(daemon, visit):
    for rows, title in (FIELD, "Zebra & Co"), (STAIRS, f"Zebra {HOSTILE}"):
        Library(daemon.remote.data).add(puzzle(rows, title))
    ada = Player(visit(phone=True), "Ada").arrive()
    ada.click("Options for Fencing")
    page, box = ada.page, ada.page.get_by_role("combobox", name="Puzzle", exact=True)
    choices = page.get_by_role("listbox").get_by_role("option")
    expect(box).to_have_value("A fresh one")

    box.tap()
    page.keyboard.type("no such thing")
    expect(ada.dialog).to_contain_text("Nothing matches.")
    page.keyboard.press("Escape")
    expect(box).to_have_value("A fresh one")

    box.fill("zebra")
    expect(choices).to_have_count(2)
    assert faults_in(page) == []
    page.keyboard.press("ArrowUp")
    last = choices.last.text_content()
    page.keyboard.press("Enter")
    expect(box).to_have_value(last)

    # A search that is left half done holds the form back.
    box.fill("& co")
    expect(choices).to_have_count(1)
    box.blur()
    ada.click("Open and play")
    expect(box).to_be_focused()
    box.tap()
    choices.tap()
    page.get_by_label("Wait for me").check()
    ada.click("Open and play")
    expect(page.get_by_role("region", name="Puzzle")).to_contain_text("Zebra & Co")
