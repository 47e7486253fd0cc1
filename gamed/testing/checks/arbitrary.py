"""Payloads that are well formed, and otherwise whatever a rude stranger might send."""

from collections.abc import Iterator
from dataclasses import is_dataclass
from random import Random

from construct import Construct, Flag, FormatField

from protocols.schema import Choice, ListOf, Maybe, Record, Text, layout
from protocols.vocabulary import TYPE_BYTES, Message

TEXTS = ("", " ", "a", "A", "0", "-1", "two words", "ß", "İ", "🎲", "\0", "\n", "{0}%s", "x" * 300)
LENGTHS = (0, 1, 1, 2, 3, 5)


class Arbitrary:
    """
    Makes payloads. Small numbers are likeliest, then those at the ends of their range. The numbers
    and texts of the view that it was last shown come up too, since they name things that exist.
    """

    def __init__(self, random: Random) -> None:
        self._random = random
        self._numbers = [0]
        self._texts = [""]

    def look_at(self, view: object) -> None:
        seen = dict.fromkeys([0, "", *_leaves(view)])
        self._numbers = [leaf for leaf in seen if isinstance(leaf, int)]
        self._texts = [leaf for leaf in seen if isinstance(leaf, str)]

    def payload(self, kind: type[Message]) -> bytes:
        return kind.type.to_bytes(TYPE_BYTES) + self._bytes(layout(kind))

    def _bytes(self, construct: Construct) -> bytes:
        random = self._random
        match construct:
            case Record(fields=fields):
                return b"".join(map(self._bytes, fields.values()))
            case ListOf(item=item, count=count):
                items = [self._bytes(item) for _ in range(random.choice(LENGTHS))]
                return b"".join([count.build(len(items)), *items])
            case Maybe(item=item):
                return b"\1" + self._bytes(item) if random.random() < 0.7 else b"\0"
            case Choice(members=members):
                return bytes([random.randrange(len(members))])
            case FormatField(length=size):
                return int(self._number(8 * size) % 256**size).to_bytes(size)
        if construct is Flag:
            return bytes([random.randrange(2)])
        if construct is Text:
            return bytes(Text.build(random.choice(random.choice([TEXTS, self._texts]))))
        raise TypeError(f"{construct!r} has no wire format")

    def _number(self, bits: int) -> int:
        random, half = self._random, 1 << bits - 1
        small, seen = random.randrange(random.choice([3, 10, 30])), random.choice(self._numbers)
        edge = random.choice([-1, -2, half, half - 1])  # Signed or not, these are the ends.
        return random.choices([small, seen, edge, random.getrandbits(bits)], [5, 3, 1, 1])[0]


def _leaves(value: object) -> Iterator[object]:
    if is_dataclass(value):
        value = list(vars(value).values())
    if isinstance(value, list):
        for item in value:
            yield from _leaves(item)
    else:
        yield value
