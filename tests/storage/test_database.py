import sqlite3
import threading
import time
from contextlib import closing
from random import Random

import psycopg
import pytest
from twisted.internet import reactor
from twisted.internet.defer import CancelledError, Deferred, gatherResults
from twisted.internet.task import Clock

from gamed.persistence.results import SaveResult
from gamed.service.assembly.surroundings import Surroundings
from gamed.service.core import Core
from gamed.service.settings import load_settings
from protocols.limits.budget import Budget
from storage import matches, rooms
from storage.database import Database, DatabaseClosed
from storage.engines.sqlite import Sqlite
from tests.loopback import PATIENCE_SECONDS, until, wait
from tests.toy import Toy

sqlite_only = pytest.mark.parametrize("engine", ["sqlite"], indirect=True)


def value(db, query):
    return db.execute(query).fetchone()[0]


def count(db):
    return value(db, "SELECT next FROM room_ids") - 1


def increment(db):
    """It reads and then writes, so that a second thread would lose some."""
    db.execute("UPDATE room_ids SET next = ?", (count(db) + 2,))
    return count(db)


def stored_count(engine):
    with closing(engine.connect()) as db:
        return count(db)


@pytest.fixture
def slow_query(database):
    """It holds the database until it is called."""
    begun, over = threading.Event(), threading.Event()
    database.run(lambda db: (db.commit(), begun.set(), over.wait(PATIENCE_SECONDS)))
    until(begun.is_set)
    yield over.set
    over.set()


def test_work_is_done_in_order_and_no_update_is_lost(database):
    assert wait(gatherResults([database.run(increment) for _ in range(50)])) == [*range(1, 51)]


@sqlite_only
def test_the_log_is_write_ahead(run):
    assert run(value, "PRAGMA journal_mode") == "wal"


def test_foreign_keys_are_enforced(run):
    with pytest.raises((sqlite3.IntegrityError, psycopg.IntegrityError), match=r"(?i)foreign key"):
        run(rooms.set_counter, 404, "goals", 1)


def test_a_reader_in_another_program_does_not_hold_up_a_write(run, db):
    db.begin()
    assert count(db) == 0
    assert run(increment) == 1


def test_a_failed_transaction_changes_nothing_and_the_next_one_runs(run):
    def half_done(db):
        db.execute("CREATE TABLE litter (x TEXT)")
        increment(db)
        raise KeyError

    with pytest.raises(KeyError):
        run(half_done)
    run(lambda db: db.execute("CREATE TABLE litter (x TEXT)").close())
    assert run(increment) == 1


def test_a_guard_runs_first_in_each_transaction_and_may_refuse_it(engine):
    def guard(db):
        if increment(db) > 3:
            raise KeyError

    guarded = Database(reactor, engine, guard=guard)
    assert [wait(guarded.run(increment)), wait(guarded.run_next(increment))] == [2, 4]
    with pytest.raises(KeyError):
        wait(guarded.run(increment))
    wait(guarded.close())
    assert stored_count(engine) == 4


def test_the_databases_clock_runs_on_within_a_transaction(run):
    def two_readings(db):
        first = value(db, "SELECT now_seconds()")
        time.sleep(0.002)
        return first, value(db, "SELECT now_seconds()")

    before = time.time()
    first, second = run(two_readings)
    assert before < first < second < time.time()


@sqlite_only
def test_a_commit_is_on_the_disk_before_it_is_answered(run):
    assert run(value, "PRAGMA synchronous") == 2


def test_a_caller_who_stops_waiting_does_not_undo_the_work(database, slow_query, run):
    waiting = database.run(increment)
    waiting.cancel()
    with pytest.raises(CancelledError):
        wait(waiting)
    slow_query()
    assert run(count) == 1


def test_closing_waits_for_queued_writes(database, slow_query, engine):
    for _ in range(20):
        database.run(increment)
    closed = Deferred.fromCoroutine(database.close())
    assert (closed.called, database.queued) == (False, 21)
    slow_query()
    wait(closed)
    assert (stored_count(engine), database.queued) == (20, 0)


def test_closing_waits_for_the_writes_that_writes_lead_to(database, engine):
    async def chain():
        for _ in range(5):
            await database.run(increment)

    Deferred.fromCoroutine(chain())
    wait(database.close())
    assert stored_count(engine) == 5


def test_everyone_who_closes_is_answered(database, slow_query):
    closers = [Deferred.fromCoroutine(database.close()) for _ in range(2)]
    slow_query()
    assert wait(gatherResults(closers)) == [None, None]


@sqlite_only
def test_a_closed_database_is_one_whole_file(database, run, path):
    run(increment)
    wait(database.close())
    copy = path.with_name("copy.db")
    copy.write_bytes(path.read_bytes())
    assert stored_count(Sqlite(copy)) == 1


def test_work_after_closing_fails_loudly(database, run):
    wait(database.close())
    with pytest.raises(DatabaseClosed, match="increment"):
        run(increment)


def test_room_ids_are_not_reused_after_a_restart(database, run, engine):
    assert run(rooms.reserve_ids, 100) == range(1, 101)
    assert run(rooms.standing_id, "plaza", "stadium") == 101
    wait(database.close())
    again = Database(reactor, engine)
    assert wait(again.run(rooms.standing_id, "plaza", "stadium")) == 101
    assert wait(again.run(rooms.reserve_ids, 100)) == range(102, 202)
    wait(again.close())


def test_a_slow_query_does_not_hold_up_a_tick(database, run, request):
    clock, settings = Clock(), load_settings(None, {}, {"toy": Toy()})
    budget = Budget(clock, settings.limits, clock.seconds)
    around = Surroundings(settings, clock, clock.seconds, Random(1), budget, database, None, None)
    core = Core(around, {"toy": Toy()})
    room = core.rooms.directory.rooms[wait(core.rooms.opener.open("toy", {}, bots=1))]
    finish_query = request.getfixturevalue("slow_query")
    room.table.record_match([])
    clock.pump([0.25] * 8)
    assert (room.logic.ticks, core.storage.writes.count(SaveResult)) == (8, 1)
    finish_query()
    assert len(run(matches.latest, None, "", None)) == 1
