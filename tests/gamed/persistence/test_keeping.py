"""What was acknowledged is kept: through a flood, a storage fault, and a stop during one."""

import errno
import os

import pytest
from twisted.internet.defer import Deferred

from gamed.games.plaza.achievements import ACHIEVEMENTS
from gamed.games.plaza.messages import Dress
from gamed.games.plaza.rules.figure import Gender
from gamed.games.plaza.workshop_messages import Place
from protocols.lobby import Block, Queue, Seek
from protocols.messages import Account, Achieved, Finished, Join, Leave, Open
from protocols.transport.connection import LINGER_SECONDS
from storage import achievements, batches, players, write_queue
from storage.bans import Ban
from storage.schema import UnusableDatabase
from storage.unsaved import UnsavedFile
from storage.writes import SaveProfile
from tests.gamed.builders import balls_in, build, place_ball
from tests.gamed.lobby.scene import duel, mates, room_of
from tests.gamed.persistence.test_recovery import fill_the_disk, lock_the_database
from tests.rig import STANDING_ROOMS, Rig, result_of
from tests.toy import Do, Toy

ACHIEVEMENT = next(iter(ACHIEVEMENTS.values()))


def dress(colour):
    return Dress(Gender.FEMALE, f"hd-180-{colour}")


def stop_during_the_fault(rig):
    stopping = Deferred.fromCoroutine(rig.core.stop())
    rig.advance(LINGER_SECONDS + 2)
    assert not stopping.called
    rig.core.set_aside_unsaved()


def test_a_flood_of_writes_costs_one_row_each_and_loses_nobodys_edits(rig):
    crowd = rig.guests(" ".join(f"G{n}" for n in range(60)), rig.standing("stadium"))
    room = build(ada := rig.guest("Ada"))
    for guest in crowd:
        guest.write = lambda data: None
    rig.database.stall()
    for x in range(5):
        for guest in crowd:
            for colour in range(40):
                guest.send(dress(x * 40 + colour))
        assert not ada.do(place_ball(x + 2), Leave(), Join(room))
        rig.advance(1)
    assert len(rig.core.storage.writes) < 70
    rig.database.release()
    rig = rig.restarted()
    stored = players.by_name(rig.database.connection, "g59")
    assert (balls_in(rig, room), stored.profiles["plaza"]["figure"]) == (5, "hd-180-199")


def test_progress_that_merges_is_counted_in_full_and_a_passed_level_is_told(rig):
    ada = rig.guest("Ada", room := rig.standing("stadium"))
    rig.database.stall()
    rig.core.people.bans.add(Ban("10.0.0.0/8", None, None, ""))
    for _ in range(steps := ACHIEVEMENT.levels[0] + 1):
        room.table.advance(room.people[0], ACHIEVEMENT)
    rig.database.release()
    assert [(news.progress, news.promoted) for news in ada.all(Achieved)] == [(steps, True)]


def play_during_a_fault(rig, fault):
    players = duel(rig)
    room = build(ed := rig.guest("Ed"))
    rig.advance(3)
    mend = fault(rig)
    # Small rows may still fit on a full disk. They wait behind one that cannot.
    rig.core.storage.writes.put(SaveProfile(ed.welcome.player, "toy", "{}".ljust(100_000)))
    assert not ed.do(place_ball(), Block("Ada"), Seek("toy"), dress(7))
    rig.directory.rooms[room].table.advance(rig.directory.rooms[room].people[0], ACHIEVEMENT)
    rig.command("ban", target="10.0.0.0/8")
    assert not players[0].do(Do("win"))
    rig.advance(1)
    assert not ed.do(place_ball(4))
    return mend, room, ed, players[0]


def check_all_is_kept(rig, room, ed, ada):
    again, db = rig.log_in(ed), rig.database.connection
    assert (balls_in(rig, room), again.last(Account).blocked, mates(again)) == (2, ["Ada"], "Ed")
    assert players.by_name(db, "ed").profiles["plaza"]["figure"] == "hd-180-7"
    assert list(achievements.of_player(db, ed.welcome.player).values()) == [1]
    assert (len(rig.core.people.bans.current()), [m.rated for m in rig.stored()]) == (1, [True])
    assert players.by_name(db, "ada").ratings["toy"].matches == 1
    assert rig.log_in(ada).last(Finished).ratings
    assert not room_of(rig, ada).match.terms


@pytest.mark.parametrize("fault", [fill_the_disk, lock_the_database])
def test_what_waits_at_a_stop_is_stored_at_the_next_start(rig, fault):
    mend, *scene = play_during_a_fault(rig, fault)
    stop_during_the_fault(rig)
    mend()
    rig = rig.crashed()
    check_all_is_kept(rig, *scene)
    assert (rig.stored()[0].replay, rig.unsaved.has_writes()) == (True, False)


def test_nothing_is_doubled_if_the_file_is_applied_twice(rig):
    mend, *scene = play_during_a_fault(rig, lock_the_database)
    stop_during_the_fault(rig)
    mend()
    content = rig.unsaved.path.read_bytes()
    rig = rig.crashed()
    rig.unsaved.path.write_bytes(content)
    check_all_is_kept(rig.crashed(), *scene)


def test_nothing_is_doubled_if_the_writes_got_through_just_after_the_stop(rig):
    mend, *scene = play_during_a_fault(rig, lock_the_database)
    stop_during_the_fault(rig)
    mend()
    rig.advance(1)
    assert not rig.core.storage.writes
    check_all_is_kept(rig.crashed(), *scene)


