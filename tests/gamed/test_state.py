"""What `dumped` writes, `loaded` reads."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass, make_dataclass
from enum import Enum, IntEnum
from typing import Any, Literal, NamedTuple

import pytest

from gamed.state import dumped, loaded


@dataclass(frozen=True)
class Card:
    rank: int
    suit: str


class Square(NamedTuple):
    x: int
    y: int


class Heading(Enum):
    UP = 0, -1


Rank = Enum("Rank", ["ACE"])
Level = IntEnum("Level", ["LOW"])
Colour = Enum("Colour", {"RED": "red"})


def state_with(kind, value):
    """Twice, since pydantic describes a class that it meets again by a reference."""
    return make_dataclass("State", [("one", kind), ("many", list[kind])])(value, [value])


@pytest.mark.parametrize(
    ("kind", "value"),
    [
        (dict[tuple[int, int], str], {(1, -2): "a"}),
        (dict[tuple[str, ...], int], {("a,b", "c"): 1, (): 2}),
        (dict[Square, dict[Card, int]], {Square(1, 2): {Card(3, '"'): 4}}),
        (dict[frozenset[int], int], {frozenset({1, 2}): 1}),
        (dict[int | None, int], {None: 1, 2: 3}),
        (dict[str | None, int], {None: 1, "None": 2, "null": 3}),
        (dict[Colour | None, int], {None: 1, Colour.RED: 2}),
        (dict[int | str, int], {1: 1, "1": 2}),
        (dict[Card | Square, int], {Card(1, "a"): 1, Square(1, 2): 2}),
        (dict[Literal[1, 2], Rank], {1: Rank.ACE}),
        (dict[Rank, Heading], {Rank.ACE: Heading.UP}),
        (dict[Heading, int], {Heading.UP: 1}),
        (defaultdict[Square, int], defaultdict(int, {Square(0, 0): 1})),
        (Counter[tuple[int, int]], Counter([(0, 1)])),
    ],
    ids=str,
)
def test_a_state_comes_back_the_same(kind, value):
    state = state_with(kind, value)
    back = loaded(type(state), json.loads(json.dumps(dumped(state))))
    assert (back, repr(back)) == (state, repr(state))


@pytest.mark.parametrize(
    ("key", "written"), [("a", "a"), (1, "1"), (Level.LOW, "1"), (Colour.RED, "red")]
)
def test_a_simple_key_is_written_as_it_always_was(key, written):
    assert dumped(state_with(dict[type(key), int], {key: 0}))["one"] == {written: 0}


def test_text_keys_that_an_earlier_release_wrote_bare_are_still_read():
    state = state_with(dict[str | None, int], {"a": 1, "12": 2})
    assert loaded(type(state), vars(state)) == state


@pytest.mark.parametrize("kind", [dict, dict[Any, int]])
def test_a_key_of_no_stated_type_must_be_text(kind):
    assert dumped(state_with(kind, {"a": 1}))["one"] == {"a": 1}
    with pytest.raises(ValueError, match=r"the key \[1, 2\] would come back as text; annotate"):
        dumped(state_with(kind, {(1, 2): 1}))
