"""Football as a match: its rules in the Cup's own room, and then in the daemon."""

import tomllib
from random import Random

import pytest

from gamed.games.plaza.messages import Goal, Result, Use, Walk
from gamed.games.plaza.roomfile import BUILT_IN, read_room
from gamed.games.plaza.rules import cup, events
from gamed.games.plaza.rules.furniture import Action, Item
from gamed.games.plaza.rules.geometry import Tile
from gamed.games.plaza.rules.plaza import bring_to_life
from gamed.games.plaza.rules.wired.rule import Step
from gamed.games.plaza.settings import PlazaSettings
from gamed.games.plaza.team_messages import Approach
from protocols.lobby import Option
from protocols.messages import Achieved, Entered, Finished, Open
from protocols.refusal import Refusal
from tests.gamed.building.test_building import build, export
from tests.gamed.games.plaza.sandbox import Sandbox, item
from tests.gamed.lobby.scene import duel, room_of

CENTRE = Tile(9, 7)


class Match(Sandbox):
    """One against one, just kicked off."""

    def __init__(self):
        super().__init__()
        self.state = read_room(BUILT_IN / "cup.toml", PlazaSettings())
        stage = bring_to_life(self.state, Random(1))
        self.world, self.teams = stage.world, stage.teams
        self.red, self.blue = self.player("red", 2, 13), self.player("blue", 3, 13)
        (self.ball,) = self.world.of_kind("football")
        self.start()

    def shoot(self, player, goal):
        ball, stance = {"red": ((16, 6), (15, 6)), "blue": ((2, 6), (3, 6))}[goal]
        self.world.move_item(self.ball, Tile(*ball), 0)
        self.world.teleport(player, [Tile(*stance)])
        self.use(player, self.ball, Action.KICK)
        self.tick()

    def earned(self):
        return [(event.avatar, event.achievement) for event in self.seen(events.Earned)]


def test_sides_line_up_in_their_kits_and_halves_with_one_by_the_ball():
    match = Match()
    assert (match.red.kit, match.blue.kit) == (cup.KITS["red"], cup.KITS["blue"])
    assert (match.red.tile, match.blue.tile) in [((8, 7), (12, 7)), ((6, 7), (10, 7))]
    match.teams.join(match.red, None)
    assert match.red.worn == match.red.figure


def test_after_a_goal_the_side_that_let_it_in_kicks_off():
    match = Match()
    match.shoot(match.red, "red")
    assert (match.teams.scores, match.earned()) == ({"red": 1, "blue": 0}, [(1, "goals")])
    match.tick(cup.CHEER_TICKS)
    assert (match.red.tile, match.ball.tile, match.blue.tile) == ((6, 7), CENTRE, (10, 7))


def test_an_own_goal_counts_for_the_rivals_and_earns_nothing():
    match = Match()
    match.shoot(match.red, "blue")
    assert (match.teams.scores, match.earned()) == ({"red": 0, "blue": 1}, [])


def test_a_level_match_goes_on_to_a_golden_goal():
    match = Match()
    match.tick(245)
    assert match.state.countdown.seconds_left == 57
    match.shoot(match.blue, "blue")
    (finish,) = match.seen(events.MatchFinished)
    assert (finish.winner, finish.results) == ("blue", {1: ("red", 0), 2: ("blue", 1)})
    assert match.earned() == [(2, "goals"), (2, "football_wins")]
    assert match.state.countdown.seconds_left == 120
    assert [alarm.item for alarm in match.seen(events.AlarmSet)] == [match.ball]


def test_extra_time_comes_once_and_only_to_a_level_match():
    level, led = Match(), Match()
    level.tick(359)
    led.shoot(led.red, "red")
    led.tick(238)
    assert [m.seen(events.MatchFinished)[0].winner for m in (level, led)] == [None, "red"]


def test_nobody_can_park_in_a_goalmouth():
    match = Match()
    match.world.teleport(match.red, [Tile(2, 7)])
    assert match.track(match.red, cup.KEEPING_TICKS + 1)[-2:] == [(2, 7), (6, 7)]


