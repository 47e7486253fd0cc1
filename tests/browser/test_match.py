"""A match's stakes and aftermath in the room's page."""

import re
import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from protocols.lobby import Ask, Kind, Option, Queue
from protocols.messages import Hello, Open
from protocols.vocabulary import encode
from tests.browser.fencing import Line
from tests.browser.lobby import Player
from tests.browser.test_shell import button, heading, toasts
from tests.gamed.games.fencing.generator.grids import stock_up
from tests.rig import EVERY_MATCH_COUNTS

SHORT = [Option("seconds", "2"), Option("countdown_seconds", "0")]


@pytest.fixture
def daemon(start_daemon, request):
    return start_daemon(getattr(request, "param", EVERY_MATCH_COUNTS))


def log_in(visit, name, *commands):
    """The commands go behind the page's back, since the lobby has tests of its own."""
    line = Line()
    page = visit(prepare=line.attach)
    page.get_by_label("Your name").fill(name)
    button(page, "See who is here").click()
    expect(button(page, f"Your profile: {name}")).to_be_visible()
    page.send = line.send
    for command in commands:
        page.send(command)
    return page


def quick_match(visit, game):
    """Gives Ada's page and Bea's, which have passed the ready check."""
    pages = [log_in(visit, name, Queue(game)) for name in ["Ada", "Bea"]]
    for page in pages:
        button(page, "I'm ready").click()
    for page in pages:
        expect(page.get_by_role("button", name="Rated: leaving")).to_be_visible()
    return pages


def strip(page):
    return page.get_by_role("region", name="Match over")


def watch_replay(page):
    with page.context.expect_page() as opening:
        strip(page).get_by_role("link", name="Watch the replay").click()
    return opening.value


def test_leaving_a_rated_match_asks_first_and_forfeits_it(visit):
    ada, bea = quick_match(visit, "fencing")
    expect(button(ada, "Rated: leaving is a loss")).to_be_visible()
    expect(bea.locator(".fencing-cursor")).to_be_visible()
    button(bea, "Back to the lobby").click()
    button(bea, "Keep playing").click()
    button(bea, "Back to the lobby").click()
    button(bea, "Leave the match").click()

    result = ada.get_by_role("dialog", name="Result")
    expect(result).to_contain_text("You win!")
    expect(result).to_contain_text("A team left or gave up.")
    expect(result.get_by_role("button")).to_have_text(["Finish the grid"])
    ratings = strip(ada).get_by_role("listitem")
    expect(ratings).to_contain_text(["Ada", "Bea left"])
    expect(ratings).to_contain_text(["+", "\N{MINUS SIGN}"])
    ada.reload()
    expect(strip(ada)).to_contain_text("No rematch without Bea.")
    expect(button(ada, "Rematch")).to_be_disabled()


@pytest.mark.parametrize("daemon", ["limits.abort_seconds = 600"], indirect=True)
def test_leaving_at_once_aborts_the_match_and_both_are_told(visit, daemon):
    ada, bea = quick_match(visit, "plaza")
    button(bea, "Back to the lobby").click()
    expect(bea.get_by_role("dialog")).to_contain_text("Leaving now aborts the match")
    button(bea, "Leave the match").click()
    expect(bea.get_by_text("You aborted the match")).to_be_visible()
    expect(bea.get_by_role("region", name="Leaderboard")).to_contain_text(
        "You will be listed after 5 more rated matches, against 3 new rivals."
    )
    expect(ada.get_by_role("region", name="Result")).to_contain_text("Match aborted")
    for _ in range(2):
        expect(strip(ada)).to_contain_text("Aborted A side left as the match began.")
        ada.reload()


@pytest.mark.parametrize("daemon", ["limits.abort_seconds = 600"], indirect=True)
def test_nobody_wins_an_aborted_match_of_fencing(visit, daemon):
    ada, bea = quick_match(visit, "fencing")
    button(bea, "Abort").click()
    button(bea.get_by_role("dialog", name="Abort the match?"), "Abort").click()
    verdict = ada.get_by_role("dialog", name="Result").get_by_role("heading")
    expect(verdict).to_have_text("Match aborted")
    expect(ada.locator(".fencing-confetti")).to_have_count(0)
    ada.reload()
    expect(verdict).to_have_text("Match aborted")

    replay = watch_replay(ada)
    expect(replay.locator(".room-title")).to_contain_text("Aborted")
    expect(replay.get_by_role("dialog", name="Result")).to_contain_text("Match aborted")
    expect(replay.locator(".replay-outcome")).not_to_contain_text("won")


