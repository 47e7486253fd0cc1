"""From a challenge to a match, and on to a rematch."""

import pytest
from twisted.internet.defer import Deferred, ensureDeferred

from gamed.games.endgame import messages as endgame
from gamed.games.fencing import messages as fencing
from protocols.lobby import Block, Dismiss, Queue, Quit, Rematch, Situation
from protocols.messages import Entered, Finished, Join, Leave, Stakes
from tests.gamed.lobby.scene import (
    challenge,
    duel,
    mates,
    notices,
    requests,
    room_of,
    sides,
    team_up,
    yes,
)
from tests.rig import STANDING_ROOMS
from tests.toy import Do


@pytest.mark.parametrize("game", ["toy", "fencing", "endgame"])
def test_an_accepted_challenge_seats_everyone_with_their_team_mates(rig, game):
    players = duel(rig, game)
    assert {(p.last(Entered).room, p.last(Entered).arranged) for p in players} == {
        (STANDING_ROOMS + 1, True)
    }
    assert sides(room_of(rig, players[0])) == ["Ada Bo", "Cy Di"]
    assert [(p.last(Stakes).rated, requests(p)) for p in players] == [(True, [])] * 4


@pytest.mark.parametrize(("game", "messages"), [("fencing", fencing), ("endgame", endgame)])
def test_an_arranged_room_has_no_host_and_its_sides_stay(rig, game, messages):
    ada, *_ = duel(rig, game, seconds=1, **{"fire_radius": 100} if game == "endgame" else {})
    rig.advance(60)
    assert ada.last(Finished)
    assert ada.do(messages.Choose(1), messages.Start()) == "reserved not_host"


def test_it_fetches_players_from_other_rooms_and_others_may_only_watch(rig):
    (ada, bo), (cy, _), plaza = team_up(rig, "Ada Bo"), team_up(rig, "Cy Di"), rig.standing("tag")
    bo.do(Join(plaza.charter.id))
    ada.do(challenge("Di", seats=6))
    cy.do(yes(cy))
    room, eve = room_of(rig, bo), rig.guest("Eve")
    assert (plaza.people, room.logic.capacity, room.seating.reserved) == ([], 6, True)
    assert eve.do(Join(room.charter.id), Join(room.charter.id, spectate=True)) == "reserved"
    assert eve.last(Stakes).rated


def test_a_click_that_crosses_the_summons_is_no_walkout(rig):
    (ada, bo), (cy, _) = team_up(rig, "Ada Bo"), team_up(rig, "Cy Di")
    ada.do(challenge("Cy"))
    cy.do(yes(cy))
    assert bo.do(Join(rig.standing("tag").charter.id), Leave()) == "out_of_turn out_of_turn"


def test_crossed_challenges_make_one_match(rig):
    (ada, _), (cy, _) = team_up(rig, "Ada Bo"), team_up(rig, "Cy Di")
    ada.do(challenge("Cy"), challenge("Di"))
    assert (len(requests(cy)), cy.do(challenge("Ada", seats=5))) == (1, "out_of_turn")
    cy.do(challenge("Ada"))
    assert len(ada.all(Entered)) == len(cy.all(Entered)) == 1


def test_of_two_accepted_at_once_one_is_played_and_the_other_team_is_told(rig):
    (ada, _), (cy, _), (ed, _) = (team_up(rig, names) for names in ("Ada Bo", "Cy Di", "Ed Fay"))
    ada.do(challenge("Cy"), challenge("Ed"))
    first, second = yes(cy), yes(ed)
    rig.database.stall()  # The room has to wait for its id.
    assert (cy.do(first, first), ed.do(second)) == ("no_request", "no_request")
    assert (ed.do(challenge("Ada")), ada.do(Queue("toy"))) == ("not_free", "not_free")
    rig.database.release()
    assert (sides(room_of(rig, ada)), notices(ed)[-1]) == (["Ada Bo", "Cy Di"], "withdrawn")


@pytest.mark.parametrize("how", ["quit", "dismissed", "dropped"])
def test_a_challenge_ends_when_a_member_goes(rig, how):
    (ada, bo), (cy, di) = team_up(rig, "Ada Bo"), team_up(rig, "Cy Di")
    ada.do(challenge("Cy"))
    late = yes(cy)
    if how == "dropped":
        bo.cut()
    else:
        bo.do(Quit()) if how == "quit" else ada.do(Dismiss("Bo"))
    assert (cy.do(late), requests(ada), requests(di)) == ("no_request", [], [])
    assert notices(cy)[-1] == notices(di)[-1] == "withdrawn"


