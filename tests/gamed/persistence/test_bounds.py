"""What the daemon removes from its database, and what it refuses to add."""

import pytest

from gamed.persistence.pruning import ROUND_SECONDS
from protocols.building import Arrange, Demolish, Entry
from protocols.messages import Hello, Leave, Welcome
from storage import matches, players, pruning
from storage.bans import Ban
from storage.players import DAY_SECONDS
from tests import rig as rigging
from tests.gamed.builders import build, order
from tests.gamed.lobby.scene import duel
from tests.gamed.persistence.test_recovery import lock_the_database
from tests.rig import WALL, Rig
from tests.toy import Do


@pytest.fixture
def leap(monkeypatch):
    """Sets the system clock that many days ahead."""
    return lambda days: monkeypatch.setattr(rigging, "WALL", rigging.WALL + days * DAY_SECONDS)


def set_limits(rig, **values):
    vars(rig.settings.limits).update(values)


def column(rig, query):
    return [value for (value,) in rig.database.connection.execute(query)]


def names(rig):
    return column(rig, "SELECT name FROM players ORDER BY id")


def test_a_loop_of_unrated_matches_leaves_the_rated_and_ratings_outlive_both(rig):
    set_limits(rig, stored_rated_matches=1, stored_unrated_matches=2)
    duel(rig)[0].do(Do("win"))
    ed = rig.guest("Ed", rig.open())
    for _ in range(2 * pruning.CHUNK_ROWS):
        ed.do(Do("finish"))
        rig.advance(0.1)
    rig.advance(ROUND_SECONDS)
    assert [(match.id, match.rated) for match in rig.stored()] == [(51, 0), (50, 0), (1, 1)]
    set_limits(rig, stored_rated_matches=0)
    rig.advance(ROUND_SECONDS)
    assert (len(rig.stored()), len(column(rig, "SELECT player FROM ratings"))) == (2, 4)


def test_a_fault_skips_a_round_and_the_next_catches_up(rig):
    rig.open().table.record_match([], log="a log")
    rig.core.people.bans.add(Ban("10.0.0.0/8", None, WALL - 1, ""))
    rig.advance(1)
    set_limits(rig, match_log_store_bytes=4)
    mend, query = lock_the_database(rig), "SELECT 1 FROM match_logs UNION ALL SELECT 2 FROM bans"
    rig.advance(ROUND_SECONDS)
    mend()
    assert column(rig, query) == [1, 2]
    rig.advance(ROUND_SECONDS)
    assert column(rig, query) == []


def test_a_guest_is_forgotten_90_days_after_their_last_login(rig, leap):
    ada, _ = rig.guests("Ada Bo")
    with rig.database.connection as db:
        for number in range(2 * pruning.CHUNK_ROWS):
            players.create(db, str(number), str(number), number.to_bytes(), rigging.WALL)
    leap(89)
    rig = rig.restarted()
    rig.log_in(ada)
    assert len(names(rig)) == 52
    leap(2)
    rig = rig.restarted()
    assert names(rig) == ["Ada"]
    leap(89)
    rig = rig.restarted()
    assert names(rig) == []
    assert rig.connect().do(Hello(key=ada.welcome.key)) == "bad_key"


def test_a_guest_who_stays_connected_is_seen_each_day(rig, leap):
    set_limits(rig, silence_seconds=10_000)
    _, bo = rig.guests("Ada Bo")
    bo.cut()
    with rig.database.connection as db:
        db.execute("UPDATE players SET seen_at = 0")
    rig.advance(DAY_SECONDS + ROUND_SECONDS)
    assert (names(rig), column(rig, "SELECT seen_at FROM players")) == (["Ada"], [rigging.WALL])


def test_a_leap_of_the_system_clock_takes_no_guest(rig, leap):
    rig.guest("Ada").cut()
    leap(1000)
    rig.advance(DAY_SECONDS + ROUND_SECONDS)
    assert names(rig) == ["Ada"]


def test_a_login_does_not_depend_on_noting_the_visit(rig, leap):
    ada = rig.guest("Ada")
    leap(2)
    mend = lock_the_database(rig)
    assert rig.log_in(ada).all(Welcome)
    mend()


def test_a_full_store_refuses_guests_and_builds_until_there_is_room(rig, log):
    ada = rig.guest("Ada")
    set_limits(rig, store_bytes=rig.core.storage.space.used_bytes + 500_000)
    rig.open().table.record_match([], log="x" * 1_000_000)
    rig.advance(2 * ROUND_SECONDS)
    assert (rig.connect().do(Hello(name="Bo")), ada.do(order())) == ("store_bytes",) * 2
    assert sum("past store_bytes" in line for line in log) == 1
    ada = rig.log_in(ada)
    assert ada.all(Welcome)
    set_limits(rig, match_log_store_bytes=0)
    rig.advance(2 * ROUND_SECONDS)
    assert (rig.connect().do(Hello(name="Bo")), ada.do(order())) == ("", "")


def test_an_address_builds_only_so_many_rooms_a_day(tmp_path):
    rig = Rig(tmp_path, "limits.builds_per_day = 2\nlimits.exempt_addresses = ['10.0.0.0/8']")

    def builder(name, address):
        (visitor := rig.connect(address)).do(Hello(name=name))
        return visitor

    ada, bo = builder("Ada", "192.0.2.1"), builder("Bo", "192.0.2.1")
    cy, di = builder("Cy", "192.0.2.2"), builder("Di", "10.0.0.1")
    assert ada.do(order(layout="attic")), "a refused one does not count"
    ada.do(Demolish(build(ada)))
    assert bo.do(order(), order()) == "builds_per_day"
    assert cy.do(order()) + di.do(order(), order(), order()) == ""
    for visitor in (ada, bo, cy, di):
        visitor.do(Leave())
        visitor.cut()
    rig.advance(DAY_SECONDS)
    assert builder("Ed", "192.0.2.1").do(order()) == ""


def test_a_room_that_becomes_private_takes_its_matches_out_of_profiles(rig):
    ada = rig.guest("Ada")
    room = rig.directory.rooms[build(ada)]
    room.table.record_match([seat.score_row("red", 1) for seat in room.people])
    rig.advance(1)
    shown = [len(matches.of_player(rig.database.connection, ada.welcome.player))]
    for entry in (Entry.LINK, Entry.EVERYONE):
        assert ada.do(Arrange("Den", entry)) == ""
        shown.append(len(matches.of_player(rig.database.connection, ada.welcome.player)))
    assert shown == [1, 0, 0]
