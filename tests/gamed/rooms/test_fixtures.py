"""One match of a tournament, as a room."""

import pytest
from twisted.internet.defer import Deferred
from twisted.internet.task import Clock

from gamed.rooms.pacing import REST_SECONDS, SLICE_SECONDS, Pacer
from protocols.limits.budget import NOBODY
from protocols.lobby import Queue, Rematch
from protocols.matches import Abort, ClaimWin, Consequence, InFixture, Prospects, Resign
from protocols.messages import Entered, Finished, Join, Leave, Left, Open, Stakes
from protocols.refusal import Refusal
from storage import fixtures, pruning
from storage.fixtures import FixtureResult
from tests.gamed.fixtures import deal, lineup, open_fixture, result
from tests.rig import ADDRESS, Rig, result_of
from tests.toy import Do


def live(rig):
    rig.flush()
    return {r.fixture: r.decided for r in rig.core.rooms.index.rooms.values() if r.fixture}


def test_the_result_is_by_side_is_told_once_stored_and_outlives_its_match(tmp_path):
    rig = Rig(tmp_path, "limits.abandoned_room_seconds = 5")
    ada, bob = rig.guests("Ada Bob")
    told = []
    rig.core.hosting.events.decided.append(told.append)
    room = open_fixture(rig, [ada], [bob])
    assert lineup(room) == [["*", "Ada"], ["*", "Bob"]]
    assert (ada.last(Entered).name, ada.last(InFixture).sides) == (
        "Owls v Foxes",
        ["Owls", "Foxes"],
    )
    assert (ada.last(Stakes).rated, live(rig)) == (False, {"f1": False})
    handle = rig.directory.handle(room.charter.id)
    before = result_of(handle.progress())
    bob.do(Do("lead"))
    after = result_of(handle.progress())
    assert (before.scores, after.scores, after.liveliness) == ([0, 0], [0, 1], 1)
    rig.database.stall()
    bob.do(Do("win"))
    assert (told, live(rig)) == ([], {"f1": True})
    rig.database.release()
    assert [result(rig)] == told == [FixtureResult("f1", 1, [0, 1], [False] * 2, told[0].match)]
    assert (ada.last(Finished).match, ada.last(Finished).ratings) == (told[0].match, [])
    assert ada.do(Rematch()) == "out_of_turn"
    pruning.matches(rig.database.connection, False, 0)
    assert (rig.stored(), result(rig)) == ([], told[0])
    fixtures.drop(rig.database.connection, ["f1"])
    assert result(rig) is None
    rig.advance(5)
    assert (ada.last(Left).reason, live(rig)) == ("match_over", {})


def test_only_members_take_seats_from_bots_and_never_past_the_size(rig):
    ada, bea, cy, bob, spy = rig.guests("Ada Bea Cy Bob Spy")
    room = open_fixture(rig, [ada, bea, cy], [bob], late=[bea, cy], how=(NOBODY, "key"))
    join = Join(room.charter.id)
    assert (spy.do(join), spy.do(Join(room.charter.id, "key"))) == ("no_room", "reserved")
    assert (bea.do(join), cy.do(join)) == ("", "team_full")
    assert ada.last(Prospects).leaving is Consequence.NOTHING
    ada.do(Leave())
    assert (lineup(room)[0], bea.last(Prospects).leaving) == (["*", "Bea"], Consequence.LOSS)
    assert ada.do(join) == ""
    room.logic.holding = True
    bea.cut()
    rig.advance(31)
    assert (cy.do(join), lineup(room)[0]) == ("", ["Ada", "Cy"])
    assert (ada.do(Queue("toy")), result(rig)) == ("not_free", None)


@pytest.mark.parametrize("rivals", ["Bob", ""])
@pytest.mark.parametrize("way", ["leave", "resign", "stay away", "never enter"])
def test_a_side_that_gives_up_loses_however_early_and_against_bots_too(rig, way, rivals):
    ada, others = rig.guest("Ada"), rig.guests(rivals)
    room = open_fixture(rig, [ada], others, late=[ada] * (way == "never enter"))
    if way == "leave":
        ada.do(Leave())
    elif way == "resign":
        assert ada.do(Abort(room.charter.id), Resign(room.charter.id)) == "out_of_turn"
    elif way == "stay away":
        room.logic.holding = True
        ada.cut()
        rig.advance(29)
        assert result(rig) is None
        rig.advance(2)
        for bob in others:
            bob.do(ClaimWin(room.charter.id))
    assert (result(rig).winner, result(rig).gave_up) == (1, [True, False])
    assert not rig.stored()[0].aborted


