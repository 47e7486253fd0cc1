"""What a match does to its players' ratings: openskill's Plackett-Luce model, by its weight."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from openskill.models import PlackettLuce

from gamed.accounts.placings import placings
from gamed.accounts.weights import Contender, Rules, credit, is_beside, weight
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
    Gives each player's new rating, and the rivals to remember. It is the mean of a duel with each
    other team, so that one which counts for nothing adds nothing. The better place wins a duel.
    Someone who walked out loses each, and in full. A team left alone wins.
    """
    teams: dict[str, list[Contender]] = {}
    for one in contenders:
        teams.setdefault(one.row.team, []).append(one)
    winner = _winner(match, [one.row for one in contenders])
    places = placings(replace(match, winner=winner))

    def duel(own: Contender, team: str, thrown: bool) -> tuple[float, float]:
        old, rivals = own.rating, teams[team]
        place = len(places) + 1 if own.row.walked_out else places[own.row.team]
        mu, sigma = _modelled(own, [teams[own.row.team], rivals], [place, places[team]])
        share = 0 if thrown else weight(own, rivals, rules, match.finished_at)
        if own.row.walked_out:
            share = 1
        elif not old.listed:
            share = max(share, _newcomers_share(old, mu, sigma, rules))
        return old.mu + share * (mu - old.mu), old.sigma + share * (sigma - old.sigma)

    def rate(own: Contender) -> tuple[Rating, list[Rival]]:
        rivals = [one for one in contenders if one.row.team != own.row.team]
        thrown = is_beside(own, rivals)
        duels = [duel(own, team, thrown) for team in teams if team != own.row.team]
        mu, sigma = map(fmean, zip(*duels, strict=True))
        rating, met = credit(own, rivals, rules, match.finished_at)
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
    own: Contender, teams: list[list[Contender]], ranks: list[float]
) -> tuple[float, float]:
    """Their own team is the first."""
    skills = [[_MODEL.rating(c.rating.mu, c.rating.sigma) for c in team] for team in teams]
    skill = _MODEL.rate(skills, ranks)[0][teams[0].index(own)]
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
