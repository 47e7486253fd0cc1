"""Makes a file's text fit to show: decoded, repaired, on one line, and with markup as spans."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import groupby

import ftfy
from ftfy.fixes import unescape_html

from gamed.games.fencing.files import refusals
from gamed.games.fencing.rules.puzzle import Span, Style, tidy

LINES = 50_000
SHRINKAGE = 4  # Mojibake and decomposed letters are a few times as long as what they stand for.

_REPAIRS = ftfy.TextFixerConfig(
    unescape_html=False,
    uncurl_quotes=False,
    fix_latin_ligatures=False,
    fix_character_width=False,
    explain=False,
    # It takes a text in pieces of this length, since its time is quadratic in theirs.
    max_decode_length=2000,
)
# Controls, surrogates, and the marks that reorder whatever text follows them.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
_SPACES = re.compile(r"\s+")
_WORD_BREAKS = re.compile(r"[\W_]+")
_TAG = re.compile(r"<(/?)([a-z][a-z0-9]*+)(?:[\s/][^<>]*+)?>", re.IGNORECASE | re.ASCII)
_BREAKS = {"br", "p", "div", "li", "hr"}
_STYLES = {
    **dict.fromkeys(("i", "em", "cite"), Style.ITALIC),
    **dict.fromkeys(("b", "strong"), Style.BOLD),
    **dict.fromkeys(("s", "strike", "del"), Style.STRIKE),
    "u": Style.UNDERLINE,
    "sub": Style.SUBSCRIPT,
    "sup": Style.SUPERSCRIPT,
}


class Markup:
    """Collects spans from HTML's tags and the text between them. Tags need not be balanced."""

    def __init__(self) -> None:
        self.spans: list[Span] = []
        self._open: Counter[Style] = Counter()
        self._styles: list[Style] = []

    def tag(self, name: str, opens: bool) -> None:
        if name in _BREAKS:
            self.write(" ")
        elif style := _STYLES.get(name):
            self._open[style] = max(0, self._open[style] + (1 if opens else -1))
            self._styles = sorted(+self._open)

    def write(self, text: str | None) -> None:
        if text:
            self.spans.append(Span(text, self._styles))


def decoded(content: bytes) -> str:
    try:
        return ftfy.guess_bytes(content)[0].lstrip("\ufeff")
    except UnicodeError:
        raise refusals.not_a_puzzle("its text is damaged") from None


def split_lines(text: str) -> list[str]:
    lines = re.split(r"\r\n?|\n", text, maxsplit=LINES)
    if len(lines) > LINES:
        raise refusals.too_large(f"it has over {LINES} lines")
    return lines


def letters(answer: str, most: int = 200) -> str:
    """An entry's answer without spaces or punctuation. It is cut first: `tidy` is quadratic."""
    return _WORD_BREAKS.sub("", tidy(answer[:most]))


def from_html(html: str) -> list[Span]:
    # Not html.parser, which takes quadratic time over unfinished tags.
    markup, start = Markup(), 0
    known = {*_BREAKS, *_STYLES, *(tag[2].lower() for tag in _TAG.finditer(html) if tag[1])}
    for tag in _TAG.finditer(html):
        name = tag[2].lower()
        if name not in known and not re.search("[=/]", tag[0]):
            continue  # An aside, such as <sigh>.
        markup.write(unescape_html(html[start : tag.start()]))
        if name in _BREAKS or not tag[0].endswith("/>"):
            markup.tag(name, opens=not tag[1])
        start = tag.end()
    markup.write(unescape_html(html[start:]))
    return markup.spans


def plain(spans: Iterable[Span]) -> str:
    return "".join(span.text for span in spans)


def line(text: str, most: int) -> str:
    """Repaired, and cut to `most` characters."""
    return cut(_repaired(text.lstrip()[: most * SHRINKAGE]), most)


def cut(text: str, most: int) -> str:
    """Safe to show, but not repaired: that is too slow for a field that every clue has."""
    text = _safe(text.lstrip()[: most * SHRINKAGE]).strip()
    return text if len(text) <= most else text[: most - 1] + "…"


def merged(spans: Iterable[Span]) -> list[Span]:
    """Neighbours of one style become one span, with single spaces and none at either end."""
    kept: list[Span] = []
    for styles, group in groupby(spans, key=lambda span: span.styles):
        # Only ASCII's spaces, since the others may be part of some mojibake.
        text = re.sub(r"[ \t\r\n]+", " ", plain(group))
        if not kept or kept[-1].text.endswith(" "):
            text = text.lstrip(" ")
        if text:
            kept.append(Span(text, styles))
    if kept and (last := kept.pop()).text != " ":
        kept.append(Span(last.text.rstrip(" "), last.styles))
    return kept


def repaired(spans: Iterable[Span]) -> list[Span]:
    return merged(Span(_repaired(span.text), span.styles) for span in spans)


def _repaired(text: str) -> str:
    return _safe(ftfy.fix_text(text, _REPAIRS))


def _safe(text: str) -> str:
    return _UNSAFE.sub("", _SPACES.sub(" ", text))
