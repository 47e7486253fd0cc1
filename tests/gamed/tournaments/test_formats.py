"""The rules that docs/tournament-rules.md states, by example."""

from dataclasses import replace

import pytest

from gamed.tournaments.formats import Arena, Knockout, RoundRobin, Swiss
from gamed.tournaments.formats.records import GameResult, Outcome, Pairing, Progress
from protocols.refusal import Refusal


def won(winner, loser, scores=(1, 0)):
    return Pairing((winner, loser), (GameResult(winner, scores),))


def seeded(size):
    return Progress(tuple(range(1, size + 1)))


def paired(format_, progress):
    return progress.with_round(format_.next_round(progress))


def played(format_, progress, winner=min):
    round_ = format_.next_round(progress)
    return progress.with_round(
        tuple(p if format_.outcome(p) else p.played(GameResult(winner(p.teams))) for p in round_)
    )


def teams(round_):
    return [pairing.teams for pairing in round_]


def order(format_, progress):
    return [row.team for row in format_.standings(progress)]


@pytest.mark.parametrize(
    ("format_", "winners", "scores", "outcome"),
    [
        (Knockout(best_of=3), [2, 2], (0, 0), Outcome(2, "games")),
        (Knockout(best_of=3), [1, 2, 1], (0, 0), Outcome(1, "games")),
        (Knockout(best_of=3), [2, None, None], (0, 0), Outcome(2, "games")),
        (Knockout(), [None, 2], (0, 0), Outcome(2, "games")),
        (Knockout(best_of=3), [1, 2, None, None], (3, 4), Outcome(2, "score")),
        (Knockout(), [None, None], (0, 0), Outcome(1, "seed")),
        (Swiss(), [None], (0, 0), Outcome(None, "games")),
        (RoundRobin(best_of=2), [1, 2], (0, 0), Outcome(None, "games")),
    ],
)
def test_a_pairing_is_decided_by_its_last_game_and_no_sooner(format_, winners, scores, outcome):
    pairing = Pairing((1, 2))
    for winner in winners:
        assert format_.outcome(pairing) is None
        pairing = pairing.played(GameResult(winner, scores))
    assert format_.outcome(pairing) == outcome


def test_the_whole_bracket_can_be_drawn_before_it_is_played():
    format_ = Knockout(third_place_match=True)
    assert [[slot.teams for slot in r] for r in format_.bracket(paired(format_, seeded(5)))] == [
        [(1, None), (4, 5), (2, None), (3, None)],
        [(1, None), (2, 3)],
        [(None, None), (None, None)],
    ]


def test_third_place_goes_by_a_match_or_else_by_the_tie_breaks():
    for format_, podium in ((Knockout(), [2, 1, 3]), (Knockout(third_place_match=True), [2, 1, 4])):
        progress = played(format_, played(format_, seeded(4)), winner=max)
        assert format_.is_over(progress)
        assert order(format_, progress)[:3] == podium


def test_a_corrected_winner_takes_the_place_in_the_next_round_until_that_has_begun():
    format_ = Knockout()
    progress = paired(format_, played(format_, seeded(8)))
    upset = progress.rounds[0][0].corrected(8)
    assert teams(format_.revised(progress, 0, 0, upset, {2, 3}).rounds[1]) == [(4, 8), (2, 3)]
    finished = progress.with_pairing(1, 0, won(1, 4))
    for state, playing in ((progress, {1, 4}), (finished, ())):
        with pytest.raises(Refusal, match="has begun"):
            format_.revised(state, 0, 0, upset, playing)
    assert format_.revised(finished, 0, 0, upset.corrected(1), ()).rounds[1] == finished.rounds[1]


def test_a_double_forfeit_gives_the_next_rival_a_bye_and_can_be_undone():
    format_ = Knockout()
    progress = played(format_, seeded(4))
    progress = paired(format_, progress.with_pairing(0, 0, Pairing((1, 4)).forfeited({1, 4})))
    assert teams(progress.rounds[1]) == [(2,)]
    assert format_.is_over(progress)
    undone = format_.revised(progress, 0, 0, progress.rounds[0][0].corrected(4), ())
    assert teams(format_.undecided(undone)) == [(2, 4)]


