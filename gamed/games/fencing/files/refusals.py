"""Why a file cannot be played. Scripts rely on the words that name each cause."""

from collections import Counter
from collections.abc import Sequence

from protocols.refusal import Refusal

NAMES_SHOWN = 8


def not_a_puzzle(why: str) -> Refusal:
    return Refusal("not_a_puzzle", f"This is not a puzzle file: {why}.")


def not_a_crossword(why: str) -> Refusal:
    return Refusal("not_a_crossword", f"This is not a crossword: {why}.")


def locked(why: str) -> Refusal:
    return Refusal("puzzle_locked", f"The puzzle is locked: {why}.")


def no_solution(why: str = "the file does not give the answers") -> Refusal:
    return Refusal("no_solution", f"The puzzle has no solution: {why}.")


def right_to_left() -> Refusal:
    why = "its Across entries run leftwards, and Fencing plays only those that run rightwards"
    return Refusal("right_to_left", f"The puzzle is right-to-left: {why}.")


def no_clues() -> Refusal:
    return Refusal("no_clues", "The puzzle has no clues: they are all missing.")


def missing_clues(entries: Sequence[str]) -> Refusal:
    return Refusal("missing_clues", f"The puzzle has missing clues: no clue for {_some(entries)}.")


def mismatched_clues(faults: dict[str, list[str]]) -> Refusal:
    """`faults` gives, for each kind of fault, the entries or clues that have it."""
    said = "; ".join(f"{fault} {_some(names)}" for fault, names in faults.items())
    return Refusal("mismatched_clues", f"The puzzle has mismatched clues: {said}.")


def surplus_clues(clues: int, entries: int) -> Refusal:
    return mismatched_clues({"the file has": [f"{clues} clues for {entries} entries"]})


def too_large(why: str, setting: str = "puzzle_too_large") -> Refusal:
    return Refusal(setting, f"The puzzle is too large: {why}.")


def _some(names: Sequence[str]) -> str:
    counted = [name if n == 1 else f"{name} ({n} times)" for name, n in Counter(names).items()]
    more = len(counted) - NAMES_SHOWN
    return ", ".join(counted[:NAMES_SHOWN]) + (f" and {more} more" if more > 0 else "")
