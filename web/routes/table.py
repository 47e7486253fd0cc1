"""All the routes together, with those of the sockets and the operator, and the errors."""

from twisted.python.failure import Failure
from twisted.web.resource import IResource
from twisted.web.server import Request
from werkzeug.exceptions import NotFound

from protocols.refusal import Refusal
from web import policy
from web.headers import bearer_token, header
from web.probe import SECRET_HEADER, arrival_of
from web.routes.base import app, as_json, json_body, status_of
from web.routes.history import HistoryRoutes
from web.routes.pages import PageRoutes
from web.routes.rooms import RoomRoutes
from web.routes.tournaments import TournamentRoutes


class Routes(PageRoutes, RoomRoutes, HistoryRoutes, TournamentRoutes):
    app = app

    @app.route("/ws", methods=["GET"])
    @app.route("/ws/<dialect>", methods=["GET"])
    def websocket(self, request: Request, dialect: str = "") -> IResource:
        if dialect not in self._websockets:
            raise NotFound
        policy.check_origin(request, self._gateway.access)
        self._api.check_serving()
        return self._websockets[dialect]

    @app.route("/healthz", methods=["GET"])
    def health(self, request: Request) -> bytes:
        health = self._api.health()
        return as_json(
            request, health, 200 if health["ready"] and not health["storage_fault"] else 503
        )

    @app.route("/metrics", methods=["GET"])
    def metrics(self, request: Request) -> bytes:
        policy.check_metrics(request, self._gateway.access)
        request.setHeader("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
        return self._api.metrics()

    @app.route("/probe", methods=["GET"])
    async def probe(self, request: Request) -> bytes:
        if not (
            (secret := header(request, SECRET_HEADER)) and await self._api.admits_probe(secret)
        ):
            raise NotFound
        return as_json(request, vars(arrival_of(request, self._gateway.access)))

    @app.route("/api/admin/<command>", methods=["POST"])
    async def console(self, request: Request, command: str) -> bytes:
        policy.check_origin(request, self._gateway.access)
        key, address = bearer_token(request), policy.client_address(request, self._gateway.access)
        return as_json(
            request, await self._api.console.run(key, address, command, json_body(request))
        )

    @app.handle_errors(Refusal)  # type: ignore[arg-type]
    def refused(self, request: Request, failure: Failure) -> bytes:
        refusal = failure.value
        assert isinstance(refusal, Refusal)
        self._gateway.traffic.refusals[refusal.reason] += 1
        return as_json(request, vars(refusal), status_of(refusal))

    @app.handle_errors(NotFound)  # type: ignore[arg-type]
    def missing(self, request: Request, failure: Failure) -> bytes:
        if "text/html" not in header(request, "Accept"):
            return as_json(request, vars(Refusal("no_page", "Nothing is at that path.")), 404)
        request.setResponseCode(404)
        request.setHeader("Cache-Control", "no-store")
        return self._assets.page(request, "missing.html")
