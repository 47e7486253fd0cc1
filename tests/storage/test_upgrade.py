"""What the upgrade to bounded storage makes of release 0.1's database."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from storage import built, checkpoints, matches, pruning, rooms, waiting
from storage.engines.sqlite import Sqlite
from tests.rig import Rig, result_of

RELEASE = Path(__file__).parents[1] / "release/0.1/gamed.db"
CLOSED, OPEN, FENCING, ENDGAME = 10, 11, 13, 14  # Two built rooms, and two live matches.


@pytest.fixture
def old(path):
    shutil.copy(RELEASE, path)
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("PRAGMA foreign_keys = ON")
        yield db


def column(db, query, *values):
    return [value for (value,) in db.execute(query, values)]


def set_aside(db, room, under=None):
    """As that release did. Gives the snapshot, the steps and the recording."""
    (snapshot,) = column(db, "SELECT snapshot FROM checkpoints WHERE room = ?", room)
    steps = column(db, "SELECT steps FROM checkpoint_steps WHERE room = ? ORDER BY rowid", room)
    query = "SELECT part FROM checkpoint_recordings WHERE room = ? ORDER BY start"
    recording = b"".join(column(db, query, room))
    db.execute(
        "INSERT INTO unreadable_checkpoints VALUES (?, 'why', ?, ?, ?)",
        (under or room, snapshot, b"\n".join(steps), recording),
    )
    if not under:
        db.execute("DELETE FROM checkpoints WHERE room = ?", (room,))
    return snapshot, steps, recording


def test_the_totals_count_what_was_there(old, path):
    Sqlite(path).migrate()
    rated = column(old, "SELECT rated FROM matches")
    logs = "".join(column(old, "SELECT log FROM match_logs")).encode()
    files = b"".join(column(old, "SELECT file FROM recordings"))
    expected = rated.count(1), rated.count(0), len(logs), len(files)
    assert all(expected)
    assert old.execute("SELECT * FROM totals").fetchall() == [expected]


def test_profiles_show_the_public_matches_that_were_there(old, path):
    (player, public), *_ = old.execute("SELECT player, match FROM scores WHERE player").fetchall()
    old.execute("INSERT INTO matches VALUES (99, 'toy', 99, 'key', 0, NULL, 0)")
    old.execute("INSERT INTO scores VALUES (99, ?, '', 0, '', 0, 0, NULL, NULL)", (player,))
    Sqlite(path).migrate()
    found = {match.id for match in matches.of_player(old, player)}
    assert found & {public, 99} == {public}


def test_players_are_listed_for_the_rivals_that_they_had_met(old, path):
    pasts = {  # Each match's rival. None has been deleted, and one below 0 walked out.
        "Varied": [1, 2, 3, 1, 1],
        "Loyal": [1, 1, 1, 2, 2],
        "Farmer": [-1, -2, -3, -4, -1],
        "Bereft": [1, None, None, 1, 1],
        "Pruned": [1],
    }
    for player, (name, rivals) in enumerate(pasts.items(), 100):
        old.execute("INSERT INTO players VALUES (?1, ?2, ?2, 0, NULL)", (player, name))
        old.execute("INSERT INTO ratings VALUES (?, 'toy', 25, 8, 1040, 5, 5)", (player,))
        for rival in rivals:
            (match,) = column(
                old, "INSERT INTO matches VALUES (NULL, 'toy', 9, '', 7, 'a', 1) RETURNING id"
            )
            rows = (match, player, "a", False), (match, rival and abs(rival), "b", (rival or 0) < 0)
            old.executemany("INSERT INTO scores VALUES (?, ?, '', 0, ?, 0, ?, NULL, NULL)", rows)
    board = result_of(Rig(path.parent).api.history.leaderboard("toy", 0))
    assert [row["name"] for row in board] == ["Varied", "Bereft", "Pruned"]
    assert column(old, "SELECT rival FROM rivals WHERE player = 101") == [1, 2]


def test_shared_rooms_keep_their_order(old, path):
    old.execute("INSERT INTO players VALUES (99, 'Zed', 'zed', 0, NULL)")
    old.execute("INSERT INTO room_friends SELECT id, 99, 0 FROM built_rooms")
    old.execute("UPDATE built_rooms SET saved_at = id")
    Sqlite(path).migrate()
    assert [row[0] for row in built.listings(old, 99, 0)[1]] == [OPEN, CLOSED]


def test_an_old_guest_counts_as_seen_at_the_upgrade(old, path):
    old.execute("INSERT INTO players VALUES (99, 'Zed', 'zed', 0, NULL)")
    (before,) = column(old, "SELECT unixepoch()")
    Sqlite(path).migrate()
    pruning.guests(old, 98, before, before, ())
    assert 99 in column(old, "SELECT id FROM players")


def test_unreadable_checkpoints_wait_whole_and_come_back(old, path):
    step = "INSERT INTO checkpoint_steps VALUES (?, CAST(? AS BLOB))"
    (last,) = column(
        old, "SELECT CAST(snapshot AS TEXT) ->> 'seconds' FROM checkpoints WHERE room = ?", FENCING
    )
    old.executemany(step, [(FENCING, f"[{last + 5 + n}]") for n in range(3)])
    before = {room: set_aside(old, room) for room in (FENCING, ENDGAME)}
    Sqlite(path).migrate()
    after = {c.room: (c.snapshot, c.steps, c.recording) for c in checkpoints.load(old) if c.waiting}
    assert after == before
    assert [each.game for each in waiting.listing(old)] == ["fencing", "endgame"]
    assert not column(old, "SELECT name FROM sqlite_schema WHERE name LIKE 'unreadable%'")
    assert Rig(path.parent).directory.rooms.keys() >= {FENCING, ENDGAME}


def test_one_whose_id_may_have_been_used_since_gets_a_fresh_id(old, path):
    (first,) = column(old, "SELECT next FROM room_ids")
    (standing,) = column(old, "SELECT min(id) FROM standing_rooms")
    for under in (standing, CLOSED, OPEN, ENDGAME, 77, 77):
        set_aside(old, OPEN, under)
    Sqlite(path).migrate()
    assert [each.room for each in waiting.listing(old)] == [*range(first, first + 6)]
    assert rooms.reserve_ids(old, 1)[0] == first + 6
