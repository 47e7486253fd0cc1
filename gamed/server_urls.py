"""
Reads the addresses of a cluster's database and bus.

They hold passwords, so no fault quotes any part of one. An address is also refused if a library
could take a piece of its password for something else, which it would then quote.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes

DATABASE_EXAMPLE = "postgresql://gamed:PASSWORD@localhost/gamed"
BUS_EXAMPLE = "redis://:PASSWORD@localhost:6379"
BUS_PORT = 6379

_URL = re.compile(
    r"(?P<scheme>\w+)://((?P<user>[^:@/?#]*)(:(?P<password>[^@/?#]*))?@)?"
    r"(?P<hosts>[^@/?#]*)(/(?P<path>[^@?#]*))?(\?(?P<query>[^@#]*))?"
)
_HOST = re.compile(r"(\[(?P<ipv6>[0-9A-Fa-f:.]+)\]|(?P<name>[\w.%-]*))(:(?P<port>[0-9]{1,5}))?")
_UNESCAPED = re.compile(r"[\s\x00-\x1f]|%(?![0-9A-Fa-f]{2})|%00")
_BUS_FILES = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")  # As redis-py calls them.


@dataclass(frozen=True)
class BusAddress:
    host: str
    port: int
    user: bytes
    password: bytes = field(repr=False)
    tls: bool
    ssl_ca_certs: Path | None = None
    ssl_certfile: Path | None = None
    ssl_keyfile: Path | None = None

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def read_database_url(text: str) -> str:
    """Gives it as libpq wants it, which reads the rest."""
    url = _split(text, ("postgresql", "postgres"), DATABASE_EXAMPLE)
    for host in url["hosts"].split(","):
        _host_and_port(host)
    _options(url)
    return url["scheme"].lower() + url.string.removeprefix(url["scheme"])


def read_bus_url(text: str) -> BusAddress:
    url = _split(text, ("redis", "rediss", "valkey", "valkeys"), BUS_EXAMPLE)
    host, port = _host_and_port(url["hosts"])
    if not host:
        raise ValueError(f"should name a host, as in {BUS_EXAMPLE}")
    if not re.fullmatch("[0-9]*", url["path"] or ""):  # Channels are the same in every database.
        raise ValueError("should have nothing after the port but a database's number")
    if url["user"] and url["password"] is None:
        raise ValueError(f"should have a colon before the password, as in {BUS_EXAMPLE}")
    tls = url["scheme"].lower() in ("rediss", "valkeys")
    files = {name: Path(value) for name, value in _options(url).items()}
    if files.keys() - _BUS_FILES:
        raise ValueError(f"takes only these options: {', '.join(_BUS_FILES)}")
    if files and not tls:
        raise ValueError("has options for TLS, so it should begin with rediss:// or valkeys://")
    if "ssl_keyfile" in files and "ssl_certfile" not in files:
        raise ValueError("has an ssl_keyfile, so it needs an ssl_certfile")
    for name, path in files.items():
        if not path.is_absolute():
            raise ValueError(f"should give {name} as a path that begins with /")
    user, password = (unquote_to_bytes(url[part] or "") for part in ("user", "password"))
    return BusAddress(host, port or BUS_PORT, user, password, tls, **files)


def _split(text: str, schemes: tuple[str, ...], example: str) -> re.Match[str]:
    text = text.strip()
    if not text.lower().startswith(tuple(f"{scheme}://" for scheme in schemes)):
        raise ValueError(f"should be an address such as {example}")
    if _UNESCAPED.search(text) or not (url := _URL.fullmatch(text)):
        raise ValueError(
            "has a character that must be escaped: in a name or a password, write @ as %40, "
            "/ as %2F, ? as %3F, # as %23, % as %25 and a space as %20"
        )
    return url


def _host_and_port(text: str) -> tuple[str, int | None]:
    host = _HOST.fullmatch(text)
    if not host or not 0 < int(host["port"] or 1) < 2**16:
        raise ValueError("should have a host, and any port from 1 to 65535, after the login's @")
    return host["ipv6"] or host["name"], int(host["port"]) if host["port"] else None


def _options(url: re.Match[str]) -> dict[str, str]:
    pairs = [option.split("=") for option in url["query"].split("&")] if url["query"] else []
    if any(len(pair) != 2 for pair in pairs):
        raise ValueError("should have options like ?a=1&b=2; in a value, & is %26 and = is %3D")
    return {name: unquote(value) for name, value in pairs}
