"""Resigning, aborting and claiming the win, and what a player is told that leaving would mean."""

import pytest

from gamed.games.plaza.messages import Result
from protocols.lobby import Queue, Rematch, TakeBots
from protocols.matches import (
    Abort,
    ClaimWin,
    Desertion,
    MeanToLeave,
    PlayOn,
    Prospects,
    Resign,
    Resigned,
)
from protocols.messages import Aborted, Achieved, Entered, Finished, Join, Leave
from tests.gamed.lobby.scene import duel, quick_match, room_of
from tests.rig import Rig, result_of
from tests.toy import Do, Toy

GAMES = ["toy", "endgame", "fencing", "plaza"]


@pytest.fixture
def rig(rig):
    """Its times are short, since even a fake second of a real game costs something."""
    rig.settings.limits.__dict__.update(abort_seconds=3, seat_hold_seconds=4)
    return rig


def ask(player, command):
    return player.do(command(player.last(Entered).room))


def outcome(rig, name):
    match = rig.stored()[0]
    (row,) = (row for row in match.scores if row.name == name)
    return "abort" if match.aborted else "win" if row.change > 0 else "loss"


@pytest.mark.parametrize("game", GAMES)
def test_a_team_resigns_together_stays_in_the_room_and_can_have_a_rematch(rig, game):
    ada, bo, cy, _ = duel(rig, game)
    rig.advance(3)
    assert ask(ada, Abort) + ask(ada, Resign) == "out_of_turn"
    assert (bo.last(Prospects).agreed, cy.last(Prospects).agreed) == ([ada.last(Entered).seat], [])
    assert ask(ada, PlayOn) + ask(bo, Resign) == ""
    assert not rig.stored()
    ask(ada, Resign)
    assert (outcome(rig, "Bo"), outcome(rig, "Cy")) == ("loss", "win")
    assert sorted(ada.last(Resigned).names) == ["Ada", "Bo"]

    room = ada.last(Entered).room
    assert ada.do(Leave(), Join(room)) + rig.guest("Ed").do(Join(room)) == "reserved"
    assert ada.do(Rematch()) + cy.do(Rematch()) == ""
    assert ada.last(Entered).room == cy.last(Entered).room != room


@pytest.mark.parametrize("game", GAMES)
def test_an_aborted_match_has_no_winner_and_earns_nothing(rig, game):
    ada, bo, cy, _ = duel(rig, game)
    assert ask(ada, Abort) + ask(bo, Resign) == ""
    (match,) = result_of(rig.api.history.player("Cy"))["matches"]
    assert (match["aborted"], match["winner"], match["resigned"]) == (True, None, None)
    assert ada.last(Aborted).detail == "A side called it off as it began."
    assert not [news for news in cy.all(Achieved) if "wins" in news.name]
    assert not any(result.winner for result in cy.all(Result))


@pytest.mark.parametrize("contest", ["banzai", "freeze", "football"])
@pytest.mark.parametrize(("seconds", "prize"), [(10, False), (36, True)])
def test_a_resignation_in_plaza_gives_no_prize_in_the_first_30_s(rig, contest, seconds, prize):
    ada, bo, cy, _ = duel(rig, "plaza", contest=contest)
    rig.advance(seconds)
    ask(ada, Resign), ask(bo, Resign)
    assert cy.last(Result).winner
    assert any("wins" in news.name for news in cy.all(Achieved)) == prize


def test_the_button_costs_the_wait_that_leaving_does(tmp_path):
    rig = Rig(tmp_path, "limits.free_aborts = 0")
    ada, bo = rig.guests("Ada Bo")
    quick_match(rig, ada, bo)
    ask(ada, Abort)
    assert (ada.do(Queue("toy")), bo.do(Rematch())) == ("free_aborts", "free_aborts")


def test_a_team_mate_who_has_dropped_keeps_their_say_while_their_seat_is_held(rig):
    ada, bo, *_ = duel(rig)
    room_of(rig, ada).logic.holding = True
    rig.advance(3)
    bo.cut()
    ask(ada, Resign)
    rig.advance(3.9)
    assert not rig.stored()
    rig.advance(0.2)
    assert outcome(rig, "Ada") == "loss"


def test_one_who_dropped_at_once_does_not_stand_in_the_way_of_an_abort(rig):
    ada, bo, *_ = duel(rig)
    bo.cut()
    ask(ada, Abort)
    assert outcome(rig, "Ada") == "abort"


def test_a_vote_to_abort_never_becomes_one_to_resign(rig):
    ada, bo, *_ = duel(rig)
    ask(ada, Abort)
    rig.advance(3)
    ask(bo, Resign)
    assert (rig.stored(), ada.last(Prospects).agreed) == ([], [bo.last(Entered).seat])


@pytest.mark.parametrize("game", GAMES[1:])
def test_resigning_to_bots_ends_the_match_unrated(rig, game):
    ada = rig.guest("Ada")
    ada.do(Queue(game))
    rig.advance(10.6)
    ada.do(TakeBots())
    rig.advance(1)
    assert (ada.last(Prospects).leaving, ask(ada, Resign)) == ("nothing", "")
    assert (ada.last(Finished).ratings, ada.last(Resigned).names) == ([], ["Ada"])
    assert ada.do(Leave(), Join(ada.last(Entered).room), Rematch()) == ""


