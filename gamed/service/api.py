"""The daemon's answers to the HTTP routes."""

from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path

from zope.interface import implementer

from gamed.admin.metrics import Metrics
from gamed.game import Json
from gamed.persistence.results import SaveResult
from gamed.service.core import Core
from gamed.sessions.uploads import Uploads
from protocols.refusal import Refusal
from protocols.vocabulary import Vocabulary
from storage import achievements, built, matches, players, ratings, recordings
from storage.matches import Match
from web.interfaces import IApi


@implementer(IApi)
class Api:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._uploads = Uploads(core.clock, core.limits, core.players, core.directory)
        self._metrics = Metrics(core)

    def health(self) -> Json:
        core = self._core
        return {
            "ready": core.ready,
            "draining": core.admission.drain.active,
            "full": core.admission.load.full,
            "storage_fault": core.writes.fault or None,
            "unsaved_results": core.writes.count(SaveResult),
        }

    def metrics(self) -> bytes:
        return self._metrics.text()

    async def games(self) -> list[Json]:
        return [
            {
                "name": name,
                "title": runtime.game.title,
                "blurb": runtime.game.blurb,
                "bots": runtime.game.default_bots,
                "teams": runtime.game.teams and asdict(runtime.game.teams),
                "buildable": runtime.game.buildable,
                "standing": self._standing_options(name),
                "dialects": [
                    {"name": dialect.name, "title": dialect.title}
                    for dialect in runtime.game.dialects
                    if dialect.name in self._core.translators
                ],
                "options": await runtime.game.options_schema(runtime.host),
            }
            for name, runtime in self._core.directory.runtimes.items()
        ]

    def game_names(self) -> list[str]:
        return list(self._core.games)

    def game_client(self, name: str) -> Path:
        return self._core.directory.runtime(name).game.client

    def game_vocabulary(self, name: str) -> Vocabulary:
        return self._core.directory.runtime(name).game.vocabulary

    def rooms(self) -> list[Json]:
        return [asdict(listing) for listing in self._core.directory.listings()]

    def room_state(self, room: int, key: str) -> Json:
        return self._core.directory.find(room, key).state_json()

    async def deed(self, room: int) -> Json | None:
        deed = await self._core.database.run(built.deed_of, room)
        if deed is None or deed.key:
            return None
        return {"game": deed.game, "name": deed.name, "owner": deed.owner_name}

    def admit_upload(self, token: str) -> int:
        return self._uploads.admit(token)

    async def upload(self, token: str, room: int, name: str, content: bytes) -> None:
        await self._uploads.deliver(token, room, name, content)

    async def download(self, token: str, room: int) -> bytes:
        return await self._uploads.fetch(token, room)

    async def matches(self, room: int | None, key: str, before: int | None) -> list[Json]:
        page = await self._core.database.run(matches.latest, room, key, before)
        return [_match_json(match) for match in page]

    async def match(self, match: int, key: str) -> Json:
        return _match_json(await self._stored(match, key))

    async def replay_size(self, match: int, key: str) -> int:
        await self._stored(match, key)
        if size := await self._core.database.run(recordings.size, match):
            return size
        raise Refusal("no_replay", "No recording of that match is kept.")

    async def replay_part(self, match: int, start: int, length: int) -> bytes:
        return await self._core.database.run(recordings.read, match, start, length)

    async def leaderboard(self, game: str, page: int) -> list[Json]:
        self._core.directory.runtime(game)
        leaders = await self._core.database.run(ratings.leaders, game, page)
        return [
            {"rank": rank, "name": name, **_rating_json(rating)}
            for rank, (name, rating) in enumerate(leaders, page * ratings.PAGE + 1)
        ]

    async def player(self, name: str) -> Json:
        database, lobby = self._core.database, self._core.lobby
        player = await database.run(players.by_name, lobby.presence.sought(name))
        if player is None:
            raise Refusal("no_player", "Nobody has that name.")
        stored = await database.run(achievements.of_player, player.id)
        history = await database.run(matches.of_player, player.id)
        online = self._core.players.online.get(player.id)
        team = online and lobby.teams.of.get(online)
        return {
            "name": player.name,
            "online": online in lobby.presence.present,
            "team": team and asdict(team.view()) | {"members": [m.name for m in team.members]},
            "ratings": [{"game": game, **_rating_json(r)} for game, r in player.ratings.items()],
            "matches": [_match_json(match) for match in history],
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
                for game in self._core.games.values()
                for achievement in game.achievements
            ],
        }

    def _standing_options(self, game: str) -> dict[int, Json]:
        """By their ids. Building with a room's options makes a copy of it."""
        directory = self._core.directory
        return {
            number: standing.options.model_dump(mode="json", exclude_unset=True)
            for number, standing in directory.standing.items()
            if (room := directory.rooms.get(number)) and room.game.name == game
        }

    async def _stored(self, match_id: int, key: str) -> Match:
        """A private match without its key looks like no match at all."""
        if match := await self._core.database.run(matches.by_id, match_id, key):
            return match
        raise Refusal("no_match", "There is no such match, or the link is not whole.")


def _rating_json(rating: ratings.Rating) -> Json:
    return {"rating": rating.points, "matches": rating.matches, "wins": rating.wins}


def _match_json(match: Match) -> Json:
    shown = ("name", "bot", "team", "score", "walked_out", "rating", "change")
    return {
        "id": match.id,
        "game": match.game,
        "room": match.room,
        "finished": datetime.fromtimestamp(match.finished_at, UTC).isoformat("T", "seconds"),
        "winner": match.winner,
        "rated": match.rated,
        "replay": match.replay,
        "players": [{name: getattr(row, name) for name in shown} for row in match.scores],
    }
