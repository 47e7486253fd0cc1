"""Two nodes write at once, each on a thread and a connection of its own."""

import threading
from contextlib import closing

import pytest
from twisted.internet import reactor
from twisted.internet.defer import gatherResults

from gamed.persistence.results import SaveResult
from storage import achievements, batches, names, players, ratings, rivals, rooms
from storage.batches import Batch
from storage.checkpoints import SaveCheckpoints
from storage.connection import TRIES, Unavailable, transact
from storage.database import Database
from storage.engines.postgres import Postgres
from storage.engines.sqlite import Sqlite
from storage.matches import Match, ScoreRow
from storage.names import Name, Obstacle
from storage.writes import Advance
from tests.loopback import PATIENCE_SECONDS, wait

ADA, BO = 1, 2


@pytest.fixture
def engine(postgres):
    return Postgres(postgres.migrated())


@pytest.fixture
def race(engine):
    """Runs two works, of which both have begun before either writes. Gives their results."""
    nodes = [Database(reactor, engine) for _ in range(2)]

    def race(*works):
        begun = threading.Barrier(2, timeout=PATIENCE_SECONDS)
        race.tries = []

        def racing(db, node):
            race.tries.append(node)
            if race.tries.count(node) == 1:
                db.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
                db.execute("SET LOCAL lock_timeout = 0")
                db.execute("SELECT 1")  # What it will read is now fixed.
                begun.wait()
            return works[node](db)

        return wait(gatherResults([nodes[node].run(racing, node) for node in range(2)]))

    yield race
    for node in nodes:
        wait(node.close())


def register(db):
    for name in ("ada", "bo"):
        players.create(db, name, name, name.encode(), 0)


def applying(writer, *writes, serial=1):
    return lambda db: batches.apply(db, Batch(writer, serial, list(writes)))


def result(winner):
    rows = [ScoreRow(ADA, "ada", False, "red", 1), ScoreRow(BO, "bo", False, "blue", 1)]
    return SaveResult(Match("toy", 1, 5, rows, winner, rated=True), "", "log", b"file")


def standing(db):
    return [(ratings.of_player(db, p), rivals.of_player(db, p, "toy")) for p in (ADA, BO)]


def test_two_results_give_the_ratings_of_one_after_the_other(race, db, path):
    register(db)
    answers = race(applying("a", result("red")), applying("b", result("blue")))
    stored = sorted((match for ((match, _, _),) in answers), key=lambda match: match.id)
    assert ([match.id for match in stored], len(race.tries) > 2) == ([1, 2], True)
    Sqlite(path).migrate()
    with closing(Sqlite(path).connect()) as alone:
        register(alone)
        for match in stored:
            result(match.winner).apply(alone)
        assert standing(db) == standing(alone)


@pytest.mark.parametrize(("other", "obstacle"), [("al", Obstacle.TAKEN), ("a1", Obstacle.TWIN)])
def test_one_of_two_gets_a_name(race, db, other, obstacle):
    def wanting(name, key):
        return lambda db: names.create(db, Name(name, name, "al"), key, 0)

    assert race(wanting("al", b"a"), wanting(other, b"b")).count(obstacle) == 1
    assert db.execute("SELECT count(*) FROM players").fetchone() == (1,)


@pytest.mark.parametrize(("other", "obstacle"), [("al", Obstacle.TAKEN), ("a1", Obstacle.TWIN)])
def test_one_of_two_is_renamed_to_a_name(race, db, other, obstacle):
    def wanting(player, name):
        return lambda db: names.rename(db, player, Name(name, name, "al"), False, 0, 1)

    register(db)
    assert race(wanting(ADA, "al"), wanting(BO, other)).count(obstacle) == 1


def test_two_nodes_get_different_room_ids(race):
    first, second = race(*[lambda db: rooms.reserve_ids(db, 10)] * 2)
    assert sorted([*first, *second]) == [*range(1, 21)]


def test_a_batch_that_is_sent_again_while_its_first_commit_runs_counts_once(race, db):
    register(db)
    for serial in (1, 2):
        twice = [applying("a", Advance(ADA, "toy", "x"), serial=serial)] * 2
        assert race(*twice) == [[(serial - 1, serial)]] * 2
    assert achievements.of_player(db, ADA) == {("toy", "x"): 2}


def test_a_deadlock_is_tried_again(race, db):
    register(db)
    holding = threading.Barrier(2, timeout=PATIENCE_SECONDS)

    def advancing(first, second):
        def work(db):
            achievements.advance(db, first, "toy", "x")
            if len(race.tries) == 2:
                holding.wait()
            return applying(str(first), Advance(second, "toy", "x"))(db)

        return work

    assert sorted(race(advancing(ADA, BO), advancing(BO, ADA))) == [[(0, 1)], [(1, 2)]]


def test_a_conflict_that_shows_only_at_the_commit_is_tried_again(race, db):
    written = threading.Barrier(2, timeout=PATIENCE_SECONDS)

    def adding(deal):
        def work(db):
            (before,) = db.execute("SELECT count(*) FROM secret_deals").fetchone()
            db.execute("INSERT INTO secret_deals VALUES (?)", (deal,))
            if len(race.tries) == 2:
                written.wait()
            return before

        return work

    assert sorted(race(adding("a"), adding("b"))) == [0, 1]


def test_conflicts_without_end_are_a_passing_fault(engine, db):
    def overtaken(ours):
        ours.execute("SELECT 1")
        rooms.reserve_ids(db, 1)
        rooms.reserve_ids(ours, 100)

    with closing(engine.connect()) as ours, pytest.raises(Unavailable, match="serialize"):
        transact(ours, overtaken)
    assert rooms.reserve_ids(db, 1)[0] == TRIES + 1


def test_the_snapshots_of_two_nodes_do_not_conflict(race):
    def saving(first, serial):
        ours = range(first, first + 40)
        snapshots = [(room, bytes(20_000)) for room in ours]
        parts = [(room, serial, b"part") for room in ours]
        return applying(str(first), SaveCheckpoints([], snapshots, [], parts), serial=serial)

    for serial in range(1, 5):
        race(saving(1, serial), saving(1001, serial))
        assert serial == 1 or len(race.tries) == 2
