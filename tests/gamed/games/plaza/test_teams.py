import pytest

from gamed.games.plaza.rules import events
from gamed.games.plaza.rules.furniture import Action
from tests.gamed.games.plaza.sandbox import Sandbox, area, item


@pytest.mark.parametrize("game", ["banzai", "freeze"])
def test_a_gate_joins_its_team_and_your_own_leaves_it(game):
    room = Sandbox(item(f"{game}_gate_red", 1, 1), item(f"{game}_gate_blue", 2, 1))
    ada, teams = room.avatar(0, 1), []
    for place in [(1, 1), (2, 1), (3, 1), (2, 1)]:
        room.go(ada, *place)
        teams.append(room.teams.members.get(ada.id))
    assert teams == ["red", "blue", "blue", None]


def test_a_team_is_an_effect_which_is_back_after_tags():
    room = Sandbox(item("icetag_field", 1, 1))
    ada = room.player("green", 0, 1)
    assert [ada.effect, room.go(ada, 1, 1) or ada.effect, room.go(ada, 0, 1) or ada.effect] == [
        34,
        45,
        34,
    ]
    assert Sandbox(item("freeze_tile", 1, 1)).player("green", 0, 1).effect == 41


@pytest.mark.parametrize("paused", [False, True])
def test_gates_do_nothing_during_a_match(paused):
    room = Sandbox(item("banzai_gate_red", 1, 1), timer := item("game_timer", 5, 5))
    ada = room.avatar(0, 1)
    room.start()
    if paused:
        room.use(ada, timer, Action.PAUSE)
    room.go(ada, 1, 1)
    assert room.teams.members == {}


def test_the_start_clears_the_scores_and_brings_members_into_the_arena_by_their_gate():
    board, gate = item("team_score_red", 0, 5), item("banzai_gate_red", 9, 8)
    room = Sandbox(board, gate, *area("banzai_tile", 5, 5, 8, 8))
    outside, inside, onlooker = (
        room.player("red", 0, 1),
        room.player("red", 5, 5),
        room.avatar(1, 1),
    )
    room.teams.give(outside.id, 4)
    assert room.tick() or board.state == 4
    room.start()
    assert [outside.tile, inside.tile, onlooker.tile, board.state] == [(8, 8), (5, 5), (1, 1), 0]


@pytest.mark.parametrize(
    ("points", "winner"), [([2, 1], "red"), ([-1, 0], "blue"), ([3, 3], None), ([5], None)]
)
def test_the_best_of_several_teams_wins(points, winner):
    room = Sandbox()
    players = [room.player(colour, 1, 1) for colour in ("red", "blue")[: len(points)]]
    room.start()
    for player, won in zip(players, points, strict=True):
        room.teams.give(player.id, won)
    room.tick(240)
    assert [finished.winner for finished in room.seen(events.MatchFinished)] == [winner]


def test_a_match_that_all_its_players_have_left_ends():
    room = Sandbox()
    ada = room.player("red", 1, 1)
    room.start()
    room.world.leave(ada.id)
    assert room.seen(events.MatchFinished) == [events.MatchFinished({}, None)]
    assert not room.state.countdown.under_way
