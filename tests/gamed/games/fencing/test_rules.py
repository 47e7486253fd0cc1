from copy import deepcopy

import pytest

from gamed.games.fencing.rules.match import Mark
from gamed.games.fencing.rules.moves import check, reveal, write
from gamed.games.fencing.rules.terms import NO_TEAM, Ending
from protocols.refusal import Refusal
from tests.gamed.games.fencing.sandbox import BLUE, GREEN, RED, Sandbox


def refusal(box, *action):
    """Its reason, having checked that it changed nothing."""
    marks = {id(mark): mark for side in box.match.sides for mark in side.marks.values()}
    before = deepcopy(box.match, marks)  # Those are frozen, and mypyc 2.4 cannot copy them.
    with pytest.raises(Refusal) as refused:
        box.act(*action)
    assert box.match == before
    return refused.value.reason


def outcome(box):
    return box.match.ended and (box.match.ended.winner, box.match.ended.ending)


def test_a_claim_counts_for_team_and_player_and_unlocks_for_that_team_alone():
    box = Sandbox()
    box.act(write, BLUE, "A", "A", member=7)
    assert box.scores() == [(0, 1), (0, 0)]
    assert box.match.squares_of == {7: 1}
    assert (box.unlocked(BLUE), box.unlocked(RED)) == ({"XYA", "CBA"}, {"GHI"})


def test_of_two_claims_the_first_wins_and_the_rivals_square_unlocks_nothing():
    box = Sandbox(bases=["CDE", "CDE"])
    box.claim(RED, "C")
    assert refusal(box, write, BLUE, "C", "C") == "claimed"
    assert box.unlocked(BLUE) == {"CDE"}


@pytest.mark.parametrize("action", [(write, "D"), (write, ""), (check,), (reveal,)])
@pytest.mark.parametrize(
    ("name", "reason"), [("D", "unreachable"), ("X", "claimed"), ("Y", "cooling")]
)
def test_an_action_on_a_square_that_is_not_open_costs_nothing(action, name, reason):
    box = Sandbox()
    box.claim(BLUE, "X")
    box.act(write, BLUE, "Y", "Q")
    assert refusal(box, action[0], BLUE, name, *action[1:]) == reason


def test_a_miss_cools_the_square_for_ten_seconds_and_for_that_team_alone():
    box = Sandbox(bases=["CDE", "CDE"])
    for name in "CD":
        box.act(write, BLUE, name, "q")
    assert box.match.sides[BLUE].marks[box.square("C")] == Mark("Q", True, 10_000)
    assert (box.match.misses_of, box.match.sides[RED].marks) == ({BLUE: 2}, {})
    box.claim(RED, "D")
    box.wait(9.999)
    assert refusal(box, write, BLUE, "C", "C") == "cooling"
    box.wait(0.001)
    box.claim(BLUE, "C")
    assert box.match.sides[BLUE].marks == {}


def test_without_autocheck_letters_are_notes_until_they_are_checked():
    box = Sandbox(autocheck=False)
    assert refusal(box, check, BLUE, "X") == "no_note"
    for name, text in (("X", "x"), ("Y", "q"), ("A", "a"), ("A", "")):
        box.act(write, BLUE, name, text)
    assert [mark.text for mark in box.match.sides[BLUE].marks.values()] == ["X", "Q"]
    assert (box.match.owners, box.match.misses_of) == ({}, {})
    box.act(check, BLUE, "X", member=5)
    box.act(check, BLUE, "Y", member=5)
    assert (box.match.squares_of, box.match.misses_of) == ({5: 1}, {5: 1})
    box.wait(10)
    assert refusal(box, check, BLUE, "Y") == "no_note"


@pytest.mark.parametrize(
    ("answer", "typed", "right"),
    [
        ("HEART", " heart ", True),
        ("HEART", "h", True),
        ("HEART", "HE", False),
        ("HEART", "T", False),
        ("4X4", "4x4", True),
        ("R&B", "r&b", True),
        ("É", "e\u0301", True),
        ("É", "E", True),
        ("É", "A", False),
        ("Ж", "ж", True),
    ],
)
def test_a_square_takes_its_whole_text_or_its_first_character(answer, typed, right):
    box = Sandbox([[answer, "A", "B", "C"]])
    assert box.act(write, BLUE, answer, typed).kind == ("claimed" if right else "missed")


@pytest.mark.parametrize("text", ["A" * 33, "\x1b[2J", "A\u202eB"])
def test_text_that_no_square_could_hold_is_no_miss(text):
    assert refusal(Sandbox(), write, BLUE, "X", text) == "bad_text"


def test_tokens_are_spent_one_a_square_and_come_back_one_in_thirty_seconds_up_to_three():
    box = Sandbox()
    box.wait(100)
    for name in "XYA":
        box.act(reveal, BLUE, name)
        box.wait(5)
    assert (box.tokens(BLUE), box.tokens(RED), box.scores()[BLUE]) == (0, 3, (1, 3))
    assert refusal(box, reveal, BLUE, "B") == "no_token"
    assert box.referee.wait(box.now) == 15_000
    counts = []
    for seconds in (14.999, 0.001, 30, 30, 300):
        box.wait(seconds)
        counts.append(box.tokens(BLUE))
    assert counts == [0, 1, 2, 3, 3]


