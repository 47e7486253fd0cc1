"""Friends, private messages and profiles, in Chromium against a real daemon."""

import re
import sqlite3
from contextlib import closing
from time import time

import pytest
from playwright.sync_api import expect

from gamed.service.datafolder import DATABASE
from storage import mail, matches, ratings
from storage.matches import Match, ScoreRow
from tests.browser.lobby import Player
from tests.browser.test_shell import button, toasts

POINTS = 1040, 1075, 1050, 1110, 1160, 1135, 1190


@pytest.fixture
def daemon(start_daemon):
    return start_daemon("games.plaza.standing_bots = false\nlimits.chat_lines = 100")


def give_a_past(daemon, name, correspondent):
    """Rated matches, and more than a page of messages."""
    with closing(sqlite3.connect(daemon.remote.data / DATABASE)) as db, db:
        ids = dict(db.execute("SELECT name, id FROM players"))
        for day, points in enumerate(POINTS, -len(POINTS)):
            row = ScoreRow(ids[name], name, False, "red", 1, rating=points, change=1)
            matches.record(db, Match("fencing", 99, time() + day * 86_400, [row], "red", True), "")
        ratings.save(db, ids[name], "fencing", ratings.Rating(25, 5, POINTS[-1], len(POINTS), 5))
        for number in range(mail.PAGE):
            mail.add(db, ids[name], ids[correspondent], f"Clue {number}", time(), True, 500)


def lines(player):
    return player.messenger.get_by_role("log").locator("p")


def test_two_people_find_each_other_write_across_a_restart_and_meet(daemon, visit, new_page):
    ada, bea = Player(visit(), "Ada").arrive(), Player(visit(phone=True), "Bea/ré").arrive()
    bea.page.goto("about:blank")

    ada.page.get_by_label("Find someone").fill("BEA")
    ada.friends.get_by_role("button", name=bea.name).click()
    ada.click("Add friend")
    expect(button(ada.dialog, "Request sent")).to_be_disabled()
    ada.click("Message")
    ada.write("Are you there?", to=bea)
    expect(lines(ada)).to_have_text(["Ada Are you there?"])
    ada.page.get_by_label("Find someone").fill("")
    expect(ada.friends).to_contain_text("Asked")

    daemon.stop()
    give_a_past(daemon, "Ada", bea.name)
    daemon.start()
    bea.page.goto(daemon.http)
    expect(button(bea.page, "Private messages")).to_have_text("9+")
    expect(button(bea.page, "Accept Ada")).to_be_visible()
    bea.click("Private messages", "Earlier messages")
    expect(lines(bea)).to_have_count(mail.PAGE + 1)
    expect(lines(bea).first).to_have_text("Ada Are you there?")
    bea.write("I am now", to=ada)
    expect(lines(ada).last).to_have_text(f"{bea.name} I am now")
    bea.page.reload()
    bea.click("Accept Ada")
    for player in ada, bea:
        expect(player.friends).to_contain_text("Online")
    bea.click("Chat and friends")
    expect(bea.friends).to_be_in_viewport()
    bea.approach(ada, "Block")
    expect(bea.page.get_by_text("You will no longer be friends.")).to_be_visible()
    bea.click("Not now", "Close", "Private messages")
    expect(lines(bea).last).to_have_text(f"{bea.name} I am now")
    bea.click("All conversations")
    bea.page.get_by_label("Only friends can write to me").click()
    bea.click("Close messages")
    assert bea.fits_the_screen()

    ada.click("Close messages", "Play in Stadium")
    expect(bea.friends).to_contain_text("In Plaza: Stadium")
    bea.click("Join Ada")
    expect(ada.page).to_have_url(re.compile(r"/room/\d+$"))
    expect(bea.page).to_have_url(ada.page.url)
    for player in ada, bea:
        player.page.go_back()

    # The browser logs the 404 as an error, which `visit` would not forgive.
    cyd = Player(new_page(f"{daemon.http}/player/Nobody"), "Cyd")
    expect(cyd.dialog).to_contain_text("Nobody has that name")
    cyd.page.goto(f"{daemon.http}/player/ada")
    graph = cyd.page.get_by_role("dialog", name="Ada").get_by_role("img", name="Fencing rating")
    expect(graph).to_have_accessible_name("Fencing rating: from 1040 to 1190 in 7 matches")
    graph.hover(position={"x": 1, "y": 30})
    expect(cyd.dialog).to_contain_text("1040 on ")
    cyd.click("Close")
    expect(cyd.page).to_have_url(f"{daemon.http}/")
    button(cyd.arrive().look_at(bea), "Share").click()
    cyd.page.goto(cyd.page.get_by_label("Link to this profile").input_value())
    cyd.click("Message")
    cyd.write("Hello", to=bea)
    expect(toasts(cyd.page)).to_contain_text("takes messages only from friends")
    expect(cyd.page.get_by_label(f"Message {bea.name}")).to_have_value("Hello")

    ada.click("Private messages")
    expect(lines(ada).last).to_contain_text("I am now")
    bea.open_account()
    bea.click("Delete account", "Delete for good")
    expect(ada.messenger).to_contain_text("This account has been deleted")
    expect(lines(ada)).to_have_count(0)
    expect(ada.friends).not_to_contain_text(bea.name)
