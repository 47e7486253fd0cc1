from random import Random

import pytest

from gamed.games.plaza.rules import events
from gamed.games.plaza.rules.banzai import Prizes
from gamed.games.plaza.rules.enclosure import Board
from gamed.games.plaza.rules.furniture import Action
from gamed.games.plaza.rules.geometry import Tile
from tests.gamed.games.plaza.sandbox import Sandbox, area, item

RED, BLUE = 3, 9  # A tile's state at stage 0.


def match(*more, last=(7, 7), **state):
    room = Sandbox(*area("banzai_tile", 1, 1, *last), *more, **state)
    red, blue = room.player("red", 1, 1), room.player("blue", 2, 1)
    room.start()
    red.tile, blue.tile = Tile(12, 12), Tile(13, 12)
    return room, red, blue


def tread(room, avatar, x, y, times=1):
    """Onto the tile and off the arena again, touching no other."""
    for _ in range(times):
        room.world.teleport(avatar, [Tile(x, y)])
        room.world.teleport(avatar, [Tile(12, avatar.id)])
    return room.at(x, y).state


def lock(room, avatar, *tiles):
    for tile in tiles:
        tread(room, avatar, *tile, times=3)


def test_steps_take_a_tile_raise_it_and_lock_it_for_a_point():
    room, red, _ = match()
    assert [tread(room, red, 3, 3) for _ in range(4)] == [RED, RED + 1, RED + 2, RED + 2]
    assert room.state.teams.scores == {"red": 1}
    assert room.seen(events.Earned) == [events.Earned(red.id, "tiles_locked")]


@pytest.mark.parametrize("steal", [0, 2])
def test_a_rival_takes_an_unlocked_tile_at_stage_0_but_never_a_locked_one(steal):
    room, red, blue = match(prizes=Prizes(steal=steal))
    tread(room, red, 3, 3, times=2)
    lock(room, red, (5, 5))
    assert (tread(room, blue, 3, 3), tread(room, blue, 5, 5)) == (BLUE, RED + 2)
    assert room.state.teams.scores.get("blue", 0) == steal


def test_tiles_ignore_those_with_no_team_and_steps_outside_a_match():
    room, red, _ = match(timer := item("game_timer", 10, 10))
    assert tread(room, room.avatar(0, 0), 3, 3) == 0
    room.use(red, timer, Action.PAUSE)
    assert tread(room, red, 3, 3) == 0


@pytest.mark.parametrize("capture", [1, 3])
def test_a_lock_captures_what_it_encloses_but_for_a_rivals_locked_tiles(capture):
    room, red, blue = match(prizes=Prizes(capture=capture))
    lock(room, blue, (4, 4))
    tread(room, blue, 4, 3)
    lock(room, red, (4, 2), (5, 3), (6, 4), (5, 5), (4, 6), (3, 5), (2, 4))
    assert room.seen(events.Captured) == []
    lock(room, red, (3, 3))
    inside = [room.at(*tile).state for tile in [(4, 3), (3, 4), (5, 4), (4, 5), (4, 4)]]
    assert inside == [RED + 2] * 4 + [BLUE + 2]
    assert room.seen(events.Captured) == [events.Captured(red.id, "red", 4)]
    assert room.state.teams.scores["red"] == 8 + 4 * capture


def test_a_region_at_the_arenas_edge_is_not_captured_nor_one_whose_wall_was_removed():
    room, red, _ = match()
    lock(room, red, (2, 1), (1, 2), (5, 4), (4, 5), (6, 5))
    room.editor.remove([room.at(5, 4).id])
    lock(room, red, (5, 6))
    assert room.seen(events.Captured) == []


def flood_fill_capture(board, team):
    """The unlocked tiles of each region that is as large as any."""
    regions, seen = [], set()
    for start in [tile for tile, holder in board.items() if holder != team]:
        region, front, enclosed = set(), [start], True
        while front:
            x, y = tile = front.pop()
            if tile not in board:
                enclosed = False
            elif board[tile] != team and tile not in seen:
                seen.add(tile)
                region.add(tile)
                front += [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
        if enclosed and (unlocked := {tile for tile in region if not board[tile]}):
            regions.append((len(region), unlocked))
    largest = max((size for size, _ in regions), default=0)
    return [unlocked for size, unlocked in regions if size == largest] or [set()]


def test_capture_agrees_with_a_plain_flood_fill_on_random_boards():
    captures = 0
    for seed in range(400):
        random = Random(seed)
        width, height = random.randint(1, 14), random.randint(1, 14)
        weights = [random.uniform(1, 6), random.uniform(1, 8), random.random(), random.random() / 2]
        board, bits = {}, Board(width)
        for tile in [Tile(x, y) for x in range(width) for y in range(height)] * 2:
            (holder,) = random.choices([0, 1, 2, None], weights)
            bits.note(tile, holder is not None, holder or 0)
            board[tile] = holder
        board = {tile: holder for tile, holder in board.items() if holder is not None}
        assert set(bits.capture(1)) in flood_fill_capture(board, 1), seed
        assert bits.full == all(board.values())
        captures += bool(bits.capture(1))
    assert captures > 100


def test_the_puck_rolls_like_a_ball_and_steps_each_tile_for_its_kicker():
    room, red, _ = match(puck := item("banzai_puck", 1, 4), item("barrier", 6, 4))
    red.tile = Tile(0, 4)
    room.use(red, puck, Action.KICK)
    assert [x for x, _ in room.track(puck, 6)] == [2, 3, 4, 5, 4, 3]
    assert [room.at(x, 4).state for x in range(2, 6)] == [RED, RED + 1, RED + 1, RED]


def test_a_pad_sends_a_player_to_another_free_pad_and_no_further():
    pads = [(2, 2), (5, 5), (9, 9), (12, 3)]
    room, arrivals = Sandbox(*(item("banzai_teleport", *pad) for pad in pads)), set()
    ada, _ = room.avatar(0, 0), room.avatar(12, 3)
    for _ in range(12):
        room.world.teleport(ada, [Tile(1, 2)])
        room.walk(ada, 3, 2)
        on_pad, arrived, later = room.track(ada, 3)
        assert (on_pad, later) == ((2, 2), arrived)
        arrivals.add(arrived)
    assert arrivals == {(5, 5), (9, 9)}


def test_the_match_ends_when_every_tile_is_locked_and_the_next_begins_afresh():
    room, red, blue = match(last=(3, 1))
    lock(room, red, (1, 1), (2, 1))
    assert room.seen(events.MatchFinished) == []
    lock(room, blue, (3, 1))
    results = {red.id: ("red", 2), blue.id: ("blue", 1)}
    assert room.seen(events.MatchFinished) == [events.MatchFinished(results, "red")]
    assert room.seen(events.Earned)[-1] == events.Earned(red.id, "banzai_wins")
    room.start()
    assert [room.at(x, 1).state for x in (1, 2, 3)] == [0, 0, 0]
