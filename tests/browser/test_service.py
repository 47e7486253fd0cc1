"""What a player sees of a kill, and of an operator."""

import signal
import sqlite3
import threading
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.fencing import Solver
from tests.browser.lobby import Player
from tests.browser.test_endgame import QUIET, Arena, Pilot
from tests.browser.test_shell import button, enter
from tests.service.outside import eventually

pytestmark = pytest.mark.animated

STARVED_MS = 120_000  # A starved daemon takes ten times as long over everything.


def pause(page):
    return page.get_by_role("heading", name="Your match is back")


def kill_once_stored(daemon, query):
    with closing(sqlite3.connect(daemon.remote.data / "gamed.db")) as db:
        eventually(lambda: db.execute(query).fetchall())
    daemon.process.kill()
    daemon.process.wait()


def test_a_fencer_sees_a_banner_during_a_kill_and_plays_on_without_reloading(daemon, visit):
    options = {"countdown_seconds": "0", "level": "easy"}
    room = daemon.remote.ask("open", game="fencing", options=options, bots=0)
    ada = Solver(visit(f"/room/{room}"), "Ada")
    page = ada.page
    ada.start()
    ada.answer("Purpose", "intent")
    ada.has_scored(6, 0)
    page.evaluate("window.untouched = true")
    kill_once_stored(daemon, """SELECT 1 FROM checkpoint_steps WHERE instr(steps, '"square":33')""")
    expect(page.get_by_role("alert")).to_contain_text("Reconnecting")
    ada.answer("Ran into", "met")
    daemon.start()
    expect(pause(page)).to_be_visible()
    ada.sees("pending", "MET")
    expect(pause(page)).to_be_hidden()
    ada.answer("Part of", "scene")
    ada.has_scored(14, 0)
    assert page.evaluate("window.untouched")


@pytest.mark.whole_chromium
def test_a_pilot_flies_on_after_a_kill(daemon, visit):
    arena = Arena(daemon, **QUIET)
    pilot = Pilot(visit, arena)
    pilot.start()
    kill_once_stored(daemon, "SELECT 1 FROM checkpoint_recordings")
    daemon.start()
    expect(pause(pilot.page)).to_be_visible()
    assert not pilot.page.get_by_text("The match is paused.").count()
    expect(pause(pilot.page)).to_be_hidden()
    pilot.walk("KeyW")


def test_an_operators_words_stay_text_and_a_banned_player_is_told_why(daemon, visit):
    page = visit("/room/1", phone=True)
    enter(page, "Ada")
    daemon.remote.ask("announce", text="<b>Cake</b> at five")
    expect(page.get_by_text("<b>Cake</b> at five")).to_be_visible()
    button(page, "Dismiss").click()
    daemon.remote.ask("ban", target="Ada", is_name=False, seconds=None, reason="<i>No</i> cake.")
    expect(page.get_by_text("You are banned from this server. <i>No</i> cake.")).to_be_visible()
    daemon.remote.ask("unban", target="Ada", is_name=False)
    button(page, "Try again").click()
    expect(button(page, "Your profile: Ada")).to_be_visible()


@contextmanager
def starved(daemon):
    """It stands still for most of the time, so that its ticks are late."""
    over = threading.Event()

    def starve():
        while not over.wait(0.03):
            daemon.process.send_signal(signal.SIGSTOP)
            over.wait(0.25)
            daemon.process.send_signal(signal.SIGCONT)

    (thread := threading.Thread(target=starve)).start()
    try:
        yield
    finally:
        over.set()
        thread.join()


@pytest.mark.parametrize("phone", [False, True])
def test_the_lobby_says_when_the_server_is_full_and_when_it_no_longer_is(daemon, new_page, phone):
    for _ in range(8):
        daemon.remote.ask("open", game="plaza", options={}, bots=1)
    page = Player(new_page(daemon.http, phone), "Ada").arrive().page
    sign = page.get_by_role("status").get_by_text("The server is full.")
    with starved(daemon):
        expect(sign).to_be_visible(timeout=STARVED_MS)
        page.get_by_role("button", name="Play bots").last.click()
        refusal = page.get_by_role("alert").filter(has_text="The server is full")
        expect(refusal).to_be_visible(timeout=STARVED_MS)
    expect(sign).to_be_hidden(timeout=STARVED_MS)
