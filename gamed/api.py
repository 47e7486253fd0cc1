"""The daemon's answers to the HTTP routes."""

from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path

from zope.interface import implementer

from gamed.core import Core
from gamed.game import Json
from gamed.text import SHRINKAGE, folded
from gamed.uploads import Uploads
from protocols.refusal import Refusal
from storage import achievements, matches, players
from web.interfaces import IApi


@implementer(IApi)
class Api:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._uploads = Uploads(core.clock, core.limits, core.players, core.directory)

    def is_ready(self) -> bool:
        return self._core.ready

    async def games(self) -> list[Json]:
        return [
            {
                "name": name,
                "title": venue.game.title,
                "blurb": venue.game.blurb,
                "bots": venue.game.default_bots,
                "options": await venue.game.options_schema(venue.host),
            }
            for name, venue in self._core.directory.venues.items()
        ]

    def game_client(self, name: str) -> Path:
        if name not in self._core.games:
            raise Refusal("no_game", "There is no such game.")
        return self._core.games[name].client

    def rooms(self) -> list[Json]:
        return [asdict(listing) for listing in self._core.directory.listings()]

    def room_state(self, room: int, key: str) -> Json:
        return self._core.directory.find(room, key).state_json()

    def admit_upload(self, token: str) -> int:
        return self._uploads.admit(token)

    async def upload(self, token: str, room: int, name: str, content: bytes) -> None:
        await self._uploads.deliver(token, room, name, content)

    async def matches(self, room: int | None, key: str, before: int | None) -> list[Json]:
        page = await self._core.database.run(matches.latest, room, key, before)
        return [
            {
                "id": match_id,
                "game": match.game,
                "room": match.room,
                "finished": datetime.fromtimestamp(match.finished_at, UTC).isoformat(
                    "T", "seconds"
                ),
                "winner": match.winner,
                "players": [
                    {"name": row.name, "bot": row.bot, "team": row.team, "score": row.score}
                    for row in match.scores
                ],
            }
            for match_id, match in page.items()
        ]

    async def player(self, name: str) -> Json:
        name = name[: SHRINKAGE * self._core.limits.name_characters + 1]  # Folding is quadratic.
        player = await self._core.database.run(players.by_name, folded(name))
        if player is None:
            raise Refusal("no_player", "Nobody has that name.")
        stored = await self._core.database.run(achievements.of_player, player.id)
        return {
            "name": player.name,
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
