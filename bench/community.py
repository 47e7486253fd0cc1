"""
`python -m bench.community`: what friends, messages and reports cost on a large server.

There are 100,000 players, a million private messages and 10,000 reports of five complaints each.
One player has 200 friends, and a thread of 500 lines with each. A real daemon is asked over
loopback. Then, in the whole core without sockets, someone with 20 friends in the lobby comes online
and goes again, while everyone there follows their own friends.
"""

import socket
import sqlite3
from contextlib import closing
from functools import partial
from hashlib import sha256
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time, time
from urllib.parse import urlsplit

from bench.lobby_crowd import Counted, Timers
from bench.long_history import ask, get, report
from gamed.ctl.spawn import Spawned
from gamed.service.datafolder import DATABASE
from gamed.social.friend_lists import BATCH_SECONDS
from protocols import friends
from protocols.messages import Hello, Welcome
from storage import keys
from storage.engines.sqlite import Sqlite
from tests.rig import ADDRESS, Rig

PLAYERS, MESSAGES, REPORTS = 100_000, 1_000_000, 10_000
FRIENDS, THREAD = 200, 500  # Of player 1, who has as many as are allowed.
NEIGHBOURS = 10  # In the lobby, everyone is friends with this many on each side.
LOBBIES, FIRST_IN_LOBBY = (200, 2000), 1000
RUNS, TURNS = 5, 100
SETTINGS = f"""
limits.exempt_addresses = ["127.0.0.0/8", "{ADDRESS}"]
limits.silence_seconds = 10000
limits.message_days = 10000
"""


def fill(db):
    def insert(rows, statement):
        db.execute(
            "WITH RECURSIVE numbers (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers"
            f" LIMIT {rows}) INSERT INTO {statement}",
            {"now": time()},
        )

    insert(
        PLAYERS,
        "players (name, folded_name, created_at, seen_at)"
        " SELECT 'p' || (n + 1), 'p' || (n + 1), :now, :now FROM numbers",
    )
    lobby = range(FIRST_IN_LOBBY, FIRST_IN_LOBBY + max(LOBBIES))
    for player in (1, *lobby):
        keys.add(db, player, None, sha256(f"p{player}".encode()).digest(), time())
    pairs = [(1, 2 + n) for n in range(FRIENDS)]
    pairs += [(player, player + 1 + n) for player in lobby for n in range(NEIGHBOURS)]
    db.executemany("INSERT INTO friends VALUES (?1, ?2), (?2, ?1)", pairs)

    # Every tenth is player 1's, so that each of their threads is spread over the whole table.
    every = MESSAGES // (FRIENDS * THREAD)
    one = f"iif(n % {every}, 2 + n % {PLAYERS - 2}, 1)"
    other = f"iif(n % {every}, 3 + n % {PLAYERS - 2}, 2 + n / {every} % {FRIENDS})"
    turn = f"n / {every * FRIENDS} % 2"
    insert(
        MESSAGES,
        f"messages SELECT NULL, iif({turn}, {one}, {other}), iif({turn}, {other}, {one}), :now,"
        " 'Shall we play another, or is it too late for you now? ' || n, 0 FROM numbers",
    )
    for sides in ("sender, recipient", "recipient, sender"):
        db.execute(
            f"INSERT INTO threads SELECT {sides}, max(id), 0 FROM messages"
            " GROUP BY sender, recipient"
            " ON CONFLICT DO UPDATE SET latest = max(latest, excluded.latest)"
        )

    insert(
        REPORTS,
        "reports (player, room, opened_at, changed_at, outcome)"
        " SELECT 5000 + n, 0, :now, :now, iif(n % 10, 'dismissed', NULL) FROM numbers",
    )
    insert(
        5 * REPORTS,
        "complaints (report, reporter, subject, at, offence, note, room_name, evidence)"
        " SELECT 1 + n / 5, 2 + n, '', :now, 'spam', '', '',"
        " json_array(json_array(n, :now, 'lobby', 2, printf('%.1000c', 'x'))) FROM numbers",
    )


def ask_daemon(daemon):
    daemon.remote.ask("ticket", name="Newcomer")  # It waits until a first start has read the names.
    report("a search", partial(get, f"{daemon.http}/api/players?q=p5"))
    report("a page of reports", partial(daemon.remote.ask, "reports"))
    address = urlsplit(daemon.tcp)
    with socket.create_connection((address.hostname, address.port), timeout=10) as connection:
        stream = connection.makefile("rwb")
        ask(stream, Hello(key="p1"), Welcome)
        for name, command, answer in (
            ("a list of 200 friends", friends.BrowseFriends(), friends.Friends),
            ("a page of threads", friends.BrowseThreads(), friends.Threads),
            ("a page of a thread", friends.BrowseThread(2), friends.ThreadPage),
        ):
            report(name, partial(ask, stream, command, answer), pause=0.02)  # The message rate.


def come_online(rig, player):
    visitor = Counted(rig, ADDRESS)
    for command in (Hello(key=f"p{player}"), friends.BrowseFriends(), friends.BrowseThreads()):
        visitor.send(command)
    return visitor


def cost_of_a_visit(rig, player):
    """In microseconds, and in messages sent."""
    before, Counted.sent = process_time(), 0
    for _ in range(TURNS):
        visitor = come_online(rig, player)
        rig.clock.advance(BATCH_SECONDS)
        visitor.cut()
        rig.clock.advance(BATCH_SECONDS)
    return (process_time() - before) / TURNS * 1e6, Counted.sent / TURNS


def watch_lobby(folder):
    rig, crowd, guest = Rig(folder, SETTINGS, Timers()), {}, FIRST_IN_LOBBY + 100
    for size in LOBBIES:
        for player in set(range(FIRST_IN_LOBBY, FIRST_IN_LOBBY + size)) - {guest, *crowd}:
            crowd[player] = come_online(rig, player)
        rig.clock.advance(BATCH_SECONDS)
        runs = [cost_of_a_visit(rig, guest) for _ in range(RUNS)]
        cost, sent = map(median, zip(*runs, strict=True))
        print(f"a visit with {size} in the lobby: {cost:.0f} microseconds and {sent:.0f} messages")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        (data := Path(folder, "data")).mkdir(mode=0o700)
        Sqlite(data / DATABASE).migrate()
        with closing(sqlite3.connect(data / DATABASE)) as db, db:
            db.execute("PRAGMA cache_size = -500000")
            fill(db)
        with Spawned(Path(folder), SETTINGS) as daemon:
            ask_daemon(daemon)
        watch_lobby(data)