def test_the_match_is_off_if_somebody_drops_while_its_room_opens(rig):
    (ada, bo), (cy, _) = team_up(rig, "Ada Bo"), team_up(rig, "Cy Di")
    ada.do(challenge("Cy"))
    create, slow = rig.toy.create, Deferred()
    rig.toy.create = lambda *args: slow.addCallback(lambda _: ensureDeferred(create(*args)))
    cy.do(yes(cy))
    bo.cut()
    slow.callback(None)
    rig.advance(0)
    assert (notices(cy)[-1], cy.all(Entered), len(rig.directory.rooms)) == (
        "not_free",
        [],
        STANDING_ROOMS,
    )


def test_a_challenge_needs_two_formed_teams_of_one_game_and_options_that_work(rig):
    (ada, bo), (cy, _) = team_up(rig, "Ada Bo", "fencing"), team_up(rig, "Cy Di", "fencing")
    team_up(rig, "Ed", "fencing"), team_up(rig, "Fay Gus")
    refusals = ada.do(challenge("Ed"), challenge("Fay"), challenge("Cy", seconds="soon"))
    assert (refusals, bo.do(challenge("Cy"))) == ("no_team no_team bad_value", "not_captain")
    ada.do(challenge("Cy", puzzle="No such"))
    cy.do(yes(cy))
    assert notices(bo)[-1] == notices(cy)[-1] == "no_puzzle"


def test_the_match_is_off_if_its_room_is_too_small(rig):
    ada, *_ = duel(rig, seats=3)
    assert (notices(ada)[-1], ada.all(Entered)) == ("room_full", [])


def test_nobody_is_fetched_out_of_a_rated_match(rig):
    ada, *_ = duel(rig)
    ed, _ = team_up(rig, "Ed Fay")
    assert (ed.do(challenge("Ada")), ada.do(Queue("toy"))) == ("not_free", "not_free")


def test_afterwards_the_teams_stay_and_a_click_from_each_captain_is_a_rematch(rig):
    ada, bo, cy, di = duel(rig, seats=5)
    first = room_of(rig, ada)
    assert ada.do(Rematch()) == "out_of_turn"
    rig.advance(20)
    ada.do(Do("win"))
    ada.do(Rematch(), Rematch())
    assert len(di.all(Finished)) == 2
    assert (mates(di), di.last(Finished).rematch) == ("Cy Di", ["Ada", "Bo"])
    assert [m.rating > 1000 for m in bo.last(Situation).team.members] == [True, True]
    di.do(Rematch())
    assert room_of(rig, ada) is first
    bo.do(Leave())
    cy.do(Rematch())
    second = room_of(rig, bo)
    assert (first.closed, second.logic.capacity, sides(second)) == (True, 5, ["Ada Bo", "Cy Di"])


def test_there_is_no_rematch_with_those_who_have_left(rig):
    ada, _, cy, _ = duel(rig)
    cy.do(Do("win"))
    assert not cy.do(Rematch(), Leave())
    assert (ada.last(Finished).rematch, ada.do(Rematch())) == ([], "not_free")


def test_a_captains_wish_for_a_rematch_does_not_bind_a_mate_who_quits(rig):
    ada, bo, cy, _ = duel(rig)
    ada.do(Do("win"))
    ada.do(Rematch())
    bo.do(Quit())
    cy.do(Rematch())
    assert (len(bo.all(Entered)), bo.last(Finished).rematch) == (1, ["Ada", "Cy", "Di"])


def test_nobody_is_fetched_out_of_a_match_with_other_people(rig):
    (_, bo), (cy, _), room = team_up(rig, "Ada Bo"), team_up(rig, "Cy Di"), rig.open(bots=3)
    eve = rig.guest("Eve", room)
    bo.do(Join(room.charter.id), Do("begin"))
    assert cy.do(challenge("Ada")) == "not_free"
    eve.do(Leave())
    assert cy.do(challenge("Ada")) == ""


def test_a_wish_for_a_rematch_expires_and_heeds_blocks(rig):
    ada, _, cy, di = duel(rig)
    ada.do(Do("win"))
    ada.do(Rematch())
    rig.advance(60)
    assert di.last(Finished).rematch == []
    ada.do(Rematch(), Block("Di", True))
    assert cy.do(Rematch()) == "blocked"
