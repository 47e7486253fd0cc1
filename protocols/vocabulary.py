"""Messages, and the sets of them that the core and each game speak. A packet is one on the wire."""

import io
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, TypeVar, dataclass_transform

from construct import ConstructError, Container

from protocols.refusal import Refusal
from protocols.schema import Choice, FixedRecord, Record, layout, named_parts, packer

TYPE_BYTES = 2
FIRST_GAME_TYPE = 0x8000

# construct's own `parse` makes one of these each time, and nothing here changes it.
_CONTEXT = Container(_parsing=False, _building=False, _sizing=False, _params=Container())


@dataclass_transform(frozen_default=True)
class Part:
    """
    A record inside a message. Subclasses are dataclasses, frozen for mypy alone: one that is really
    frozen takes four times as long to make.
    """

    def __init_subclass__(cls) -> None:
        dataclass(unsafe_hash=True)(cls)


class Message(Part):
    """A command or an event. A subclass's docstring is its entry in the manual."""

    type: ClassVar[int]

    def __init_subclass__(cls, type: int = 0) -> None:
        super().__init_subclass__()
        cls.type = type


class Command(Message):
    """A message from a client to the server."""


class Event(Message):
    """A message from the server to a client."""


M = TypeVar("M", bound=Message)


def encode(message: Message) -> bytes:
    kind: type = type(message)
    pack, head = _encoder(kind)
    return pack(message, head)


@cache
def _encoder(cls: Any) -> tuple[Callable[[Message, bytes], bytes], bytes]:
    return packer(layout(cls)).pack, cls.type.to_bytes(TYPE_BYTES)


def fixed_size(cls: type[Message]) -> int:
    """That of every payload of a message that holds integers and flags alone."""
    if not isinstance(record := layout(cls), FixedRecord):
        raise TypeError(f"{cls.__name__} has no fixed size: it holds more than integers and flags")
    return TYPE_BYTES + record.packing.size


def type_of(payload: bytes) -> int:
    return int.from_bytes(payload[:TYPE_BYTES])


class Packet:
    """An event on its way to any number of connections, encoded once at most."""

    def __init__(self, event: Event | bytes) -> None:
        self._content = event

    @property
    def payload(self) -> bytes:
        if not isinstance(content := self._content, bytes):
            content = self._content = encode(content)
        return content


class Vocabulary:
    """The messages that a module defines. Pass it the module's `globals()`."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self.commands: dict[int, type[Command]] = _numbered(namespace, Command)
        self.events: dict[int, type[Event]] = _numbered(namespace, Event)
        self._fixed = {
            number.to_bytes(TYPE_BYTES): (cls, record.packing.unpack_from, record.packing.size)
            for number, cls in self.commands.items()
            if isinstance(record := layout(cls), FixedRecord)
        }

    def decode_command(self, payload: bytes) -> Command:
        """Decodes a command strictly: an unknown type or a surplus byte is refused."""
        if fixed := self._fixed.get(payload[:TYPE_BYTES]):
            kind, unpack, size = fixed
            if len(payload) == TYPE_BYTES + size:
                return kind(*unpack(payload, TYPE_BYTES))
        if (cls := self.commands.get(_whole_type(payload))) is None:
            raise Refusal(
                "unknown_message", f"There is no message of type {type_of(payload):#06x}."
            )
        stream = io.BytesIO(payload[TYPE_BYTES:])
        command: Command = _parse(cls, stream)
        if surplus := len(stream.read()):
            raise Refusal("malformed", f"{cls.__name__} has {surplus} bytes too many.")
        return command

    def skim_command(self, payload: bytes) -> Command | None:
        """Decodes a dialect's command leniently: unknown types and surplus bytes are skipped."""
        return _skim(self.commands, payload)

    def decode_event(self, payload: bytes) -> Event | None:
        """
        Decodes an event, skipping new types and new last fields so that the protocol can grow.
        """
        return _skim(self.events, payload)

    def parts(self) -> list[Record | Choice]:
        """The records and choices that the messages hold, each after those that it holds."""
        messages = [*self.commands.values(), *self.events.values()]
        held = (part for cls in messages for part in named_parts(layout(cls))[:-1])
        return list(dict.fromkeys(held))


def _numbered(namespace: dict[str, Any], base: type[Message]) -> dict[int, Any]:
    found: dict[int, type[Message]] = {}
    for cls in namespace.values():
        if isinstance(cls, type) and issubclass(cls, base) and cls is not base:
            if cls.type in found:
                raise TypeError(f"{cls.__name__} and {found[cls.type].__name__} share a type")
            found[cls.type] = cls
    return found


def _whole_type(payload: bytes) -> int:
    if len(payload) < TYPE_BYTES:
        raise Refusal("malformed", "A message starts with a two-byte type.")
    return type_of(payload)


def _skim(known: Mapping[int, type[M]], payload: bytes) -> M | None:
    cls = known.get(_whole_type(payload))
    return _parse(cls, io.BytesIO(payload[TYPE_BYTES:])) if cls else None


def _parse(cls: type[Message], stream: io.BytesIO) -> Any:
    try:
        return layout(cls)._parse(stream, _CONTEXT, "(parsing)")
    except (ConstructError, UnicodeDecodeError) as error:
        cause = " ".join(str(error).split())
        raise Refusal("malformed", f"{cls.__name__} cannot be read: {cause}") from None
