"""What a name looks like, by the confusables of Unicode's TR39."""

import re
import unicodedata
from hashlib import sha256

from confusable_homoglyphs.utils import load

from gamed.text import folded

_RULES = 1  # Raise it when `skeleton` changes, and the stored ones are made again.
_HIDDEN_DOT = re.compile("(?<=[jl])\u0307")


def _prototypes() -> dict[int, str]:
    """
    The character or text that TR39 puts in each character's place. The library lists each pair both
    ways, so a prototype is whichever has more partners. It wraps right-to-left letters in marks.
    """
    partners = {
        text.strip("\u200e"): [other["c"].strip("\u200e") for other in others]
        for text, others in load("confusables.json").items()
    }
    return {
        ord(text): best
        for text, others in partners.items()
        if len(text) == 1
        and (best := min(text, *others, key=lambda t: (-len(partners[t]), -len(t), t))) != text
    }


_PROTOTYPES = _prototypes()

VERSION = sha256(repr((_RULES, unicodedata.unidata_version, _PROTOTYPES)).encode()).hexdigest()


def skeleton(name: str) -> str:
    """
    It is equal for names that look alike. Case makes no difference, so the table is applied to both
    cases, and since I looks like l, i counts as l too. Accents can be seen, and stay.
    """
    plain = _replaced(folded(_replaced(name))).casefold()
    return _HIDDEN_DOT.sub("", plain.replace("i", "l"))


def _replaced(text: str) -> str:
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).translate(_PROTOTYPES))
