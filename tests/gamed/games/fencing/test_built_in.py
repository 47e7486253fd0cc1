"""What every built-in crossword promises."""

import re
from collections import Counter
from functools import cache
from itertools import permutations
from pathlib import Path

import pytest

from gamed.games.fencing.files.reading import read_puzzle
from gamed.games.fencing.files.text import plain
from gamed.games.fencing.library import BUILT_IN, puzzle_id
from gamed.games.fencing.rules.bases import BaseRule, Survey, overlap
from gamed.games.fencing.rules.puzzle import Puzzle
from gamed.games.fencing.settings import FencingSettings

PATHS = sorted(BUILT_IN.glob("*.xd"))
ENDINGS = ("S", "ES", "D", "ED", "ING", "ER", "EST", "LY")

each_file = pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)


@cache
def read(path: Path) -> Puzzle:
    return read_puzzle(path.name, path.read_bytes(), FencingSettings())


def answers(puzzle: Puzzle) -> list[str]:
    return [puzzle.answer(entry) for entry in puzzle.entries]


def stems(word: str) -> set[str]:
    """The word, and what it may be an inflection of."""
    cut = {word.removesuffix(ending) for ending in ENDINGS if word.endswith(ending)}
    restored = {stem + "E" for stem in cut if not word.endswith("S")}
    return {word} | {stem for stem in cut | restored if len(stem) >= 3}


def gives_away(text: str, answer: str) -> bool:
    words = re.findall(r"[A-Z]+", text.upper())
    phrases = ["".join(words[start : start + 2]) for start in range(len(words))]
    return answer in phrases or any(stems(word) & stems(answer) for word in words)


def connected(squares: set[int], width: int) -> bool:
    left = {divmod(square, width) for square in squares}
    reached = [left.pop()]
    for y, x in reached:
        beside = left & {(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)}
        left -= beside
        reached.extend(beside)
    return not left


def test_there_are_puzzles_of_every_size() -> None:
    sizes = Counter((read(path).width, read(path).height) for path in PATHS)
    assert sizes >= Counter({(7, 7): 3, (9, 9): 3, (11, 11): 3, (13, 13): 2, (15, 15): 3})


def test_no_two_share_a_title_or_a_fill() -> None:
    assert len({read(path).title for path in PATHS}) == len(PATHS)
    assert len({frozenset(answers(read(path))) for path in PATHS}) == len(PATHS)


def test_each_keeps_the_id_that_it_was_released_with() -> None:
    released = """
        08c309071cee 0d20df1f4aae 1c3216bcf729 298ffb34c8db 6446eb90d832 660075ec0432 9a31fa225df0
        a1cc94c6464d b358d61a1a3c be26d5e9ffa1 cb3d4faf7dba d3a6d1d239cc e9626e082b04 f7f03a764546
    """
    assert {puzzle_id(read(path)) for path in PATHS} >= set(released.split())


@each_file
def test_it_is_credited_as_model_written(path: Path) -> None:
    assert read(path).author == "gamed (model-written)"


@each_file
def test_a_half_turn_gives_the_same_grid(path: Path) -> None:
    white = [bool(square.answer) for square in read(path).squares]
    assert white == white[::-1]


@each_file
def test_every_square_is_one_letter_crossed_by_two_entries(path: Path) -> None:
    puzzle = read(path)
    for place, square in enumerate(puzzle.squares):
        if square.answer:
            assert re.fullmatch("[A-Z]", square.answer)
            assert [puzzle.entries[entry].down for entry in puzzle.through[place]] == [False, True]
    assert min(len(entry.squares) for entry in puzzle.entries) >= 3


@each_file
def test_no_part_of_the_grid_hangs_on_one_square(path: Path) -> None:
    puzzle = read(path)
    white = set(puzzle.through)
    assert connected(white, puzzle.width)
    assert [square for square in white if not connected(white - {square}, puzzle.width)] == []


@each_file
def test_no_answer_is_another_or_its_inflection(path: Path) -> None:
    pairs = permutations(answers(read(path)), 2)
    assert [(one, other) for one, other in pairs if one in stems(other)] == []


@each_file
def test_the_corner_rule_gives_separate_bases(path: Path) -> None:
    """No connected 7 x 7 has four corners that qualify and keeps two teams' bases apart."""
    puzzle = read(path)
    teams = 2 if puzzle.width == 7 else 4
    assert not overlap(Survey(BaseRule.CORNER).bases(puzzle, teams))


@each_file
def test_each_clue_stands_alone_and_keeps_its_secret(path: Path) -> None:
    puzzle = read(path)
    for entry in puzzle.entries:
        clue = plain(entry.clue)
        assert re.search("[A-Za-z]", clue)
        assert not re.search(r"\d[- ]?(across|down)", clue, re.IGNORECASE)
        assert not gives_away(clue, puzzle.answer(entry))


@each_file
def test_its_names_give_no_answer_away(path: Path) -> None:
    puzzle = read(path)
    names = f"{puzzle.title} {path.stem}".upper()
    assert [word for word in answers(puzzle) if word in names or gives_away(names, word)] == []
