"""The core's messages for friends and private messages."""

from protocols.schema import U16, U32
from protocols.vocabulary import Command, Event, Part


class BrowseFriends(Command, type=0x0301):
    """
    Ask for `Friends`. While you stay connected it comes again when the lists change, and
    `FriendMoved` when a friend comes, goes or changes rooms.
    """


class AddFriend(Command, type=0x0302):
    """Ask a player to be your friend, or accept if they have asked you. The answer is `Friends`."""

    name: str


class RemoveFriend(Command, type=0x0303):
    """End a friendship, decline a request, or take yours back. The answer is `Friends`."""

    name: str


class TellPlayer(Command, type=0x0304):
    """`Tell` by a player's id, which stays theirs whatever becomes of their name."""

    player: U32
    text: str


class BrowseThreads(Command, type=0x0305):
    """Ask for `Threads`: your newest, or those whose `latest` is less than `before`."""

    before: U32 = 0


class BrowseThread(Command, type=0x0306):
    """Ask for `ThreadPage`: your newest lines with that player, or those `before` a line."""

    player: U32
    before: U32 = 0


class ReadThread(Command, type=0x0307):
    """You have read your thread with that player, up to that line. Writing in it says so too."""

    player: U32
    line: U32


class SetFriendsOnly(Command, type=0x0308):
    """
    Take private lines only from friends, and from those whom you write to from now on. The answer
    is `Threads`.
    """

    on: bool


class FindPlayers(Command, type=0x0309):
    """Ask for `FoundPlayers`: those whose names begin so, in any letter case."""

    start: str


class FriendRoom(Part):
    """The public room in which a friend sits. If it has no `free_seat`, it can still be watched."""

    id: U32
    game: str
    name: str
    free_seat: bool


class Contact(Part):
    """A friend. One who is watching, or in a private room, looks like one in the lobby."""

    player: U32
    name: str
    online: bool
    room: FriendRoom | None


class Friends(Event, type=0x0301):
    """Your friends, those who are `asking` you, and those whom you have `asked`, each by name."""

    friends: list[Contact]
    asking: list[str]
    asked: list[str]


class FriendMoved(Event, type=0x0302):
    """It takes the place of that player's entry in `Friends`."""

    friend: Contact


class ThreadHead(Part):
    """Your thread with a player. `latest` is its newest line."""

    player: U32
    name: str
    latest: U32
    unread: U16


class Threads(Event, type=0x0303):
    """Up to 50, newest first. Lines are kept for `days`."""

    before: U32
    more: bool
    threads: list[ThreadHead]
    friends_only: bool
    days: U16


class ThreadLine(Part):
    """A private line, as `Told` gave it."""

    line: U32
    at: U32
    yours: bool
    text: str


class ThreadPage(Event, type=0x0304):
    """Up to 50 lines, oldest first. `more` says that there are earlier ones."""

    player: U32
    before: U32
    more: bool
    lines: list[ThreadLine]


class ThreadRenamed(Event, type=0x0305):
    """
    Someone whom `Threads` or `Told` has named to you has a new name. If it is empty, their account
    has been deleted, and the thread with it. It comes only after `BrowseThreads`.
    """

    player: U32
    name: str


class Untold(Event, type=0x0306):
    """A moderator has removed that private line."""

    line: U32


class FoundPlayer(Part):
    """Someone whom a search has found."""

    name: str
    online: bool


class FoundPlayers(Event, type=0x0307):
    """Up to 20, in order of name, without the banned."""

    players: list[FoundPlayer]
