"""The check that every message of a vocabulary survives its codec."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from gamed.testing.checks.arbitrary import Arbitrary
from gamed.testing.checks.finding import Finding, shortened
from protocols.refusal import Refusal
from protocols.vocabulary import FIRST_GAME_TYPE, Message, Vocabulary, encode

SAMPLES = 10

_FIELDS = (
    "A field is U8, U16, U32, I16, I32, bool, str, an enum, a Part, a list of one of these, or one"
    " `| None`. A message should hold its fields as they are given, and leave checks to `command`."
)


def check_messages(vocabulary: Vocabulary, seed: int) -> None:
    arbitrary = Arbitrary(Random(seed))
    for command in vocabulary.commands.values():
        _check(command, vocabulary.decode_command, arbitrary)
    for event in vocabulary.events.values():
        _check(event, vocabulary.decode_event, arbitrary)


def _check(
    kind: type[Message], decode: Callable[[bytes], Message | None], arbitrary: Arbitrary
) -> None:
    name, cause = kind.__name__, f"{kind.__name__} does not survive its codec."
    if not FIRST_GAME_TYPE <= kind.type <= 0xFFFF:
        raise Finding(
            f"{name} has a type that is not a game's.",
            [f"its type is {kind.type:#06x}"],
            f"Give it one from {FIRST_GAME_TYPE:#06x} to 0xffff: `class {name}(..., type=0x8001)`.",
        )
    for _ in range(SAMPLES):
        try:
            with suppress(Refusal):
                message = decode(payload := arbitrary.payload(kind))
                if message and (again := encode(message)) != payload:
                    lines = [f"sent {payload.hex()}", f"read {message}", f"which is {again.hex()}"]
                    raise Finding(cause, [*map(shortened, lines)], _FIELDS)
        except Finding:
            raise
        except Exception as error:
            raise Finding(cause, [f"{type(error).__name__}: {error}"], _FIELDS) from error
