"""No query costs more as the database grows. Costs are counted in steps of SQLite's machine."""

import sqlite3
from contextlib import closing

import pytest

from storage import (
    achievements,
    bans,
    built,
    friends,
    keys,
    mail,
    matches,
    players,
    pruning,
    ratings,
    recordings,
    reports,
    rivals,
    search,
)
from storage.built import Deed, Friend
from storage.engines.sqlite import Sqlite
from storage.matches import Match, ScoreRow
from storage.ratings import Rating
from storage.rivals import Rival

ADA, BO, CY, DEN = 1, 2, 3, 1
SMALL = 2500  # Past every bound but the leaderboard's, which is given four times as many rows.
ROW = ScoreRow(ADA, "p1", False, "red", 1)
PUBLIC, PRIVATE = Match("toy", 10**6, 0, [ROW]), Match("toy", 10**6, 0, [ROW], rated=True)


def fill(db, size):
    """
    Ada's public matches lie behind her private ones in the same room, and she is a friend of every
    built room. Every match has a tiny log and recording. Nobody is listed in the game "new".
    """
    for number in range(1, 5 * size):
        players.create(db, f"p{number}", f"p{number}", number.to_bytes(4), 0)
        ratings.save(db, number, "toy", Rating(0, 0, number % 1000, 1, 1, listed=True))
        ratings.save(db, number, "new", Rating(0, 0, 1, 1, 1))
    for number in range(size):
        rivals.save(db, ADA, "toy", [Rival(number, "", number, 1)])
    for number in range(1, size):
        matches.record(db, PUBLIC, "", "log", b"file")
        deed = Deed(number, "toy", number + CY, "", "Den", "everyone", "")
        built.create(db, deed, b"{}", number)
        built.befriend(db, number, ADA, Friend("", False), "")
    for number in range(1, size):  # A raid, which would otherwise top each list.
        pest = players.create(db, f"a{number}", f"a{number}", b"a%d" % number, 0).id
        ratings.save(db, pest, "toy", Rating(0, 0, 2000, 1, 1, listed=True))
        built.create(
            db, Deed(2 * 10**6 + number, "toy", pest, "", "Den", "everyone", ""), b"", 10**5
        )
        bans.add(db, bans.Ban("", pest, None, ""))
    for _ in range(size):
        matches.record(db, PRIVATE, "key", "log", b"file")
        matches.record(db, Match("toy", DEN, 0, [ScoreRow(CY, "p3", False, "red", 1)]), "den")
    fill_community(db, size)


