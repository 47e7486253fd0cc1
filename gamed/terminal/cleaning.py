"""Makes what a server sends safe to show. Every event comes this way, so no view has to."""

import unicodedata
from typing import Any

MOST_MARKS = 3  # On one letter. More would spill over the lines around it.


def clean(text: str) -> str:
    """One line. Joiners and variation selectors go too: terminals disagree on their widths."""
    kept, marks = [], 0
    for character in text:
        if character.isspace():
            character = " "
        elif not character.isprintable() or "VARIATION SEL" in unicodedata.name(character, ""):
            continue
        marks = marks + 1 if unicodedata.category(character) in ("Mn", "Me") else 0
        if marks <= MOST_MARKS:
            kept.append(character)
    return "".join(kept)


def cleaned(value: Any) -> Any:
    """A copy of a message, or of any part of one."""
    if type(value) is str:
        return clean(value)
    if isinstance(value, list):
        return [cleaned(item) for item in value]
    if names := getattr(value, "__dataclass_fields__", None):
        return type(value)(*(cleaned(getattr(value, n)) for n in names if n in vars(value)))
    return value
