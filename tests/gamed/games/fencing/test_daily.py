"""The daily puzzle."""

import pytest
from twisted.internet.task import deferLater

from gamed.games.fencing import daily
from gamed.games.fencing.messages import Board, Start, Time, Times, Write
from gamed.games.fencing.rules.terms import Phase
from protocols.lobby import Option
from protocols.messages import Finished, Join, Leave, Open
from protocols.refusal import Refusal
from tests.gamed.games.fencing.generator.grids import stock_up
from tests.gamed.games.fencing.sandbox import answers
from tests.gamed.lobby.scene import room_of
from tests.rig import WALL, Rig, result_of, state_of

DAY = 86_400


def with_running_wall(rig, ahead=0):
    vars(rig.core.rooms.opener.runtimes["fencing"].host)["wall"] = lambda: (
        WALL + ahead + rig.clock.seconds()
    )
    return rig


@pytest.fixture
def rig(tmp_path):
    stock_up(tmp_path, daily.SIZE, 2)
    return with_running_wall(Rig(tmp_path))


def enter(rig, visitor, **more):
    options = [Option(name, value) for name, value in {"mode": "daily", **more}.items()]
    assert not visitor.do(Open("fencing", options))
    rig.advance(0.1)
    return room_of(rig, visitor)


def start(rig, visitor, **more):
    room = enter(rig, visitor, **more)
    assert not visitor.do(Start())
    rig.advance(3)
    return room


def solve(rig, visitor, after_seconds):
    rig.advance(after_seconds)
    for square, answer in answers(room_of(rig, visitor)).items():
        visitor.send(Write(square, answer))
        rig.advance(0.02)
    rig.advance(0.1)
    return visitor.last(Times)


def test_everyone_gets_the_same_grid_and_rules_and_a_place_on_the_board(rig):
    ada, bob, cy = rig.guests("Ada Bob Cy")
    first = start(rig, ada)
    slow = solve(rig, ada, 200).own
    second = start(rig, bob, tokens="99", cooldown_seconds="0", puzzle="Turf War")
    assert (answers(first), ada.last(Board).rules) == (answers(second), bob.last(Board).rules)
    quick = solve(rig, bob, 100).own
    assert (slow.ms // 10_000, quick.ms // 10_000) == (20, 10)
    enter(rig, cy)
    best = [Time(1, "Bob", quick.ms), Time(2, "Ada", slow.ms)]
    assert cy.last(Times) == Times("2027-01-15", False, 2, best, None)


def test_there_is_one_try_even_if_it_is_abandoned_or_the_server_restarts(rig):
    ada = rig.guest("Ada")
    enter(rig, ada)
    ada.do(Start(), Leave())
    rig.advance(1)
    rig = with_running_wall(rig.restarted())
    ada = rig.log_in(ada)
    enter(rig, ada)
    assert (ada.last(Times).tried, ada.do(Start())) == (True, "tried")


def test_the_next_day_has_another_puzzle_and_board_and_opens_the_replays(rig):
    ada = rig.guest("Ada")
    first = answers(start(rig, ada))
    solve(rig, ada, 10)
    match = ada.last(Finished).match
    with pytest.raises(Refusal, match="after its day ends"):
        result_of(rig.api.history.replay_size(match, ""))
    with_running_wall(rig, DAY)
    assert answers(start(rig, ada)) != first
    assert (ada.last(Times).day, ada.last(Times).solvers) == ("2027-01-16", 0)
    assert result_of(rig.api.history.replay_size(match, "")) > 0


def test_stepping_out_does_not_stop_the_time(rig):
    ada = rig.guest("Ada")
    room = start(rig, ada)
    ada.do(Leave())
    rig.advance(50)
    ada.do(Join(room.charter.id))
    assert solve(rig, ada, 10).own.ms // 10_000 == 6


def test_a_try_goes_on_after_a_crash(rig):
    ada = rig.guest("Ada")
    start(rig, ada)
    rig.advance(2)
    rig = with_running_wall(rig.crashed(), 60)
    ada = rig.log_in(ada)
    assert solve(rig, ada, 5).own.rank == 1


def test_nobody_else_can_sit_down_or_see_an_answer(rig):
    ada, bob = rig.guests("Ada Bob")
    room = start(rig, ada)
    solve(rig, ada, 1)
    assert (ada.last(Board).phase, bob.do(Join(room.charter.id))) == (Phase.OVER, "reserved")
    assert (state_of(room)["clues"], state_of(room)["letters"]) == ([], [])


def test_a_try_is_not_used_up_while_there_is_no_puzzle(tmp_path):
    rig = Rig(tmp_path)
    enter(rig, ada := rig.guest("Ada"))
    assert ada.do(Start()) == "no_puzzle"
    stock_up(tmp_path, daily.SIZE, 1)
    assert not ada.do(Start())


def test_whoever_drops_as_the_try_begins_can_come_back_to_it(rig):
    ada = rig.guest("Ada")
    room = enter(rig, ada)
    vars(room.table.host)["offload"] = lambda *call: deferLater(rig.clock, 1, *call)
    ada.do(Start())
    ada.cut()
    rig.advance(2)
    ada = rig.log_in(ada)
    assert not ada.do(Join(room.charter.id))
    assert solve(rig, ada, 5).own.rank == 1


def test_a_seat_in_a_second_room_is_no_second_try(rig):
    ada = rig.guest("Ada")
    spare = enter(rig, ada)
    ada.cut()
    ada = rig.log_in(ada)
    start(rig, ada)
    assert ada.do(Join(spare.charter.id), Start()) == "tried"
