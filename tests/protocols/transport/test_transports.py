"""What both transports must do alike, over real sockets."""

import pytest

from gamed.games.plaza.messages import Frame, Heading, Scene, Walk
from protocols.building import BrowseBuilt, BuiltRooms
from protocols.lobby import Option
from protocols.messages import (
    VERSION,
    AskPing,
    Entered,
    Goodbye,
    Hello,
    Join,
    Leave,
    Open,
    Ping,
    Pong,
    Refused,
    Roster,
    Said,
    Say,
    Welcome,
)
from protocols.transport.connection import LINGER_SECONDS
from protocols.vocabulary import encode
from tests.loopback import HOME, NEXT_DOOR, turn, until
from tests.toy import Do, Step, View

OTHER = {"ws": "tcp", "tcp": "ws"}
CHATTY = {"message_bytes": 32_768, "chat_characters": 10_000, "chat_lines": 1000}


def someone_is_away(roster):
    return any(occupant.away for occupant in roster.occupants)


def test_a_message_may_come_a_byte_at_a_time(server, scheme):
    peer = server.dial(scheme)
    for byte in peer.framed(Hello(name="Zoë")):
        peer.write(bytes([byte]))
        turn()
    assert peer.expect(Welcome).name == "Zoë"


def test_messages_that_come_together_are_handled_in_order(server, scheme):
    room, peer = server.open(), server.dial(scheme)
    peer.send(Hello(name="Ada"), Join(room.charter.id), Say("one"), Say("two"))
    assert [peer.expect(Said).text, peer.expect(Said).text] == ["one", "two"]


@pytest.mark.parametrize("payload", [b"", b"\x02"])
def test_a_message_too_short_for_a_type_closes_the_connection(server, scheme, payload):
    peer = server.player(scheme, "Ada")
    peer.send(payload)
    assert peer.goodbye().reason == "malformed"


@pytest.mark.parametrize("length", [4097, 2**32 - 1])
def test_a_length_over_the_limit_is_refused_before_its_body_comes(server, scheme, length):
    peer = server.dial(scheme)
    peer.write(peer.header(length))
    assert peer.goodbye(1009) == Goodbye(
        "message_bytes", f"A message has at most 4096 bytes, not {length}."
    )


def test_a_message_of_exactly_the_limit_is_taken(server, scheme):
    room = server.open()
    peer, longest = server.player(scheme, "Ada", room), Do("x" * 4092)
    assert len(encode(longest)) == 4096
    peer.send(longest)
    assert peer.is_served()
    assert room.logic.heard[-1] == ("command", "Ada", longest.what)


def test_a_goodbye_reaches_a_client_that_is_still_sending(server, scheme):
    peer = server.player(scheme, "Ada")
    peer.send(bytes(8 * 2**20))
    assert peer.goodbye(1009).reason == "message_bytes"


def test_a_client_that_ignores_its_goodbye_is_dropped(server, scheme):
    peer = server.dial(scheme)
    peer.send(b"")
    peer.goodbye()
    assert server.sockets()
    server.advance(LINGER_SECONDS)
    until(lambda: not server.sockets())


@pytest.mark.parametrize("first", [Say("hi"), Pong(), Do("x"), b"\x7f\xff"])
def test_the_first_message_must_be_a_hello(server, scheme, first):
    peer = server.dial(scheme)
    peer.send(first, Hello(name="Ada"))
    assert peer.goodbye().reason == "no_hello"
    assert server.core.people.players.online == {}


def test_another_version_is_told_ours_whatever_its_hello_holds(server, scheme):
    peer = server.dial(scheme)
    peer.send(b"\x00\x01\x00\x63 a layout from the future")
    assert peer.goodbye() == Goodbye("version", f"This server speaks protocol {VERSION}, not 99.")


def test_a_broken_hello_closes_the_connection(server, scheme):
    peer = server.dial(scheme)
    peer.send(encode(Hello(name="Ada"))[:-1])
    assert peer.goodbye().reason == "malformed"


@pytest.mark.parametrize(
    ("payload", "reason"),
    [
        (b"\x70\x00", "unknown_message"),
        (b"\xf0\x00", "unknown_message"),
        (encode(Say("hi"))[:-1], "malformed"),
        (encode(Leave()) + b"\x00", "malformed"),
        (b"\x80\x01\x00\x01\xff", "malformed"),
        (encode(Hello(name="Again")), "out_of_turn"),
    ],
)
def test_a_bad_message_is_refused_and_the_player_plays_on(server, scheme, payload, reason):
    peer = server.player(scheme, "Ada", server.open())
    peer.send(payload, Say("still here"))
    refused = peer.expect(Refused)
    assert (refused.command, refused.reason) == (int.from_bytes(payload[:2]), reason)
    assert peer.expect(Said).text == "still here"


