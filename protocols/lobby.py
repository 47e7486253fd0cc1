"""The core's messages for teams, challenges, quick play and private chat. People go by name."""

from dataclasses import field
from enum import StrEnum

from protocols.schema import U16, U32
from protocols.vocabulary import Command, Event, Part


class Option(Part):
    """One of a room's options, as `gamedctl open --set` takes it."""

    name: str
    value: str


class Kind(StrEnum):
    INVITE = "invite"
    JOIN = "join"
    CHALLENGE = "challenge"


class BrowsePeople(Command, type=0x0101):
    """
    Ask for a page, from 0, of those who are connected. `People` is the answer, and comes again
    when that page changes, until you ask for another or enter a room.
    """

    page: U16 = 0


class BrowseTeams(Command, type=0x0102):
    """
    The same for `Teams`: those that are formed, or else those with a place to fill. You may follow
    a page of each. An empty `game` means every game.
    """

    formed: bool
    game: str = ""
    page: U16 = 0


class Seek(Command, type=0x0103):
    """
    Look for team-mates in a game. You captain a team of one, which others may ask to join. From a
    captain, it changes the team's game.
    """

    game: str


class Enlist(Command, type=0x0104):
    """Join the team whose invite link has that key, leaving any other."""

    key: str


class Quit(Command, type=0x0105):
    """Leave your team. A captain hands over to the earliest member."""


class Dismiss(Command, type=0x0106):
    """The captain removes a member, which also gives the team a new key."""

    name: str


class Promote(Command, type=0x0107):
    """The captain hands over to a member."""

    name: str


class Ask(Command, type=0x0108):
    """
    Invite that player to the team that you captain, ask to join their team, or challenge it.
    `options` are for a challenge's room. If they have asked the same of you, that is accepted.
    """

    kind: Kind
    name: str
    options: list[Option]


class Answer(Command, type=0x0109):
    """
    Accept or decline a request; from its sender, declining takes it back. A captain answers for a
    team. An accepted challenge sends both teams `Entered`, from wherever they are.
    """

    request: U32
    accept: bool


class Queue(Command, type=0x010A):
    """Wait for a match, alone or as the captain of a formed team. It begins with `Entered`."""

    game: str


class Unqueue(Command, type=0x010B):
    """Stop waiting. Any member may."""


class TakeBots(Command, type=0x010C):
    """Play against bots instead of waiting, once they are offered. For whoever queued."""


class Rematch(Command, type=0x010D):
    """
    After a match that the lobby arranged, ask for another with the same sides. A captain speaks for
    their team. `Finished` says who wants it, and it begins once everyone does.
    """


class Tell(Command, type=0x010E):
    """
    A private line to a player, who need not be connected, or with an empty `name` to your team. The
    answer is `Told`.
    """

    name: str
    text: str


class Block(Command, type=0x010F):
    """
    Stop all chat, messages and requests between you and a player, or undo that. It parts you if you
    are team-mates, and keeps them out of your rooms.
    """

    name: str
    blocked: bool = True


class Duel(Command, type=0x0120):
    """
    Challenge one player, whatever teams you are in. It is a `Request` like a team's challenge. Bots
    make up the numbers in a game that needs more players, or more sides.
    """

    name: str
    game: str
    options: list[Option]


class QueueFor(Command, type=0x0122):
    """As `Queue`, but for one of the `modes` that `/api/games` lists. An empty one is `Queue`."""

    game: str
    mode: str


class PutOut(Command, type=0x0121):
    """The host sends someone in `Hosted` out of the room for a while. Not in a rated match."""

    name: str


class Person(Part):
    """`game` is the one that their team is for, if they have a team."""

    name: str
    game: str


class People(Event, type=0x0101):
    """Up to 20, earliest first. A page past the end gives the last."""

    page: U16
    more: bool
    people: list[Person]


class Member(Part):
    """`rating` is in the team's game. Someone `away` has lost their connection."""

    name: str
    rating: U16
    away: bool


class Team(Part):
    """The first member is the captain. A `formed` team can challenge and be challenged."""

    game: str
    members: list[Member]
    capacity: U16
    formed: bool


class Teams(Event, type=0x0102):
    """Up to 20, earliest first, leaving out those whose captain is away."""

    formed: bool
    game: str
    page: U16
    more: bool
    teams: list[Team]


class Request(Part):
    """
    `askers` and `asked` are each one player, or a team with its captain first. You are among the
    askers if it is `outgoing`. It ends by itself after `seconds`.
    """

    id: U32
    kind: Kind
    game: str
    askers: list[str]
    asked: list[str]
    outgoing: bool
    options: list[Option]
    seconds: U16


class Waiting(Part):
    """Your place in a queue, which you have had for `seconds`. `bots` says they are on offer."""

    game: str
    seconds: U16
    bots: bool


class Situation(Event, type=0x0103):
    """
    Your whole place in the lobby, sent after `Welcome` and at each change, in a room too. `key` is
    for the team's invite link, and only its captain gets it. `mode` is that of your wait, if it
    has one.
    """

    team: Team | None
    key: str
    waiting: Waiting | None
    requests: list[Request]
    mode: str = ""


class Notice(Event, type=0x0104):
    """What somebody else, or time, has done to your team, your requests or your wait."""

    reason: str
    detail: str


class Told(Event, type=0x0105):
    """
    A private line, your own included. Those that came while you were away follow your login. `to`
    is empty for one to the team. `line` is its id, `at` its Unix time, and the last two are the
    players' ids.
    """

    sender: str
    to: str
    text: str
    line: U32 = field(default=0, compare=False)
    at: U32 = field(default=0, compare=False)
    sender_id: U32 = field(default=0, compare=False)
    to_id: U32 = field(default=0, compare=False)


class Hosted(Event, type=0x0120):
    """
    Those whom you, as your room's host, may put out. Both lists are empty at `Entered`, and this
    comes whenever they change.
    """

    seated: list[str]
    watching: list[str]
