"""Right letters are never a miss, on the page or in the terminal, however they are typed."""

from functools import cache
from itertools import combinations
from random import Random

import pytest

from gamed.games.fencing.files.reading import read_puzzle
from gamed.games.fencing.library import BUILT_IN
from gamed.games.fencing.settings import FencingSettings
from tests.gamed.games.fencing.keys import scripts
from tests.gamed.games.fencing.keys.scripts import Script, key_for

FLUENT = (10, 150, 400, 900)  # Milliseconds between keys.
HALTING = (*FLUENT, 1500, 6000)
LAGS = (0, 60, 700)
REST = (6000, "wait")
REBUSES = ["HEART S", "S HEART", "HEART E N", "A TEN T E", "É T É", "C A F É"]
SHARE = 13  # For speed, all but the page's main test play one pattern in so many.


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    return scripts.page(tmp_path_factory.mktemp("node"))


@pytest.fixture(params=["page", "terminal"])
def play(request, page):
    return page if request.param == "page" else scripts.terminal


@cache
def patterns(share):
    """
    Each built-in entry, with each choice of claimed squares that leaves one open, or one in `share`
    of those. Letters are only compared, so a word stands for all that repeat in the same places.
    """
    shapes = {}
    for path in sorted(BUILT_IN.glob("*.xd")):
        puzzle = read_puzzle(path.name, path.read_bytes(), FencingSettings())
        for entry in puzzle.entries:
            word = [puzzle.squares[square].answer for square in entry.squares]
            shapes[tuple(map(word.index, word))] = word
    plain = [pattern for word in shapes.values() for pattern in patterns_of(word)]
    return plain[::share] + [pattern for word in REBUSES for pattern in patterns_of(word.split())]


def patterns_of(word):
    return [
        (word, list(claimed))
        for count in range(len(word))
        for claimed in combinations(range(len(word)), count)
    ]


def missing(word, claimed):
    return [key_for(answer) for square, answer in enumerate(word) if square not in claimed]


def whole(word, claimed):
    return [key_for(answer) for answer in word]


def spelt_out(word, claimed):
    """A claimed rebus is typed in full."""
    texts = (answer if s in claimed else answer[0] for s, answer in enumerate(word))
    return [key_for(letter) for text in texts for letter in text]


def from_first_gap(word, claimed):
    return whole(word, claimed)[min(set(range(len(word))) - set(claimed)) :]


def keys(letters, random=None, gaps=(100,)):
    return [(random.choice(gaps) if random else gaps[0], "key", letter) for letter in letters]


def shown(pattern, word, *steps, **more):
    claimed = [square for square, letter in enumerate(pattern) if letter != "_"]
    return Script(list(word), claimed, list(steps), **more)


def check(play, cases, finishes=lambda script: True):
    """No word costs a miss. It is solved, or else, where that is allowed, the solver is asked."""
    for script, outcome in zip(cases, play(cases), strict=True):
        assert outcome.misses == [], script
        solved = outcome.open[0] > len(script.word)
        assert solved or (outcome.waiting and not finishes(script)), script


def has_no_rebus(script):
    return all(len(answer) == 1 for answer in script.word)


@pytest.mark.parametrize(
    ("way", "skips", "gaps"),
    [(missing, True, HALTING), (spelt_out, False, HALTING), (spelt_out, True, FLUENT)],
    ids=["missing letters", "whole word", "whole word though the cursor skips"],
)
def test_every_entry_is_solved_from_every_pattern(play, way, skips, gaps):
    random, cases = Random(1), []
    for word, claimed in patterns(SHARE if play is scripts.terminal else 1):
        steps = [*keys(way(word, claimed), random, gaps), REST]
        cases.append(Script(word, claimed, steps, skips, random.choice(LAGS)))
    check(play, cases, has_no_rebus)


def test_claims_that_land_in_the_middle_of_a_word_cost_no_miss(play):
    """The solver goes on as they had planned, or else follows the cursor."""
    random, cases = Random(2), []
    ways = [(missing, True, HALTING), (whole, False, HALTING), (None, True, HALTING)]
    ways += [(None, False, HALTING), (whole, True, FLUENT), (from_first_gap, True, FLUENT)]
    for word, claimed in patterns(SHARE):
        way, skips, gaps = random.choice(ways)
        steps = [(random.choice(gaps), "follow") for _ in word]
        steps = keys(way(word, claimed), random, gaps) if way else steps
        for square in random.sample(range(len(word)), random.randrange(len(word))):
            steps.insert(random.randint(1, len(steps)), (0, "rival", square))
        cases.append(Script(word, claimed, [*steps, REST], skips, random.choice(LAGS)))
    check(play, cases, lambda script: False)


