"""
`python -m bench.versus [TABLE]...`: what a player costs, beside Colyseus if it is there.

The tables are `cost` (200 Endgame players), `scale` (each game at 100 and 1,000), and `capacity`.
"""

import json
import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median

from rich.table import Table

from gamed.ctl.output import console

PEER = Path(__file__).parents[2] / "shared/peer/run"
GAMEDCTL = [sys.executable, "-c", "from gamed.ctl.main import main; main()"]
RUNS, SECONDS = 3, "10"
CPU, UPDATES = "cpu_ms_per_player_second", "updates_per_player_second"
STEP_PLAYERS = 200


def gamed(game, players):
    words = ["bench", game, "--players", str(players), "--seconds", SECONDS, "--json"]
    return json.loads(subprocess.check_output([*GAMEDCTL, *words]))


def peer(mode, players):
    command = [PEER, mode, str(players), SECONDS]
    return json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))


def servers():
    modes = ("packed", "schema") if PEER.exists() else ()
    return {"gamed": partial(gamed, "endgame"), **{mode: partial(peer, mode) for mode in modes}}


def show(title, columns):
    table = Table("", *columns, title=title, box=None)
    for key in dict.fromkeys(key for figures in columns.values() for key in figures):
        if key != "mode":
            table.add_row(key, *(str(figures.get(key, "-")) for figures in columns.values()))
    screen = console()
    screen.width = max(screen.width, 120)
    screen.print(table)


def cost():
    rounds = [{name: run(200) for name, run in servers().items()} for _ in range(RUNS)]
    medians = {
        name: {key: median(each[name][key] for each in rounds) for key in figures}
        for name, figures in rounds[0].items()
    }
    for figures in medians.values() if "packed" in medians else ():
        figures["cpu_against_packed"] = round(figures[CPU] / medians["packed"][CPU], 2)
    show(f"Medians of {RUNS} alternating runs", medians)


def scale():
    sizes = [(game, players) for game in ("plaza", "fencing", "endgame") for players in (100, 1000)]
    show("One run each", {f"{game} {players}": gamed(game, players) for game, players in sizes})


def most_players(run):
    """It doubles until it fails, and then halves the gap."""
    held, failed, best = 0, None, {}
    while not failed or failed - held > STEP_PLAYERS:
        players = (held + failed) // 2 if failed else 2 * held or 4 * STEP_PLAYERS
        try:
            figures = run(players)
        except subprocess.CalledProcessError:
            figures = {UPDATES: 0}
        if figures[UPDATES] >= 19 and figures["cpu_share"] <= 1:
            held, best = players, figures
        else:
            failed = players
    return best


def capacity():
    columns = {name: most_players(run) for name, run in servers().items()}
    show("The most players at 19 updates a second, within one core", columns)


if __name__ == "__main__":
    tables = {"cost": cost, "scale": scale, "capacity": capacity}
    for name in sys.argv[1:] or tables:
        tables[name]()
