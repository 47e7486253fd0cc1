"""An .xd file's design: a style sheet whose selectors are characters, then a grid of those."""

import re
from collections import defaultdict
from dataclasses import replace

from gamed.games.fencing.files.draft import Cell, is_shade

_IGNORED = re.compile(r"</?style>|url\([^()]*+\)")
_PROPERTY = re.compile(r"(background|background-light|bar-top|bar-left)\s*+:\s*+([#\w]{1,20})")
_BARS = {"T": "bar-top", "L": "bar-left"}


def decorate(rows: list[list[Cell]], design: list[str]) -> None:
    *rules, picture = _IGNORED.sub("", "\n".join(design)).split("}")
    drawn = [marks[: len(row)] for row, marks in zip(rows, picture.split(), strict=False)]
    used = set("".join(drawn))
    styles: dict[str, dict[str, str]] = defaultdict(dict)
    for rule in filter(None, rules):
        selectors, _, body = rule.partition("{")
        properties = dict(_PROPERTY.findall(body.lower()))
        for selector in used.intersection(map(str.strip, selectors.split(","))):
            styles[selector] |= properties
    for row, marks in zip(rows, drawn, strict=False):
        for x, mark in enumerate(marks):
            row[x] = _styled(row[x], styles[mark])


def _styled(cell: Cell, style: dict[str, str]) -> Cell:
    background = style.get("background", "")
    return replace(
        cell,
        circled=cell.circled or background == "circle",
        shaded=background != "circle" and is_shade(style.get("background-light", background)),
        bars="".join(side for side, name in _BARS.items() if style.get(name) == "true"),
    )
