"""What HTTP gives of the past: matches, replays, leaderboards and players' profiles."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from zope.interface import implementer

from gamed.accounts.placings import placings
from gamed.accounts.players import Players
from gamed.accounts.ratings import NEWCOMER
from gamed.accounts.weights import Rules
from gamed.host import Json
from gamed.limits import Limits
from gamed.lobby.lobby import Lobby
from gamed.lobby.teams import Team
from gamed.privacy.stored_names import StoredNames
from gamed.rooms import access
from gamed.rooms.games import ByGame
from gamed.rooms.room import Runtime
from gamed.social.search import Search
from gamed.times import iso_second
from gamed.tournaments.documents import Win
from protocols.refusal import Refusal
from storage import (
    achievements,
    built,
    fixtures,
    matches,
    players,
    ratings,
    recordings,
    tournaments,
)
from storage.database import Database
from storage.matches import Match
from web.interfaces import IHistory


@implementer(IHistory)
class History:
    """The stored side of the API."""

    def __init__(
        self,
        wall: Callable[[], float],
        database: Database,
        runtimes: ByGame[Runtime],
        online: Players,
        lobby: Lobby,
        limits: Limits,
        stored_names: StoredNames,
        search: Search,
    ) -> None:
        self._wall = wall
        self._database = database
        self._runtimes = runtimes
        self._players = online
        self._lobby = lobby
        self._limits = limits
        self._stored_names = stored_names
        self._search = search

    async def deed(self, room: int, key: str) -> Json | None:
        deed = await self._database.run(built.deed_of, room)
        if deed is None or not access.fits(key, deed.key) or deed.game not in self._runtimes:
            return None
        return {"game": deed.game, "name": deed.name, "owner": deed.owner_name, "entry": deed.entry}

    async def matches(self, room: int | None, key: str, before: int | None) -> list[Json]:
        page = await self._database.run(matches.latest, room, key, before)
        return [self._match_json(match) for match in page]

    async def match(self, match: int, key: str) -> Json:
        return self._match_json(await self._stored(match, key))

    async def replay_size(self, match: int, key: str) -> int:
        runtime = self._runtimes[(await self._stored(match, key)).game]
        if await self._database.run(fixtures.is_sealed, match):
            raise Refusal("sealed", "This replay opens once its round is over.")
        if await self._database.run(fixtures.is_delayed, match, self._wall()):
            raise Refusal("sealed", "This replay opens once the big screen has shown the match.")
        if seal := await self._database.run(recordings.seal_of, match):
            await runtime.game.check_unsealed(runtime.host, seal)
        await self._stored_names.scrub_match(match)
        if size := await self._database.run(recordings.size, match):
            return size
        raise Refusal("no_replay", "No recording of that match is kept.")

    async def replay_part(self, match: int, size: int, start: int, length: int) -> bytes:
        return await self._database.run(recordings.read_unchanged, match, size, start, length)

    async def leaderboard(self, game: str, page: int) -> list[Json]:
        game = self._runtimes[game].game.name
        leaders = await self._database.run(ratings.leaders, game, page)
        return [
            {"rank": rank, "name": name, **_rating_json(rating)}
            for rank, (name, rating) in enumerate(leaders, page * ratings.PAGE + 1)
        ]

    async def search(self, start: str) -> list[Json]:
        return [asdict(found) for found in await self._search.find(start)]

    async def team(self, key: str) -> Json | None:
        return _team_json(self._lobby.teams.linked(key))

    async def player(self, name: str) -> Json:
        database, lobby = self._database, self._lobby
        player = await database.run(players.by_name, lobby.presence.sought(name))
        if player is None:
            raise Refusal("no_player", "Nobody has that name.")
        stored = await database.run(achievements.of_player, player.id)
        history = await database.run(matches.of_player, player.id)
        courses = await database.run(ratings.courses, player.id)
        wins = await database.run(tournaments.wins, player.id)
        online = self._players.online.get(player.id)
        team = lobby.teams.of.get(online) if online else None
        return {
            "id": player.id,
            "name": player.name,
            "online": online in lobby.presence.present,
            "team": _team_json(team),
            "rating_history": {
                game: [{"finished": iso_second(at), "rating": points} for at, points in course]
                for game, course in courses.items()
                if game in self._runtimes
            },
            "ratings": [
                {"game": game, **_rating_json(r)}
                for game, r in player.ratings.items()
                if game in self._runtimes
            ],
            "needs": self._needs(player.ratings),
            "matches": [self._match_json(match) for match in history],
            "tournament_wins": [_win_json(*win) for win in wins],
            "achievements": [
                {
                    "game": game.name,
                    "name": achievement.name,
                    "title": achievement.title,
                    "description": achievement.description,
                    "progress": (progress := stored.get((game.name, achievement.name), 0)),
                    "level": achievement.level(progress),
                    "levels": len(achievement.levels),
                    "goal": achievement.goal(progress),
                }
                for game in (runtime.game for runtime in self._runtimes.values())
                for achievement in game.achievements
            ],
        }

    def _needs(self, held: dict[str, ratings.Rating]) -> Json:
        rules = Rules.of(self._limits)
        return {
            name: dict(zip(("matches", "rivals"), rules.needs(rating), strict=True))
            for name, runtime in self._runtimes.items()
            if runtime.game.teams and not (rating := held.get(name, NEWCOMER)).listed
        }

    def _match_json(self, match: Match) -> Json:
        """A game that is off cannot show its replays."""
        return _match_json(match) | {"replay": match.replay and match.game in self._runtimes}

    async def _stored(self, match_id: int, key: str) -> Match:
        """A private match without its key looks like no match at all."""
        if match := await self._database.run(matches.by_id, match_id, key):
            return match
        raise Refusal("no_match", "There is no such match, or the link is not whole.")


def _team_json(team: Team | None) -> Json | None:
    return asdict(team.view()) | {"members": [one.name for one in team.members]} if team else None


def _win_json(*columns: Any) -> Json:
    return asdict(Win(*columns)) | {"ended": iso_second(columns[-1])}


def _rating_json(rating: ratings.Rating) -> Json:
    return {"rating": rating.points, "matches": rating.matches, "wins": rating.wins}


def _match_json(match: Match) -> Json:
    shown = ("name", "bot", "team", "score", "walked_out", "rating", "change")
    return {
        "id": match.id,
        "game": match.game,
        "title": match.headline.title or None,
        "team_scores": match.headline.scores,
        "room": match.room,
        "finished": iso_second(match.finished_at),
        "winner": None if match.aborted else match.winner,  # Older ones were stored with one.
        "rated": match.rated,
        "aborted": match.aborted,
        "resigned": None if match.aborted else match.conceded,
        "retired": match.retired,
        "places": {} if match.aborted else placings(match),
        "replay": match.replay,
        "players": [{name: getattr(row, name) for name in shown} for row in match.scores],
    }
