"""What a check says."""

from dataclasses import dataclass
from enum import StrEnum

from gamed.terminal.cleaning import clean

QUOTED_CHARACTERS = 100


class Level(StrEnum):
    OK = "ok"
    SKIPPED = "skipped"
    WARNING = "warning"
    FAULT = "fault"


@dataclass(frozen=True)
class Finding:
    """What was found, and what to do about it."""

    level: Level
    found: str
    mend: str = ""


def ok(found: str) -> Finding:
    return Finding(Level.OK, found)


def skipped(found: str) -> Finding:
    return Finding(Level.SKIPPED, found)


def warning(found: str, mend: str) -> Finding:
    return Finding(Level.WARNING, found, mend)


def fault(found: str, mend: str) -> Finding:
    return Finding(Level.FAULT, found, mend)


def quoted(remote: object) -> str:
    """A little of what another machine has said, as one line with no terminal's controls."""
    return clean(str(remote)[:QUOTED_CHARACTERS])
