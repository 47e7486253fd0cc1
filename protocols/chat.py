"""The core's messages for the lobby's chat, and for reports."""

from enum import StrEnum

from protocols.schema import U32
from protocols.vocabulary import Command, Event, Part

LOBBY = "lobby"


class FollowChat(Command, type=0x0401):
    """
    Follow a public channel, such as `lobby`, until you say otherwise or the connection ends. The
    answer is `ChatLines`.
    """

    channel: str
    follow: bool = True


class Post(Command, type=0x0402):
    """Say a line in a channel that you follow. The answer is `ChatLines`."""

    channel: str
    text: str


class Offence(StrEnum):
    """What a report is about."""

    ABUSE = "abuse"
    SPAM = "spam"
    CHEATING = "cheating"
    NAME = "name"
    OTHER = "other"


class ReportPlayer(Command, type=0x0403):
    """Tell the moderators about a player. `note` may be empty. The answer is `Reported`."""

    name: str
    offence: Offence
    note: str


class ReportLine(Command, type=0x0404):
    """The same for a line that reached you. It is `private` if it was told to you alone."""

    line: U32
    private: bool
    offence: Offence
    note: str


class ReportRoom(Command, type=0x0405):
    """The same for a built room. `key` is as for `Join`."""

    room: U32
    key: str
    offence: Offence
    note: str


class ChatLine(Part):
    """A later line has a higher `id`."""

    id: U32
    name: str
    text: str


class ChatLines(Event, type=0x0401):
    """
    What is new in a channel that you follow, your own lines included. A line replaces any with its
    id, and the `removed` ones go. If it is `whole`, it has the recent lines, and replaces them all.
    """

    channel: str
    whole: bool
    lines: list[ChatLine]
    removed: list[U32]


class Unsaid(Event, type=0x0402):
    """A moderator has removed these lines, which reached you in a room or from your team."""

    lines: list[U32]


class Reported(Event, type=0x0403):
    """Your report is stored. A `Notice` follows when it has been dealt with."""


class OpenReports(Event, type=0x0404):
    """For those with a role: how many reports wait for them. Sent at a login, and at a change."""

    count: U32
