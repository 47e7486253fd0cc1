"""What players may type as a name or a line of chat."""

import re
import unicodedata

from protocols.refusal import Refusal

ROOM_NAME_CHARACTERS = 40
SHRINKAGE = 3  # Composing leaves about a third of a text at the least, as it does of Hangul.

# These reorder the text that follows them, and so could forge a log line or another's words.
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}

# Joiners and variation selectors: unseen themselves, but emoji and Persian are spelt with them.
_SHAPERS = re.compile("[\u034f\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]")

# Unicode counts these as letters, marks or symbols, but they are drawn as nothing.
_BLANKS = re.compile("[\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0]")


def checked_name(typed: str, most: int) -> str:
    name = _one_line(typed, most)
    if len(name) > most:
        raise Refusal("name_characters", f"A name has at most {most} characters.")
    if _BLANKS.search(name) or not _SHAPERS.sub("", name).isprintable():
        raise Refusal("bad_name", "A name cannot hold control or invisible characters.")
    if not any(character.isalnum() for character in name):
        raise Refusal("bad_name", "A name needs a letter or a digit.")
    return name


def folded(name: str) -> str:
    """Names that differ only by case or Unicode form are one name."""
    seen = unicodedata.normalize("NFKC", _SHAPERS.sub("", name))
    return " ".join(unicodedata.normalize("NFKC", seen.casefold()).split())


def sought(typed: str, most: int) -> str:
    """A name that somebody is looking for, folded. One that is far too long finds nobody."""
    return folded(" ".join(typed.split())[: SHRINKAGE * most + 1])  # Folding is quadratic.


def checked_line(typed: str, most: int) -> str:
    line = _one_line(typed, most)
    if len(line) > most:
        raise Refusal("chat_characters", f"A line has at most {most} characters.")
    if not line:
        raise Refusal("bad_text", "There is nothing to say.")
    if any(map(_is_control, line)):
        raise Refusal("bad_text", "Chat cannot hold control characters.")
    return line


def checked_note(typed: str, most: int) -> str:
    """A line that may be empty."""
    return typed.strip() and checked_line(typed, most)


def _one_line(typed: str, most: int) -> str:
    """One that is far too long is left as it is: normalising takes quadratic time."""
    line = " ".join(typed.split())
    return line if len(line) > SHRINKAGE * most else unicodedata.normalize("NFC", line)


def _is_control(character: str) -> bool:
    return (
        unicodedata.category(character) == "Cc"
        or unicodedata.bidirectional(character) in _DIRECTION_CONTROLS
    )
