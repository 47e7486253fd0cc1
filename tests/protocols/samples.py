"""Every vocabulary there is, random messages for each, and messages as TypeScript has them."""

from functools import cache
from pathlib import Path

from construct import Flag, FormatField
from hypothesis import strategies as st

from gamed.drop_ins import installed_games
from protocols.messages import VOCABULARY
from protocols.schema import Choice, ListOf, Maybe, Record, Text, layout
from protocols.vocabulary import Command

TESTS = Path(__file__).parents[1]
GAMES = {name: game.vocabulary for name, game in installed_games().items()}
SHIPPED = {"core": VOCABULARY, **GAMES}


def vectors_path(name):
    return TESTS / ("protocols" if name == "core" else f"gamed/games/{name}") / "vectors.json"


def classes(vocabulary):
    return {c.__name__: c for c in [*vocabulary.commands.values(), *vocabulary.events.values()]}


def decode(vocabulary, cls, payload):
    decoder = vocabulary.decode_command if issubclass(cls, Command) else vocabulary.decode_event
    return decoder(payload)


def bounds(integer):
    span = 2 ** (8 * integer.length)
    return (0, span - 1) if integer.fmtstr.isupper() else (-span // 2, span // 2 - 1)


@cache
def values(construct):
    match construct:
        case Record(cls=cls, fields=fields):
            return st.builds(cls, **{name: values(field) for name, field in fields.items()})
        case ListOf(item=item):
            return st.lists(values(item), max_size=3)
        case Maybe(item=item):
            return st.none() | values(item)
        case Choice(members=members):
            return st.sampled_from(members)
        case FormatField():
            return st.sampled_from(bounds(construct)) | st.integers(*bounds(construct))
    awkward = st.sampled_from(["\ufeffmark", "nul\x00", "\U0001f3c6", "é" * 130])
    return {Flag: st.booleans(), Text: st.text(max_size=8) | awkward}[construct]


def messages(message_classes):
    return st.one_of([values(layout(cls)) for cls in message_classes])


def plain(message):
    return {"type": type(message).__name__, **_plain(layout(type(message)), message)}


def _plain(construct, value):
    match construct:
        case Record(fields=fields):
            return {name: _plain(field, getattr(value, name)) for name, field in fields.items()}
        case ListOf(item=item):
            return [_plain(item, each) for each in value]
        case Maybe(item=item) if value is not None:
            return _plain(item, value)
        case Choice():
            return value.value
    return value


def from_plain(construct, value):
    match construct:
        case Record(cls=cls, fields=fields):
            return cls(
                **{name: from_plain(f, value[name]) for name, f in fields.items() if name in value}
            )
        case ListOf(item=item):
            return [from_plain(item, each) for each in value]
        case Maybe(item=item) if value is not None:
            return from_plain(item, value)
        case Choice(cls=cls):
            return cls(value)
    return value
