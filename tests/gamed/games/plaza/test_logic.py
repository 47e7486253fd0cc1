"""Plaza in the daemon: what is sent, who may do what, and what is stored."""

import json
from dataclasses import replace

import pytest

from gamed.games.plaza.messages import Dress, Frame, Goal, Heading, Result, Scene, Tag, Use, Walk
from gamed.games.plaza.rules.figure import Gender
from gamed.games.plaza.rules.furniture import Action
from gamed.games.plaza.rules.plaza import PlazaState
from gamed.rooms import snapshot
from gamed.state import loaded
from protocols.lobby import Option
from protocols.messages import Achieved, Entered, Hello, Join, Leave, Open, Refused
from tests.rig import Rig, result_of, state_of

YARD = """
name = "Yard"
door = [0, 1]
rights = ["KEEPER"]
plan = '''
000000
000000
000000
000000
000000
'''
items = [
  { kind = "football", at = [1, 1] },
  { kind = "football_goal_red", at = [3, 0], rotation = 6 },
  { kind = "football_counter_red", at = [5, 0] },
  { kind = "game_timer", at = [4, 4] },
  { kind = "football_gate", at = [0, 0], kit = "ch-225-73" },
  { kind = "icetag_field", at = [0, 3] },
]
"""


@pytest.fixture
def rig(tmp_path):
    (tmp_path / "rooms").mkdir()
    (tmp_path / "rooms/yard.toml").write_text(YARD)
    return Rig(tmp_path)


def find(room, kind):
    return next(item for item in state_of(room)["items"] if item["kind"] == kind)


def progress(rig, name):
    return {
        a["name"]: a["progress"] for a in result_of(rig.api.history.player(name))["achievements"]
    }


def score(rig, visitor):
    visitor.send(Walk(1, 1))
    while not visitor.all(Goal):
        rig.advance(0.01)


def test_a_walk_is_answered_and_a_frame_comes_every_500_ms(rig):
    ada = rig.guest("Ada", rig.standing("yard"))
    ada.send(Walk(0, 2))
    ada.send(Walk(5, 0))
    rig.advance(2)
    assert (ada.last(Heading), ada.last(Refused).reason) == (Heading(0, 2), "unreachable")
    assert [(f.tick, len(f.poses)) for f in ada.all(Frame)] == [(1, 1), (2, 0), (3, 0), (4, 0)]


def test_the_ball_is_back_750_ms_after_a_goal_between_two_ticks(rig):
    yard = rig.standing("yard")
    score(rig, rig.guest("Ada", yard))
    rig.advance(0.73)
    assert find(yard, "football")["x"] == 3
    rig.advance(0.03)
    assert find(yard, "football")["x"] == 1


def test_a_counter_and_an_achievement_survive_a_restart(rig):
    ada = rig.guest("Ada", rig.standing("yard"))
    score(rig, ada)
    assert ada.last(Achieved) == Achieved("plaza", "goals", "Striker", 1, 5, 1, promoted=True)
    ada.do(Leave())
    restarted = rig.restarted()
    assert find(restarted.standing("yard"), "football_counter_red")["state"] == 1
    assert progress(restarted, "ada")["goals"] == 1
    assert find(restarted.open("plaza", room="yard"), "football_counter_red")["state"] == 0


def test_a_goal_counts_after_its_kicker_has_left(rig):
    yard = rig.standing("yard")
    ada, bo = rig.guest("Ada", yard), rig.guest("Bo", yard)
    ada.send(Walk(1, 1))
    rig.advance(0.5)
    ada.send(Leave())
    rig.advance(1)
    assert bo.last(Goal).seat == ada.seat
    assert find(yard, "football_counter_red")["state"] == 1


def test_minutes_on_the_ice_are_stored(rig):
    rig.guest("Ada", rig.standing("yard")).send(Walk(0, 3))
    rig.advance(121)
    assert {name: n for name, n in progress(rig, "Ada").items() if n} == {"ice_minutes": 2}


@pytest.mark.parametrize("team", [None, "red"])
def test_football_and_tag_write_no_score_row_but_a_team_member_gets_one(rig, team):
    yard = rig.open("plaza", room="yard", seconds="10")
    ada, bo = rig.guest("Ada", yard), rig.guest("Bo", yard)
    if team:
        yard.logic._state.teams.members[bo.seat] = team
    ada.send(Use(find(yard, "game_timer")["id"], Action.START))
    score(rig, ada)
    ada.send(Walk(0, 3))
    bo.send(Walk(1, 3))
    rig.advance(10)
    assert ada.all(Tag)
    assert ada.all(Result)
    rows = rig.database.connection.execute("SELECT name, team, score FROM scores").fetchall()
    assert rows == ([("Bo", "red", 0)] if team else [])


