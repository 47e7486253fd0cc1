"""Teams, quick play, company and accounts, in Chromium against a real daemon."""

import re

import pytest
import pytest_twisted
from playwright.sync_api import expect
from twisted.internet import reactor

from protocols.client import Client
from tests.browser.clipping import clipped
from tests.browser.lobby import PASSWORD, Player
from tests.browser.test_shell import button, heading, toasts
from tests.rig import EVERY_MATCH_COUNTS


@pytest.fixture
def daemon(start_daemon):
    return start_daemon(
        EVERY_MATCH_COUNTS + "games.plaza.standing_bots = false\nlimits.bots_offer_seconds = 2"
    )


@pytest.fixture
def meet(visit):
    return lambda *names: [Player(visit(), name).arrive() for name in names]


def test_four_players_form_teams_play_a_rated_match_and_watch_it_again(daemon, meet):
    everyone = ada, bea, cyd, dot = meet("Ada", "Bea", "Cyd", "Dot")

    ada.approach(bea, "Message")
    ada.write("Crosswords?", to=bea)
    bea.dock.get_by_role("button", name="Crosswords?").click()
    bea.write("Yes!", to=ada)
    expect(ada.messenger.get_by_role("log").locator("p")).to_have_text(
        ["Ada Crosswords?", "Bea Yes!"]
    )
    for player in ada, bea:
        player.click("Close messages")

    ada.approach(bea, "Invite to Fencing")
    expect(bea.dock).to_contain_text("Ada invites you to their Fencing team")
    bea.click("Accept")
    bea.has_team(ada, bea)
    bea.write("I take the downs")
    expect(ada.team.get_by_role("log")).to_have_text("Bea I take the downs")

    cyd.click("Team up for Fencing")
    dot.click("Ask to join Cyd")
    cyd.click("Accept")
    dot.has_team(cyd, dot)
    expect(dot.team.get_by_role("log")).to_be_empty()

    ada.click("Options for a challenge to Cyd")
    ada.dialog.get_by_label("Size").select_option("7 x 7")
    ada.dialog.get_by_text("More options").click()
    ada.dialog.get_by_label("Share of the entries").fill("1")
    ada.dialog.get_by_label("Countdown").fill("0")
    for tokens in "Reveal tokens, at most", "Reveal tokens at the start":
        ada.dialog.get_by_label(tokens, exact=True).fill("7")
    ada.click("Send the challenge")
    expect(dot.dock).to_contain_text("Ada and Bea challenge you to Fencing")
    expect(dot.dock).to_contain_text("puzzle: 7 x 7")
    expect(button(dot.page, "Accept")).to_have_count(0)
    cyd.click("Accept")
    for player in everyone:
        expect(player.page.locator(".fencing-cursor")).to_be_visible()

    # The back button asks first, and the page stays in the match meanwhile.
    match_url = dot.page.url
    dot.page.evaluate("history.back()")
    dot.click("Keep playing")
    expect(dot.page).to_have_url(match_url)

    length = len(ada.page.locator(".fencing-clues .current small").inner_text())
    ada.page.keyboard.type("?" * length)
    for player, sign in zip(everyone, "++" + "\N{MINUS SIGN}" * 2, strict=True):
        ratings = player.page.get_by_role("region", name="Match over").get_by_role("listitem")
        expect(ratings.filter(has_text=player.name)).to_contain_text(sign)
        if player is ada:  # As they would be with the longest names.
            ratings.locator("bdi").evaluate_all("all => all.map(n => n.append('W'.repeat(21)))")
            assert clipped(ada.page, ".match-strip :is(ul, li)") == []
        player.click("Back to the lobby")

    bea.has_team(ada, bea)
    ranking = bea.page.get_by_role("region", name="Leaderboard").locator("tbody tr")
    expect(ranking).to_contain_text(["1/1", "1/1", "0/1", "0/1"])
    profile = bea.look_at(ada)
    expect(profile.get_by_role("list", name="Ratings")).to_contain_text("1 win in 1 match")
    history = profile.get_by_role("list", name="Latest matches")
    expect(history).to_contain_text(
        re.compile(r"WonFencing \d+\W\d+ against Cyd and DotRating \+\d")
    )
    with bea.page.context.expect_page() as opening:
        history.get_by_role("link", name="Replay").click()
    replay = opening.value
    expect(heading(replay)).to_have_text(re.compile(r"^Fencing \d+\W\d+$"))
    expect(replay.locator(".fencing-square .claimed")).to_have_count(length)


