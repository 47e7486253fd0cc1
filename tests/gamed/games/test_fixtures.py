"""Every game with teams plays a tournament's match, the example among them."""

from pathlib import Path

import pytest

from gamed.games.plaza.rules.snowballs import Fighter
from protocols.messages import Join, Leave
from tests import rig as rigs
from tests.gamed.fixtures import deal, lineup, open_fixture, result
from tests.gamed.games.fencing.generator.grids import stock_up

GAMES = ["fencing", "endgame", "plaza", "fourfall"]


@pytest.fixture
def rig(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[3] / "examples/fourfall")
    from fourfall.game import Fourfall

    stock_up(tmp_path, 7)
    return rigs.Rig(tmp_path, games={"fourfall": Fourfall()})


def teams(room):
    return {(room.charter.side_of(seat), room.logic.team(seat)) for seat in room.seats.values()}


@pytest.mark.parametrize("game", GAMES)
def test_bots_alone_play_to_the_end_through_a_kill_and_the_room_closes(rig, game):
    quick = {"lives": "1", "closing_speed": "20"} if game == "endgame" else {}
    number = open_fixture(rig, [], [], game, seconds="6", **quick).charter.id
    rig.advance(2.5)
    rig = rig.crashed()
    assert len(teams(rig.directory.rooms[number])) == 2
    rig.advance(20)
    assert (result(rig).gave_up, number in rig.directory) == ([False, False], False)


@pytest.mark.parametrize("game", GAMES)
def test_people_and_bots_change_places_on_their_own_side(rig, game):
    ada, bea = rig.guests("Ada Bea")
    room = open_fixture(rig, [], [ada, bea], game, late=[bea])
    rig.advance(6)
    before = teams(room)
    assert bea.do(Join(room.charter.id)) == ""
    assert (lineup(room), teams(room)) == ([["*", "*"], ["Ada", "Bea"]], before)
    ada.do(Leave())
    rig.advance(1)
    assert (lineup(room), teams(room), len(before)) == ([["*", "*"], ["*", "Bea"]], before, 2)
    bea.do(Leave())
    assert (result(rig).winner, result(rig).gave_up) == (0, [False, True])


def test_in_freeze_a_seat_keeps_its_lives_whoever_takes_it(rig):
    ada, bea = rig.guests("Ada Bea")
    room = open_fixture(rig, [ada, bea], [], "plaza", late=[bea], contest="freeze")
    rig.advance(6)
    fighters = room.logic._state.battle.fighters
    (bot,) = (seat.id for seat in room.bot_seats if seat.side == 0)
    fighters[bot] = Fighter(lives=1)
    bea.do(Join(room.charter.id))
    assert fighters[room.seat_of(bea.welcome.player).id].lives == 1


def test_in_football_a_latecomer_takes_the_field_and_the_goals_decide(rig):
    ada, bea = rig.guests("Ada Bea")
    room = open_fixture(rig, [ada, bea], [], "plaza", late=[bea], contest="football", seconds="40")
    rig.advance(8)
    bea.do(Join(room.charter.id))
    avatar = room.logic._world.avatars[room.seat_of(bea.welcome.player).id]
    assert avatar.tile in room.logic._stage.teams.spots("red")
    rig.advance(80)
    assert (result(rig).winner, result(rig).gave_up) == (1, [False, False])


def test_a_deal_gives_its_matches_one_map_and_then_their_own_chances(rig):
    deals = [one := deal(rig, "endgame"), one, deal(rig, "endgame", "d2")]
    rooms = [open_fixture(rig, [], [], "endgame", f"f{n}", dealt=d) for n, d in enumerate(deals)]
    maps = [room.logic.view(None).rocks for room in rooms]
    assert maps[0] == maps[1] != maps[2]
    assert rooms[0].random.random() != rooms[1].random.random()
