"""Fencing's page, in a real browser against a real daemon."""

import json
import re
import socket
from contextlib import ExitStack
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest
import pytest_twisted
from playwright.sync_api import expect
from twisted.internet import reactor

from gamed.games.fencing.messages import VOCABULARY, Board, Update, Write
from protocols.client import Client
from protocols.messages import Entered, Hello, Join
from protocols.vocabulary import encode
from tests.browser.fencing import GREEK, HOSTILE, PUZZLE, VISITORS, Line, Solver, open_grid
from tests.browser.test_shell import button, say
from tests.forked import Forked

PATIENCE_SECONDS = 30


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    """One for all, since each test has a room and visitors of its own."""
    with Forked(tmp_path_factory.mktemp("d"), "games.plaza.standing_bots = false") as daemon:
        yield daemon
    assert "Traceback" not in daemon.log.read_text()


@pytest.fixture
def open_room(daemon):
    """Gives the path of a room that is gathering. Its bot, if it gets one, is a slow one."""

    def open_with(**options):
        options = {"countdown_seconds": 0, "cooldown_seconds": 600, "level": "easy", **options}
        options = {name: str(value) for name, value in options.items()}
        return f"/room/{daemon.remote.ask('open', game='fencing', options=options, bots=0)}"

    return open_with


@pytest.fixture
def alone(daemon, visit, open_room):
    """Ada is Blue and the host. Red is a bare socket that does nothing, so that no bot plays."""
    address = urlsplit(daemon.tcp)

    def seat(phone=False, prepare=lambda page: None, **options):
        path = open_room(**options)
        ada = Solver(visit(path, phone, prepare))
        red = sockets.enter_context(socket.create_connection((address.hostname, address.port)))
        name, room = f"Idle {next(VISITORS)}", int(path.rpartition("/")[2])
        for payload in map(encode, [Hello(name=name, key="", token=""), Join(room=room)]):
            red.sendall(len(payload).to_bytes(4) + payload)
        expect(ada.page.get_by_role("region", name="Red")).to_contain_text(name)
        return ada

    with ExitStack() as sockets:
        yield seat


@pytest_twisted.ensureDeferred
async def test_two_browsers_and_a_tcp_client_finish_a_match(daemon, visit, open_room):
    path = open_room()
    room = int(path.rpartition("/")[2])
    ada, bea = Solver(visit(path), "Ada"), Solver(visit(path), "Bea")
    button(bea.page, "Join Blue").click()
    expect(button(bea.page, "Join Red")).to_be_visible()
    tess = await Client.connect(reactor, daemon.tcp, {"fencing": VOCABULARY})
    await tess.hello(name="Tess")
    tess.send(Join(room=room))
    seat = (await tess.expect(Entered, seconds=PATIENCE_SECONDS)).seat
    ada.start()

    for square, letter in enumerate("film", 3):
        tess.send(Write(square, letter))
        await tess.expect(Update, lambda update: update.mover == seat, PATIENCE_SECONDS)
    ada.answer("Purpose", "intent")
    bea.answer("Part of", "scenx")
    expect(ada.page.locator(".fencing-mate")).to_have_text("Bea→")
    say(ada.page, "Take the downs")
    expect(bea.page.get_by_role("log")).to_have_text("Ada team Take the downs")

    clues = bea.page.locator(".fencing-clues li")
    for reloaded in False, True:
        if reloaded:
            before = clues.all_text_contents()
            bea.page.reload()
            expect(clues).to_have_text(before)
        bea.sees("claimed", "ILINTENTSCEN")
        bea.sees("wrong", "X")
        bea.has_scored(4, 1)
        expect(bea.square(4, 5).locator(".fencing-cooldown")).to_be_visible()
        expect(bea.page.locator('.fencing-square[data-team="1"]')).to_have_count(4)
        expect(bea.page.locator(".fencing-mate")).to_have_text("Ada→")

    bea.answer("Ran into", "met")
    bea.answer("onerror", "send")
    ada.answer("Duel", "f")
    ada.answer("Spoiled", "ro")
    ada.answer("Black-tie", "formal")
    for player in ada, bea:
        expect(player.result).to_contain_text("You win!")
    over = await tess.expect(Board, lambda board: board.result, PATIENCE_SECONDS)
    assert over.result.winner == 0
    await tess.close()

    # The grid is finished together, and the scores stay as they were.
    scores = ada.page.get_by_role("region", name="Scores", include_hidden=True)
    final = scores.text_content()
    button(bea.page, "Finish the grid").click()
    bea.answer("Employ", "use")
    expect(ada.square(6, 3)).to_have_text("E")
    expect(scores).to_have_text(final)
    with urlopen(f"{daemon.http}/api/matches?room={room}") as response:
        (match,) = json.load(response)
    assert {player["name"] for player in match["players"]} == {"Ada", "Bea", "Tess"}

    button(ada.page, "Play again").click()
    button(bea.page, "Move on").click()
    expect(bea.page.get_by_role("timer")).to_be_visible()
    bea.has_scored(0, 0)


