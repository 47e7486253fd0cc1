"""Fencing's page with one team, after the end, and in replays."""

import re
import time
from datetime import timedelta

import pytest
from playwright.sync_api import expect
from pydantic import TypeAdapter

from gamed.games.fencing.daily import day_at
from gamed.games.fencing.library import Library
from gamed.games.fencing.rules.puzzle import Puzzle
from tests.browser.fencing import Solver
from tests.browser.lobby import Player
from tests.browser.test_access import faults_in
from tests.browser.test_shell import button, heading
from tests.forked import Forked
from tests.gamed.games.fencing.sandbox import STAIRS, puzzle

TINY = "Title: Tiny\n\n\nAB\nCD\n\n\nA1. Top ~ AB\nA3. Foot ~ CD\n\nD1. Left ~ AC\nD2. Right ~ BD\n"
CONTEST = re.compile(r"team|rival|rated|bots?\b|blue|match|corner", re.IGNORECASE)


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    with Forked(tmp_path_factory.mktemp("d"), "games.plaza.standing_bots = false") as daemon:
        (folder := daemon.remote.data / "daily").mkdir()
        for days in 0, 1:
            path = folder / f"{day_at(time.time()) + timedelta(days)}.json"
            path.write_bytes(TypeAdapter(Puzzle).dump_json(puzzle(["AB", "CD"])))
        yield daemon
    assert "Traceback" not in daemon.log.read_text()


@pytest.fixture
def duel(daemon, visit):
    """The host, who is Blue, and Red, who is on a phone."""

    def seat(**options):
        options = {"countdown_seconds": "0", **options}
        room = daemon.remote.ask("open", game="fencing", options=options, bots=0)
        return Solver(visit(f"/room/{room}")), Solver(visit(f"/room/{room}", phone=True))

    return seat


def has_no_word_of_a_contest(page):
    assert CONTEST.findall(page.locator(".room-page").inner_text()) == []


def test_friends_solve_together_and_celebrate(daemon, visit):
    ada = Player(visit(), "Ada").arrive(by="Together in Fencing").page
    expect(button(ada, "Invite friends")).to_have_class("primary")
    bea = Solver(visit(ada.url.removeprefix(daemon.http), phone=True), "Bea")
    expect(ada.get_by_role("region", name="Solvers")).to_contain_text("Bea")
    has_no_word_of_a_contest(ada)

    ada.locator("[type=file]").set_input_files(
        {"name": "tiny.xd", "mimeType": "text/plain", "buffer": TINY.encode()}
    )
    expect(ada.get_by_role("region", name="Puzzle")).to_contain_text("Tiny")
    button(ada, "Start").click()
    expect(ada.get_by_role("timer", name="Time taken")).to_have_text(re.compile("0:0[1-9]"))
    ada.keyboard.type("ab")
    expect(bea.page.get_by_role("region", name="Scores")).to_contain_text("Ada 2Bea 02/4")
    has_no_word_of_a_contest(ada)

    # The card comes up over the keys, and taps that go on must press nothing on it.
    bea.page.emulate_media(reduced_motion="no-preference")
    bea.square(2, 0).tap()
    taps = bea.page.evaluate("setInterval(() => dispatchEvent(new Event('pointerdown')), 100)")
    bea.page.keyboard.type("cd")
    expect(bea.result.get_by_role("heading")).to_have_text(re.compile(r"Solved in 0:\d\d"))
    expect(bea.page.locator(".fencing-confetti")).to_be_visible()
    expect(ada.locator(".fencing-confetti")).to_have_css("display", "none")
    expect(button(ada, "Another puzzle")).to_be_enabled()
    has_no_word_of_a_contest(ada)
    assert faults_in(ada) == []
    see = button(bea.result, "See the grid")
    expect(see).to_be_disabled()
    bea.page.evaluate(f"clearInterval({taps})")
    see.tap()
    expect(bea.result).to_have_count(0)


