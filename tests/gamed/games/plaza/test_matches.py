"""Team matches in the daemon: who is seated, what is stored, and what comes back."""

import pytest

from gamed.games.plaza.messages import Capture, Frame, Notice, Phase, Result, Scene, Use, Walk
from gamed.games.plaza.rules.furniture import Action
from protocols.messages import Finished, Leave, Stakes
from tests.gamed.lobby.scene import duel, room_of, sides
from tests.rig import result_of


def teams(room):
    return sorted(room.logic.team(seat) or "" for seat in room.seats.values())


@pytest.mark.parametrize("name", ["banzai", "freeze"])
def test_an_operators_bots_are_seated_on_teams_and_play_one_recorded_match(rig, name):
    room = rig.open("plaza", bots=4, room=name, seconds="10")
    assert teams(room) == ["blue", "blue", "red", "red"]
    rig.advance(30)
    (match,) = rig.stored()
    assert [(row.bot, row.team) for row in match.scores] == [(True, "red"), (True, "blue")] * 2
    assert (sum(row.score for row in match.scores) > 0, match.replay, room.seats) == (
        True,
        True,
        {},
    )


@pytest.mark.parametrize(
    ("name", "title"),
    [("banzai", "Battle Banzai"), ("freeze", "Freeze"), ("race", "Obstacle Race")],
)
def test_a_stored_match_says_what_was_played_and_the_score(rig, name, title):
    room = rig.open("plaza", bots=4, room=name, seconds="10")
    rig.advance(30)
    (match,) = result_of(rig.api.history.matches(None, "", None))
    assert match["title"] == title
    assert match["team_scores"] == {
        row["team"]: room.logic.score_of(row["team"]) for row in match["players"]
    }


@pytest.mark.parametrize("name", ["stadium", "tag"])
def test_football_and_tag_store_no_match(rig, name):
    watcher = rig.guest("Ada", rig.open("plaza", bots=4, room=name, seconds="10"))
    rig.advance(30)
    assert (watcher.all(Result), rig.stored()) == ([Result("", [])], [])


@pytest.mark.parametrize(("name", "gate"), [("banzai", (12, 7)), ("freeze", (2, 12))])
def test_bots_make_up_even_teams_around_a_visitor_and_play_to_score(rig, name, gate):
    room = rig.standing(name)
    ada = rig.guest("Ada", room)
    ada.do(Walk(*gate))
    rig.advance(20)
    own = room.logic.team(room.seats[ada.seat])
    assert (teams(room).count(own), len(set(teams(room)))) == (2, 2)
    ada.do(Use(room.logic._world.of_kind("game_timer")[0].id, Action.START))
    rig.advance(121)
    result = ada.last(Result)
    assert [placing.points > 0 for placing in result.placings].count(True) == 3
    assert not ada.last(Stakes).rated
    assert ada.all(Capture) or any(burst.hit for f in ada.all(Frame) for burst in f.bursts)


def test_a_start_that_comes_before_the_bots_are_ready_still_has_even_teams(rig):
    room = rig.standing("freeze")
    ada = rig.guest("Ada", room)
    ada.do(Walk(2, 12))
    rig.advance(3)
    ada.do(Use(room.logic._world.of_kind("game_timer")[0].id, Action.START))
    rig.advance(0.5)
    assert teams(room) == ["blue", "blue", "red", "red"]
    assert [pose.x > 6 for pose in room.logic.view(None).poses if pose.team == 3] == [True, True]


def test_bots_finish_the_race_that_is_made_of_wired(rig):
    watcher = rig.guest("Ada", rig.open("plaza", bots=3, room="race"), spectate=True)
    rig.advance(121)
    laps = [notice for notice in watcher.all(Notice) if "finished a lap" in notice.text]
    assert 3 <= sum(placing.points for placing in watcher.last(Result).placings) <= len(laps)


def test_an_arranged_match_starts_itself_after_a_lead_in_and_is_rated(rig):
    ada, *_ = duel(rig, "plaza", contest="banzai", seconds=30)
    room = room_of(rig, ada)
    assert (sides(room), ada.last(Scene).play.phase) == (["Ada Bo", "Cy Di"], Phase.LEAD_IN)
    rig.advance(5)
    for x in (5, 6) * 5:
        ada.do(Walk(x, 8))
        rig.advance(2)
    rig.advance(15)
    gains = {rating.name: rating.change > 0 for rating in ada.last(Finished).ratings}
    assert gains == {"Ada": True, "Bo": True, "Cy": False, "Di": False}
    assert ada.do(Use(room.logic._world.of_kind("game_timer")[0].id, Action.START)) == "no_rights"


def test_walking_out_of_an_arranged_match_in_the_lead_in_aborts_it(rig):
    ada, _, cy, di = duel(rig, "plaza", contest="freeze")
    room = room_of(rig, ada)
    rig.advance(1)
    assert (room.logic.name, cy.do(Leave()), di.do(Leave())) == ("Freeze Rink", "", "")
    (match,) = rig.stored()
    assert (match.aborted, match.winner, len(match.scores)) == (True, None, 4)


@pytest.mark.parametrize("name", ["banzai", "freeze", "race"])
def test_a_match_comes_back_after_a_crash_and_is_stored_once(rig, name):
    room = rig.open("plaza", bots=4, room=name, seconds="30")
    rig.advance(15)
    state = room.logic.dump()
    assert room.game.restore(room.table, state).dump() == state
    again = rig.crashed()
    restored = again.directory.rooms[room.charter.id]
    assert restored.logic.view(None).play.seconds in (15, 16, 17)
    again.advance(60)
    assert [len(match.scores) for match in again.stored()] == [4]
