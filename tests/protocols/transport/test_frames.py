"""The short path for whole messages agrees with autobahn, however the stream is cut."""

from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport

from gamed.service.settings import Access
from protocols.limits.outbox import Outbox
from protocols.transport.frames import framed
from protocols.transport.websocket import WebSocketFactory
from tests.loopback import UPGRADE, request

PAYLOADS = st.binary(max_size=5) | st.sampled_from([125, 126, 127, 65_535, 65_536]).map(
    lambda length: (b"\x82\x81abc" * length)[:length]
)


class Listener:
    """It stands in for the gateway and the connection."""

    budget = SimpleNamespace(outbox=Outbox())

    open = True
    access = Access()

    def __init__(self, clock):
        self.clock = clock
        self.heard = []
        self.payload_received = self.heard.append

    def accept(self, framing, transport, address):
        transport.registerProducer(self, True)
        return self

    def message_received(self, payload):
        self.payload_received(payload)
        return True

    def close(self, reason, detail):
        self.open = False

    def open_lane(self):
        return None

    def frame_began(self):
        pass

    def length_announced(self, length):
        pass


def opened():
    listener = Listener(Clock())
    protocol = WebSocketFactory(listener).buildProtocol(None)
    protocol.makeConnection(transport := StringTransport())
    protocol.dataReceived(request("/ws", headers=UPGRADE))
    transport.clear()
    return protocol, listener.heard, transport


@given(PAYLOADS)
def test_a_frame_is_what_autobahn_would_send(payload):
    protocol, _, transport = opened()
    protocol.sendMessage(payload, isBinary=True)
    assert framed(payload) == transport.value()


@given(st.lists(st.tuples(PAYLOADS, st.booleans()), max_size=5), st.lists(st.integers(1, 300)))
def test_whole_and_fragmented_messages_arrive_in_order_from_any_pieces(messages, cuts):
    protocol, heard, _ = opened()
    stream = b""
    for payload, fragmented in messages:
        frame = framed(payload, b"\x01\x82\xff\x00")
        stream += b"\x02\x80mask\x80" + frame[1:] if fragmented else frame
    for cut in [*cuts, len(stream)]:
        protocol.dataReceived(stream[:cut])
        stream = stream[cut:]
    assert heard == [payload for payload, _ in messages]


def test_an_unmasked_frame_and_a_padded_length_are_left_for_autobahn_to_refuse():
    for frame in (framed(b"abcdef"), b"\x82\xfe\x00\x02maskab"):
        protocol, heard, _ = opened()
        protocol.dataReceived(frame)
        assert (heard, protocol._connection.open) == ([], False)
