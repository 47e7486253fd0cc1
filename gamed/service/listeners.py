"""A listening socket, and what stands between it and a protocol: TLS and the PROXY header."""

import os
import resource
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from twisted.internet.endpoints import serverFromString
from twisted.internet.error import CannotListenError
from twisted.internet.interfaces import IAddress, IListeningPort
from twisted.internet.protocol import Protocol, ServerFactory
from twisted.internet.ssl import CertificateOptions
from twisted.protocols.tls import TLSMemoryBIOFactory
from twisted.python.failure import Failure

from protocols.limits.addresses import address_of
from protocols.refusal import Refusal
from protocols.transport.connection import Gateway
from protocols.transport.proxy import Proxied

SPARE_DESCRIPTORS = 32  # Kept for the database, games' files and gamedctl.

# What a connection is taken to cost before it has asked for anything.
ACCEPT_SECONDS, HANDSHAKE_SECONDS = 0.000_2, 0.002
DEAF_AT_SHARE = 2  # Of an address's budget. Refusals cost something too, so past this it gets none.

_PROXY = "haproxy:"
_WITH_TLS = ("ssl:", "tls:")


class _Unwelcome(Protocol):
    transport: Any

    def connectionMade(self) -> None:
        self.transport.abortConnection()


class Listener(ServerFactory):
    """The factory behind one listening socket. `description` is an endpoint string."""

    noisy = False
    port: IListeningPort

    def __init__(self, name: str, description: str, factory: Any, gateway: Gateway) -> None:
        self._name = name
        self._description = description
        self._plain = self._factory = factory
        self._gateway = gateway
        self._proxied = takes_proxy_header(description)
        self._brings_tls = description.startswith(_WITH_TLS)

    @property
    def url(self) -> str:
        address: Any = self.port.getHost()
        if not hasattr(address, "port"):
            return f"unix:{os.fsdecode(address.name)}"
        scheme = (("http", "https") if self._name == "http" else ("tcp", "tls"))[self._is_secure]
        host = f"[{address.host}]" if ":" in address.host else address.host
        return f"{scheme}://{host}:{address.port}"

    @property
    def _is_secure(self) -> bool:
        return self._brings_tls or self._factory is not self._plain

    def listen(self) -> None:
        endpoint = read_endpoint(self._gateway.clock, self._name, self._description)
        self.port = listen(self._name, self._description, endpoint, self)

    def secure(self, tls: CertificateOptions | None) -> None:
        """For the connections that come from now on."""
        self._factory = self._plain
        if tls and not self._brings_tls:
            self._factory = TLSMemoryBIOFactory(tls, False, self._plain)

    def check_own_certificate(self) -> None:
        if self._brings_tls:
            read_endpoint(self._gateway.clock, self._name, self._description)

    async def renew_own_certificate(self) -> None:
        """An endpoint that brings its own reads it only when it is made."""
        if self._brings_tls and (stopping := self.port.stopListening()):
            await stopping
            self.listen()

    def buildProtocol(self, addr: IAddress | None) -> Any:
        gateway = self._gateway
        # Twisted's TLS wrapper cannot do without a protocol.
        if not (self._brings_tls or _descriptors_to_spare()):
            gateway.traffic.refusals["descriptors"] += 1
            return None
        if not gateway.access.trusts(address := address_of(addr)):
            budget, payer = gateway.budget, gateway.budget.payer_at(address)
            if budget.share_of_requests(payer) > DEAF_AT_SHARE:
                gateway.traffic.refusals["address_work_ms_per_second"] += 1
                return _Unwelcome()
            budget.charge(payer, HANDSHAKE_SECONDS if self._is_secure else ACCEPT_SECONDS)
        elif self._proxied:
            return Proxied(self._factory, gateway.clock, gateway.limits.hello_seconds)
        return self._factory.buildProtocol(addr)


def takes_proxy_header(description: str) -> bool:
    return description.startswith(_PROXY)


def read_endpoint(reactor: Any, name: str, description: str) -> Any:
    with _named(name, description):
        if description.startswith(tuple(_PROXY + kind for kind in _WITH_TLS)):
            raise ValueError("a proxy's header comes before TLS, so use the [tls] settings")
        return serverFromString(reactor, description.removeprefix(_PROXY))


def listen(name: str, description: str, endpoint: Any, factory: ServerFactory) -> IListeningPort:
    outcomes: list[IListeningPort | Failure] = []
    with _named(name, description):
        endpoint.listen(factory).addBoth(outcomes.append)
        if isinstance(outcomes[0], Failure):
            outcomes[0].raiseException()
        return outcomes[0]


@contextmanager
def _named(name: str, description: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Each kind of endpoint has its own ways to be wrong.
        cause = error.socketError if isinstance(error, CannotListenError) else error
        why = getattr(cause, "strerror", None) or cause
        raise Refusal("no_port", f"{name}: cannot listen on {description}: {why}") from None


def _descriptors_to_spare() -> bool:
    """A new descriptor gets the lowest free number, so all below it are in use."""
    try:
        os.close(lowest := os.open(os.devnull, os.O_RDONLY))
    except OSError:
        return False
    return lowest + SPARE_DESCRIPTORS < resource.getrlimit(resource.RLIMIT_NOFILE)[0]