def test_a_team_link_makes_a_team_on_phones_and_its_captain_runs_it(daemon, visit):
    ada = Player(visit(phone=True), "W" * 24).arrive(by="Team up for Endgame")
    ada.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    expect(button(ada.page, "Copy link")).to_be_in_viewport()
    ada.click("Copy link")
    expect(toasts(ada.page)).to_contain_text("Team link copied")
    path = ada.page.evaluate("navigator.clipboard.readText()").removeprefix(daemon.http)

    bea = Player(visit(path, phone=True), "Bea").arrive(by="Join")
    bea.has_team(ada, bea)
    expect(bea.page).to_have_url(f"{daemon.http}/")
    assert ada.fits_the_screen()
    assert bea.fits_the_screen()

    ada.click("Find a match")
    expect(bea.dock).to_contain_text("Finding a match in Endgame")
    bea.click("Stop waiting")
    expect(ada.dock).to_be_empty()

    ada.click("Make Bea captain")
    ada.has_team(bea, ada)
    bea.click(f"Remove {ada.name}")
    expect(ada.team).to_be_hidden()
    ada.page.goto(daemon.http + path)
    expect(toasts(ada.page)).to_contain_text("link")
    bea.has_team(bea)
    bea.click("Stop looking")
    expect(ada.seeking).to_contain_text("Nobody is looking")


def test_the_keyboard_keeps_its_place_through_dialogs_and_a_new_team(meet):
    (ada,) = meet("Ada")
    profile = button(ada.page, "Your profile: Ada")
    profile.press("Enter")
    button(ada.page, "Account").press("Enter")
    expect(ada.dialog).to_have_accessible_name("Your account")
    ada.page.keyboard.press("Escape")
    expect(profile).to_be_focused()

    button(ada.page, "Team up for Fencing").press("Enter")
    expect(ada.team).to_be_focused()


def test_quick_play_shows_the_wait_and_then_offers_bots(daemon, visit):
    page = visit()
    with page.expect_request("**/games/fencing/index.js"):  # It loads during the wait.
        ada = Player(page, "Ada").arrive(by="Quick play Fencing")
    expect(ada.dock.get_by_role("timer")).to_have_text(re.compile("0:0[1-9]"))
    ada.click("Play bots now")
    expect(ada.page.locator(".fencing-roster .name-mark:not(.you)")).to_have_text("bot")
    expect(ada.dock).to_be_empty()

    bea = Player(visit(), "Bea").arrive()
    card = bea.page.get_by_role("listitem").filter(has_text="Watch the match")
    expect(card.get_by_role("button")).to_have_count(1)
    bea.page.goto(ada.page.url)
    expect(bea.page).to_have_url(f"{ada.page.url}?watch")
    expect(ada.page.get_by_text("1 watching")).to_be_visible()

    # Nothing is at stake against bots.
    expect(ada.page.get_by_role("button", name="Unrated")).to_be_visible()
    ada.page.go_back()
    expect(ada.online).to_contain_text("Ada")


def test_a_link_to_another_room_asks_before_it_gives_up_a_match(daemon, visit):
    ada, bea = (Player(visit(), name).arrive(by="Quick play Fencing") for name in ["Ada", "Bea"])
    ada.click("I'm ready")
    bea.click("I'm ready")
    expect(ada.page.locator(".fencing-cursor")).to_be_visible()
    match_url, standing = ada.page.url, daemon.remote.ask("rooms")[0]
    ada.page.goto(f"{daemon.http}/room/{standing['id']}")
    expect(ada.page.get_by_role("dialog", name="Leave the match?")).to_be_visible()
    expect(ada.page).to_have_url(match_url)
    ada.click("Leave the match")
    expect(heading(ada.page)).to_have_text(standing["name"])


def test_requests_and_messages_reach_a_room_until_their_sender_is_blocked(meet):
    ada, bea = meet("Ada", "Bea")
    bea.click("Play in Stadium")
    ada.approach(bea, "Invite to Endgame")
    expect(bea.dock.get_by_role("timer")).to_have_text(re.compile(r"0:5\d"))
    ada.click("Take back")
    expect(bea.dock).to_be_empty()
    ada.approach(bea, "Invite to Endgame")
    bea.click("Decline")
    expect(toasts(ada.page)).to_contain_text("declined")

    ada.approach(bea, "Message")
    ada.write("Please?", to=bea)
    expect(button(bea.page, "Private messages")).to_have_text("1")
    bea.click("Private messages")
    expect(bea.messenger.get_by_role("log")).to_have_text("Ada Please?")
    button(bea.messenger, "Ada").click()
    bea.click("Block")
    expect(button(bea.page, "Unblock")).to_be_visible()
    bea.click("Close")

    ada.write("Pretty please?", to=bea)
    expect(ada.page.get_by_label("Message Bea")).to_have_value("Pretty please?")
    bea.click("Close messages")
    bea.open_account()
    bea.click("Unblock Ada")
    expect(bea.dialog).not_to_contain_text("Blocked players")
    ada.write("Sorry", to=bea)
    bea.click("Close", "Private messages")
    expect(bea.messenger.get_by_role("log").locator("p")).to_have_text(["Ada Please?", "Ada Sorry"])


