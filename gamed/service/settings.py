"""The settings file: where gamed listens, whom it trusts, and the tables of limits and games."""

import os
from collections.abc import Mapping
from functools import cache
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Any, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, PlainValidator, create_model
from twisted.logger import Logger
from zope.interface import implementer

from gamed.drop_ins import has_drop_in
from gamed.game import IGame
from gamed.limits import Limits, Ranges, is_among
from gamed.service.backups.settings import BackupSettings
from gamed.service.cluster_settings import ClusterSettings
from gamed.service.datafolder import DATA_VARIABLE, DEFAULT_DATA
from gamed.site import SiteSettings
from gamed.validation import AT_START, Model, read_toml, validate
from gamed.words import WordList, read_words
from protocols.limits.addresses import DEFAULT_PORTS
from protocols.refusal import Refusal
from protocols.transport.interfaces import IAccess

_log = Logger()


def _origin(text: str) -> str:
    """As a browser spells it."""
    origin = text.lower().rstrip("/")
    parts = urlsplit(origin)
    if origin != "*" and not (parts.hostname and origin == f"{parts.scheme}://{parts.netloc}"):
        raise ValueError(f"{text!r:.40} is no origin, such as https://games.example.org")
    return origin.removesuffix(DEFAULT_PORTS.get(parts.scheme, ""))


def _words(path: object) -> WordList:
    if not isinstance(path, Path):
        raise ValueError("should be the name of a file, which has a word on each line")
    return read_words(path)


_Listener = Annotated[str, AfterValidator(str.lower)]


@implementer(IAccess)
class Access(Model):
    """The `[access]` table: whom gamed trusts."""

    trusted_proxies: Ranges = ()
    allowed_origins: tuple[Annotated[str, AfterValidator(_origin)], ...] = ()
    metrics_addresses: Ranges = (ip_network("127.0.0.0/8"), ip_network("::1"))

    def trusts(self, address: str) -> bool:
        return is_among(address, self.trusted_proxies)

    def allows_origin(self, origin: str) -> bool:
        return origin in self.allowed_origins or "*" in self.allowed_origins

    def shows_metrics_to(self, address: str) -> bool:
        return is_among(address, self.metrics_addresses)


class Tls(Model):
    """The `[tls]` table."""

    certificate: Path
    key: Path
    listeners: tuple[_Listener, ...] = ("http", "tcp")


class Settings(Model):
    """The whole settings file. `load_settings` adds an endpoint for each dialect."""

    data: Path = Field(DEFAULT_DATA, json_schema_extra=AT_START)
    http: str = Field("tcp:8080:interface=127.0.0.1:backlog=1024", json_schema_extra=AT_START)
    tcp: str = Field("tcp:7777:interface=127.0.0.1:backlog=1024", json_schema_extra=AT_START)
    words: Annotated[WordList, PlainValidator(_words)] = WordList()
    cluster: ClusterSettings | None = Field(None, json_schema_extra=AT_START)
    backups: BackupSettings | None = Field(None, json_schema_extra=AT_START)
    tls: Tls | None = None
    site: SiteSettings = Field(default_factory=SiteSettings)
    access: Access = Field(default_factory=Access)
    limits: Limits = Field(default_factory=Limits)
    games: dict[str, Any] = Field(default_factory=dict)

    @property
    def endpoints(self) -> dict[str, str]:
        """Of the listeners that are on, by name."""
        dialects = {name: value for name, value in self if name not in Settings.model_fields}
        return {"http": self.http, "tcp": self.tcp} | {n: v for n, v in dialects.items() if v}

    def check_words(self, text: str) -> None:
        """By the list that was read last."""
        self.words.check(text)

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
        (table, "words"),
        (table.get("tls"), "certificate"),
        (table.get("tls"), "key"),
        (table.get("site"), "logo"),
        (table.get("backups"), "folder"),
    ):
        if path and isinstance(part, dict) and isinstance(part.get(key), str):
            part[key] = path.parent / part[key]
    dialects = [dialect.name for game in games.values() for dialect in game.dialects]
    data = os.environ.get(DATA_VARIABLE) or DEFAULT_DATA
    settings = validate(_with_endpoints(*dialects), _flagged({"data": data, **table}, flags), path)
    for name in {*(settings.tls.listeners if settings.tls else ())} - {"http", "tcp", *dialects}:
        raise Refusal("bad_value", f"{path}: tls.listeners: there is no listener called {name!r}")
    for name in settings.games.keys() - games:
        if not has_drop_in(name):
            raise Refusal("bad_value", f"{path}: games: no game called {name!r} is installed")
        _log.warn("The plugin of {game} did not load, so its settings are not read", game=name)
    if settings.backups and settings.backups.folder.resolve().is_relative_to(
        settings.data.resolve()
    ):
        raise Refusal("bad_value", f"{path}: backups.folder: should be outside the data folder")
    _check_games_on(settings, games, path)
    checked = {
        name: validate(game.settings, settings.games.get(name, {}), path, "games", name)
        for name, game in games.items()
    }
    limits, needs = settings.limits, (games[name].upload_bytes(checked[name]) for name in games)
    if "upload_bytes" not in limits.model_fields_set:
        limits = limits.model_copy(update={"upload_bytes": max([limits.upload_bytes, *needs])})
    return settings.model_copy(update={"games": checked, "limits": limits})


def _flagged(table: dict[str, Any], flags: Mapping[str, str]) -> dict[str, Any]:
    if "node" in flags:
        if "cluster" not in table:
            raise Refusal("bad_value", "--node needs a settings file that has a [cluster] table")
        if isinstance(table["cluster"], dict):
            table["cluster"]["node"] = flags["node"]
    return table | {name: value for name, value in flags.items() if name != "node"}


@cache
def _with_endpoints(*dialects: str) -> type[Settings]:
    off = str, Field("", json_schema_extra=AT_START)
    endpoints: dict[str, Any] = dict.fromkeys(dialects, off)
    return create_model("Settings", __base__=Settings, **endpoints)


def _check_games_on(settings: Settings, games: Mapping[str, IGame], path: Path | None) -> None:
    place = f"{path}: site.games"
    if settings.site.games == ():
        raise Refusal("bad_value", f"{place}: name a game, or leave the key out to have them all")
    for name in settings.site.games or ():
        if name not in games and not has_drop_in(name):
            known = ", ".join(games)
            raise Refusal(
                "bad_value", f"{place}: no game called {name!r} is installed; try {known}"
            )
    for name, game in games.items():
        for dialect in game.dialects:
            if dialect.name in settings.endpoints and not settings.site.offers(name):
                raise Refusal("bad_value", f"{place}: the {dialect.name} endpoint needs {name}")
