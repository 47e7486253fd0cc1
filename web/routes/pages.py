"""The routes of the browser client: its pages, its files and its key."""

from twisted.web.server import Request

from web import key_cookie
from web.files import File
from web.manifest import manifest
from web.routes.base import RouteGroup, app, as_json


class PageRoutes(RouteGroup):
    @app.route("/", methods=["GET"])
    @app.route("/room/<id:room>", methods=["GET"])
    @app.route("/replay/<id:match>", methods=["GET"])
    @app.route("/tournament/<id:tournament>", methods=["GET"])
    @app.route("/tournament/<id:tournament>/screen", methods=["GET"])
    @app.route("/admin", methods=["GET"])
    @app.route("/admin/<anything:tab>", methods=["GET"])
    @app.route("/team/<key>", methods=["GET"])
    @app.route("/player/<anything:name>", methods=["GET"])
    async def page(self, request: Request, **read_by_the_page: object) -> None:
        await File(self._assets.page(request, "index.html")).send(request)

    @app.route("/static/<name>", methods=["GET"])
    async def shell_file(self, request: Request, name: str) -> None:
        await self._assets.send_shell_file(request, name)

    @app.route("/logo", methods=["GET"])
    async def logo(self, request: Request) -> None:
        await self._assets.send_logo(request)

    @app.route("/manifest", methods=["GET"])
    async def web_app_manifest(self, request: Request) -> None:
        request.setHeader("Content-Type", "application/manifest+json")
        await File(manifest(self._api.catalogue.site()["name"])).send(request)

    @app.route("/games/<game>/<name>", methods=["GET"])
    async def game_file(self, request: Request, game: str, name: str) -> None:
        await self._assets.send_game_file(request, game, name)

    @app.route("/browser/keep", methods=["POST"])
    def keep_key(self, request: Request) -> bytes:
        key_cookie.keep(request)
        return as_json(request, {})

    @app.route("/browser/recall", methods=["POST"])
    def recall_key(self, request: Request) -> bytes:
        return as_json(request, {"key": key_cookie.recall(request)})

    @app.route("/api/client", methods=["GET"])
    def client(self, request: Request) -> bytes:
        return as_json(request, {"version": self._assets.version})

    @app.route("/api/site", methods=["GET"])
    def site(self, request: Request) -> bytes:
        return as_json(request, self._api.catalogue.site())
