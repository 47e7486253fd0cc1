"""What a cluster tells its clients, and how one of them goes to another node."""

from dataclasses import field

from protocols.vocabulary import Command, Event


class Rerouting(Command, type=0x0901):
    """The last message on the old connection, once the new one that `Reroute` asked for is open."""


class Rerouted(Command, type=0x0902):
    """
    The first message on that new connection, in place of `Hello`. Send the rest on it at once. The
    old one ends with the `Goodbye` `rerouted`: handle all that it brings before anything from the
    new. You are still in your room, and get its whole view again.
    """

    token: str = field(repr=False)


class Reroute(Event, type=0x0901):
    """
    That node would serve you better: your room is there, or this one is stopping. You may open a
    second WebSocket at the same URL with `?node=` and its name, and go over by `Rerouting` and
    `Rerouted`. If you do not, or it does not open, this connection still serves.
    """

    node: str


class Outage(Event, type=0x0902):
    """
    Your node cannot reach the `lobby`, or your `room`, just now. Stay connected: it mends by
    itself, and then this comes again with neither set.
    """

    lobby: bool
    room: bool


NO_OUTAGE = Outage(lobby=False, room=False)
