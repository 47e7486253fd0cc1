"""One connection to Valkey: its TLS, its login, its replies and its pings."""

from collections.abc import Callable
from typing import Any

from hiredis import ProtocolError, Reader, ReplyError, pack_command
from OpenSSL import SSL
from service_identity import VerificationError
from twisted.internet import ssl
from twisted.internet.defer import Deferred
from twisted.internet.endpoints import HostnameEndpoint
from twisted.internet.error import ConnectError, DNSLookupError
from twisted.internet.interfaces import IPushProducer
from twisted.internet.protocol import Factory, Protocol, connectionDone
from twisted.protocols.tls import TLSMemoryBIOFactory, TLSMemoryBIOProtocol
from twisted.python.failure import Failure
from zope.interface import implementer

from gamed.pem import read_certificates, read_identity
from gamed.server_urls import BusAddress
from protocols.limits.outbox import Outbox
from protocols.refusal import Refusal
from protocols.transport.direct_writer import direct_writer

BEAT_SECONDS = 0.5
SILENT_BEATS = 5  # Counted rather than timed, so that a stall of this process is only one.
CONNECT_SECONDS = 2
NEXT_ADDRESS_SECONDS = 0.03  # For a name that has several, as localhost has.

UNREACHABLE = "no_bus"  # The reason of a refusal that may pass by itself.


def packed(*command: bytes | str) -> bytes:
    return pack_command(command)  # type: ignore[arg-type, no-any-return]


def ignore(_: object) -> None:
    pass


@implementer(IPushProducer)
class Connection(Protocol):
    """
    It drops itself when the server is silent for too long, so it must be given a `ping` to send
    once the questions of its start are over. From then on, replies go to `on_reply`, and an error
    ends it.
    """

    transport: Any

    def __init__(self, clock: Any) -> None:
        self.ping = b""
        self.on_reply: Callable[[Any], None] = ignore
        self.on_end: Callable[[Refusal], None] = ignore
        self.ended: Refusal | None = None
        self.backlog = 0  # The bytes that were written since the socket filled.
        self._clock = clock
        self._reader = Reader()
        self._answer: Deferred[Any] | None = None
        self._silent_beats = 0
        self._full = self._leaving = False

    def connectionMade(self) -> None:
        self.transport.setTcpNoDelay(True)
        self.transport.registerProducer(self, True)
        self._write = direct_writer(self.transport, Outbox())
        self._timer = self._clock.callLater(BEAT_SECONDS, self._beat)

    async def ask(self, *command: bytes | str) -> Any:
        """One question at a time. An error is given as a `ReplyError`, not raised."""
        if self.ended:
            raise self.ended
        self._answer = Deferred()
        self.write(packed(*command))
        return await self._answer

    def write(self, data: bytes) -> None:
        self._write(data)
        if self._full:
            self.backlog += len(data)

    def leave(self, last_words: bytes) -> None:
        """The server closes it, once it has read everything."""
        self.on_reply = self.on_end = ignore
        self._leaving, self.ping = True, b""
        self.write(last_words + packed("QUIT"))
        if isinstance(self.transport, TLSMemoryBIOProtocol):
            socket: Any = self.transport.transport
            socket.doWrite()  # A reactor that is stopping would not come to it.

    def drop(self, why: str = "was dropped", reason: str = UNREACHABLE) -> None:
        if not self.ended:
            self.transport.abortConnection()
            self._end(Refusal(reason, why))

    def dataReceived(self, data: bytes) -> None:
        self._silent_beats = 0
        self._reader.feed(data)
        try:
            while not self.ended and (reply := self._reader.gets()) is not False:
                if answer := self._answer:
                    self._answer = None
                    answer.callback(reply)
                elif not isinstance(reply, ReplyError):
                    self.on_reply(reply)
                elif not self._leaving:
                    self.drop(f"refused a command: {reply}")
        except ProtocolError:
            self.drop("is neither Valkey nor Redis", "bad_bus")

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        if not self.ended:
            self._end(_tls_fault(reason.value) or Refusal(UNREACHABLE, "closed the connection"))

    def pauseProducing(self) -> None:
        self._full = True

    def resumeProducing(self) -> None:
        self._full, self.backlog = False, 0

    def stopProducing(self) -> None:
        """`connectionLost` follows."""

    def _beat(self) -> None:
        self._timer = self._clock.callLater(BEAT_SECONDS, self._beat)
        self._silent_beats += 1
        if self._silent_beats >= SILENT_BEATS:
            self.drop("does not answer")
        elif self.ping:
            self.write(self.ping)

    def _end(self, why: Refusal) -> None:
        self.ended = why
        self._timer.cancel()
        self.on_end(why)
        if self._answer:
            self._answer.errback(why)


