"""What comes back after a kill or a stop."""

import json
import sqlite3
import subprocess
import sys
from random import Random

import pytest
from twisted.internet.defer import Deferred

from gamed.games.endgame.messages import Frame
from gamed.games.fencing.messages import Board, Reveal
from gamed.rooms import snapshot
from protocols import recording
from protocols.lobby import Dismiss, Enlist, Promote, Quit, Rematch, Situation
from protocols.messages import (
    VOCABULARY,
    Entered,
    Finished,
    Goodbye,
    Hello,
    Join,
    Leave,
    Open,
    Paused,
    Resumed,
    Stakes,
    Welcome,
)
from protocols.vocabulary import FIRST_GAME_TYPE, type_of
from tests.gamed.games.fencing.test_matches import Crowd
from tests.gamed.lobby.scene import duel, mates, room_of, team_up
from tests.rig import STANDING_ROOMS, Rig, state_of
from tests.toy import Do


def written_out(room):
    return json.loads(json.dumps(snapshot.dump(room)))


@pytest.mark.parametrize("game", ["plaza", "fencing", "endgame"])
def test_a_room_of_bots_comes_back_under_its_id_and_goes_straight_on(rig, game):
    room = rig.open(game, bots=4)
    rig.advance(11.3)
    rig = rig.crashed()
    again = rig.directory.rooms[room.charter.id]
    assert (again.roster(), again.charter) == (room.roster(), room.charter)
    assert 0 <= room.table.now - (restored_at := again.table.now) < 2
    rig.advance(1)
    assert again.table.now == pytest.approx(restored_at + 1)
    assert rig.open().charter.id > room.charter.id


@pytest.mark.parametrize("game", ["plaza", "fencing", "endgame"])
def test_a_stop_loses_nothing(rig, game):
    room = rig.open(game, bots=4)
    ada = rig.guest("Ada", room)
    rig.advance(5.07)
    view, seconds = state_of(room), room.table.now
    rig = rig.restarted()
    assert ada.last(Goodbye).reason == "stopping"
    assert rig.log_in(ada).last(Entered) == ada.last(Entered)
    again = rig.directory.rooms[room.charter.id]
    assert (state_of(again), again.table.now) == (view, pytest.approx(seconds))


@pytest.mark.parametrize("seed", range(8))
def test_fencing_loses_nothing_older_than_a_turn(tmp_path, seed):
    random = Random(seed)
    crowd = Crowd(tmp_path, {"teams": 2, "seconds": 40, "autocheck": seed % 2 == 0}, random)
    for _ in range(random.randrange(200)):
        crowd.step()

    def state_in(room):
        """Who is still at the grid after a match is no step, and waits for the next dump."""
        return written_out(room)["state"] | {"holdup": None}

    state = state_in(crowd.room)
    crowd.rig.advance(0.1)
    again = crowd.rig.crashed().directory.rooms[crowd.room.charter.id]
    assert state_in(again) in (state, state_in(crowd.room))


def test_a_match_waits_for_its_people_and_counts_down(rig):
    ada, *others = duel(rig, "endgame")
    rig.advance(5)
    rig = rig.crashed()
    rig.advance(10)
    ada = rig.log_in(ada)
    assert ada.last(Paused) == Paused(["Bo", "Cy", "Di"], 20)
    for other in others:
        rig.log_in(other)
    assert (ada.last(Paused), ada.last(Stakes).rated) == (Paused([], 3), True)
    rig.advance(2.9)
    assert (ada.all(Frame), ada.all(Resumed)) == ([], [])
    rig.advance(0.2)
    assert ada.all(Frame)
    assert ada.all(Resumed)


def test_with_no_countdown_a_match_goes_on_once_its_people_are_back(tmp_path):
    people = duel(rig := Rig(tmp_path, "limits.restore_countdown_seconds = 0"), "endgame")
    rig.advance(5)
    rig = rig.restarted()
    ada, *_ = map(rig.log_in, people)
    rig.advance(0.01)
    assert ada.all(Resumed)


def test_a_paused_match_takes_no_moves_and_its_clock_stands_still(rig):
    ada, *_ = duel(rig, "fencing")
    rig.advance(5)
    rig = rig.crashed()
    first = rig.log_in(ada)
    rig.advance(20)
    second = rig.log_in(ada)
    assert second.last(Board).clock_ms == first.last(Board).clock_ms
    assert second.do(Reveal(0)) == "paused"


@pytest.mark.parametrize("game", ["toy", "endgame"])
@pytest.mark.parametrize("stop", [Rig.crashed, Rig.restarted])
def test_whoever_stays_away_while_a_rival_returns_has_walked_out(rig, game, stop):
    ada, bo, *_ = duel(rig, game)
    rig.advance(22)
    rig = stop(rig)
    ada, _ = rig.log_in(ada), rig.log_in(bo)
    rig.advance(64)
    told = ada.last(Finished).ratings
    assert sorted(one.name for one in told if one.change > 0) == ["Ada", "Bo"]
    assert sorted(one.name for one in told if one.walked_out and one.change < 0) == ["Cy", "Di"]


