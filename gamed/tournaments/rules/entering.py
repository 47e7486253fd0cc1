"""How a player enters a tournament, and checks in."""

from dataclasses import dataclass, replace

from gamed.text import folded
from gamed.tournaments.rules import field
from gamed.tournaments.rules.rounds import settled
from gamed.tournaments.rules.state import Names, Place, Team, Tournament, is_key, no_tournament
from protocols.refusal import Refusal


@dataclass(frozen=True)
class Person:
    """Someone who enters, with their rating in the tournament's game."""

    id: int
    name: str
    rating: int


def sign_up(event: Tournament, person: Person, key: str, name: str, names: Names) -> Tournament:
    _check_key(event, key)
    _check_entry(event, person)
    if folded(name) == folded(person.name):  # It would outlast their account.
        if event.plan.team_size > 1:
            raise Refusal("bad_name", "A team needs a name other than your own.")
        name = ""
    if name and folded(name) in map(folded, names.values()):
        raise Refusal("name_taken", f'Somebody in this tournament is called "{name}".')
    field.check_name(event, name or person.name * (event.plan.team_size == 1))
    vetted = event.plan.admit or event.place_of(person.id)  # They have been removed before.
    team = Team(
        event.last_id + 1,
        name,
        (Place(event.last_id + 2, person.id, rating=person.rating),),
        admitted=not vetted or person.id == event.director,
        checked_in=event.check_in or event.state == "running",
    )
    return settled(field.check_size(replace(event.with_teams(team), last_id=event.last_id + 2)))


def join(event: Tournament, person: Person, team_key: str) -> Tournament:
    """A listed place comes first: one in their name, or any if no other can be added."""
    number = team_key.partition("-")[0]
    team = event.teams.get(int(number)) if number.isdecimal() and len(number) < 10 else None
    if not (team and team.name and is_key(team_key, event.team_key(team))):
        raise no_tournament()
    free = [place for place in team.members if not place.player]
    own = [place for place in free if folded(place.listed) == folded(person.name)]
    full = len(team.members) >= event.plan.team_size + event.plan.substitutes
    paired = any(team.id in pairing.teams for pairing in event.progress.pairings)
    if own or (free and (full or paired)):
        return _take(event, person, team, (own or free)[0])
    _check_team(event, person, team)
    if paired:
        raise Refusal("out_of_turn", "That team has been paired, so its members are fixed.")
    if full:
        raise Refusal("team_full", "That team has all its members and substitutes.")
    place = Place(event.last_id + 1, person.id, rating=person.rating)
    team = replace(team, places=(*team.places, place), checked_in=team.checked_in or event.check_in)
    return settled(replace(event.with_teams(team), last_id=place.id))


def take_place(event: Tournament, person: Person, key: str, number: int) -> Tournament:
    """After the start, or if entries are admitted, one in another name needs somebody's consent."""
    _check_key(event, key)
    team, place = place_numbered(event, number)
    if place.player:
        raise Refusal("place_taken", "Somebody has taken that place. The director can free it.")
    own = folded(place.listed) == folded(person.name) or person.id == event.director
    if not own and (event.plan.admit or event.state == "running"):
        if team.players:
            detail = "That place is in another name. Ask a team-mate for the team's link."
            raise Refusal("no_rights", detail)
        if event.plan.admit and team.id not in event.progress.seeds:
            team = replace(team, admitted=False)
    return _take(event, person, team, place)


def check_in(event: Tournament, player: int) -> Tournament:
    team, place = own_place(event, player)
    if team.left == "removed" or (place.gone and not team.left):
        raise Refusal("no_team", "You are no longer in that team.")
    if event.is_ready(team) and team.checked_in:
        return event
    if team.left or team.id not in event.progress.seeds:
        _check_takes_entries(event)
    if event.state == "signup" and not event.check_in:
        raise Refusal("out_of_turn", "The check-in has not opened. You will be told if it does.")
    team = replace(team.with_place(replace(place, gone=False)), checked_in=True, left=None)
    return settled(event.with_teams(team))


def own_place(event: Tournament, player: int) -> tuple[Team, Place]:
    if found := event.place_of(player):
        return found
    raise Refusal("no_team", "You have not entered that tournament.")


def place_numbered(event: Tournament, number: int) -> tuple[Team, Place]:
    for team in event.teams.values():
        for place in team.members:
            if place.id == number:
                return team, place
    raise Refusal("no_place", "That place is no longer there.")


def _take(event: Tournament, person: Person, team: Team, place: Place) -> Tournament:
    _check_team(event, person, team)
    team = team.with_place(replace(place, player=person.id, rating=person.rating))
    return settled(event.with_teams(replace(team, checked_in=True)))


def _check_key(event: Tournament, key: str) -> None:
    event.check_visible(key)
    if event.key and not is_key(key, event.key):
        raise Refusal("no_rights", "That link is for watching. Ask the director for the other.")


def _check_entry(event: Tournament, person: Person) -> None:
    _check_takes_entries(event)
    _check_new(event, person)


def _check_team(event: Tournament, person: Person, team: Team) -> None:
    event.check_state("signup", "running")
    if team.left:
        raise Refusal("no_team", "That team is no longer in the tournament.")
    if team.id not in event.progress.seeds:
        _check_takes_entries(event)
    _check_new(event, person)


def _check_takes_entries(event: Tournament) -> None:
    if not event.takes_entries:
        event.check_state("running")
        raise Refusal("out_of_turn", "This tournament has started, and takes no more teams.")


def _check_new(event: Tournament, person: Person) -> None:
    """Once it has started, nobody changes teams."""
    if (found := event.place_of(person.id)) and not found[1].gone:
        raise Refusal("entered", "You have already entered this tournament.")
    seeds = (event.teams[team] for team in event.progress.seeds)
    if any(place.player == person.id for team in seeds for place in team.places):
        raise Refusal("entered", "You have played in this tournament, so you cannot enter again.")