def test_a_match_that_its_game_never_ends_is_decided_by_the_score(tmp_path):
    rig = Rig(tmp_path, "limits.fixture_seconds = 20")
    ada = rig.guest("Ada")
    open_fixture(rig, [], [ada])
    open_fixture(rig, [], [], id="f2")
    ada.do(Do("lead"))
    rig.advance(20)
    assert (result(rig).winner, result(rig, "f2").winner, live(rig)) == (1, None, {})


def test_a_kill_leaves_a_room_or_a_result_and_a_second_result_changes_nothing(rig):
    ada, bob = rig.guests("Ada Bob")
    room = open_fixture(rig, [ada], [bob])
    rig.advance(2)
    rig.database.stall()
    ada.do(Do("win"))
    rig = rig.crashed()
    assert (live(rig), result(rig)) == ({"f1": False}, None)
    assert open_fixture(rig, [], []).charter.id == room.charter.id
    ada, bob = rig.log_in(ada), rig.log_in(bob)
    rig.advance(4)
    assert lineup(rig.directory.rooms[room.charter.id]) == [["*", "Ada"], ["*", "Bob"]]
    bob.do(Do("win"))
    first = result(rig)
    rig = rig.crashed()
    assert (live(rig), result(rig), first.winner) == ({"f1": True}, first, 1)
    rig.directory.rooms[room.charter.id].close("closed", "")
    told, ada = [], rig.log_in(ada)
    rig.core.hosting.events.decided.append(told.append)
    open_fixture(rig, [ada], [])
    ada.do(Do("win"))
    assert (result(rig), told) == (first, [])


def test_its_payer_pays_but_it_is_in_no_allowance_and_has_its_bots_on_a_full_server(tmp_path):
    rig = Rig(tmp_path, "limits.rooms_per_address = 1")
    director, watcher = rig.guests("Di Wat")
    payer = rig.budget.payer_at(ADDRESS, director.welcome.player)
    rig.core.rooms.admission.load.full = True
    rooms = [open_fixture(rig, [], [], id=id, how=(payer,)) for id in "ab"]
    rig.core.rooms.admission.load.full = False
    watcher.do(Join(rooms[0].charter.id, spectate=True))
    assert [(lineup(room), room.cost.payer) for room in rooms] == [([["*"] * 2] * 2, payer)] * 2
    assert director.do(Open("toy", [])) == ""
    rig.advance(2)
    assert rig.crashed().directory.rooms[rooms[0].charter.id].cost.payer.player == payer.player


def test_a_deleted_player_who_was_a_side_takes_its_name_along(rig):
    ada, bob = rig.guests("Ada Bob")
    room = open_fixture(rig, [ada], [bob])
    rig.command("erase", name="Ada")
    rig.advance(1)
    assert room.name == "(deleted) v Foxes"


def test_wrong_options_are_refused_with_the_cause(rig):
    for game, size, options, cause in [
        ("endgame", 1, {}, "has 2 players, not 1"),
        ("fencing", 9, {}, "1 to 8"),
        ("fencing", 2, {"mode": "daily"}, "mode: a tournament is played versus"),
        ("fencing", 2, {"teams": "3"}, "teams: "),
        ("fencing", 3, {"team_players": "2"}, "cannot seat a team of 3"),
        ("fencing", 2, {"puzzle": "Turf War"}, "is public"),
        ("fencing", 2, {"seconds": "9000"}, "at most 7200"),
        ("plaza", 2, {"colour": "red"}, "colour: no such key"),
    ]:
        with pytest.raises(Refusal, match=cause):
            result_of(rig.core.rooms.deals.check(game, options, size, True))


def test_a_game_that_keeps_no_secret_has_its_replay_at_once(rig):
    ada = rig.guest("Ada")
    open_fixture(rig, [ada], [], dealt=deal(rig))
    ada.do(Do("win"))
    assert result_of(rig.api.history.replay_size(result(rig).match, "")) > 0


def test_a_burst_of_work_rests_after_each_slice():
    clock, began = Clock(), []
    pacer = Pacer(clock)

    async def work():
        began.append(clock.seconds())
        clock.rightNow += SLICE_SECONDS * 0.6

    for _ in range(4):
        Deferred.fromCoroutine(pacer.run(work))
    assert len(began) == 2
    clock.advance(REST_SECONDS)
    assert len(began) == 4
