"""
The operator's list of words that names and chat may not hold.

An entry and a text are both reduced to plain words with a space on each side, so that an entry
matches whole words only. A `*` takes the place of the space at its end of the entry.
"""

import json
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from gamed.validation import read_file
from protocols.refusal import Refusal

FILE_BYTES = 512 * 1024
ENTRY_CHARACTERS = 80

# What is drawn as nothing, and the accents that any script may carry.
_UNSEEN = re.compile(
    "[\u0300-\u036f\u0483-\u0489\u115f\u1160\u17b4\u17b5\u180b-\u180f\u1ab0-\u1aff\u1dc0-\u1dff"
    "\u20d0-\u20ff\u3164\ufe00-\ufe0f\ufe20-\ufe2f\uffa0\U000e0100-\U000e01ef]"
)
# Thai, Lao, Burmese, Khmer, Japanese and Chinese put no spaces between words.
_UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff]"
)
_SMALL_CAPITAL = re.compile("LATIN LETTER SMALL CAPITAL (.)")
_LETTERS_AND_SIGNS = re.compile(r"(?:[^\W_]|[@$])+")
_SIGNS = [str.maketrans("013457@$", f"o{one}eastas") for one in "il"]
_DIGITS = re.compile(r"\d+")
_CAPITAL_WITHIN = re.compile("(?<=[a-z])(?=[A-Z])")


class WordList:
    """A set of entries. A check takes time by the length of the text, however many there are."""

    def __init__(self, entries: Iterable[str] = ()) -> None:
        self._patterns = set(map(_pattern, entries))
        self._beginnings = {
            each[:end] for each in self._patterns for end in range(1, len(each) + 1)
        }

    def holds(self, text: str) -> bool:
        return bool(self._patterns) and any(self._occurs_in(_words(r)) for r in _readings(text))

    def check(self, text: str) -> None:
        if self.holds(text):
            raise Refusal("bad_word", "That has a word which is not allowed on this server.")

    def _occurs_in(self, words: str) -> bool:
        for start in range(len(words)):
            for end in range(start + 1, len(words) + 1):
                if (part := words[start:end]) not in self._beginnings:
                    break
                if part in self._patterns:
                    return True
        return False


def read_words(path: Path) -> WordList:
    """Entries are parted by lines, commas, semicolons or tabs. A `#` begins a comment."""
    if len(content := read_file(path, FILE_BYTES)) > FILE_BYTES:
        raise Refusal("bad_file", f"{path}: larger than {FILE_BYTES} bytes")
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        raise Refusal("bad_file", f"{path}: not UTF-8 text; save it as UTF-8") from None
    entries = []
    for number, line in enumerate(text.splitlines(), 1):
        for cell in re.split("[,;\t]", re.split(r"(?<![^\s\"])#", line)[0]):
            if entry := _UNSEEN.sub("", cell).strip().strip("\"'\u201c\u201d\ufeff\u200b\x1a "):
                if fault := _fault_of(entry):
                    raise Refusal("bad_file", f"{path}, line {number}: {entry!r:.40} {fault}")
                entries.append(entry)
    return WordList(entries)


def _fault_of(entry: str) -> str:
    letters = _pattern(entry).strip()
    if len(entry) > ENTRY_CHARACTERS:
        return f"is longer than {ENTRY_CHARACTERS} characters; put each word on its own line"
    if "**" in entry:
        return "has several stars in a row; spell the word out"
    if len(letters) < 2 and letters.isascii():
        return "needs at least two letters"
    return ""


def _pattern(entry: str) -> str:
    words = _words(_spelt(entry, _SIGNS[0]) if re.search("[@$]", entry) else entry)
    return words[entry.startswith("*") : -1 if entry.endswith("*") else None]


def _readings(text: str) -> set[str]:
    """As it is spelt, and in each way that it may look."""
    seen = "".join(map(_look_of, unicodedata.normalize("NFKD", text)))
    readings = {text, seen, _CAPITAL_WITHIN.sub(" ", seen), re.sub("(?<=[a-z])I", "l", seen)}
    if re.search(r"[\d@$]", seen):
        readings |= {_spelt(seen, signs) for signs in _SIGNS}
    return readings


def _spelt(text: str, signs: dict[int, int]) -> str:
    """With letters for the digits and signs that stand for them. A number stays a number."""
    return _LETTERS_AND_SIGNS.sub(
        lambda word: word[0].translate(signs) if any(map(str.isalpha, word[0])) else word[0], text
    )


def _words(text: str) -> str:
    plain = "".join(map(_plain, unicodedata.normalize("NFKD", text).casefold()))
    words = _DIGITS.sub(r" \g<0> ", plain).split()
    return f" {' '.join(words)} "


@lru_cache(maxsize=4096)
def _plain(character: str) -> str:
    """Its part in a word: nothing, a letter, a space, or a word by itself."""
    if not (look := _look_of(character).lower()):
        return ""
    kind = unicodedata.category(look[0])
    if kind == "So" or _UNSPACED.match(look):
        return f" {look} "
    return look if kind[0] in "LMN" else " "


@lru_cache(maxsize=4096)
def _look_of(character: str) -> str:
    """The ASCII letters that it is mistaken for, by Unicode's tables, or else itself."""
    if character.isascii():
        return character
    if _UNSEEN.match(character) or unicodedata.category(character) == "Cf":
        return ""
    if not character.isalpha() or _UNSPACED.match(character):
        return character
    from confusable_homoglyphs.confusables import confusables_data  # It is slow to load.

    for twin in (character, *(each["c"] for each in confusables_data.get(character, ()))):
        if capital := _SMALL_CAPITAL.fullmatch(unicodedata.name(twin[0], "")):
            return capital[1].lower()
        if (letters := _UNSEEN.sub("", twin)).isascii() and letters.isalpha():
            return letters
    return character
