"""Matches of more than two sides, from the queue to the stored result."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamed.accounts.placings import placings
from gamed.game import Logic, TeamSizes
from gamed.lobby.pairing import pairings
from protocols.lobby import Block, Duel, Queue, Rematch, Situation, TakeBots
from protocols.matches import (
    Abort,
    AnswerReadyCheck,
    ClaimWin,
    Prospects,
    QueueCount,
    ReadyCheck,
    Resign,
    Resigned,
    WantReadyChecks,
)
from protocols.messages import Entered, Finished, Leave, Stakes
from protocols.refusal import Refusal
from storage.matches import Headline, Match, ScoreRow
from tests.gamed.lobby.scene import challenge, room_of, sides, team_up, yes
from tests.gamed.lobby.test_exits import ask
from tests.gamed.lobby.test_queues import Entry
from tests.melee import Melee, MeleeLogic
from tests.rig import EVERY_MATCH_COUNTS, Rig, result_of
from tests.toy import Do

NO_WAY_OUT = Prospects("nothing", "none", 0, [], None)


@pytest.fixture
def rig(tmp_path):
    """Its Melee is for three to four, each for themselves."""
    return Rig(tmp_path, EVERY_MATCH_COUNTS, games={"melee": Melee(1, 1, 3, 4)})


def resize(rig, *sizes):
    rig.core.games["melee"].teams = TeamSizes(*sizes)


def queue(rig, names, *first):
    players = rig.guests(names)
    for player in players:
        assert not player.do(*first, Queue("melee"))
    return players


def playing(rig, names="Ada Bo Cy"):
    """They are teams a, b, c and so on, in a rated match."""
    rig.settings.limits.__dict__.update(gather_seconds=0, seat_hold_seconds=4)
    players = queue(rig, names)
    rig.advance(1.6)
    assert players[0].last(Stakes).rated
    return players


def result(rig):
    (match,) = result_of(rig.api.history.matches(None, "", None))
    return match


def by_change(player):
    return [one.name for one in sorted(player.last(Finished).ratings, key=lambda r: -r.change)]


@pytest.mark.parametrize(
    ("sizes", "cause"),
    [
        ((0, 1), "least is below 1"),
        ((3, 2), "most is below least"),
        ((1, 70_000), "most is above"),
        ((1, 1, 1, 4), "least_sides is below 2"),
        ((1, 1, 3), "most_sides is below least_sides"),
        ((1, 1, 2, 33), "most_sides is above 32"),
        ((1, "2"), "most must be a whole number"),
        ((1, 1, 2, 2.5), "most_sides must be a whole number"),
    ],
)
def test_nonsense_is_refused_at_once_with_the_cause(sizes, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        TeamSizes(*sizes)


def test_a_full_match_begins_at_once_and_the_rest_wait(rig):
    ada, *_, ed = queue(rig, "Ada Bo Cy Di Ed")
    rig.advance(0.6)
    assert sides(room_of(rig, ada)) == ["Ada", "Bo", "Cy", "Di"]
    assert (ed.all(Entered), ed.last(QueueCount)) == ([], QueueCount("melee", 1, 3, []))


def test_fewer_begin_once_enough_of_them_have_waited(rig):
    ada, _ = queue(rig, "Ada Bo")
    rig.advance(8)
    queue(rig, "Cy")
    rig.advance(4.6)
    assert not ada.all(Entered)
    rig.advance(1)
    assert sides(room_of(rig, ada)) == ["Ada", "Bo", "Cy"]


@given(
    st.lists(st.builds(Entry, st.integers(1, 3), st.integers(900, 1500))),
    st.integers(1, 3),
    st.integers(2, 4),
)
def test_all_sides_are_of_one_size_and_nobody_is_used_twice(waiting, least, fewest):
    matches = list(pairings(waiting, TeamSizes(least, 3, fewest, 5), now=5))
    used = [entry for match in matches for side in match for entry in side]
    assert len(used) == len(set(used))
    for match in matches:
        (size,) = {sum(entry.size for entry in side) for side in match}
        assert least <= size <= 3
        assert fewest <= len(match) <= 5


def test_three_pairs_are_made_even():
    waiting = [Entry(1, points) for points in range(1000, 1060, 10)]
    (match,) = pairings(waiting, TeamSizes(2, 2, 3, 3), now=0)
    assert [sum(entry.points for entry in side) for side in match] == [2050] * 3


def test_the_largest_match_can_be_filled():
    (match,) = pairings([Entry(1, 1000) for _ in range(70)], TeamSizes(2, 2, 32, 32), now=0)
    assert len(match) == 32


def test_a_block_between_any_two_keeps_one_of_them_out(rig):
    ada, _, cy, _ = queue(rig, "Ada Bo Cy Di")
    cy.do(Block("Bo"))
    rig.advance(6)
    assert sides(room_of(rig, ada)) == ["Ada", "Bo", "Di"]


def test_everyone_is_asked_and_those_who_were_ready_go_on_without_one_who_was_not(rig):
    *ready, di = queue(rig, "Ada Bo Cy Di", WantReadyChecks())
    rig.advance(0.6)
    assert di.last(ReadyCheck).players == 4
    di.do(AnswerReadyCheck(False))
    rig.advance(5)
    for player in ready:
        assert not player.all(Entered)
        player.do(AnswerReadyCheck(True))
    assert sides(room_of(rig, ready[0])) == ["Ada", "Bo", "Cy"]
    assert di.last(Situation).waiting is None


@pytest.mark.parametrize(
    ("sizes", "teams"),
    [
        ((1, 1, 2, 6), ["Ada", "bot"]),
        ((1, 1, 3, 4), ["Ada", "bot", "bot"]),
        ((2, 2, 3, 3), ["Ada bot", "bot bot", "bot bot"]),
    ],
)
def test_bots_make_up_the_fewest_sides_and_do_so_again_for_a_rematch(rig, sizes, teams):
    resize(rig, *sizes)
    (ada,) = queue(rig, "Ada")
    rig.advance(10.6)
    assert not ada.do(TakeBots())
    first = room_of(rig, ada)
    assert sides(first) == teams
    assert ada.do(Do("win")) + ada.do(Rematch()) == ""
    assert room_of(rig, ada) is not first
    assert sides(room_of(rig, ada)) == teams


def test_a_bot_is_the_third_side_of_a_duel(rig):
    ada, bo = rig.guests("Ada Bo")
    assert ada.do(Duel("Bo", "melee", [])) + bo.do(yes(bo)) == ""
    assert (sides(room_of(rig, ada)), ada.last(Stakes).rated) == (["Ada", "Bo", "bot"], False)


@pytest.mark.parametrize(("fewest", "third"), [(2, []), (3, ["bot bot"])])
def test_a_challenge_has_bots_only_if_the_game_needs_more_sides(rig, fewest, third):
    resize(rig, 1, 3, fewest, 4)
    (ada, _), (cy, _) = team_up(rig, "Ada Bo", "melee"), team_up(rig, "Cy Di", "melee")
    assert ada.do(challenge("Cy")) + cy.do(yes(cy)) == ""
    assert sides(room_of(rig, ada)) == ["Ada Bo", "Cy Di", *third]


def test_the_winner_gains_most_and_the_rest_follow_by_score(rig):
    _, bo, *_ = playing(rig, "Ada Bo Cy Di")
    bo.do(Do("win"))
    assert result(rig)["places"] == {"b": 1, "d": 2, "c": 3, "a": 4}
    assert by_change(bo) == ["Bo", "Di", "Cy", "Ada"]
    leaders = result_of(rig.api.history.leaderboard("melee", 0))
    assert [one["wins"] for one in leaders] == [1, 0, 0, 0]


@pytest.mark.parametrize(
    ("scores", "more", "places"),
    [
        ([1, 9, 5], {"winner": "a"}, [1, 2, 3]),
        ([9, 4, 4], {"winner": "a"}, [1, 2, 2]),
        ([5, 5, 1], {}, [1, 1, 3]),
        ([9, 1], {}, [1, 1]),
        ([9, 5, 1], {"winner": "c", "retired": ["a"]}, [3, 2, 1]),
        ([9, 5, 1], {"winner": "a", "headline": Headline({"a": 3, "b": 0, "c": 2})}, [1, 3, 2]),
    ],
)
def test_places(scores, more, places):
    rows = [ScoreRow(n + 1, "", False, "abc"[n], score) for n, score in enumerate(scores)]
    assert [*placings(Match("melee", 1, 0, rows, **more)).values()] == places


def test_a_rematch_needs_every_side_and_no_block_between_any(rig):
    ada, bo, cy = players = playing(rig)
    first = room_of(rig, ada)
    ada.do(Do("win"))
    assert cy.do(Block("Ada")) + ada.do(Rematch()) == "blocked"
    assert cy.do(Block("Ada", False)) + ada.do(Rematch()) + bo.do(Rematch()) == ""
    assert room_of(rig, ada) is first
    cy.do(Rematch())
    (second,) = {room_of(rig, player) for player in players}
    assert (second is first, second.charter.sides) == (False, first.charter.sides)


@pytest.mark.parametrize("abort_seconds", [0, 20])
def test_a_side_that_leaves_is_last_and_the_others_play_on(rig, abort_seconds):
    rig.settings.limits.__dict__.update(abort_seconds=abort_seconds)
    ada, _, cy = playing(rig)
    assert (cy.last(Prospects).leaving, ask(cy, Abort)) == ("loss", "out_of_turn")
    cy.do(Leave())
    assert (rig.stored(), ask(ada, ClaimWin)) == ([], "out_of_turn")
    ada.do(Do("win"))
    assert by_change(ada) == ["Ada", "Bo", "Cy"]


def test_it_is_aborted_when_all_but_one_side_go_as_it_begins(rig):
    rig.settings.limits.__dict__.update(abort_seconds=20)
    _, bo, cy = playing(rig)
    cy.do(Leave())
    assert (bo.last(Prospects).leaving, ask(bo, Abort)) == ("abort", "")
    assert [result(rig)[key] for key in ("aborted", "winner", "places")] == [True, None, {}]


def test_a_side_that_resigns_is_last_whatever_it_scored_and_the_others_play_on(rig):
    ada, _, cy = playing(rig)
    assert ask(cy, Resign) == ""
    assert (rig.stored(), ada.last(Resigned).names) == ([], ["Cy"])
    assert room_of(rig, ada).logic.heard[-1] == ("retire", "c")
    assert cy.last(Prospects) == NO_WAY_OUT
    assert (ask(cy, Resign), ask(cy, ClaimWin)) == ("out_of_turn", "out_of_turn")
    ada.do(Do("win"))
    assert (result(rig)["retired"], result(rig)["resigned"]) == (["c"], None)
    assert by_change(cy) == ["Ada", "Bo", "Cy"]


@pytest.mark.parametrize("way", ["resigns", "leaves", "drops"])
def test_the_last_side_wins_though_one_that_resigned_is_still_seated(rig, way):
    ada, bo, cy = playing(rig)
    ask(ada, Resign)
    {"resigns": lambda: ask(bo, Resign), "leaves": lambda: bo.do(Leave()), "drops": bo.cut}[way]()
    rig.advance(4.1)
    assert (result(rig)["winner"], by_change(cy)[0]) == ("c", "Cy")
    assert cy.last(Resigned).names == (["Ada", "Bo"] if way == "resigns" else ["Ada"])


def test_the_win_can_be_claimed_only_once_every_rival_has_gone(rig):
    ada, bo, cy = playing(rig)
    room_of(rig, cy).logic.holding = True
    ada.cut()
    rig.advance(4.1)
    assert (cy.last(Prospects).desertion, ask(cy, ClaimWin)) == (None, "out_of_turn")
    bo.cut()
    assert cy.last(Prospects).desertion.rivals == 2
    rig.advance(4.1)
    assert (ask(cy, ClaimWin), result(rig)["winner"]) == ("", "c")


def test_nobody_resigns_to_several_in_a_game_that_cannot_go_on_without_them(rig, monkeypatch):
    monkeypatch.setattr(MeleeLogic, "retire", Logic.retire)
    ada, bo, _ = playing(rig)
    assert (ada.last(Prospects).concession, ask(ada, Resign)) == ("none", "out_of_turn")
    bo.do(Leave())
    assert (ask(ada, Resign), result(rig)["winner"]) == ("", "c")


def test_resigning_an_unrated_match_leaves_it_to_the_others(rig):
    ada, bo = rig.guests("Ada Bo")
    ada.do(Duel("Bo", "melee", [])), bo.do(yes(bo))
    assert (ask(bo, Resign), rig.stored()) == ("", [])
    ask(ada, Resign)
    assert [result(rig)[key] for key in ("winner", "retired", "resigned")] == ["c", ["b"], "a"]


def test_the_sides_and_a_resignation_outlast_a_crash(rig):
    players = playing(rig)
    ask(players[2], Resign)
    rig.advance(2)
    rig = rig.crashed()
    ada, bo, cy = map(rig.log_in, players)
    rig.advance(3.1)
    assert (sides(room_of(rig, ada)), cy.last(Resigned).names) == (["Ada", "Bo", "Cy"], ["Cy"])
    ada.do(Leave())
    assert (result(rig)["winner"], by_change(bo)[0]) == ("b", "Bo")


def knock_out(rig, player, score):
    player.do(Do(f"out with {score}"))
    rig.advance(0)


@pytest.mark.parametrize("way", ["leaves", "drops"])
def test_a_side_that_is_knocked_out_may_go_and_keeps_its_place(rig, way):
    ada, bo, cy, di = playing(rig, "Ada Bo Cy Di")
    knock_out(rig, di, 1)
    knock_out(rig, cy, 2)
    assert (cy.last(Prospects), ask(cy, Resign)) == (NO_WAY_OUT, "out_of_turn")
    cy.do(Leave()) if way == "leaves" else cy.cut()
    di.do(Leave())
    rig.advance(4.1)
    bo.do(Do("win"))
    assert result(rig)["places"] == {"b": 1, "a": 2, "c": 3, "d": 4}
    assert not any(one.walked_out for one in ada.last(Finished).ratings)


def test_a_knock_out_does_not_excuse_one_who_had_walked_out(rig):
    ada, _, cy = playing(rig)
    room = room_of(rig, cy)
    seat = room.people[-1]
    cy.do(Leave())
    room.table.knock_out([seat.score_row("c", 99)])
    ada.do(Do("win"))
    assert result(rig)["places"] == {"a": 1, "b": 2, "c": 3}


@pytest.mark.parametrize("way", ["resigns", "leaves", "is out too", "stays away"])
def test_a_side_that_is_knocked_out_and_stays_is_no_rival(rig, way):
    ada, bo, cy = playing(rig)
    knock_out(rig, ada, 1)
    if way == "stays away":
        room_of(rig, cy).logic.holding = True
        bo.cut()
        rig.advance(4.1)
        assert (cy.last(Prospects).desertion.seconds, ask(cy, ClaimWin)) == (0, "")
    elif way == "is out too":
        knock_out(rig, bo, 2)
    else:
        ask(bo, Resign) if way == "resigns" else bo.do(Leave())
    assert (result(rig)["winner"], result(rig)["rated"]) == ("c", True)


def test_one_who_is_knocked_out_hears_again_that_they_may_go_after_a_crash(rig):
    players = playing(rig)
    knock_out(rig, players[2], 1)
    rig.advance(2)
    rig = rig.crashed()
    *_, cy = map(rig.log_in, players)
    assert cy.last(Prospects) == NO_WAY_OUT


def test_a_game_that_needs_three_sides_has_no_tournaments(rig):
    with pytest.raises(Refusal, match="A tournament pairs two sides, and Melee needs 3"):
        result_of(rig.core.rooms.deals.check("melee", {}, 1, True))
    resize(rig, 1, 1, 2, 6)
    result_of(rig.core.rooms.deals.check("melee", {}, 1, True))
