"""Requests and ticks share the reactor, so that none waits long behind the others."""

import pytest
from twisted.internet.defer import Deferred

from protocols.messages import (
    Say,
)
from tests.busy import Busy, handled, keep_asking, spend
from tests.toy import Do

SCHOOL = "198.51.100.1"


@pytest.fixture
def rig(tmp_path):
    return Busy(tmp_path)


def test_a_burst_of_dear_requests_holds_up_neither_ticks_nor_a_light_player(rig):
    ada = rig.stranger("Ada", "192.0.2.1")
    rude = [rig.stranger(f"Guest {n}", f"203.0.113.{n}") for n in range(30)]
    began, ticks = rig.clock.seconds(), ada.room.logic.ticks
    for visitor in rude * 5:
        visitor.send(Say("spend 0.02"))
    ada.send(Do("move"))
    while not handled(ada):
        rig.clock.advance(0)
    assert rig.clock.seconds() - began < 0.1
    rig.advance(5)
    assert sum(map(handled, rude)) == 150
    assert ada.room.logic.ticks - ticks >= (rig.clock.seconds() - began) * 4 - 1
    assert max(rig.core.rooms.timings.lateness_of_last(10)) < 0.1


def test_requests_whose_answers_come_at_once_take_turns_to_go_on(rig):
    rude = [rig.stranger(f"Guest {n}", f"203.0.113.{n}") for n in range(10)]
    answers, heard = [Deferred() for _ in rude], []

    async def request(answer):
        heard.append(await answer)
        rig.clock.spend(0.1)

    for visitor, answer in zip(rude, answers, strict=True):
        Deferred.fromCoroutine(rig.budget.follow(visitor.room.cost.payer, request(answer)))
    for number, answer in enumerate(answers):
        answer.callback(number)
    assert heard == [0]
    rig.advance(2)
    assert heard == list(range(10))


def test_a_flood_of_light_moves_starves_neither_a_lighter_move_nor_another_request(rig):
    ada, bo = rig.stranger("Ada", "192.0.2.1"), rig.stranger("Bo", "192.0.2.2")
    keep_asking(rig, [ada], spend(0.001), 30, pause=1)
    rude = [rig.stranger(f"Guest {n}", f"203.0.113.{n}") for n in range(100)]
    for visitor in rude * 20:
        visitor.send(spend(0.001))
    for _ in range(25):
        rig.clock.advance(0)
    began = rig.clock.seconds()
    before = handled(ada)
    ada.send(Do("move"))
    bo.send(Say("spend 0"))
    while not (handled(ada) > before and handled(bo)):
        rig.clock.advance(0)
    assert rig.clock.seconds() - began < 0.02
    assert sum(map(handled, rude)) < 1000


def test_a_core_full_of_trifles_is_not_crowded_until_they_turn_dear(rig):
    players = [rig.stranger(f"Guest {n}", f"203.0.113.{n}") for n in range(40)]
    keep_asking(rig, players, spend(0.00004), 1, pause=0.05)
    for _ in range(30):
        rig.advance(0.05)
        rig.budget.turns.timers_ran()
        for player in players:
            player.send(spend(0.00004))
        assert not rig.budget.turns.crowded
    began = rig.clock.seconds()
    for player in players:
        player.send(spend(0.02))
    assert rig.clock.seconds() - began < 0.05


def test_a_light_move_that_had_to_wait_comes_before_the_timers(rig):
    ada, bo = rig.stranger("Ada", "192.0.2.1"), rig.stranger("Bo", "192.0.2.2")
    bo.send(spend(0.1))
    bo.send(spend(0.1))
    ada.send(Do("move"))
    rig.budget.turns.sockets_read()
    assert (handled(ada), handled(bo)) == (1, 1)


def test_one_turn_clears_a_backlog_of_trifles(rig):
    ada, bo = rig.stranger("Ada", "192.0.2.1"), rig.stranger("Bo", "192.0.2.2")
    bo.send(spend(0.1))
    for _ in range(8):
        ada.send(spend(0.00002))
    assert handled(ada) == 0
    rig.clock.advance(0)
    assert handled(ada) == 8


def test_dear_rooms_leave_their_batch_so_that_their_pauses_do_not_add_up(rig):
    rig.toy.rooms_per_batch = 4
    rooms = [rig.stranger(f"Guest {n}", f"203.0.113.{n}", tick_cost=0.01).room for n in range(4)]
    rig.advance(2)
    longest, ticks = 0, [room.logic.ticks for room in rooms]
    for _ in range(1000):
        began = rig.clock.seconds()
        rig.clock.advance(0.001)
        longest = max(longest, rig.clock.seconds() - began)
    assert longest < 0.025
    assert all(room.logic.ticks >= had + 4 for room, had in zip(rooms, ticks, strict=True))


def test_a_room_does_not_pay_for_the_empty_places_in_its_batch(rig):
    rig.toy.rooms_per_batch, rig.toy.step_batch = 64, lambda logics: rig.clock.spend(0.005)
    ada = rig.stranger("Ada", SCHOOL)
    rig.budget.price = 32
    rig.advance(30)
    assert ada.room.logic.ticks >= 119