def test_the_keys_move_the_cursor_and_typing_goes_over_claimed_squares(alone):
    ada = alone(goal_percent=100).start()
    ada.is_at(0, 3, "7 Across")
    for keys, place in [
        (["Tab"], (0, 4, "9 Across")),
        (["End"], (5, 4, "9 Across")),
        (["Home", "ArrowRight"], (1, 4, "9 Across")),
        (["ArrowDown"], (1, 4, "6 Down")),
        (["ArrowDown", "Space"], (1, 5, "11 Across")),
        (["Enter"], (0, 6, "12 Across")),
        (["ArrowLeft", "Shift+Tab", "Shift+Enter"], (0, 4, "9 Across")),
    ]:
        ada.press(*keys)
        ada.is_at(*place)
    ada.square(6, 0).click()
    ada.is_at(0, 4, "9 Across")

    # A whole word, and then only the missing letters of another.
    ada.page.keyboard.type("in,tent")
    ada.sees("claimed", "INTENT")
    ada.answer("Duel", "fence")
    ada.has_scored(10, 0)
    ada.answer("Fail to hit", "mss")
    ada.has_scored(13, 0)
    ada.answer("Part of", "scene")
    ada.has_scored(16, 0)

    ada.answer("Ran into", "x")
    ada.sees("wrong", "X")
    ada.answer("Ran into", "t")
    expect(ada.hint).to_contain_text("cooling")
    ada.sees("pencil", "T")
    ada.answer("onerror", "?")
    ada.has_scored(17, 1)
    expect(ada.page.get_by_role("button", name="Reveal")).to_have_accessible_name(
        re.compile("2 of")
    )

    # Escape twice leads out of the grid, and a letter leads back in.
    ada.press("Escape", "Escape", "Enter")
    expect(ada.page.get_by_label("Chat", exact=True)).to_be_focused()
    ada.press("Escape", "d")
    ada.has_scored(18, 1)


def test_a_word_is_typed_over_squares_that_were_claimed_after_the_cursor_came(alone, visit, daemon):
    ada = alone(goal_percent=100, cooldown_seconds=0)
    bea = Solver(visit(ada.page.url.removeprefix(daemon.http)))
    expect(button(bea.page, "Join Red")).to_be_visible()
    ada.start().answer("Part of", "?")
    ada.sees("claimed", "S")
    ada.page.keyboard.type("scene")
    ada.has_scored(5, 0)

    ada.pick("Purpose")
    ada.press("ArrowRight")
    bea.answer("Purpose", "i")
    ada.sees("claimed", "ISCENE")
    ada.page.keyboard.type("intent")
    ada.has_scored(10, 0)


def test_a_letter_that_may_be_going_over_a_claimed_one_is_not_lost(alone):
    ada = alone(goal_percent=100).start()
    ada.answer("Part of", "s")
    ada.sees("claimed", "S")
    ada.answer("Part of", "s")
    ada.sees("held", "S")
    ada.press("Tab")
    ada.sees("pencil", "S")
    ada.answer("Fail to hit", "mis")
    ada.has_scored(4, 0)

    ada.answer("Purpose", "i")
    button(ada.hint, "enter as shown").click()
    ada.has_scored(4, 1)


def test_the_settings_choose_how_the_cursor_goes_and_outlive_a_reload(alone):
    ada = alone(goal_percent=100).start()
    ada.page.keyboard.type("met")
    ada.is_at(0, 4, "9 Across")
    ada.pick("Fail to hit")
    ada.is_at(0, 4, "7 Down")

    button(ada.page, "Help and settings").click()
    ada.page.get_by_label("Skip filled squares").uncheck()
    ada.page.get_by_label("Go on to the next clue").uncheck()
    ada.page.reload()
    ada.is_at(0, 3, "7 Down")
    ada.page.keyboard.type("m")
    for _ in range(3):  # All but the first are the repeats of a key that is held down.
        ada.page.keyboard.down("i")
    ada.page.keyboard.type("sss")
    ada.has_scored(6, 0)
    ada.is_at(0, 6, "7 Down")
    expect(ada.hint).to_have_text("Letters past the end of the word were left out.")


