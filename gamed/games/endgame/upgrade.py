"""
Reads a world of state version 1, which was the bytes of one numpy record and its layout.

The layout lists each field as its name, its type or its own layout, and any shape.
"""

import struct
from ast import literal_eval
from base64 import b64decode
from io import BytesIO
from typing import Any

from gamed.game import Json
from gamed.games.endgame.rules.stored import FIELDS, column
from gamed.games.endgame.rules.terms import PickupKind

_CODES = {"f8": "d", "i8": "q", "b1": "?"}


def world_from_version_1(dumped: Json) -> Json:
    world: Json = _read(BytesIO(b64decode(dumped["bytes"])), literal_eval(dumped["layout"]))
    for pickup in world["pickups"]:
        pickup["kind"] = list(PickupKind)[pickup["kind"]]
    for kind, names in FIELDS.items():
        bodies = [{"id": id, **body} for id, body in enumerate(world[kind])]
        kept = [body for body in bodies if body["here"] or kind in ("pickups", "pilots")]
        world[kind] = {name: column(name, [body[name] for body in kept]) for name in names}
    return world


def _read(stream: BytesIO, layout: Any, shape: tuple[int, ...] = ()) -> Any:
    if shape:
        return [_read(stream, layout, shape[1:]) for _ in range(shape[0])]
    if isinstance(layout, list):
        fields = {name: _read(stream, *rest) for name, *rest in layout}
        return {name: value for name, value in fields.items() if name}  # Padding has none.
    order, kind = layout[0].replace("|", "="), layout[1:]
    content = stream.read(int(kind[1:]))
    return struct.unpack(order + _CODES[kind], content)[0] if kind in _CODES else None
