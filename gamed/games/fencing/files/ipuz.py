"""Reads .ipuz, which is JSON. A field of the wrong type counts as absent."""

import re
from dataclasses import replace
from typing import Any

from gamed.games.fencing.files import jsonfile, refusals
from gamed.games.fencing.files.building import check_clue_count, check_parts, most_parts
from gamed.games.fencing.files.draft import (
    BLANK,
    Cell,
    Clue,
    Draft,
    Place,
    Reference,
    is_down,
    is_shade,
)
from gamed.games.fencing.files.grid import Grid, check_size, layouts
from gamed.games.fencing.files.text import decoded, from_html, line, plain
from gamed.games.fencing.settings import FencingSettings

KIND_CHARACTERS = 80

# Files of these kinds list the crossword kind too, for the sake of its grid.
_OTHER_KINDS = re.compile(r"coded|codeword|acrostic|filippine|nonogram|sudoku|wordsearch")
_NOWHERE = (-2, -2)

_Object = dict[str, Any]


def read(content: bytes, limits: FencingSettings) -> Draft:
    check_parts(text := decoded(content), ",[{<", limits)
    file = _object(jsonfile.parse(text, most_parts(limits)))
    _check_kind(file)
    rows = _rows(file, limits)
    return Draft(
        title=_plain(file.get("title")),
        author=_plain(file.get("author")),
        copyright=_plain(file.get("copyright")),
        notes=" ".join(dict.fromkeys(_plain(file.get(key)) for key in ("intro", "notes"))),
        rows=rows,
        clues=_from_zero(_clues(file, limits), layouts(rows)),
    )


def _check_kind(file: _Object) -> None:
    listed = _list(file.get("kind")) or [file.get("kind")]
    kinds = [text.lower() for kind in listed if (text := _text(kind))]
    if not kinds and "puzzle" not in file:
        raise refusals.not_a_puzzle("it is JSON, but not ipuz")
    others = [kind for kind in kinds if _OTHER_KINDS.search(kind)]
    if others or (kinds and not any("/crossword" in kind for kind in kinds)):
        raise refusals.not_a_crossword(f"its kind is {line((others or kinds)[0], KIND_CHARACTERS)}")


def _rows(file: _Object, limits: FencingSettings) -> list[list[Cell]]:
    size = _object(file.get("dimensions"))
    shown, solution = _list(file.get("puzzle")), _list(file.get("solution"))
    width = _whole(size.get("width")) or len(_list(_item(shown, 0)))
    height = _whole(size.get("height")) or len(shown)
    check_size(width, height, limits)
    if not solution:
        raise refusals.no_solution()
    if len(solution) != height or any(len(_list(row)) > width for row in solution):
        raise refusals.not_a_puzzle(f"its grid is not the {width} x {height} that it declares")
    cells = _Cells(file)
    return [
        [cells.read(_item(_item(shown, y), x), _item(solution[y], x)) for x in range(width)]
        for y in range(height)
    ]


class _Cells:
    """Reads cells by a file's own marks and named styles."""

    def __init__(self, file: _Object) -> None:
        self._block = _text(file.get("block")) or "#"
        self._empty = file.get("empty", 0)
        self._unlabelled = ("0", _text(self._empty))
        self._styles = {name: _styled(s) for name, s in _object(file.get("styles")).items()}

    def read(self, shown: object, solved: object) -> Cell:
        fields = shown if isinstance(shown, dict) else {"cell": shown}
        label = _text(fields.get("cell"))
        answer, *also = self._answers(solved) or [""]
        given = _text(fields.get("value"))
        answer = answer.strip() or given or answer
        void = fields.get("cell", 0) is None
        if self._block in (label, answer) or (void and not answer.strip()):
            return Cell(void=void)
        style = fields.get("style")
        cell = self._styles.get(style, Cell()) if isinstance(style, str) else _styled(style)
        label = "" if label in self._unlabelled else label
        return replace(cell, answer=answer, also=tuple(also), printed=bool(given), label=label)

    def _answers(self, solved: object) -> list[str]:
        """A square may have a list of answers, or one for each direction."""
        ways = [solved]
        if isinstance(solved, dict):
            ways = [solved[key] for key in ("value", "Across", "Down") if key in solved]
        values = (value for way in ways for value in _list(way) or [way])
        return [answer for value in values if (answer := self._answer(value))]

    def _answer(self, value: object) -> str:
        if isinstance(value, str) and not value.strip():
            return BLANK
        # The string "0" is a digit in an answer, even where it is also the mark for no label.
        return "" if value in (0, self._empty) and value != "0" else _text(value)


