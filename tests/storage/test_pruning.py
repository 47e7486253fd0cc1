import pytest

from storage import achievements, bans, built, matches, players, pruning, ratings, teams
from storage.bans import Ban
from storage.built import Deed, Friend
from storage.matches import Match, ScoreRow
from storage.ratings import Rating

ADA, BO = 1, 2


def record(db, rated=False, log=None, recording=None, player=None):
    row = ScoreRow(player, "Someone", not player, "red", 1)
    matches.record(db, Match("toy", 99, 5, [row], rated=rated), "", log, recording)


def ids(db, table):
    return [row[0] for row in db.execute(f"SELECT * FROM {table} ORDER BY 1")]


def chunks(db, prune, *bounds):
    count = 1
    while prune(db, *bounds):
        count += 1
    return count


def test_unrated_matches_push_out_only_their_own_kind(db):
    for rated in [True] * 3 + [False] * 60:
        record(db, rated, "log", b"file")
    assert chunks(db, pruning.matches, False, 2) == 3
    assert chunks(db, pruning.matches, True, 2) == 1
    for table in ("matches", "scores", "match_logs", "recordings"):
        assert ids(db, table) == [2, 3, 62, 63]
    assert db.execute("SELECT * FROM totals").fetchall() == [(2, 2, 4 * 3, 4 * 4)]


def test_the_oldest_logs_go_by_their_bytes_and_leave_their_matches(db):
    for _ in range(4):
        record(db, log="é" * 5)
    chunks(db, pruning.logs, 29)
    assert (ids(db, "match_logs"), ids(db, "matches")) == ([3, 4], [1, 2, 3, 4])


def test_a_chunk_of_large_rows_is_short_and_frees_their_pages(db):
    empty = pruning.used_bytes(db)
    for _ in range(3):
        record(db, recording=bytes(2 * pruning.CHUNK_BYTES))
    assert pruning.used_bytes(db) > 6 * pruning.CHUNK_BYTES
    assert (pruning.recordings(db, 0, 0), ids(db, "recordings")) == (True, [2, 3])
    chunks(db, pruning.recordings, 0, 0)
    assert pruning.used_bytes(db) < empty + pruning.CHUNK_BYTES / 2


def den_of(db, owner):
    built.create(db, Deed(1, "toy", owner, "", "Den", "everyone", ""), b"{}", 0)


def befriended(db):
    den_of(db, BO)
    built.befriend(db, 1, ADA, Friend("", False), "")


TIES = {
    "a password": lambda db: players.reset_password(db, ADA, "hash"),
    "a match": lambda db: record(db, player=ADA),
    "a rating": lambda db: ratings.save(db, ADA, "toy", Rating(0, 0, 0, 1, 1)),
    "an achievement": lambda db: achievements.advance(db, ADA, "toy", "x"),
    "a built room": lambda db: den_of(db, ADA),
    "a friendship": befriended,
    "a team": lambda db: teams.join(db, ADA, "key", "toy", 0),
    "a ban": lambda db: bans.add(db, Ban("Ada", ADA, None, "")),
    "a block of their own": lambda db: players.set_block(db, ADA, BO, True),
    "another's block": lambda db: players.set_block(db, BO, ADA, True),
}


@pytest.mark.parametrize("tie", TIES)
def test_an_idle_guest_with_something_to_lose_stays(db, tie):
    for name, now in (("ada", 0), ("bo", 100), ("cy", 0)):
        players.create(db, name, name, name.encode(), now)
        players.save_profile(db, players.by_name(db, name).id, "toy", "{}")
    TIES[tie](db)
    assert pruning.guests(db, 0, 100, 50, ()) == 3
    assert ids(db, "players") == ids(db, "profiles") == [ADA, BO]
