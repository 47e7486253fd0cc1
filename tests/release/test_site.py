"""
A site that ran release 0.1 is upgraded. `0.1-site` has the data folder as that daemon left it when
killed, what it had answered just before, and that release's Python client and example game.
"""

import json
import os
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from urllib.request import urlopen

from gamed.ctl.spawn import Spawned

HERE = Path(__file__).parent
THEN = json.loads((HERE / "0.1-site/site.json").read_text())


def has_all_of(now, then):
    """An answer may have gained fields."""
    if isinstance(then, dict):
        return all(has_all_of(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(has_all_of, now, then))
    return now == then


def test_its_data_opens_whole_and_its_programs_still_work(tmp_path, monkeypatch):
    for archive in HERE.glob("0.1-site/*.tar.gz"):
        subprocess.check_call(["tar", "--extract", "--file", archive, "--directory", tmp_path])
    monkeypatch.setenv("PYTHONPATH", str(game := tmp_path / "examples/fourfall"))

    def get(path, read=json.loads):
        with urlopen(f"{daemon.http}/api/{path}") as response:
            return read(response.read())

    with Spawned(tmp_path, "games.plaza.standing_bots = false") as daemon:
        assert has_all_of(get("matches"), THEN["matches"])
        replays = [get(f"matches/{match['id']}/replay", sha256) for match in THEN["matches"]]
        assert [replay.hexdigest() for replay in replays] == THEN["replays"]
        assert {room["name"] for room in get("rooms")} >= {*THEN["standing"]}
        assert get(f"rooms/{THEN['built']}/deed")["name"] == "Ada's yard"
        assert get(f"rooms/{THEN['fencing']}/state")["claimed"] >= THEN["claimed"] > 0
        assert daemon.remote.ask("open", game="fencing", options={"puzzle": "Club night"}, bots=2)

        words = [HERE / "old_client.py", daemon.websocket, daemon.tcp, THEN["bo"], THEN["first"]]
        old = os.environ | {"PYTHONPATH": f"{tmp_path}:{game}"}
        said = subprocess.check_output([sys.executable, *words], env=old, text=True)
        client, match, *columns = said.split()
        assert (Path(client), columns) == (tmp_path / "protocols/client.py", ["4", "3"])
        assert get(f"matches/{match}")["room"] == THEN["fourfall"]
    assert "Traceback" not in daemon.log.read_text()
