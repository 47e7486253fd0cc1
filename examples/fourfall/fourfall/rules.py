"""The board: a list for each column, from the bottom, of the teams whose discs are in it."""

from protocols.refusal import Refusal

COLUMNS, ROWS, LINE = 7, 6, 4
TEAMS = ("red", "blue")

Board = list[list[int]]


def open_columns(board: Board) -> list[int]:
    return [number for number, column in enumerate(board) if len(column) < ROWS]


def dropped(board: Board, column: int, team: int) -> Board:
    if column not in open_columns(board):
        raise Refusal("no_space", "There is no space in that column.")
    return [[*discs, team] if number == column else discs for number, discs in enumerate(board)]


def has_line(board: Board, team: int) -> bool:
    own = {(x, y) for x, discs in enumerate(board) for y, disc in enumerate(discs) if disc == team}
    return any(
        all((x + step * dx, y + step * dy) in own for step in range(LINE))
        for x, y in own
        for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1))
    )
