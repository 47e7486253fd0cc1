"""What a check has found wrong, and how two values differ, in words for the game's author."""

import json
from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest
from typing import Any

from pydantic_core import to_jsonable_python

DIFFERENCES_SHOWN = 5
VALUE_CHARACTERS = 100

_NOTHING = object()


class Finding(Exception):
    """A fault in a game: its `cause`, the lines of `evidence`, and what to `mend`."""

    def __init__(
        self, cause: str, evidence: Sequence[str], mend: str, at: float | None = None
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.evidence = evidence
        self.mend = mend
        self.at = at  # On the room's clock, if it was earlier than now.

    def failure(self, where: str) -> AssertionError:
        evidence = [f"    {line}" for line in self.evidence]
        return AssertionError("\n".join([self.cause, where, *evidence, self.mend]))


def differences(one: object, other: object, in_one: str, in_other: str) -> list[str]:
    """The first few places where they differ as JSON. The two words tell them apart."""
    places = _places(to_jsonable_python(one), to_jsonable_python(other), "")
    return [
        f"{path.removeprefix('.')}: {_shown(a)} {in_one}, {_shown(b)} {in_other}"
        for path, a, b in islice(places, DIFFERENCES_SHOWN)
    ]


def in_any_order(value: Any) -> Any:
    """JSON with its lists sorted, since a set may be dumped in another order each time."""
    if isinstance(value, dict):
        return {key: in_any_order(item) for key, item in sorted(value.items())}
    return sorted(map(in_any_order, value), key=repr) if isinstance(value, list) else value


def shortened(text: str) -> str:
    return text if len(text) <= VALUE_CHARACTERS else text[: VALUE_CHARACTERS - 3] + "..."


def _places(one: Any, other: Any, path: str) -> Iterator[tuple[str, object, object]]:
    if isinstance(one, dict) and isinstance(other, dict):
        for key in one | other:
            yield from _places(one.get(key, _NOTHING), other.get(key, _NOTHING), f"{path}.{key}")
    elif isinstance(one, list) and isinstance(other, list):
        for place, pair in enumerate(zip_longest(one, other, fillvalue=_NOTHING)):
            yield from _places(*pair, f"{path}[{place}]")
    elif one != other:
        yield path, one, other


def _shown(value: object) -> str:
    return "nothing" if value is _NOTHING else shortened(json.dumps(value))
