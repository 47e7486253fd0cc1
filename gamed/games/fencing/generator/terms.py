"""What can be asked of the generator."""

from enum import StrEnum

SIZES = (7, 9, 11, 13, 15)  # Those that are stocked for rooms.
ALL_SIZES = range(7, 16)
LENGTHS = range(3, 10)  # Of answers.


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