def test_a_move_from_the_lobby_is_refused(server, scheme):
    peer = server.player(scheme, "Ada")
    peer.send(Do("x"))
    assert peer.expect(Refused).reason == "no_room"


@pytest.mark.parametrize(
    "message",
    [
        pytest.param(b"\x00\x06\x7d\x00" + b"\xff" * 32_000 + b"\x00", id="text"),
        pytest.param(Open("\x01" * 32_000, []), id="game"),
        pytest.param(Open("toy", [Option("\x01" * 32_000, "")]), id="option"),
        pytest.param(Open("toy", [Option("seats", "\x01" * 32_000)]), id="value"),
    ],
)
def test_the_refusal_of_a_long_message_is_short(serve, scheme, message):
    peer = serve(message_bytes=32_768).player(scheme, "Ada")
    peer.send(message)
    assert len(peer.expect(Refused).detail) <= 1000


def test_a_flood_is_cut_off_at_the_burst_and_others_play_on(server, scheme):
    room = server.open()
    other, flooder = server.player(scheme, "Bob", room), server.player(scheme, "Ada", room)
    server.advance(1)
    flooder.send(*[Do("flood")] * 5000)
    assert flooder.goodbye().reason == "messages_per_second"
    assert room.logic.heard.count(("command", "Ada", "flood")) == 120
    assert other.is_served()


def test_the_steady_rate_can_be_kept_up(serve, scheme):
    server = serve(messages_per_second=10, message_burst=10)
    peer = server.player(scheme, "Ada")
    for _ in range(5):
        server.advance(1)
        peer.send(*[Pong()] * 9)
        assert peer.is_served()


def test_a_client_has_ten_seconds_to_say_hello(server, scheme):
    prompt, late = server.dial(scheme), server.dial(scheme)
    late.write(late.framed(Hello(name="Bob"))[:-1])
    until(lambda: len(server.gateway.connections) == 2)
    server.advance(9.9)
    prompt.send(Hello(name="Ada"))
    prompt.expect(Welcome)
    server.advance(0.2)
    assert late.goodbye().reason == "hello_seconds"
    assert prompt.is_served()


def test_a_silent_client_is_closed_however_much_it_is_sent(server, scheme):
    room = server.open()
    peer = server.player(scheme, "Ada", room)
    server.advance(44.9)
    assert not room.seats[peer.seat].away
    server.advance(0.2)
    assert peer.goodbye().reason == "silence_seconds"
    assert peer.events.count(Ping()) == 2
    assert Step(170) in peer.events
    assert room.seats[peer.seat].away


def test_silence_is_counted_from_the_last_message(server, scheme):
    peer = server.player(scheme, "Ada")
    server.advance(40)
    assert peer.is_served()
    (connection,) = server.gateway.connections
    server.advance(44.9)
    assert connection.open
    server.advance(0.2)
    assert peer.goodbye().reason == "silence_seconds"


def test_an_address_has_one_share_of_connections_over_both_transports(serve, scheme):
    server = serve(connections_per_address=2)
    first, _ = server.player(scheme, "Ada"), server.player(OTHER[scheme], "Bob")
    assert server.dial(scheme).goodbye().reason == "connections_per_address"
    assert server.player(scheme, "Cy", address=NEXT_DOOR).is_served()
    assert first.is_served()


def test_a_closed_connection_makes_room_for_another(serve, scheme):
    server = serve(connections_per_address=1)
    for name in ("Ada", "Bob", "Cy"):
        peer = server.player(scheme, name)
        assert peer.is_served()
        peer.cut()
        until(lambda: not server.sockets())


def test_only_an_exempt_address_may_pass_its_share(serve, scheme):
    server = serve(connections_per_address=1, exempt_addresses=[f"{NEXT_DOOR}/31"])
    assert all(server.player(scheme, name, address=NEXT_DOOR).is_served() for name in "ABC")
    server.player(scheme, "Dee")
    assert server.dial(scheme).goodbye().reason == "connections_per_address"


