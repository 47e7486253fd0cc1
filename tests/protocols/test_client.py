import pytest
from twisted.internet import reactor
from twisted.internet.defer import Deferred, TimeoutError
from twisted.internet.error import ConnectError

from protocols.client import Client
from protocols.messages import Entered, Goodbye, Join, Ping, Refused, Said, Say
from protocols.refusal import Refusal
from tests.loopback import until, wait
from tests.toy import Step, Toy, View


@pytest.fixture
def connect(server, scheme):
    clients = []

    def connect(games):
        clients.append(wait(Client.connect(reactor, server.url(scheme), games)))
        assert wait(clients[-1].hello(name="Ada")).name == "Ada"
        return clients[-1]

    yield connect
    for client in clients:
        wait(client.close())


@pytest.fixture
def client(connect):
    return connect({"toy": Toy.vocabulary})


def test_a_client_reads_the_events_of_the_game_that_it_entered(server, client):
    client.send(Join(server.open().charter.id))
    assert wait(client.expect(View)) == View(0, "secret of Ada")
    server.advance(1)
    assert wait(client.expect(Step, lambda step: step.ticks > 2)) == Step(3)


def test_a_client_skips_the_events_of_a_game_that_it_does_not_know(server, connect):
    client, heard = connect({}), []
    client.listener = lambda event: heard.append(type(event))
    client.send(Join(server.open().charter.id))
    client.send(Say("hi"))
    until(lambda: Said in heard)
    assert Entered in heard
    assert View not in heard


def test_a_client_stays_alive_by_answering_pings(server, client):
    for _ in range(6):
        server.advance(15)
        wait(client.expect(Ping))
        until(
            lambda: all(c._heard_at == server.clock.seconds() for c in server.gateway.connections)
        )
    assert client.connected


def test_a_refusal_is_raised_unless_it_is_what_was_expected(client):
    client.send(Say("hi"))
    with pytest.raises(Refusal, match="not in a room"):
        wait(client.expect(Said))
    client.send(Say("hi"))
    assert wait(client.expect(Refused)).reason == "no_room"


def test_after_a_goodbye_nothing_more_can_be_expected(server, client):
    server.gateway.close("stopping", "Back soon.")
    assert wait(client.expect(Goodbye)).detail == "Back soon."
    with pytest.raises(Refusal, match="has closed"):
        wait(client.expect(Said))


def test_a_client_is_still_of_use_after_waiting_in_vain(client):
    with pytest.raises(TimeoutError):
        wait(client.expect(Said, seconds=0))
    client.send(Say("hi"))
    assert wait(client.expect(Refused)).command == Say.type


def test_closing_a_client_ends_a_wait_that_is_under_way(client):
    waiting = Deferred.fromCoroutine(client.expect(Said))
    wait(client.close())
    assert waiting.called
    with pytest.raises(Refusal, match="has closed"):
        wait(waiting)


@pytest.mark.parametrize("url", ["http://127.0.0.1:1/", "tcp://127.0.0.1", "ws://:1/ws", ""])
def test_a_url_of_neither_kind_is_refused_before_dialling(url):
    with pytest.raises(ValueError, match="is neither"):
        wait(Client.connect(None, url, {}))


def test_a_route_that_takes_no_websockets_is_a_connect_error(server):
    with pytest.raises(ConnectError, match="does not take WebSockets"):
        wait(Client.connect(reactor, server.url("ws").replace("/ws", "/healthz"), {}))
