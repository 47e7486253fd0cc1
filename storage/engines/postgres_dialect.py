"""Turns the queries and the scripts, which are written as SQLite likes them, into PostgreSQL's."""

import re
from functools import lru_cache
from itertools import count

_QUOTED = r"'[^']*'|--.*"
_PARAMETER = re.compile(rf"{_QUOTED}|\?(?P<number>\d*)|(?<!:):(?P<name>[a-z_]\w*)")

_QUERIES = {
    # Hints for SQLite's planner.
    r" INDEXED BY \w+": "",
    r"\bCROSS JOIN\b": "JOIN",
    r"(?<= )\+(?=\w)": "",
    # Other spellings.
    r"\bLIMIT -1\b": "LIMIT ALL",
    r"\bIS NOT (?=\$)": "IS DISTINCT FROM ",
    r"\bIS (?=\$)": "IS NOT DISTINCT FROM ",
}
_SCRIPTS = {
    r"\bINTEGER\b": "bigint",
    r"\bREAL\b": "double precision",
    r"\bTEXT\b": 'text COLLATE "C"',  # In order of code points, whatever the server's language.
    r"\bBLOB\b": "bytea",
    r"(?<=\)) *(?:STRICT|WITHOUT ROWID)(?:, *(?:STRICT|WITHOUT ROWID))?": "",
}


@lru_cache(maxsize=1000)
def query(text: str) -> tuple[str, list[str]]:
    """Gives the names of its parameters too, in order, if they have names."""
    names: dict[str, int] = {}
    places = count(1)

    def numbered(found: re.Match[str]) -> str:
        if name := found["name"]:
            return f"${names.setdefault(name, len(names) + 1)}"
        return found[0] if found["number"] is None else f"${found['number'] or next(places)}"

    return _respelt(_PARAMETER.sub(numbered, text), _QUERIES), list(names)


def script(text: str) -> str:
    return _respelt(text, _SCRIPTS)


def escaped(text: str) -> str:
    """PostgreSQL's text holds no NUL. This keeps the order of texts, and their prefixes."""
    return text.replace("\1", "\1\2").replace("\0", "\1\1")


def unescaped(text: str) -> str:
    return text.replace("\1\1", "\0").replace("\1\2", "\1")


def _respelt(text: str, spellings: dict[str, str]) -> str:
    """What is in quotes or in a comment is left alone."""
    either = "|".join([_QUOTED, *(f"({old})" for old in spellings)])
    new = list(spellings.values())
    return re.sub(either, lambda old: new[old.lastindex - 1] if old.lastindex else old[0], text)
