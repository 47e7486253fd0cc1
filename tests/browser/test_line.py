"""The page's switch from one socket to the next, under Node, with everything that may go wrong."""

import json
import subprocess
from pathlib import Path

import pytest

from bundle import ESBUILD, ROOT
from protocols.messages import Goodbye, Said, Welcome
from protocols.routes import Reroute, Rerouted, Rerouting
from protocols.vocabulary import encode

TO_B = [(0, Reroute("b"))]
HALF_WAY = [*TO_B, (1, "open")]
PARTED = (0, Goodbye("rerouted", ""))
DIAL_B = "dial /play/ws?node=b"
LAST, FIRST = encode(Rerouting()).hex(), encode(Rerouted("t")).hex()
CROSSING = [DIAL_B, f"0 sends {LAST}", f"1 sends {FIRST}"]


def said(text):
    return Said(1, "Bo", text, False)


def goodbye(reason):
    return Goodbye(reason, "")


@pytest.fixture(scope="module")
def play(tmp_path_factory):
    """Gives what the line did after its `Welcome`, and the sockets that it has left open."""
    module = tmp_path_factory.mktemp("line") / "line.mjs"
    flags = ["--bundle", "--format=esm", "--log-level=warning", f"--outfile={module}"]
    subprocess.run([ESBUILD, ROOT / "web/client/library/line.ts", *flags], check=True)

    def play(steps):
        steps = [(0, "open"), (0, Welcome(1, "Ada", "", "t", 0, 1, 45, 1)), *steps]
        script = json.dumps(steps, default=lambda event: encode(event).hex())
        command = ["node", Path(__file__).with_name("line.mjs"), module]
        outcome = json.loads(subprocess.check_output(command, input=script, text=True))
        return outcome["log"][2:], outcome["open"]

    return play


CASES = {
    "in order": (
        [*TO_B, "send", (1, "open"), "send", (1, said("b")), (0, said("a")), PARTED, 9000],
        [DIAL_B, "0 sends ff", *CROSSING[1:], "1 sends ff", "a", "moved", "b"],
        [1],
    ),
    "an odd name": ([(0, Reroute("b&c/é"))], ["dial /play/ws?node=b%26c%2F%C3%A9"], [0, 1]),
    "the latest of several": (
        [*HALF_WAY, (1, Reroute("d")), (0, Reroute("c")), PARTED],
        [*CROSSING, "moved", "dial /play/ws?node=d"],
        [1, 2],
    ),
    "the same again": ([*HALF_WAY, PARTED, (1, Reroute("b"))], [*CROSSING, "moved"], [1]),
    "the new one hangs": ([*TO_B, 5000, "send"], [DIAL_B, "0 sends ff"], [0]),
    "the new one fails": ([*TO_B, (1, "close"), *TO_B], [DIAL_B, DIAL_B], [0, 2]),
    "the old one dies early": ([*TO_B, (0, "close"), 9000], [DIAL_B, "lost"], []),
    "the old one dies late": ([*HALF_WAY, (1, said("b")), (0, "close")], [*CROSSING, "lost"], []),
    "the old one freezes": ([*HALF_WAY, 5000], [*CROSSING, "lost"], []),
    "the new one dies": (
        [*HALF_WAY, (1, said("b")), (1, "close"), (0, said("a")), PARTED, 9000],
        [*CROSSING, "a", "moved", "b", "lost"],
        [],
    ),
    "a refusal": ([*HALF_WAY, PARTED, (1, goodbye("bad_key"))], [*CROSSING, "moved", "lost"], []),
    "a ban": ([*HALF_WAY, (1, goodbye("banned")), (1, "close"), 1000], [*CROSSING, "banned"], []),
    "a log-out on the old": (
        [*HALF_WAY, (0, goodbye("logged_out"))],
        [*CROSSING, "logged_out"],
        [],
    ),
    "a log-out on the new": (
        [*HALF_WAY, (1, goodbye("logged_out")), (1, "close"), (0, said("a")), PARTED],
        [*CROSSING, "a", "moved", "logged_out"],
        [],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_a_switch(play, case):
    steps, log, left_open = CASES[case]
    assert play(steps) == (log, left_open)