def _styled(value: object) -> Cell:
    style = _object(value)
    barred = _text(style.get("barred")).upper()
    return Cell(
        circled=bool(style.get("shapebg")),
        shaded=style.get("highlight") is True or is_shade(_text(style.get("color"))),
        bars="".join(side for side in "TRBL" if side in barred),
    )


def _clues(file: _Object, limits: FencingSettings) -> list[Clue]:
    lists = {name: _list(clues) for name, clues in _object(file.get("clues")).items()}
    check_clue_count(sum(map(len, lists.values())), limits)
    fakes = _fake_lists(file, lists)
    clues = [
        _clue(clue, down, name in fakes)
        for name, listed in lists.items()
        for down in [_direction(name)]
        for clue in listed
    ]
    if file.get("showenumerations") is False:
        return [replace(clue, enumeration="") for clue in clues]
    return clues


def _fake_lists(file: _Object, lists: dict[str, list[Any]]) -> set[str]:
    """A list is named by its whole heading or, failing that, by either side of the colon."""
    groups = file.get("fakecluegroups")
    named = {_text(group).lower() for group in _list(groups) or [groups]} - {""}
    parts = named - {heading.lower() for heading in lists}
    fakes = {h for h in lists if h.lower() in named or parts & {*h.lower().split(":", 1)}}
    if not _is_set(file.get("fakeclues")):
        return fakes
    # The flag does not say which lists it means. Where only some have no cells, it is those.
    loose = {h for h, c in lists.items() if c and not any(_object(one).get("cells") for one in c)}
    return fakes | (loose if loose and not _is_set(file.get("realwords")) else set(lists))


def _is_set(flag: object) -> bool:
    return str(flag).lower() in ("true", "1")


def _clue(value: object, down: bool | None, fake: bool) -> Clue:
    match value:
        case dict():
            fields = value
        case [number, text, *_]:
            fields = {"number": number, "clue": text}
        case _:
            fields = {"clue": value}
    numbers = _list(fields.get("numbers")) or _list(fields.get("number")) or [fields.get("number")]
    return Clue(
        Reference(",".join(map(_text, numbers)) or _text(fields.get("label")), down),
        from_html(_text(fields.get("clue"))),
        continued=[
            Reference(_text(part.get("number")), _direction(_text(part.get("direction"))))
            for part in map(_object, _list(fields.get("continued")))
        ],
        places=[*map(_place, _list(fields.get("cells")))],
        enumeration=_text(fields.get("enumeration")),
        answer=_text(fields.get("answer")) if fake else "",
        fake=fake,
    )


def _from_zero(clues: list[Clue], grids: list[Grid]) -> list[Clue]:
    """The specification lets cell lists be read as counting from 0 or from 1, and both are met."""
    moved = [replace(clue, places=[(x - 1, y - 1) for x, y in clue.places]) for clue in clues]

    def fitting(way: list[Clue]) -> int:
        return sum(any(grid.trace(clue.places, None) for grid in grids) for clue in way)

    return max(moved, clues, key=fitting)


def _direction(heading: str) -> bool | None:
    """A heading may go on to give a name to show, as in "Across:Horizontal"."""
    return is_down(heading.partition(":")[0])


def _place(value: object) -> Place:
    x, y = _whole(_item(value, 0)), _whole(_item(value, 1))
    return _NOWHERE if x is None or y is None else (x, y)


def _whole(value: object) -> int | None:
    text = _text(value)
    return int(text[:20]) if text.isdecimal() else None


def _plain(value: object) -> str:
    return plain(from_html(_text(value)))


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value).strip() if type(value) in (str, int) else ""


def _object(value: object) -> _Object:
    return value if isinstance(value, dict) else {}


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _item(value: object, index: int) -> object:
    return value[index] if isinstance(value, list) and index < len(value) else None
