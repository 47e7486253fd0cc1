"""What `gamedctl new-game` writes, the tutorial's end and Masque, each played to a result."""

import os
import re
import socket
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from gamed.ctl.spawn import Spawned
from protocols.messages import Hello, Join
from protocols.vocabulary import encode
from tests.browser.test_match import strip
from tests.browser.test_shell import button, toasts
from tests.tutorial import finished_snake, new_game

MASQUE = Path(__file__).parents[2] / "examples/masque"
RESULT = re.compile("win|draw")


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    folder = tmp_path_factory.mktemp("new")
    games = new_game("three_up", folder / "three_up"), finished_snake(folder / "snake"), MASQUE
    daemon = Spawned(folder, 'site.games = ["three_up", "snake", "masque"]')
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", os.pathsep.join(map(str, games)), prepend=os.pathsep)
        daemon.start()
    yield daemon
    daemon.stop()
    assert "Traceback" not in daemon.log.read_text()


def open_short_match(page, name, title):
    """With no bots, so that it waits for `rival`, however slow the page is."""
    page.get_by_label("Your name").fill(name)
    button(page, f"Options for {title}").click()
    page.get_by_label("Seconds").fill("2")
    page.get_by_label("Bots", exact=True).fill("0")
    button(page, "Open and play").click()
    expect(heading(page)).to_contain_text("Waiting")


@contextmanager
def rival(daemon, page, name):
    """Someone who takes a seat in that page's room, and does nothing."""
    address, room = urlsplit(daemon.tcp), int(page.url.rpartition("/")[2])
    with socket.create_connection((address.hostname, address.port)) as line:
        for payload in map(encode, [Hello(name=name), Join(room)]):
            line.sendall(len(payload).to_bytes(4) + payload)
        yield


def heading(page):
    return page.locator(".room-stage h2")


def play_three_in_a_row(page, title):
    """From the lobby to the result, against the bot of a game that `new-game` has written."""
    page.get_by_label("Your name").fill("Ada")
    button(page, f"Play bots in {title}").click()
    status, free = heading(page), page.get_by_label(re.compile("Square .: free"))
    while True:
        expect(status).to_have_text(re.compile(f"Your turn|{RESULT.pattern}"))
        if RESULT.search(status.text_content()):
            break
        square = free.first.get_attribute("aria-label")
        expect(button(page, "Play again")).to_be_hidden()
        page.get_by_label(square).press("Enter")
        expect(page.get_by_label(square)).to_have_count(0)
    expect(strip(page).get_by_role("link", name="Watch the replay")).to_be_visible()


def test_a_new_game_is_played_to_a_result_and_again(visit):
    play_three_in_a_row(page := visit(), "Three Up")
    button(page, "Play again").click()
    expect(strip(page)).to_be_hidden()


def test_the_tutorials_snake_is_played_to_a_result(daemon, visit):
    open_short_match(page := visit(), "Bea", "Snake")
    heading(page).click()
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Space")
    expect(toasts(page)).to_contain_text("No match is under way.")
    with rival(daemon, page, "Bob"):
        expect(heading(page)).to_have_text(RESULT)
        expect(strip(page)).to_be_visible()
    expect(page.locator(".runners .own")).to_have_attribute("style", "translate: 200% 0%;")


def test_masque_shows_one_thief_until_the_masks_are_off(daemon, visit):
    open_short_match(page := visit(phone=True), "Cy", "Masque")
    unmasked = page.locator('.guest:not([data-name=""])')
    expect(unmasked).to_have_attribute("data-name", "You")
    with rival(daemon, page, "Dee"):
        expect(heading(page)).to_have_text(RESULT)
        expect(unmasked).to_have_count(2)
    expect(button(page, "Play again")).to_be_visible()