def test_in_a_standing_room_anyone_starts_the_timer_and_the_rest_needs_rights(rig):
    yard = rig.standing("yard")
    ada, keeper = rig.guest("Ada", yard), rig.guest("Keeper", yard)
    timer, counter = find(yard, "game_timer")["id"], find(yard, "football_counter_red")["id"]
    for visitor in (ada, keeper):
        visitor.send(Use(timer, Action.START))
        visitor.send(Use(counter, Action.ADD))
        visitor.send(Use(timer, Action.PAUSE))
    rig.advance(0.5)
    assert [refused.reason for refused in ada.all(Refused)] == ["no_rights"] * 2
    assert [refused.reason for refused in keeper.all(Refused)] == ["out_of_turn"]
    assert find(yard, "football_counter_red")["state"] == 1


def test_in_a_players_room_the_rights_are_theirs(rig):
    ada, bo = rig.guest("Ada"), rig.guest("Bo")
    ada.send(Open("plaza", [Option("room", "Yard")]))
    bo.send(Join(ada.last(Entered).room))
    assert ada.last(Scene).actions == list(Action)
    assert bo.last(Scene).actions == [Action.KICK, Action.THROW, Action.PRESS]


def test_a_figure_is_kept_for_later_visits_and_a_kit_is_not(rig):
    ada = rig.guest("Ada", rig.standing("yard"))
    ada.send(Walk(0, 0))
    rig.advance(0.5)
    ada.send(Dress(Gender.FEMALE, "hd-180-3.CH-210-85"))
    rig.advance(0.5)
    assert ada.last(Frame).looks[0].worn == "hd-180-3.ch-225-73"
    ada.do(Leave())
    restarted = rig.restarted()
    back = restarted.connect()
    back.send(Hello(key=ada.welcome.key))
    back.send(Join(restarted.standing("yard").charter.id))
    (look,) = back.last(Scene).looks
    assert (look.gender, look.worn) == (Gender.FEMALE, "hd-180-3.ch-210-85")


@pytest.mark.parametrize("figure", ["", "hd-180", "hd-1-1.hd-2-2", "<b>-1-1", "hd-\u0661-1"])
def test_a_bad_figure_is_refused(rig, figure):
    ada = rig.guest("Ada", rig.standing("yard"))
    ada.send(Dress(Gender.MALE, figure))
    assert ada.last(Refused).reason == "bad_figure"


def test_a_scene_and_its_frames_add_up_to_the_current_scene(rig):
    stadium = rig.standing("stadium")
    watcher = rig.guest("Watcher", stadium, spectate=True)
    for name in ("Ada", "Bo"):
        visitor = rig.guest(name, stadium)
        visitor.send(Walk(12, 15))
        rig.advance(40)
    visitor.send(Leave())
    scene = watcher.last(Scene)
    items = {item.id: item for item in scene.items}
    poses, looks = {p.seat: p for p in scene.poses}, {look.seat: look for look in scene.looks}
    for frame in watcher.all(Frame):
        items.update((item.id, item) for item in frame.items)
        poses.update((pose.seat, pose) for pose in frame.poses)
        looks.update((look.seat, look) for look in frame.looks)
        for seat in frame.gone:
            del poses[seat], looks[seat]
    lists = {"items": [*items.values()], "poses": [*poses.values()], "looks": [*looks.values()]}
    assert replace(scene, **lists) == stadium.logic.view(None)


@pytest.mark.parametrize("layout", ["stadium", "tag"])
@pytest.mark.parametrize("seconds", [7, 31, 64])
def test_a_room_written_out_and_read_back_plays_on_the_same(rig, layout, seconds):
    room = rig.open("plaza", bots=4, room=layout)
    rig.advance(seconds)
    written = json.loads(json.dumps(snapshot.dump(room)))
    twin = snapshot.restore(replace(room.runtime, changed=lambda _: None), written)
    twin.settle()
    assert twin.clock.deadlines == room.clock.deadlines
    assert twin.table.now == room.table.now
    for _ in range(60):
        room.tick()
        twin.tick()
        assert twin.logic.view(None) == room.logic.view(None)


@pytest.mark.parametrize("layout", ["stadium", "tag"])
def test_a_dump_never_has_an_item_as_it_was_before(rig, layout):
    logic = rig.open("plaza", bots=4, room=layout).logic
    for _ in range(200):
        rig.advance(0.3)
        assert loaded(PlazaState, logic.dump()).world == logic._state.world


def test_a_restored_room_holds_its_seats_and_its_deadlines(rig):
    yard = rig.standing("yard")
    score(rig, rig.guest("Ada", yard))
    written = json.loads(json.dumps(snapshot.dump(yard)))
    twin = snapshot.restore(replace(yard.runtime, changed=lambda _: None), written)
    rig.advance(100)
    assert (find(twin, "football")["x"], twin.people[0].away) == (3, True)
    twin.settle()
    rig.advance(30 + 3 + 1)  # It waits for her, and counts down.
    assert find(twin, "football")["x"] == 1
    rig.advance(30)
    assert twin.seats == {}
