"""
`python -m bench.long_history`: what listings and pruning cost in a large database.

A real daemon is asked over loopback. There are 100,000 public matches, two against two among 20,000
players, all rated and recorded, and one player is in every tenth. A million private matches of that
player follow them. Of 100,000 built rooms, 5,000 have that player as a friend.
"""

import socket
import sqlite3
from contextlib import closing
from functools import partial
from hashlib import sha256
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep, time
from urllib.parse import urlsplit
from urllib.request import urlopen

from gamed.admin.statistics import p99_ms
from gamed.ctl.spawn import Spawned
from gamed.persistence.results import SaveResult
from gamed.service.datafolder import DATABASE
from protocols.building import BrowseBuilt, BuiltRooms
from protocols.messages import Hello, Welcome
from protocols.vocabulary import encode, type_of
from storage import built, players, pruning, ratings
from storage.built import Deed, Friend
from storage.engines.sqlite import Sqlite
from storage.matches import Match, ScoreRow

MATCHES, PRIVATE_MATCHES = 100_000, 1_000_000
PLAYERS = 20_000
ROOMS, SHARED_ROOMS = 100_000, 5000
REQUESTS = 200
BUSY_ROOM = 10**6
SETTINGS = f"""
limits.exempt_addresses = ["127.0.0.0/8"]
limits.stored_unrated_matches = {PRIVATE_MATCHES}
"""
ROUTES = {
    "the first page of a leaderboard": "leaderboard/endgame",
    "its last page": f"leaderboard/endgame?page={ratings.PAGES - 1}",
    "the busiest player's profile": "players/p1",
    "another's": "players/p2",
    "the latest matches": "matches",
    "with the key": "matches?key=secret",
    "with the room, and no key": f"matches?room={BUSY_ROOM}",
    "with both, half way down": f"matches?room={BUSY_ROOM}&key=secret&before=500000",
}
BUILT_PAGES = 0, built.PUBLIC_ROOMS // built.PAGE - 1, 65535


def fill(db):
    random = Random(1)
    for number in range(1, PLAYERS + 1):
        name = f"p{number}"
        players.create(db, name, name, sha256(name.encode()).digest(), time())
    for room in range(MATCHES):
        four = [1] * (room % 10 == 0) + random.sample(range(2, PLAYERS + 1), 4)
        teams = zip(four, ("red", "red", "blu", "blu"), strict=False)
        rows = [ScoreRow(player, f"p{player}", False, team, 3) for player, team in teams]
        match = Match("endgame", room, time(), rows, random.choice(["red", "blu"]), rated=True)
        SaveResult(match, "", None, bytes(2000)).apply(db)
    db.execute(  # Through `record` these would take minutes.
        "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers LIMIT ?)"
        " INSERT INTO matches (game, room, room_key, finished_at, rated)"
        " SELECT 'endgame', ?, 'secret', ?, 0 FROM numbers",
        (PRIVATE_MATCHES, BUSY_ROOM, time()),
    )
    db.execute(
        "INSERT INTO scores (match, player, name, bot, team, score)"
        " SELECT id, 1, 'p1', 0, 'red', 3 FROM matches WHERE room_key = 'secret'"
    )
    for room in range(BUSY_ROOM + 1, BUSY_ROOM + 1 + ROOMS):
        deed = Deed(room, "plaza", 2 + room % (PLAYERS - 1), "", "Den", "everyone", "")
        built.create(db, deed, bytes(1000), time())
        if room % (ROOMS // SHARED_ROOMS) == 0:
            built.befriend(db, room, 1, Friend("p1", False), "")


def report(name, work, pause=0):
    times = []
    for _ in range(REQUESTS):
        before = perf_counter()
        work()
        times.append(perf_counter() - before)
        sleep(pause)
    print(f"{name}: median {median(times) * 1000:.1f} ms, p99 {p99_ms(times)} ms")


def get(url):
    with urlopen(url) as response:
        response.read()


def ask(stream, command, answer):
    payload = encode(command)
    stream.write(len(payload).to_bytes(4) + payload)
    stream.flush()
    payload = b""  # A command may have the number of its answer.
    while type_of(payload) != answer.type:
        payload = stream.read(int.from_bytes(stream.read(4)))
        assert payload, "the daemon closed the connection"


def browse(daemon):
    address = urlsplit(daemon.tcp)
    with socket.create_connection((address.hostname, address.port), timeout=10) as connection:
        stream = connection.makefile("rwb")
        ask(stream, Hello(key="p1"), Welcome)
        for page in BUILT_PAGES:
            asking = partial(ask, stream, BrowseBuilt(page), BuiltRooms)
            report(f"page {page} of the built rooms", asking, pause=0.02)  # The message rate.


def prune(db, chunk, *bounds):
    with db:
        assert chunk(db, *bounds)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        (data := Path(folder, "data")).mkdir(mode=0o700)
        Sqlite(data / DATABASE).migrate()
        with closing(sqlite3.connect(data / DATABASE)) as db:
            db.executescript("PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY")
            with db:
                fill(db)
            with Spawned(Path(folder), SETTINGS) as daemon:
                for name, route in ROUTES.items():
                    report(name, partial(get, f"{daemon.http}/api/{route}"))
                browse(daemon)
            report("pruning a chunk of recordings", partial(prune, db, pruning.recordings, 0, 0))
            report("of rated matches", partial(prune, db, pruning.matches, True, 0))
            report("of unrated matches", partial(prune, db, pruning.matches, False, 0))
