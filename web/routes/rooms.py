"""The routes of the games and the open rooms."""

from twisted.web.server import Request

from web.headers import bearer_token
from web.routes.base import RouteGroup, app, as_json, text_argument


class RoomRoutes(RouteGroup):
    @app.route("/api/games", methods=["GET"])
    async def games(self, request: Request) -> bytes:
        return as_json(request, await self._api.catalogue.games())

    @app.route("/api/games/<game>/choices/<option>", methods=["GET"])
    async def choices(self, request: Request, game: str, option: str) -> bytes:
        return as_json(
            request,
            await self._api.catalogue.choices(game, option, text_argument(request, "q")[:200]),
        )

    @app.route("/api/rooms", methods=["GET"])
    async def rooms(self, request: Request) -> bytes:
        return as_json(request, await self._api.rooms())

    @app.route("/api/rooms/<id:room>/state", methods=["GET"])
    async def room_state(self, request: Request, room: int) -> bytes:
        return as_json(request, await self._api.room_state(room, text_argument(request, "key")))

    @app.route("/api/rooms/<id:room>/deed", methods=["GET"])
    async def deed(self, request: Request, room: int) -> bytes:
        return as_json(request, await self._api.history.deed(room, text_argument(request, "key")))

    @app.route("/api/rooms/<id:room>/file", methods=["POST"])
    async def upload(self, request: Request, room: int) -> bytes:
        assert request.content
        name, content = text_argument(request, "name"), request.content.read()
        await self._api.upload(bearer_token(request), room, name, content)
        return as_json(request, {})

    @app.route("/api/rooms/<id:room>/file", methods=["GET"])
    async def download(self, request: Request, room: int) -> bytes:
        content = await self._api.download(bearer_token(request), room)
        request.setHeader("Content-Type", "application/octet-stream")
        request.setHeader("Cache-Control", "no-store")
        return content
