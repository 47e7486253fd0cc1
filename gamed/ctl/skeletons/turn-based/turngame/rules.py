"""The rules. They know nothing of seats, sockets or clocks."""

from pydantic import Field

from gamed.validation import Model
from protocols.refusal import Refusal

TEAMS = ("crosses", "noughts")  # A side is a place in this: 0 or 1.
SQUARES = 9
LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))

Board = list[int | None]  # The side whose mark is on each square, row by row.


class Options(Model):
    """What can be chosen when a room is opened. The lobby makes its form from this."""

    turn_seconds: int = Field(default=30, ge=5, le=600, title="Seconds for a turn")


def free_squares(board: Board) -> list[int]:
    return [square for square, mark in enumerate(board) if mark is None]


def marked(board: Board, square: int, side: int) -> Board:
    """The board after that move."""
    if square not in free_squares(board):
        raise Refusal("not_free", "That square is not free.")
    return [*board[:square], side, *board[square + 1 :]]


def winning_squares(board: Board) -> list[int]:
    """The squares of a line that one side has filled, if there is one."""
    for line in LINES:
        if {board[square] for square in line} in ({0}, {1}):
            return list(line)
    return []
