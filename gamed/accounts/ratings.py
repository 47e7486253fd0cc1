"""What a match does to its players' ratings: openskill's Plackett-Luce model, by its weight."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from openskill.models import PlackettLuce

from gamed.accounts.placings import placings
from gamed.accounts.weights import Contender, Rules, credit, weight
from storage.matches import Match, ScoreRow
from storage.rating_steps import Step
from storage.ratings import Rating
from storage.rivals import Rival

_MODEL = PlackettLuce(limit_sigma=True)  # Or a win could cost points, by adding doubt.
_FIRST_POINTS, _POINTS_PER_SKILL, _MOST_POINTS = 1000, 40, 2**15 - 1

NEWCOMER = Rating(_MODEL.mu, _MODEL.sigma, _FIRST_POINTS, matches=0, wins=0)


def rerate(
    match: Match, contenders: Sequence[Contender], rules: Rules
) -> dict[int, tuple[Rating, list[Rival]]]:
    """
    Gives each player's new rating, by their team's place, and the rivals to remember. Someone who
    walked out is rated as if their team had come last, and in full. A team left alone wins.
    """
    teams: dict[str, list[Contender]] = {}
    for one in contenders:
        teams.setdefault(one.row.team, []).append(one)
    winner = _winner(match, [one.row for one in contenders])
    places = placings(replace(match, winner=winner))

    def rate(own: Contender) -> tuple[Rating, list[Rival]]:
        ranks = dict(places)
        rivals = [one for one in contenders if one.row.team != own.row.team]
        if own.row.walked_out:
            ranks[own.row.team] = len(places) + 1
        mu, sigma = _modelled(teams, ranks, own)
        share = 1 if own.row.walked_out else weight(own, rivals, rules, match.finished_at)
        if not own.rating.listed:
            share = max(share, _newcomers_share(own.rating, mu, sigma, rules))
        rating, met = credit(own, rivals, rules, match.finished_at)
        mu = rating.mu + share * (mu - rating.mu)
        sigma = rating.sigma + share * (sigma - rating.sigma)
        points = _shown(mu, sigma)
        won = own.row.team == winner and not own.row.walked_out
        matches, wins = rating.matches + 1, rating.wins + won
        return replace(rating, mu=mu, sigma=sigma, points=points, matches=matches, wins=wins), met

    return {one.player: rate(one) for one in contenders}


def step_between(old: Rating, new: Rating, met: Sequence[Rival]) -> Step:
    rivals = [rival.player for rival in met]
    return Step(new.mu - old.mu, new.sigma - old.sigma, new.wins > old.wins, rivals)


def guessed_step(match: Match, row: ScoreRow) -> Step:
    """For a match of which only the change in points was stored."""
    people = [one for one in match.scores if not one.bot]
    won = row.team == _winner(match, people) and not row.walked_out
    rivals = [one for one in people if one.team != row.team and not one.walked_out]
    met = [] if row.walked_out else [one.player or 0 for one in rivals]
    return Step((row.change or 0) / _POINTS_PER_SKILL, 0, won, met)


def taken_back(rating: Rating, step: Step) -> Rating:
    mu, sigma = rating.mu - step.mu, rating.sigma - step.sigma
    matches, wins = rating.matches - 1, max(0, rating.wins - step.won)
    return replace(rating, mu=mu, sigma=sigma, points=_shown(mu, sigma), matches=matches, wins=wins)


def _winner(match: Match, people: Sequence[ScoreRow]) -> str | None:
    stayed = {row.team for row in people if not row.walked_out}
    return min(stayed) if len(stayed) == 1 else match.winner


def _shown(mu: float, sigma: float) -> int:
    return min(max(0, round(_points(mu, sigma))), _MOST_POINTS)


def _modelled(
    teams: Mapping[str, list[Contender]], ranks: Mapping[str, int], own: Contender
) -> tuple[float, float]:
    skills = [[_MODEL.rating(c.rating.mu, c.rating.sigma) for c in team] for team in teams.values()]
    outcome = dict(zip(teams, _MODEL.rate(skills, [ranks[team] for team in teams]), strict=True))
    skill = outcome[own.row.team][teams[own.row.team].index(own)]
    return skill.mu, skill.sigma


def _newcomers_share(old: Rating, mu: float, sigma: float, rules: Rules) -> float:
    """Any match moves a newcomer: down in full, and up by less as they near `newcomer_points`."""
    before = _points(old.mu, old.sigma)
    if (gain := _points(mu, sigma) - before) <= 0:
        return 1
    return min(
        1, (rules.newcomer_points - before) / max(rules.newcomer_points - _FIRST_POINTS, gain)
    )


def _points(mu: float, sigma: float) -> float:
    return _FIRST_POINTS + _POINTS_PER_SKILL * (mu - 3 * sigma)
