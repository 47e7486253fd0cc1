"""What every generated grid promises."""

from itertools import combinations
from statistics import fmean

import pytest

from gamed.games.fencing.generator.bank import Bank
from gamed.games.fencing.generator.grid import Grid
from gamed.games.fencing.generator.pattern import patterns
from gamed.games.fencing.generator.roots import Roots
from gamed.games.fencing.generator.seen import lately, remember
from gamed.games.fencing.generator.setter import BASE_SCORE_GAP, Setter
from gamed.games.fencing.generator.terms import ALL_SIZES, Difficulty
from gamed.games.fencing.rules.bases import Survey
from protocols.refusal import Refusal
from tests.gamed.games.fencing.generator.grids import bank, grid, setter
from tests.gamed.games.fencing.generator.standards import faults

ROOTS = Roots(bank().words)

each_size = pytest.mark.parametrize("size", ALL_SIZES)


def texts(puzzle):
    return [entry.clue[0].text for entry in puzzle.entries]


def three_clues_each(size=7):
    fill = grid(size).fill
    return Grid(fill, [tuple(f"{n} {answer}" for n in "123") for answer in fill.answers])


@each_size
def test_there_are_many_patterns_and_each_meets_the_standards(size):
    assert len({view for pattern in patterns(size) for view in pattern.views()}) >= 12
    for number, pattern in enumerate(patterns(size)):
        assert faults(pattern.views()[number % 4]) is None, pattern.rows


@each_size
def test_a_grid_is_made_of_the_banks_words_and_its_bases_are_as_hard_as_each_other(size):
    puzzle, words = grid(size).puzzle(Difficulty.EASY, {}), bank().words
    answers = [puzzle.answer(entry) for entry in puzzle.entries]
    assert (puzzle.width, puzzle.height, faults(grid(size).fill)) == (size, size, None)
    assert texts(puzzle) == [words[answer].clues[0] for answer in answers]
    assert [(a, b) for a, b in combinations(answers, 2) if ROOTS.of(a) & ROOTS.of(b)] == []
    bases = Survey().bases(puzzle, 4 if size >= 11 else 2)
    means = [fmean(words[answers[entry]].score for entry in base) for base in bases]
    assert max(means) - min(means) <= BASE_SCORE_GAP


def test_a_seed_gives_one_grid():
    assert Setter(Bank()).grid(9, 0) == grid(9) != setter().grid(9, 1)


def test_the_words_that_fit_best_are_held_back():
    holding = Setter(bank())
    assert max(holding.staples[word] for word in ("ERA", "AREA", "ALE")) < 60
    holding.staples |= dict.fromkeys(grid(7).fill.answers, 0)
    assert not set(holding.grid(7, 0).fill.answers) & set(grid(7).fill.answers)


def test_too_few_words_are_refused():
    few = Bank()
    few.words = dict([*few.words.items()][::100])
    with pytest.raises(Refusal, match="too few words to fill 7 x 7"):
        Setter(few).grid(7, 0)


@pytest.mark.parametrize(
    "pair",
    [
        "CAT CATS",
        "BAKER BAKED",
        "RUN RUNNERS",
        "ATE EATEN",
        "TRY TRIED",
        "ICY ICED",
        "SEA SEASIDE",
        "USES REUSE",
        "EATAT EATS",
        "MEN MAN",
        "EASY EASIER",
        "SAD SADNESS",
    ],
)
def test_words_with_one_root_are_found(pair):
    one, other = map(ROOTS.of, pair.split())
    assert one & other


@pytest.mark.parametrize("pair", ["HOP HOPED", "CAR CARES", "ASH ASK", "TEN TENT"])
def test_words_that_only_look_alike_are_not(pair):
    one, other = map(ROOTS.of, pair.split())
    assert not one & other


@pytest.mark.parametrize(
    ("answer", "clue", "word"),
    [
        ("BAKER", "Baking pro", "BAKING"),
        ("TOOTH", "One of 32 teeth", "TEETH"),
        ("SUN", "Sunny-day sight", "SUNNY"),
        ("CARED", "Minded the car", None),
    ],
)
def test_a_clue_gives_away_its_answers_root(answer, clue, word):
    assert ROOTS.given_away(answer, clue) == word


@pytest.mark.parametrize(
    ("difficulty", "order"),
    [(Difficulty.EASY, "1212"), (Difficulty.MEDIUM, "2132"), (Difficulty.HARD, "3232")],
)
def test_a_player_gets_each_fitting_clue_before_any_again(difficulty, order):
    seen = ""
    for expected in order:
        puzzle = three_clues_each().puzzle(difficulty, lately(["", seen]))
        assert {text[0] for text in texts(puzzle)} == {expected}
        seen = remember(seen, puzzle, 1000)


def test_only_the_last_clues_are_remembered():
    easy, hard = (three_clues_each().puzzle(d, {}) for d in (Difficulty.EASY, Difficulty.HARD))
    most = len(hard.entries)
    assert remember(remember("", easy, most), hard, most) == remember("", hard, 1000)
    assert remember("", easy, 0) == ""


def test_no_base_has_many_more_hard_clues_than_another():
    full = three_clues_each(11)
    poor, *others = full.fill.bases
    clues = [clues[:1] if entry in poor[2:] else clues for entry, clues in enumerate(full.clues)]
    chosen = texts(Grid(full.fill, clues).puzzle(Difficulty.HARD, {}))
    hard = [sum(chosen[entry][0] == "3" for entry in base) for base in (poor, *others)]
    assert hard == [2, 3, 3, 3]