def test_a_batch_whose_answer_was_lost_is_answered_and_not_applied_again(rig):
    ada, *_ = duel(rig)
    rig.database.stall()
    ada.do(Do("win"))
    with rig.database.connection as db:
        batches.apply(db, rig.core.storage.writes.unsaved()[0])
    rig.database.release()
    assert [ada.last(Finished).match] == [match.id for match in rig.stored()]
    assert players.by_name(db, "ada").ratings["toy"].matches == 1


def fail_fsync(monkeypatch, times):
    refusals, fsync = [OSError(errno.ENOSPC, "full")] * times, os.fsync

    def fail(descriptor):
        if refusals:
            raise refusals.pop()
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", fail)


def test_with_no_space_beyond_the_file_only_recordings_are_lost(rig, monkeypatch, log):
    mend, *scene = play_during_a_fault(rig, lock_the_database)
    fail_fsync(monkeypatch, times=1)
    stop_during_the_fault(rig)
    mend()
    rig = rig.crashed()
    check_all_is_kept(rig, *scene)
    assert not rig.stored()[0].replay
    assert any("no space for recordings" in line for line in log)


def test_with_no_space_even_for_the_live_rooms_all_that_was_acknowledged_is_kept(rig, monkeypatch):
    mend, room, ed, _ = play_during_a_fault(rig, lock_the_database)
    fail_fsync(monkeypatch, times=2)
    stop_during_the_fault(rig)
    mend()
    rig = rig.crashed()
    assert (len(rig.directory.rooms), len(rig.stored())) == (STANDING_ROOMS, 1)
    again = rig.log_in(ed)
    assert (again.do(Join(room)), balls_in(rig, room), again.last(Account).blocked) == (
        "",
        2,
        ["Ada"],
    )


def test_the_file_keeps_its_space_before_and_after_it_is_used(rig, tmp_path):
    file = UnsavedFile(tmp_path / "other.db", reserved_bytes=100_000)
    play_during_a_fault(rig, lock_the_database)
    for use in (file.clear, lambda: file.write(rig.core.storage.writes.unsaved()), file.clear):
        use()
        assert (file.path.stat().st_size, file.path.stat().st_mode & 0o777) == (100_000, 0o600)
        assert file.path.stat().st_blocks * 512 >= 100_000
    assert not file.read()


def test_a_damaged_file_stops_the_start_and_is_left_alone(rig):
    rig.unsaved.path.write_bytes(b"\x1f\x8bnot gzip")
    with pytest.raises(UnusableDatabase, match=r"gamed\.db\.unsaved cannot be read"):
        rig.crashed()
    assert rig.unsaved.path.read_bytes() == b"\x1f\x8bnot gzip"


def test_once_too_much_waits_changes_are_refused_before_they_are_made(rig, monkeypatch):
    monkeypatch.setattr(write_queue, "MOST_BYTES", 1000)
    room, bo = build(ada := rig.guest("Ada")), rig.guest("Bo")
    mend = lock_the_database(rig)
    assert not ada.do(place_ball(), Place("rug", 1, 4, 8, 8, 0))
    rig.advance(3)
    for command in (place_ball(4), dress(1), Block("Bo"), Open("toy", []), Queue("toy")):
        assert ada.do(command) == "storage"
    assert (balls_in(rig, room), ada.last(Account).blocked, bo.do(Join(room))) == (1, [], "")
    mend()
    rig.advance(1)
    assert not ada.do(place_ball(4))
    assert balls_in(rig.restarted(), room) == 2


def test_past_the_bound_on_results_no_match_begins_and_none_is_lost(tmp_path):
    rig = Rig(tmp_path, "limits.unsaved_results = 2")
    ada = rig.guest("Ada", room := rig.open())
    mend = lock_the_database(rig)
    ada.do(*[Do("finish")] * 3)
    assert (room.table.draining, ada.do(Open("toy", []))) == (True, "unsaved_results")
    mend()
    rig.advance(1)
    assert len(result_of(rig.api.history.matches(None, "", None))) == 3
    assert not room.table.draining


def test_a_block_still_holds_for_someone_who_comes_back_during_a_long_fault(rig):
    ada, _ = rig.guests("Ada Bo")
    lock = lock_the_database(rig)
    ada.do(Block("Bo"))
    ada.cut()
    rig.advance(100)
    assert rig.log_in(ada).last(Account).blocked == ["Bo"]
    lock()


def test_a_write_that_can_never_be_stored_is_logged_and_holds_up_no_other(rig, failures):
    ada = rig.guest("Ada", room := rig.open())
    rig.database.stall()
    room.table.record_match([room.people[0].score_row("red", 2**70)])
    ada.do(Do("finish"))
    rig.database.release()
    assert (len(rig.stored()), bool(failures.pop().check(OverflowError))) == (1, True)


def test_a_room_that_fails_half_way_through_its_restore_keeps_its_checkpoint(rig, monkeypatch):
    def restore(game, table, state):
        table.keep()
        raise RuntimeError("broken")

    room = rig.open(bots=1).charter.id
    rig.advance(1)
    with monkeypatch.context() as patch:
        patch.setattr(Toy, "restore", restore)
        rig = rig.crashed()
        rig.advance(1)
    assert room in rig.crashed().directory.rooms
