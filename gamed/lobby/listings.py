"""The lobby's lists of people and of teams."""

from typing import Any

from twisted.internet.interfaces import IReactorTime

from gamed.lobby.paging import Follower, Pages, last_page, page_of
from gamed.lobby.presence import Presence
from gamed.lobby.teams import Team, Teams
from protocols import lobby

_Shelf = tuple[bool, str]  # Formed or with room, and a game or "" for all.


class Listings:
    """The pages of people and of teams."""

    def __init__(self, clock: IReactorTime, presence: Presence, teams: Teams) -> None:
        self._presence = presence
        self._teams = teams
        self._shelves: dict[_Shelf, dict[Team, None]] = {}
        self._people = Pages(clock, self._page_of_people)
        self._rosters = {formed: Pages(clock, self._page_of_teams) for formed in (False, True)}
        self._all_pages: list[Pages[Any]] = [self._people, *self._rosters.values()]

    def browse_people(self, follower: Follower, page: int) -> None:
        self._people.follow(follower, min(page, last_page(self._presence.present)))

    def browse_teams(self, follower: Follower, formed: bool, game: str, page: int) -> None:
        last = last_page(self._shelves.get((formed, game), ()))
        self._rosters[formed].follow(follower, ((formed, game), min(page, last)))

    def unfollow(self, follower: Follower) -> None:
        for pages in self._all_pages:
            pages.unfollow(follower)

    def people_changed(self) -> None:
        self._people.changed()

    def team_changed(self, team: Team) -> None:
        """It keeps its place on any shelf that it stays on."""
        kinds = {True: team.formed, False: team.has_room}
        listed = team.members and team.captain in self._presence.present
        places = {(f, game) for f in kinds if listed and kinds[f] for game in ("", team.game.name)}
        for shelf in places | self._shelves.keys():
            teams = self._shelves.setdefault(shelf, {})
            if shelf in places:
                teams[team] = None
            else:
                teams.pop(team, None)
        for pages in self._all_pages:
            pages.changed()

    def _page_of_people(self, page: int) -> lobby.People:
        page, more, players = page_of(self._presence.present, page)
        teams = self._teams.of
        people = [lobby.Person(p.name, teams[p].game.name if p in teams else "") for p in players]
        return lobby.People(page, more, people)

    def _page_of_teams(self, topic: tuple[_Shelf, int]) -> lobby.Teams:
        shelf, page = topic
        page, more, teams = page_of(self._shelves.get(shelf, {}), page)
        return lobby.Teams(*shelf, page, more, [team.view() for team in teams])
