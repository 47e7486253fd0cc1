"""The real command, in a pseudo-terminal."""

import json
import socket
import subprocess
import sys
from urllib.request import urlopen

import pytest
from click.testing import CliRunner

from gamed.ctl.main import main
from gamed.games.fencing.library import Library
from tests.gamed.games.fencing.sandbox import FIELD, puzzle
from tests.terminal.pty_driver import ENTER, PATIENCE_SECONDS, Terminal


def test_a_guest_claims_squares_and_gets_their_terminal_back(daemon, tmp_path):
    card, _ = Library(daemon.remote.data).add(puzzle(FIELD))
    options = {"puzzle": card.id, "countdown_seconds": "0"}
    room = daemon.remote.ask("open", game="fencing", options=options, bots=0)

    def claimed():
        with urlopen(f"{daemon.http}/api/rooms/{room}/state") as response:
            return sum(claim["team"] == 0 for claim in json.load(response)["claims"])

    with Terminal(tmp_path, daemon.tcp) as ada:
        ada.see("Who is playing?")
        ada.type("Ada", ENTER)
        ada.enter_room("Duel")
        ada.see("Press Space to start.")
        ada.type(" ")
        ada.see("Across: <clue")
        ada.type("fgh")
        ada.see(" F  G  H ")
        assert claimed() == 3
        ada.say("héllo 世界")
        ada.see("Ada: héllo 世界")

        ada.resize(30, 5)
        ada.see("Make the window larger.")
        ada.resize(120, 40)
        ada.see("F    G    H")

        assert ada.interrupt() == 0
        assert ada.restored
    assert (tmp_path / "gamed" / "keys.json").stat().st_mode & 0o777 == 0o600


def test_with_no_server_it_says_so_in_one_line(tmp_path):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unheard.getsockname()[1]}"
        with Terminal(tmp_path, address) as ada:
            assert ada.status() == 1
    assert ada.text.strip() == f"Error: No server answers at {address}: Connection refused."


def test_a_server_that_hangs_up_ends_it_with_the_terminal_restored(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(PATIENCE_SECONDS)
        url = f"tcp://127.0.0.1:{server.getsockname()[1]}"
        with Terminal(tmp_path, url, "--name", "Ada") as ada:
            for _ in ("the probe", "the login"):
                server.accept()[0].close()
            assert ada.status() == 1
            assert ada.restored
    assert f"Error: No gamed answers at {url}." in ada.text


@pytest.mark.parametrize(
    ("address", "complaint"),
    [("localhost:1", "needs a terminal"), ("a:b", "is neither"), ("ws://a:1", "is neither")],
)
def test_a_wrong_start_gets_one_line(address, complaint):
    result = CliRunner().invoke(main, ["play", address])
    assert (result.exit_code, result.output.count("\n")) == (1, 1)
    assert complaint in result.output


def test_the_daemon_does_not_load_urwid():
    code = "import sys, gamed.service.daemon, gamed.service.tap; print(*sys.modules)"
    assert "urwid" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()