@pytest.mark.parametrize("tick", [0.25, None])
def test_falling_behind_is_told_whether_or_not_the_game_ticks(tmp_path, monkeypatch, tick):
    monkeypatch.setattr(Toy, "tick_seconds", tick)
    rig = Rig(tmp_path)
    ada, bo = rig.guests("Ada Bo")
    quick_match(rig, ada, bo)
    assert ada.last(Prospects).leaving == "abort"
    bo.do(Do("lead"))
    rig.advance(0.3)
    assert (ada.last(Prospects).leaving, bo.last(Prospects).leaving) == ("loss", "abort")
    rig.advance(20)
    assert bo.last(Prospects).leaving == "loss"


@pytest.mark.parametrize("behind", [False, True])
@pytest.mark.parametrize("drops_at", [None, 0, 3])
@pytest.mark.parametrize("later", [0.3, 2, 5])
def test_what_a_player_is_told_of_leaving_is_what_is_recorded(rig, behind, drops_at, later):
    ada, bo = rig.guests("Ada Bo")
    quick_match(rig, ada, bo)
    room_of(rig, ada).logic.holding = True
    if behind:
        bo.do(Do("lead"))
    if drops_at is not None:
        rig.advance(drops_at)
        bo.cut()
    rig.advance(later)
    told = ada.last(Prospects).leaving
    ada.do(Leave())
    assert told.replace("nothing", "abort") == outcome(rig, "Ada")


@pytest.mark.parametrize("by", [ClaimWin, None])
def test_rivals_who_have_gone_are_counted_down_and_then_any_member_takes_the_win(rig, by):
    ada, bo, cy, di = duel(rig, "fencing")
    rig.advance(3)
    cy.cut()
    assert ada.last(Prospects).desertion is None
    rig.advance(1)
    di.cut()
    assert ada.last(Prospects).desertion == Desertion(2, 4, aborts=False)
    assert ask(ada, ClaimWin) == "out_of_turn"
    rig.advance(4.1)
    assert rig.resume(bo).last(Prospects) == Prospects("win", "none", 0, [], Desertion(2, 0, False))
    assert ask(ada, Resign) == "out_of_turn"
    assert not (ask(ada, by) if by else ada.do(Leave()))
    assert (outcome(rig, "Ada"), outcome(rig, "Bo")) == ("win", "win")


def test_a_rival_who_returns_ends_the_countdown(rig):
    ada, bo = rig.guests("Ada Bo")
    quick_match(rig, ada, bo)
    bo.cut()
    assert ada.last(Prospects).desertion == Desertion(1, 4, aborts=True)
    rig.resume(bo)
    assert ada.last(Prospects).desertion is None


def test_only_what_is_meant_for_this_room_passes_the_guard_against_slips(rig):
    ada, bo = rig.guests("Ada Bo")
    quick_match(rig, ada, bo, seconds=0.6)
    room = ada.last(Entered).room
    assert ada.do(Resign(room + 1), MeanToLeave(room + 1), Leave()) == "no_room out_of_turn"
    assert ada.do(MeanToLeave(room), Leave()) == ""


def test_a_spectator_ends_nothing_and_nobody_comes_back_to_a_match_under_way(rig):
    ada, *_ = duel(rig)
    room, ed = ada.last(Entered).room, rig.guest("Ed")
    assert ed.do(Join(room, spectate=True), Resign(room))
    assert (ed.all(Prospects), ada.do(Leave(), Join(room))) == ([], "reserved")


def test_a_vote_and_a_resignation_outlast_a_restart(rig):
    ada, bo, cy, di = duel(rig, "fencing")
    rig.advance(3)
    ask(ada, Resign)
    rig = rig.restarted()
    ada, bo, cy, di = map(rig.log_in, (ada, bo, cy, di))
    assert ask(bo, Resign) == "paused"
    rig.advance(3.1)
    ask(bo, Resign)
    assert sorted(rig.restarted().log_in(cy).last(Resigned).names) == ["Ada", "Bo"]


def test_a_vote_that_was_taken_back_stays_so_after_a_crash(rig):
    ada, bo, cy, di = duel(rig, "fencing")
    rig.advance(3)
    ask(ada, Resign)
    di.cut()
    rig.advance(0.2)
    ask(ada, PlayOn)
    rig.advance(2)
    rig = rig.crashed()
    ada, *_ = map(rig.log_in, (ada, bo, cy, di))
    assert ada.last(Prospects).agreed == []


def test_the_cost_of_a_vote_is_in_step_with_the_size_of_the_room(rig):
    def looks(size):
        room, seen = rig.open(seats=size), []
        first, *others = (rig.guest(f"P{size}x{n}", room) for n in range(size))
        first.do(Do("begin"))
        for other in others[2:]:
            ask(other, Resign)
        room.logic.team = lambda seat, team=room.logic.team: seen.append(seat) or team(seat)
        ask(first, PlayOn)
        return len(seen)

    assert looks(16) <= 2.2 * looks(8)
