"""The markup of an .xd file's text, such as {/italic/} and {@a link|its address@}."""

import re

from ftfy.fixes import unescape_html

from gamed.games.fencing.files.text import Markup
from gamed.games.fencing.rules.puzzle import Span

_LITERAL = "\\"
_KINDS = "/*_~^=@#!-" + _LITERAL
_MARK = re.compile(rf"\{{([{re.escape(_KINDS)}])|([{re.escape(_KINDS)}])\}}")
_TAGS = {"/": "i", "*": "b", "_": "u", "-": "s", "~": "sub", "^": "sup"}


def from_xd(text: str) -> list[Span]:
    """A mark that has no partner is plain text."""
    markup, start = Markup(), 0
    last_closer = {kind: text.rfind(kind + "}") for kind in _KINDS}
    unclosed: set[str] = set()
    for found in _MARK.finditer(text):
        opener, closer = found.groups()
        if _LITERAL in unclosed and closer != _LITERAL:
            continue
        if opener and opener not in unclosed and last_closer[opener] >= found.end():
            unclosed.add(opener)
        elif closer in unclosed:
            unclosed.remove(closer)
        else:
            continue
        markup.write(_shown(text[start : found.start()], closer))
        markup.tag(_TAGS.get(opener or closer, ""), opens=bool(opener))
        start = found.end()
    markup.write(unescape_html(text[start:]))
    return markup.spans


def _shown(text: str, closer: str | None) -> str:
    """Of a link, a colour or an image, only the words are shown."""
    if closer == _LITERAL:
        return text or " "
    if closer == "!" and not re.search(r"[|;]\s*+src:", text):
        # Before version 4, an image's address came first.
        text = text.partition("|")[2].removesuffix("]")
    if closer in ("@", "#", "!"):
        text = text.partition("|")[0].strip()
    return unescape_html(text)
