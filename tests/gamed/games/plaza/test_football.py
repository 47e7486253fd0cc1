from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamed.games.plaza.rules import events
from gamed.games.plaza.rules.football import BallState
from gamed.games.plaza.rules.furniture import Action
from gamed.games.plaza.rules.geometry import Tile
from gamed.games.plaza.rules.wired.rule import Rule, Step
from protocols.refusal import Refusal
from tests.gamed.games.plaza.sandbox import FIGURE, Sandbox, item

CENTRE = Tile(7, 7)


def pitch(*items, **floor):
    ball = item("football", *CENTRE)
    return Sandbox(*items, ball, **floor), ball


def shoot(*items):
    """Scores in the red goal with the second tick."""
    room, ball = pitch(item("football_goal_red", 9, 6, rotation=6), *items)
    ada = room.avatar(6, 7)
    room.use(ada, ball, Action.KICK)
    room.tick(2)
    return room, ball, ada


@pytest.mark.parametrize("direction", range(8))
def test_stepping_on_the_ball_sends_it_the_way_of_the_step_in_that_tick(direction):
    room, ball = pitch()
    room.go(room.avatar(*CENTRE.ahead((direction + 4) % 8)), *CENTRE)
    assert ball.tile == CENTRE.ahead(direction)


@pytest.mark.parametrize("direction", range(8))
def test_a_click_from_a_neighbouring_tile_sends_it_away(direction):
    room, ball = pitch()
    room.kick(ball, direction)
    assert room.track(ball, 1) == [CENTRE.ahead(direction)]


@pytest.mark.parametrize("place", [(5, 7), CENTRE])
def test_a_click_from_anywhere_else_is_refused(place):
    room, ball = pitch()
    with pytest.raises(Refusal, match="next to the ball"):
        room.use(room.avatar(*place), ball, Action.KICK)


def test_a_kick_gives_six_steps():
    room, ball = pitch()
    room.kick(ball, 2)
    assert [tile.x for tile in room.track(ball, 8)] == [8, 9, 10, 11, 12, 13, 13, 13]
    assert ball.state == BallState.RESTING


def test_a_kick_replaces_an_earlier_one():
    room, ball = pitch()
    room.kick(ball, 2)
    room.tick(2)
    room.kick(ball, 0)
    assert room.track(ball, 7) == [(9, y) for y in (6, 5, 4, 3, 2, 1, 1)]


REBOUNDS = {
    1: (7, 3, 5),
    3: (5, 1, 7),
    5: (3, 7, 1),
    7: (1, 5, 3),
    0: (4,),
    2: (6,),
    4: (0,),
    6: (2,),
}


@pytest.mark.parametrize(
    ("going", "shut"), [(way, n) for way, tries in REBOUNDS.items() for n in range(len(tries) + 1)]
)
def test_a_blocked_ball_takes_the_first_free_rebound_or_stops(going, shut):
    blocked, free = (going, *REBOUNDS[going][:shut]), REBOUNDS[going][shut:]
    room, ball = pitch(*(item("plant", *CENTRE.ahead(way)) for way in blocked))
    room.kick(ball, going)
    room.tick(8)
    end = CENTRE
    for _ in range(6 if free else 0):  # The rebound uses a step, and becomes the direction.
        end = end.ahead(free[0])
    assert ball.tile == end


def test_a_ball_that_stopped_stays_when_the_way_clears():
    room, ball = pitch(item("plant", 8, 7))
    ada = room.avatar(6, 7)
    room.use(ada, ball, Action.KICK)
    room.tick()
    room.go(ada, 6, 3)
    assert ball.tile == CENTRE


@pytest.mark.parametrize(
    ("kinds", "blocks"),
    [
        (["plant"], True),
        (["football_gate"], True),
        (["rug"], False),
        (["crate"], False),
        (["platform"] * 3, False),
        (["platform"] * 4, True),
    ],
)
def test_furniture_blocks_if_nothing_stacks_on_it_or_it_is_too_high(kinds, blocks):
    room, ball = pitch(*(item(kind, 8, 7) for kind in kinds))
    room.kick(ball, 2)
    assert room.track(ball, 1) == [(6, 7) if blocks else (8, 7)]
    assert ball.z == room.world.floor.height(ball.tile)


def test_the_edge_of_the_floor_blocks():
    room, ball = pitch(plan=["0" * 8] * 8)
    room.kick(ball, 2)
    assert room.track(ball, 1) == [(6, 7)]


def test_an_avatar_blocks_from_where_this_ticks_move_put_it():
    room, ball = pitch()
    room.walk(room.avatar(8, 6), 8, 7)
    room.kick(ball, 2)
    assert room.track(ball, 1) == [(6, 7)]


