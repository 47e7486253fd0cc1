"""Quick play."""

from dataclasses import dataclass, replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamed.accounts.ratings import NEWCOMER
from gamed.game import TeamSizes
from gamed.lobby.pairing import pairings
from protocols.lobby import Queue, Quit, Situation, TakeBots, Unqueue, Waiting
from protocols.messages import Entered, Stakes
from tests.gamed.games.fencing.generator.grids import stock_up
from tests.gamed.lobby.scene import notices, room_of, sides, team_up
from tests.toy import Do


def queued(rig, game, **points):
    visitors = [rig.guest(name) for name in points]
    for visitor in visitors:
        player = rig.core.people.players.online[visitor.welcome.player]
        player.ratings[game] = replace(NEWCOMER, points=points[visitor.name])
        visitor.do(Queue(game))
    return visitors


def waiting(visitor):
    return visitor.last(Situation).waiting


def test_the_nearest_in_rating_are_matched(rig):
    stock_up(rig.settings.data, 9)
    ada, bo, cy = queued(rig, "fencing", Ada=1000, Bo=1090, Cy=1010)
    rig.advance(1)
    assert (sides(room_of(rig, ada)), cy.last(Stakes).rated) == (["Ada", "Cy"], True)
    assert (waiting(ada), waiting(bo).game) == (None, "fencing")


def test_the_gap_that_is_accepted_widens_with_the_wait(rig):
    ada, _ = queued(rig, "toy", Ada=1000, Bo=1400)
    rig.advance(5.6)
    assert not ada.all(Entered)
    rig.advance(1)
    assert ada.all(Entered)


def test_four_who_wait_alone_are_split_fairly(rig):
    ada, *_ = queued(rig, "endgame", Ada=1000, Bo=1010, Cy=1080, Di=1090)
    rig.advance(1)
    assert sides(room_of(rig, ada)) == ["Ada Di", "Bo Cy"]


def test_a_team_waits_together_and_meets_two_who_are_alone(rig):
    ada, bo = team_up(rig, "Ada Bo", "endgame")
    assert (bo.do(Queue("endgame")), ada.do(Queue("endgame"))) == ("not_captain", "")
    assert waiting(bo) == Waiting("endgame", 0, bots=False)
    queued(rig, "endgame", Cy=1000, Di=1000)
    rig.advance(1)
    assert sides(room_of(rig, bo)) == ["Ada Bo", "Cy Di"]


@pytest.mark.parametrize(
    ("game", "names", "teams"),
    [
        ("fencing", "Ada", ["Ada", "bot"]),
        ("fencing", "Ada Bo Cy", ["Ada Bo Cy", "bot bot bot"]),
        ("endgame", "Ada", ["Ada bot", "bot bot"]),
        ("endgame", "Ada Bo", ["Ada Bo", "bot bot"]),
    ],
)
def test_bots_are_offered_after_ten_seconds(rig, game, names, teams):
    ada, *_ = team_up(rig, names, game)
    ada.do(Queue(game))
    rig.advance(9.6)
    assert (ada.do(Queue(game), TakeBots()), waiting(ada).bots) == ("out_of_turn", False)
    rig.advance(1)
    assert (waiting(ada).bots, ada.do(TakeBots())) == (True, "")
    assert (sides(room_of(rig, ada)), waiting(ada)) == (teams, None)
    assert ada.last(Stakes) == Stakes(False, "Bots are playing.")


@pytest.mark.parametrize("leaving", [Unqueue(), Quit(), Queue("fencing")])
def test_a_teams_wait_ends_with_any_members(rig, leaving):
    ada, bo = team_up(rig, "Ada Bo")
    ada.do(Queue("toy"))
    bo.do(leaving)
    rig.advance(0)
    assert (waiting(ada), notices(ada)[-1]) == (None, "unqueued")


def test_a_game_without_teams_has_no_queue(rig):
    rig.toy.teams = None
    assert rig.guest("Ada").do(Queue("toy"), Queue("chess")) == "no_teams no_game"


@dataclass(eq=False)
class Entry:
    size: int
    points: int
    since: int = 0


def test_a_side_is_filled_even_when_the_nearest_does_not_lead_there():
    team, one, other = Entry(3, 1000), Entry(1, 1001), Entry(3, 1050)
    assert list(pairings([team, one, other], TeamSizes(1, 8), 0)) == [[[team], [other]]]


@given(st.lists(st.builds(Entry, st.integers(1, 4), st.integers(0, 2000))), st.integers(1, 4))
def test_sides_are_even_and_nobody_is_used_twice(queue, least):
    matches = list(pairings(queue, TeamSizes(least, 4), now=5))
    used = [entry for match in matches for side in match for entry in side]
    assert len(used) == len(set(used))
    for ours, theirs in matches:
        assert least <= sum(e.size for e in ours) == sum(e.size for e in theirs) <= 4
        assert all(abs(entry.points - ours[0].points) <= 350 for entry in ours + theirs)


@given(st.lists(st.builds(Entry, st.just(1), st.integers(0, 2000))))
def test_after_a_long_wait_too_few_for_a_match_are_left(queue):
    assert len(list(pairings(queue, TeamSizes(2, 2), now=60))) == len(queue) // 4


def test_someone_who_begins_a_match_while_waiting_is_passed_over_until_it_ends(rig):
    room = rig.open()
    ada, _ = rig.guests("Ada Bo", room)
    ada.do(Queue("toy"), Do("begin"))
    (cy,) = queued(rig, "toy", Cy=1000)
    rig.advance(5)
    assert not cy.all(Entered)
    ada.do(Do("finish"))
    rig.advance(1)
    assert sides(room_of(rig, cy)) == ["Ada", "Cy"]
