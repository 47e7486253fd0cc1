"""What a match does to its players' ratings: openskill's Plackett-Luce model."""

from collections.abc import Mapping
from dataclasses import replace

from openskill.models import PlackettLuce

from storage.matches import Match, ScoreRow
from storage.ratings import Rating

_MODEL = PlackettLuce(limit_sigma=True)  # Or a win could cost points, by adding doubt.
_FIRST_POINTS, _POINTS_PER_SKILL, _MOST_POINTS = 1000, 40, 2**15 - 1

NEWCOMER = Rating(_MODEL.mu, _MODEL.sigma, _FIRST_POINTS, matches=0, wins=0)


def rerate(match: Match, held: Mapping[int, Rating]) -> tuple[Match, dict[int, Rating]]:
    """Someone who walked out is rated as if their team had come last. A team left alone wins."""
    rows = {row.player: row for row in match.scores if row.player}
    before = {player: held.get(player, NEWCOMER) for player in rows}
    teams: dict[str, dict[int, Rating]] = {}
    for player, row in rows.items():
        teams.setdefault(row.team, {})[player] = before[player]
    stayed = {row.team for row in rows.values() if not row.walked_out}
    winner = min(stayed) if len(stayed) == 1 else match.winner
    ranks = {team: int(team != winner) for team in teams}
    after = {
        player: _rated(teams, ranks | {row.team: 2} if row.walked_out else ranks, row)
        for player, row in rows.items()
    }
    scores = [
        replace(row, rating=after[p].points, change=after[p].points - before[p].points)
        if (p := row.player)
        else row
        for row in match.scores
    ]
    return replace(match, scores=scores), after


def _rated(teams: dict[str, dict[int, Rating]], ranks: dict[str, int], row: ScoreRow) -> Rating:
    assert row.player
    skills = [[_MODEL.rating(r.mu, r.sigma) for r in team.values()] for team in teams.values()]
    outcome = dict(zip(teams, _MODEL.rate(skills, [ranks[team] for team in teams]), strict=True))
    skill = dict(zip(teams[row.team], outcome[row.team], strict=True))[row.player]
    old = teams[row.team][row.player]
    points = min(max(0, round(_FIRST_POINTS + _POINTS_PER_SKILL * skill.ordinal())), _MOST_POINTS)
    return Rating(skill.mu, skill.sigma, points, old.matches + 1, old.wins + (ranks[row.team] == 0))