def test_a_client_that_stops_reading_is_cut_off_and_others_play_on(serve, scheme, log):
    server = serve(unsent_bytes=200_000, **CHATTY)
    room = server.open()
    stalled, talker = server.player(scheme, "Ada", room), server.player(scheme, "Bob", room)
    lines = 0
    while not room.seats[stalled.seat].away:
        lines += 1
        talker.send(Say(line := f"{lines:x<10000}"))
        assert talker.expect(Said).text == line
        server.advance(0.25)
        assert talker.expect(Step) == Step(lines)
        assert lines < 100
    assert lines > 20
    assert [line for line in log if "Closing" in line] == [f"Closing {HOME}: unsent_bytes"]
    assert len(server.sockets()) == 1


def test_a_client_that_falls_behind_skips_frames_and_then_gets_the_view(serve, scheme):
    server = serve(**CHATTY)
    room = server.open()
    slow = server.player(scheme, "Ada", room)
    slow.expect(View)
    (connection,) = server.gateway.connections
    slow.send(*[Say("x" * 10_000)] * 40, Do("done"))
    until(lambda: ("command", "Ada", "done") in room.logic.heard)
    assert connection.congested
    server.advance(1)
    assert slow.is_served()
    until(lambda: not connection.congested)
    server.advance(0.5)
    slow.expect(Step)
    assert slow.events[-2:] == [View(5, "secret of Ada"), Step(6)]


def test_a_player_whose_socket_is_cut_resumes_in_place_over_the_other_transport(server, scheme):
    stadium = server.standing("stadium")
    ada, bob = server.player(scheme, "Ada", stadium), server.player(scheme, "Bob", stadium)
    scene = ada.expect(Scene)
    ada.send(Walk(scene.layout.door_x + 3, scene.layout.door_y))
    heading = ada.expect(Heading)
    tile = (heading.x, heading.y)
    server.advance(5)
    bob.expect(Frame, lambda f: any((p.seat, p.x, p.y) == (ada.seat, *tile) for p in f.poses))
    ada.cut()
    bob.expect(Roster, someone_is_away)
    server.advance(29)

    back = server.dial(OTHER[scheme], NEXT_DOOR)
    back.send(Hello(token=ada.welcome.token))
    assert back.expect(Welcome).room == stadium.charter.id
    assert back.expect(Entered).seat == ada.seat
    assert [(p.x, p.y) for p in back.expect(Scene).poses if p.seat == ada.seat] == [tile]
    assert not someone_is_away(bob.expect(Roster))


def test_a_resume_displaces_a_socket_that_still_looks_alive(server, scheme):
    room = server.open()
    old, new = server.player(scheme, "Ada", room), server.dial(OTHER[scheme])
    new.send(Hello(token=old.welcome.token))
    assert new.expect(Entered).seat == old.seat
    old.send(Do("from the old socket"))
    assert old.goodbye().reason == "replaced"
    old.cut()
    until(lambda: len(server.sockets()) == 1)
    new.send(Do("from the new socket"))
    assert new.is_served()
    assert not room.seats[old.seat].away
    assert [what[2] for what in room.logic.heard if what[0] == "command"] == ["from the new socket"]


def test_a_stopping_server_tells_everyone_and_waits_for_them_to_go(server, scheme):
    peer = server.player(scheme, "Ada")
    gone = server.gateway.close("stopping", "Back soon.")
    assert peer.goodbye() == server.dial(scheme).goodbye() == Goodbye("stopping", "Back soon.")
    assert not gone.called
    peer.cut()
    until(lambda: gone.called)


def test_connections_that_have_gone_leave_no_timers_behind(server, scheme):
    before = len(server.clock.getDelayedCalls())
    silent, refused = server.dial(scheme), server.dial(scheme)
    refused.send(Pong())
    refused.goodbye()
    assert len(server.clock.getDelayedCalls()) > before
    silent.cut()
    refused.cut()
    until(lambda: not server.sockets())
    assert len(server.clock.getDelayedCalls()) == before
    assert not server.gateway.connections


def test_a_ping_that_is_asked_for_overtakes_a_command_that_waits(server, scheme):
    peer = server.player(scheme, "Ada")
    server.database.stall()
    peer.send(BrowseBuilt(), AskPing())
    peer.expect(Ping)
    assert not any(isinstance(event, BuiltRooms) for event in peer.events)
    server.database.release()
    peer.expect(BuiltRooms)