def fill_community(db, size):
    """Ada has a long thread with Cy, and a line waiting from each of many others."""
    for number in range(300):
        mail.add(db, *((ADA, CY), (CY, ADA))[number % 2], "hi", 0, False, 500)
    for other in range(100, 100 + size // 10):
        mail.add(db, other, ADA, "hi", 0, True, 500)
        reports.file(db, reports.Target(other, "", []), ADA, "spam", "", 0, 10**6)
        for pair in ((other, other + 1), (other + 1, other), (other, other + 2)):
            friends.ask(db, *pair, 0, 200, 100, True)


@pytest.fixture(scope="module")
def databases(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sizes")
    Sqlite(small := folder / "small.db").migrate()
    Sqlite(large := folder / "large.db").migrate()
    with closing(Sqlite(small).connect()) as first, closing(Sqlite(large).connect()) as second:
        for db, size in ((first, SMALL), (second, 2 * SMALL)):
            db.execute("PRAGMA cache_size = 20000")
            db.begin()
            fill(db, size)
            db.commit()
        yield first, second


def steps(db, work, *arguments):
    taken = []
    db.begin()
    db.set_progress_handler(lambda: taken.append(1), 1)
    work(db, *arguments)
    db.set_progress_handler(None, 1)
    db.rollback()
    return len(taken)


@pytest.mark.parametrize(
    "call",
    [
        *(
            (matches.latest, room, key, before)
            for room in (None, PUBLIC.room, 7)
            for key in ("", "key", "wrong")
            for before in (None, 200, 2**40)
        ),
        (matches.of_player, ADA),
        (matches.of_player, CY),
        (matches.by_id, 5, ""),
        (matches.last_of_room, PUBLIC.room),
        (matches.record, PUBLIC, "", "log", b"file"),
        (matches.record, Match("toy", DEN, 0, [ROW]), "den"),
        *((built.listings, player, page) for player in (ADA, BO) for page in (0, 99, 65535)),
        (built.arrange, DEN, "Den", "link", "another"),
        (built.save_blueprint, DEN, "Den", b"{}", 1),
        (built.deed_of, DEN),
        (built.count, ADA),
        (built.delete, DEN, None),
        *((ratings.leaders, "toy", page) for page in (0, ratings.PAGES - 1, 2**40)),
        (ratings.leaders, "new", 0),
        (search.players, "a"),
        (bans.add, bans.Ban("", BO, None, "")),
        (rivals.of_player, ADA, "toy"),
        (rivals.save, ADA, "toy", [Rival(10**6, "", 10**6, 1)]),
        (players.by_name, "p1"),
        (players.note_visit, ADA.to_bytes(4), 10**6),
        (players.delete, BO),
        (keys.add, ADA, None, b"new", 1),
        (achievements.of_player, ADA),
        (recordings.read, 5, 0, 10),
        *((search.players, start, banned) for start in ("p", "q") for banned in (False, True)),
        (friends.circle, 200),
        (friends.ask, 200, 300, 0, 200, 100, True),
        (friends.end, 200, 201),
        (mail.footing, ADA, CY),
        (mail.add, ADA, CY, "hi", 0, False, 100),
        (mail.before, ADA, CY, mail.END, mail.PAGE),
        (mail.around, ADA, 150, 10),
        (mail.threads, ADA, mail.END, mail.PAGE),
        (mail.take_waiting, ADA),
        (mail.remove, 400),
        (mail.set_friends_only, ADA, True),
        (mail.MarkRead(ADA, 200, mail.END).apply,),
        (players.delete, 200),
        (ratings.courses, ADA),
        *((reports.page, 1, closed, None, None) for closed in (False, True)),
        *((pruning.messages, 0, most) for most in (0, 10**9)),
        *((pruning.friend_requests, before) for before in (0, 1)),
        (pruning.used_bytes,),
        *((pruning.recordings, 0, most) for most in (0, 10**9)),
        *((pruning.logs, most) for most in (0, 10**9)),
        *((pruning.matches, rated, most) for rated in (False, True) for most in (0, 10**9)),
        (pruning.guests, 0, 1, 1, ()),
    ],
    ids=lambda call: f"{call[0].__module__}.{call[0].__name__}{call[1:]!r:.40}",
)
def test_twice_the_rows_cost_no_more(databases, call):
    small, large = (steps(db, *call) for db in databases)
    assert large <= small * 1.05


def test_a_profile_finds_public_matches_behind_any_number_of_private_ones(databases):
    found = [match.id for match in matches.of_player(databases[0], ADA)]
    assert found == [*range(SMALL - 1, SMALL - 1 - matches.HISTORY, -1)]


def test_a_built_room_keeps_its_latest_matches(databases):
    kept = databases[0].execute("SELECT count(*), max(id) FROM matches WHERE room = ?", (DEN,))
    assert kept.fetchone() == (matches.BUILT_ROOM_MATCHES, 3 * SMALL - 1)


def test_the_last_pages_are_whole_and_nothing_follows_them(databases):
    db, last = databases[0], built.PUBLIC_ROOMS // built.PAGE - 1
    assert [len(ratings.leaders(db, "toy", page)) for page in (199, 200)] == [ratings.PAGE, 0]
    pages = [built.listings(db, BO, page)[2] for page in (last - 1, last, last + 1)]
    assert [len(page) for page in pages] == [built.PAGE + 1, built.PAGE, 0]
    assert pages[1][-1][0] == SMALL - built.PUBLIC_ROOMS


def test_a_shared_room_goes_to_the_top_when_it_is_saved(databases):
    with closing(sqlite3.connect(":memory:")) as db:
        databases[0].backup(db)
        built.save_blueprint(db, 7, "Den", b"{}", 10**6)
        assert [row[0] for row in built.listings(db, ADA, 0)[1][:2]] == [7, SMALL - 1]
