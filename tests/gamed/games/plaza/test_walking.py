from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamed.games.plaza.rules import events
from gamed.games.plaza.rules.geometry import Tile
from gamed.games.plaza.rules.paths import Terrain
from protocols.refusal import Refusal
from tests.gamed.games.plaza.sandbox import Sandbox, item


def reachable(room, avatar, x, y):
    try:
        room.walk(avatar, x, y)
    except Refusal:
        return False
    return True


def test_an_avatar_moves_one_tile_every_tick_and_faces_its_way():
    room = Sandbox()
    ada = room.avatar(1, 1)
    room.walk(ada, 5, 3)
    assert room.track(ada, 5) == [(2, 2), (3, 3), (4, 3), (5, 3), (5, 3)]
    assert ada.direction == 2


def test_a_new_click_turns_without_a_pause():
    room = Sandbox()
    ada = room.avatar(1, 1)
    room.walk(ada, 9, 1)
    room.tick()
    room.walk(ada, 2, 5)
    assert room.track(ada, 2) == [(2, 2), (2, 3)]


@pytest.mark.parametrize("goal", [(5, 5), (200, 3), (3, 200)])
def test_a_click_on_an_unreachable_tile_leaves_the_walk_alone(goal):
    room = Sandbox(item("plant", 5, 5))
    ada = room.avatar(1, 1)
    room.walk(ada, 4, 1)
    assert not reachable(room, ada, *goal)
    assert room.track(ada, 3) == [(2, 1), (3, 1), (4, 1)]


@pytest.mark.parametrize(("platforms", "can_climb"), [(3, True), (4, False)])
def test_the_highest_step_is_one_and_a_half_units(platforms, can_climb):
    room = Sandbox(*(item("platform", 1, 0) for _ in range(platforms)), plan=["00"])
    assert reachable(room, room.avatar(0, 0), 1, 0) == can_climb


def test_floor_heights_count_going_up_but_not_down():
    room = Sandbox(plan=["0129"])
    assert reachable(room, room.avatar(0, 0), 2, 0)
    assert not reachable(room, room.avatar(0, 0), 3, 0)
    assert reachable(room, room.avatar(3, 0), 0, 0)


@pytest.mark.parametrize(("plan", "passes"), [(["0x", "x0"], False), (["0x", "00"], True)])
def test_no_diagonal_passes_between_two_blocked_tiles(plan, passes):
    room = Sandbox(plan=plan)
    ada = room.avatar(0, 0)
    assert reachable(room, ada, 1, 1) == passes
    assert ada.path == ([(1, 1)] if passes else [])


def test_an_item_blocks_every_tile_that_it_covers():
    room = Sandbox(item("bench", 1, 0, rotation=2), plan=["000", "000", "000"])
    ada = room.avatar(0, 0)
    room.walk(ada, 2, 0)
    assert (1, 2) in ada.path


def test_a_ball_never_blocks_a_path():
    room = Sandbox(item("football", 1, 0), plan=["000"])
    assert reachable(room, room.avatar(0, 0), 2, 0)


def test_of_two_who_click_one_tile_the_lower_id_gets_it_and_the_other_stops_beside():
    room = Sandbox()
    low, high = room.avatar(7, 5), room.avatar(3, 5)
    room.walk(high, 5, 5)
    room.walk(low, 5, 5)
    room.tick(4)
    assert (low.tile, high.tile, high.path) == ((5, 5), (4, 5), [])


def test_the_loser_of_a_tile_on_the_way_plans_again_without_a_pause():
    room = Sandbox()
    low, high = room.avatar(5, 4), room.avatar(4, 5)
    room.walk(low, 5, 7)
    room.walk(high, 8, 5)
    track = room.track(high, 4)
    assert track[0] != (5, 5)
    assert track[-1] == (8, 5)


def test_two_who_meet_head_on_do_not_pass_through_each_other():
    room = Sandbox(plan=["00000"])
    west, east = room.avatar(1, 0), room.avatar(4, 0)
    room.walk(west, 4, 0)
    room.walk(east, 0, 0)
    room.tick(4)
    assert west.tile.x < east.tile.x


