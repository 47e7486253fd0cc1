"""Who hosts a room, and whom a host or an owner keeps out of it."""

import pytest

from protocols.lobby import Block, Hosted, PutOut
from protocols.messages import Entered, Join, Leave, Left, Open
from tests.gamed.builders import build, unload
from tests.gamed.lobby.scene import duel, room_of
from tests.rig import Rig
from tests.toy import Do


def hosted(rig, game="toy", private=False):
    ada = rig.guest("Ada")
    assert not ada.do(Open(game, [], private))
    return ada, room_of(rig, ada)


def tries(visitor, room):
    return visitor.do(Join(room), Join(room, spectate=True))


@pytest.mark.parametrize("game", ["toy", "plaza"])
def test_someone_who_is_put_out_stays_out_through_a_restart(rig, game):
    ada, room = hosted(rig, game)
    bo, cy = rig.guest("Bo", room), rig.guest("Cy", room, spectate=True)
    assert ada.last(Hosted) == Hosted(["Bo"], ["Cy"])
    assert (bo.do(PutOut("Cy")), bo.all(Hosted)) == ("not_host", [])
    assert ada.do(PutOut("BO"), PutOut("Cy"), PutOut("Bo"), PutOut("Ada")) == "no_player no_player"
    assert bo.last(Left).reason == cy.last(Left).reason == "put_out"
    assert ada.last(Hosted) == Hosted([], [])
    rig = rig.restarted()
    assert tries(rig.log_in(bo), room.charter.id) == "put_out put_out"


def test_they_may_come_back_after_a_while(tmp_path):
    rig = Rig(tmp_path, "limits.put_out_seconds = 5")
    ada, room = hosted(rig)
    bo = rig.guest("Bo", room)
    bo.cut()
    assert (ada.do(PutOut("Bo")), len(room.people)) == ("", 1)
    rig.advance(4)
    bo = rig.log_in(bo)
    assert tries(bo, room.charter.id) == "put_out put_out"
    rig.advance(2)
    assert not tries(bo, room.charter.id)


def test_an_empty_built_room_remembers_it_through_a_restart(rig):
    ada, bo = rig.guests("Ada Bo")
    bo.do(Join(den := build(ada)))
    ada.do(PutOut("Bo"), Leave())
    assert tries(rig.restarted().log_in(bo), den) == "put_out put_out"


def test_the_earliest_seat_hosts_until_the_opener_is_back(rig):
    ada, room = hosted(rig)
    bo, _ = rig.guests("Bo Cy", room)
    di = rig.guest("Di")
    bo.do(Block("Ada"), Block("Di"))
    ada.do(Leave())
    assert (bo.last(Hosted), tries(di, room.charter.id)) == (Hosted(["Cy"], []), "put_out put_out")
    assert not ada.do(Join(room.charter.id))
    assert (bo.last(Hosted), bo.do(PutOut("Cy"))) == (Hosted([], []), "not_host")


def test_nobody_hosts_a_standing_room_an_arranged_match_or_anothers_built_room(rig):
    ada, *_ = duel(rig)
    standing = next(room for room in rig.directory.rooms.values() if room.charter.standing)
    ed, fay = rig.guests("Ed Fay", standing)
    assert ada.do(PutOut("Cy")) == ed.do(PutOut("Fay")) == "not_host"
    den = build(owner := rig.guest("Gus"))
    ed.do(Join(den)), fay.do(Join(den)), owner.do(Leave())
    assert ed.do(PutOut("Fay")) == "not_host"


def test_nobody_is_put_out_of_a_rated_match(rig):
    ada, room = hosted(rig)
    bo = rig.guest("Bo", room)
    assert ada.do(Do("begin"), PutOut("Bo"), Block("Bo")) == "reserved"
    bo.cut()
    assert rig.log_in(bo).last(Entered).seat
    assert room.match.rated


def test_staff_who_watch_can_be_neither_put_out_nor_kept_out(rig):
    ada, room = hosted(rig)
    mod = rig.guest("Di")
    rig.core.people.players.online[mod.welcome.player].role = 1
    mod.do(Join(room.charter.id, spectate=True))
    assert (ada.do(PutOut("Di"), Block("Di")), ada.all(Hosted)) == ("no_player", [])
    assert not mod.all(Left)
    mod.do(Leave())
    assert tries(mod, room.charter.id) == "put_out"


def test_a_block_puts_them_out_and_keeps_them_out_until_it_is_undone(rig):
    ada, room = hosted(rig)
    bo, cy = rig.guests("Bo Cy", room)
    cy.do(Block("Bo"))
    assert not bo.all(Left)
    ada.do(Leave(), Block("Bo"))
    assert (bo.last(Left).reason, tries(bo, room.charter.id)) == ("put_out", "put_out put_out")
    ada.do(Block("Bo", blocked=False)), cy.do(Block("Bo", blocked=False))
    assert not tries(bo, room.charter.id)


def test_a_block_guards_a_built_room_whose_owner_is_offline(rig):
    ada, bo, cy = rig.guests("Ada Bo Cy")
    den = build(ada)
    ada.do(Block("Bo"), Leave())
    ada.cut()
    unload(rig, den)
    assert ada.welcome.player not in rig.core.people.players.online
    assert (tries(bo, den), tries(cy, den)) == ("put_out put_out", "")


def test_a_block_does_not_give_away_a_private_room(rig):
    ada, room = hosted(rig, private=True)
    bo = rig.guest("Bo")
    ada.do(Block("Bo"))
    assert bo.do(Join(room.charter.id), Join(room.charter.id, room.charter.key)) == (
        "no_room put_out"
    )
