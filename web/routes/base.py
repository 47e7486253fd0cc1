"""What all the routes share: their table, their arguments and their answers."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import wraps
from inspect import iscoroutine
from typing import Any

from klein import Klein
from twisted.internet.defer import Deferred
from twisted.web.resource import IResource
from twisted.web.server import Request
from werkzeug.routing import IntegerConverter, PathConverter

from protocols.refusal import Refusal
from protocols.transport.connection import Gateway
from web.assets import Assets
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
    **dict.fromkeys(["server_full", "storage", "stopping"], 503),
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
            def charged(routes: "RouteGroup", request: Request, **parts: object) -> Any:
                answer, budget = handler(routes, request, **parts), routes.budget
                if iscoroutine(answer):
                    return Deferred.fromCoroutine(budget.follow(budget.payer, answer))
                return answer

            register(charged)
            return handler

        return decorate


app = _Charging()
app.url_map.converters.update(id=_Id, anything=_Anything)
app.url_map.merge_slashes = False  # It would redirect, to an address that only a proxy knows.


class RouteGroup:
    """The routes on one subject. Each is registered with `app` under its method's name."""

    def __init__(self, api: IApi, gateway: Gateway, websockets: Mapping[str, IResource]) -> None:
        self.budget = gateway.budget
        self._api = api
        self._assets = Assets(api.catalogue)
        self._gateway = gateway
        self._websockets = websockets


def status_of(refusal: Refusal) -> int:
    return _STATUSES.get(refusal.reason, 400)


def as_json(request: Request, value: object, status: int = 200) -> bytes:
    request.setResponseCode(status)
    request.setHeader("Content-Type", "application/json")
    request.setHeader("Cache-Control", "no-store")
    return json.dumps(value).encode()


def json_body(request: Request) -> dict[str, Any]:
    assert request.content
    with suppress(ValueError, RecursionError):
        if isinstance(body := json.loads(request.content.read().strip() or b"{}"), dict):
            return body
    raise Refusal("malformed", "The body must be a JSON object.")


def text_argument(request: Request, name: str) -> str:
    values: list[bytes] = (request.args or {}).get(name.encode(), [b""])
    return values[0].decode(errors="replace")


def number_argument(request: Request, name: str) -> int | None:
    if not (text := text_argument(request, name)):
        return None
    if not re.fullmatch(_Id.regex, text):
        raise Refusal("malformed", f"{name} must be a whole number, such as 12.")
    return int(text)