def test_hostile_names_and_messages_stay_text(meet):
    line = "<img src=x onerror=alert(1)> &amp;"
    eve, bea = meet("<img src=x>/../?#%", "Bea")
    eve.approach(bea, "Invite to Fencing")
    expect(bea.dock).to_contain_text(f"{eve.name} invites you")
    expect(bea.seeking).to_contain_text(eve.name)
    bea.click("Accept")
    eve.write(line)
    expect(bea.team.get_by_role("log")).to_have_text(f"{eve.name} {line}")
    eve.approach(bea, "Message")
    eve.write(line, to=bea)
    expect(bea.dock).to_contain_text(line)
    expect(bea.look_at(eve)).to_contain_text("Plays Fencing with Bea")
    expect(bea.page.locator("img[src=x]")).to_have_count(0)


@pytest_twisted.ensureDeferred
async def test_a_crowd_is_listed_by_the_page_and_teams_by_the_game(daemon, meet):
    crowd = [await Client.connect(reactor, daemon.tcp, {}) for _ in range(21)]
    for number, client in enumerate(crowd):
        await client.hello(name=f"Extra {number}")
    (ada,) = meet("Ada")
    expect(ada.online.get_by_role("listitem")).to_have_count(20)
    button(ada.online, "Next page").click()
    expect(ada.online.locator("bdi")).to_have_text(["Extra 20", "Ada"])

    ada.click("Team up for Endgame")
    expect(ada.seeking).to_contain_text("Endgame · 1 of 2")
    button(ada.page.get_by_role("region", name="Teams"), "Fencing").click()
    expect(ada.seeking).to_contain_text("Nobody is looking")
    for client in crowd:
        await client.close()


def test_a_password_carries_a_player_to_another_device_and_can_be_changed(visit, meet):
    (home,) = meet("Ada")
    home.open_account()
    home.set_password(PASSWORD)
    expect(home.dialog).to_contain_text("Your password is saved.")

    away = Player(visit(phone=True), "ADA")
    away.click("Log in")
    away.log_in("a wrong guess")
    expect(away.dialog.get_by_role("alert")).to_contain_text("do not match")
    away.log_in(PASSWORD)
    away.name = "Ada"
    expect(heading(home.page)).to_have_text("You are playing somewhere else")
    away.page.reload()
    away.open_account()
    away.set_password("battery staple", old="a wrong guess")
    expect(away.dialog.get_by_role("alert")).to_contain_text(["That is not your password."])
    away.set_password("battery staple", old=PASSWORD)
    expect(away.dialog).to_contain_text("Your password is saved.")

    home.click("Play here")
    expect(toasts(home.page)).to_contain_text("no longer knows you")
    home.click("Log in")
    home.log_in("battery staple")
    home.open_account()
    home.click("Log out everywhere")
    expect(home.page.get_by_label("Your name")).to_be_visible()
    away.click("Play here")
    expect(toasts(away.page)).to_contain_text("no longer knows you")


def test_a_guest_switches_to_an_account_and_deletes_it(meet):
    ada, guest = meet("Ada", "Guest")
    ada.open_account()
    ada.set_password(PASSWORD)
    ada.click("Log out")
    expect(ada.page.get_by_label("Your name")).to_be_visible()

    guest.open_account()
    guest.click("Log in as someone else")
    ada = Player(guest.page, "Ada")
    ada.log_in("a wrong guess")
    expect(ada.dialog.get_by_role("alert")).to_contain_text("do not match")
    ada.log_in(PASSWORD)
    expect(heading(ada.page)).to_have_text("Ready to play, Ada?")
    ada.page.reload()
    ada.open_account()
    ada.click("Delete account")
    ada.dialog.get_by_label("Current password").fill(PASSWORD)
    ada.click("Delete for good")
    expect(toasts(ada.page)).to_contain_text("has been deleted")
    ada.click("Play as Guest")
    expect(heading(ada.page)).to_have_text("Ready to play, Guest?")
