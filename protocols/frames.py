"""
WebSocket frames that each hold one whole binary message, which nearly all of ours do.

autobahn's general path costs several times what a game does with such a message. So both ends
take this short one when they can, and leave the handshake and every other frame to autobahn.
"""

from collections.abc import Callable

from autobahn.websocket.protocol import WebSocketProtocol

_WHOLE_BINARY = 0x82
_MASKED = 0x80
_TWO_BYTE_LENGTH = 126
_EIGHT_BYTE_LENGTH = 127
_MASK_BYTES = 4

_number = int.from_bytes


def framed(payload: bytes, mask: bytes = b"") -> bytes:
    """A client must give a random mask, and a server none."""
    length, flag = len(payload), _MASKED if mask else 0
    if length < _TWO_BYTE_LENGTH:
        head = bytes((_WHOLE_BINARY, flag | length))
    elif length < 2**16:
        head = bytes((_WHOLE_BINARY, flag | _TWO_BYTE_LENGTH)) + length.to_bytes(2)
    else:
        head = bytes((_WHOLE_BINARY, flag | _EIGHT_BYTE_LENGTH)) + length.to_bytes(8)
    return head + mask + _masked(payload, mask) if mask else head + payload


def take_whole_messages(
    protocol: WebSocketProtocol, data: bytes, masked: bool, receive: Callable[[bytes], bool]
) -> bytes:
    """Hands over those that `data` begins with, while `receive` is true, and returns the rest."""
    if protocol.state != protocol.STATE_OPEN or protocol.data:
        return data
    if protocol.current_frame is not None or protocol.inside_message:
        return data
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
        if not receive(_masked(data[start:at], data[start - mask_bytes : start])):
            return b""
    return data[at:]


def _masked(payload: bytes, mask: bytes) -> bytes:
    if not mask:
        return payload
    length = len(payload)
    pad = (mask * (length // _MASK_BYTES + 1))[:length]
    return (_number(payload) ^ _number(pad)).to_bytes(length)
