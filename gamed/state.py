"""A game's state as JSON and back, by its annotations: dataclasses, enums, tuples, sets and all."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

T = TypeVar("T")

_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def dumped(state: object, **options: Any) -> dict[str, Any]:
    """`options` are those of pydantic's `dump_python`, such as `exclude`."""
    dump: dict[str, Any] = _adapter(type(state)).dump_python(state, mode="json", **options)
    return dump


def loaded(kind: type[T], dump: object) -> T:
    state: T = _adapter(kind).validate_python(dump)
    return state
