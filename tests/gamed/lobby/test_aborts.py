"""Matches that end in their first moments, and the waits of those who end them."""

import pytest

from gamed.games.fencing.messages import Reveal
from protocols.lobby import Notice, Queue, Rematch, Situation, TakeBots
from protocols.messages import Aborted, DeleteAccount, Entered, Finished, Join, Leave, Stakes
from tests.gamed.lobby.scene import challenge, duel, notices, quick_match, room_of, team_up, yes
from tests.rig import Rig, result_of
from tests.toy import Do

SCHOOL = "198.51.100.7"


def verdict(rig):
    match = rig.stored()[0]
    return "aborted" if match.aborted and not match.rated else "rated" * match.rated


def abort(rig, leaver, rival):
    quick_match(rig, leaver, rival)
    assert not leaver.do(Leave())
    assert verdict(rig) == "aborted"


@pytest.mark.parametrize("game", ["toy", "endgame", "fencing", "plaza"])
def test_a_side_that_leaves_at_once_aborts_the_match_and_everyone_is_told(rig, game):
    ada, bo, cy, _ = duel(rig, game)
    rig.advance(5)
    ada.do(Leave()), bo.do(Leave())
    assert (verdict(rig), cy.last(Finished).ratings) == ("aborted", [])
    assert (
        cy.last(Aborted)
        == rig.resume(cy).last(Aborted)
        == Aborted("A side left as the match began.")
    )
    assert ["aborted" in notices(one) for one in (ada, bo, cy)] == [True, True, False]
    profile = result_of(rig.api.history.player("Cy"))
    assert (profile["ratings"], profile["matches"][0]["aborted"]) == ([], True)


@pytest.mark.parametrize(("seconds", "expected"), [(18, "aborted"), (20, "rated")])
@pytest.mark.parametrize("drops", [False, True])
def test_what_counts_is_when_they_went_and_not_when_their_seat_did(rig, seconds, expected, drops):
    ada, bo = rig.guests("Ada Bo")
    quick_match(rig, ada, bo, seconds=seconds + 0.6)
    bo.cut() if drops else bo.do(Leave())
    rig.advance(31)
    assert verdict(rig) == expected


def test_coming_back_uses_up_an_early_drop(rig):
    ada, bo = rig.guests("Ada Bo")
    quick_match(rig, ada, bo)
    bo.cut()
    rig.advance(25)
    rig.resume(bo).do(Leave())
    assert verdict(rig) == "rated"


def test_where_seats_are_held_those_who_stay_learn_of_the_abort_without_playing_it_out(rig):
    ada, bo, cy, _ = duel(rig)
    room_of(rig, ada).logic.holding = True
    ada.cut(), bo.cut()
    rig.advance(31)
    assert cy.last(Stakes) == Stakes(False, "A side left as the match began.")
    assert not cy.all(Finished)


@pytest.mark.parametrize(("leader", "expected"), [(0, "aborted"), (1, "rated")])
def test_leaving_from_behind_is_a_loss_however_early(rig, leader, expected):
    players = rig.guests("Ada Bo")
    quick_match(rig, *players)
    players[leader].do(Do("lead"))
    players[0].do(Leave())
    assert verdict(rig) == expected


def test_a_life_lost_in_endgame_cannot_be_aborted_away(rig):
    ada, bo, *_ = duel(rig, "endgame")
    room_of(rig, ada).logic._world.lives[0] -= 1
    rig.advance(1)
    ada.do(Leave()), bo.do(Leave())
    assert (verdict(rig), rig.stored()[0].winner) == ("rated", "blu")


def test_nor_can_a_square_lost_in_fencing(rig):
    ada, bo, cy, _ = duel(rig, "fencing")
    rig.advance(4)
    cy.do(Reveal(min(room_of(rig, cy).logic._match.sides[1].open)))
    ada.do(Leave()), bo.do(Leave())
    assert verdict(rig) == "rated"


def test_nor_a_point_lost_in_plaza(rig):
    ada, bo, cy, _ = duel(rig, "plaza")
    logic = (room := room_of(rig, cy)).logic
    logic._state.teams.scores[logic.team(room.seat_of(cy.welcome.player))] = 1
    rig.advance(1)
    ada.do(Leave()), bo.do(Leave())
    assert verdict(rig) == "rated"


def test_a_team_mate_who_leaves_at_once_buys_no_way_out_later(rig):
    ada, bo, *_ = duel(rig)
    bo.do(Leave())
    rig.advance(20)
    ada.do(Leave())
    assert [row.change < 0 for row in rig.stored()[0].scores if row.walked_out] == [True, True]