def test_pencil_marks_are_never_sent_and_a_reload_keeps_them_and_the_cursor(alone):
    ada = alone(goal_percent=100).start()
    ada.answer("Purpose", ".indent.")
    ada.answer("Part of", "s")
    ada.press("Escape")
    ada.page.get_by_role("textbox", name="Rebus").press_sequentially("half")
    ada.square(2, 6).click()
    ada.page.reload()
    ada.is_at(2, 6, "12 Across")
    ada.sees("pencil", [*"INDENT", "HALF"])
    ada.has_scored(1, 0)

    ada.square(1, 5).click()
    ada.press("Escape")
    expect(ada.page.get_by_role("textbox", name="Rebus")).to_have_value("HALF")
    ada.press("Escape", "Delete")
    ada.answer("Purpose", "int")
    ada.sees("pencil", "ENT")
    ada.has_scored(4, 0)


def test_without_autocheck_a_words_notes_are_checked_together_even_after_the_end(alone):
    ada = alone(autocheck=False, goal_percent=10).start()
    ada.answer("Purpose", "indent")
    ada.sees("note", "INDENT")
    ada.press("Backspace", "Backspace", "ArrowLeft", "Delete")
    ada.sees("note", "IND")
    ada.press("=")
    ada.sees("claimed", "IN")
    ada.sees("wrong", "D")

    ada.answer("onerror", "send")
    ada.answer("Ran into", "met=")
    ada.answer("Part of", "scene")
    button(ada.page, "Check").click()
    button(ada.page, "Finish the grid").click()
    ada.pick("onerror")
    button(ada.page, "Check").click()
    ada.sees("claimed", "METINSCENESEND")


def test_the_entries_that_a_clue_mentions_are_marked(alone):
    clue = "With 1- and 9-Across, or 6D, but not 3 Across or 99-Down"
    ada = alone().start(PUZZLE.replace("Ran into", clue))
    outlines = ada.page.locator(".fencing-reference")
    expect(outlines).to_have_count(3)
    areas = outlines.evaluate_all("all => all.map(one => one.style.gridArea)")
    assert areas == ["1 / 4 / 2 / 8", "5 / 1 / 6 / 7", "3 / 2 / 8 / 3"]
    expect(ada.page.locator('[data-mentioned="true"] strong')).to_have_text(["9", "6"])
    ada.press("Tab")
    expect(outlines).to_have_count(0)


def test_letters_do_not_wait_for_the_server_and_outlive_a_lost_connection(alone):
    line = Line()
    ada = alone(prepare=line.attach).start()
    line.hold()
    ada.page.keyboard.type("met")
    ada.sees("pending", "MET")
    line.release()
    ada.sees("claimed", "MET")

    line.hold()
    ada.answer("Part of", "scene")
    ada.answer("onerror", "x")
    ada.press("Backspace")
    ada.sees("pending", "SCENE")
    expect(ada.hint).to_contain_text("not sent yet")
    ada.page.evaluate("dispatchEvent(new Event('offline'))")
    ada.sees("claimed", "METSCENE")
    ada.has_scored(8, 0)


def test_more_letters_than_a_connection_may_send_at_once_outlive_its_loss(alone):
    line = Line()
    ada = alone(prepare=line.attach, goal_percent=100).start(open_grid(44))
    line.hold()
    for _ in range(3):
        for _ in range(2):
            ada.page.keyboard.insert_text("a" * 22)
        ada.press("Tab")
    ada.page.evaluate("dispatchEvent(new Event('offline'))")
    ada.has_scored(132, 0)
    assert line.connections == 2


def test_other_scripts_an_input_method_and_a_rebus_can_be_typed(alone):
    ada = alone(goal_percent=100).start(GREEK)
    ada.answer("Light", "φως")
    ada.pick("First column")
    ada.press("Insert")
    ada.page.get_by_role("textbox", name="Rebus").press_sequentially("7up")
    ada.press("Enter")
    ada.sees("claimed", [*"ΦΩΣ", "7UP"])

    method = ada.page.context.new_cdp_session(ada.page)
    method.send("Input.imeSetComposition", {"text": "shui", "selectionStart": 4, "selectionEnd": 4})
    expect(ada.page.locator(".fencing-pen input.shown")).to_have_value("shui")
    method.send("Input.insertText", {"text": "水"})
    ada.has_scored(5, 0)


def test_a_phone_keeps_the_keys_the_clue_and_the_cursor_of_a_large_grid_in_view(alone):
    ada = alone(phone=True).start(open_grid(50))
    page, cursor = ada.page, ada.page.locator(".fencing-cursor")
    for letter in "AAB":
        button(page.get_by_role("region", name="Keyboard"), letter).tap()
    ada.sees("claimed", "AA")
    ada.sees("wrong", "B")
    ada.press("End")
    for part in cursor, ada.clue, page.get_by_role("region", name="Keyboard"):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert cursor.bounding_box()["width"] > 30

    page.set_viewport_size({"width": 340, "height": 600})
    expect(cursor).to_be_in_viewport(ratio=0.99)

    button(page, "Zoom").tap()
    expect(page.locator(".fencing-grid")).to_be_in_viewport(ratio=0.99)
    button(page, "Clues").tap()
    page.get_by_role("list", name="Down").get_by_role("button").first.tap()
    expect(ada.clue).to_contain_text("1 Down")
    expect(page.get_by_role("list", name="Down")).to_be_hidden()
    button(page, "Other letters").tap()
    expect(page.locator(".fencing-pen input")).to_have_attribute("inputmode", "text")
    button(page, "Other letters").tap()
    expect(page.get_by_role("region", name="Keyboard")).to_be_visible()


