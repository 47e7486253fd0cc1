"""
The numbered scripts in migrations/, which make a database or bring it up to date.

Those after the 20th run on both engines. One that older code can work beside says so in a line
such as `-- Oldest code: 22`, where the number is the count of scripts that the older code has.
"""

import re
from pathlib import Path

MIGRATIONS = Path(__file__).parent / "migrations"


class UnusableDatabase(Exception):
    """It was left as it was found."""


def read_scripts(migrations: Path) -> list[str]:
    return [path.read_text(encoding="utf-8") + "\n;" for path in sorted(migrations.glob("*.sql"))]


def oldest_code(scripts: list[str]) -> int:
    """How many of the scripts a gamed must have, to use a database that has had them all."""
    marks = (re.search(r"(?m)^-- Oldest code: (\d+)$", script) for script in scripts)
    return max(int(mark[1]) if mark else number for number, mark in enumerate(marks, 1))


def too_new(database: object, version: int, known: int) -> UnusableDatabase:
    return UnusableDatabase(
        f"{database} is from a newer gamed (schema {version}; this one knows {known})"
    )