class Dialler:
    """Makes connections that are logged in. A refusal's detail says what the server is or did."""

    def __init__(self, reactor: Any, address: BusAddress) -> None:
        self._address = address
        self._endpoint = HostnameEndpoint(
            reactor, address.host, address.port, CONNECT_SECONDS, attemptDelay=NEXT_ADDRESS_SECONDS
        )
        self._factory: Any = Factory.forProtocol(lambda: Connection(reactor))
        self._factory.noisy = False
        if address.tls:
            self._factory = TLSMemoryBIOFactory(_tls_options(address), True, self._factory, reactor)
            self._factory.protocol = TLSMemoryBIOProtocol  # The default would hold writes back.

    async def dial(self) -> Connection:
        try:
            protocol: Any = await self._endpoint.connect(self._factory)
        except (DNSLookupError, ValueError):
            raise Refusal(UNREACHABLE, "cannot be found by that name") from None
        except ConnectError as error:
            cause = (error.__doc__ or "").strip().rstrip(".").lower()
            raise Refusal(UNREACHABLE, f"cannot be reached: {cause}") from None
        connection: Connection = protocol.wrappedProtocol if self._address.tls else protocol
        try:
            await self._log_in(connection)
        except Refusal:
            connection.drop()
            raise
        return connection

    async def _log_in(self, connection: Connection) -> None:
        user, password = self._address.user or b"default", self._address.password
        login = (b"AUTH", user, password) if password or self._address.user else ()
        try:
            reply = await connection.ask("HELLO", "2", *login)
        except Refusal as refusal:
            if refusal.reason != UNREACHABLE:
                raise
            other = "redis:// if it has no TLS" if self._address.tls else "rediss:// if it has TLS"
            raise Refusal(UNREACHABLE, f"{refusal} (use {other})") from None
        if isinstance(reply, ReplyError):
            raise Refusal("bad_bus", _login_fault(str(reply)))


def _login_fault(error: str) -> str:
    """The error itself may quote the password."""
    for words, fault in {
        "unknown command": "is too old: gamed needs Valkey, or Redis 6 or later",
        "WRONGPASS": "refused the login: the user or the password is wrong",
        "NOAUTH": "refused the login: it needs a password",
        "DENIED": "refused the login: it is in protected mode, so give it a password",
        "max number of clients": "refused the login: it has too many clients",
    }.items():
        if words in error:
            return fault
    return f"refused the login with {error.partition(' ')[0]}"


def _tls_fault(error: BaseException | None) -> Refusal | None:
    if isinstance(error, VerificationError):
        return Refusal("bad_bus", "has a certificate for another name")
    if not isinstance(error, SSL.Error) or isinstance(error, SSL.SysCallError):
        return None
    cause = ", ".join(entry[-1] for entry in error.args[0]) if error.args else "no cause given"
    if "verify failed" in cause:
        return Refusal("bad_bus", "has a certificate that is not trusted; see ssl_ca_certs")
    if "certificate required" in cause:
        return Refusal("bad_bus", "asks for this node's certificate; see ssl_certfile")
    return Refusal("bad_bus", f"failed at TLS: {cause}")


def _tls_options(address: BusAddress) -> Any:
    roots, own = None, {}
    if address.ssl_ca_certs:
        authorities = read_certificates(address.ssl_ca_certs)
        roots = ssl.trustRootFromCertificates(list(map(ssl.Certificate, authorities)))
    if address.ssl_certfile:
        own = read_identity(address.ssl_certfile, address.ssl_keyfile or address.ssl_certfile)
    return ssl.optionsForClientTLS(address.host, roots, extraCertificateOptions=own)
