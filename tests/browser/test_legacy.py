"""A browser, a Habbo client and a terminal share one room of a real daemon."""

import socket
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.test_plaza import Visitor
from tests.gamed.games.plaza.habbo import body, packet
from tests.terminal.pty_driver import RIGHT, Terminal


@pytest.fixture
def daemon(start_daemon):
    return start_daemon('habbo = "tcp:0:interface=127.0.0.1"\ngames.plaza.standing_bots = false')


def test_each_sees_the_others_move_and_speak(daemon, new_page, tmp_path):
    address, heard = urlsplit(daemon.remote.ask("status")["habbo"]), bytearray()

    def habbo_gets(data):
        while data not in heard:
            heard.extend(habbo.recv(2**16) or pytest.fail("the connection closed"))

    ada = Visitor(new_page(daemon.http), "Ada")  # First, as a socket has only so long to log in.
    with (
        Terminal(tmp_path, daemon.tcp, "--name", "Tess") as tess,
        socket.create_connection((address.hostname, address.port), timeout=30) as habbo,
    ):
        habbo.sendall(packet(2419, daemon.remote.ask("ticket", name="Hal")) + packet(2312, 1, ""))
        habbo_gets(packet(758))
        habbo.sendall(packet(357) + packet(2300))
        tess.enter_room("Stadium")
        hal_seat, tess_seat = ada.seat + 1, ada.seat + 2

        def column_of(mark):
            """On the terminal's map, which has the Stadium's door at its left."""
            rows = [row[:50] for row in tess.screen.display if mark in row[:50]]
            return rows[-1].index(mark) if rows and ":" not in rows[-1] else 0

        ada.walk(3, 13)
        habbo_gets(body(ada.seat, 3, 13, "0.0", 2, 2, "/"))
        habbo.sendall(packet(3320, 2, 14))
        ada.sees_at(2, 14, hal_seat)
        tess.type(RIGHT)
        ada.sees_at(1, 13, tess_seat)
        habbo_gets(body(tess_seat, 0, 13, "0.0", 2, 2, "/mv 1,13,0.0/"))
        tess.until(lambda: 0 < column_of("@") < column_of("Ha") < column_of("Ad"))

        lines = {"Ada": "bonjour à tous", "Hal": "grüß dich", "Tess": "привет"}
        ada.page.get_by_role("textbox").fill(lines["Ada"])
        ada.page.keyboard.press("Enter")
        habbo.sendall(packet(1314, lines["Hal"], 0))
        tess.say(lines["Tess"])
        for line in lines.values():
            expect(ada.page.get_by_role("log")).to_contain_text(line)
            habbo_gets(body(line))
            tess.see(line)
