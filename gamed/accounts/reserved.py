"""The names that would pass for the staff, the server or a bot."""

import unicodedata
from collections.abc import Iterable, Iterator

from gamed.accounts.skeletons import skeleton
from gamed.rooms import bots


def _bare(text: str) -> str:
    """Its skeleton, without accents or punctuation."""
    return "".join(filter(str.isalnum, skeleton(text)))


def _all_bare(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(_bare, words))


# At either end of any word of a name; as any word of it; and as all of it, but for numbers.
_AFFIXES = _all_bare(["admin", "administrator", "moderator"])
_WORDS = _AFFIXES + _all_bare(["admins", "mod", "mods", "gamed", "gamedctl", "staff", "official"])
_WHOLES = _all_bare(["operator", "server", "system", "support", "deleted", *bots.NAMES])
_LONGEST = max(map(len, _WORDS + _WHOLES))


def is_reserved(name: str) -> bool:
    """It sees through look-alikes and decoration: `[M0d] Bob`, `A.d.m.i.n` and `Pixel 2`."""
    return any(map(_imitates, {name.replace("|", " "), name.replace("|", "l")}))


def _imitates(name: str) -> bool:
    words = list(_words(name))
    bare = _all_bare(words)
    if any(word.startswith(_AFFIXES) or word.endswith(_AFFIXES) for word in (*bare, _bare(name))):
        return True
    lettered = [place for place, word in enumerate(words) if not word.isdigit()] or [0]
    for start in range(len(words)):
        for last in range(start, min(start + _LONGEST, len(words))):
            run = "".join(bare[start : last + 1])
            if run in _WORDS or (run in _WHOLES and start <= lettered[0] and last >= lettered[-1]):
                return True
    return False


def _words(name: str) -> Iterator[str]:
    """They end at punctuation, between letters and digits, and where a capital begins one."""
    text = "".join(c for c in name if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    word = ""
    for character, following in zip(text, text[1:] + " ", strict=True):
        drawn = bool(_bare(character))
        capital = character.isupper() and (word[-1:].islower() or following.islower())
        if word and (not drawn or capital or character.isdigit() != word.isdigit()):
            yield word
            word = ""
        word += character * drawn
    if word:
        yield word