def test_a_ball_that_is_held_in_a_corner_goes_to_the_side_that_is_behind():
    match = Match()
    match.shoot(match.red, "red")
    match.tick(cup.CHEER_TICKS)
    match.world.move_item(match.ball, Tile(2, 3), 0)
    match.tick(cup.HELD_TICKS)
    assert (match.ball.tile, match.blue.tile) == (CENTRE, (10, 7))


def test_someone_on_no_team_cannot_kick_and_is_sent_off_the_pitch():
    match = Match()
    invader = match.avatar(9, 6)
    with pytest.raises(Refusal, match="teams'"):
        match.use(invader, match.ball, Action.KICK)
    match.go(invader, *CENTRE)
    assert (invader.tile, match.ball.tile) == (match.state.world.door, CENTRE)


def test_a_scored_ball_is_fetched_though_the_gates_go_during_the_cheering():
    match = Match()
    match.shoot(match.red, "red")
    for gate in [it for it in match.world.items.values() if it.kind.startswith(cup.GATE)]:
        match.world.remove_item(gate)
    match.tick(3)
    assert [alarm.item for alarm in match.seen(events.AlarmSet)] == [match.ball]


def test_a_spare_ball_that_lies_still_does_not_stop_play_with_another():
    match = Match()
    match.world.add_item(second := Item(999, "football", Tile(5, 4)))
    match.world.publish(events.Placed(second))
    for _ in range(cup.HELD_TICKS):
        match.world.move_item(second, Tile(5, 4), 0)
        match.world.teleport(match.red, [Tile(4, 4)])
        match.use(match.red, second, Action.KICK)
        match.tick(2)
    assert not match.seen(events.Told)


@pytest.mark.parametrize("lost", ["football", "football_spot", "football_goal", "turf"])
def test_a_match_ends_though_a_part_of_its_ground_is_taken_away(lost):
    match = Match()
    match.shoot(match.red, "red")
    kinds = {lost, f"{lost}_red", f"{lost}_blue"}
    for part in [it for it in match.world.items.values() if it.kind in kinds]:
        match.world.remove_item(part)
    match.tick(240)
    assert [finish.winner for finish in match.seen(events.MatchFinished)] == ["red"]


def test_a_kickoff_gets_a_sitter_up():
    match = Match()
    match.world.teleport(match.blue, [Tile(8, 13)])
    match.go(match.blue, 8, 14)
    assert match.blue.sat_from
    match.shoot(match.red, "red")
    match.tick(cup.CHEER_TICKS)
    match.go(match.blue, 10, 4)
    assert (match.blue.tile, match.blue.sat_from) == ((10, 4), None)


def test_nobody_kicks_while_the_clock_is_paused():
    match = Match()
    match.state.countdown.running = False
    match.go(match.red, *CENTRE)
    assert not match.seen(events.Kicked)


@pytest.mark.parametrize(("choice", "times"), [("any", 3), ("red", 3), ("blue", 0)])
def test_a_rule_can_fire_at_every_goal(choice, times):
    room = Sandbox(ball := item("football", 8, 7), item("football_goal_red", 9, 6, rotation=6))
    room.wire(Step("goal_scored", choice=choice), Step("message", text="Yes", choice="to everyone"))
    for _ in range(3):
        room.kick(ball, 2)
        room.tick(3)
        room.world.ring(ball.id)
    assert len(room.seen(events.Fired)) == times


def start(room, visitor):
    return visitor.do(Use(room.logic._world.of_kind("game_timer")[0].id, Action.START))


def teams(room):
    return sorted(room.logic.team(seat) or "" for seat in room.seats.values())


def test_bots_play_a_match_that_outlasts_a_crash_and_is_stored_with_a_replay(rig):
    rig.open("plaza", bots=4, room="cup", seconds="120")
    rig.advance(60)
    again = rig.crashed()
    again.advance(130)
    (match,) = again.stored()
    assert match.replay
    assert sum(row.score for row in match.scores) > 0


