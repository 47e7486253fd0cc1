"""Emotes, dances and seats in the daemon: who is told, how often, and in which dialect."""

import pytest

from gamed.games.plaza.gesture_messages import Perform, Performing, Seating
from gamed.games.plaza.messages import Walk
from gamed.games.plaza.rules.gestures import EMOTE_TICKS, Gesture, Gestures
from protocols.messages import Leave
from protocols.refusal import Refusal
from tests.gamed.games.plaza.habbo import Habbo, body
from tests.gamed.games.plaza.sandbox import Sandbox
from tests.rig import Rig

PARK = """
name = "Park"
door = [0, 1]
bots = %d
plan = '''
0000
0000
'''
items = [{ kind = "bench", at = [0, 0], rotation = 4 }]
"""


@pytest.fixture
def rig(tmp_path):
    (tmp_path / "rooms").mkdir()
    (tmp_path / "rooms/park.toml").write_text(PARK % 0)
    (tmp_path / "rooms/busy.toml").write_text(PARK % 3)
    return Rig(tmp_path, 'habbo = "tcp:0"')


def enter(rig, name, room="park"):
    return rig.guest(name, rig.standing(room))


def seen(visitor):
    return [one.gesture for event in visitor.all(Performing) for one in event.performers]


def test_an_emote_ends_by_itself_and_holds_up_no_walk(rig):
    ada, bob = enter(rig, "Ada"), enter(rig, "Bob")
    ada.send(Walk(3, 1))
    ada.send(Perform(Gesture.WAVE))
    rig.advance(EMOTE_TICKS / 2)
    assert seen(bob) == ["wave"]
    rig.advance(5)
    assert seen(bob) == ["wave", "none"]


def test_a_newcomer_sees_a_dance_until_a_step_ends_it(rig):
    ada = enter(rig, "Ada")
    ada.send(Perform(Gesture.DISCO))
    rig.advance(10)
    bob, cy = enter(rig, "Bob"), rig.guest("Cy", rig.standing("park"), spectate=True)
    assert seen(bob) == seen(cy) == ["disco"]
    assert "bench" in bob.last(Seating).kinds
    ada.send(Walk(1, 1))
    rig.advance(0.5)
    assert seen(bob) == seen(cy) == ["disco", "none"]


def test_a_dance_on_a_bench_goes_on_after_a_restart(rig):
    ada = enter(rig, "Ada")
    ada.send(Walk(0, 0))
    rig.advance(0.5)
    ada.send(Perform(Gesture.ROBOT))
    rig.advance(0.5)
    rig = rig.restarted()
    ada = rig.log_in(ada)
    assert seen(ada) == ["robot"]
    ada.send(Walk(3, 0))
    rig.advance(10)
    assert seen(ada) == ["robot", "none"]


def test_a_dancer_who_has_left_is_shown_to_nobody(rig):
    ada, bob = enter(rig, "Ada"), enter(rig, "Bob")
    ada.send(Perform(Gesture.BOP))
    rig.advance(0.5)
    ada.send(Leave())
    cy = enter(rig, "Cy")
    rig.advance(1)
    assert (seen(bob), seen(cy)) == (["bop"], [])


def test_others_hear_only_the_last_gesture_of_a_tick(rig):
    ada, bob = enter(rig, "Ada"), enter(rig, "Bob")
    for gesture in Gesture:
        ada.send(Perform(gesture))
    assert seen(bob) == []
    rig.advance(2)
    assert seen(bob) == ["robot"]


def test_the_frozen_make_no_gestures():
    room = Sandbox()
    gestures, ada = Gestures(room.world, room.state.acts), room.avatar(1, 1)
    gestures.make(ada.id, Gesture.POGO)
    ada.frozen = True
    room.tick()
    assert room.state.acts == {}
    with pytest.raises(Refusal, match="frozen"):
        gestures.make(ada.id, Gesture.WAVE)


def test_bots_wave_back_and_then_stop(rig):
    ada = enter(rig, "Ada", "busy")
    rig.advance(3)
    ada.send(Perform(Gesture.WAVE))
    rig.advance(20)
    waves = [p for event in ada.all(Performing) for p in event.performers if p.gesture == "wave"]
    assert {wave.seat for wave in waves} > {ada.seat}
    assert seen(ada).count("none") == len(waves)


def test_a_habbo_client_makes_and_sees_gestures(rig):
    ada = Habbo(rig).log_in("Ada")
    ada.enter(rig.standing("park"))
    bob = enter(rig, "Bob")
    assert ada.send(2080, 3).wait(0.5).take().of(2233) == [body(1, 3)]
    assert Habbo(rig).log_in("Cy").enter(rig.standing("park")).of(2233) == [body(1, 3)]
    heard = ada.send(2456, 2).wait(0.5).take()
    assert (heard.of(2233), heard.of(1631)) == ([body(1, 0)], [body(1, 2)])
    assert ada.send(2235, 1).wait(0.5).take().of(1640) == [
        body(1, 1, 0, 1, "0.0", 2, 2, "/sit 0.5 1/")
    ]
    ada.send(2456, 99).send(2080, -1).wait(0.5).send(2235, 0).wait(0.5)
    assert seen(bob) == ["disco", "kiss", "sit", "none"]


def test_a_habbo_client_is_told_that_it_sits_on_a_bench(rig):
    ada = Habbo(rig).log_in("Ada")
    ada.enter(rig.standing("park"))
    assert ada.send(3320, 0, 0).wait(1).take().of(1640) == [
        body(1, 1, 0, 1, "0.0", 4, 4, "/mv 0,0,0.0/"),
        body(1, 1, 0, 0, "0.0", 4, 4, "/sit 0.5/"),
    ]
