"""Whoever causes work pays for it, and nobody else notices."""

import pytest

from gamed.games.plaza.workshop_messages import SetUp
from gamed.rooms.bots import SLICE_SECONDS
from protocols.lobby import Option, Queue, Situation
from protocols.messages import (
    Capacity,
    Entered,
    Goodbye,
    Hello,
    Join,
    Leave,
    Left,
    Open,
    Refused,
    Roster,
    Say,
    Welcome,
)
from tests.busy import Busy, handled, keep_asking, large_room, spend
from tests.gamed.builders import build, order, unload
from tests.rig import STANDING_ROOMS, Rig
from tests.toy import Do

SCHOOL = "198.51.100.1"


@pytest.fixture
def rig(tmp_path):
    return Busy(tmp_path)


def reasons(visitor):
    return {event.reason for event in visitor.events if isinstance(event, Refused | Goodbye)}


def test_a_player_gets_their_budget_and_no_more(rig):
    ada, bo = rig.stranger("Ada", SCHOOL), rig.stranger("Bo", SCHOOL)
    keep_asking(rig, [ada], spend(0.1), 20)
    before = handled(ada)
    keep_asking(rig, [ada], spend(0.1), 100)
    assert (handled(ada) - before) * 0.1 == pytest.approx(100 * 0.05, rel=0.1)
    assert reasons(ada) == {"work_ms_per_second"}
    assert bo.do(spend(0.1), spend(0.1)) == ""


def test_someone_past_their_budget_may_leave_and_is_served_again_soon(rig):
    ada = rig.stranger("Ada", SCHOOL)
    keep_asking(rig, [ada], spend(0.2), 3)
    assert (ada.do(Do("move")), ada.do(Leave()), ada.last(Left).reason) == (
        "work_ms_per_second",
        "",
        "left",
    )
    rig.advance(5)
    assert ada.do(Join(ada.room.charter.id)) == ""


def test_a_client_that_floods_past_its_budget_is_cut_off(rig):
    ada = rig.stranger("Ada", SCHOOL)
    keep_asking(rig, [ada], spend(0.2), 10, pause=0.02)
    assert ada.last(Goodbye).reason == "work_ms_per_second"


@pytest.mark.parametrize(
    "addresses", [[SCHOOL] * 20, [f"2001:db8::{n + 1}" for n in range(20)]], ids=["IPv4", "a /64"]
)
def test_an_address_has_one_budget_for_all_its_guests_but_light_play_goes_on(rig, addresses):
    pupil, *rude = (rig.stranger(f"Guest {n}", at) for n, at in enumerate(addresses))
    outsider = rig.stranger("Cy", "2001:db8:0:1::1")
    for _ in range(120):
        keep_asking(rig, rude, spend(0.01), 0.01, pause=0.1)
        pupil.send(spend(0.0003))
    assert set().union(*map(reasons, rude)) == {"address_work_ms_per_second"}
    assert (reasons(pupil), outsider.do(spend(0.1), spend(0.1))) == (set(), "")


def test_an_exempt_address_has_no_budget_of_its_own(tmp_path):
    rig = Busy(tmp_path, f"limits.exempt_addresses = ['{SCHOOL}']")
    guests = [rig.stranger(f"Guest {n}", SCHOOL) for n in range(20)]
    keep_asking(rig, guests, spend(0.01), 60)
    assert not any(map(reasons, guests))


def test_a_class_behind_one_address_plays_against_bots_at_full_pace(rig):
    """The costs are those of Endgame with three bots."""
    pupils = [
        rig.stranger(f"Pupil {n}", SCHOOL, bots=4, tick_cost=0.0004, bot_cost=0.0006)
        for n in range(30)
    ]
    keep_asking(rig, pupils, spend(0.0001), 90)
    for pupil in pupils:
        logic = pupil.room.logic
        assert (reasons(pupil), logic.ticks > 355) == (set(), True)
        assert logic.heard.count(("command", "Pixel", "refuse")) == logic.ticks


def test_a_backlog_is_bounded(rig):
    rig.database.stall()
    ada = rig.connect()
    ada.send(Hello(name="Ada"))
    keep_asking(rig, [ada], Leave(), 6, pause=0.02)
    assert ada.last(Goodbye).reason == "busy"


def test_resuming_in_a_loop_is_paid_for_by_the_bytes_of_each_view(tmp_path):
    rig = Rig(tmp_path)
    large_room(rig, ada := rig.guest("Ada"))
    vars(rig.settings.limits)["work_ms_per_second"] = 5
    for views in range(1000):  # noqa: B007
        again = rig.connect()
        again.write = lambda data, hear=again.write: data[4] >= 0x80 or hear(data)
        if refusal := again.do(Hello(token=ada.welcome.token)):
            break
        ada.cut()
        again.welcome, ada = again.last(Welcome), again
    assert (refusal, views < 100) == ("work_ms_per_second", True)
    assert not ada.all(Goodbye)


