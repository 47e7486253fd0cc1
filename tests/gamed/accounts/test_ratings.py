"""Which matches are rated, and what they do to ratings."""

import json
import sqlite3
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamed.accounts.ratings import NEWCOMER, rerate
from gamed.accounts.weights import Contender, Rules
from gamed.games.endgame.messages import Arena
from gamed.games.fencing.messages import Board, Start
from gamed.limits import Limits
from gamed.rooms import snapshot
from protocols.messages import Entered, Finished, Join, Leave, Open, Stakes
from storage.matches import Match, ScoreRow
from storage.ratings import Rating
from tests.gamed.games.fencing.files.samples import XD
from tests.gamed.lobby.scene import duel, room_of
from tests.rig import EVERY_MATCH_COUNTS, Rig, result_of
from tests.toy import Do


@pytest.fixture
def rig(tmp_path):
    """Aborts and farming have tests of their own."""
    return Rig(tmp_path, EVERY_MATCH_COUNTS)


def rated(rows, winner, held):
    contenders = [
        Contender(row.player, row, held.get(row.player, NEWCOMER), "", []) for row in rows
    ]
    after = rerate(Match("toy", 1, 0, rows, winner, rated=True), contenders, Rules.of(Limits()))
    return {player: rating for player, (rating, _) in after.items()}


def changes(visitor):
    signs = {r.name: "0+-"[(r.change > 0) - (r.change < 0)] for r in visitor.last(Finished).ratings}
    return " ".join(name + signs[name] for name in sorted(signs))


def walkers(visitor):
    return [rerating.name for rerating in visitor.last(Finished).ratings if rerating.walked_out]


def test_winners_rise_and_losers_fall_on_the_leaderboard_and_in_their_profiles(rig):
    ada, *_ = duel(rig)
    ada.do(Do("win"))
    api, told = rig.api, ada.last(Finished).ratings[0]
    assert (changes(ada), told.rating - told.change) == ("Ada+ Bo+ Cy- Di-", 1000)
    own = {"rating": told.rating, "matches": 1, "wins": 1}
    board, profile = (
        result_of(api.history.leaderboard("toy", 0)),
        result_of(api.history.player("Ada")),
    )
    assert (board[0], board[3]["wins"]) == ({"rank": 1, "name": "Ada", **own}, 0)
    assert profile["ratings"] == [{"game": "toy", **own}]
    assert (profile["online"], profile["team"]["members"]) == (True, ["Ada", "Bo"])
    assert [(m["rated"], m["players"][0]["change"]) for m in profile["matches"]] == [
        (True, told.change)
    ]
    assert result_of(api.history.leaderboard("fencing", 0)) == []


@pytest.mark.parametrize("winner", ["a", "b"])
def test_spare_accounts_that_fill_the_last_places_earn_a_listed_player_nothing(winner):
    rows = [ScoreRow(n, "", False, team, -n) for n, team in enumerate("abcdef", 1)]
    held = dict.fromkeys([1, 2], replace(NEWCOMER, listed=True))
    duel, crowd = (rated(some, winner, held)[1].mu - NEWCOMER.mu for some in (rows[:2], rows))
    assert crowd == pytest.approx(duel / 5)


def test_walking_out_is_a_loss_even_if_the_team_wins(rig):
    ada, bo, *_ = duel(rig)
    room = room_of(rig, ada)
    assert bo.do(Leave(), Join(room.charter.id)) == "reserved"
    ada.do(Do("win"))
    assert (changes(ada), walkers(ada)) == ("Ada+ Bo- Cy- Di-", ["Bo"])


@pytest.mark.parametrize(("game", "view"), [("fencing", Board), ("endgame", Arena)])
@pytest.mark.parametrize("seconds", [0, 10])
def test_a_side_that_has_all_left_forfeits(rig, game, view, seconds):
    ada, bo, cy, _ = duel(rig, game)
    rig.advance(seconds)
    ada.do(Leave())
    assert not cy.all(Finished)
    bo.do(Leave())
    rig.advance(10)
    assert (changes(cy), walkers(cy)) == ("Ada- Bo- Cy+ Di+", ["Ada", "Bo"])
    assert (cy.last(view).result.winner, cy.last(view).result.ending) == (1, "forfeit")
    assert len(result_of(rig.api.history.matches(None, "", None))) == 1


@pytest.mark.parametrize(
    ("away", "back", "gone"), [(20, False, []), (31, True, []), (31, False, ["Bo"])]
)
def test_in_fencing_a_long_drop_counts_as_walking_out_unless_they_return(rig, away, back, gone):
    ada, bo, *_ = duel(rig, "fencing", seconds=away, countdown_seconds=3)
    bo.cut()
    rig.advance(away)
    if back:
        assert rig.resume(bo).last(Stakes).rated
    rig.advance(3)
    assert walkers(ada) == gone


def test_a_hold_that_runs_out_is_a_walkout(rig):
    ada, bo, *_ = duel(rig)
    bo.cut()
    rig.advance(31)
    ada.do(Do("win"))
    assert walkers(ada) == ["Bo"]


