"""The client's rules of the first flight, and its forecast of a boost, run in node."""

import json
import subprocess
from pathlib import Path

from pydantic_core import to_json

from bundle import ESBUILD
from gamed.games.endgame.messages import Arena


def test_nobody_can_fail_the_first_flight_and_a_boost_lands_on_its_mark(rig):
    room = rig.open("endgame", seed="1", countdown_seconds="0")
    arena = to_json(rig.guest("Ada", room).last(Arena)).decode()
    build = [ESBUILD, Path(__file__).with_name("flight.ts"), "--bundle", f"--define:ARENA={arena}"]
    script = subprocess.run(build, check=True, stdout=subprocess.PIPE).stdout
    run = subprocess.run(["node"], input=script, check=True, stdout=subprocess.PIPE)
    flown = json.loads(run.stdout)

    assert 15 < flown["seconds"] < 45
    assert None not in flown["afterMashing"]
    assert flown["idleAdrift"] == "burnt"
    assert flown["boxMissed"] in ("adrift", "astray", "burnt")
    assert flown["shotOff"] in ("adrift", "astray", "burnt")
    assert len(flown["misses"]) > 5
    assert max(flown["misses"]) < 0.01
