"""Colours and pieces of layout, for the client and for games' views."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from math import ceil

import urwid

from gamed.terminal.view import Markup


@cache
def ink(foreground: str, background: str = "default", plain: str = "") -> urwid.AttrSpec:
    """In urwid's names for 256 colours. Under NO_COLOR, only `plain` and the like of bold stay."""
    if os.environ.get("NO_COLOR"):
        settings = {*foreground.split(",")[1:], plain} - {""}
        return urwid.AttrSpec(",".join(["default", *settings]), "default", 1)
    return urwid.AttrSpec(foreground, background, 256)


BOLD = ink("default,bold")
FAINT = ink("h244")
ACCENT = ink("h37,bold")
WARNING = ink("h203,bold")
BAR = ink("h255", "h237", "standout")
CHOSEN = ink("h16,bold", "h80", "standout")
ALERT = ink("h16,bold", "h221", "standout")


@dataclass(frozen=True)
class Colours:
    """A team's. Its `mark` tells it apart where colour cannot."""

    mark: str
    bright: str
    deep: str

    def label(self, text: str) -> Markup:
        return ink(f"{self.bright},bold"), f"{self.mark} {text}"


BLUE = Colours("■", "h75", "h25")
RED = Colours("▲", "h203", "h124")
GREEN = Colours("♣", "h77", "h28")
GOLD = Colours("◆", "h220", "h136")


def width_of(text: str) -> int:
    return urwid.calc_width(text, 0, len(text))


def fit(text: str, columns: int) -> str:
    """Cut or padded to just that width, whatever the width of its characters."""
    if width_of(text) > columns:
        ellipsis = "…" * (columns > 3)
        end, _ = urwid.calc_text_pos(text, 0, len(text), max(0, columns - len(ellipsis)))
        text = text[:end] + ellipsis
    return text + " " * (columns - width_of(text))


def minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(max(0, ceil(seconds)), 60))


def window(length: int, space: int, centre: int) -> range:
    """As much of `range(length)` as there is space for, around `centre`."""
    first = max(0, min(centre - space // 2, length - space))
    return range(first, min(length, first + space))


def lines(rows: Iterable[Markup], wrap: bool = False) -> urwid.Widget:
    """A box of text, from the top. What does not fit is left out."""
    markup: list[Markup] = [[row, "\n"] for row in rows]
    return urwid.Filler(urwid.Text(markup or "", wrap="space" if wrap else "clip"), "top")


def centred(text: Markup) -> urwid.Widget:
    return urwid.Filler(urwid.Text(text, "center"))


def key_table(keys: Iterable[tuple[str, str]]) -> list[Markup]:
    return [[(ACCENT, fit(key, 15)), meaning] for key, meaning in keys]
