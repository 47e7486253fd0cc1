"""Who is on which team, and what is counted for them."""

import pytest

from gamed.games.endgame.game import Endgame
from gamed.games.endgame.messages import Collected, Crew, LifeLost
from gamed.games.endgame.rules.terms import Key, PickupKind
from gamed.games.endgame.rules.vector import moved
from gamed.games.endgame.rules.world import FLYING
from gamed.testing import open_table
from protocols.refusal import Refusal
from tests.gamed.games.endgame.sandbox import BLU_A, RED_A, RED_B
from tests.gamed.games.endgame.test_room import crew, steer


def shoot(table, ada, victim):
    """Ada, who flies redA, has them put in front of her."""
    pilots = table.logic._world.pilots
    pilots[victim].shielded_until, pilots[victim].ground = 0, FLYING
    pilots[victim].pos = moved(pilots[RED_A].pos, pilots[RED_A].aim, 4)
    steer(ada, Key.SHOOT)
    table.tick(3)
    assert (ada.last(LifeLost).pilot, ada.last(LifeLost).shooter) == (victim, RED_A)


def four():
    """People who do nothing, a second after the start."""
    table = open_table(Endgame(), countdown_seconds=0, options={"seed": 1})
    ada, *_ = [table.sit(name) for name in ("Ada", "Cy", "Bob", "Di")]
    table.advance(1)
    return table, ada


def with_bots():
    table = open_table(Endgame(), bots=4, countdown_seconds=0, options={"seed": 1})
    ada, sam = table.sit("Ada"), table.watch()
    table.advance(0.5)
    return table, ada, sam


def red_loses(table):
    table.logic._world.lives[0] = 0
    table.tick(2)
    assert table.result.winner == "blu"
    return [(row.name, row.team, row.score) for row in table.result.scores]


@pytest.mark.parametrize(("victim", "hits"), [(BLU_A, 1), (RED_B, 0)])
def test_every_death_is_counted_but_only_a_rivals_scores(victim, hits):
    table, ada = four()
    shoot(table, ada, victim)
    members = ada.last(Crew).members
    assert [member.hits for member in members] == [hits, 0, 0, 0]
    assert [member.deaths for member in members] == [pilot == victim for pilot in range(4)]


def test_everyone_hears_who_took_a_pickup():
    table, ada = four()
    world = table.logic._world
    world.pickups[1].pos = world.pilots[BLU_A].pos
    table.tick()
    assert ada.all(Collected) == [Collected(BLU_A, PickupKind.BOX)]


def test_someone_who_comes_back_has_their_team_and_score_again():
    table, ada, sam = with_bots()
    shoot(table, ada, BLU_A)
    ada.leave()
    table.sit("Ada")
    assert crew(sam)[RED_A] == "Ada"
    assert [row for row in red_loses(table) if row[0] == "Ada"] == [("Ada", "red", 1)]


def test_a_bot_that_crosses_over_for_them_leaves_its_score_behind():
    table, ada, sam = with_bots()
    ada.leave()
    bot = table.logic._crew.seated[RED_A]
    bot.hits = 2
    table.sit("Ada")
    assert bot.name in crew(sam)[2:]
    rows = [row[1:] for row in red_loses(table) if row[0] == bot.name]
    assert rows == [("red", 2), ("blu", 0)]


def test_if_people_have_filled_their_team_they_must_wait_for_the_match_to_end():
    table, ada, sam = with_bots()
    ada.leave()
    others = {name: table.sit(name) for name in ("Bob", "Cy", "Di", "Ed")}
    others[crew(sam)[BLU_A]].leave()
    before = crew(sam)
    with pytest.raises(Refusal) as refused:
        table.sit("Ada")
    assert refused.value.reason == "team_full"
    assert crew(sam) == before
    red_loses(table)
    table.sit("Ada")
    assert "Ada" in crew(ada)[2:]
