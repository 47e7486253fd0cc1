"""
`python -m bench.versus [TABLE]...`: what a player costs, beside Colyseus if it is there.

The tables are `cost` (200 to 1,000 Endgame players), `scale` (1,000 of each game), and `capacity`.
"""

import json
import os
import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from rich.table import Table

from gamed.ctl.bench import SETTINGS
from gamed.ctl.output import console
from gamed.ctl.spawn import Spawned

PEER = Path(os.environ.get("GAMED_PEER", Path(__file__).parents[2] / "shared/peer/run"))
GAMEDCTL = [sys.executable, "-c", "from gamed.ctl.main import main; main()"]
SECONDS = "10"
CPU, UPDATES = "cpu_ms_per_player_second", "updates_per_player_second"
STEP_PLAYERS = 200


def figures_of(*command):
    return json.loads(subprocess.check_output([*map(str, command)], stderr=subprocess.DEVNULL))


def own_load(game, players):
    words = ["bench", game, "--players", players, "--seconds", SECONDS, "--json"]
    return figures_of(*GAMEDCTL, *words)


def outside_load(players):
    """From the peer's client, which shares no code with gamed."""
    with TemporaryDirectory() as folder, Spawned(Path(folder), SETTINGS) as daemon:
        return figures_of(PEER, "gamed", players, SECONDS, daemon.process.pid, daemon.websocket)


def servers():
    if not PEER.exists():
        return {"gamed": partial(own_load, "endgame")}
    return {
        "gamed": outside_load,
        "packed": lambda players: figures_of(PEER, "packed", players, SECONDS),
    }


def show(title, columns):
    table = Table("", *columns, title=title, box=None)
    for key in dict.fromkeys(key for figures in columns.values() for key in figures):
        if key != "mode":
            table.add_row(key, *(str(figures.get(key, "-")) for figures in columns.values()))
    screen = console()
    screen.width = max(screen.width, 120)
    screen.print(table)


def with_spread(values):
    middle, least, most = median(values), min(values), max(values)
    return f"{middle:g}" if least == most else f"{middle:g} ({least:g} to {most:g})"


def show_alternating(runs, columns, players):
    rounds = [{name: run(players) for name, run in columns.items()} for _ in range(runs)]
    for each in rounds if "packed" in columns else ():
        each["gamed"]["cpu_against_packed"] = round(each["gamed"][CPU] / each["packed"][CPU], 2)
    summary = {
        name: {k: with_spread([each[name][k] for each in rounds]) for k in figures if k != "mode"}
        for name, figures in rounds[0].items()
    }
    show(f"Medians of {runs} alternating runs, with the least and the most", summary)


def cost():
    for players in (200, 600, 1000):
        show_alternating(5, servers(), players)


def scale():
    games = ("plaza", "fencing", "endgame")
    show_alternating(3, {game: partial(own_load, game) for game in games}, 1000)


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
