"""Team links, leaving a team, a challenge to one player, and putting someone out, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.browser.lobby import Player
from tests.browser.test_shell import button, toasts


@pytest.fixture
def daemon(start_daemon):
    return start_daemon("games.plaza.standing_bots = false")


def link_of(captain, daemon):
    return captain.page.get_by_label("Link to your team").input_value().removeprefix(daemon.http)


def test_people_join_part_challenge_and_are_put_out(daemon, visit):
    ada = Player(visit(), "Ada").arrive(by="Team up for Endgame")
    bea = Player(visit(path := link_of(ada, daemon), phone=True), "Bea")
    expect(bea.page.get_by_role("heading", level=1)).to_contain_text("invites you to play Endgame")
    expect(bea.page.get_by_text("In the team: Ada.")).to_be_visible()
    bea.arrive(by="Join").has_team(ada, bea)

    cy = Player(visit(path), "Cy")
    expect(cy.page.get_by_role("heading", level=1)).to_contain_text("team is full")
    cy.page.goto(daemon.http + "/team/none")
    expect(cy.page.get_by_role("heading", level=1)).to_have_text("That team is gone")
    cy.click("Go to the lobby")
    cy.arrive(by="Team up for Plaza")

    ada.click("Quick play Fencing")
    expect(ada.dialog).to_have_accessible_name("Play without your team?")
    ada.click("Play alone")
    expect(toasts(bea.page)).to_contain_text("Ada is looking for a match of Fencing")
    ada.click("Stop waiting")

    bea.page.goto(daemon.http + link_of(cy, daemon))
    expect(bea.dialog).to_have_accessible_name("Leave your team?")
    bea.click("Stay")
    bea.has_team(ada, bea)
    ada.page.goto(daemon.http + link_of(cy, daemon))
    ada.click("Leave and join")
    cy.has_team(cy, ada)
    bea.has_team(bea)

    ada.click("Play bots in Fencing")
    expect(ada.page.get_by_text("Bots are playing").first).to_be_visible()  # So it stays unrated.
    cy.page.goto(ada.page.url)
    expect(button(ada.page, "Put out…")).to_be_visible()
    ada.click("Put out…")
    ada.dialog.get_by_role("radio", name="Cy").check()
    button(ada.dialog, "Put out").click()
    expect(toasts(cy.page)).to_contain_text("The host has put you out")
    cy.page.goto(ada.page.url)
    expect(toasts(cy.page)).to_contain_text("The host is not letting you into that room")

    bea.approach(cy, "One on one")
    terms = bea.page.get_by_role("dialog", name="Challenge Cy")
    button(terms, "Endgame").click()
    expect(terms).to_contain_text("unrated")
    button(terms, "Plaza").click()
    button(terms, "Send the challenge").click()
    expect(cy.dock).to_contain_text("Bea challenges you to Plaza")
    expect(bea.dialog).to_be_hidden()
