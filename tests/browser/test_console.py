"""A pest, a reporter, and a moderator at the console on a phone."""

import json
import re

from playwright.sync_api import expect

from tests.browser.lobby import PASSWORD, Player
from tests.browser.test_chat import chat, flag, lines, post, report
from tests.browser.test_sanctions import start_afresh
from tests.browser.test_shell import button
from tests.gamed.ctl.test_ctl import gamedctl


class Moderator(Player):
    def open(self, tab):
        self.page.get_by_role("navigation", name="Console").get_by_role("link", name=tab).click()

    def follow(self, name):
        self.page.get_by_role("main").get_by_role("link", name=name).first.click()

    def act(self, verb, *choices, reason=None):
        button(self.page.get_by_role("main"), verb).first.click()
        for choice in choices:
            self.dialog.get_by_label(choice).check()
        if reason:
            self.dialog.get_by_label("Reason").fill(reason)
        button(self.dialog, verb).click()
        expect(self.dialog).to_have_count(0)


def test_a_pest_is_reported_muted_and_banned_from_a_phone_and_cannot_come_back(daemon, visit):
    def ctl(*words):
        return gamedctl("--data", daemon.remote.data, *words).stdout

    desk, pest = Player(visit(), "Mo").arrive(), Player(visit(), "Pest").arrive()
    ada = Player(visit(), "Ada").arrive()
    desk.open_account()
    desk.set_password(PASSWORD)
    expect(desk.dialog.locator(".form-success")).not_to_be_empty()
    desk.page.reload()
    ctl("role", "Mo", "moderator")
    expect(ada.online.get_by_role("img", name="Badge: moderator")).to_have_count(1)

    for number in range(1, 5):
        post(pest, f"Free coins {number}")
        for player in (ada, pest):
            expect(lines(player)).to_have_count(number)
    flag(chat(ada), "Free coins 2")
    report(ada, "Spam", "They will not stop.")
    expect(desk.page.get_by_role("link", name="Console: 1 open report")).to_be_visible()

    fetched = []
    phone = visit("/admin", True, lambda page: page.on("request", lambda r: fetched.append(r.url)))
    mo = Moderator(phone, "Mo")
    phone.get_by_label("Name").fill("Mo")
    phone.get_by_label("Password", exact=True).fill(PASSWORD)
    assert not [url for url in fetched if "admin." in url]
    mo.click("Log in")
    mo.follow("Pest")
    expect(phone.locator(".console-lines .reported")).to_contain_text("Free coins 2")
    assert mo.fits_the_screen()
    mo.act("Mute", "10 minutes", "Remove their recent lines")
    expect(ada.page.get_by_text("and acted on it")).to_be_visible()
    expect(lines(ada).filter(has_text="Free coins")).to_have_count(0)
    post(pest, "You cannot stop me")
    expect(chat(pest).get_by_role("alert")).to_contain_text(re.compile("until .* Flooding"))

    mo.follow("Pest")
    phone.reload()
    expect(phone.get_by_role("list", name="Sanctions")).to_contain_text("Muted")
    mo.act("Ban", "1 day", reason="Enough.")
    expect(pest.page.get_by_text(re.compile("You are banned .* until .* Enough"))).to_be_visible()
    start_afresh(pest.page)
    pest.page.get_by_label("Your name").fill("Saint")
    pest.click("See who is here")
    expect(pest.page.get_by_text("Guests of this browser are banned")).to_be_visible()
    assert ctl("search", "Saint") == "No name begins so.\n"

    mo.open("Audit log")
    done = ["ban Pest", "resolve Pest", "remove line Pest", "mute Pest", "role Mo"]
    expect(phone.get_by_role("listitem")).to_contain_text(done)
    assert mo.fits_the_screen()
    by = [entry["by"] for entry in json.loads(ctl("audit", "--json"))]
    assert by == ["Mo"] * 4 + [None]
    assert all(word in ctl("history", "pest") for word in ("Enough.", "spam", "acted"))
    # All along, the moderator's own game went on.
    expect(desk.page.get_by_role("link", name="Console", exact=True)).to_be_visible()
    expect(desk.online).to_be_visible()

    room = daemon.remote.ask("open", game="fencing", options={}, bots=0, key="secret")
    mo.open("Rooms")
    button(phone.get_by_role("listitem").filter(has_text="private"), "Watch").click()
    expect(phone.locator(".room-page")).to_be_visible()
    assert json.loads(ctl("audit", "--action", "watch", "--json"))[0]["subject"] == f"room {room}"


def test_an_admin_meets_a_raid_and_clears_up(daemon, visit):
    ask = daemon.remote.ask
    ask("ticket", name="Mo")
    password = ask("reset_password", name="Mo")
    ask("role", name="Mo", role="admin")
    ada, pest, bore = players = [Player(visit(), name).arrive() for name in ("Ada", "Pest", "Bore")]
    said = ["Hello", "Free coins", "More free coins"]
    for count, text in enumerate(said, 1):
        post(players[count - 1], text)
        expect(lines(ada)).to_have_count(count)
    for reporter, text in (ada, "Free coins"), (pest, "Hello"), (bore, "Hello"):
        flag(chat(reporter), re.compile(text))
        report(reporter, "Spam")

    mo = Moderator(page := visit("/admin"), "Mo")
    page.get_by_label("Name").fill("Mo")
    page.get_by_label("Password", exact=True).fill(password)
    mo.click("Log in")
    mo.follow("Ada")
    # Both complaints quote these lines.
    expect(page.locator(".console-lines p")).to_have_text(said)
    mo.act("Dismiss")
    mo.follow("Next open report")
    button(page, "Rename").click()
    button(mo.dialog, "Rename").click()
    expect(button(pest.page, "Your profile: Player3")).to_be_visible()
    expect(mo.dialog).to_have_count(0)

    mo.open("Raid")
    mo.click("Turn all on")
    button(mo.dialog, "Turn on").click()
    expect(button(page, "Turn all off")).to_be_visible()
    page.get_by_role("searchbox").fill("FREE")
    mo.click("Tick all")
    mo.act("Ban")
    expect(lines(ada)).to_contain_text(["Hello"])
    expect(lines(ada).filter(has_text="coins")).to_have_count(0)
    assert len(ask("raid_modes")) == 3

    mo.open("Bans")
    mo.click("Ban an address")
    mo.dialog.get_by_label("Address or range").fill("Ada")
    button(mo.dialog, "Ban").click()
    expect(mo.dialog.get_by_role("alert")).to_contain_text("That is not an address.")
    assert {ban["target"] for ban in ask("bans")} == {"Player3", "Bore"}
    page.keyboard.press("Escape")

    daemon.stop()
    mo.open("Audit log")
    expect(page.get_by_role("main")).to_contain_text("The server is not answering.")
    daemon.start()
    expect(page.get_by_role("main")).to_contain_text("ban Bore")