def test_a_public_room_of_people_is_rated_and_takes_no_newcomer_until_the_end(rig):
    room = rig.open()
    (ada, _), cy = rig.guests("Ada Bo", room), rig.guest("Cy")
    ada.do(Do("begin"))
    assert (ada.last(Stakes), cy.do(Join(room.charter.id))) == (Stakes(True, ""), "reserved")
    ada.do(Do("finish"))
    assert (cy.do(Join(room.charter.id)), len(cy.last(Finished).ratings)) == ("", 2)


@pytest.mark.parametrize(
    ("opening", "rival", "why"),
    [
        (Open("toy", [], bots=3), True, "Bots are playing."),
        (Open("toy", [], private=True), True, "The room is private."),
        (Open("toy", []), False, "There are no rivals."),
    ],
)
def test_other_matches_are_unrated(rig, opening, rival, why):
    ada = rig.guest("Ada")
    ada.do(opening)
    if rival:
        rig.guest("Bo", room_of(rig, ada), key=ada.last(Entered).key)
    ada.do(Do("begin"), Do("win"))
    assert (ada.last(Stakes), ada.last(Finished).ratings) == (Stakes(False, why), [])
    profile = result_of(rig.api.history.player("Ada"))
    assert (profile["ratings"], len(profile["matches"])) == ([], 0 if opening.private else 1)


def test_an_uploaded_puzzle_is_unrated(rig):
    room = rig.open("fencing")
    ada, _ = rig.guests("Ada Bo", room)
    result_of(rig.api.upload(ada.welcome.token, room.charter.id, "mine.xd", XD.encode()))
    ada.do(Start())
    assert ada.last(Stakes) == Stakes(
        False, "The puzzle is not a fresh one, so somebody may know it."
    )


def test_a_result_and_its_ratings_are_written_together_or_not_at_all(rig, failures):
    ada, *_ = duel(rig)
    db = rig.database.connection
    db.execute("CREATE TRIGGER full BEFORE INSERT ON recordings BEGIN SELECT RAISE(FAIL, ''); END")
    ada.do(Do("win"))
    assert failures.pop().check(sqlite3.IntegrityError)
    assert db.execute("SELECT 1 FROM ratings UNION SELECT 1 FROM matches").fetchall() == []
    assert rig.core.people.players.online[ada.welcome.player].ratings == {}


def test_a_room_that_is_written_out_keeps_its_stakes(rig):
    ada, bo, *_ = duel(rig)
    bo.do(Leave())
    room = room_of(rig, ada)
    written = json.loads(json.dumps(snapshot.dump(room)))
    twin = snapshot.restore(replace(room.runtime, changed=lambda _: None), written)
    assert (twin.match.terms, twin.charter) == (room.match.terms, room.charter)
    assert twin.match.terms.absent == {bo.welcome.player}


SKILLS = st.tuples(st.floats(5, 60), st.floats(1, NEWCOMER.sigma))


@given(st.lists(st.tuples(SKILLS, st.booleans(), st.booleans()), min_size=2, max_size=16))
def test_a_win_never_costs_points_and_a_loss_never_earns_them(players):
    rows = [ScoreRow(n, "", False, "ab"[n % 2], 0, out) for n, (_, out, _) in enumerate(players, 1)]
    held = {
        n: Rating(mu, sigma, round(1000 + 40 * (mu - 3 * sigma)), 0, 0, listed=listed)
        for n, ((mu, sigma), _, listed) in enumerate(players, 1)
    }
    after = rated(rows, "a", held)
    for row in rows:
        change = after[row.player].points - held[row.player].points
        alone = all(other.walked_out for other in rows if other.team != row.team)
        won = (row.team == "a" or alone) and not row.walked_out
        assert (change >= 0 if won else change <= 0, after[row.player].wins) == (True, won)


def test_a_draw_leaves_equals_their_skill_and_brings_unequals_closer():
    draw = [ScoreRow(n, "", False, "ab"[n % 2], 1) for n in (1, 2)]
    equals = rated(draw, None, {})
    assert [rating.mu for rating in equals.values()] == pytest.approx([NEWCOMER.mu] * 2)
    unequals = rated(draw, None, {1: replace(NEWCOMER, mu=27)})
    assert NEWCOMER.mu < unequals[2].mu < unequals[1].mu < 27


def test_a_draw_in_which_nobody_scored_changes_no_rating(rig):
    ada, *_ = duel(rig, "fencing", seconds=1)
    rig.advance(5)
    assert (ada.last(Stakes).rated, changes(ada), rig.stored()[0].rated) == (True, "", False)


@pytest.mark.parametrize("leaves", [False, True])
def test_in_fencing_those_whose_rivals_have_all_dropped_win_whether_they_wait_or_go(rig, leaves):
    ada, bo, cy, di = duel(rig, "fencing", seconds=60)
    cy.cut(), di.cut()
    rig.advance(31)
    if leaves:
        ada.do(Leave()), bo.do(Leave())
    rig.advance(40)
    gains = {row.name: row.change > 0 for row in rig.stored()[0].scores}
    assert gains == {"Ada": True, "Bo": True, "Cy": False, "Di": False}
