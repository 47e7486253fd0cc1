"""The order in which a match's teams finished."""

from storage.matches import Match


def placings(match: Match) -> dict[str, int]:
    """
    Each team's place, from 1, which equals share. The winner is first, and the rest follow by their
    scores. With no winner, the best two share the first place. Teams that gave up are last.
    """
    scores = {row.team: _score(match, row.team) for row in match.scores}
    stayed = {team: score for team, score in scores.items() if not _gave_up(match, team)}
    if match.winner not in stayed and len(stayed) > 1:
        second = sorted(stayed.values())[-2]
        stayed = {team: min(score, second) for team, score in stayed.items()}
    merits = dict.fromkeys(scores, (0, 0))
    merits |= {team: (1 + (team == match.winner), score) for team, score in stayed.items()}
    return {team: 1 + sum(one > own for one in merits.values()) for team, own in merits.items()}


def _score(match: Match, team: str) -> int:
    return match.headline.scores.get(team, sum(r.score for r in match.scores if r.team == team))


def _gave_up(match: Match, team: str) -> bool:
    """Whether it resigned, or all its people walked out."""
    left = [row.walked_out for row in match.scores if row.team == team and not row.bot]
    return team in (match.conceded, *match.retired) or (any(left) and all(left))