def test_a_latecomer_has_not_walked_out_but_a_team_mate_who_stays_away_has(rig):
    ada, bo, cy, _ = duel(rig)
    rig.advance(20)
    rig = rig.restarted()
    ada, _ = rig.log_in(ada), rig.log_in(bo)
    rig.advance(40)
    rig.log_in(cy).do(Do("win"))
    assert [one.name for one in ada.last(Finished).ratings if one.walked_out] == ["Di"]


def test_a_match_goes_on_unrated_if_nobody_comes_back_in_time(rig):
    ada, *_ = duel(rig)
    rig = rig.crashed()
    rig.advance(33)
    ada = rig.log_in(ada)
    assert (ada.last(Stakes).rated, ada.do(Do("win"))) == (False, "")
    assert ada.last(Finished).ratings == []


def test_nobody_waits_for_someone_who_had_dropped_well_before_the_kill(rig):
    ada, bo = rig.guests("Ada Bo", rig.open())
    ada.do(Do("begin"))
    bo.cut()
    rig.advance(12)
    assert rig.crashed().log_in(ada).last(Paused).missing == []


def test_a_match_waits_for_those_who_were_cut_off_just_before_a_stop(rig):
    players = duel(rig)
    for player in players:
        player.cut()
    rig.advance(2)
    assert rig.restarted().log_in(players[0]).last(Paused).missing == ["Bo", "Cy", "Di"]


def test_a_standing_rooms_match_keeps_its_recording_though_the_room_was_empty_for_a_while(rig):
    ada = rig.guest("Ada", room := rig.standing("stadium"))
    room.table.begin_match()
    for command in (Join(room.charter.id), Leave(), Join(room.charter.id)):
        ada.do(command)
        rig.advance(2)
    assert rig.crashed().standing("stadium").audience.recorder


def test_a_second_kill_during_the_wait_leaves_the_match_waiting(rig):
    ada, *_ = duel(rig)
    rig = rig.crashed()
    rig.advance(5)
    assert rig.crashed().log_in(ada).last(Paused) == Paused(["Bo", "Cy", "Di"], 30)


def test_a_room_with_no_match_goes_on_with_the_first_who_comes(rig):
    ada, _ = rig.guests("Ada Bo", rig.standing("stadium"))
    rig.advance(1)
    rig = rig.crashed()
    assert not rig.log_in(ada).all(Paused)
    rig.advance(31)
    assert [seat.name for seat in rig.standing("stadium").people] == ["Ada"]


def test_a_login_during_start_up_waits_for_its_seat(rig, monkeypatch):
    rooms = rig.open(), rig.open()
    ada = rig.guest("Ada", rooms[1])
    rig.advance(1)
    monkeypatch.setattr(Rig, "start", lambda rig: rig.database.stall())
    rig = rig.crashed()
    Deferred.fromCoroutine(rig.core.start())
    again = rig.log_in(ada)
    while rig.database.queued:
        rig.database.step()
        rig.flush()
    assert again.last(Entered) == ada.last(Entered)


def test_a_private_room_keeps_its_key_and_its_owner(rig):
    ada = rig.guest("Ada")
    ada.do(Open("toy", [], private=True))
    room, key = ada.last(Entered).room, ada.last(Entered).key
    rig.advance(0.1)
    rig = rig.crashed()
    assert rig.guest("Bo").do(Join(room), Join(room, key)) == "no_room"
    assert rig.directory.rooms[room].charter.owner == ada.welcome.player


def test_the_recording_runs_on_through_two_kills(rig):
    room = rig.open("endgame", bots=4, seconds="12", lives="2", closing_speed="20")
    for _ in range(2):
        rig.advance(5)
        rig = rig.crashed()
    rig.advance(30)
    ((file,),) = rig.database.connection.execute("SELECT file FROM recordings")
    payloads = [entry.payload for entry in recording.read(file)]
    own = (room.game.vocabulary.decode_event(p) for p in payloads if type_of(p) >= FIRST_GAME_TYPE)
    ticks = [event.tick for event in own if isinstance(event, Frame)]
    assert isinstance(VOCABULARY.decode_event(payloads[0]), Entered)
    assert ticks == list(range(1, len(ticks) + 1))
    assert len(ticks) > 200
    assert not rig.database.connection.execute("SELECT 1 FROM checkpoint_recordings").fetchall()


@pytest.mark.parametrize("stored", [False, True])
def test_a_result_is_stored_with_the_end_of_its_match_or_not_at_all(rig, stored):
    ada, *_ = duel(rig)
    if not stored:
        rig.database.stall()
    ada.do(Do("win"))
    assert bool(ada.all(Finished)) == stored
    rig = rig.crashed()
    assert (len(rig.stored()), bool(room_of(rig, ada).match.terms)) == (stored, not stored)


