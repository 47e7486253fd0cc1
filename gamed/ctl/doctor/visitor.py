"""Asks a site as a browser would. It follows no redirect, and soon gives up."""

import base64
import hashlib
import secrets
import socket
import ssl
import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPException, HTTPResponse
from pathlib import Path
from typing import Self
from urllib.parse import quote, urlsplit

from gamed.host import T
from protocols.refusal import Refusal

SECONDS = 10  # For each exchange as a whole, from looking up the name to the last byte.
BODY_BYTES = 16 * 1024

_PORTS = {"http": 80, "https": 443}
_WEBSOCKET_GUID = b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11"  # RFC 6455's.
_PING = b"\x89\x82\0\0\0\0hi"  # Masked, with zeros.
_PONG = b"\x8a\x02hi"


class NoAnswer(Exception):
    """Its text may quote the other end."""


@dataclass(frozen=True)
class Address:
    """A site's. `path` ends in a slash."""

    scheme: str
    host: str
    port: int
    path: str

    @classmethod
    def read(cls, url: str) -> Self:
        try:
            parts = urlsplit(url.strip() if "://" in url else f"https://{url.strip()}")
            host = (parts.hostname or "").encode("idna").decode()
            if not (host and host.isprintable()) or " " in host or "@" in parts.netloc:
                raise ValueError
            path = quote(parts.path.rstrip("/"), safe="/%") + "/"
            usual_port = _PORTS[parts.scheme]
            return cls(parts.scheme, host, parts.port or usual_port, path)
        except (ValueError, KeyError):
            raise Refusal(
                "bad_value", "Give an address such as https://games.example.org, with no password."
            ) from None

    @property
    def authority(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return host if self.port == _PORTS[self.scheme] else f"{host}:{self.port}"

    @property
    def origin(self) -> str:
        return f"{self.scheme}://{self.authority}"

    def __str__(self) -> str:
        return self.origin + self.path


@dataclass(frozen=True)
class Answer:
    """`own_port` is that of this end of the connection."""

    status: int
    location: str
    body: bytes
    own_port: int


class Visitor:
    """
    Each method raises `NoAnswer` if the site does not answer. Only `distrust` checks the
    certificate, so that a wrong one does not hide the site's other faults.
    """

    def __init__(self, address: Address, authorities: Path | None) -> None:
        self.address = address
        try:
            self._strict = ssl.create_default_context(cafile=authorities)
        except ssl.SSLError:
            raise Refusal("bad_file", f"{authorities}: holds no PEM certificate") from None
        self._lenient = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        self._lenient.check_hostname, self._lenient.verify_mode = False, ssl.CERT_NONE

    def get(self, path: str, headers: Mapping[str, str]) -> Answer:
        def exchange() -> Answer:
            with self._asking(path, {"Connection": "close", **headers}) as (link, response):
                location, body = response.getheader("Location", ""), response.read(BODY_BYTES)
                return Answer(response.status, location, body, link.getsockname()[1])

        return _soon(exchange)

    def open_websocket(self) -> int:
        """Gives the handshake's status. After a 101 it has also had a ping answered."""
        key = base64.b64encode(secrets.token_bytes(16))
        accept = base64.b64encode(hashlib.sha1(key + _WEBSOCKET_GUID).digest()).decode()
        headers = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}

        def exchange() -> int:
            with self._asking("ws", headers | {"Sec-WebSocket-Key": key.decode()}) as (link, reply):
                if reply.status == 101:
                    link.sendall(_PING)
                    is_ours = reply.getheader("Sec-WebSocket-Accept") == accept
                    if not is_ours or reply.fp.read(len(_PONG)) != _PONG:
                        raise NoAnswer("it opens, but carries nothing")
                return reply.status

        return _soon(exchange)

    def certificate(self) -> bytes:
        """In DER."""

        def exchange() -> bytes:
            with self._connect(self._lenient) as link:
                assert isinstance(link, ssl.SSLSocket)
                return link.getpeercert(binary_form=True) or b""

        return _soon(exchange)

    def distrust(self) -> ssl.SSLCertVerificationError | None:
        """Why a client would refuse the certificate."""

        def exchange() -> ssl.SSLCertVerificationError | None:
            try:
                self._connect(self._strict).close()
            except ssl.SSLCertVerificationError as error:
                return error
            return None

        return _soon(exchange)

    def _connect(self, context: ssl.SSLContext) -> socket.socket:
        address = self.address
        link = socket.create_connection((address.host, address.port), SECONDS)
        if address.scheme == "https":
            return context.wrap_socket(link, server_hostname=address.host)
        return link

    @contextmanager
    def _asking(
        self, path: str, headers: Mapping[str, str]
    ) -> Iterator[tuple[socket.socket, HTTPResponse]]:
        address = self.address
        headers = {"Host": address.authority, "Origin": address.origin, **headers}
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        with self._connect(self._lenient) as link, closing(HTTPResponse(link)) as response:
            link.sendall(f"GET {address.path}{path} HTTP/1.1\r\n{lines}\r\n".encode())
            response.begin()
            yield link, response


def _soon(exchange: Callable[[], T]) -> T:
    """In a thread, since a socket's own time-out stops neither a look-up nor a trickle."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(exchange())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    try:
        return outcome.result(SECONDS)
    except TimeoutError:
        raise NoAnswer(f"nothing came within {SECONDS} s") from None
    except ssl.SSLError as error:
        raise NoAnswer(f"TLS failed ({error.reason})") from None
    except OSError as error:
        raise NoAnswer(error.strerror or str(error)) from None
    except (HTTPException, ValueError) as error:
        raise NoAnswer(f"that is not HTTP ({error})") from None
