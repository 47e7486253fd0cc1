import pytest
from twisted.internet.defer import Deferred

from gamed.service.settings import Access
from gamed.sessions.uploads import WAITING_FILES
from tests.loopback import request, until

LIMIT = 2 * 1024 * 1024


@pytest.fixture
def room(server):
    return server.open()


def bearer(visitor):
    return {"Authorization": f"Bearer {visitor.welcome.token}"}


def post(server, room, headers, body=b"data", name="a.txt"):
    return server.get(f"/api/rooms/{room.charter.id}/file?name={name}", "POST", headers, body)


def refusal(response):
    return response.status, response.json["reason"]


@pytest.mark.parametrize("body", [b"", b"name=other", bytes(LIMIT)], ids=len)
def test_a_file_reaches_the_game_whole_whatever_its_client_calls_it(server, room, body):
    headers = bearer(server.guest("Ada", room))
    headers["Content-Type"] = "application/x-www-form-urlencoded"
    assert post(server, room, headers, body, "caf%C3%A9.puz").json == {}
    assert room.logic.heard[-1] == ("upload", "Ada", "café.puz", body)


def test_a_file_past_the_limit_is_refused_before_it_comes(server, room):
    headers = bearer(server.guest("Ada", room)) | {"Content-Length": LIMIT + 1}
    assert refusal(post(server, room, headers, b"")) == (413, "upload_bytes")


def test_a_chunked_file_is_refused_as_it_passes_the_limit(serve):
    server = serve(upload_bytes=10_000)
    room, stream = server.open(), server.http()
    headers = bearer(server.guest("Ada", room)) | {"Transfer-Encoding": "chunked"}
    stream.write(request(f"/api/rooms/{room.charter.id}/file", "POST", headers))
    stream.write((b"1000\r\n" + bytes(0x1000) + b"\r\n") * 3)
    assert refusal(stream.response()) == (413, "upload_bytes")


def test_a_long_file_may_come_in_chunks_of_a_modest_size(server, room):
    headers = bearer(server.guest("Ada", room)) | {"Transfer-Encoding": "chunked"}
    stream = server.http()
    stream.write(request(f"/api/rooms/{room.charter.id}/file", "POST", headers))
    stream.write((b"80\r\n" + bytes(0x80) + b"\r\n") * 2000 + b"0\r\n\r\n")
    assert stream.response().status == 200
    assert room.logic.heard[-1][-1] == bytes(0x80 * 2000)


@pytest.mark.parametrize(("allowed", "status"), [(["https://a.example"], 204), ([], 403)])
def test_only_an_allowed_origin_passes_the_preflight_and_reads_refusals(
    server, room, allowed, status
):
    server.settings.access.adopt(Access(allowed_origins=allowed))
    origin = {"Origin": "https://a.example"}
    asking = origin | {"Access-Control-Request-Method": "POST"}
    preflight = server.get(f"/api/rooms/{room.charter.id}/file", "OPTIONS", asking)
    too_long = bearer(server.guest("Ada", room)) | origin | {"Content-Length": LIMIT + 1}
    refused = post(server, room, too_long, b"")
    assert (preflight.status, refused.status) == (status, 413)
    for response in (preflight, refused):
        assert response.headers.get("access-control-allow-origin", "") == "".join(allowed)


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer 99.x", "Bearer 1.\xff", "Basic abc"])
def test_a_file_needs_a_living_token(server, room, header):
    server.guest("Ada", room)
    assert post(server, room, {"Authorization": header}).status == 401
    assert post(server, room, {"Authorization": header}, bytes(5000)).status in (401, 413)
    assert room.logic.heard == [("join", "Ada")]


def test_a_file_needs_a_seat_in_that_room(server, room):
    for visitor in (server.guest("Ada", server.open()), server.guest("Sam", room, spectate=True)):
        assert refusal(post(server, room, bearer(visitor))) == (404, "no_room")


def test_the_games_refusal_is_passed_on(server, room):
    response = post(server, room, bearer(server.guest("Ada", room)), name="wrong")
    assert (response.status, response.json) == (400, {"reason": "bad_file", "detail": "Not that."})
    plaza = server.standing("tag")
    assert refusal(post(server, plaza, bearer(server.guest("Bob", plaza)))) == (403, "no_rights")


def test_a_fault_in_the_game_closes_its_room_alone(server, room, failures):
    room.logic.faults.add("upload")
    assert refusal(post(server, room, bearer(server.guest("Ada", room)))) == (404, "no_room")
    assert failures.pop().check(RuntimeError)


def test_each_player_has_a_rate(server, room):
    ada, bob = bearer(server.guest("Ada", room)), bearer(server.guest("Bob", room))
    assert [post(server, room, ada).status for _ in range(11)] == [200] * 10 + [429]
    assert post(server, room, bob).status == 200
    server.advance(60)
    assert post(server, room, ada).status == 200


def test_files_are_read_one_at_a_time_and_a_sender_may_hang_up_meanwhile(serve):
    server = serve(uploads_per_minute=100)
    room, reading = server.open(), []
    room.logic.upload = lambda *file: reading.append(Deferred()) or reading[-1]
    headers = bearer(server.guest("Ada", room))
    for _ in range(1 + WAITING_FILES):
        server.http().write(request(f"/api/rooms/{room.charter.id}/file", "POST", headers))
        assert server.get("/healthz").status == 200
    assert refusal(post(server, room, headers)) == (429, "busy")
    for stream in server.streams:
        stream.cut()
    until(lambda: not server.sockets())
    assert len(reading) == 1
    for done in reading:
        done.callback(None)
    assert (len(reading), room.closed) == (1 + WAITING_FILES, False)