def test_bots_take_turns_when_they_cannot_all_think_in_one_tick(rig):
    room = rig.open(bots=4)
    room.logic.bot_cost = SLICE_SECONDS * 0.6
    rig.advance(1)
    names = [note[1] for note in room.logic.heard if note[0] == "command"][::2]
    assert names == ["Pixel", "Widget", "Sprocket", "Gizmo"] * 2


def test_a_rooms_bots_rest_before_its_ticks_do_and_its_opener_still_plays(rig):
    ada = rig.stranger("Ada", SCHOOL, bots=2, bot_cost=0.05)
    rig.advance(30)
    logic, spent = ada.room.logic, ada.room.cost.total
    ticks = logic.ticks
    keep_asking(rig, [ada], spend(0.001), 50)
    assert ada.room.cost.total - spent == pytest.approx(50 * 0.046, rel=0.15)
    assert (logic.ticks - ticks >= 200, reasons(ada)) == (True, set())


def test_a_room_whose_own_rules_are_too_dear_runs_slow(rig):
    ada, bo = rig.stranger("Ada", SCHOOL, tick_cost=0.05), rig.stranger("Bo", SCHOOL)
    rig.advance(30)
    before = ada.room.logic.ticks, bo.room.logic.ticks
    rig.advance(50)
    assert ada.room.logic.ticks - before[0] == pytest.approx(50 * 0.052 / 0.05, rel=0.1)
    assert bo.room.logic.ticks - before[1] == pytest.approx(200, abs=1)


@pytest.mark.parametrize(("changing", "tick_cost", "dumps"), [(True, 0, 42), (False, 0.05, 12)])
def test_a_dear_checkpoint_is_not_made_at_each_change_nor_often_past_the_budget(
    rig, changing, tick_cost, dumps
):
    ada = rig.stranger("Ada", SCHOOL, tick_cost=tick_cost)
    made, logic = [], ada.room.logic
    logic.dump = lambda: made.append(rig.clock.spend(0.02)) or {"capacity": 4}
    rig.advance(40)
    made.clear()
    for _ in range(300):
        if changing:
            ada.room.table.keep()
        rig.advance(0.1)
    assert 2 <= len(made) <= dumps


def test_a_step_is_paid_for_in_full_however_long_it_is(rig):
    ada = rig.stranger("Ada", SCHOOL)
    keep_asking(rig, [ada], spend(2), 120, pause=1)
    assert handled(ada) <= 6


def test_a_crowd_of_new_guests_cannot_each_have_one_dear_request(rig):
    guests = [rig.stranger(f"Guest {n}", SCHOOL) for n in range(100)]
    for guest in guests:
        guest.send(Say("spend 0.5"))
    rig.advance(60)
    assert sum(map(handled, guests)) < 60


def test_cheap_moves_are_booked_too_and_a_dear_one_among_them_at_once(rig):
    ada = rig.stranger("Ada", SCHOOL)
    keep_asking(rig, [ada], spend(0.00002), 10, pause=0.02)
    assert rig.budget.share_of_requests(ada.room.cost.payer) == pytest.approx(0.008, rel=0.2)
    assert (ada.do(spend(2)), ada.do(spend(0))) == ("", "work_ms_per_second")


def test_a_crowd_that_hangs_up_at_once_is_shown_in_few_rosters(rig):
    room = rig.open(seats="100")
    ada, *crowd = rig.guests(" ".join(f"G{n}" for n in range(100)), room)
    before = len(ada.all(Roster))
    for guest in crowd:
        guest.cut()
    rig.advance(0)
    assert len(ada.all(Roster)) - before <= 17
    assert sum(occupant.away for occupant in ada.last(Roster).occupants) == 99


def test_on_a_full_server_a_match_against_bots_keeps_its_pace(rig):
    ada = rig.stranger("Ada", SCHOOL, bots=4, tick_cost=0.001, bot_cost=0.001)
    rig.budget.price = 32
    rig.advance(60)
    assert ada.room.logic.ticks >= 239


def test_moves_stay_light_whatever_else_a_player_has_asked_for(rig):
    ada = rig.stranger("Ada", SCHOOL)
    rig.budget.price = 4
    assert [ada.do(Say("spend 0.2")) for _ in range(3)] == ["", "", "work_ms_per_second"]
    assert ada.do(spend(0.001)) == ""


def test_viewers_cover_ordinary_play_so_an_opener_cannot_stall_it(rig):
    ada = rig.stranger("Ada", SCHOOL, tick_cost=0.0008)
    rig.guest("Bo", ada.room)
    before, began = ada.room.logic.ticks, rig.clock.seconds()
    keep_asking(rig, [ada], spend(0.2), 30)
    assert reasons(ada) == {"work_ms_per_second"}
    assert ada.room.logic.ticks - before == pytest.approx((rig.clock.seconds() - began) * 4, abs=2)


def test_those_who_stay_pay_for_a_room_whose_opener_has_gone(rig):
    ada = rig.stranger("Ada", SCHOOL, tick_cost=0.05)
    bo = rig.guest("Bo", ada.room)
    ada.do(Leave())
    assert ada.room.cost.payer.player == bo.welcome.player


