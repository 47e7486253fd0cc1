import json
import subprocess
import sys

import pytest
from click.testing import CliRunner
from pytest_twisted import ensureDeferred
from twisted.internet import reactor

from gamed.ctl.main import main
from protocols.client import Client
from protocols.messages import Entered, Join, Left
from protocols.refusal import Refusal
from tests.programs import GAMEDCTL
from tests.rig import STANDING_ROOMS


def gamedctl(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


@pytest.fixture
def ctl(daemon):
    return lambda *words: gamedctl("--data", daemon.remote.data, *words)


def test_status_gives_the_addresses_and_counts(ctl, daemon):
    status = json.loads(ctl("status", "--json").stdout)
    assert (status["http"], status["rooms"], status["players"]) == (daemon.http, STANDING_ROOMS, 0)
    assert daemon.tcp in ctl("status").stdout
    assert ctl("players").stdout == "Nobody is logged in.\n"


@ensureDeferred
async def test_a_room_is_opened_listed_entered_and_closed(ctl, daemon):
    room = int(ctl("open", "plaza", "--bots", 3, "--set", "room=tag", "--set", "seconds=9").stdout)
    client = await Client.connect(reactor, daemon.websocket, {})
    await client.hello(name="[red]Ada :smile:")
    client.send(Join(room))
    await client.expect(Entered)

    listed = next(r for r in json.loads(ctl("rooms", "--json").stdout) if r["id"] == room)
    assert (listed["name"], listed["players"], listed["bots"]) == ("Tag Park", 1, 2)
    (player,) = json.loads(ctl("players", "--json").stdout)
    assert (player["room"], player["transport"]) == (room, "websocket")
    assert "[red]Ada :smile:" in ctl("players").stdout

    assert ctl("close", room).exit_code == 0
    assert (await client.expect(Left)).reason == "closed"
    await client.close()


@ensureDeferred
async def test_a_private_room_admits_only_those_with_its_link(ctl, daemon):
    link = ctl("open", "fencing", "--private").stdout.strip()
    room, key = link.removeprefix("/room/").split("?key=")
    client = await Client.connect(reactor, daemon.websocket, {})
    await client.hello(name="Invited")
    client.send(Join(int(room)))
    with pytest.raises(Refusal):
        await client.expect(Entered)
    client.send(Join(int(room), key))
    await client.expect(Entered)
    ctl("close", room)
    await client.close()


def test_a_wrong_request_names_its_cause(ctl):
    for words, cause in [
        (["open", "chess"], "There is no game 'chess'"),
        (["open", "plaza", "--set", "room=attic"], "There is no room 'attic'; try stadium, tag"),
        (["open", "plaza", "--set", "colour=red"], "colour: no such key"),
        (["open", "plaza", "--set", "seconds=soon"], "seconds: should be a valid integer"),
        (["open", "plaza", "--set", "seconds"], "'seconds' is not KEY=VALUE"),
        (["open", "plaza", "--bots", 101], "seats at most 100"),
        (["close", 12345], "There is no room 12345"),
        (["bench", "chess"], "choose from"),
    ]:
        result = ctl(*words)
        assert (result.exit_code > 0, result.stdout) == (True, "")
        assert cause in result.stderr


def test_without_a_daemon_it_says_so(tmp_path):
    result = gamedctl("--data", tmp_path, "status")
    assert result.exit_code == 1
    assert f"No gamed is running on {tmp_path}" in result.stderr


def test_the_benchmark_loads_a_daemon_of_its_own():
    program = [*GAMEDCTL]
    words = ["bench", "plaza", "--players", "3", "--seconds", "2", "--json"]
    figures = json.loads(subprocess.check_output([*program, *words], timeout=120))
    assert (figures["mode"], figures["players"]) == ("plaza", 3)
    for name in ("bytes_per_player_second", "updates_per_player_second", "walking_share", "rss_mb"):
        assert figures[name] > 0
    assert figures.keys() >= {
        "cpu_ms_per_player_second",
        "cpu_share",
        "update_gap_p99_ms",
        "tick_lateness_p99_ms",
        "reply_p99_ms",
    }


def test_a_listing_is_printed_in_an_ascii_locale():
    program = "from gamed.ctl.output import show_fields; show_fields({'name': 'Zo\\xeb'}, False)"
    environment = {"PYTHONIOENCODING": "ascii"}
    assert b"Zo" in subprocess.check_output([sys.executable, "-c", program], env=environment)


def test_the_version_is_the_daemons(ctl, daemon):
    assert ctl("--version").stdout == f"gamed {daemon.remote.ask('status')['version']}\n"