def test_a_rematch_can_follow_a_restart(rig):
    players = duel(rig, seats=5)
    players[0].do(Do("win"))
    rig = rig.crashed()
    ada, _, cy, _ = map(rig.log_in, players)
    assert ada.last(Finished) == players[0].last(Finished)
    assert ada.do(Rematch()) + cy.do(Rematch()) == ""
    assert (len(ada.all(Entered)), room_of(rig, ada).logic.capacity) == (2, 5)


def test_closed_rooms_stay_closed_and_an_empty_standing_room_is_made_afresh(rig):
    room, ada = rig.open(bots=1), rig.guest("Ada", rig.standing("stadium"))
    rig.advance(1)
    room.close("closed", "")
    ada.do(Leave())
    rig.advance(0.1)
    assert not rig.database.connection.execute("SELECT 1 FROM checkpoints").fetchall()


def test_a_standing_room_whose_file_has_gone_lasts_until_its_people_leave(rig, tmp_path):
    (rooms := tmp_path / "rooms").mkdir()
    (rooms / "yard.toml").write_text('name = "Yard"\nbots = 2\ndoor = [0, 0]\nplan = "000"')
    rig = rig.crashed()
    ada = rig.guest("Ada", rig.standing("yard"))
    rig.advance(1)
    (rooms / "yard.toml").unlink()
    rig = rig.crashed()
    assert rig.log_in(ada).do(Leave()) == ""
    rig.advance(61)
    assert len(rig.directory.rooms) == STANDING_ROOMS


def test_a_room_that_cannot_be_dumped_closes_and_holds_up_no_other(rig, failures):
    bad, good = rig.open(bots=1), rig.open(bots=1)
    bad.logic.dump = lambda: {"no JSON": object()}
    rig.advance(1)
    assert failures.pop().check(ValueError)
    assert rig.crashed().directory.rooms.keys() & {bad.charter.id, good.charter.id} == {
        good.charter.id
    }


@pytest.mark.parametrize("end", ["crashed", "restarted"])
def test_teams_come_back_with_their_captains_and_links(rig, end):
    (ada, bo, cy), (di, ed) = team_up(rig, "Ada Bo Cy"), team_up(rig, "Di Ed", "endgame")
    ada.do(Dismiss("Cy"), Promote("Bo"))
    di.do(Quit())
    rig = getattr(rig, end)()
    assert [mates(rig.log_in(one)) for one in (ada, cy, di, ed)] == ["Bo Ada", "", "", "Ed"]
    assert rig.guest("Fay").do(Enlist(bo.last(Situation).key)) == ""
    rig.advance(300)
    assert mates(rig.log_in(ada)) == "Ada Fay"


def fill_the_disk(rig):
    db = rig.database.connection
    db.execute("CREATE TABLE ballast (x)")
    db.execute("PRAGMA max_page_count = 1")  # It is raised to the pages that there are.
    with pytest.raises(sqlite3.OperationalError, match="full"):  # noqa: PT012
        while True:
            with db:
                db.execute("INSERT INTO ballast VALUES (zeroblob(2000))")
    return lambda: db.execute("PRAGMA max_page_count = 1000000")


def lock_the_database(rig):
    other = sqlite3.connect(rig.settings.data / "gamed.db", isolation_level=None)
    other.execute("BEGIN EXCLUSIVE")
    return other.close


@pytest.mark.parametrize(
    ("fault", "cause"), [(fill_the_disk, "full"), (lock_the_database, "locked")]
)
def test_play_goes_on_and_results_wait_while_nothing_can_be_written(rig, log, fault, cause):
    ada, api = rig.guest("Ada"), rig.api
    mend = fault(rig)
    rooms = [rig.open("endgame", bots=4, seconds="1", closing_speed="20") for _ in range(2)]
    ada.do(Join(rooms[0].charter.id))
    rig.advance(15)
    assert (len(ada.all(Frame)) > 50, ada.all(Finished), rig.stored()) == (True, [], [])
    assert (cause in api.health()["storage_fault"], api.health()["unsaved_results"]) == (True, 2)
    assert sum("Writes are waiting" in line and cause in line for line in log) == 1
    assert rig.log_in(ada).all(Welcome)
    mend()
    rig.advance(1)
    assert sorted(match.room for match in rig.stored()) == [room.charter.id for room in rooms]
    assert (api.health()["storage_fault"], api.health()["unsaved_results"]) == (None, 0)


def test_a_new_guest_is_told_that_nothing_can_be_saved_and_other_writes_wait(rig):
    mend = lock_the_database(rig)
    assert rig.connect().do(Hello(name="Bo")) == "storage"
    rig.command("ban", target="10.0.0.0/8")
    rig.advance(5)
    mend()
    rig.advance(1)
    assert len(rig.crashed().core.people.bans.current()) == 1


def test_a_loaded_daemon_keeps_its_promises_through_three_kills():
    command = [sys.executable, "-m", "bench.kills", "--kills=3", "--parties=1", "--untimed"]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=240)
    assert (ended.returncode, ended.stderr) == (0, "")
    assert ended.stdout.startswith("3 kills")
