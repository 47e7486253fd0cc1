"""A director runs a tournament in Chromium, against a real daemon."""

import json
import re
from urllib.request import urlopen

import pytest_twisted
from playwright.sync_api import expect
from twisted.internet import reactor

from protocols.client import Client
from protocols.matches import Concession, InFixture, Prospects, Resign, Resigned
from protocols.messages import Entered, Resumed
from protocols.refusal import Refusal
from protocols.tournaments import SignUp, TakePlace, TournamentSaved
from tests.browser.lobby import PASSWORD, Player
from tests.browser.test_access import faults_in
from tests.browser.test_shell import button, heading
from tests.gamed.games.fencing.generator.grids import stock_up

# Playwright's calls hold up the reactor, and meanwhile no program answers a ping.
SETTINGS = "games.plaza.standing_bots = false\nlimits.silence_seconds = 600"
PATIENCE_SECONDS = 30
# One entry wins, and reveals are enough to finish it.
SHORT_MATCHES = {
    "Share of the entries that wins": 1,
    "Countdown, in seconds": 0,
    "Reveal tokens, at most": 15,
    "Reveal tokens at the start": 15,
    "Notice of a match": 0,
}


class Program:
    """An entrant on a bare socket, who loses by resigning."""

    key = ""

    async def connect(self, daemon, name=""):
        self.client = await Client.connect(reactor, daemon.tcp, {})
        self.key = (await self.client.hello(name=name, key=self.key)).key or self.key
        return self

    async def sees(self, kind, where=lambda _: True):
        return await self.client.expect(kind, where, PATIENCE_SECONDS)

    async def asks(self, command):
        self.client.send(command)
        await self.sees(TournamentSaved)

    async def meets(self, rival):
        """Gives the room, once the match has begun."""
        while True:
            room = (await self.sees(Entered)).room
            if rival in (await self.sees(InFixture)).sides:
                await self.sees(Prospects, lambda ways: ways.concession is Concession.RESIGN)
                return room

    async def resigns_to(self, rival):
        room = await self.meets(rival)
        self.client.send(Resign(room))
        try:
            await self.sees(Resigned)
        except Refusal as refusal:
            if refusal.reason != "paused":
                raise
            await self.sees(Resumed)
            self.client.send(Resign(room))
            await self.sees(Resigned)


class Director(Player):
    def __init__(self, page, name):
        super().__init__(page, name)
        self.desk = page.get_by_role("region", name="Director\N{RIGHT SINGLE QUOTATION MARK}s desk")
        self.question = self.dialog.last

    def is_advised(self, words):
        expect(self.desk.get_by_role("status").first).to_contain_text(words)

    def unfold(self, *titles):
        for title in titles:
            self.page.locator("summary").filter(has_text=title).click()

    def agree(self, label):
        button(self.question, label).click()
        expect(button(self.page, label)).to_be_hidden()

    def create_with_a_new_password(self):
        self.click("Next: add a password")
        self.set_password(PASSWORD)
        self.click("I have kept it", "Create")

    def rule(self, act, choice, label):
        self.click(act)
        if choice:
            self.question.get_by_label(choice).check()
        self.agree(label)


def document(daemon, key):
    with urlopen(f"{daemon.http}/api/tournaments/1?key={key}") as response:
        return json.load(response)


