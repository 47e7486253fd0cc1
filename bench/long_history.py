"""
`python -m bench.long_history`: how long a leaderboard page and a profile take with 100,000 matches.

A real daemon is asked over loopback HTTP. The matches are two against two among 20,000 players,
all rated and recorded, and one player is in every tenth.
"""

import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, time
from urllib.request import urlopen

from gamed.ctl.spawn import Spawned
from gamed.datafolder import DATABASE
from gamed.ratings import rerate
from gamed.statistics import p99_ms
from storage import matches, players, ratings
from storage.matches import Match, ScoreRow
from storage.schema import migrate

MATCHES = 100_000
PLAYERS = 20_000
REQUESTS = 200
ROUTES = {
    "the first page of a leaderboard": "leaderboard/endgame",
    "its last page": f"leaderboard/endgame?page={PLAYERS // ratings.PAGE - 1}",
    "the busiest player's profile": "players/p1",
    "another's": "players/p2",
}


def fill(path):
    random = Random(1)
    migrate(path)
    with closing(sqlite3.connect(path)) as db, db:
        for number in range(1, PLAYERS + 1):
            players.create(db, f"p{number}", f"p{number}", number.to_bytes(4), time())
        for room in range(MATCHES):
            four = [1] * (room % 10 == 0) + random.sample(range(2, PLAYERS + 1), 4)
            teams = zip(four, ("red", "red", "blu", "blu"), strict=False)
            rows = [ScoreRow(player, f"p{player}", False, team, 3) for player, team in teams]
            match = Match("endgame", room, time(), rows, random.choice(["red", "blu"]), rated=True)
            matches.record(db, match, "", None, bytes(2000), rerate)


def seconds_to_get(url):
    before = perf_counter()
    with urlopen(url) as response:
        assert len(response.read()) > 1000
    return perf_counter() - before


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        (data := Path(folder, "data")).mkdir(mode=0o700)
        fill(data / DATABASE)
        with Spawned(Path(folder)) as daemon:
            for name, route in ROUTES.items():
                times = [seconds_to_get(f"{daemon.http}/api/{route}") for _ in range(REQUESTS)]
                print(f"{name}: median {median(times) * 1000:.1f} ms, p99 {p99_ms(times)} ms")
