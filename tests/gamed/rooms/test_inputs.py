"""A game's declared input, and the shortcut that it takes from a connection to its seat."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamed.game import Game
from gamed.games.endgame.messages import Frame, Steer
from gamed.rooms.handle import LocalHandle
from protocols.inputs import MOST_WAITING, Inputs
from protocols.messages import Goodbye, Join, Leave, Pong, Refused, Say
from protocols.vocabulary import encode, fixed_size
from tests.gamed.games.endgame.test_room import TICK, four, steer
from tests.rig import Rig
from tests.toy import Do

SIZE = fixed_size(Steer)
ACTS = [*["steer"] * 12, *["tick"] * 6, "short", "long", "other", "say", "pong", "flood"]
ACTS += ["leave", "join", "watch", "cut", "elsewhere", "close"]


def played(folder, acts, seed):
    """All that two players of a match are sent, while one of them does those things."""
    rig, random = Rig(folder), Random(seed)
    room, ada = four(rig, booleits="999", lives="99")
    sam, other = rig.guest("Sam", room, spectate=True), rig.open("endgame", 4)
    heard = []

    def an_input():
        tick = max(0, room.logic._world.tick + random.randint(-12, 23))
        aim = (random.randint(-32_768, 32_767) for _ in range(3))
        return encode(Steer(tick, random.randrange(256), *aim, random.randrange(256)))

    for act in acts:
        match act:
            case "tick":
                rig.advance(TICK)
            case "cut":
                ada.cut()
                heard, ada = heard + ada.events[4:], rig.resume(ada)
            case "close":
                room.close("test", "")
            case "flood":
                for _ in range(200):
                    ada.send(an_input())
            case _:
                sent = {
                    "steer": an_input(),
                    "short": an_input()[:-1],
                    "long": an_input() + b"\0",
                    "other": b"\x80\x7f" + an_input()[2:],
                    "say": Say("Hello"),
                    "pong": Pong(),
                    "leave": Leave(),
                    "join": Join(room.charter.id),
                    "watch": Join(room.charter.id, spectate=True),
                    "elsewhere": Join(other.charter.id),
                }
                ada.send(sent[act])
    rig.advance(1)
    told = [e for e in (*heard, *ada.events, *sam.events) if e.type >= 0x8000 or _is_refusal(e)]
    return told, rig.budget.traffic.received_bytes, rig.budget.traffic.refusals


def _is_refusal(event):
    return isinstance(event, Refused | Goodbye)


@settings(max_examples=30)
@given(st.lists(st.sampled_from(ACTS), min_size=20, max_size=60), st.integers(0, 999))
def test_the_shortcut_changes_nothing_that_anyone_can_see(tmp_path_factory, acts, seed):
    quick = played(tmp_path_factory.mktemp("quick"), acts, seed)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(LocalHandle, "shortcut", lambda *_: None)
        assert played(tmp_path_factory.mktemp("long"), acts, seed) == quick


def test_inputs_after_the_first_pass_the_room_by_and_still_count_towards_the_rate(tmp_path):
    rig = Rig(tmp_path)
    room, ada = four(rig)
    steer(ada, 0)
    room.play = None
    steer(ada, 0, ahead=5)
    rig.advance(TICK)
    assert ada.last(Frame).pilots[0].ack == 4
    for _ in range(rig.settings.limits.message_burst + 5):
        steer(ada, 0)
    assert ada.last(Goodbye).reason == "messages_per_second"


def test_only_the_newest_inputs_wait_for_a_room_that_does_not_take_them():
    inputs, sent = Inputs(Steer.type, SIZE), [n.to_bytes(SIZE) for n in range(MOST_WAITING + 9)]
    for payload in sent:
        inputs.add(payload)
    assert (inputs.take(), inputs.take()) == (sent[9:], [])


def test_an_input_must_have_a_fixed_size():
    with pytest.raises(TypeError, match="Do has no fixed size"):
        type("Chatty", (Game,), {"input": Do})