def fill(rig):
    """With an operator's rooms, which nothing holds back. Gives what empties it again."""
    rooms = [rig.open(bots=1) for _ in range(12)]
    for room in rooms:
        room.logic.tick_cost = 0.03
    rig.advance(4)
    return lambda: [room.close("closed", "") for room in rooms]


def test_a_full_server_says_so_and_takes_no_new_rooms_or_bots_until_it_is_calm(rig):
    ada, bo, cy = rig.guests("Ada Bo Cy")
    closed = build(cy)
    unload(rig, closed, cy)
    build(bo)
    empty = fill(rig)

    def outcome(visitor, command):
        before = len(visitor.all(Refused))
        visitor.send(command)
        rig.advance(0.5)
        return " ".join(refusal.reason for refusal in visitor.all(Refused)[before:])

    assert ada.last(Capacity).full
    assert rig.guest("Di").last(Capacity).full
    for command in (Open("toy", []), order(), Join(closed)):
        assert outcome(ada, command) == "server_full"
    assert outcome(bo, SetUp(4, False)) == "server_full"
    assert outcome(cy, Join(rig.standing("stadium").charter.id)) == ""
    assert not rig.standing("stadium").bot_seats
    empty()
    rig.advance(7)
    assert (ada.last(Capacity).full, outcome(ada, Open("toy", []))) == (False, "")


def test_a_queue_waits_while_the_server_is_full(rig):
    ada, bo = rig.guests("Ada Bo")
    empty = fill(rig)
    for player in (ada, bo):
        player.send(Queue("toy"))
    rig.advance(3)
    assert (ada.all(Entered), ada.last(Situation).waiting.game) == ([], "toy")
    empty()
    rig.advance(8)
    assert ada.last(Entered).room == bo.last(Entered).room


def test_one_stall_does_not_make_the_server_full(rig):
    ada = rig.stranger("Ada", SCHOOL)
    rig.advance(2)
    rig.clock.spend(3)
    rig.advance(5)
    assert not ada.all(Capacity)


def test_many_addresses_with_dear_rooms_are_squeezed_until_a_match_keeps_its_pace(rig):
    ada = rig.stranger("Ada", SCHOOL, bots=4, tick_cost=0.0002, bot_cost=0.0001)
    rude = [rig.stranger(f"Guest {n}", f"203.0.113.{n}") for n in range(60)]
    for visitor in rude:
        visitor.room.logic.tick_cost = 0.006
    rig.advance(20)
    ticks, began = ada.room.logic.ticks, rig.clock.seconds()
    rig.advance(40)
    assert ada.room.logic.ticks - ticks >= (rig.clock.seconds() - began) * 4 * 0.95
    assert ada.all(Capacity)[0].full


def test_on_a_full_server_dear_rooms_that_nobody_is_in_go_first(rig):
    dear, cheap, reloading, played = (
        rig.stranger(name, SCHOOL, tick_cost=cost)
        for name, cost in (("Ada", 0.002), ("Bo", 0), ("Cy", 0.002), ("Di", 0.002))
    )
    dear.cut()
    cheap.cut()
    rig.advance(10)
    reloading.cut()
    fill(rig)
    assert [one.room.closed for one in (dear, cheap, reloading, played)] == [True] + [False] * 3


@pytest.mark.parametrize("restart", [False, True])
def test_a_long_match_that_everyone_has_left_closes(tmp_path, restart):
    rig = Rig(tmp_path, "limits.abandoned_room_seconds = 100")
    ada = rig.guest("Ada")
    ada.do(Open("fencing", [Option("seconds", "86400"), Option("level", "easy")], bots=2))
    rig.advance(5)
    ada.cut()
    rig.advance(90)
    rig.log_in(ada).cut()
    rig = rig.restarted() if restart else rig
    rig.advance(90)
    assert rig.directory.rooms[ada.last(Entered).room].match.terms
    rig.advance(11)
    assert len(rig.directory.rooms) == STANDING_ROOMS


def test_an_address_has_only_so_many_rooms(tmp_path):
    rig = Busy(tmp_path, "limits.rooms_per_address = 2")
    ada, bo = (rig.stranger(name, SCHOOL) for name in ("Ada", "Bo"))
    assert (ada.do(Open("toy", [])), bo.do(order())) == ("rooms_per_address",) * 2
    assert rig.stranger("Cy", "192.0.2.9").room


def test_every_limit_for_an_address_counts_a_64_as_one(tmp_path):
    rig = Rig(tmp_path, "[limits]\nnew_guests_per_minute = 1\nconnections_per_address = 2")
    assert rig.connect("2001:db8::1").do(Hello(name="Ada")) == ""
    assert rig.connect("2001:db8::2").do(Hello(name="Bo")) == "new_guests_per_minute"
    assert rig.connect("2001:db8::3").last(Goodbye).reason == "connections_per_address"
    assert rig.connect("2001:db8:0:1::1").do(Hello(name="Cy")) == ""
