"""The field of teams: its bounds, its bots, its list, and the teams made of those who are alone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, islice

from gamed.text import folded
from gamed.tournaments.rules.state import Place, Team, Tournament
from gamed.tournaments.team_list import ListedTeam
from gamed.tournaments.team_making import make_teams, team_names
from protocols.refusal import Refusal


def entries(event: Tournament) -> list[Team]:
    """Those who are in, or may yet be."""
    return [team for team in event.teams.values() if not team.left]


def check_size(event: Tournament) -> Tournament:
    """As many again may wait to be admitted."""
    most, teams = event.plan.most_teams, [t for t in event.teams.values() if t.left != "removed"]
    seeded = sum(event.teams[team].left == "removed" for team in event.progress.seeds)
    if event.field_size([team for team in teams if team.admitted]) + seeded > most:
        raise Refusal("tournament_full", f"This tournament takes at most {most} teams.")
    if event.field_size([team for team in teams if not team.admitted]) > most:
        raise Refusal("tournament_full", "Too many teams are waiting to be admitted.")
    return event


def without_old_removals(event: Tournament) -> Tournament:
    """Of those that were removed before they played, as many are kept as it takes teams."""
    seeds = set(event.progress.seeds)
    removed = [t for t in event.teams.values() if t.left == "removed" and t.id not in seeds]
    return event.without_teams(*removed[: -event.plan.most_teams])


def taken_names(event: Tournament) -> set[str]:
    """Folded. A team that was removed before it played has freed its name."""
    seeds = set(event.progress.seeds)
    return {
        folded(t.name) for t in event.teams.values() if t.name and (t.id in seeds or not t.left)
    }


def check_name(event: Tournament, name: str) -> None:
    if folded(name) in taken_names(event):
        raise Refusal("name_taken", f'A team is already called "{name}".')


def with_bots(event: Tournament, teams: int) -> Tournament:
    names, ids = islice(team_names(taken_names(event), bots=True), teams), _ids(event)
    bots = [Team(next(ids), name, bots=True, checked_in=True) for name in names]
    return _with_new(event, bots, ids)


def with_list(event: Tournament, rows: Sequence[ListedTeam]) -> Tournament:
    """Each name is a place that somebody may take up."""
    taken, ids, teams = taken_names(event), _ids(event), []
    listed = {folded(p.listed) for team in entries(event) for p in team.places if p.listed}
    for row in rows:
        people, name = row.members + row.substitutes, row.name or ""
        if folded(name) in taken:
            raise Refusal("bad_list", f'Row {row.row}: A team is already called "{name}".')
        for twin in (one for one in people if folded(one) in listed):
            raise Refusal("bad_list", f'Row {row.row}: "{twin}" is already on the list.')
        if event.plan.team_size == len(people) == 1 and folded(name) == folded(people[0]):
            name = ""
        number = next(ids)
        teams.append(Team(number, name, tuple(Place(next(ids), listed=one) for one in people)))
    return check_size(_with_new(event, teams, ids))


def with_made_teams(event: Tournament) -> Tournament:
    """Those who are ready and alone. Bots fill the seats of the last team, if it is short."""
    alone = [team for team in event.teams.values() if not team.name and event.is_ready(team)]
    if event.plan.team_size == 1 or not alone:
        return event
    places = {team.players[0]: team.members[0] for team in alone}
    made = make_teams({player: p.rating for player, p in places.items()}, event.plan.team_size)
    names, ids = team_names(taken_names(event)), _ids(event)
    teams = [
        Team(next(ids), next(names), tuple(places[one] for one in players), checked_in=True)
        for players in filter(None, (*made.teams, made.left_over))
    ]
    return _with_new(event.without_teams(*alone), teams, ids)


def _ids(event: Tournament) -> Iterator[int]:
    return count(event.last_id + 1)


def _with_new(event: Tournament, teams: list[Team], ids: Iterator[int]) -> Tournament:
    return replace(event.with_teams(*teams), last_id=next(ids) - 1)
