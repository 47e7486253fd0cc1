"""
`python -m bench.checkpoint_cost`: what checkpoints add to the CPU of 200 Endgame players.

It runs `gamedctl bench` in turn on the daemon as it is, and on one that never writes them.
"""

import json
import subprocess
import sys
from statistics import median

PAIRS = 3

BENCH = """
import sys
from gamed.ctl import main, spawn
spawn.TWISTD = (*spawn.TWISTD[:2], sys.argv[1] + spawn.TWISTD[2])
main.main("bench endgame --players 200 --seconds 15 --json".split())
"""
WITHOUT = "from gamed.persistence.checkpoints import Checkpoints as C; C._schedule = bool; "


def cpu(change):
    figures = json.loads(subprocess.check_output([sys.executable, "-c", BENCH, change]))
    return figures["cpu_ms_per_player_second"]


if __name__ == "__main__":
    pairs = [(cpu(""), cpu(WITHOUT)) for _ in range(PAIRS)]
    kept, bare = map(median, zip(*pairs, strict=True))
    print(f"{kept} ms for each player-second, and {bare} without: {kept / bare - 1:.1%} more")
    print("each pair:", ", ".join(f"{one / other - 1:.1%}" for one, other in pairs))
