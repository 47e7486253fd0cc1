"""A server that goes away or falls silent, and a node that freezes."""

import os
import signal
from contextlib import closing, contextmanager

import pytest
from twisted.internet import reactor
from twisted.internet.defer import DeferredList

from storage import achievements, batches, players, rooms
from storage.batches import Batch
from storage.connection import Unavailable, transact
from storage.database import Database
from storage.engines.postgres import Postgres
from storage.engines.postgres_driver import Driver
from storage.writes import Advance
from tests.loopback import until, wait
from tests.postgres import private_postgres


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with private_postgres(tmp_path_factory.mktemp("postgres")) as server:
        yield server


@pytest.fixture
def engine(server):
    engine = Postgres(server.new_database() + "?connect_timeout=2")
    engine.migrate()
    return engine


@contextmanager
def frozen(*processes):
    for process in processes:
        os.kill(process, signal.SIGSTOP)
    try:
        yield
    finally:
        for process in processes:
            os.kill(process, signal.SIGCONT)


def reserve(db):
    return rooms.reserve_ids(db, 1)[0]


def backend(db):
    return db.execute("SELECT pg_backend_pid()").fetchone()[0]


def freeze_amid_statements(db):
    """As in `executemany`: a statement has been sent, and the end of the lot has not."""
    (wire := db.driver.pgconn).enter_pipeline_mode()
    wire.send_query_params(b"SELECT 1", None)
    wire.send_flush_request()
    wire.flush()


def at_last(run, work):
    def tried():
        try:
            return run(work)
        except Unavailable:
            return None

    return until(tried)


def test_a_restart_between_transactions_is_not_felt(server, run):
    assert run(reserve) == 1
    server.start()
    assert run(reserve) == 2


def test_work_fails_while_the_server_is_away_and_then_goes_on(server, run, capfd):
    def interrupted(db):
        reserve(db)
        server.stop()
        db.executemany("INSERT INTO secret_deals VALUES (?)", ["a", "b"])

    for work in (interrupted, reserve):
        with pytest.raises(Unavailable, match=r"^PostgreSQL at \S+ .+$") as fault:
            run(work)
        assert server.password not in str(fault.value)
    server.start()
    assert (run(reserve), capfd.readouterr().err) == (1, "")


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("SET default_transaction_read_only = on", "read-only"),
        ("SET statement_timeout = 1", "timeout"),
    ],
)
def test_a_fault_of_the_servers_ends_with_the_connection(db, statement, cause):
    db.execute(statement)
    with pytest.raises(Unavailable, match=cause):
        transact(db, lambda db: (db.execute("SELECT pg_sleep(0.1)::text"), reserve(db)))
    assert transact(db, reserve) == 1


def test_a_full_disk_holds_up_a_batch_and_loses_none_of_it(db):
    players.create(db, "ada", "ada", b"", 0)
    db.execute(
        "CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql"
        " AS $$ BEGIN RAISE disk_full; END $$"
    )
    db.execute("CREATE TRIGGER no_space BEFORE INSERT ON achievements EXECUTE FUNCTION no_space()")
    batch = Batch("a", 1, [Advance(1, "toy", "x")])
    with pytest.raises(Unavailable, match="disk_full"):
        transact(db, lambda db: batches.apply(db, batch))
    transact(db, lambda db: db.execute("DROP TRIGGER no_space ON achievements"))
    assert transact(db, lambda db: batches.apply(db, batch)) == [(0, 1)]


def test_a_commit_whose_answer_is_lost_counts_once(engine, db):
    players.create(db, "ada", "ada", b"", 0)
    batch = Batch("a", 1, [Advance(1, "toy", "x")])
    with closing(engine.connect()) as ours:
        process = backend(ours)
        ours.begin()
        ours.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        batches.apply(ours, batch)
        ours.driver.patience = 0
        with frozen(process), pytest.raises(Unavailable, match="does not answer"):
            ours.commit()
        until(lambda: achievements.of_player(db, 1))
        assert transact(ours, lambda db: batches.apply(db, batch)) == [(0, 1)]
    assert achievements.of_player(db, 1) == {("toy", "x"): 1}


def test_all_that_waits_for_a_frozen_server_fails_soon(server, database, run, monkeypatch):
    process = run(backend)
    with frozen(server.pid, process), monkeypatch.context() as patch:
        patch.setattr(Driver, "patience", 0.2)
        queued = DeferredList([database.run(reserve) for _ in range(100)], consumeErrors=True)
        causes = {failure.getErrorMessage().rpartition(": ")[2] for _, failure in wait(queued)}
    assert causes == {"the server does not answer"}
    assert at_last(run, reserve) == 1


def test_a_frozen_server_does_not_hold_up_the_exit(engine, monkeypatch):
    monkeypatch.setattr(Driver, "patience", 3600)
    database = Database(reactor, engine)
    with frozen(wait(database.run(backend))):
        queued = DeferredList([database.run(reserve) for _ in range(3)], consumeErrors=True)
        database._pool.close()  # As the reactor's shutdown does.
    assert [failure.type for _, failure in wait(queued)] == [Unavailable] * 3


@pytest.mark.parametrize("amid", [False, True], ids=["between statements", "amid them"])
def test_a_node_that_freezes_in_a_transaction_loses_its_locks(db, run, amid):
    db.begin()
    reserve(db)
    if amid:
        freeze_amid_statements(db)
    assert at_last(run, reserve) == 1


def test_a_conflict_ends_a_frozen_transaction_that_holds_no_lock_in_its_way(db, run):
    def conflict(link):
        link.execute("DO $$ BEGIN RAISE serialization_failure; END $$")

    def is_open(link):
        return link.execute("SELECT 1 FROM pg_stat_activity WHERE pid = ?", (process,)).fetchone()

    db.begin()
    process = backend(db)
    reserve(db)
    freeze_amid_statements(db)

    def is_ended():
        with pytest.raises(Unavailable):
            run(conflict)
        return not run(is_open)

    until(is_ended)


def test_work_that_hides_a_failed_statement_is_not_taken_as_committed(db):
    def careless(db):
        reserve(db)
        with pytest.raises(Exception, match="foreign key"):
            rooms.set_counter(db, 404, "goals", 1)

    with pytest.raises(Exception, match="nothing was committed"):
        transact(db, careless)
    assert transact(db, reserve) == 1
