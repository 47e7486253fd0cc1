"""A TCP relay on loopback that can be cut, to go between a node and one of its servers."""

from urllib.parse import urlsplit

from twisted.internet import reactor
from twisted.internet.endpoints import TCP4ClientEndpoint, connectProtocol
from twisted.internet.protocol import Factory, Protocol

from gamed.ctl.trial.server import LOOPBACK


class Relay(Factory):
    """`url` is the server's, with the relay's port."""

    noisy = False

    def __init__(self, url):
        port = urlsplit(url).port
        self.server = TCP4ClientEndpoint(reactor, LOOPBACK, port)
        self.ends = set()
        self.silent = self.resetting = False
        self._port = reactor.listenTCP(0, self, interface=LOOPBACK)
        self.url = url.replace(f"{LOOPBACK}:{port}", f"{LOOPBACK}:{self._port.getHost().port}")

    def buildProtocol(self, address):
        return _End(self)

    def silence(self):
        """As a network that drops packets: what was sent meanwhile comes late, once it mends."""
        self.silent = True
        for end in self.ends:
            end.transport.pauseProducing()

    def reset(self):
        """As a firewall that rejects them."""
        self.resetting = True
        for end in list(self.ends):
            end.transport.abortConnection()

    def mend(self):
        self.silent = self.resetting = False
        for end in self.ends:
            end.listen()

    async def close(self):
        self.reset()
        await self._port.stopListening()


class _End(Protocol):
    def __init__(self, relay, other=None):
        self._relay, self._other = relay, other

    def connectionMade(self):
        self._relay.ends.add(self)
        self.transport.setTcpNoDelay(True)
        self.transport.pauseProducing()
        if self._relay.resetting or (self._other and self._other not in self._relay.ends):
            self.transport.abortConnection()
        elif self._other:
            self._other._other = self
            self._other.listen()
            self.listen()
        else:
            dialling = connectProtocol(self._relay.server, _End(self._relay, self))
            dialling.addErrback(lambda _: self.transport.abortConnection())

    def listen(self):
        if self._other and not self._relay.silent:
            self.transport.resumeProducing()

    def dataReceived(self, data):
        self._other.transport.write(data)

    def connectionLost(self, reason):
        self._relay.ends.discard(self)
        if self._other:
            self._other.transport.loseConnection()
