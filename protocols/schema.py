"""
The construct behind each type that a message may hold.

A message is a dataclass, so that it is typed wherever it is used, and `layout` turns its
annotations into the construct that reads and writes it. Clients send no floats, so there is no
float type.

Records, lists and optional values walk their own parts, since construct's `Struct` and
`PrefixedArray` spend most of their time on a context that nothing here reads. Their `subcon` is the
plain construct, and the tests hold the bytes equal.
"""

import dataclasses
import struct
from enum import Enum
from functools import cache
from itertools import starmap
from types import NoneType
from typing import Annotated, Any, BinaryIO, get_args, get_origin, get_type_hints

from construct import (
    Adapter,
    Construct,
    ExprAdapter,
    Flag,
    FormatField,
    If,
    Int8ub,
    Int16sb,
    Int16ub,
    Int32sb,
    Int32ub,
    MappingError,
    PascalString,
    PrefixedArray,
    Struct,
    Subconstruct,
    stream_read,
    this,
)

from protocols import packing

U8 = Annotated[int, Int8ub]
U16 = Annotated[int, Int16ub]
U32 = Annotated[int, Int32ub]
I16 = Annotated[int, Int16sb]
I32 = Annotated[int, Int32sb]


class _Packed(Subconstruct):
    """A construct that its `packer` builds."""

    def _build(self, value: Any, stream: BinaryIO, context: Any, path: str) -> Any:
        stream.write(packer(self).pack(value))
        return value


class _Text(_Packed):
    """A u16 count of bytes, then UTF-8."""

    def _parse(self, stream: BinaryIO, context: Any, path: str) -> str:
        encoded: bytes = stream_read(stream, int.from_bytes(stream_read(stream, 2, path)), path)
        return encoded.decode()


Text = _Text(PascalString(Int16ub, "utf8"))


class Record(_Packed):
    """A dataclass: its fields in order, with nothing between them."""

    def __init__(self, cls: type) -> None:
        self.cls = cls
        hints = get_type_hints(cls, include_extras=True)
        self.fields = {field.name: layout(hints[field.name]) for field in dataclasses.fields(cls)}
        super().__init__(Struct(**self.fields))

    def _parse(self, stream: BinaryIO, context: Any, path: str) -> Any:
        fields = self.fields.items()
        return self.cls(*[f._parse(stream, context, f"{path} -> {name}") for name, f in fields])


class FixedRecord(Record):
    """A record of integers and flags alone. These come in long lists, so `struct` reads them."""

    def __init__(self, cls: type) -> None:
        super().__init__(cls)
        codes = ("?" if field is Flag else field.fmtstr[1] for field in self.fields.values())
        self.packing = struct.Struct(f">{''.join(codes)}")

    def _parse(self, stream: BinaryIO, context: Any, path: str) -> Any:
        return self.cls(*self.packing.unpack(stream_read(stream, self.packing.size, path)))


class ListOf(_Packed):
    """A count, then that many items."""

    def __init__(self, item: Construct, count: Construct = Int16ub) -> None:
        self.item, self.count = item, count
        super().__init__(PrefixedArray(count, item))

    def _parse(self, stream: BinaryIO, context: Any, path: str) -> Any:
        count = self.count._parse(stream, context, path)
        if isinstance(self.item, FixedRecord) and (size := self.item.packing.size):
            data = stream_read(stream, count * size, path)
            return list(starmap(self.item.cls, self.item.packing.iter_unpack(data)))
        return [self.item._parse(stream, context, path) for _ in range(count)]


class Maybe(_Packed):
    """A flag, then the item if the flag is set."""

    def __init__(self, item: Construct) -> None:
        self.item = item
        super().__init__(
            ExprAdapter(
                Struct(present=Flag, item=If(this.present, item)),
                lambda parsed, _: parsed.item,
                lambda value, _: {"present": value is not None, "item": value},
            )
        )

    def _parse(self, stream: BinaryIO, context: Any, path: str) -> Any:
        present = Flag._parse(stream, context, path)
        return self.item._parse(stream, context, path) if present else None


class Choice(Adapter):
    """An enum's member, as a u8 of its place in the enum. New members therefore go last."""

    def __init__(self, cls: type[Enum]) -> None:
        self.cls = cls
        self.members = list(cls)
        super().__init__(Int8ub)

    def _decode(self, index: int, context: Any, path: str) -> Enum:
        if index >= len(self.members):
            raise MappingError(f"{index} is no {self.cls.__name__}", path)
        return self.members[index]

    def _encode(self, member: Enum, context: Any, path: str) -> int:
        return self.members.index(member)


def layout(hint: Any) -> Construct:
    """The construct for a type annotation: always the same one."""
    return _layout(hint)


@cache
def _layout(hint: Any) -> Construct:
    arguments = get_args(hint)
    if get_origin(hint) is Annotated:
        inner, construct = arguments  # That of a list is its count's.
        is_list = get_origin(inner) is list
        return ListOf(layout(get_args(inner)[0]), construct) if is_list else construct
    if get_origin(hint) is list:
        return ListOf(layout(arguments[0]))
    if arguments[1:] == (NoneType,):
        return Maybe(layout(arguments[0]))
    if hint is bool:
        return Flag
    if hint is str:
        return Text
    if isinstance(hint, type) and issubclass(hint, Enum):
        return Choice(hint)
    if isinstance(hint, type) and dataclasses.is_dataclass(hint):
        record = Record(hint)
        fixed = all(isinstance(f, FormatField) or f is Flag for f in record.fields.values())
        return FixedRecord(hint) if fixed else record
    raise TypeError(f"{hint!r} has no wire format")


@cache
def packer(construct: Construct) -> packing.Packer:
    match construct:
        case Record(fields=fields):
            return packing.Record([*fields], [*map(packer, fields.values())])
        case ListOf(count=count, item=item):
            return packing.ListOf(packer(count), packer(item))
        case Maybe(item=item):
            return packing.Maybe(packer(item))
        case Choice(members=members):
            return packing.Choice(members)
        case FormatField(fmtstr=">B" | ">H" | ">L" | ">b" | ">h" | ">l" as code, length=size):
            return packing.Integer(size, signed=code.islower())
        case _Text():
            return packing.Text(packing.Integer(2, signed=False))
    return packing.Flag() if construct is Flag else packing.Other(construct.build)


def type_name(construct: Construct) -> str:
    """What the manual and the generated codec call a construct."""
    match construct:
        case Record(cls=cls) | Choice(cls=cls):
            return cls.__name__
        case ListOf(item=item):
            return f"list({type_name(item)})"
        case Maybe(item=item):
            return f"maybe({type_name(item)})"
        case FormatField(fmtstr=code, length=size):
            return f"{'u' if code.isupper() else 'i'}{size * 8}"
    return {Flag: "bool", Text: "text"}[construct]


def named_parts(construct: Construct) -> list[Record | Choice]:
    """The records and choices inside a construct, each after those that it holds."""
    match construct:
        case Record(fields=fields):
            return [*(part for f in fields.values() for part in named_parts(f)), construct]
        case ListOf(item=item) | Maybe(item=item):
            return named_parts(item)
        case Choice():
            return [construct]
    return []