@pytest.mark.parametrize(
    ("index", "change", "cause"),
    [
        (0, lambda pairing: pairing.corrected(1), "bye"),
        (1, lambda pairing: pairing.corrected(1), "one of the two"),
        (1, lambda pairing: pairing.corrected(None), "no draws"),
        (1, Pairing.replayed, "too late"),
    ],
)
def test_a_wrong_correction_names_its_cause(index, change, cause):
    progress = paired(Knockout(), played(Knockout(), seeded(3)))
    with pytest.raises(Refusal, match=cause):
        Knockout().revised(progress, 0, index, change(progress.rounds[0][index]), ())


def test_a_late_correction_in_swiss_changes_the_table_and_no_pairing():
    swiss = Swiss()
    progress = played(swiss, played(swiss, seeded(4)))
    revised = swiss.revised(progress, 0, 0, progress.rounds[0][0].corrected(None), ())
    assert revised.rounds[1] == progress.rounds[1]
    assert [(row.team, row.points, row.draws) for row in swiss.standings(revised)][:2] == [
        (1, 1.5, 1),
        (3, 1.5, 1),
    ]
    assert not swiss.is_over(swiss.revised(progress, 1, 0, progress.rounds[1][0].replayed(), ()))


def test_swiss_pairs_the_upper_half_of_a_group_with_the_lower_and_rests_the_last():
    assert teams(Swiss().next_round(seeded(9))) == [(1, 5), (2, 6), (3, 7), (4, 8), (9,)]
    second = Swiss().next_round(played(Swiss(), seeded(8)))
    assert teams(second) == [(3, 1), (4, 2), (7, 5), (8, 6)]
    assert Swiss().next_round(paired(Swiss(), seeded(8))) == ()


def test_tie_breaks():
    rounds = (
        (won(2, 1), won(3, 4, (9, 0))),
        (won(1, 3), won(4, 2)),
        (won(1, 4, (5, 0)), won(2, 3)),
    )
    progress = replace(seeded(4), rounds=rounds)
    assert [(row.team, row.points, row.tiebreaks) for row in RoundRobin().standings(progress)] == [
        (2, 2, (1, 3, 1)),
        (1, 2, (0, 2, 5)),
        (3, 1, (1, 1, 7)),
        (4, 1, (0, 2, -13)),
    ]
    assert [row.tiebreaks[0] for row in Swiss().standings(progress)] == [4, 4, 5, 5]
    assert order(Swiss(), progress) == [2, 1, 4, 3]


def test_an_arena_pairs_near_ranks_and_leaves_out_the_last_to_come_free():
    progress = seeded(5).with_round((won(1, 2), won(4, 3)))
    waits = {1: 5, 2: 5, 3: 5, 4: 5, 5: 1}
    assert teams(Arena().next_round(progress, waits)) == [(1, 4), (2, 3)]
    assert teams(Arena().next_round(progress, waits | {5: 9, 2: 0})) == [(1, 4), (5, 3)]


def test_an_arena_repeats_a_pairing_only_when_nobody_else_comes():
    arena, progress = Arena(), seeded(4).with_round((won(1, 2), Pairing((3, 4))))
    assert arena.next_round(progress, {1: 29, 2: 29}) == ()
    assert teams(arena.next_round(progress, {1: 30, 2: 30})) == [(1, 2)]
    assert teams(arena.next_round(seeded(2).with_round((won(1, 2),)), {1: 0, 2: 0})) == [(1, 2)]


def test_an_arena_ends_when_the_time_is_up_and_its_matches_have_ended():
    arena = Arena()
    progress = replace(seeded(4), rounds=((Pairing((3, 4)),), (won(1, 2),)), time_up=True)
    assert arena.next_round(progress, {1: 99, 2: 99}) == ()
    assert not arena.is_over(progress)
    assert arena.is_over(progress.with_pairing(0, 0, won(3, 4)))
