"""How Plaza's client answers ahead of the server: its model in node, against the real rules."""

import json
import subprocess
from collections import defaultdict
from functools import cache
from itertools import pairwise
from math import dist
from pathlib import Path
from random import Random

import pytest

from bundle import ESBUILD
from gamed.games.plaza.gesture_messages import Seating
from gamed.games.plaza.messages import Heading
from gamed.games.plaza.projection import Projection
from gamed.games.plaza.rules.geometry import Tile
from protocols.refusal import Refusal
from protocols.vocabulary import encode
from tests.gamed.games.plaza.sandbox import Sandbox, item


@cache
def bundled(name):
    source = Path(__file__).with_name(name)
    return subprocess.check_output([ESBUILD, source, "--bundle"], text=True)


def run(name, script=None):
    program = f"const script = {json.dumps(script)};\n{bundled(name)}"
    return json.loads(subprocess.check_output(["node"], input=program, text=True))


class Outing:
    """The first avatar's player clicks at given times, over a line that takes `lag` each way."""

    def __init__(self, room, clicks, lag=20, until=5000, meanwhile=None, stall=range(0)):
        projection = Projection(room.world, room.state)
        scene = [*encode(projection.scene([]))]
        heard, self.planned = defaultdict(list), []
        heard[0].append([*encode(Seating(["bench"]))])
        for now in range(0, until, 10):
            arrivals = heard[(stall.stop if now in stall else now) + lag]
            (meanwhile or {}).get(now, lambda: None)()
            if goal := clicks.get(now - lag):
                try:
                    room.world.walk(1, Tile(*goal))
                    arrivals.append([*encode(Heading(*goal))])
                except Refusal:
                    arrivals.append(None)
                self.planned.append([[*tile] for tile in room.world.avatars[1].path])
            if now % 500 == 0:
                room.tick()
                arrivals.append([*encode(projection.frame(room.world.drain()))])
        moments = [{"click": clicks.get(now), "heard": heard[now]} for now in range(0, until, 10)]
        self.drawn = run("plaza_walk.ts", {"scene": scene, "moments": moments})
        self.trail = [(drawn["x"], drawn["y"]) for drawn in self.drawn]
        assert max(dist(*pair) for pair in pairwise(self.trail)) < 0.06, "it jumped"

    def at(self, now):
        return self.drawn[now // 10]


@pytest.fixture
def room():
    room = Sandbox(item("plant", 9, 9))
    room.avatar(5, 5)
    return room


@pytest.mark.parametrize(("at", "lag"), [(530, 20), (750, 20), (950, 20), (990, 20), (700, 100)])
def test_a_click_is_answered_at_once_and_the_walk_never_stops_or_goes_back(room, at, lag):
    outing = Outing(room, {at: (2, 5)}, lag)
    assert outing.at(at)["direction"] == 6
    assert outing.at(at)["path"] == [[4, 5], [3, 5], [2, 5]]
    assert outing.at(at + 10)["x"] < 5
    xs = [x for x, _ in outing.trail]
    assert xs == sorted(xs, reverse=True)
    halted = [x for x, following in pairwise(xs) if x == following and 2 < x < 5]
    # Only a click that just misses a tick, on a line not yet timed, has to wait for the next.
    assert not halted or at == 990
    assert outing.trail[-1] == (2, 5)


def test_the_way_that_is_marked_is_the_way_that_the_server_finds():
    random = Random(1)
    plan = ["".join(random.choices("0000000112x", k=15)) for _ in range(15)]
    plan[7] = "0" * 15
    room = Sandbox(plan=plan, door=(0, 7))
    for x in (7, 4, 9):
        room.avatar(x, 7)
    clicks = {at: (random.randrange(15), random.randrange(15)) for at in range(200, 30_000, 500)}
    outing = Outing(room, clicks, until=30_000)
    assert [outing.at(at)["path"] for at in clicks] == outing.planned
    assert sum(map(len, outing.planned)) > 200


def test_the_way_to_a_seat_and_from_it_is_the_servers_too(room):
    room.editor.place([item("bench", 5, 6, rotation=4)])
    clicks = {200: (5, 6), 3200: (5, 3)}
    outing = Outing(room, clicks, until=7000)
    assert [outing.at(at)["path"] for at in clicks] == outing.planned
    assert (outing.trail[310], outing.trail[-1]) == ((5, 6), (5, 3))


def test_a_change_of_mind_turns_the_lean_round(room):
    outing = Outing(room, {600: (2, 5), 800: (7, 5)})
    assert outing.at(800)["direction"] == 2
    assert outing.at(1000)["x"] > 5
    assert outing.trail[-1] == (7, 5)


def test_a_held_keys_next_step_can_be_taken_back_until_the_tick_is_near(room):
    held = {600: (4, 5), 1100: (3, 5)}
    outing = Outing(room, held)
    assert [outing.at(now)["canStop"] for now in (700, 1300, 1480)] == [False, True, False]
    room.world.avatars[1].tile = Tile(5, 5)
    outing = Outing(room, held | {1300: (4, 5)})
    assert min(outing.trail) == outing.trail[-1] == (4, 5)


def test_a_tile_that_cannot_be_reached_moves_nothing_and_leaves_a_walk_alone(room):
    outing = Outing(room, {100: (9, 9), 600: (2, 5), 1200: (9, 9)})
    assert set(outing.trail[:60]) == {(5, 5)}
    assert outing.at(1300)["path"] == [[3, 5], [2, 5]]
    assert outing.trail[-1] == (2, 5)


def test_a_walk_up_to_someone_does_not_lean_into_them(room):
    room.avatar(2, 5)
    outing = Outing(room, {600: (2, 5)})
    assert min(outing.trail) == outing.trail[-1] == (3, 5)


def test_a_refused_step_is_taken_back(room):
    room.world.avatars[1].frozen = True
    outing = Outing(room, {600: (2, 5)}, lag=100)
    assert outing.at(790)["x"] < 5
    assert set(outing.trail[110:]) == {(5, 5)}
    assert outing.at(1100)["path"] == []


def test_a_tile_that_is_lost_to_another_is_given_up(room):
    other = room.avatar(3, 3)
    outing = Outing(
        room, {600: (4, 5)}, meanwhile={800: lambda: setattr(other, "tile", Tile(4, 5))}
    )
    assert 4.5 < min(outing.trail)[0] < 5
    assert set(outing.trail[130:]) == {(5, 5)}


def test_a_way_that_is_barred_bends_into_the_servers_detour(room):
    bar = {800: lambda: room.editor.place([item("plant", 4, 5)])}
    outing = Outing(room, {600: (2, 5)}, meanwhile=bar)
    xs = [x for x, _ in outing.trail]
    assert xs == sorted(xs, reverse=True)
    assert min(dist(point, (4, 5)) for point in outing.trail) > 0.5
    assert outing.trail[-1] == (2, 5)


def test_a_late_frame_does_not_stop_the_walk(room):
    outing = Outing(room, {600: (1, 5)}, stall=range(1500, 1800))
    assert all(x > following for (x, _), (following, _) in pairwise(outing.trail[60:300]))


def test_with_no_answer_the_figure_keeps_to_its_tile_and_gives_up(room):
    outing = Outing(room, {600: (2, 5)}, stall=range(600, 9000))
    assert 4.5 < min(outing.trail)[0] < 5
    assert (outing.trail[-1], outing.drawn[-1]["path"]) == ((5, 5), [])


def test_name_tags_in_a_crowd_neither_overlap_nor_flicker():
    seen = run("plaza_tags.ts")
    assert (seen["overlaps"], seen["ownHidden"], seen["pair"]) == (0, 0, [0, 18])
    assert seen["fewestShown"] > 30
    assert seen["quickestReturnMs"] >= 700
