"""A tournament as its players meet it, in Chromium."""

import re

from playwright.sync_api import expect

from tests.browser.lobby import Player
from tests.browser.test_shell import button

PLAN = {
    "name": "Club night",
    "game": "fencing",
    "format": "knockout",
    "team_size": 2,
    "countdown_seconds": 0,
}


def region(player, name):
    return player.page.get_by_role("region", name=name)


def make_team(player, name):
    player.click("Make a team")
    player.page.get_by_label("Team name").fill(name)
    player.arrive(by="Sign up")


def is_in_the_match(player):
    expect(player.page.get_by_role("button", name="Club night")).to_be_visible()
    expect(player.page.get_by_role("heading", level=1)).to_have_text("Owls v Cats")


def test_players_sign_up_are_called_come_late_and_reach_the_podium(daemon, visit):
    event = daemon.remote.ask("create_tournament", plan=PLAN)
    url = f"{daemon.http}/tournament/{event}"
    ada = Player(visit(), "Ada")
    region(ada, "Tournaments").get_by_role("link", name="Club night").click()
    expect(ada.page).to_have_url(url)
    make_team(ada, "Owls")
    link = ada.page.get_by_label("Your team\N{RIGHT SINGLE QUOTATION MARK}s link").input_value()

    bea = Player(visit(link.removeprefix(daemon.http), phone=True), "Bea")
    expect(region(bea, "Sign up")).to_contain_text("Join Owls")
    bea.arrive(by="Join")
    expect(region(bea, "Your part")).to_contain_text("Ada")
    bea.page.get_by_label("Write to everyone").fill("Back in five")
    bea.click("Post")
    expect(region(ada, "Tournament chat")).to_contain_text("Back in five")
    assert bea.fits_the_screen()
    bea.page.goto("about:blank")

    daemon.remote.ask("direct_tournament", tournament=event, act="open_check_in")
    cy = Player(visit(f"/tournament/{event}"), "Cy")
    make_team(cy, "owls")
    expect(region(cy, "Sign up").get_by_role("alert")).to_contain_text(re.compile("owls", re.I))
    cy.page.get_by_label("Team name").fill("Cats")
    cy.click("Sign up")
    expect(region(cy, "Your part")).to_contain_text("Cats")
    cy.page.goto("about:blank")

    # The call finds Ada in the lobby, and the match waits for the Cats.
    ada.page.go_back()
    expect(region(ada, "Tournaments")).to_contain_text("entered")
    expect(ada.page).to_have_title("Time to check in!")
    ada.click("Check in")
    expect(ada.dock).to_be_empty()
    expect(ada.online).to_be_visible()
    expect(ada.online).not_to_contain_text(re.compile("Bea|Cy"))
    daemon.remote.ask("direct_tournament", tournament=event, act="start")
    expect(ada.dock).to_contain_text(re.compile("Waiting for .Cats"))
    cy.page.goto(url)
    is_in_the_match(ada)
    is_in_the_match(cy)

    bea.page.goto(url)
    expect(region(bea, "Live scores")).to_contain_text("Cats")
    bea.click("Go to your match")
    is_in_the_match(bea)
    expect(region(bea, "Scores").locator("p[data-team='1']")).to_contain_text("Cats")
    bea.page.go_back()
    bea.click("Keep playing")
    bea.page.goto(url)  # The match comes before the page.
    is_in_the_match(bea)

    cy.click("Resign")
    button(cy.dialog, "Resign").click()
    expect(region(ada, "Match over")).to_contain_text("You won!")
    ada.page.reload()
    expect(region(ada, "Match over")).to_contain_text("Cy resigned.")
    expect(button(ada.page, "Rematch")).to_be_hidden()
    ada.page.get_by_role("link", name="To the tournament").click()
    steps = region(ada, "Podium").get_by_role("listitem")
    expect(steps).to_contain_text(["OwlsAda and Bea", "CatsCy"])
    with ada.page.expect_download() as download:
        ada.page.get_by_role("link", name="Standings as CSV").click()
    assert "Owls" in download.value.path().read_text()
    region(ada, "Bracket").get_by_role("button").click()
    expect(ada.dialog.get_by_role("link", name="Replay")).to_have_attribute("href", "/replay/1")
    ada.click("Close", "Your profile: Ada")
    expect(ada.dialog.get_by_role("list", name="Tournaments won")).to_contain_text("Club night")
