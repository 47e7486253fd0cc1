"""After a deletion, the name is nowhere."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from twisted.internet.defer import Deferred, maybeDeferred

from gamed.accounts.roles import Actor, Role
from protocols import recording
from protocols.accounts import Erased
from protocols.messages import DeleteAccount, Finished, Goodbye, Join, Leave, Roster
from protocols.refusal import Refusal
from tests.gamed.privacy.searching import SETTLED, places_of, recordings, replay
from tests.rig import EVERY_MATCH_COUNTS, Rig, result_of
from tests.toy import Do

RELEASE = Path(__file__).parents[2] / "release/0.1"
NAME = "Zebulon"


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path, EVERY_MATCH_COUNTS)


def begun(rig):
    room = rig.open()
    zeb, bo = rig.guests(f"{NAME} Bo", room)
    bo.do(Do("begin"))
    return room, zeb, bo


def test_a_finished_room_and_open_pages_hear_of_it(rig):
    room, zeb, bo = begun(rig)
    bo.do(Do("win"))
    assert {"recording", "leaderboard", "gamed.db-wal"} <= places_of(rig, NAME)
    zeb.do(Leave(), DeleteAccount())
    rig.advance(SETTLED)
    for visitor in (bo, rig.guest("Cy", room)):
        assert [rating.name for rating in visitor.last(Finished).ratings] == ["(deleted)", "Bo"]
    assert bo.all(Erased) == [Erased(listed=True)]
    assert not places_of(rig, NAME)
    assert b"\0\2Bo" in recordings(rig.database.connection)[0]
    db = rig.database.connection
    total = "SELECT recording_bytes, (SELECT sum(length(file)) FROM recordings) FROM totals"
    assert len(set(db.execute(total).fetchone())) == 1
    assert not db.execute("SELECT * FROM deletions").fetchall()


def test_someone_who_only_passed_through_a_match_is_erased_from_it(rig):
    room = rig.open(bots=2)
    bo = rig.guest("Bo", room)
    bo.do(Do("begin"))
    zeb = rig.guest(NAME, room)
    zeb.do(Join(room.charter.id, spectate=True))
    bo.do(Do("win"))
    assert NAME not in repr(rig.stored())
    assert NAME.encode() in recordings(rig.database.connection)[0]
    zeb.do(DeleteAccount())
    rig.advance(SETTLED)
    assert not places_of(rig, NAME)


def test_a_result_that_waits_for_storage_is_erased_too(rig):
    _, zeb, bo = begun(rig)
    rig.database.stall()
    zeb.do(DeleteAccount())
    bo.do(Do("win"))
    rig.database.release()
    rig.advance(SETTLED)
    assert len(recordings(rig.database.connection)) == 1
    assert not places_of(rig, NAME)


def test_a_match_loses_nothing_while_its_recording_is_rewritten(rig):
    room, zeb, bo = begun(rig)
    rig.guest("Cy", room, spectate=True)
    room.match.unrate("So that it goes on.")
    thread = Deferred()
    rig.core.privacy.stored_names._offload = lambda work, file: thread.addCallback(
        lambda _: work(file)
    )
    zeb.do(DeleteAccount())
    rig.advance(2)
    rig.core.privacy.stored_names._offload = maybeDeferred
    thread.callback(None)
    rig.advance(SETTLED)
    assert not places_of(rig, NAME)
    ticks = room.logic.ticks
    bo.do(Do("win"))
    entries = recording.read(replay(rig, rig.stored()[0].id))
    assert sum(entry.payload.startswith(b"\x80\x02") for entry in entries) == ticks


@pytest.mark.parametrize("games", ["toy", "plaza"], ids=["on", "off"])
def test_a_kill_right_after_a_deletion_only_delays_the_rest(rig, games):
    _, zeb, bo = begun(rig)
    bo.do(Do("win"), Do("begin"))
    rig.advance(2)
    rig.core.privacy.eraser.stop()
    zeb.do(DeleteAccount())
    assert {"checkpoints", "recording"} <= places_of(rig, NAME)
    rig.database.connection.close()
    rig = Rig(rig.settings.data, f"site.games = ['{games}']")
    rig.advance(SETTLED)
    assert not places_of(rig, NAME)
    assert len(recordings(rig.database.connection)) == 2


def test_a_checkpoint_that_waits_is_erased_and_still_loads(rig):
    room, _, bo = begun(rig)
    rig.advance(2)
    rig.database.connection.close()
    rig = Rig(rig.settings.data, "site.games = ['plaza']")
    rig.command("erase", name=NAME)
    rig.advance(SETTLED)
    assert not places_of(rig, NAME)
    rig.database.connection.close()
    rig = Rig(rig.settings.data)
    assert [one.name for one in rig.log_in(bo).last(Roster).occupants] == ["(deleted)", "Bo"]
    assert room.charter.id in rig.directory


def test_a_replay_is_never_served_with_the_name_though_its_turn_has_not_come(rig):
    _, zeb, bo = begun(rig)
    bo.do(Do("win"))
    match = rig.stored()[0].id
    size = result_of(rig.api.history.replay_size(match, ""))
    rig.core.privacy.eraser.stop()
    zeb.do(DeleteAccount())
    assert result_of(rig.api.history.replay_part(match, size, 0, size)) == b""
    served = b"".join(entry.payload for entry in recording.read(replay(rig, match)))
    assert (NAME.encode() in served, b"(deleted)" in served) == (False, True)


def test_a_long_history_takes_a_tenth_of_the_time(rig):
    _, zeb, bo = begun(rig)
    for _ in range(20):
        bo.do(Do("win"), Do("begin"))
    spent = []

    def slowly(work, *arguments):
        rig.clock.rightNow += 0.01
        spent.append(0.01)
        return maybeDeferred(work, *arguments)

    rig.core.privacy.stored_names._offload = slowly
    zeb.do(DeleteAccount())
    rig.advance(1)
    assert 0.05 < sum(spent) < 0.13


def test_an_admin_erases_a_lower_role_and_it_is_audited(rig):
    zeb, admin = rig.guest(NAME), Actor(rig.guest("Bo").welcome.player, Role.ADMIN)
    with pytest.raises(Refusal, match="for the role of admin"):
        rig.command("erase", Actor(admin.player, Role.MODERATOR), name=NAME)
    rig.command("erase", admin, name="zebulon")
    assert zeb.last(Goodbye).reason == "deleted"
    audited = rig.database.connection.execute("SELECT actor, action, player FROM audit").fetchall()
    assert audited == [(admin.player, "erase", zeb.welcome.player)]


def test_an_earlier_releases_matches_lose_those_deleted_before_and_after_the_upgrade(tmp_path):
    facts = json.loads((RELEASE / "facts.json").read_text())
    shutil.copy(RELEASE / "gamed.db", tmp_path)
    with closing(sqlite3.connect(tmp_path / "gamed.db")) as db, db:  # As that release deleted.
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("UPDATE scores SET name = '(deleted)' WHERE name = 'Ada'")
        db.execute("DELETE FROM players WHERE name = 'Ada'")
        assert written_and_recorded(db, "Ada") == (True, True)
    rig = Rig(tmp_path)
    db = rig.database.connection
    rig.advance(1)
    assert written_and_recorded(db, "Ada") == (False, False)
    assert written_and_recorded(db, "Bo") == (True, True)
    rig.command("erase", name="Bo")
    rig.advance(4)
    assert written_and_recorded(db, "Bo") == (False, False)
    assert sum(match.replay for match in rig.stored()) >= facts["matches"]


def written_and_recorded(db, name):
    """For a name so short that any bytes may happen to have it."""
    texts = db.execute("SELECT log FROM match_logs UNION SELECT snapshot FROM checkpoints")
    on_wire = len(name).to_bytes(2) + name.encode()
    return f'"{name}"' in repr(texts.fetchall()), on_wire in b"".join(recordings(db))