@pytest.mark.parametrize(("options", "expected"), [({}, "rated"), ({"seats": 5}, "aborted")])
def test_a_quick_win_counts_only_by_the_usual_rules(rig, options, expected):
    ada, *others = duel(rig, **options)
    ada.do(Do("win"))
    assert verdict(rig) == expected
    assert not any("aborted" in notices(one) for one in others)


def test_a_host_cannot_farm_short_matches(rig):
    ada, _ = rig.guests("Ada Bo", rig.open())
    ada.do(Do("begin"), Do("win"))
    assert (verdict(rig), ada.last(Aborted).detail) == ("aborted", "The match was over too soon.")


def test_the_wait_doubles_and_is_forgotten_after_an_hour(tmp_path):
    rig = Rig(tmp_path, "limits.free_aborts_per_address = 100")
    ada, bo = rig.guests("Ada Bo")
    for wait in (0, 0, 30, 60, 120):
        abort(rig, ada, bo)
        if wait:
            assert f"again in {wait} s" in ada.last(Notice).detail
            rig.advance(wait - 1)
            assert ada.do(Queue("endgame")) == "free_aborts"
            rig.advance(1)
    rig.advance(3600)
    abort(rig, ada, bo)
    assert ada.do(Queue("toy")) == ""


def test_the_wait_holds_for_a_team_a_challenge_and_its_answer(tmp_path):
    rig = Rig(tmp_path, "limits.free_aborts = 0")
    (ada, bo), (cy, _), (ed, _) = (team_up(rig, names) for names in ("Ada Bo", "Cy Di", "Ed Flo"))
    rig.guest("Gus", room := rig.open())
    cy.do(challenge("Ada"))
    bo.do(Join(room.charter.id), Do("begin"), Leave())
    tries = ada.do(yes(ada)), ada.do(challenge("Ed")), ed.do(challenge("Ada")), ada.do(Queue("toy"))
    assert set(tries) == {"free_aborts"}
    rig.advance(30)
    assert ada.do(yes(ada)) == ""


def test_a_rematch_waits_too(tmp_path):
    rig = Rig(tmp_path, "limits.free_aborts = 0\nlimits.abort_wait_seconds = 100")
    ada, bo, cy, _ = duel(rig)
    room_of(rig, ada).logic.holding = True
    ada.cut(), bo.cut()
    rig.advance(31)
    rig.resume(ada), rig.resume(bo)
    cy.do(Do("win"))
    assert cy.do(Rematch()) == "free_aborts"


def spoil_from_the_school(rig):
    """Six fresh names, each deleted afterwards. Gives their rival."""
    rival = rig.guest("Rival", address="203.0.113.1")
    for number in range(6):
        rude = rig.guest(f"Rude {number}", address=SCHOOL)
        quick_match(rig, rude, rival)
        rude.do(DeleteAccount(""))
        rig.advance(31)
    rival.do(Leave())
    return rival


def test_fresh_names_share_a_wait_that_delays_their_address_and_locks_nobody_out(rig):
    rival = spoil_from_the_school(rig)
    pupil, other = (rig.guest(name, address=SCHOOL) for name in ("Pupil", "Other"))
    assert pupil.do(Queue("toy")) + other.do(Queue("endgame")) + rival.do(Queue("toy")) == ""
    rig.advance(20)
    assert (notices(pupil), pupil.all(Entered), other.do(TakeBots())) == (["delayed"], [], "")
    rig.advance(41)
    assert pupil.last(Entered).room == rival.last(Entered).room


def test_pupils_may_still_challenge_each_other_but_wait_for_strangers(rig):
    spoil_from_the_school(rig)
    (ada, _), (cy, _) = (team_up(rig, names, address=SCHOOL) for names in ("Ada Bo", "Cy Di"))
    team_up(rig, "Ed Flo")
    assert ada.do(challenge("Ed")) == "free_aborts_per_address"
    assert ada.do(challenge("Cy")) + cy.do(yes(cy)) == ""


@pytest.mark.parametrize(
    "settings",
    [
        f"limits.exempt_addresses = ['{SCHOOL}']",
        "limits.listed_matches = 1\nlimits.listed_rivals = 1",
    ],
)
def test_the_listed_and_the_exempt_do_not_wait_for_their_address(tmp_path, settings):
    rig = Rig(tmp_path, settings)
    pupil = rig.guest("Pupil", address=SCHOOL)
    quick_match(rig, pupil, rig.guest("Bo"))
    pupil.do(Do("win"), Leave())
    rival = spoil_from_the_school(rig)
    quick_match(rig, pupil, rival)
    assert (notices(pupil), pupil.last(Situation).waiting) == ([], None)
