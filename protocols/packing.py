"""Writes values as their constructs would, many times as fast. `schema` picks the packers."""

from collections.abc import Callable
from operator import index
from typing import Any, final

from librt.strings import BytesWriter


class Packer:
    def write(self, out: BytesWriter, value: Any) -> None:
        raise NotImplementedError

    def pack(self, value: Any, head: bytes = b"") -> bytes:
        out = BytesWriter()
        out.write(head)
        self.write(out, value)
        return out.getvalue()


@final
class Integer(Packer):
    """Big-endian, of up to four bytes."""

    def __init__(self, size: int, signed: bool) -> None:
        self._bits = 8 * size
        self._least = -(1 << self._bits - 1) if signed else 0
        self._most = self._least + (1 << self._bits) - 1

    def write(self, out: BytesWriter, value: Any) -> None:
        self.write_int(out, value if isinstance(value, int) else index(value))

    def write_int(self, out: BytesWriter, number: int) -> None:
        if not self._least <= number <= self._most:
            raise ValueError(f"{number} is not from {self._least} to {self._most}")
        rest, shift = number if number >= 0 else number + (1 << self._bits), self._bits
        while shift:
            shift -= 8
            out.append(rest >> shift & 0xFF)


@final
class Flag(Packer):
    def write(self, out: BytesWriter, value: Any) -> None:
        out.append(1 if value else 0)


@final
class Text(Packer):
    def __init__(self, count: Integer) -> None:
        self._count = count

    def write(self, out: BytesWriter, value: Any) -> None:
        text: str = value
        encoded = text.encode()
        self._count.write_int(out, len(encoded))
        out.write(encoded)


@final
class Choice(Packer):
    def __init__(self, members: list[Any]) -> None:
        self._members = members

    def write(self, out: BytesWriter, value: Any) -> None:
        out.append(self._members.index(value))


@final
class Maybe(Packer):
    def __init__(self, item: Packer) -> None:
        self._item = item

    def write(self, out: BytesWriter, value: Any) -> None:
        out.append(0 if value is None else 1)
        if value is not None:
            self._item.write(out, value)


@final
class ListOf(Packer):
    def __init__(self, count: Packer, item: Packer) -> None:
        self._count = count
        self._item = item

    def write(self, out: BytesWriter, value: Any) -> None:
        self._count.write(out, len(value))
        for item in value:
            self._item.write(out, item)


@final
class Record(Packer):
    def __init__(self, names: list[str], fields: list[Packer]) -> None:
        self._names = names
        self._fields = fields

    def write(self, out: BytesWriter, value: Any) -> None:
        for place, field in enumerate(self._fields):
            field.write(out, getattr(value, self._names[place]))


@final
class Other(Packer):
    """For a construct that has no packer of its own."""

    def __init__(self, build: Callable[[Any], bytes]) -> None:
        self._build = build

    def write(self, out: BytesWriter, value: Any) -> None:
        out.write(self._build(value))
