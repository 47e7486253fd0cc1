"""
The file that holds, until the next start, the writes that still waited at a stop.

The fault may be a full disk, so the file keeps its space at all times, and is written in place.
It is zeros, or else gzip of JSON and then zeros.
"""

import json
import os
import zlib
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from types import GenericAlias
from typing import Any

from pydantic import ConfigDict, TypeAdapter

from storage.batches import Batch, Loss, Write
from storage.schema import UnusableDatabase

VERSION = 1
RESERVED_BYTES = 16 * 1024 * 1024

_GZIP = 16 + zlib.MAX_WBITS
_HEAD_BYTES = 2


class UnsavedFile:
    """Every method blocks."""

    def __init__(self, database: Path, reserved_bytes: int = RESERVED_BYTES) -> None:
        self.path = database.with_name(f"{database.name}.unsaved")
        self._reserved_bytes = reserved_bytes

    def has_writes(self) -> bool:
        if not self.path.exists():
            return False
        with self.path.open("rb") as file:
            return any(file.read(_HEAD_BYTES))

    def read(self) -> list[Batch]:
        if not self.has_writes():
            return []
        try:
            content = json.loads(zlib.decompress(self.path.read_bytes(), _GZIP))
            if content["version"] != VERSION:
                raise ValueError(f"it is of format {content['version']}")
            return [
                Batch(batch["writer"], batch["serial"], [_loaded(*w) for w in batch["writes"]])
                for batch in content["batches"]
            ]
        except (zlib.error, ValueError, LookupError) as error:
            raise UnusableDatabase(
                f"{self.path} cannot be read ({error!r:.200}); move it away to start without it"
            ) from None

    def write(self, batches: Sequence[Batch]) -> Loss:
        """Says what had to be left out."""
        for loss in Loss:
            try:
                self._overwrite(_packed([_slimmed(b, loss) for b in batches] if loss else batches))
                break
            except OSError:
                if loss is max(Loss):
                    raise
        return loss

    def clear(self) -> None:
        """Leaves it with no writes, and with its space."""
        missing = not self.path.exists() or self.path.stat().st_size < self._reserved_bytes
        if missing or self.has_writes():
            self._overwrite(bytes(self._reserved_bytes))
            os.truncate(self.path, self._reserved_bytes)

    def _overwrite(self, content: bytes) -> None:
        """The head goes last, so that the file never holds a part of its writes."""
        self.path.touch(0o600)
        with self.path.open("r+b") as file:
            for start, part in (
                (0, bytes(_HEAD_BYTES)),
                (_HEAD_BYTES, content[_HEAD_BYTES:]),
                (0, content[:_HEAD_BYTES]),
            ):
                file.seek(start)
                file.write(part)
                file.flush()
                os.fsync(file.fileno())


@cache
def _adapter(kind: str) -> TypeAdapter[Any]:
    """Of a tuple of one, since a dataclass by itself takes no config."""
    config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")
    one: Any = GenericAlias(tuple, Write.kinds[kind])
    return TypeAdapter(one, config=config)


def _loaded(kind: str, fields: object) -> Write:
    write: Write = _adapter(kind).validate_json(json.dumps([fields]))[0]
    return write


def _dumped(write: Write) -> list[object]:
    return [write.kind, *_adapter(write.kind).dump_python((write,), mode="json")]


def _slimmed(batch: Batch, loss: Loss) -> Batch:
    return replace(batch, writes=[write.slimmed(loss) for write in batch.writes])


def _packed(batches: Sequence[Batch]) -> bytes:
    dumped = [vars(batch) | {"writes": [*map(_dumped, batch.writes)]} for batch in batches]
    content = json.dumps({"version": VERSION, "batches": dumped})
    return zlib.compress(content.encode(), zlib.Z_BEST_SPEED, _GZIP)