@pytest.mark.parametrize(
    "daemon", [EVERY_MATCH_COUNTS + "limits.seat_hold_seconds = 2"], indirect=True
)
def test_a_wait_a_ready_check_a_resignation_a_rematch_and_a_claimed_win(daemon, visit):
    stock_up(daemon.remote.data, 9, reserved=2)
    ada = Player(visit(phone=True), "Ada").arrive(by="Quick play Fencing")
    expect(ada.dock).to_contain_text("1 of 2 players · 1 waiting")
    ada.page.reload()
    expect(ada.dock).to_contain_text("1 of 2 players")

    ada.click("Your profile: Ada")  # The check comes over an open dialog.
    bea = Player(visit(), "Bea").arrive(by="Quick play Fencing")
    expect(ada.page).to_have_title("Your match is ready!")
    ada.click("I'm ready")
    bea.click("Not now")
    expect(toasts(ada.page)).to_contain_text("You keep your place")
    expect(bea.dock).to_be_empty()
    ada.click("Close")
    bea.click("Quick play Fencing", "I'm ready")
    ada.click("I'm ready")

    stakes = button(ada.page, "Rated: leaving is a loss")
    assert stakes.evaluate("line => line.scrollWidth <= line.clientWidth")
    ada.click("Resign")
    button(ada.page.get_by_role("dialog", name="Resign the match?"), "Resign").click()
    expect(strip(bea.page)).to_contain_text("Ada resigned")
    ada.click("Back to the lobby")
    expect(strip(bea.page)).to_contain_text("No rematch without Ada.")
    ada.page.go_back()
    ada.click("Rematch")
    bea.click("Rematch")

    expect(button(bea.page, "Rated: leaving is a loss")).to_be_visible()
    bea.page.close()
    gone = ada.page.get_by_role("region", name="Your rival has left")
    gone.wait_for()
    expect(button(gone, "Claim the win")).to_be_enabled()
    ada.click("Back to the lobby")
    button(ada.page.get_by_role("dialog", name="Your rival has left"), "Claim the win").click()
    expect(toasts(ada.page)).to_contain_text(re.compile(r"Your rating is \d+ \(\+"))
    expect(heading(ada.page)).to_have_text("Ready to play, Ada?")
    ada.page.go_back()
    expect(strip(ada.page).get_by_role("listitem")).to_contain_text(["+", "Bea left"])


@pytest.fixture
def team_up(daemon, visit):
    """Gives the captain's page. Their team-mate is a bare socket."""
    address = urlsplit(daemon.tcp)

    def captain_of(name, mate):
        page = log_in(visit, name)
        button(page, "Team up for Fencing").click()
        expect(page.get_by_role("region", name="Your team")).to_be_visible()
        line = sockets.enter_context(socket.create_connection((address.hostname, address.port)))
        for payload in map(encode, [Hello(name=mate), Ask(Kind.JOIN, name, [])]):
            line.sendall(len(payload).to_bytes(4) + payload)
        button(page, "Accept").click()
        expect(button(page, "Accept")).to_have_count(0)
        return page

    with ExitStack() as sockets:
        yield captain_of


def test_a_rematch_shows_who_wants_it_and_begins_when_both_captains_do(team_up):
    ada, cy = team_up("Ada", "Bea"), team_up("Cy", "Di")
    ada.send(Ask(Kind.CHALLENGE, "Cy", SHORT))
    button(cy, "Accept").click()
    button(ada, "Rematch").click()
    expect(button(ada, "Rematch")).to_be_disabled()
    expect(strip(ada)).to_contain_text("You and Bea want a rematch. Waiting for the others.")
    expect(strip(cy)).to_contain_text("Ada and Bea want a rematch.")

    first = heading(ada).inner_text()
    button(cy, "Rematch").click()
    expect(heading(ada)).not_to_have_text(first)

    expect(button(cy, "Rematch")).to_be_enabled()
    button(ada, "Back to the lobby").click()
    expect(strip(cy)).to_contain_text("No rematch without Ada.")
    expect(button(cy, "Rematch")).to_be_disabled()


def test_a_private_match_is_unrated_and_its_replay_needs_the_key(daemon, visit, new_page):
    ada = log_in(visit, "Ada", Open("fencing", SHORT, private=True))
    button(ada, "Start").click()
    expect(ada.get_by_role("button", name="Unrated: ")).to_be_visible()
    replay = watch_replay(ada)
    expect(heading(replay)).to_have_text(re.compile(r"^Fencing \d+\W\d+$"))
    expect(button(ada, "Rematch")).to_have_count(0)
    expect(button(ada, "Play again")).to_be_visible()

    stranger = new_page(daemon.http + urlsplit(replay.url).path)
    expect(heading(stranger)).to_have_text("No such match")
