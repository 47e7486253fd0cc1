"""
What passes between the supervisor and its children.

A byte on `WAKE` has the forker replace the daemon. Orders and reports are lines of JSON.
"""

import json
from contextlib import suppress
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from gamed.validation import Model

WAKE, ORDERS, REPORTS = 3, 4, 5  # The children's descriptors.
RESTART, AFRESH = b"r", b"a"

# In the temporary folder.
DATA, HTTP_SOCKET, TCP_SOCKET = "data", "http.sock", "tcp.sock"


class Open(Model):
    """A new room in place of the last. With no `options` it is opened only if there is none."""

    do: Literal["open"] = "open"
    options: dict[str, str] | None = None


class Add(Model):
    do: Literal["add"]
    watching: bool


class Remove(Model):
    do: Literal["remove"]
    name: str


class SetBots(Model):
    do: Literal["bots"]
    count: int = Field(ge=0, le=255)


class SetLatency(Model):
    do: Literal["latency"]
    round_trip_ms: int = Field(ge=0, le=2000)


class Restart(Model):
    do: Literal["restart"]


Order = Open | Add | Remove | SetBots | SetLatency | Restart

_ORDER: TypeAdapter[Order] = TypeAdapter(Annotated[Order, Field(discriminator="do")])


def read_order(line: bytes) -> Order:
    return _ORDER.validate_json(line)


def report(kind: str, **fields: object) -> None:
    """It blocks, so the process may end straight afterwards."""
    with suppress(BrokenPipeError), open(REPORTS, "w", encoding="ascii", closefd=False) as pipe:
        pipe.write(f"\n{json.dumps({'type': kind, **fields})}\n")  # A kill may have cut the last.
