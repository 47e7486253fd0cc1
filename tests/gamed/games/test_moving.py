"""A match that is moved at random moments ends just as one that is not."""

from random import Random

import pytest

from bundle import ROOT
from gamed.games.endgame import messages as endgame
from gamed.games.endgame.rules.terms import Key
from gamed.games.fencing import messages as fencing
from gamed.games.plaza import messages as plaza
from gamed.games.plaza.rules.furniture import Action
from protocols.messages import Finished
from tests.gamed.games.endgame.test_room import TICK, four, steer
from tests.gamed.games.fencing.sandbox import answers
from tests.gamed.games.fencing.test_together import finishing
from tests.gamed.handover import let_go, take_up
from tests.gamed.lobby.scene import duel, room_of
from tests.rig import EVERY_MATCH_COUNTS, Rig, state_of

SETTINGS = EVERY_MATCH_COUNTS + "games.plaza.standing_bots = false"


def move(rig, room, seconds=0.3):
    parked = let_go(rig, room)
    rig.advance(seconds)
    return take_up(rig, parked)


def tick(rig, room):
    """By hand, since a moved room ticks at another moment of the period."""
    room.runtime.ticker.remove(room)
    rig.advance(room.game.tick_seconds)
    room.tick()


def steer_ahead(room, random):
    """With gaps, so that keys are held, and ahead, so that inputs wait for their ticks."""
    aim = [random.randint(-999, 999) for _ in range(3)]
    tick = room.logic.view(None).frame.tick + random.randint(1, 6)
    return [endgame.Steer(tick, random.randrange(64), *aim, 60)] * (random.random() < 0.3)


def write(room, random):
    if not room.logic.view(None).grid:
        return []
    square, answer = random.choice(list(answers(room).items()))
    guess = fencing.Write(square, answer if random.random() < 0.9 else "Q")
    return [guess, fencing.Reveal(square)][: 1 + (random.random() < 0.05)]


def walk_and_use(room, random):
    item = random.choice(room.logic.view(None).items)
    action = random.choice([Action.KICK, Action.THROW])
    return [plaza.Walk(item.x, item.y), plaza.Use(item.id, action)] * (random.random() < 0.4)


def drop(room, random):
    from fourfall.messages import Drop

    return [Drop(random.randrange(7))] * (random.random() < 0.3)


def played(folder, game, options, act, moving):
    """What was stored, the last state, and how often the room has moved."""
    from fourfall.game import Fourfall

    folder.mkdir()
    rig = Rig(folder, SETTINGS, games={"fourfall": Fourfall()})
    players = duel(rig, game, **options)
    room, script, fate, moves = room_of(rig, players[0]), Random(1), Random(2), []

    def maybe_moved(room):
        if moving and fate.random() < 0.1:
            moves.append(room := move(rig, room, fate.uniform(0, 0.5)))
        return room

    while not players[0].all(Finished):
        for player in players:
            player.do(*act(room, script))
        room = maybe_moved(room)
        tick(rig, room)
        room = maybe_moved(room)
    (match,) = rig.stored()
    end = match.winner, match.scores, match.replay, players[0].last(Finished), state_of(room)
    return end, len(moves)


@pytest.mark.parametrize(
    ("game", "options", "act"),
    [
        ("endgame", {"lives": 1, "countdown_seconds": 0, "seconds": 10}, steer_ahead),
        ("fencing", {"seconds": 20}, write),
        ("plaza", {"room": "banzai", "seconds": 30}, walk_and_use),
        ("plaza", {"room": "freeze", "seconds": 30}, walk_and_use),
        ("fourfall", {}, drop),
    ],
)
def test_a_moved_match_ends_as_it_would_have(tmp_path, monkeypatch, game, options, act):
    monkeypatch.syspath_prepend(ROOT / "examples/fourfall")
    still, _ = played(tmp_path / "still", game, options, act, moving=False)
    moved, moves = played(tmp_path / "moved", game, options, act, moving=True)
    assert moved == still
    assert moves >= 2


def test_an_early_shot_survives_a_move_but_not_a_crash(rig):
    room, ada = four(rig)
    steer(ada, Key.SHOOT, ahead=15)
    rig.advance(TICK)
    room = move(rig, room)
    rig.advance(1)
    assert room.logic._world.pilots[0].fired == 1
    steer(ada, Key.SHOOT, ahead=15)
    rig.advance(TICK)
    let_go(rig, room)
    logic = rig.crashed().directory.rooms[room.charter.id].logic
    for _ in range(20):
        logic.tick()
    assert logic._world.pilots[0].fired == 1


def test_a_host_goes_on_waiting_for_a_straggler_after_a_move(rig):
    ada, bob = finishing(rig)
    ada.do(fencing.Regroup())
    move(rig, room_of(rig, ada))
    rig.advance(3)
    assert ada.last(fencing.Waiting).seats == [bob.seat]
    assert not bob.do(fencing.Agree())
    assert bob.last(fencing.Board).phase == "gathering"


def test_a_restart_forgets_the_hosts_wish(rig):
    ada, bob = finishing(rig)
    ada.do(fencing.Regroup())
    rig = rig.restarted()
    ada, bob = rig.log_in(ada), rig.log_in(bob)
    rig.advance(60)
    assert bob.last(fencing.Board).phase == "over"


def test_a_plaza_match_that_is_reset_just_before_a_move_is_called_off(rig):
    ada = rig.guest("Ada", room := rig.open("plaza", bots=4, room="banzai"))
    rig.advance(10)
    timer = room.logic._world.of_kind("game_timer")[0].id
    room.logic._rights.actions = lambda seat: list(Action)
    assert room.match.terms
    assert not ada.do(plaza.Use(timer, Action.PAUSE), plaza.Use(timer, Action.STEP))
    assert not move(rig, room).match.terms
