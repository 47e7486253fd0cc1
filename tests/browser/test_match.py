"""A match's stakes and aftermath in the room's page."""

import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from protocols.lobby import Ask, Kind, Option, Queue
from protocols.messages import Hello, Open
from protocols.vocabulary import encode
from tests.browser.fencing import Line
from tests.browser.test_shell import button, heading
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


def strip(page):
    return page.get_by_role("region", name="Match over")


def watch_replay(page):
    with page.context.expect_page() as opening:
        strip(page).get_by_role("link", name="Watch the replay").click()
    return opening.value


def test_leaving_a_rated_match_asks_first_and_forfeits_it(visit):
    ada, bea = (log_in(visit, name, Queue("fencing")) for name in ["Ada", "Bea"])
    expect(button(ada, "Rated: leaving is a loss")).to_be_visible()
    expect(bea.locator(".fencing-cursor")).to_be_visible()
    button(bea, "Back to the lobby").click()
    button(bea, "Keep playing").click()
    button(bea, "Back to the lobby").click()
    button(bea, "Leave the match").click()

    result = ada.get_by_role("dialog", name="Result")
    expect(result).to_contain_text("You win!")
    expect(result).to_contain_text("A team left the match.")
    expect(result.get_by_role("button")).to_have_text(["Finish the grid"])
    ratings = strip(ada).get_by_role("listitem")
    expect(ratings).to_contain_text(["Ada", "Bea left"])
    expect(ratings).to_contain_text(["+", "\N{MINUS SIGN}"])
    ada.reload()
    expect(strip(ada)).to_contain_text("No rematch without Bea.")
    expect(button(ada, "Rematch")).to_be_disabled()


@pytest.mark.parametrize("daemon", ["limits.abort_seconds = 600"], indirect=True)
def test_leaving_at_once_aborts_the_match_and_both_are_told(visit, daemon):
    ada, bea = (log_in(visit, name, Queue("plaza")) for name in ["Ada", "Bea"])
    expect(button(bea, "Rated: leaving is a loss")).to_be_visible()
    bea.wait_for_timeout(1000)  # Until then the server takes a click for a slip.
    button(bea, "Back to the lobby").click()
    button(bea, "Leave the match").click()
    expect(bea.get_by_text("You left as the match began")).to_be_visible()
    expect(bea.get_by_role("region", name="Leaderboard")).to_contain_text(
        "You will be listed after 5 more rated matches, against 3 new rivals."
    )
    for _ in range(2):
        expect(strip(ada)).to_contain_text("Aborted A side left as the match began.")
        ada.reload()


@pytest.mark.parametrize("daemon", ["limits.abort_seconds = 600"], indirect=True)
def test_nobody_wins_an_aborted_match_of_fencing(visit, daemon):
    ada, bea = (log_in(visit, name, Queue("fencing")) for name in ["Ada", "Bea"])
    expect(bea.locator(".fencing-cursor")).to_be_visible()
    button(bea, "Back to the lobby").click()
    button(bea, "Leave the match").click()
    verdict = ada.get_by_role("dialog", name="Result").get_by_role("heading")
    expect(verdict).to_have_text("Match aborted")
    expect(ada.locator(".fencing-confetti")).to_have_count(0)
    ada.reload()
    expect(verdict).to_have_text("Match aborted")

    replay = watch_replay(ada)
    expect(replay.locator(".room-title")).to_contain_text("Aborted")
    expect(replay.get_by_role("dialog", name="Result")).to_contain_text("Match aborted")
    expect(replay.locator(".replay-outcome")).not_to_contain_text("won")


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
    expect(heading(replay)).to_have_text("Fencing replay")
    expect(button(ada, "Rematch")).to_have_count(0)
    expect(button(ada, "Play again")).to_be_visible()

    stranger = new_page(daemon.http + urlsplit(replay.url).path)
    expect(heading(stranger)).to_have_text("No such match")