def test_a_crowd_that_leaves_the_door_together_waits_its_turn():
    room = Sandbox(plan=["0000000"])
    crowd = [room.avatar(0, 0) for _ in range(3)]
    for avatar, x in zip(crowd, (6, 5, 4), strict=True):
        room.walk(avatar, x, 0)
    room.tick(6)
    assert [avatar.tile.x for avatar in crowd] == [6, 5, 4]


def test_a_follower_with_the_lower_id_keeps_step_in_a_corridor():
    room = Sandbox(plan=["0000000"])
    behind, ahead = room.avatar(1, 0), room.avatar(2, 0)
    room.walk(ahead, 6, 0)
    room.walk(behind, 5, 0)
    assert room.track(behind, 4) == [(2, 0), (3, 0), (4, 0), (5, 0)]


def test_the_door_holds_any_number():
    room = Sandbox()
    crowd = [room.avatar(0, 0), room.avatar(1, 0), room.avatar(0, 1)]
    for avatar in crowd:
        room.walk(avatar, 0, 0)
    room.tick()
    assert {avatar.tile for avatar in crowd} == {(0, 0)}


def test_the_room_publishes_moves_and_what_is_walked_on_and_off():
    rink = item("icetag_field", 2, 1)
    room = Sandbox(rink)
    ada = room.avatar(1, 1)
    room.go(ada, 4, 1)
    room.world.leave(ada.id)
    moved = events.Moved(ada)
    assert room.seen(events.Moved | events.WalkedOn | events.WalkedOff | events.Left) == [
        *(moved, events.WalkedOn(ada, rink), moved, moved, events.WalkedOff(ada, rink)),
        events.Left(ada),
    ]


tiles = st.builds(Tile, st.integers(0, 6), st.integers(0, 6))
plans = st.lists(st.text("000012x", min_size=7, max_size=7), min_size=7, max_size=7)


def legal(heights, taken, start, end):
    def free(tile):
        return tile not in taken and tile in heights and heights[tile] - heights[start] <= 6

    sides = Tile(start.x, end.y), Tile(end.x, start.y)
    return start.distance(end) == 1 and free(end) and (end in sides or any(map(free, sides)))


@given(plans, tiles, st.sets(tiles, max_size=6))
def test_paths_are_legal_and_as_short_as_a_plain_search_finds(plan, start, taken):
    heights = {
        Tile(x, y): int(c) * 4 for y, row in enumerate(plan) for x, c in enumerate(row) if c != "x"
    }
    heights.setdefault(start, 0)
    steps, queue = {start: 0}, [start]
    for here in queue:
        for there in map(here.ahead, range(8)):
            if there not in steps and legal(heights, taken, here, there):
                steps[there] = steps[here] + 1
                queue.append(there)
    for goal in heights.keys() - taken:
        path = Terrain(heights, 1 + max(x for x, _ in heights)).path(
            start, heights[start], goal, taken
        )
        assert (None if path is None else len(path)) == steps.get(goal)
        assert all(legal(heights, taken, *step) for step in pairwise([start, *(path or [])]))


@given(st.sets(tiles, min_size=8, max_size=30), st.randoms(use_true_random=True))
def test_a_crowd_never_shares_a_tile_swaps_places_or_jumps(places, random):
    room = Sandbox(plan=["0" * 7] * 7)
    crowd = [room.avatar(*place) for place in sorted(places)]
    for _ in range(12):
        for avatar in random.sample(crowd, len(crowd) // 2):
            reachable(room, avatar, random.randrange(7), random.randrange(7))
        room.tick()
        off_door = [avatar.tile for avatar in crowd if avatar.tile != (0, 0)]
        steps = {(a.previous, a.tile) for a in crowd if a.previous != a.tile}
        assert len(off_door) == len(set(off_door))
        assert all(old.distance(new) == 1 for old, new in steps)
        assert not any((new, old) in steps for old, new in steps if (0, 0) not in (old, new))
