"""How a Habbo client writes what gamed writes otherwise."""

import re

from gamed.games.plaza.rules.figure import Gender
from gamed.games.plaza.rules.geometry import QUARTERS
from protocols.messages import Occupant

_PART = re.compile(r"([a-z]{2}-[0-9]+)(?:-([0-9]+))?")
_NO_MARKUP = str.maketrans("<>", "«»")


def height(quarters: int) -> str:
    return str(quarters / QUARTERS)


def name(text: str) -> str:
    """Nitro puts a speaker's name into its page as HTML."""
    return text.translate(_NO_MARKUP)


def shown_name(occupant: Occupant) -> str:
    return name(occupant.name) + " (bot)" * occupant.bot


def letter(gender: Gender) -> str:
    return "F" if gender is Gender.FEMALE else "M"


def gender(letter: str) -> Gender:
    return Gender.FEMALE if letter.upper() == "F" else Gender.MALE


def figure(theirs: str) -> str:
    """Their parts may have no colour, or two. Ours have one."""
    return ".".join(f"{model}-{colour or 0}" for model, colour in _PART.findall(theirs.lower()))
