"""The settings file. Each limit has its unit in its name, and that name is what a refusal gives."""

from collections.abc import Mapping
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, IPvAnyNetwork
from zope.interface import implementer

from gamed.datafolder import DEFAULT_DATA
from gamed.validation import Count, Model, read_toml, validate
from protocols.interfaces import IConnectionLimits
from protocols.refusal import Refusal

_Announced = Annotated[Count, Field(le=10_000)]  # Clients are told these in 16 bits.


@implementer(IConnectionLimits)
class Limits(Model):
    message_bytes: Annotated[Count, Field(ge=256, le=32_768)] = 4096
    messages_per_second: Count = 60
    message_burst: Count = 120
    unsent_bytes: Count = 1024 * 1024
    hello_seconds: Count = 10
    silence_seconds: _Announced = 45

    connections_per_address: Count = 256
    failed_logins_per_minute: Count = 10
    new_guests_per_minute: Count = 120
    password_checks_per_minute: Count = 30
    exempt_addresses: tuple[IPvAnyNetwork, ...] = ()

    name_characters: _Announced = 24
    chat_characters: _Announced = 300
    chat_lines: Count = 5
    chat_seconds: Count = 5

    rooms_per_player: Count = 5
    room_entries_per_minute: Count = 30
    spectators_per_room: _Announced = 200
    upload_bytes: Annotated[Count, Field(le=2**30)] = 2 * 1024 * 1024
    uploads_per_minute: Count = 10
    seat_hold_seconds: Count = 30
    empty_room_seconds: Count = 60
    restore_wait_seconds: _Announced = 30
    unsaved_results: Count = 500

    requests_per_minute: Count = 10
    request_seconds: _Announced = 60
    blocks_per_player: _Announced = 200
    team_hold_seconds: Count = 300
    bots_offer_seconds: Count = 10

    recording_bytes: Annotated[Count, Field(le=2**29)] = 32 * 1024 * 1024
    replay_days: Count = 30
    replay_store_bytes: Annotated[int, Field(ge=0, le=2**60, strict=True)] = 1024**3

    def exempts(self, address: str) -> bool:
        with suppress(ValueError):  # A Unix socket's peer has no address.
            return any(ip_address(address) in network for network in self.exempt_addresses)
        return False


class Settings(Model):
    data: Path = DEFAULT_DATA
    http: str = "tcp:8080:interface=127.0.0.1:backlog=1024"
    tcp: str = "tcp:7777:interface=127.0.0.1:backlog=1024"
    limits: Limits = Limits()
    games: dict[str, Any] = Field(default_factory=dict)


def load_settings(
    path: Path | None, flags: Mapping[str, str], games: Mapping[str, type[Model]]
) -> Settings:
    """Flags win over the file. Every game gets its own table, checked by its own model."""
    table = read_toml(path) if path else {}
    if path and isinstance(table.get("data"), str):
        table["data"] = path.parent / table["data"]
    settings = validate(Settings, {**table, **flags}, path)
    for name in settings.games.keys() - games:
        raise Refusal("bad_value", f"{path}: games: no game called {name!r} is installed")
    checked = {
        name: validate(model, settings.games.get(name, {}), path, "games", name)
        for name, model in games.items()
    }
    return settings.model_copy(update={"games": checked})
