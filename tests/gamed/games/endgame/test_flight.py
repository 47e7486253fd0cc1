"""The client's rules of the first flight, and its forecast of a boost, run in node."""

import json
import subprocess
from pathlib import Path

from pydantic_core import to_json

from bundle import ESBUILD
from gamed.games.endgame.messages import Arena


def test_nobody_can_fail_the_first_flight_and_a_boost_lands_on_its_mark(rig):
    rooms = [rig.open("endgame", seed=str(seed), countdown_seconds="0") for seed in range(1, 21)]
    pilots = [rig.guest(f"Ada{n}", room, f"192.0.2.{n + 1}") for n, room in enumerate(rooms)]
    script = b"const ARENAS = %b;" % to_json([pilot.last(Arena) for pilot in pilots])
    build = [ESBUILD, Path(__file__).with_name("flight.ts"), "--bundle"]
    script += subprocess.run(build, check=True, stdout=subprocess.PIPE).stdout
    run = subprocess.run(["node"], input=script, check=True, stdout=subprocess.PIPE)
    flown = json.loads(run.stdout)

    assert 15 < flown["seconds"] < 45
    assert None not in flown["afterMashing"]
    assert flown["idleAdrift"] == "burnt"
    assert flown["boxMissed"] in ("adrift", "astray", "burnt")
    assert flown["shotOff"] in ("adrift", "astray", "burnt")
    for misses in flown["misses"]:
        assert len(misses) > 5
        assert max(misses) < 0.01
