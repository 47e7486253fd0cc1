"""A link that is opened in a tab whose player still holds a seat elsewhere."""

import pytest
from playwright.sync_api import expect

from protocols.messages import Join
from tests.browser.test_match import log_in, quick_match, strip
from tests.browser.test_shell import button, heading


@pytest.fixture
def follow_link(daemon):
    """Gives the name of the room that the link is for."""

    def follow(page):
        room = daemon.remote.ask("rooms")[0]
        page.goto(f"{daemon.http}/room/{room['id']}")
        return room["name"]

    return follow


def walk_out(page):
    button(page, "Back to the lobby").click()
    button(page, "Leave the match").click()


def test_a_link_is_followed_once_the_match_is_over(visit, follow_link):
    ada, bea = quick_match(visit, "fencing")
    name = follow_link(ada)
    expect(ada.get_by_role("dialog", name="Leave the match?")).to_be_visible()
    walk_out(bea)
    expect(heading(ada)).to_have_text(name)


def test_a_link_is_followed_from_a_finished_quick_match(visit, follow_link):
    ada, bea = quick_match(visit, "fencing")
    walk_out(bea)
    expect(strip(ada)).to_be_visible()
    name = follow_link(ada)
    expect(heading(ada)).to_have_text(name)


def test_a_link_asks_before_it_gives_up_a_rated_match_that_was_not_arranged(
    daemon, visit, follow_link
):
    room = daemon.remote.ask("open", game="fencing", options={}, bots=0)
    ada, _ = (log_in(visit, name, Join(room)) for name in ["Ada", "Bea"])
    expect(ada.get_by_role("region", name="Red")).to_contain_text("Bea")
    button(ada, "Start").click()
    expect(ada.get_by_role("button", name="Rated: leaving")).to_be_visible()
    follow_link(ada)
    button(ada, "Keep playing").click()
    expect(ada).to_have_url(f"{daemon.http}/room/{room}")