@pytest.mark.parametrize("rotation", [0, 2, 4, 6])
@pytest.mark.parametrize("turn", range(-3, 5))
def test_a_goal_takes_a_ball_from_the_front_or_45_degrees_off_and_blocks_others(rotation, turn):
    direction = (rotation + 4 + turn) % 8
    goal = item("football_goal_blue", 7, 7, rotation)
    entry = goal.tiles[-1 if turn % 4 == 2 and direction in (0, 6) else 0]
    start = entry.ahead((direction + 4) % 8)
    ball = item("football", *start)
    room = Sandbox(goal, ball)
    room.kick(ball, direction)
    room.tick()
    assert (ball.tile == entry) == bool(room.seen(events.GoalScored)) == (abs(turn) <= 1)


def test_a_goal_raises_every_counter_of_its_colour_and_99_wraps():
    reds = item("football_counter_red", 1, 1, state=3), item("football_counter_red", 2, 1, state=99)
    blue = item("football_counter_blue", 3, 1)
    shoot(*reds, blue)
    assert [counter.state for counter in (*reds, blue)] == [4, 0, 0]


def test_a_goal_fires_the_score_trigger_with_the_kicker_and_both_values():
    rules = [Rule(Step("score_reached", number=score, choice="red")) for score in (4, 5, 6)]
    boxes = [item("wired_rule", x, 2, rule=rule) for x, rule in enumerate(rules)]
    room, _, ada = shoot(item("football_counter_red", 1, 1, state=4), *boxes)
    assert room.seen(events.Scored) == [events.Scored(ada.id, "red", 4, 5)]
    assert room.seen(events.Fired) == [events.Fired(boxes[1])]


def test_the_kicker_gains_progress_and_team_scores_are_untouched():
    room, _, ada = shoot(item("football_counter_red", 1, 1))
    assert room.seen(events.Earned) == [events.Earned(ada.id, "goals")]
    assert room.state.teams.scores == {}


def test_a_scored_ball_stops_dead_and_cannot_be_kicked_until_its_alarm():
    room, ball, ada = shoot()
    assert room.seen(events.AlarmSet) == [events.AlarmSet(ball, 0.75)]
    room.go(ada, 8, 7)
    with pytest.raises(Refusal, match="in the goal"):
        room.use(ada, ball, Action.KICK)
    room.go(ada, 9, 7)
    assert room.track(ball, 2) == [(9, 7)] * 2
    room.world.ring(ball.id)
    assert (room.track(ball, 1), ball.state) == ([CENTRE], BallState.RESTING)


def test_a_counter_can_be_set_by_hand():
    counter = item("football_counter_red", 1, 1)
    room, values = Sandbox(counter), []
    for action in (Action.SUBTRACT, Action.ADD, Action.ADD, Action.ADD, Action.RESET):
        room.use(room.avatar(0, 0), counter, action)
        values.append(counter.state)
    assert values == [99, 0, 1, 2, 0]
    assert room.seen(events.Scored) == []


def test_a_gate_dresses_undresses_and_swaps():
    red = item("football_gate", 2, 1, kit="ch-225-73.sh-290-73.hd-999-9")
    room = Sandbox(red, item("football_gate", 2, 3, kit="ca-1-82.cc-1-82.cp-1-82"))
    ada, worn = room.avatar(1, 1), []
    for place in [(2, 1), (1, 1), (2, 1), (1, 1), (2, 1), (2, 3), (1, 3), (2, 3)]:
        room.go(ada, *place)
        worn.append(ada.worn)
    in_red = "hd-180-1.hr-100-61.ch-225-73.sh-290-73"
    in_blue = "hd-180-1.hr-100-61.ca-1-82.cc-1-82.cp-1-82"
    assert worn == [in_red, in_red, FIGURE, FIGURE, in_red, in_blue, in_blue, FIGURE]
    assert (ada.figure, room.state.teams.members) == (FIGURE, {})


tiles = st.builds(Tile, st.integers(4, 10), st.integers(4, 10)).filter(lambda t: t != CENTRE)
clutter = st.dictionaries(tiles, st.sampled_from(["plant", "crate", "rug", "avatar"]), max_size=30)


@given(clutter, st.integers(0, 7))
def test_a_ball_rolls_a_tile_a_tick_over_free_tiles_and_stops_within_six(things, direction):
    room, ball = pitch(*(item(kind, *t) for t, kind in things.items() if kind != "avatar"))
    for tile in (tile for tile, kind in things.items() if kind == "avatar"):
        room.avatar(*tile)
    room.kick(ball, direction)
    track = [CENTRE, *room.track(ball, 8)]
    steps = [a.distance(b) for a, b in pairwise(track)]
    assert steps in ([1] * 6 + [0] * 2, [0] * 8)  # Once it has moved, the way back is free.
    assert all(things.get(tile) not in ("plant", "avatar") for tile in track)
    assert all(sum(CENTRE) % 2 == sum(tile) % 2 for tile in track) or direction % 2 == 0
