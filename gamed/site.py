"""The `[site]` settings: the site's name, logo and texts, and which games are on."""

import unicodedata
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator

from gamed.host import Json
from gamed.validation import AT_START, Model, read_file
from protocols.refusal import Refusal
from web.interfaces import Picture

LOGO_BYTES = 512 * 1024

_PICTURES = {
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".webp": "image/webp",
    ".gif": "image/gif",
}


def _lines(text: str) -> str:
    """Without blank lines, or spaces around the others."""
    lines = [" ".join(line.split()) for line in text.splitlines()]
    if any(unicodedata.category(character) == "Cc" for line in lines for character in line):
        raise ValueError("holds a control character")
    return "\n".join(filter(None, lines))


def _line(text: str) -> str:
    return _lines(text).replace("\n", " ")


def _name(text: str) -> str:
    if not (name := _line(text)):
        raise ValueError("is empty")
    return name


def _joined(value: object) -> object:
    """Rules may be given as a list, too."""
    if isinstance(value, list) and all(isinstance(line, str) for line in value):
        return "\n".join(value)
    return value


def _logo(path: object) -> Picture:
    if not isinstance(path, Path) or path.suffix.lower() not in _PICTURES:
        raise ValueError(f"should be the path of a file that ends in {', '.join(_PICTURES)}")
    try:
        content = read_file(path, LOGO_BYTES)
    except Refusal as refusal:
        raise ValueError(refusal.detail) from None
    if not 0 < len(content) <= LOGO_BYTES:
        raise ValueError(f"{path}: should have from 1 to {LOGO_BYTES} bytes")
    return Picture(_PICTURES[path.suffix.lower()], content)


_Games = tuple[Annotated[str, AfterValidator(lambda name: name.strip().lower())], ...]


class SiteSettings(Model):
    """The `[site]` table. The logo is read with it. With no `games`, all are on."""

    name: Annotated[str, Field(max_length=40), AfterValidator(_name)] = "gamed"
    logo: Annotated[Any, PlainValidator(_logo)] = None
    welcome: Annotated[str, Field(max_length=500), AfterValidator(_lines)] = ""
    rules: Annotated[
        str, Field(max_length=10_000), AfterValidator(_lines), BeforeValidator(_joined)
    ] = ""
    contact: Annotated[str, Field(max_length=200), AfterValidator(_line)] = ""
    games: _Games | None = Field(default=None, json_schema_extra=AT_START)

    def offers(self, game: str) -> bool:
        return self.games is None or game in self.games

    def texts(self) -> Json:
        rules = self.rules.splitlines()
        return {"name": self.name, "welcome": self.welcome, "rules": rules, "contact": self.contact}
