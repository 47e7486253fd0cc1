"""Draws the squares: on one line each, or on two where there is space."""

from gamed.games.fencing.messages import Grid
from gamed.games.fencing.rules.terms import NO_TEAM, TEAMS
from gamed.games.fencing.terminal.pen import Pen
from gamed.games.fencing.terminal.sheet import Sheet
from gamed.terminal.drawing import BLUE, GOLD, GREEN, RED, fit, ink, width_of, window
from gamed.terminal.view import Markup

COLOURS = (BLUE, RED, GREEN, GOLD)
NARROW, WIDE = 3, 5  # The columns of a square.
NAME_COLUMNS = 18  # Of a tournament's team, so that both scores fit on one line.

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def team_label(sheet: Sheet, team: int) -> Markup:
    name = fit(sheet.sides[team], NAME_COLUMNS).rstrip() if sheet.sides else TEAMS[team].title()
    return COLOURS[team].label(name)


class Picture:
    def __init__(self, sheet: Sheet, grid: Grid, pen: Pen | None, now: float) -> None:
        self._sheet, self._grid, self._pen, self._now = sheet, grid, pen, now
        self._team = sheet.team
        self._held = pen.held if pen else {}
        self._blocks, self._voids = set(grid.blocks), set(grid.voids)
        self._numbers = {label.square: str(label.number) for label in grid.labels}
        self._reach = {square for entry in sheet.entries for square in entry.squares}

    def draw(self, columns: int, rows: int, centre: int) -> tuple[int, list[Markup], str]:
        """Its width, its lines, and arrows to whatever is out of sight."""
        grid = self._grid
        tall = grid.height * 2 <= rows and grid.width * WIDE <= columns
        size = WIDE if tall else NARROW
        xs = window(grid.width, columns // size, centre % grid.width)
        ys = window(grid.height, rows, centre // grid.width)
        drawn: list[Markup] = []
        for y in ys:
            cells = [self._cell(y * grid.width + x, tall) for x in xs]
            drawn += [list(line) for line in zip(*cells, strict=True)]
        beyond = (xs.start > 0, ys.start > 0, ys.stop < grid.height, xs.stop < grid.width)
        return len(xs) * size, drawn, "".join(a for a, b in zip("←↑↓→", beyond, strict=True) if b)

    def _cell(self, square: int, tall: bool) -> list[Markup]:
        grid, size = self._grid, WIDE if tall else NARROW
        if square in self._voids:
            return [" " * size] * (1 + tall)
        if square in self._blocks:
            return [(ink("h233", "h233"), "█" * size)] * (1 + tall)
        foreground, background = self._colours(square)
        plain = "standout" if self._pen and square == self._pen.square else ""
        above = ink(foreground, background, plain)
        below = ink(foreground + ",underline" * (square in grid.bottom_bars), background, plain)
        sign, text = self._contents(square)
        number = self._numbers.get(square, "").translate(_RAISED)
        left, right = "()" if square in grid.circles else "  "
        if square in grid.right_bars:
            right = "▕"
        if tall:
            edge = right.replace(")", " ")
            top = fit(number, 3) + (sign if sign.strip() and text else " ") + edge
            middle = f" {left}{text or sign}" if width_of(text) < 3 else fit(text, 4)
            closed = fit(middle + ")" * (left == "("), 4) + edge
            return [(above, top), (below, closed)]
        if not text and not sign.strip() and number and left == " ":
            return [(below, fit(number, 3) if len(number) > 2 else fit(number, 2) + right)]
        if not text:
            return [(below, left + (sign.strip() or "·" * (square in self._reach) or " ") + right)]
        more = "+" if len(text) > 1 and text.isascii() else right
        return [(below, fit((sign.strip() or left) + text[0] + more, size))]

    def _contents(self, square: int) -> tuple[str, str]:
        """A sign of whose it is, and its text. Bare letters are the player's own team's."""
        sheet = self._sheet
        if (owner := sheet.owners.get(square)) is not None:
            text = sheet.letters.get(square, "")
            bare = owner == NO_TEAM or (text and owner == self._team)
            return " " if bare else COLOURS[owner].mark, text
        if square in self._held:
            return "?", self._held[square]
        if (mark := sheet.marks.get(square)) and mark.text:
            return "✗" if mark.wrong else "?", mark.text
        return "*" if square in sheet.pointers.values() else " ", ""

    def _colours(self, square: int) -> tuple[str, str]:
        sheet, pen = self._sheet, self._pen
        owner, mark = sheet.owners.get(square), sheet.marks.get(square)
        in_entry = pen is not None and square in pen.entry.squares
        odd = sum(divmod(square, sheet.width)) % 2  # Squares have no lines between them.
        if pen and square == pen.square:
            return "h16,bold", "h214"
        if owner is not None and owner != NO_TEAM:
            colours = COLOURS[owner]
            return ("h16,bold", colours.bright) if in_entry else ("h231,bold", colours.deep)
        if owner is None and sheet.cools_at.get(square, 0) > self._now:
            return "h124,bold", "h217"
        foreground = "h160" if owner is None and mark and mark.wrong else "h16"
        if in_entry:
            return foreground, ("h229", "h228")[odd]
        if square in self._reach:
            return foreground, ("h231", "h254")[odd]
        return "h236", ("h245", "h244")[odd]