def test_a_long_clue_is_whole_on_a_phone_either_way_up(alone):
    text = open_grid(9).replace("Column", "A long clue " * 11, 1)
    ada = alone(phone=True).start(text.replace("Column", "A longer clue " * 30, 1))

    def is_whole():
        ada.page.wait_for_function(
            "p => p.scrollHeight <= p.clientHeight + 1", arg=ada.clue.locator("p").element_handle()
        )
        expect(ada.clue.locator(".fencing-clue-text")).to_be_in_viewport(ratio=0.9)

    ada.pick_on_phone("A longer clue")
    is_whole()
    ada.pick_on_phone("A long clue")
    is_whole()
    ada.page.set_viewport_size({"width": 740, "height": 360})
    is_whole()


def test_a_bad_upload_is_explained_and_a_hostile_one_stays_text(alone):
    ada = alone()
    problem = ada.page.get_by_role("region", name="Puzzle").get_by_role("alert")
    ada.upload(PUZZLE.replace("D10. Finish ~ END\n", ""))
    expect(problem).to_contain_text("10 Down")
    ada.upload("x" * 3_000_000)
    expect(problem).to_contain_text("too large")

    # A match that started during an upload would be on another puzzle.
    held = []
    ada.page.route("**/file?*", lambda route: held.append(route), times=1)
    with ada.page.expect_request("**/file?*"):
        ada.upload(GREEK)
    expect(button(ada.page, "Start")).to_be_disabled()
    held[0].continue_()

    ada.start().pick("onerror")
    expect(ada.clue).to_contain_text(HOSTILE)
    expect(ada.page.locator(".fencing-clues i")).to_have_text("Hamlet")
    expect(ada.page.locator(".fencing-root :is(img, script), b:text('Practice')")).to_have_count(0)


def test_a_word_is_typed_across_a_blank_and_without_its_accent(alone):
    blanked = PUZZLE.replace("INTENT#", "ÍN1ENT#").replace("~ INTENT", "").replace("~ ROTTEN", "")
    ada = alone().start(blanked.replace("~ MISS", "").replace("\n", "\nRebus: 1=\n", 1))
    ada.answer("Purpose", "inent")
    ada.sees("claimed", "ÍNENT")
    ada.has_scored(5, 0)


def test_a_spectator_sees_who_owns_what_and_the_letters_only_at_the_end(daemon, alone, visit):
    ada = alone(goal_percent=10).start()
    sam = Solver(visit(ada.page.url.removeprefix(daemon.http) + "?watch"))
    ada.page.keyboard.type("met")
    expect(sam.page.locator('.fencing-square[data-team="0"]')).to_have_count(3)
    expect(sam.page.locator(".fencing-square b, .fencing-clue-text")).to_have_count(0)

    ada.answer("Purpose", "intent")
    expect(sam.result).to_contain_text("Blue wins")
    button(sam.page, "See the grid").click()
    sam.sees("claimed", "METINTENT")
    expect(sam.page.locator(".fencing-clues li")).to_have_count(16)


def test_a_newcomer_is_playing_a_bot_after_one_click(visit):
    page = visit()
    button(page, "Play bots in Fencing").click()
    expect(page.get_by_role("region", name="Current clue")).to_contain_text("Across")
    expect(page.locator(".fencing-roster .name-mark:not(.you)")).to_have_text("bot")


def test_the_options_form_offers_puzzles_and_folds_the_rest_away(visit):
    page = visit()
    button(page, "Options for Fencing").click()
    page.get_by_label("Puzzle", exact=True).click()
    page.get_by_role("listbox").get_by_role("option").nth(1).click()
    title = page.get_by_label("Puzzle", exact=True).input_value()
    page.get_by_label("Wait for me").check()
    expect(page.get_by_label("Win by")).to_be_hidden()
    page.get_by_text("More options").click()
    page.get_by_label("Win by").select_option("Squares")
    button(page, "Open and play").click()
    expect(page.get_by_role("region", name="Puzzle")).to_contain_text(title.rpartition(" (")[0])
    expect(page.get_by_text("The team with the most squares wins.")).to_be_visible()
