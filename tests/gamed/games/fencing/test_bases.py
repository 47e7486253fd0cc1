import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamed.games.fencing.rules.bases import BaseRule, Corner, Survey, overlap
from protocols.refusal import Refusal
from tests.gamed.games.fencing.sandbox import BLUE, FIELD, RED, STAIRS, puzzle, with_square

GRID = puzzle(FIELD)


def words(grid, entries):
    return {grid.answer(grid.entries[entry]) for entry in entries}


def test_teams_start_bottom_left_top_right_top_left_and_bottom_right():
    assert [Corner(GRID, team).nearest(1) for team in range(4)] == [[56], [6], [0], [62]]


def test_the_corner_rule_unlocks_every_entry_that_crosses_the_l():
    blue, red = Survey().bases(GRID, 2)
    assert words(GRID, blue) == {"ZAB", "TUV", "MNOPQRS", "FGHIJKL"} | {
        "FMTZ",
        "BHNUAGNUA",
        "CIOVBHOVB",
    }
    assert {"DEF", "FLSZ", "TUVWXYZ"} < words(GRID, red)


@pytest.mark.parametrize(
    ("change", "arms"),
    [
        ((57, {"bar_right": True}), (2, 4)),
        ((42, {"bar_below": True}), (3, 2)),
        ((56, {"bar_below": True}), (3, 4)),
    ],
)
def test_an_arm_stops_at_a_bar(change, arms):
    square, bars = change
    assert tuple(map(len, Corner(with_square(GRID, square, **bars), BLUE).arms())) == arms


@pytest.mark.parametrize(
    ("width", "height", "qualifies"), [(3, 3, False), (2, 5, True), (5, 6, True), (4, 8, False)]
)
def test_the_corners_product_must_be_from_10_to_30(width, height, qualifies):
    grid, survey = puzzle(["A" * width] * height), Survey(BaseRule.CORNER)
    if qualifies:
        assert len(survey.bases(grid, 4)[0]) == width + height
    else:
        with pytest.raises(Refusal, match=f"bottom left corner is {width} x {height}.*10-30"):
            survey.bases(grid, 2)


def test_a_black_corner_is_the_reason_given():
    with pytest.raises(Refusal, match="top left corner is not white"):
        Survey(BaseRule.CORNER).bases(puzzle(["#" + FIELD[0][1:], *FIELD[1:]]), 3)


def test_one_corner_that_fails_puts_every_team_on_the_nearest_rule():
    grid, nearest = puzzle(["#" + FIELD[0][1:], *FIELD[1:]]), Survey(BaseRule.NEAREST)
    assert Survey().bases(grid, 2) != nearest.bases(grid, 2)
    assert Survey().bases(grid, 3) == nearest.bases(grid, 3)


@given(st.integers(2, 9), st.integers(2, 9), st.sets(st.integers(0, 80), max_size=12))
def test_a_half_turn_gives_the_opposite_team_the_same_nearest_squares(width, height, blocks):
    last = width * height - 1
    text = "".join("#" if {s, last - s} & blocks else "A" for s in range(last + 1))
    grid = puzzle([text[y * width : (y + 1) * width] for y in range(height)])
    for one, opposite in ((0, 1), (2, 3)):
        nearest = Corner(grid, one).nearest(9)
        assert len(nearest) == min(9, len(grid.through))
        assert [last - square for square in nearest] == Corner(grid, opposite).nearest(9)


def test_entries_are_ordered_outwards_from_each_corner():
    grid = puzzle(STAIRS)
    order = [[grid.answer(grid.entries[e]) for e in Corner(grid, t).entries()] for t in (BLUE, RED)]
    assert order[0] == ["XYA", "CBA", "CDE", "GFE", "GHI"] == order[1][::-1]


def test_bases_overlap_when_any_two_share_an_entry():
    assert overlap([[1], [2], [3, 1]])
    assert not overlap([[1], [2], [3]])
