"""How a player leaves a tournament: by choice, by the director's, by a ban or by an erasure."""

from collections.abc import Container
from dataclasses import replace

from gamed.text import folded
from gamed.tournaments.rules.entering import own_place
from gamed.tournaments.rules.rounds import cancelled, settled
from gamed.tournaments.rules.state import Place, Team, Tournament
from protocols.refusal import Refusal
from storage.players import DELETED


def withdraw(event: Tournament, player: int, whole_team: bool) -> Tournament:
    event.check_state("signup", "running")
    team, place = own_place(event, player)
    if place.gone:
        return event
    if whole_team and any(one.listed for one in team.places):  # Its captain may be anyone.
        if team.players != [player]:
            raise Refusal("no_rights", "In a team from the list, each member leaves alone.")
        whole_team = False
    if whole_team and team.players[0] != player:
        raise Refusal("no_rights", "Only its captain can withdraw a whole team.")
    if team.id not in event.progress.seeds:
        return event.without_teams(team) if whole_team else vacated(event, team, place)
    going = [one for one in team.members if one.player] if whole_team else [place]
    return _gone(event, team, going)


def vacated(event: Tournament, team: Team, place: Place) -> Tournament:
    """A listed place is free again, and any other goes. A team that has played keeps its record."""
    seeded = team.id in event.progress.seeds
    if place.player and place.listed and (team.name or not seeded):
        team = team.with_place(replace(place, player=None))
        return event.with_teams(replace(team, checked_in=seeded or bool(team.players)))
    if seeded and place.player:
        return _gone(event, team, [place])
    team = replace(team, places=tuple(one for one in team.places if one != place))
    return event.with_teams(team) if team.places or seeded else event.without_teams(team)


def expelled(event: Tournament, player: int, erased: bool) -> Tournament:
    """They are banned or `erased`. Without its director, a tournament goes on by the clock."""
    for team in event.teams.values() if erased else ():
        for place in (one for one in team.places if one.player == player and one.listed):
            event = event.with_teams(team.with_place(replace(place, listed="")))
    if event.is_open and event.place_of(player):
        event = withdraw(event, player, whole_team=False)
    if event.director != player:
        return event
    event = replace(event, director=None)
    if not event.is_open:
        return event
    if event.state == "signup" and not event.starts_at:
        return cancelled(event, None, "Its director has gone, so it is cancelled.")
    plan = event.plan.model_copy(update={"by_hand": False, "admit": False})
    event = replace(event, plan=plan, paused=False)
    return event.logged(None, "director_gone", "Its director has gone. It goes on by the clock.")


def unlisted(event: Tournament, erased: Container[str]) -> Tournament:
    """Those names, which are folded, were of accounts that have been erased."""
    for number, team in event.teams.items():
        for place in (one for one in team.places if one.listed and folded(one.listed) in erased):
            event = event.with_teams(event.teams[number].with_place(replace(place, listed=DELETED)))
    return event


def _gone(event: Tournament, team: Team, places: list[Place]) -> Tournament:
    for place in places:
        team = team.with_place(replace(place, gone=True))
    if team.players:
        return event.with_teams(team)
    event = event.with_teams(replace(team, left="withdrawn"))
    return settled(event.logged(None, "withdraw", "{0} withdrew.", [team.id]))
