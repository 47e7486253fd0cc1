"""The core's messages for roles and sanctions."""

from protocols.schema import U32
from protocols.vocabulary import Command, Event, Part


class Acknowledge(Command, type=0x0510):
    """You have read each `Notice` whose reason is `warning`. Until then, each login repeats it."""


class StaffMember(Part):
    """Someone whose `role` is `moderator` or `admin`."""

    name: str
    role: str


class Staff(Event, type=0x0501):
    """
    Everyone who has a role, for a badge beside their name. It is sent after `Welcome` if there is
    anyone, and at each change. A bot never has a role, whatever its name.
    """

    members: list[StaffMember]


class Muted(Event, type=0x0510):
    """
    You may write nothing that others would read, for `seconds`, or with 0 until further notice. It
    follows `Welcome`, and comes at each change. An empty `detail` says that the mute is over.
    """

    detail: str
    seconds: U32
