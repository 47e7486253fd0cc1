"""The commands whose effect lasts as long as a connection, for a coordinator that missed them."""

from protocols.chat import FollowChat
from protocols.friends import BrowseFriends
from protocols.lobby import BrowsePeople, BrowseTeams
from protocols.matches import Lack, WantReadyChecks
from protocols.vocabulary import Command, encode

MOST = 64


class Subscriptions:
    """One connection's, of which the latest on each subject stands."""

    def __init__(self) -> None:
        self._commands: dict[object, Command] = {}

    def payloads(self) -> list[bytes]:
        return [encode(command) for command in self._commands.values()]

    def note(self, command: Command) -> None:
        """It has been carried out."""
        match command:
            case FollowChat(channel, follow=False):
                self._commands.pop((FollowChat, channel), None)
            case FollowChat(channel):
                self._commands[FollowChat, channel] = command
            case BrowseTeams(formed):
                self._commands[BrowseTeams, formed] = command
            case BrowsePeople() | BrowseFriends() | Lack() | WantReadyChecks():
                self._commands[type(command)] = command
        if len(self._commands) > MOST:  # Only channels can be so many.
            self._commands.pop(next(k for k, c in self._commands.items() if type(c) is FollowChat))

    def room_entered(self) -> None:
        for subject in (BrowsePeople, (BrowseTeams, True), (BrowseTeams, False)):
            self._commands.pop(subject, None)
