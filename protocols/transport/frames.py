"""
WebSocket frames that each hold one whole binary message, which nearly all of ours do.

autobahn's general path costs several times what a game does with such a message. So both ends
take this short one when they can, and leave the handshake and every other frame to autobahn.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Final

from librt.strings import BytesWriter

if TYPE_CHECKING:  # It is slow to load, and gamedctl seldom needs it.
    from autobahn.websocket.protocol import WebSocketProtocol

_WHOLE_BINARY: Final = 0x82
_MASKED: Final = 0x80
_TWO_BYTE_LENGTH: Final = 126
_EIGHT_BYTE_LENGTH: Final = 127
_MASK_BYTES: Final = 4
SHORT_HEAD_BYTES: Final = 2 + _MASK_BYTES  # Of a client's frame that has a length of one byte.


def framed(payload: bytes, mask: bytes = b"") -> bytes:
    """A payload as one frame. A client must give a random mask, and a server none."""
    length, flag = len(payload), _MASKED if mask else 0
    frame = BytesWriter()
    frame.append(_WHOLE_BINARY)
    if length < _TWO_BYTE_LENGTH:
        frame.append(flag | length)
    elif length < 2**16:
        frame.append(flag | _TWO_BYTE_LENGTH)
        frame.append(length >> 8)
        frame.append(length & 0xFF)
    else:
        frame.append(flag | _EIGHT_BYTE_LENGTH)
        frame.write(length.to_bytes(8))
    frame.write(mask + _masked(payload, mask) if flag else payload)
    return frame.getvalue()


def short_message(data: bytes, at: int, length: int) -> bytes | None:
    """The message that a client's frame there holds, if it is whole and has just that length."""
    start = at + SHORT_HEAD_BYTES
    if start + length > len(data) or length >= _TWO_BYTE_LENGTH:
        return None
    if data[at] != _WHOLE_BINARY or data[at + 1] != _MASKED | length:
        return None
    message = BytesWriter()
    for place in range(length):
        message.append(data[start + place] ^ data[at + 2 + (place & 3)])
    return message.getvalue()


def is_between_messages(protocol: "WebSocketProtocol") -> bool:
    """Whether autobahn has nothing half read, so that the next byte begins a message."""
    if protocol.state != protocol.STATE_OPEN:
        return False
    return not (protocol.data or protocol.current_frame is not None or protocol.inside_message)


def take_whole_messages(data: bytes, masked: bool, receive: Callable[[bytes], bool]) -> bytes:
    """Gives `receive` the whole messages at the start, while it says true. Returns the rest."""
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
    return (int.from_bytes(payload) ^ int.from_bytes(pad)).to_bytes(length)