def test_a_built_copy_plays_a_match(rig):
    ada = rig.guest("Ada")
    build(ada, "My cup", layout="cup")
    room = room_of(rig, ada)
    ada.do(Approach("red"))
    start(room, ada)
    rig.advance(1)
    assert room.logic._world.avatars[1].tile == (8, 7)
    ada.do(Walk(9, 7))
    rig.advance(3.5)
    ada.do(Walk(15, 7))
    rig.advance(120)
    assert [(placing.team, placing.points) for placing in ada.last(Result).placings] == [("red", 1)]
    assert (len(ada.all(Goal)), ada.all(Achieved)) == (1, [])


@pytest.mark.parametrize(("name", "gate"), [("cup", (13, 12)), ("banzai", (10, 12))])
@pytest.mark.parametrize("said", [True, False])
def test_someone_who_is_still_walking_to_a_gate_at_the_start_plays(rig, name, gate, said):
    room = rig.standing(name)
    ada, bo = rig.guest("Ada", room), rig.guest("Bo", room)
    ada.do(Approach("red"))
    bo.do(Approach("blue") if said else Walk(*gate))
    rig.advance(1.5)
    start(room, ada)
    assert room.logic.team(room.seats[bo.seat]) == "blue"
    assert teams(room) == ["blue", "blue", "red", "red"]


def test_someone_who_has_thought_better_of_joining_is_left_out(rig):
    room = rig.standing("cup")
    ada = rig.guest("Ada", room)
    assert ada.do(Approach("green")) == "bad_value"
    ada.do(Approach("red"), Approach(""))
    start(room, ada)
    assert room.logic.team(room.seats[ada.seat]) is None


def test_an_export_has_no_spent_scores_though_the_room_keeps_them(rig):
    ada = rig.guest("Ada")
    number = build(ada, "My ground", layout="stadium")
    logic = room_of(rig, ada).logic
    ada.do(Use(logic._world.of_kind("football_counter_red")[0].id, Action.ADD))
    exported = tomllib.loads(export(rig, ada, number).decode())
    states = [
        [entry["state"] for entry in table["items"] if "state" in entry]
        for table in (exported, logic.blueprint())
    ]
    assert states == [[], [1]]


def earns(rig, visitor):
    room = rig.directory.rooms[visitor.last(Entered).room]
    (seat,) = (seat for seat in room.people if seat.name == visitor.name)
    room.logic._world.publish(events.Earned(seat.id, "goals"))
    rig.advance(0.9)
    return bool(visitor.all(Achieved))


@pytest.mark.parametrize("private", [True, False])
def test_a_room_that_a_player_opened_earns_nobody_an_achievement(rig, private):
    ada = rig.guest("Ada")
    ada.do(Open("plaza", [Option("room", "cup")], private, 0))
    assert not earns(rig, ada)


def test_a_built_room_earns_its_visitors_no_achievement(rig):
    ada = rig.guest("Ada")
    build(ada, "My cup", layout="cup")
    assert not earns(rig, rig.guest("Bo", room_of(rig, ada)))


@pytest.mark.parametrize(("seconds", "earned"), [(5, False), (60, True)])
def test_a_challenge_earns_achievements_only_at_full_length(rig, seconds, earned):
    ada, *_ = duel(rig, "plaza", contest="football", seconds=seconds)
    assert earns(rig, ada) == earned


def test_a_challenge_at_football_is_rated(rig):
    ada, *_ = duel(rig, "plaza", contest="football", seconds=30)
    rig.advance(6)
    world = room_of(rig, ada).logic._world
    (ball,) = world.of_kind("football")
    world.move_item(ball, Tile(16, 6), 0)
    world.teleport(world.avatars[ada.last(Entered).seat], [Tile(15, 6)])
    ada.do(Use(ball.id, Action.KICK))
    rig.advance(30)
    gains = {rating.name: rating.change > 0 for rating in ada.last(Finished).ratings}
    assert gains == {"Ada": True, "Bo": True, "Cy": False, "Di": False}
