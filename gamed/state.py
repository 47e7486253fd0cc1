"""A game's state as JSON and back, by its annotations: dataclasses, enums, tuples, sets and all."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter
from pydantic_core import SchemaSerializer, SchemaValidator, core_schema, from_json, to_json

T = TypeVar("T")

_Schema = dict[str, Any]
_COMPOUND = "tuple", "named-tuple", "call", "frozenset", "dataclass", "nullable", "union"


def dumped(state: object, **options: Any) -> dict[str, Any]:
    """`options` are those of pydantic's `dump_python`, such as `exclude`."""
    options = {"mode": "json", "by_alias": False, **options}
    dump: dict[str, Any] = _codec(type(state)).writer.to_python(state, **options)
    return dump


def loaded(kind: type[T], dump: object) -> T:
    state: T = _codec(kind).reader.validate_python(dump)
    return state


class _Codec:
    """
    Pydantic's writer and reader of a type, mended where it writes what it cannot read: keys that
    are more than a word or a number, and enums of tuples. Inside a model it uses the model's own.
    """

    def __init__(self, kind: Any) -> None:
        schema: Any = TypeAdapter(kind).core_schema
        self._definitions = {one["ref"]: one for one in schema.get("definitions", ())}
        schema = self._mended(schema)
        self.reader, self.writer = SchemaValidator(schema), SchemaSerializer(schema)

    def _mended(self, node: Any) -> Any:
        if type(node) is list:
            return [self._mended(one) for one in node]
        if type(node) is not dict:
            return node
        node = {name: self._mended(part) for name, part in node.items()}
        match node:
            case {"type": str(), "keys_schema": key} if self._is_compound(key):
                node["keys_schema"] = core_schema.no_info_wrap_validator_function(
                    _from_json, key, serialization=_written_by(_as_json, key)
                )
            case {"type": str(), "keys_schema": {"type": "any"} as key}:
                node["keys_schema"] = key | {"serialization": _written_by(_as_text, key)}
            case {"type": "enum", "members": [*members]} if not _are_simple(members, str | int):
                by_json = {to_json(member.value): member for member in members}
                return core_schema.no_info_before_validator_function(
                    lambda value: by_json.get(to_json(value), value), node, ref=node.pop("ref")
                )
        return node

    def _is_compound(self, key: _Schema) -> bool:
        match key:
            case {"type": "definition-ref", "schema_ref": name}:
                return self._is_compound(self._definitions[name])
            case {"type": "function-before", "schema": inner}:
                return self._is_compound(inner)
            case {"type": "enum", "members": values} | {"type": "literal", "expected": values}:
                return "sub_type" not in key and not _are_simple(values, str)
        return key["type"] in _COMPOUND


_codec: Callable[[Any], _Codec] = cache(_Codec)


def _are_simple(values: list[Any], kind: Any) -> bool:
    return all(isinstance(getattr(one, "value", one), kind) for one in values)


def _written_by(function: Callable[[object], str], key: Any) -> core_schema.SerSchema:
    return core_schema.wrap_serializer_function_ser_schema(
        lambda value, write: function(write(value)), schema=key
    )


def _from_json(key: Any, read: Callable[[object], object]) -> object:
    try:
        return read(from_json(key))
    except (TypeError, ValueError):  # Release 0.1 wrote a union's text bare.
        return read(key)


def _as_json(key: object) -> str:
    return to_json(key).decode()


def _as_text(key: object) -> str:
    if not isinstance(key, str):
        raise TypeError(
            f"the key {key!r} would come back as text; annotate the keys of its dict, as in"
            " dict[tuple[int, int], int]"
        )
    return key