def test_surplus_letters_do_not_go_into_the_next_word(page):
    random, cases = Random(3), []
    for word, claimed in patterns(SHARE):
        skips = random.random() < 0.5
        steps = keys(whole(word, claimed), random, FLUENT) + keys("SS", random, (10, 200))
        after = random.choice(["ZZZ", "QZ"])
        if has_no_rebus(script := Script(word, claimed, [*steps, REST], skips, 0, after)):
            cases.append(script)
    check(page, cases)


@pytest.mark.parametrize(
    ("pattern", "word", "typed"),
    [("__T___", "ROTTEN", "ROTEN"), ("__T___", "ROTTEN", "ROTTEN"), ("TEN_", "TENT", "T")],
)
def test_letters_that_may_be_going_over_claimed_ones_go_in_within_a_second(
    play, pattern, word, typed
):
    check(play, [shown(pattern, word, *keys(typed), (1100, "wait"))])


def test_other_letters_go_in_at_once_and_a_wrong_one_is_a_miss(play):
    (outcome,) = play([shown("F_N__", "FENCE", *keys("EX"))])
    assert (outcome.misses, outcome.open[:2], outcome.cursor) == ([3], [3, 4], 4)


def test_a_wrong_last_letter_is_mended_by_typing_again(play):
    (outcome,) = play([shown("F_N_E", "FENCE", *keys("EX"), REST, *keys("C"), REST)])
    assert (outcome.misses, outcome.open) == ([3], [6, 7, 8])


def test_letters_that_stay_in_doubt_wait_for_the_solver(play):
    doubtful = [*keys("E"), REST]
    waiting, checked = play(
        [shown("E____", "EERIE", *doubtful), shown("E____", "EERIE", *doubtful, (0, "check"))]
    )
    assert (waiting.waiting, waiting.open[0]) == (True, 1)
    assert (checked.waiting, checked.open[0]) == (False, 2)


def test_a_word_that_disagrees_with_a_claimed_letter_is_not_charged(play):
    typo, other = play(
        [
            shown("SEN_", "SEND", *keys("SRND"), REST),
            shown("F____", "FENCE", *keys("DUELS"), REST, skips=False),
        ]
    )
    assert typo.misses == other.misses == []


def test_the_cursor_goes_on_only_from_a_word_that_the_solver_has_finished(page):
    own, habit, wrong, taken = page(
        [
            shown("___", "MET", *keys("MET"), REST),
            shown("___", "MET", *keys("MET"), (100, "tab")),
            shown("___", "MET", *keys("MAT"), REST),
            shown("___", "MET", *keys("M"), (0, "rival", 1), (0, "rival", 2), REST),
        ]
    )
    assert [one.cursor for one in (own, habit, wrong, taken)] == [4, 4, 2, 0]


def test_a_burst_that_may_be_the_skipped_end_of_the_last_word_is_left_out_whole(page):
    soon, later = page(
        [
            shown("___CE", "FENCE", *keys("FEN"), (wait, "wait"), *keys("CAT"), after="CAT")
            for wait in (800, 2000)
        ]
    )
    assert (soon.misses, soon.open, later.open) == ([], [6, 7, 8], [])


def test_the_next_word_may_soon_follow_an_ending_that_was_typed_without_a_pause(page):
    fluent, doubtful = page(
        [
            shown("___CE", "FENCE", *keys("FENCE"), (600, "wait"), *keys("CAT"), after="CAT"),
            shown("____E", "FENCE", *keys("FENC"), *keys("EAT", gaps=(800,)), after="EAT"),
        ]
    )
    assert (fluent.misses, fluent.open, doubtful.misses) == ([], [], [])


def test_whoever_has_typed_a_whole_word_may_pause_for_longer(page):
    first = [*keys("FENCE"), REST, (0, "rival", 6), REST]
    (outcome,) = page([shown("F____", "FENCE", *first, *keys("AT", gaps=(2500,)), after="AT")])
    assert (outcome.misses, outcome.open) == ([], [])


def test_backspace_takes_back_a_letter_that_is_held(page):
    check(page, [shown("SEN_", "SEND", *keys("S"), (500, "backspace"), REST, *keys("D"))])
