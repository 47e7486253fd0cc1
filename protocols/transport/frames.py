"""
WebSocket frames that each hold one whole binary message, which nearly all of ours do.

autobahn's general path costs several times what a game does with such a message. So both ends
take this short one when they can, and leave the handshake and every other frame to autobahn.
"""

from collections.abc import Callable
from struct import Struct

from autobahn.websocket.protocol import WebSocketProtocol

_WHOLE_BINARY = 0x82
_MASKED = 0x80
_TWO_BYTE_LENGTH = 126
_EIGHT_BYTE_LENGTH = 127
_MASK_BYTES = 4

_SHORT_HEAD, _MIDDLE_HEAD, _LONG_HEAD = map(Struct, (">BB", ">BBH", ">BBQ"))
# Most reads are one short message from a client. These are their lengths, by their first two bytes.
_LONE_HEAD_BYTES, _LONE_MASKS = 2 + _MASK_BYTES, 8
_LONE_LENGTHS = {bytes([_WHOLE_BINARY, _MASKED | n]): n for n in range(_LONE_MASKS * _MASK_BYTES)}
_number = int.from_bytes


def framed(payload: bytes, mask: bytes = b"") -> bytes:
    """A payload as one frame. A client must give a random mask, and a server none."""
    length, flag = len(payload), _MASKED if mask else 0
    if length < _TWO_BYTE_LENGTH:
        head = _SHORT_HEAD.pack(_WHOLE_BINARY, flag | length)
    elif length < 2**16:
        head = _MIDDLE_HEAD.pack(_WHOLE_BINARY, flag | _TWO_BYTE_LENGTH, length)
    else:
        head = _LONG_HEAD.pack(_WHOLE_BINARY, flag | _EIGHT_BYTE_LENGTH, length)
    return head + mask + _masked(payload, mask) if mask else head + payload


def is_between_messages(protocol: WebSocketProtocol) -> bool:
    """Whether autobahn has nothing half read, so that the next byte begins a message."""
    if protocol.state != protocol.STATE_OPEN:
        return False
    return not (protocol.data or protocol.current_frame is not None or protocol.inside_message)


def take_whole_messages(data: bytes, masked: bool, receive: Callable[[bytes], bool]) -> bytes:
    """Gives `receive` the whole messages at the start, while it says true. Returns the rest."""
    if masked and (length := _LONE_LENGTHS.get(data[:2])) == len(data) - _LONE_HEAD_BYTES:
        pad = (data[2:_LONE_HEAD_BYTES] * _LONE_MASKS)[:length]
        receive((_number(data[_LONE_HEAD_BYTES:]) ^ _number(pad)).to_bytes(length))
        return b""
    at, end, flag, mask_bytes = 0, len(data), masked * _MASKED, masked * _MASK_BYTES
    while at + 1 < end and data[at] == _WHOLE_BINARY:
        length, start = data[at + 1] ^ flag, at + 2 + mask_bytes
        if length > _TWO_BYTE_LENGTH:  # It is very long, or its mask bit is wrong.
            break
        if length == _TWO_BYTE_LENGTH:
            length, start = int.from_bytes(data[at + 2 : at + 4]), start + 2
            if length < _TWO_BYTE_LENGTH:
                break
        if start + length > end:
            break
        at = start + length
        payload = data[start:at]
        if not receive(_masked(payload, data[start - _MASK_BYTES : start]) if masked else payload):
            return b""
    return data[at:]


def _masked(payload: bytes, mask: bytes) -> bytes:
    length = len(payload)
    pad = (mask * (length // _MASK_BYTES + 1))[:length]
    return (_number(payload) ^ _number(pad)).to_bytes(length)
