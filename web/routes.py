"""The HTTP routes. Importing klein installs the reactor, so only the daemon imports this."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial, wraps
from inspect import iscoroutine
from typing import Any

from klein import Klein
from twisted.internet.defer import Deferred
from twisted.python.failure import Failure
from twisted.web.resource import IResource
from twisted.web.server import Request
from werkzeug.exceptions import NotFound
from werkzeug.routing import IntegerConverter, PathConverter

from protocols.refusal import Refusal
from protocols.transport.connection import Gateway
from web import key_cookie, policy
from web.assets import Assets
from web.download import Download
from web.files import File, send_bytes
from web.headers import bearer_token, header
from web.interfaces import IApi

_STATUSES = {
    **dict.fromkeys(["expired", "replaced", "bad_key", "bad_login"], 401),
    **dict.fromkeys(["allowed_origins", "metrics_addresses", "no_rights", "sealed"], 403),
    **dict.fromkeys(["banned", "delayed"], 403),
    **dict.fromkeys(["no_command", "no_report", "no_tournament"], 404),
    **dict.fromkeys(["failed_logins_per_minute", "password_checks_per_minute"], 429),
    **dict.fromkeys(["no_game", "no_room", "no_player", "no_match", "no_replay"], 404),
    **dict.fromkeys(["message_bytes", "upload_bytes"], 413),
    **dict.fromkeys(
        ["connections_per_address", "uploads_per_minute", "exports_per_hour", "busy"], 429
    ),
    **dict.fromkeys(["work_ms_per_second", "address_work_ms_per_second"], 429),
    **dict.fromkeys(["server_full", "storage"], 503),
}


class _Id(IntegerConverter):
    regex = "[0-9]{1,18}"  # What SQLite can hold.


class _Anything(PathConverter):
    regex = ".*"
    part_isolating = False


class _Charging(Klein):
    """What a route does after it has waited is charged to its client too."""

    def route(self, *args: Any, **options: Any) -> Callable[[Any], Any]:
        register = super().route(*args, **options)

        def decorate(handler: Any) -> Any:
            @wraps(handler)
            def charged(routes: "Routes", request: Request, **parts: object) -> Any:
                answer, budget = handler(routes, request, **parts), routes.budget
                if iscoroutine(answer):
                    return Deferred.fromCoroutine(budget.follow(budget.payer, answer))
                return answer

            register(charged)
            return handler

        return decorate


class Routes:
    app = _Charging()
    app.url_map.converters.update(id=_Id, anything=_Anything)
    app.url_map.merge_slashes = False  # It would redirect, to an address that only a proxy knows.

    def __init__(self, api: IApi, gateway: Gateway, websockets: Mapping[str, IResource]) -> None:
        self.budget = gateway.budget
        self._api = api
        self._assets = Assets(api.catalogue)
        self._gateway = gateway
        self._websockets = websockets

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

    @app.route("/games/<game>/<name>", methods=["GET"])
    async def game_file(self, request: Request, game: str, name: str) -> None:
        await self._assets.send_game_file(request, game, name)

    @app.route("/ws", methods=["GET"])
    @app.route("/ws/<dialect>", methods=["GET"])
    def websocket(self, request: Request, dialect: str = "") -> IResource:
        if dialect not in self._websockets:
            raise NotFound
        policy.check_origin(request, self._gateway.access)
        return self._websockets[dialect]

    @app.route("/browser/keep", methods=["POST"])
    def keep_key(self, request: Request) -> bytes:
        key_cookie.keep(request)
        return _json(request, {})

    @app.route("/browser/recall", methods=["POST"])
    def recall_key(self, request: Request) -> bytes:
        return _json(request, {"key": key_cookie.recall(request)})

    @app.route("/healthz", methods=["GET"])
    def health(self, request: Request) -> bytes:
        health = self._api.health()
        return _json(
            request, health, 200 if health["ready"] and not health["storage_fault"] else 503
        )

    @app.route("/metrics", methods=["GET"])
    def metrics(self, request: Request) -> bytes:
        policy.check_metrics(request, self._gateway.access)
        request.setHeader("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
        return self._api.metrics()

    @app.route("/api/client", methods=["GET"])
    def client(self, request: Request) -> bytes:
        return _json(request, {"version": self._assets.version})

    @app.route("/api/site", methods=["GET"])
    def site(self, request: Request) -> bytes:
        return _json(request, self._api.catalogue.site())

    @app.route("/api/games", methods=["GET"])
    async def games(self, request: Request) -> bytes:
        return _json(request, await self._api.catalogue.games())

    @app.route("/api/games/<game>/choices/<option>", methods=["GET"])
    async def choices(self, request: Request, game: str, option: str) -> bytes:
        return _json(
            request, await self._api.catalogue.choices(game, option, _text(request, "q")[:200])
        )

    @app.route("/api/rooms", methods=["GET"])
    def rooms(self, request: Request) -> bytes:
        return _json(request, self._api.rooms())

    @app.route("/api/rooms/<id:room>/state", methods=["GET"])
    async def room_state(self, request: Request, room: int) -> bytes:
        return _json(request, await self._api.room_state(room, _text(request, "key")))

    @app.route("/api/rooms/<id:room>/deed", methods=["GET"])
    async def deed(self, request: Request, room: int) -> bytes:
        return _json(request, await self._api.history.deed(room))

    @app.route("/api/rooms/<id:room>/file", methods=["POST"])
    async def upload(self, request: Request, room: int) -> bytes:
        assert request.content
        name, content = _text(request, "name"), request.content.read()
        await self._api.upload(bearer_token(request), room, name, content)
        return _json(request, {})

    @app.route("/api/rooms/<id:room>/file", methods=["GET"])
    async def download(self, request: Request, room: int) -> bytes:
        content = await self._api.download(bearer_token(request), room)
        request.setHeader("Content-Type", "application/octet-stream")
        request.setHeader("Cache-Control", "no-store")
        return content

    @app.route("/api/team", methods=["GET"])
    def team(self, request: Request) -> bytes:
        return _json(request, self._api.history.team(_text(request, "key")))

    @app.route("/api/export", methods=["GET"])
    async def export(self, request: Request) -> None:
        content = await self._api.export(bearer_token(request))
        request.setHeader("Content-Type", "application/json")
        request.setHeader("Cache-Control", "no-store")
        await send_bytes(request, memoryview(content))

    @app.route("/api/matches", methods=["GET"])
    async def matches(self, request: Request) -> bytes:
        room, before = _number(request, "room"), _number(request, "before")
        return _json(request, await self._api.history.matches(room, _text(request, "key"), before))

    @app.route("/api/matches/<id:match>", methods=["GET"])
    async def match(self, request: Request, match: int) -> bytes:
        return _json(request, await self._api.history.match(match, _text(request, "key")))

    @app.route("/api/matches/<id:match>/replay", methods=["GET"])
    async def replay(self, request: Request, match: int) -> None:
        size = await self._api.history.replay_size(match, _text(request, "key"))
        request.setHeader("Content-Type", "application/gzip")
        request.setHeader("Content-Disposition", f'attachment; filename="match-{match}.gz"')
        await Download(request).send(size, partial(self._api.history.replay_part, match, size))

    @app.route("/api/leaderboard/<game>", methods=["GET"])
    async def leaderboard(self, request: Request, game: str) -> bytes:
        return _json(
            request, await self._api.history.leaderboard(game, _number(request, "page") or 0)
        )

    @app.route("/api/players", methods=["GET"])
    async def search(self, request: Request) -> bytes:
        return _json(request, await self._api.history.search(_text(request, "q")))

    @app.route("/api/players/<anything:name>", methods=["GET"])
    async def player(self, request: Request, name: str) -> bytes:
        return _json(request, await self._api.history.player(name))

    @app.route("/api/tournaments", methods=["GET"])
    async def tournaments(self, request: Request) -> bytes:
        return _json(request, await self._api.tournaments.listed(_number(request, "before")))

    @app.route("/api/tournaments/<id:number>", methods=["GET"])
    async def tournament(self, request: Request, number: int) -> None:
        page = await self._api.tournaments.page(number, _text(request, "key"))
        await page.send(request, "application/json")

    @app.route("/api/tournaments/<id:number>/live", methods=["GET"])
    async def tournament_live(self, request: Request, number: int) -> None:
        live = await self._api.tournaments.live(number, _text(request, "key"))
        await live.send(request, "application/json")

    @app.route("/api/tournaments/<id:number>/standings.csv", methods=["GET"])
    async def standings(self, request: Request, number: int) -> None:
        table = await self._api.tournaments.csv(number, _text(request, "key"))
        request.setHeader("Content-Disposition", f'attachment; filename="standings-{number}.csv"')
        await table.send(request, "text/csv; charset=utf-8")

    @app.route("/api/tournaments/<id:number>/teams", methods=["POST"])
    async def team_list(self, request: Request, number: int) -> bytes:
        assert request.content
        token, content, check = (
            bearer_token(request),
            request.content.read(),
            _number(request, "check"),
        )
        return _json(
            request, await self._api.tournaments.enter_list(token, number, content, bool(check))
        )

    @app.route("/api/admin/<command>", methods=["POST"])
    async def console(self, request: Request, command: str) -> bytes:
        policy.check_origin(request, self._gateway.access)
        key, address = bearer_token(request), policy.client_address(request, self._gateway.access)
        return _json(request, await self._api.console.run(key, address, command, _object(request)))

    @app.handle_errors(Refusal)  # type: ignore[arg-type]
    def refused(self, request: Request, failure: Failure) -> bytes:
        refusal = failure.value
        assert isinstance(refusal, Refusal)
        self._gateway.traffic.refusals[refusal.reason] += 1
        return _json(request, vars(refusal), status_of(refusal))

    @app.handle_errors(NotFound)  # type: ignore[arg-type]
    def missing(self, request: Request, failure: Failure) -> bytes:
        if "text/html" not in header(request, "Accept"):
            return _json(request, vars(Refusal("no_page", "Nothing is at that path.")), 404)
        request.setResponseCode(404)
        request.setHeader("Cache-Control", "no-store")
        return self._assets.page(request, "missing.html")


def status_of(refusal: Refusal) -> int:
    return _STATUSES.get(refusal.reason, 400)


def _json(request: Request, value: object, status: int = 200) -> bytes:
    request.setResponseCode(status)
    request.setHeader("Content-Type", "application/json")
    request.setHeader("Cache-Control", "no-store")
    return json.dumps(value).encode()


def _object(request: Request) -> dict[str, Any]:
    assert request.content
    with suppress(ValueError, RecursionError):
        if isinstance(body := json.loads(request.content.read().strip() or b"{}"), dict):
            return body
    raise Refusal("malformed", "The body must be a JSON object.")


def _text(request: Request, name: str) -> str:
    values: list[bytes] = (request.args or {}).get(name.encode(), [b""])
    return values[0].decode(errors="replace")


def _number(request: Request, name: str) -> int | None:
    if not (text := _text(request, name)):
        return None
    if not re.fullmatch(_Id.regex, text):
        raise Refusal("malformed", f"{name} must be a whole number, such as 12.")
    return int(text)
