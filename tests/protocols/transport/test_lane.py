"""A lane gives what the ordinary path does, limits and all, over real sockets."""

import fcntl
import select
from contextlib import closing
from itertools import cycle
from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from gamed.games.endgame.messages import Arena, Frame, Start, Steer
from gamed.rooms.handle import LocalHandle
from protocols.messages import Join, Leave, Left, Pong, Refused, Say
from protocols.transport.connection import Connection
from protocols.vocabulary import encode
from tests.gamed.handover import let_go, take_up
from tests.loopback import BINARY, CLOSE, CONTINUATION, PING, TEXT, Server, turn, until

TICK = 0.05
SIOCOUTQNSD = 0x894B  # Linux's question of how many bytes are not yet sent.
ACTS = [*["input"] * 20, *["tick"] * 8, *["cut"] * 6, "short", "other", "pieces", "pong", "ping"]
ACTS += ["say", "disguised"]
ENDS = ["tick", "flood", "text", "unmasked", "close"]


def masked(payload, random, opcode=BINARY, final=True):
    mask = random.randbytes(4)
    head = bytes([final << 7 | opcode, 0x80 | len(payload)]) + mask
    return head + bytes(a ^ b for a, b in zip(payload, cycle(mask), strict=False))


def in_a_match(server):
    room = server.open("endgame", countdown_seconds="0", booleits="999", lives="99")
    peer = server.player("ws", "Ada", room)
    peer.send(Start(), Steer(1, 0, 1, 0, 0, 60))
    until(lambda: room.logic._world.tick or server.advance(TICK))
    peer.expect(Frame)
    return room, peer


def deliver(server, peer, data):
    """Returns once it has been read, or waits in a socket that the next tick will read."""
    peer.write(data)
    until(lambda: fcntl.ioctl(peer.socket, SIOCOUTQNSD, bytes(4)) == bytes(4))
    until(lambda: not select.select([s.socket for s in server.sockets()], [], [], 0)[0])
    turn()


def played(folder, acts, seed):
    """All that the player is sent from then on, and what the server has counted."""
    with closing(Server(folder)) as server:
        (room, peer), random, unsent = in_a_match(server), Random(seed), b""
        deliver(server, peer, b"")

        def an_input():
            tick = max(0, room.logic._world.tick + random.randint(-12, 23))
            aim = (random.randint(-32_768, 32_767) for _ in range(3))
            return encode(Steer(tick, random.randrange(256), *aim, random.randrange(256)))

        for act in acts:
            sent = an_input()
            unsent += {
                "input": masked(sent, random),
                "short": masked(sent[:-1], random),
                "other": masked(b"\x80\x7f" + sent[2:], random),
                "pieces": masked(sent[:5], random, final=False)
                + masked(sent[5:], random, CONTINUATION),
                "pong": masked(encode(Pong()), random),
                "ping": masked(sent, random, PING),
                "say": masked(encode(Say("Hello")), random),
                "flood": masked(sent, random) * 200,
                "text": masked(sent, random, TEXT),
                "unmasked": bytes([0x82, len(sent)]) + sent + bytes(4),
                "close": masked(b"\x03\xe8", random, CLOSE) + masked(sent, random),
            }.get(act, b"")
            if act == "disguised":  # A read begins inside a message, with what looks like a frame.
                whole = peer.framed(b"\x7f\xff" + (inner := masked(sent, random)))
                deliver(server, peer, unsent + whole[: -len(inner)])
                unsent = inner
            elif act == "cut":
                place = random.randint(0, len(unsent))
                deliver(server, peer, unsent[:place])
                unsent = unsent[place:]
            elif act == "tick":
                deliver(server, peer, unsent)
                unsent = b""
                server.advance(TICK)
        traffic = server.gateway.traffic
        counts = traffic.received_bytes, dict(traffic.refusals)
        server.gateway.close("done", "")
        return peer.rest(), counts


@settings(max_examples=25, phases=[Phase.generate])
@given(
    st.lists(st.sampled_from(ACTS), min_size=10, max_size=40), st.sampled_from(ENDS), st.randoms()
)
def test_any_stream_has_the_same_effect_with_a_lane_as_without(tmp_path_factory, acts, end, random):
    acts, seed = [*acts, end, "tick", "tick"], random.random()
    quick = played(tmp_path_factory.mktemp("quick"), acts, seed)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Connection, "open_lane", lambda _: None)
        patch.setattr(LocalHandle, "shortcut", lambda *_: None)
        assert played(tmp_path_factory.mktemp("long"), acts, seed) == quick


def test_inputs_and_frames_pass_the_connection_by_and_are_still_a_sign_of_life(server):
    room, peer = in_a_match(server)
    (connection,) = server.gateway.connections
    until(lambda: connection.lane.shortcut)
    connection.framing.dataReceived = connection.framing.send_payload = None
    server.advance(TICK)
    deliver(server, peer, peer.framed(Steer(room.logic._world.tick + 5, 0, 1, 0, 0, 60)))
    now, sent_before = server.clock.seconds(), server.gateway.traffic.sent_bytes
    server.advance(TICK)
    frame = peer.expect(Frame, lambda frame: frame.pilots[0].ack > 0)
    assert (frame.pilots[0].ack, connection._heard_at > now) == (4, True)
    assert server.gateway.traffic.sent_bytes - sent_before == len(encode(frame))
    del connection.framing.dataReceived, connection.framing.send_payload


@pytest.mark.parametrize("way_out", ["leave", "close", "hang up"])
def test_the_reactor_reads_again_once_the_room_does_not(server, way_out):
    room, peer = in_a_match(server)
    (connection,) = server.gateway.connections
    until(lambda: connection.lane.shortcut)
    server.advance(TICK)
    assert server.sockets() == []
    if way_out == "close":
        room.close("test", "")
    else:
        peer.send(Leave()) if way_out == "leave" else peer.cut()
        until(lambda: server.advance(TICK) or server.sockets())
    if way_out == "hang up":
        until(lambda: not server.gateway.connections)
    else:
        assert peer.is_served()


def test_the_reactor_reads_again_when_a_room_fails_as_a_player_enters_it_anew(server, failures):
    room, peer = in_a_match(server)
    (connection,) = server.gateway.connections
    until(lambda: connection.lane.shortcut)
    server.advance(TICK)
    room.logic.leave = None
    peer.send(Join(room.charter.id, spectate=True))
    until(lambda: server.advance(TICK) or room.closed)
    failures.clear()
    assert len(server.sockets()) == 1


def test_one_who_leaves_a_room_during_its_hand_over_hears_no_more_of_it(server):
    room, peer = in_a_match(server)
    parked = let_go(server, room)
    peer.send(Leave())
    peer.expect(Left)
    assert peer.is_served()
    seen = len(peer.events)
    take_up(server, parked)
    assert peer.is_served()
    assert [type(event) for event in peer.events[seen:]] == [Refused]


def test_a_player_who_falls_behind_gets_whole_frames_in_order_and_then_the_view(serve):
    server = serve(silence_seconds=600)
    room, peer = in_a_match(server)
    (connection,) = server.gateway.connections
    while not connection.congested:
        server.advance(1)
    server.advance(1)
    seen = len(peer.events)
    while connection.congested:
        peer.expect(Frame)
        turn()
    server.advance(TICK)
    assert peer.expect(Arena).frame.tick == room.logic._world.tick
    ticks = [event.tick for event in peer.events[seen - 1 :] if isinstance(event, Frame)]
    assert ticks == list(range(ticks[0], ticks[0] + len(ticks)))