def test_the_daily_is_tried_once_and_its_replay_waits(daemon, visit, new_page):
    cy = Player(visit(), "Cy").arrive(by="Daily in Fencing")
    page, front = cy.page, cy.page.get_by_role("region", name="The daily")
    expect(front).to_contain_text("one try")
    expect(page.get_by_role("button", name=re.compile("invite|upload", re.I))).to_have_count(0)
    has_no_word_of_a_contest(page)
    cy.click("Start")
    for clue, answer in ("<clue 0>", "ab"), ("<clue 1>", "cd"):
        page.locator(".fencing-clues").get_by_role("button", name=clue).click()
        page.keyboard.type(answer)
    expect(cy.dialog).to_contain_text("You are the first to solve it.")
    expect(cy.dialog.get_by_role("button")).to_have_text(["See the grid"])
    took = cy.dialog.get_by_role("heading").inner_text().removeprefix("Solved in ")

    link = page.get_by_role("link", name="Watch the replay").get_attribute("href")
    replay = new_page(daemon.http + link)
    expect(heading(replay)).to_have_text("This replay is not open yet")
    expect(replay.get_by_text("an hour after its day ends")).to_be_visible()

    cy.click("Back to the lobby", "Daily in Fencing")
    expect(front).to_contain_text(f"You took {took}.")
    expect(front).to_contain_text("The next puzzle comes in")
    expect(button(page, "Start")).to_have_count(0)
    expect(page.get_by_role("table", name="Best times")).to_contain_text(f"1Cyyou{took}")
    has_no_word_of_a_contest(page)
    assert faults_in(page) == []


def test_a_secret_puzzle_is_not_offered_to_be_finished(daemon, duel):
    card, _ = Library(daemon.remote.data).add(puzzle(STAIRS), secret=True)
    host, _ = duel(puzzle=card.id, seconds="1", base="nearest", nearest_squares="1")
    button(host.page, "Start").click()
    button(host.result, "See the grid").click()
    expect(host.hint).to_contain_text("The grid stays closed")
    expect(host.page.get_by_role("button", name="Reveal")).to_have_count(0)


def test_the_host_waits_for_a_friend_and_the_replay_shows_reach_and_misses(daemon, visit, duel):
    host, friend = duel(goal_percent="1")
    host.start().answer("Part of", "x")
    host.answer("Fail to hit", "m")
    host.answer("Ran into", "et")
    button(friend.result, "Finish the grid").tap()
    friend.press("?")
    grid = friend.page.locator(".fencing-grid")
    before = grid.bounding_box()

    button(host.result, "Change teams or puzzle").click()
    waiting = host.page.get_by_role("status").filter(has_text="Waiting for")
    expect(waiting).to_contain_text(friend.name)
    move_on = button(friend.page, "Move on")
    expect(move_on).to_be_enabled()
    assert grid.bounding_box() == before
    assert move_on.bounding_box()["y"] < before["y"]
    link = host.page.get_by_role("link", name="Watch the replay").get_attribute("href")
    move_on.tap()
    expect(button(host.page, "Invite friends")).to_be_visible()

    page = visit(link)
    button(page, "See the grid").click()
    blue_corner, red_corner = (page.locator(f'[data-of="{square}"]') for square in (35, 6))
    expect(blue_corner).to_have_text("X")
    expect(red_corner).not_to_contain_class("unreached")
    button(page, "Blue's reach").click()
    expect(red_corner).to_contain_class("unreached")
    expect(blue_corner).not_to_contain_class("unreached")
    page.locator('[data-square="35"]').click()
    expect(page.locator(".fencing-hint")).to_have_text("Missed here: X by Blue.")
    assert faults_in(page) == []
    page.get_by_role("slider").fill("0")
    expect(blue_corner).to_have_text("")


def test_a_score_is_not_shown_over_a_goal_that_it_has_passed(duel):
    host, _ = duel(goal_percent="1", base="nearest", nearest_squares="4")
    host.start(TINY).answer("Top", "a")
    score = host.page.locator(".fencing-score").first
    expect(score).to_contain_text("0/1")
    host.page.locator('[data-square="3"]').click()
    host.press("d")
    host.page.locator('[data-square="1"]').click()
    host.press("b")
    expect(score).to_contain_text("2 entries")
