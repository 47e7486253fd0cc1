"""The routes of matches, replays, leaderboards, players and teams."""

from functools import partial

from twisted.web.server import Request

from web.download import Download
from web.files import send_bytes
from web.headers import bearer_token
from web.routes.base import RouteGroup, app, as_json, number_argument, text_argument


class HistoryRoutes(RouteGroup):
    @app.route("/api/team", methods=["GET"])
    async def team(self, request: Request) -> bytes:
        return as_json(request, await self._api.history.team(text_argument(request, "key")))

    @app.route("/api/export", methods=["GET"])
    async def export(self, request: Request) -> None:
        content = await self._api.export(bearer_token(request))
        request.setHeader("Content-Type", "application/json")
        request.setHeader("Cache-Control", "no-store")
        await send_bytes(request, memoryview(content))

    @app.route("/api/matches", methods=["GET"])
    async def matches(self, request: Request) -> bytes:
        room, before = number_argument(request, "room"), number_argument(request, "before")
        return as_json(
            request, await self._api.history.matches(room, text_argument(request, "key"), before)
        )

    @app.route("/api/matches/<id:match>", methods=["GET"])
    async def match(self, request: Request, match: int) -> bytes:
        return as_json(request, await self._api.history.match(match, text_argument(request, "key")))

    @app.route("/api/matches/<id:match>/replay", methods=["GET"])
    async def replay(self, request: Request, match: int) -> None:
        size = await self._api.history.replay_size(match, text_argument(request, "key"))
        request.setHeader("Content-Type", "application/gzip")
        request.setHeader("Content-Disposition", f'attachment; filename="match-{match}.gz"')
        await Download(request).send(size, partial(self._api.history.replay_part, match, size))

    @app.route("/api/leaderboard/<game>", methods=["GET"])
    async def leaderboard(self, request: Request, game: str) -> bytes:
        return as_json(
            request,
            await self._api.history.leaderboard(game, number_argument(request, "page") or 0),
        )

    @app.route("/api/players", methods=["GET"])
    async def search(self, request: Request) -> bytes:
        return as_json(request, await self._api.history.search(text_argument(request, "q")))

    @app.route("/api/players/<anything:name>", methods=["GET"])
    async def player(self, request: Request, name: str) -> bytes:
        return as_json(request, await self._api.history.player(name))
