"""`gamedctl dev`, as someone who is writing a game uses it."""

import os
import re
import signal

import pytest
from playwright.sync_api import expect

from tests.dev_server import DevServer, is_running

LOGIC, MODULE = "fourfall/logic.py", "fourfall/client/index.js"

BROKEN = {
    "\ndef oops(:\n": ("The game could not be loaded", "logic.py", "SyntaxError"),
    "\nFourfallLogic.dump = lambda self: {}\n": ("cannot be restored", "seconds"),
}
FAILING_MOVE = """
def command(self, seat, command):
    self.state.board[6].append(0)
    self.table.keep()
    raise KeyError("half a move")

FourfallLogic.command = command
"""
NEW_RULE = """
drop = rules.dropped
rules.dropped = lambda board, column, team: drop(board, 6 - column, team)
"""


@pytest.fixture
def server(tmp_path_factory):
    with DevServer(tmp_path_factory.mktemp("d")) as server:
        yield server


def seat(page, name):
    return page.frame_locator(f"iframe[title={name}]")


def column(page, name, label):
    return seat(page, name).get_by_role("button", name=f"Column {label}")


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_match_goes_on_through_good_edits_and_broken_ones(server, new_page):
    page = new_page(server.url)
    fault, messages = page.locator(".dev-faults"), page.get_by_role("region", name="Messages")
    views = page.get_by_role("region", name="Views")

    def goes_on():
        """Waits until both seats are back in the match."""
        expect(fault).to_be_empty()
        expect(messages.get_by_text("Resumed").first).to_be_attached()
        for name in ("Ann", "Ben"):
            expect(seat(page, name).locator(".outage-banner p, .room-intermission")).to_have_count(
                0
            )

    def save(addition):
        click(page, "Clear")
        server.edit(LOGIC, addition)

    expect(seat(page, "Ann").get_by_role("heading", name="Your turn")).to_be_visible()
    column(page, "Ann", 1).click()
    expect(column(page, "Ben", "1: Red")).to_be_visible()
    expect(views).to_contain_text("board: [[0], [], []")
    page.get_by_label("Filter").fill("column -Ben")
    expect(messages.get_by_role("listitem")).to_have_text(["AnnsentDropcolumn: 0"])
    page.get_by_label("Filter").fill("")

    for addition, words in BROKEN.items():
        save(addition)
        for word in words:
            expect(fault).to_contain_text(word)

    save(FAILING_MOVE)
    goes_on()
    column(page, "Ben", 2).click()
    expect(fault).to_contain_text("KeyError: 'half a move'")
    expect(fault).to_contain_text("If that no longer suits your rules, start afresh.")
    server.says("in command.*half a move")

    save(NEW_RULE)
    goes_on()
    column(page, "Ben", 2).click()
    expect(column(page, "Ann", "6: Blue")).to_be_visible()
    expect(views).to_contain_text("board: [[0], [], [], [], [], [1], []]")

    server.edit(MODULE, "\ndocument.body.dataset.edited = 'yes';\n")
    expect(seat(page, "Ben").locator("[data-edited]")).to_be_attached()
    expect(column(page, "Ben", "6: Blue")).to_be_visible()

    click(page, "Remove Ben")
    click(page, "Add bot")
    expect(views.get_by_role("button")).to_have_text(["Ann", "Pixel", "Spectators"])
    expect(page.locator("iframe")).to_have_count(1)

    save("\nState.__post_init__ = lambda self: self.board[0] and [][0]\n")
    expect(fault).to_contain_text(re.compile("no longer loads.*in restore.*IndexError", re.DOTALL))
    click(page, "Start afresh")
    expect(column(page, "Ann", "1: empty")).to_be_visible()
    expect(views.get_by_role("button")).to_have_text(["Ann", "Pixel", "Spectators"])

    children = server.children()
    os.killpg(server.process.pid, signal.SIGINT)  # As Ctrl-C does.
    assert server.process.wait(30) == 0
    assert (len(children), [*filter(is_running, children)]) == (2, [])
    assert [*server.home.iterdir()] == []
    expect(fault).to_contain_text("gamedctl dev has stopped")