@pytest.mark.parametrize(
    ("most", "first", "counts"), [(3, 1, [1, 2]), (2, 9, [2, 2]), (0, 3, [0, 0])]
)
def test_the_tokens_at_the_start_are_an_option(most, first, counts):
    box = Sandbox(tokens=most, first_tokens=first)
    at_first = box.tokens(BLUE)
    box.wait(30)
    assert [at_first, box.tokens(BLUE)] == counts


def test_a_team_with_no_open_square_for_a_minute_is_given_the_nearest_unfinished_entry():
    box = Sandbox(bases=["XYA", "XYA GHI"], win="squares")
    box.claim(BLUE, "XY")
    box.wait(5)
    box.claim(RED, "A")
    assert box.referee.wait(box.now) == 60_000
    box.wait(59.999)
    assert box.unlocked(BLUE) == {"XYA"}
    box.wait(0.001)
    assert box.unlocked(BLUE) == {"XYA", "CBA"}


def test_a_cooling_square_is_still_open():
    box = Sandbox(cooldown_seconds=600)
    box.claim(BLUE, "XY")
    box.act(write, BLUE, "A", "Q")
    box.wait(61)
    assert box.unlocked(BLUE) == {"XYA"}


def test_when_no_team_has_an_open_square_each_is_helped_at_once():
    box = Sandbox(["AB#CD#EF#GH"])
    box.claim(BLUE, "AB")
    assert box.unlocked(BLUE) == {"AB"}
    box.claim(RED, "GH")
    assert (box.unlocked(BLUE), box.unlocked(RED)) == ({"AB", "CD"}, {"GH", "EF"})


@pytest.mark.parametrize(
    ("claimers", "holder"),
    [
        ([BLUE, BLUE, BLUE, RED, RED], BLUE),
        ([BLUE, RED, RED, BLUE, GREEN], BLUE),
        ([BLUE, RED, BLUE, RED, GREEN], RED),
    ],
)
def test_an_entry_counts_for_who_holds_most_and_then_for_who_claimed_last(claimers, holder):
    box = Sandbox(["ABCDE#FG#HI#JK"], bases=["ABCDE"] * 3, teams=3)
    for team, name in zip(claimers, "ABCDE", strict=True):
        assert [entries for entries, _ in box.scores()] == [0, 0, 0]
        box.claim(team, name)
    assert [entries for entries, _ in box.scores()] == [team == holder for team in range(3)]


@pytest.mark.parametrize(
    ("blue", "red", "winner"), [("XY", "GH", None), ("X", "GH", RED), ("XYA", "GHDE", BLUE)]
)
def test_at_the_time_limit_entries_decide_and_then_squares(blue, red, winner):
    box = Sandbox(bases=["XYA", "GHI CDE"])
    box.claim(BLUE, blue)
    box.claim(RED, red)
    box.wait(899.999)
    assert not outcome(box)
    box.wait(0.001)
    assert outcome(box) == (winner, Ending.TIME)


def test_half_the_entries_end_the_match():
    box = Sandbox(goal_percent=50)
    box.claim(BLUE, "XYABCD")
    assert not outcome(box)
    box.claim(BLUE, "E")
    assert outcome(box) == (BLUE, Ending.GOAL)


def test_the_match_ends_when_no_rival_can_catch_the_leader():
    box = Sandbox(["AB#CD#EF#GH#IJ#KL"], bases=["AB CD EF", "GH", "IJ KL"], teams=3)
    box.claim(RED, "GH")
    box.claim(BLUE, "ABCDEF")
    assert not outcome(box)  # Red could still draw.
    box.claim(GREEN, "I")
    assert outcome(box) == (BLUE, Ending.UNCATCHABLE)


def test_a_full_grid_ends_the_match_even_in_a_draw():
    box = Sandbox(["AB#CD"])
    box.claim(BLUE, "AB")
    box.claim(RED, "CD")
    assert outcome(box) == (None, Ending.FULL)


def test_by_squares_entries_count_for_nothing():
    box = Sandbox(["AB#CD#EFGHIJK"], bases=["AB CD", "EFGHIJK"], win="squares", goal_percent=50)
    box.claim(BLUE, "ABCD")
    box.claim(RED, "EFGHI")
    assert not outcome(box)
    box.claim(RED, "J")
    assert outcome(box) == (RED, Ending.UNCATCHABLE)


def test_after_the_end_the_scores_freeze_and_all_finish_the_grid_freely():
    box = Sandbox(seconds=5, tokens=0, autocheck=False)
    box.act(write, BLUE, "X", "Q")
    box.act(check, BLUE, "X")
    box.wait(5)
    assert len(box.unlocked(BLUE)) == len(box.unlocked(RED)) == 5
    box.act(write, BLUE, "X", "Z")
    box.act(reveal, BLUE, "X")
    box.claim(RED, "YABCDEFGHI")
    assert set(box.match.owners.values()) == {NO_TEAM}
    assert (box.scores(), box.match.misses_of) == ([(0, 0), (0, 0)], {BLUE: 1})
    assert [event.kind for event in box.match.events].count("ended") == 1
