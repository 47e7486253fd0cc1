"""Whole events for every field from 2 to 65 teams, with seeded results and withdrawals."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations
from random import Random

import pytest

from gamed.state import dumped, loaded
from gamed.tournaments.formats import Arena, Knockout, RoundRobin, Swiss
from gamed.tournaments.formats.records import GameResult, Progress

FIELDS = range(2, 66)


def field(size):
    """Ids that say nothing of the seeding, and include 0."""
    return Progress(tuple(Random(size).sample(range(size), size)))


def play(format_, progress, withdrawals=0, winner=None, before=lambda progress, round_: None):
    """Plays to the end. `before` sees each round as it is paired."""
    random = Random(len(progress.seeds) + withdrawals)
    count = format_.round_count(len(progress.seeds))
    leavers = [(random.randrange(count), t) for t in random.sample(progress.seeds, withdrawals)]
    while not format_.is_over(progress):
        round_, decided = format_.next_round(progress), []
        teams = [team for pairing in round_ for team in pairing.teams]
        assert len(teams) == len(set(teams)) > 0
        assert all(each.ruling for each in round_ if progress.withdrawn.intersection(each.teams))
        before(progress, round_)
        gone = {team for when, team in leavers if when == len(progress.rounds)}
        for pairing in round_:
            if not format_.outcome(pairing) and random.random() < 0.5:
                pairing = pairing.forfeited(gone)
            while not format_.outcome(pairing):
                won = winner(pairing.teams) if winner else random.choice([*pairing.teams, None])
                pairing = pairing.played(GameResult(won, (random.randrange(3), 1)))
            decided.append(pairing)
        progress = replace(progress.with_round(tuple(decided)), withdrawn=progress.withdrawn | gone)
    assert len(progress.rounds) <= count
    assert format_.next_round(progress) == ()
    table = format_.standings(progress)
    assert [row.rank for row in table] == list(range(1, len(progress.seeds) + 1))
    assert {row.team for row in table} == set(progress.seeds)
    return progress


def meetings(progress):
    return Counter(frozenset(each.teams) for each in progress.pairings if len(each.teams) == 2)


def byes(progress):
    return Counter(each.teams[0] for each in progress.pairings if len(each.teams) == 1)


def can_pair_afresh(teams, met):
    """By trying every way, which shares nothing with the matching."""

    @cache
    def search(left):
        return not left or any(
            frozenset((left[0], left[at])) not in met and search(left[1:at] + left[at + 1 :])
            for at in range(1, len(left))
        )

    return search(tuple(teams))


def check_swiss_round(progress, round_):
    teams, met, rested = progress.remaining, meetings(progress), byes(progress)
    assert sorted(team for each in round_ for team in each.teams) == sorted(teams)
    due = [team for team in teams if rested[team] == min(rested[each] for each in teams)]
    resting = [each.teams[0] for each in round_ if len(each.teams) == 1]
    assert len(resting) == len(teams) % 2
    assert set(resting) <= set(due)
    if any(frozenset(each.teams) in met for each in round_):
        for bye in due if resting else [None]:
            assert not can_pair_afresh([team for team in teams if team != bye], met)


@pytest.mark.parametrize("size", FIELDS)
def test_in_a_round_robin_all_who_stay_meet_once_and_nobody_rests_twice(size):
    for withdrawals in (0, 1, size // 2) if size < 18 else (size // 4,):
        progress = play(RoundRobin(), field(size), withdrawals)
        met, rested = meetings(progress), byes(progress)
        assert set(met.values()) == {1}
        assert all(frozenset(pair) in met for pair in combinations(progress.remaining, 2))
        assert set(rested.values()) <= {1}
        if not withdrawals:
            assert len(rested) == size * (size % 2)
            assert frozenset(progress.seeds[:2]) in {
                frozenset(p.teams) for p in progress.rounds[-1]
            }


@pytest.mark.parametrize("size", FIELDS)
def test_swiss_repeats_no_meeting_and_no_bye_that_it_can_avoid(size):
    swiss = Swiss(rounds=size + 2 if size <= 16 else None)
    for withdrawals in (0, size // 4 + 1):
        play(swiss, field(size), withdrawals, before=check_swiss_round)


def test_swiss_looks_far_along_the_table_for_a_new_rival():
    progress = play(Swiss(rounds=31), field(30), winner=min, before=check_swiss_round)
    assert max(meetings(progress).values()) > 1


@pytest.mark.parametrize("size", range(3, 9))
def test_a_small_swiss_event_does_not_pair_itself_into_a_corner(size):
    for seed in range(5):
        format_ = Swiss(rounds=size - 1 + size % 2)
        progress = play(format_, field(size), winner=Random(seed).choice)
        assert set(meetings(progress).values()) == {1}


@pytest.mark.parametrize("size", FIELDS)
def test_in_a_knockout_the_top_seeds_have_the_byes_and_meet_last(size):
    seeds = field(size).seeds
    progress = play(Knockout(), field(size), winner=lambda teams: min(teams, key=seeds.index))
    assert byes(progress) == Counter(seeds[: 2 ** len(progress.rounds) - size])
    assert sum(meetings(progress).values()) == size - 1
    for left, round_ in enumerate(reversed(progress.rounds), 1):
        assert {team for each in round_ for team in each.teams} == set(seeds[: 2**left])
    assert [row.team for row in Knockout().standings(progress)][:2] == list(seeds[:2])


@pytest.mark.parametrize("size", FIELDS)
def test_in_a_knockout_exactly_the_winners_go_on(size):
    format_ = Knockout(best_of=1 + size % 3)

    def check(progress, round_):
        if progress.rounds:
            winners = {format_.outcome(each).winner for each in progress.rounds[-1]} - {None}
            assert {team for each in round_ for team in each.teams} == winners

    for withdrawals in (size // 3, size):
        progress = play(format_, field(size), withdrawals, before=check)
        assert loaded(Progress, dumped(progress)) == progress
        if (champion := format_.outcome(progress.rounds[-1][0]).winner) is not None:
            assert format_.standings(progress)[0].team == champion
    play(Knockout(third_place_match=True), field(size), size // 2)


@pytest.mark.parametrize("size", FIELDS)
def test_an_arena_pairs_only_the_free_and_leaves_few_of_them_waiting(size):
    arena, progress, random = Arena(), field(size), Random(size)
    latest = {}
    for step in range(6):
        busy = {team for each in arena.undecided(progress) for team in each.teams}
        free = set(progress.remaining) - busy
        round_ = arena.next_round(progress, dict.fromkeys(progress.seeds, 0))
        teams = [team for each in round_ for team in each.teams]
        assert len(teams) == len(set(teams))
        assert set(teams) <= free
        if len(free) > 5:
            assert len(teams) >= len(free) - 1
            assert all(latest.get(each.teams[0]) != set(each.teams) for each in round_)
        latest |= {team: set(each.teams) for each in round_ for team in each.teams}
        rounds = tuple(
            tuple(
                each.played(GameResult(random.choice(each.teams)))
                if not each.games and random.random() < 0.6
                else each
                for each in batch
            )
            for batch in (*progress.rounds, round_)
        )
        gone = progress.withdrawn | {random.choice(progress.seeds)}
        progress = Progress((*progress.seeds, 100 + step), gone, rounds)
