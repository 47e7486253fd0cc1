"""A method's arguments and its answer as JSON, by its annotations."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cache
from inspect import iscoroutinefunction, signature
from types import GenericAlias, NoneType
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from pydantic import AfterValidator, ConfigDict, PlainSerializer, TypeAdapter
from twisted.internet.defer import Deferred

from gamed.rooms.seams import Ending, IViewer
from protocols.limits.budget import NOBODY, Payer
from protocols.messages import VOCABULARY
from protocols.vocabulary import Packet, encode

_CONFIG = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")


def _as_bytes(dump: Callable[[Any], bytes], load: Callable[[bytes], Any]) -> Any:
    return Annotated[bytes, AfterValidator(load), PlainSerializer(dump, return_type=bytes)]


# A viewer alone crosses as a reference: its number in the `Viewers` that is given as the context.
_VIEWER: Any = Annotated[
    int,
    AfterValidator(lambda number, info: info.context.find(number) if number else None),
    PlainSerializer(lambda viewer, info: info.context.number_of(viewer) if viewer else 0),
]
_STAND_INS: dict[Any, Any] = {
    IViewer: _VIEWER,
    IViewer | None: _VIEWER,
    Ending: _as_bytes(encode, VOCABULARY.decode_command),
    Packet: _as_bytes(lambda packet: packet.payload, Packet),
    Payer: Annotated[Payer, AfterValidator(lambda payer: NOBODY if payer == NOBODY else payer)],
}


@dataclass(frozen=True)
class Signature:
    """Both are of tuples. A plain method that returns None is `one_way`."""

    arguments: TypeAdapter[Any]
    answer: TypeAdapter[Any]
    defaults: tuple[Any, ...]
    one_way: bool


def adapter_of(*hints: Any) -> TypeAdapter[Any]:
    """For a tuple of those types."""
    row: Any = GenericAlias(tuple, tuple(_STAND_INS.get(hint, hint) for hint in hints))
    return TypeAdapter(row, config=_CONFIG)


@cache
def signature_of(method: Callable[..., Any]) -> Signature:
    hints = get_type_hints(method)
    _, *parameters = signature(method).parameters.values()
    answer = hints["return"]
    one_way = answer is NoneType and not iscoroutinefunction(method)
    if get_origin(answer) in (Awaitable, Deferred):
        (answer,) = get_args(answer)
    arguments = adapter_of(*(hints[each.name] for each in parameters))
    defaults = tuple(each.default for each in parameters)
    return Signature(arguments, adapter_of(answer), defaults, one_way)
