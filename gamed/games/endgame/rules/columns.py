"""Typed names for the fields of a numpy record array."""

from ast import literal_eval
from base64 import b64decode, b64encode
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from typing import Annotated, Any, Self, get_type_hints

import numpy as np
from numpy.lib.format import descr_to_dtype, dtype_to_descr
from numpy.typing import NDArray

Floats = Annotated[NDArray[np.floating[Any]], np.float64, ()]
Vectors = Annotated[NDArray[np.floating[Any]], np.float64, (3,)]
Ints = Annotated[NDArray[np.int64], np.int64, ()]
Flags = Annotated[NDArray[np.bool_], np.bool_, ()]


class Columns:
    """
    Each annotation gives a field's type and shape, and each attribute is a view of that field.
    The type may be another `Columns`. Change an attribute in place, never by assigning to it.
    """

    def __init__(self, records: NDArray[np.void]) -> None:
        self.records = records
        for name, (kind, _) in self._fields().items():
            setattr(self, name, kind(records[name]) if issubclass(kind, Columns) else records[name])

    @classmethod
    def zeros(cls, records: int = 1) -> Self:
        return cls(np.zeros(records, cls._dtype()))

    def copy_from(self, parts: list[Self]) -> Self:
        """Each part has one record."""
        for row, part in zip(self._bytes, parts, strict=True):
            row[:] = part._bytes[0]
        return self

    def copy_to(self, parts: list[Self]) -> None:
        for row, part in zip(self._bytes, parts, strict=True):
            part._bytes[0][:] = row

    @cached_property
    def _bytes(self) -> list[memoryview]:
        """Of each record. numpy would copy field by field."""
        return [row.data for row in self.records.view(np.uint8).reshape(len(self.records), -1)]

    def dump(self) -> dict[str, str]:
        """The bytes, and their layout as numpy's files spell it. Printing floats is slow."""
        return {"layout": self._layout(), "bytes": b64encode(b"".join(self._bytes)).decode()}

    def load(self, dumped: dict[str, str]) -> None:
        layout = descr_to_dtype(literal_eval(dumped["layout"]))
        self.fill(np.frombuffer(b64decode(dumped["bytes"]), layout))

    def fill(self, values: Mapping[str, Any] | NDArray[np.void]) -> None:
        """Field by field, so that the values may be of an earlier layout, which has fewer."""
        for name in values if isinstance(values, Mapping) else values.dtype.names or ():
            if isinstance(column := getattr(self, name), Columns):
                column.fill(values[name])
            else:
                column[...] = values[name]

    @classmethod
    @cache
    def _layout(cls) -> str:
        return repr(dtype_to_descr(cls._dtype()))

    @classmethod
    @cache
    def _fields(cls) -> dict[str, tuple[Any, tuple[int, ...]]]:
        hints = get_type_hints(cls, include_extras=True)
        return {name: hint.__metadata__[-2:] for name, hint in hints.items()}

    @classmethod
    @cache
    def _dtype(cls) -> np.dtype[np.void]:
        fields = [
            (name, kind._dtype() if issubclass(kind, Columns) else kind, shape)
            for name, (kind, shape) in cls._fields().items()
        ]
        return np.dtype(fields, align=True)


def places(flags: NDArray[Any]) -> Iterator[tuple[int, int]]:
    """The row and column of each that is set. `np.argwhere` takes several times as long."""
    rows, columns = flags.nonzero()
    return zip(rows.tolist(), columns.tolist(), strict=True)
