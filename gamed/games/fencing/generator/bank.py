"""The answers and their clues: those built in, and those of the lists in `DATA/words`."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from gamed.games.fencing.generator.terms import LENGTHS

BUILT_IN = Path(__file__).parent / "data" / "words"
LEAST_SCORE = 30  # A word with less is not used.
MOST_CLUES = 8
CLUE_CHARACTERS = 200
LIST_BYTES = 32 * 1024 * 1024

_LINE = "a line is WORD;SCORE, and then any clues, each after a semicolon"
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_NOT_SPELT = re.compile(r"[\s'\u2019.\u0300-\u036f-]")


class Word(NamedTuple):
    score: int  # How familiar it is, from 0 to 100.
    clues: tuple[str, ...]  # From the easiest to the hardest.


@dataclass
class Report:
    """What became of a list's lines. Each fault names its file and line."""

    added: int = 0
    changed: int = 0
    removed: int = 0
    without_clues: int = 0
    low_score: int = 0
    unsuitable: int = 0  # Too short, too long, or not all letters.
    faults: list[str] = field(default_factory=list)


def lists_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!.]*.[Tt][Xx][Tt]"))


def own_lists(data: Path) -> list[Path]:
    return lists_in(data / "words")


class Bank:
    """It starts with the built-in words. A line that is read later overrules an earlier one."""

    def __init__(self) -> None:
        self.words: dict[str, Word] = {}
        for path in lists_in(BUILT_IN):
            for line in path.read_text("utf-8").splitlines():
                answer, score, *clues = line.split(";")
                self.words[answer] = Word(int(score), tuple(clues))

    def read(self, path: Path) -> Report:
        """Takes in a list's good lines."""
        report = Report()
        try:
            for number, line in _lines(path):
                try:
                    self._take(*_parsed(line), report)
                except ValueError as error:
                    report.faults.append(f"{path}, line {number}: {error}.")
        except OSError as error:
            report.faults.append(f"{path}: {error.strerror or error}.")
        return report

    def _take(self, answer: str, word: Word, report: Report) -> None:
        known = self.words.get(answer)
        if len(answer) not in LENGTHS or not (answer.isascii() and answer.isalpha()):
            report.unsuitable += 1
        elif known and word.score < LEAST_SCORE:
            report.removed += 1
            del self.words[answer]
        elif known:
            report.changed += 1
            self.words[answer] = Word(word.score, word.clues or known.clues)
        elif word.score < LEAST_SCORE:
            report.low_score += 1
        elif word.clues:
            report.added += 1
            self.words[answer] = word
        else:
            report.without_clues += 1


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    """Those that say something, with their numbers."""
    if path.exists() and not path.is_file():
        raise OSError("it is not a file")
    with path.open("rb") as file:
        content = file.read(LIST_BYTES + 1)
    if len(content) > LIST_BYTES:
        raise OSError(f"a list may have at most {LIST_BYTES} bytes")
    encoding = "utf-16" if content.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig"
    for number, line in enumerate(StringIO(content.decode(encoding, "replace"), None), 1):
        if line.strip(' \t\n;"') and not line.lstrip().startswith("#"):
            yield number, line.strip()


def _parsed(line: str) -> tuple[str, Word]:
    if "\ufffd" in line:
        raise ValueError("it is not UTF-8")
    if len(line) > (MOST_CLUES + 1) * CLUE_CHARACTERS:
        raise ValueError("it is too long")
    answer, score, *clues = (" ".join(part.split()) for part in (*_fields(line), ""))
    if not answer or not score:
        raise ValueError(_LINE)
    if not (whole := re.fullmatch("(100|[0-9]{1,2})(?:[.,]0+)?", score)):
        raise ValueError(f"the score {score!r:.30} is not a whole number from 0 to 100")
    if len(clues := [clue for clue in clues if clue]) > MOST_CLUES:
        raise ValueError(f"a word may have at most {MOST_CLUES} clues")
    if any(len(clue) > CLUE_CHARACTERS for clue in clues):
        raise ValueError(f"a clue may have at most {CLUE_CHARACTERS} characters")
    if control := _CONTROL.search("".join(clues)):
        raise ValueError(f"a clue holds the control character {control[0]!a}")
    spelt = _NOT_SPELT.sub("", unicodedata.normalize("NFKD", answer).upper())
    return spelt, Word(int(whole[1]), tuple(clues))


def _fields(line: str) -> list[str]:
    """A spreadsheet puts fields in quotes, but a clue that somebody typed keeps its own."""
    fields = re.findall(r'(?:^|;)\s*("(?:[^"]|"")*"(?=\s*(?:;|$))|[^;]*)', line)
    saved = line.startswith('"')
    return [
        text[1:-1].replace('""', '"')
        if text[:1] == text[-1:] == '"' and (saved or ";" in text or '""' in text)
        else text
        for text in fields
    ]
