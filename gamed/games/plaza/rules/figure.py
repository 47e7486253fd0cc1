"""Figures: dot-separated parts, each `type-model-colour`, such as `hd-180-1.ch-210-66`."""

import re
from enum import StrEnum
from random import Random

from protocols.refusal import Refusal

KIT_PARTS = frozenset({"ch", "ca", "cc", "cp", "lg", "wa", "sh"})
MOST_PARTS = 16

_PART = re.compile(r"[a-z]{2}-[0-9]{1,5}-[0-9]{1,5}")

_SKINS = (1, 2, 3, 4, 5, 6)
_HAIRS = (31, 34, 37, 40, 42, 45, 61)
_CLOTHS = (62, 64, 66, 68, 71, 73, 76, 79, 82, 85, 88, 92, 110)


class Gender(StrEnum):
    MALE = "male"
    FEMALE = "female"


_HAIRSTYLES = {Gender.MALE: (100, 105, 110, 115), Gender.FEMALE: (500, 505, 510, 515)}


def checked(figure: str) -> str:
    """The figure in its usual spelling, or a refusal that names its fault."""
    parts = figure.strip().lower().split(".")
    if len(parts) > MOST_PARTS:
        raise Refusal("bad_figure", f"A figure has at most {MOST_PARTS} parts.")
    for part in parts:
        if not _PART.fullmatch(part):
            raise Refusal("bad_figure", f"{part[:20]!r} is not type-model-colour, like ch-210-66.")
    if len({part[:2] for part in parts}) < len(parts):
        raise Refusal("bad_figure", "A figure has each type of part once.")
    return ".".join(parts)


def in_kit(figure: str, kit: str) -> str:
    """The figure with its clothes replaced by the kit's."""
    own = [part for part in figure.split(".") if part[:2] not in KIT_PARTS]
    return ".".join(own + [part for part in kit.split(".") if part[:2] in KIT_PARTS])


def random_look(random: Random) -> tuple[Gender, str]:
    gender = random.choice(list(Gender))
    wardrobe = {
        "hd": ((180, 185, 190), _SKINS),
        "hr": (_HAIRSTYLES[gender], _HAIRS),
        "ch": ((210, 215, 220), _CLOTHS),
        "lg": ((270, 275), _CLOTHS),
        "sh": ((290, 295), _CLOTHS),
    }
    return gender, ".".join(
        f"{part}-{random.choice(models)}-{random.choice(colours)}"
        for part, (models, colours) in wardrobe.items()
    )
