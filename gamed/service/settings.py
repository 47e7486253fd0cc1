"""The settings file. Each limit has its unit in its name, and that name is what a refusal gives."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from ipaddress import ip_address, ip_network
from pathlib import Path
from typing import Annotated, Any, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, PlainValidator, create_model
from twisted.logger import Logger
from zope.interface import implementer

from gamed.game import IGame, has_drop_in
from gamed.service.datafolder import DATA_VARIABLE, DEFAULT_DATA
from gamed.validation import AT_START, Count, Model, read_toml, validate
from protocols.limits.addresses import DEFAULT_PORTS, LOCAL, network_of
from protocols.refusal import Refusal
from protocols.transport.interfaces import IAccess, IConnectionLimits, IWorkLimits

_Announced = Annotated[Count, Field(le=10_000)]  # Clients are told these in 16 bits.
_Stored = Annotated[int, Field(ge=0, le=2**60, strict=True)]

_log = Logger()


def _range(text: object) -> object:
    if str(text).lower() == LOCAL:
        return LOCAL
    try:
        return network_of(str(text))
    except ValueError:
        raise ValueError(f"{text!r:.40} is no address or range, such as 10.0.0.0/8") from None


def _origin(text: str) -> str:
    """As a browser spells it."""
    origin = text.lower().rstrip("/")
    parts = urlsplit(origin)
    if origin != "*" and not (parts.hostname and origin == f"{parts.scheme}://{parts.netloc}"):
        raise ValueError(f"{text!r:.40} is no origin, such as https://games.example.org")
    return origin.removesuffix(DEFAULT_PORTS.get(parts.scheme, ""))


def _is_among(address: str, ranges: Iterable[Any]) -> bool:
    if address == LOCAL:
        return LOCAL in ranges
    with suppress(ValueError):
        return any(where != LOCAL and ip_address(address) in where for where in ranges)
    return False


_Ranges = tuple[Annotated[Any, PlainValidator(_range)], ...]
_Listener = Annotated[str, AfterValidator(str.lower)]


@implementer(IConnectionLimits, IWorkLimits)
class Limits(Model):
    message_bytes: Annotated[Count, Field(ge=256, le=32_768)] = 4096
    messages_per_second: Count = 60
    message_burst: Count = 120
    unsent_bytes: Count = 1024 * 1024
    hello_seconds: Count = 10
    silence_seconds: _Announced = 45

    work_ms_per_second: Count = 50
    tick_lateness_ms: Count = 25

    address_work_ms_per_second: Count = 400
    rooms_per_address: Count = 100
    connections_per_address: Count = 256
    failed_logins_per_minute: Count = 10
    new_guests_per_minute: Count = 120
    password_checks_per_minute: Count = 30
    ticket_seconds: _Announced = 300
    exempt_addresses: _Ranges = ()

    name_characters: _Announced = 24
    chat_characters: _Announced = 300
    chat_lines: Count = 5
    chat_seconds: Count = 5

    rooms_per_player: Count = 5
    built_rooms_per_player: _Announced = 10
    builds_per_day: Count = 1000
    friends_per_room: _Announced = 50
    room_entries_per_minute: Count = 30
    spectators_per_room: _Announced = 200
    upload_bytes: Annotated[Count, Field(le=2**30)] = 2 * 1024 * 1024
    uploads_per_minute: Count = 10
    seat_hold_seconds: Count = 30
    empty_room_seconds: Count = 60
    abandoned_room_seconds: Count = 900
    restore_wait_seconds: _Announced = 30
    unsaved_results: Count = 500

    requests_per_minute: Count = 10
    request_seconds: _Announced = 60
    blocks_per_player: _Announced = 200
    team_hold_seconds: Count = 300
    bots_offer_seconds: Count = 10

    recording_bytes: Annotated[Count, Field(le=2**29)] = 32 * 1024 * 1024
    replay_days: Count = 30
    replay_store_bytes: _Stored = 1024**3
    match_log_store_bytes: _Stored = 1024**3
    stored_rated_matches: _Stored = 1_000_000
    stored_unrated_matches: _Stored = 200_000
    idle_guest_days: Annotated[Count, Field(ge=2)] = 90  # A visit is noted only once a day.
    store_bytes: _Stored = 8 * 1024**3

    def exempts(self, address: str) -> bool:
        return _is_among(address, self.exempt_addresses)


@implementer(IAccess)
class Access(Model):
    trusted_proxies: _Ranges = ()
    allowed_origins: tuple[Annotated[str, AfterValidator(_origin)], ...] = ()
    metrics_addresses: _Ranges = (ip_network("127.0.0.0/8"), ip_network("::1"))

    def trusts(self, address: str) -> bool:
        return _is_among(address, self.trusted_proxies)

    def allows_origin(self, origin: str) -> bool:
        return origin in self.allowed_origins or "*" in self.allowed_origins

    def shows_metrics_to(self, address: str) -> bool:
        return _is_among(address, self.metrics_addresses)


class Tls(Model):
    certificate: Path
    key: Path
    listeners: tuple[_Listener, ...] = ("http", "tcp")


class Settings(Model):
    """`load_settings` adds an endpoint for each dialect."""

    data: Path = Field(DEFAULT_DATA, json_schema_extra=AT_START)
    http: str = Field("tcp:8080:interface=127.0.0.1:backlog=1024", json_schema_extra=AT_START)
    tcp: str = Field("tcp:7777:interface=127.0.0.1:backlog=1024", json_schema_extra=AT_START)
    tls: Tls | None = None
    access: Access = Field(default_factory=Access)
    limits: Limits = Field(default_factory=Limits)
    games: dict[str, Any] = Field(default_factory=dict)

    @property
    def endpoints(self) -> dict[str, str]:
        """Of the listeners that are on, by name."""
        dialects = {name: value for name, value in self if name not in Settings.model_fields}
        return {"http": self.http, "tcp": self.tcp} | {n: v for n, v in dialects.items() if v}

    def adopt(self, other: Self) -> list[str]:
        of_games = [
            f"games.{game}.{name}"
            for game, own in self.games.items()
            for name in own.adopt(other.games[game])
        ]
        return super().adopt(other.model_copy(update={"games": self.games})) + of_games


def load_settings(
    path: Path | None, flags: Mapping[str, str], games: Mapping[str, IGame]
) -> Settings:
    """
    Flags win over the file, and the file over the environment. Every game gets its own table,
    checked by its own model.
    """
    table = read_toml(path) if path else {}
    for part, key in (
        (table, "data"),
        (table.get("tls"), "certificate"),
        (table.get("tls"), "key"),
    ):
        if path and isinstance(part, dict) and isinstance(part.get(key), str):
            part[key] = path.parent / part[key]
    off = str, Field("", json_schema_extra=AT_START)
    dialects: dict[str, Any] = {d.name: off for game in games.values() for d in game.dialects}
    model = create_model("Settings", __base__=Settings, **dialects)
    data = os.environ.get(DATA_VARIABLE) or DEFAULT_DATA
    settings = validate(model, {"data": data, **table, **flags}, path)
    for name in {*(settings.tls.listeners if settings.tls else ())} - {"http", "tcp", *dialects}:
        raise Refusal("bad_value", f"{path}: tls.listeners: there is no listener called {name!r}")
    for name in settings.games.keys() - games:
        if not has_drop_in(name):
            raise Refusal("bad_value", f"{path}: games: no game called {name!r} is installed")
        _log.warn("The plugin of {game} did not load, so its settings are not read", game=name)
    checked = {
        name: validate(game.settings, settings.games.get(name, {}), path, "games", name)
        for name, game in games.items()
    }
    limits, needs = settings.limits, (games[name].upload_bytes(checked[name]) for name in games)
    if "upload_bytes" not in limits.model_fields_set:
        limits = limits.model_copy(update={"upload_bytes": max([limits.upload_bytes, *needs])})
    return settings.model_copy(update={"games": checked, "limits": limits})
