"""HTTP is paid for by the address that asks."""

from twisted.internet.address import IPv4Address
from twisted.internet.testing import StringTransport

from gamed.service.listeners import Listener
from gamed.service.settings import Access
from protocols.limits.budget import SECONDS_PER_BYTE_SENT
from protocols.limits.usage import MEMORY_SECONDS
from protocols.transport.tcp import TCPFactory
from tests.busy import large_room
from tests.loopback import HOME, NEXT_DOOR, request


def exhaust(server, target="/static/index.js", **how):
    while (response := server.get(target, **how)).status == 200:
        pass
    return response


def test_pipelined_requests_for_a_large_room_end_with_the_addresss_budget(serve):
    server = serve(address_work_ms_per_second=10)
    room, stream = large_room(server, server.guest("Ada")), server.http()
    stream.write(request(f"/api/rooms/{room}/state") * 200)
    sent = 0
    while (response := stream.response()).status == 200:
        sent += len(response.body)
    assert (response.status, response.json["reason"]) == (429, "address_work_ms_per_second")
    assert stream.rest() == b""
    assert 0.2 < sent * SECONDS_PER_BYTE_SENT / (0.01 * MEMORY_SECONDS) < 1.2
    assert server.get("/healthz", address=NEXT_DOOR).status == 200
    server.advance(5)
    assert server.get("/healthz").status == 200


def test_a_flood_of_http_does_not_stop_those_who_play_from_that_address(serve):
    server = serve(address_work_ms_per_second=5)
    ada = server.player("ws", "Ada", server.open())
    assert exhaust(server).status == 429
    assert ada.is_served()


def test_behind_a_proxy_each_client_has_a_budget_of_its_own(serve):
    server = serve(address_work_ms_per_second=5)
    server.settings.access.adopt(Access(trusted_proxies=[HOME]))
    assert exhaust(server, headers={"X-Forwarded-For": "203.0.113.9"}).status == 429
    assert server.get("/healthz", headers={"X-Forwarded-For": "203.0.113.10"}).status == 200


def test_what_a_route_does_after_waiting_for_the_database_is_charged(server, monkeypatch):
    def slowly(value):
        server.clock.rightNow += 0.0015
        return "[]"

    server.database.stall()
    (stream := server.http()).write(request("/api/matches"))
    assert server.get("/healthz", address=NEXT_DOOR).status == 200
    with monkeypatch.context() as patch:
        patch.setattr("web.routes.base.json.dumps", slowly)
        server.database.release()
    assert stream.response().body == b"[]"
    assert (
        server.budget.share_of_requests(server.budget.payer_at(HOME)) * 0.4 * MEMORY_SECONDS
        > 0.0015
    )


def test_an_address_that_goes_on_connecting_is_no_longer_even_answered(serve):
    gateway = serve(address_work_ms_per_second=1).gateway
    listener = Listener("tcp", "tcp:0", TCPFactory(gateway), gateway)
    for _ in range(300):
        protocol = listener.buildProtocol(IPv4Address("TCP", "203.0.113.9", 1))
    protocol.makeConnection(transport := StringTransport())
    assert (transport.disconnected, transport.value()) == (True, b"")
