"""The Python client goes from node to node, against a scripted server on loopback."""

from types import SimpleNamespace

import pytest
from autobahn.twisted.websocket import WebSocketServerFactory, WebSocketServerProtocol
from twisted.internet import reactor
from twisted.internet.defer import Deferred
from twisted.internet.endpoints import TCP4ClientEndpoint

from protocols import line
from protocols.client import Client
from protocols.messages import VOCABULARY, Goodbye, LogOut, Said, Say, Welcome
from protocols.routes import NO_OUTAGE, Outage, Reroute, Rerouted, Rerouting
from protocols.vocabulary import encode
from tests.loopback import HOME, until, wait

REROUTED = Goodbye("rerouted", "")


class Node(WebSocketServerProtocol):
    """One connection. Its handshake is answered when the test says so."""

    def onConnect(self, request):
        self.heard, self.ended, self._gate = [], False, Deferred()
        self.factory.asked.append(self)
        return self._gate

    def onMessage(self, payload, isBinary):
        self.heard.append(VOCABULARY.decode_command(payload))

    def onClose(self, *_):
        self.ended = True

    def let_in(self):
        self._gate.callback(None)
        return self

    def tell(self, *events):
        for event in events:
            self.sendMessage(encode(event), isBinary=True)


def said(text):
    return Said(1, "Bo", text, False)


@pytest.fixture
def scene():
    """A `client` that `old` has welcomed. `dialled` gives the next connection."""
    factory = WebSocketServerFactory()
    factory.protocol, factory.asked, nodes = Node, [], []
    port = reactor.listenTCP(0, factory, interface=HOME)
    url = f"ws://{HOME}:{port.getHost().port}/play/ws?a=%20b"

    def dialled():
        nodes.append(until(lambda: factory.asked).pop(0))
        return nodes[-1]

    def connect(endpoint=None):
        connecting = Deferred.fromCoroutine(Client.connect(reactor, url, {}, endpoint))
        scene.old = dialled().let_in()
        scene.client = wait(connecting)
        scene.old.tell(Welcome(1, "Ada", "", "secret", 0, 1, 45, 1))
        wait(scene.client.expect(Welcome))

    scene = SimpleNamespace(dialled=dialled, connect=connect, port=port.getHost().port)
    connect()
    yield scene
    for node in nodes:
        node.transport.abortConnection()
    until(lambda: all(node.ended for node in nodes) and not scene.client.connected)
    wait(port.stopListening())
    assert factory.asked == []


def half_way(scene, node="b"):
    """The client sends on the new socket, and still reads the old."""
    scene.old.tell(Reroute(node))
    new = scene.dialled().let_in()
    until(lambda: new.heard and Rerouting() in scene.old.heard)
    return new


def caught_up(node):
    """Once the client has read all that the node has sent."""
    pongs = []
    node.onPong = pongs.append
    node.sendPing(b"")
    until(lambda: pongs)


def events(client):
    return [event for event in client.inbox if not isinstance(event, Reroute)]


def test_nothing_is_lost_doubled_or_out_of_order(scene):
    client, old, first = scene.client, scene.old, scene.client.transport
    old.tell(Reroute("b&c/é"))
    new = scene.dialled()
    client.send(Say("1"))
    new.let_in()
    until(lambda: new.heard)
    client.send(Say("2"))
    new.tell(said("c"))
    caught_up(new)
    old.tell(said("a"), said("b"), REROUTED)
    until(lambda: old.ended)
    new.tell(said("d"))
    until(lambda: len(events(client)) == 4 and len(new.heard) == 2)
    assert events(client) == [*map(said, "abcd")]
    assert (old.heard, new.heard) == ([Say("1"), Rerouting()], [Rerouted("secret"), Say("2")])
    assert new.http_request_uri == "/play/ws?a=%20b&node=b%26c%2F%C3%A9"
    assert (client.connected, client.transport is first) == (True, False)


def test_the_latest_reroute_of_a_switch_is_followed_after_it(scene):
    new = half_way(scene)
    new.tell(Reroute("d"))
    caught_up(new)
    scene.old.tell(Reroute("c"), REROUTED)
    assert scene.dialled().http_request_uri == "/play/ws?a=%20b&node=d"


def test_a_proxy_that_ignores_the_name_causes_no_loop(scene):
    new = half_way(scene)
    scene.old.tell(REROUTED)
    new.tell(Reroute("b"), Reroute("c"))
    assert scene.dialled().http_request_uri.endswith("node=c")


def test_the_old_nodes_outage_ends_with_the_switch(scene):
    scene.old.tell(Outage(True, True))
    half_way(scene).tell(said("a"))
    scene.old.tell(REROUTED)
    until(lambda: len(events(scene.client)) == 3)
    assert events(scene.client) == [Outage(True, True), NO_OUTAGE, said("a")]


@pytest.mark.parametrize("hangs", [False, True])
def test_it_stays_if_the_new_socket_does_not_open(scene, monkeypatch, hangs):
    if hangs:
        monkeypatch.setattr(line, "OPENING_SECONDS", 0.5)
    scene.old.tell(Reroute("b"))
    new = scene.dialled()
    if not hangs:
        new.transport.abortConnection()
    until(lambda: new.ended)
    scene.client.send(Say("1"))
    assert until(lambda: scene.old.heard) == [Say("1")]


def test_losing_the_old_socket_while_the_new_one_opens_ends_both(scene):
    scene.old.tell(Reroute("b"))
    new = scene.dialled()
    scene.old.transport.abortConnection()
    until(lambda: new.ended and not scene.client.connected)


@pytest.mark.parametrize("frozen", [False, True])
def test_an_old_socket_that_gives_no_goodbye_is_a_lost_connection(scene, monkeypatch, frozen):
    if frozen:
        monkeypatch.setattr(line, "PARTING_SECONDS", 0.5)
    new = half_way(scene)
    new.tell(said("after a gap"))
    if not frozen:
        caught_up(new)
        scene.old.transport.abortConnection()
    until(lambda: new.ended and scene.old.ended and not scene.client.connected)
    assert events(scene.client) == []


@pytest.mark.parametrize(("reason", "told"), [("expired", "disconnected"), ("banned", "banned")])
def test_a_refusal_of_the_new_socket_is_final_only_if_it_says_so(scene, monkeypatch, reason, told):
    monkeypatch.setattr(line, "LAST_WORDS_SECONDS", 0)
    new = half_way(scene)
    new.tell(Goodbye(reason, "No."))
    new.sendClose()
    wait(scene.client.closed())
    assert events(scene.client) == [Goodbye(told, "No.")]


def test_a_log_out_during_a_switch_is_answered_last(scene):
    new = half_way(scene)
    scene.client.send(LogOut())
    until(lambda: LogOut() in new.heard)
    new.tell(goodbye := Goodbye("logged_out", ""))
    caught_up(new)
    scene.old.tell(said("a"), REROUTED)
    new.sendClose()
    wait(scene.client.closed())
    assert events(scene.client) == [said("a"), goodbye]


@pytest.mark.parametrize("own_endpoint", [False, True])
def test_a_program_can_stay_where_it_is(scene, own_endpoint):
    if own_endpoint:
        scene.connect(TCP4ClientEndpoint(reactor, HOME, scene.port))
    else:
        scene.client.follows_routes = False
    scene.old.tell(Reroute("b"))
    assert wait(scene.client.expect(Reroute)).node == "b"
    assert not scene.client._line._switching
