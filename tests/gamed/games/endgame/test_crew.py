"""Who is on which team, and what is counted for them."""

import pytest

from gamed.games.endgame.messages import Collected, Crew, LifeLost
from gamed.games.endgame.rules.terms import Key, PickupKind
from gamed.games.endgame.rules.vector import moved
from gamed.games.endgame.rules.world import FLYING
from protocols.messages import Join, Leave, Refused
from tests.gamed.games.endgame.sandbox import BLU_A, RED_A, RED_B
from tests.gamed.games.endgame.test_room import TICK, crew, four, steer


def shoot(rig, room, ada, victim):
    """Ada, who flies redA, has them put in front of her."""
    pilots = room.logic._world.pilots
    pilots[victim].shielded_until, pilots[victim].ground = 0, FLYING
    pilots[victim].pos = moved(pilots[RED_A].pos, pilots[RED_A].aim, 4)
    steer(ada, Key.SHOOT)
    rig.advance(3 * TICK)
    assert (ada.last(LifeLost).pilot, ada.last(LifeLost).shooter) == (victim, RED_A)


def with_bots(rig):
    room = rig.open("endgame", 4, countdown_seconds="0", seed="1")
    ada, sam = rig.guest("Ada", room), rig.guest("Sam", room, spectate=True)
    rig.advance(0.5)
    return room, ada, sam


def red_loses(rig, room):
    room.logic._world.lives[0] = 0
    rig.advance(2 * TICK)
    (match,) = rig.stored()
    assert match.winner == "blu"
    return [(row.name, row.team, row.score) for row in match.scores]


@pytest.mark.parametrize(("victim", "hits"), [(BLU_A, 1), (RED_B, 0)])
def test_every_death_is_counted_but_only_a_rivals_scores(rig, victim, hits):
    room, ada = four(rig)
    shoot(rig, room, ada, victim)
    members = ada.last(Crew).members
    assert [member.hits for member in members] == [hits, 0, 0, 0]
    assert [member.deaths for member in members] == [pilot == victim for pilot in range(4)]


def test_everyone_hears_who_took_a_pickup(rig):
    room, ada = four(rig)
    world = room.logic._world
    world.pickups[1].pos = world.pilots[BLU_A].pos
    rig.advance(TICK)
    assert ada.all(Collected) == [Collected(BLU_A, PickupKind.BOX)]


def test_someone_who_comes_back_has_their_team_and_score_again(rig):
    room, ada, sam = with_bots(rig)
    shoot(rig, room, ada, BLU_A)
    ada.send(Leave())
    ada.send(Join(room.charter.id))
    assert crew(sam)[RED_A] == "Ada"
    assert [row for row in red_loses(rig, room) if row[0] == "Ada"] == [("Ada", "red", 1)]


def test_a_bot_that_crosses_over_for_them_leaves_its_score_behind(rig):
    room, ada, sam = with_bots(rig)
    ada.send(Leave())
    bot = room.logic._crew.seated[RED_A]
    bot.hits = 2
    ada.send(Join(room.charter.id))
    assert bot.name in crew(sam)[2:]
    rows = [row[1:] for row in red_loses(rig, room) if row[0] == bot.name]
    assert rows == [("red", 2), ("blu", 0)]


def test_if_people_have_filled_their_team_they_must_wait_for_the_match_to_end(rig):
    room, ada, sam = with_bots(rig)
    ada.send(Leave())
    others = {name: rig.guest(name, room) for name in ("Bob", "Cy", "Di", "Ed")}
    others[crew(sam)[BLU_A]].send(Leave())
    before = crew(sam)
    ada.send(Join(room.charter.id))
    assert ada.last(Refused).reason == "team_full"
    assert crew(sam) == before
    red_loses(rig, room)
    ada.send(Join(room.charter.id))
    assert "Ada" in crew(ada)[2:]
