"""What WebSockets have and raw TCP has not."""

import pytest

from protocols.messages import Hello, Said, Say, Welcome
from protocols.vocabulary import encode
from tests.loopback import BINARY, CLOSE, CONTINUATION, PING, PONG, TEXT, until


@pytest.mark.parametrize("text", [b"hello", encode(Hello(name="Ada")), b"\xff not UTF-8"])
def test_a_text_frame_is_refused(server, text):
    peer = server.dial("ws")
    peer.send_frame(TEXT, text)
    assert peer.goodbye(1003).reason == "malformed"
    assert server.core.people.players.online == {}


def test_a_message_may_come_in_fragments_with_a_ping_between(server):
    peer, hello = server.dial("ws"), encode(Hello(name="Ada"))
    peer.send_frame(BINARY, hello[:5], final=False)
    peer.send_frame(PING, b"there?")
    peer.send_frame(CONTINUATION, hello[5:])
    assert peer.frame() == (PONG, b"there?")
    assert peer.expect(Welcome).name == "Ada"


def test_fragments_share_one_size_limit(server):
    peer = server.dial("ws")
    peer.send_frame(BINARY, bytes(4096), final=False)
    peer.send_frame(CONTINUATION, b"x", final=False)
    assert peer.goodbye(1009).reason == "message_bytes"


@pytest.mark.parametrize(("opcode", "final"), [(CONTINUATION, False), (PING, True), (PONG, True)])
def test_frames_that_hold_no_message_are_a_flood_too(server, opcode, final):
    peer = server.dial("ws")
    peer.send_frame(BINARY, final=False)
    peer.write(peer.header(0, opcode, final) * 1000)
    assert peer.goodbye().reason == "messages_per_second"


def test_pings_do_not_put_off_the_hello(server):
    peer = server.dial("ws")
    server.advance(9)
    peer.send_frame(PING)
    peer.next_frame(PONG)
    server.advance(1.1)
    assert peer.goodbye().reason == "hello_seconds"


def test_a_sleeping_tab_is_kept_alive_by_its_browsers_pongs(server):
    peer = server.player("ws", "Ada")
    (connection,) = server.gateway.connections
    for _ in range(10):
        server.advance(15)
        server.advance(15)  # The first `Ping` goes unanswered.
        peer.send_frame(PONG, peer.next_frame(PING))
        # Anything that drew an answer would itself be a sign of life.
        until(lambda: connection._heard_at == server.clock.seconds())
    assert peer.is_served()


def test_pongs_do_not_pile_up_for_a_client_that_is_behind(serve):
    server = serve(message_bytes=32_768, chat_characters=10_000, chat_lines=1000)
    room = server.open()
    peer = server.player("ws", "Ada", room)
    (connection,) = server.gateway.connections
    peer.send(*[Say("x" * 10_000)] * 40)
    peer.send_frame(PING, b"while behind")
    peer.send(b"\x80\x01\x00\x00")
    until(lambda: ("command", "Ada", "") in room.logic.heard)
    for _ in range(40):
        assert peer.frame()[0] == BINARY
    peer.send(Say("caught up"))
    until(lambda: peer._fill() and not connection.congested)
    peer.send_frame(PING, b"afterwards")
    assert peer.next_frame(PONG) == b"afterwards"


def test_a_close_frame_is_answered_and_the_seat_is_held(server):
    room = server.open()
    peer = server.player("ws", "Ada", room)
    peer.send_frame(CLOSE, (1001).to_bytes(2))
    assert peer.next_frame(CLOSE) == (1000).to_bytes(2)
    assert peer.rest() == b""
    until(lambda: room.seats[peer.seat].away)


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        pytest.param(b"\x82\x02\x00\x02", 1002, id="no mask"),
        pytest.param(b"\xf2\x80mask", 1002, id="reserved bits"),
        pytest.param(b"\x83\x80mask", 1002, id="reserved opcode"),
        pytest.param(b"\x80\x80mask", 1002, id="nothing to continue"),
        pytest.param(b"\x09\x80mask", 1002, id="split ping"),
        pytest.param(b"\x82\xfe\x00\x02maskxx", 1002, id="padded length"),
        pytest.param(b"\x88\x82\0\0\0\0\x03\xed", 1002, id="close code"),
        pytest.param(b"\x88\x83\0\0\0\0\x03\xe8\xff", 1007, id="close reason"),
    ],
)
def test_a_frame_that_breaks_the_standard_drops_only_its_sender(server, frame, code):
    room = server.open()
    broken, other = server.player("ws", "Ada", room), server.player("ws", "Bob", room)
    broken.write(frame + broken.framed(Say("too late")))
    assert broken.goodbye(code).reason == "malformed"
    assert room.seats[broken.seat].away
    other.send(Say("still here"))
    assert other.expect(Said).text == "still here"
