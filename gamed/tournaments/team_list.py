"""Reads a list of teams, as it is pasted or as a spreadsheet saves it."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass

from gamed.text import checked_name, folded
from protocols.refusal import Refusal

LIST_BYTES = 128 * 1024
LIST_ROWS = 4096
LIST_COLUMNS = 64
NAME_CHARACTERS = 40
FAULTS_SHOWN = 5
TITLE_ROWS = 5  # How many may stand above a header.

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx, .ods and .numbers; .xls
_SEPARATORS = "\t;,"
_SEPARATOR_HINT = re.compile(r'\A"?sep=([\t;,])"?[\t;,]*(?=[\r\n])', re.IGNORECASE)

# Headings, as `_heading` spells them. "Team 1" is none: it is a team's name.
_TEAM = re.compile("(name of )?teams? ?(name)?")
_PLAYER = re.compile(r"(team )?(player|member|substitute|sub|captain|user|name)s? ?\d* ?(names?)?")
_UNUSED = re.compile(r"timestamp|(.* )?(e ?mail|phone)( .*)?|notes?|comments?")

_Row = tuple[int, list[str]]  # Its number, and its cells.


@dataclass(frozen=True)
class ListedTeam:
    row: int  # From 1, as a spreadsheet numbers it.
    name: str | None  # None for someone who comes alone, who is then the only member.
    members: tuple[str, ...]
    substitutes: tuple[str, ...] = ()


def read_team_list(
    content: bytes | str, team_size: int, most_substitutes: int, name_length: int = NAME_CHARACTERS
) -> list[ListedTeam]:
    """
    A row is a team's name, its members and then its substitutes, or one name alone. A team may be
    short of members. The refusal names the first few faulty rows.
    """
    rows = _body(list(_rows(_text(content))))
    if not rows:
        raise _wrong("The list has no teams. Give each a row: its name, then its members.")
    teams, faults = [], []
    seen: dict[tuple[str, str], int] = {}
    for row, cells in rows:
        try:
            team = _team(row, cells, team_size, most_substitutes, name_length)
            _check_new(team, seen)
            teams.append(team)
        except Refusal as fault:
            faults.append(f"Row {row}: {fault.detail}")
        if len(faults) == FAULTS_SHOWN:
            break
    if faults:
        raise _wrong(" ".join(faults))
    return teams


def _text(content: bytes | str) -> str:
    if isinstance(content, bytes) and content.startswith(_WORKBOOKS):
        raise _wrong("That is a workbook, such as .xlsx. Save it as CSV, and upload that.")
    if len(content) > LIST_BYTES:
        raise _wrong(f"A list has at most {LIST_BYTES // 1024} KiB.")
    text = content if isinstance(content, str) else _decoded(content)
    if "\0" in text:
        raise _wrong("That is not text. Save the list as CSV in UTF-8, and upload that.")
    return text.lstrip("\ufeff")


def _decoded(content: bytes) -> str:
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return content.decode("utf-16" if wide else "utf-8")
    except UnicodeDecodeError:
        return content.decode("windows-1252", "replace")


def _rows(text: str) -> Iterator[_Row]:
    """The rows that are not blank, each with its number."""
    hint = _SEPARATOR_HINT.match(text)
    text = text[hint.end() :] if hint else text
    separator = hint[1] if hint else _separator(text)
    lines = io.StringIO(re.sub(f'" +(?=[{separator}\r\n]|$)', '"', text), newline=None)
    row = 0
    try:
        for row, cells in enumerate(
            csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True), 1
        ):
            if row > LIST_ROWS:
                raise _wrong(f"A list has at most {LIST_ROWS} rows.")
            cells = [cell.strip() for cell in cells]
            if any(cells[LIST_COLUMNS:]):
                raise _wrong(f"Row {row}: A list has at most {LIST_COLUMNS} columns.")
            if any(cells):
                yield row, cells[:LIST_COLUMNS]
    except csv.Error:
        raise _wrong(
            f"Row {row + 1}: A quotation mark is not closed, or text follows the closing one."
        ) from None


def _separator(text: str) -> str:
    """The one that most lines have outside quotes. Of equals, the least likely in a name."""
    lines = re.sub(r'"[^"\r\n]*"', "", text).splitlines()[:LIST_ROWS]
    return max(_SEPARATORS, key=lambda separator: sum(separator in line for line in lines))


def _body(rows: list[_Row]) -> list[_Row]:
    """The rows below the header and any title, with the team's name in the first cell."""
    for at, (row, cells) in enumerate(rows[: TITLE_ROWS + 1]):
        headings = [_heading(cell) for cell in cells]
        if columns := _columns(row, headings):
            return _picked(rows[at + 1 :], columns, len(headings))
        if sum(map(bool, cells)) > 1:
            break
    starts = (next(at for at, cell in enumerate(cells) if cell) for _, cells in rows)
    return _picked(rows, [], min(starts, default=0))


def _heading(cell: str) -> str:
    return re.sub(r"[\W_]+", " ", cell[:100]).strip().lower()


def _columns(row: int, headings: list[str]) -> list[int]:
    """The columns to read, from the team's to the substitutes', or none if this is no header."""
    used = [at for at, heading in enumerate(headings) if not _UNUSED.fullmatch(heading)]
    titled = [at for at in used if headings[at]]
    team = next((at for at in titled if _TEAM.fullmatch(headings[at])), None)
    if team is None:
        if not titled or not all(_PLAYER.fullmatch(headings[at]) for at in titled):
            return []
        team = titled[0]
        if len(titled) > 1 and headings[team] != "name":
            raise _wrong(f'Row {row}: The header has no column "Team" for the teams\' names.')
    players = [at for at in used if at != team and at >= titled[0]]
    return [team, *sorted(players, key=lambda at: headings[at].startswith(("sub", "reserve")))]


def _picked(rows: list[_Row], columns: list[int], rest: int) -> list[_Row]:
    """Those columns of each row, and all from `rest` on, unless they are blank."""
    picked = []
    for row, cells in rows:
        first = [cells[at] if at < len(cells) else "" for at in columns]
        if any(kept := first + cells[rest:]):
            picked.append((row, kept))
    return picked


def _team(row: int, cells: list[str], size: int, most_substitutes: int, length: int) -> ListedTeam:
    name, *players = (_name(cell, length) for cell in cells if cell)
    if not players:
        return ListedTeam(row, None, (name,))
    if not cells[0]:
        raise _wrong("The team's name is missing.")
    if len(players) > size + most_substitutes:
        raise _wrong(
            f'"{name}" has {len(players)} players. A team has {size}, '
            f"and substitutes up to {size + most_substitutes} in all."
        )
    return ListedTeam(row, name, tuple(players[:size]), tuple(players[size:]))


def _name(cell: str, length: int) -> str:
    try:
        return checked_name(cell, length)
    except Refusal as fault:
        shown = "".join(each if each.isprintable() else "?" for each in cell[:length])
        raise _wrong(f'"{shown}" will not do. {fault.detail}') from None


def _check_new(team: ListedTeam, seen: dict[tuple[str, str], int]) -> None:
    """Notes the row of each name in `seen`, and refuses one that is there already."""
    names = [("team", team.name)] if team.name else []
    for kind, name in names + [("player", each) for each in team.members + team.substitutes]:
        if (key := (kind, folded(name))) in seen:
            raise _wrong(f'The {kind} "{name}" is already in row {seen[key]}.')
        seen[key] = team.row


def _wrong(detail: str) -> Refusal:
    return Refusal("bad_list", detail)