@pytest_twisted.ensureDeferred
async def test_a_director_runs_a_fencing_knockout_of_five_through_a_kill(start_daemon, new_page):
    daemon = start_daemon(SETTINGS)
    stock_up(daemon.remote.data, 7, unreserved=4)
    dot = Director(new_page(daemon.http, phone=True), "Dot").arrive()
    page = dot.page

    # A guest fills in the form, which outlasts both a slip and the adding of a password.
    dot.click("Run a tournament")
    dot.dialog.get_by_label("Name", exact=True).fill("Club night")
    button(dot.dialog, "Fencing").click()
    dot.dialog.get_by_label("Listed in the lobby").uncheck()
    dot.unfold("Options for Fencing", "More options", "Rounds, entries and waits")
    for label, value in SHORT_MATCHES.items():
        dot.dialog.get_by_label(label).fill(str(value))
    dot.dialog.get_by_label("I start each round").check()
    dot.dialog.get_by_label("I admit each entry").check()
    dot.click("Close", "Run a tournament")
    dot.create_with_a_new_password()
    expect(heading(page)).to_have_text("Club night")
    dot.is_advised("Share the sign-up link")
    link = dot.desk.get_by_label("Sign-up link", exact=True).input_value()
    key = link.partition("?key=")[2]
    assert key not in dot.desk.get_by_label("Watch-only link").input_value()

    dot.click("Add a list")
    page.get_by_label("The list").fill("Owls\tAda\nLarks\tBea\nWrens\tada")
    dot.click("Check the list")
    expect(dot.dialog.get_by_role("alert")).to_contain_text('Row 3: The player "ada" is already')
    sheet = "Team;Player\r\nOwls;Ada\r\nLarks;Bea\r\nWrens;Cy\r\n".encode("utf-16")
    upload = {"name": "teams.csv", "mimeType": "text/csv", "buffer": sheet}
    dot.dialog.locator("[type=file]").set_input_files(upload)
    dot.agree("Enter 3 rows")
    dot.click("Add bots")
    dot.agree("Add them")
    dot.is_advised(re.compile("Ask .Owls., .Larks. and .Wrens. to follow the sign-up link"))

    ada = Player(new_page(link), "Ada")
    ada.page.get_by_label("Your place on the list").select_option(label="Ada (Owls)")
    ada.click("Sign up")
    larks, wrens, crows = [await Program().connect(daemon, name) for name in ("Bea", "Cy", "Eve")]
    teams = document(daemon, key)["teams"]
    for program, team in zip((larks, wrens), teams[1:], strict=False):
        await program.asks(TakePlace(1, key, team["members"][0]["id"]))
    await crows.asks(SignUp(1, key, "Crows"))
    dot.is_advised(re.compile("Admit or remove .Crows"))
    dot.click("Admit Crows")
    dot.is_advised("5 players are ready")
    assert dot.fits_the_screen()
    assert faults_in(page) == []

    dot.click("Seed")
    dot.dialog.get_by_label("Crows").check()
    button(dot.dialog, "Up").press("Enter")
    expect(dot.dialog.get_by_role("status")).to_have_text("Crows is seed 4 of 5.")
    dot.agree("Save this order")
    dot.click("Start")
    dot.agree("Start now")

    # The rulings stand whether or not the bots have won by then.
    bots = teams[3]["name"]
    await crows.meets(bots)
    dot.unfold("Results and forfeits")
    dot.desk.get_by_role("button", name="Crows").click()
    dot.rule("Forfeit", "Crows", "Give the forfeit")
    dot.rule("Play again", None, "Call them back")
    await crows.meets(bots)
    dot.rule("Correct", "Crows", "Set the result")
    dot.click("Close", "Pause")
    dot.is_advised("until you resume")
    dot.click("Resume")
    dot.is_advised("Round 1 is over")
    dot.click("Next round")

    # One semi-final is won, and the other is under way, when the daemon is killed.
    await wrens.meets("Larks")
    expect(ada.page.locator(".fencing-cursor")).to_be_visible()
    ada.page.keyboard.type("?" * 15)
    expect(
        dot.desk.get_by_role("button", name=re.compile(r"Owls \(winner\).*Crows"))
    ).to_be_visible()
    daemon.process.kill()
    daemon.process.wait()
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    daemon.start()
    await larks.connect(daemon)
    await wrens.connect(daemon)
    await wrens.resigns_to("Larks")
    dot.is_advised("Round 2 is over")
    # Owls won by one entry, which is what counts, and not by its squares.
    assert document(daemon, key)["rounds"][1][0]["games"][0]["scores"] in ([1, 0], [2, 0])
    dot.click("Next round")

    await larks.resigns_to("Owls")
    podium = page.get_by_role("region", name="Podium").locator("strong")
    expect(podium).to_have_text(["Owls", "Larks", "Wrens"])
    dot.is_advised("you can still correct a result")
    event = document(daemon, key)
    assert [
        [(one["winner"], len(one["matches"])) for one in pairings]
        for pairings in event["rounds"][1:]
    ] == [[("Owls", 1), ("Larks", 1)], [("Owls", 1)]]
    assert [line["act"] for line in event["log"] if line["by"]] == [
        *("list", "bots", "admit", "seed", "start", "forfeit", "replay", "correct"),
        *("pause", "resume", "next_round", "next_round"),
    ]
    for program in larks, wrens:
        await program.client.close()


def test_a_director_mends_the_field_and_a_moderator_renames_and_cancels(daemon, visit):
    dot = Director(visit(), "Dot").arrive()
    dot.click("Run a tournament")
    dot.dialog.get_by_label("Swiss").check()
    dot.dialog.get_by_label("Start", exact=True).select_option("At a set time")
    dot.dialog.get_by_label("Name", exact=True).fill("x" * 41)
    dot.create_with_a_new_password()
    expect(dot.dialog.get_by_role("alert")).to_contain_text("40")
    dot.dialog.get_by_label("Name", exact=True).fill("Rude cup")
    dot.click("Create")
    expect(dot.page.get_by_text(re.compile("^Starts .*\\d"))).to_be_visible()
    dot.unfold("Postpone or cancel")
    dot.click("Change the start")
    dot.dialog.get_by_label("Start", exact=True).select_option("When I say")
    dot.agree("Save")
    expect(dot.page.get_by_text("No start time is set")).to_be_visible()

    dot.click("Add a list")
    dot.page.get_by_label("The list").fill("Owls,Ada\nLarks,Bea\nWrens,Cy")
    dot.click("Check the list", "Enter 3 rows", "Check in Owls", "Check in Larks")
    dot.is_advised(re.compile("Ask .Wrens"))
    dot.click("Remove Wrens")
    dot.agree("Remove")
    dot.is_advised("Start when everyone is here")

    moe = Director(visit(), "Moe").arrive()
    moe.open_account()
    moe.set_password(PASSWORD)
    expect(moe.page.get_by_label("Recovery code", exact=True)).to_be_visible()
    moe.click("Close")
    daemon.remote.ask("role", name="Moe", role="moderator")
    moe.page.get_by_role("link", name="Rude cup").click()
    moe.click("Rename")
    expect(moe.desk).to_be_hidden()
    moe.dialog.get_by_label("New name").fill("Polite cup")
    moe.agree("Rename it")
    expect(heading(moe.page)).to_have_text("Polite cup")
    moe.click("Cancel")
    moe.agree("Cancel it")
    expect(dot.desk).to_be_hidden()
    expect(heading(dot.page)).to_have_text("Polite cup")
