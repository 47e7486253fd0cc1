"""Where each core command goes: to a room, a built room, its own handler, or the lobby."""

import secrets

from twisted.internet.interfaces import IReactorTime

from gamed.accounts.devices import check_devices
from gamed.accounts.players import Handlers
from gamed.building.seams import Building
from gamed.limits import Limits
from gamed.lobby.lobby import Lobby
from gamed.rooms.seams import Rooms
from gamed.sessions.client import Client
from gamed.social.chat import Chat
from gamed.social.room_blocks import RoomBlocks
from protocols import building, messages, routes, screens
from protocols.limits.rates import Quota
from protocols.lobby import PutOut
from protocols.refusal import Refusal
from protocols.vocabulary import Command


class Commands:
    """
    The handler of the core's commands. All sessions share it. Its quota is by player, so that
    reconnecting does not reset it.
    """

    def __init__(
        self,
        clock: IReactorTime,
        limits: Limits,
        rooms: Rooms,
        built_rooms: Building,
        lobby: Lobby,
        chat: Chat,
        blocks: RoomBlocks,
        handlers: Handlers,
    ) -> None:
        self._rooms = rooms
        self._built = built_rooms
        self._lobby = lobby
        self._chat = chat
        self._blocks = blocks
        self._handlers = handlers
        self._entries = Quota(clock, lambda: limits.room_entries_per_minute)

    async def handle(self, visitor: Client, command: Command) -> None:
        player, address = visitor.player, visitor.connection.address
        match command:
            case messages.Hello() | routes.Rerouted():
                raise Refusal("out_of_turn", "You have already said hello.")
            case routes.Rerouting():
                raise Refusal("out_of_turn", "There is no other node to go to.")
            case screens.Watch() | screens.FollowTeam():
                raise Refusal("out_of_turn", "That is for a connection that has not logged in.")
            case messages.Join(room, key, spectate):
                self._count_entry(visitor)
                await self._join(visitor, room, key, spectate)
            case messages.Open(game, options, private, bots):
                check_devices(game, [player], player)
                self._count_entry(visitor)
                values = {option.name: option.value for option in options}
                key = secrets.token_urlsafe(16) if private else ""
                await visitor.enter(
                    await self._rooms.open(game, values, bots, player.payer, key), key
                )
            case messages.Say(text, to_team):
                visit = visitor.visit
                await self._chat.say(player, visit.room, visit.handle, visit.number, text, to_team)
            case PutOut(name):
                visit = visitor.visit
                await visit.handle.put_out(visit.number, self._lobby.presence.sought(name))
            case building.Build():
                self._count_entry(visitor)
                await visitor.enter(await self._built.found(player.entrant, command, address))
            case building.Arrange(name, entry):
                self._count_entry(visitor)
                await self._built.arrange(player.entrant, visitor.visit.room, name, entry)
            case building.Befriend(name, trust):
                self._count_entry(visitor)
                await self._built.befriend(player.entrant, visitor.visit.room, name, trust)
            case building.Demolish(room):
                await self._built.demolish(room, player.id, player.payer)
                player.send(await self._built.browse(player.entrant, 0))
            case building.BrowseBuilt(page):
                player.send(await self._built.browse(player.entrant, page))
            case _:
                await self._handlers.get(type(command), self._lobby.handle)(player, command)

    async def _join(self, visitor: Client, room: int, key: str, spectate: bool) -> None:
        entrant = visitor.player.entrant
        await self._built.open(entrant, room, key)
        blocked = await self._blocks.is_blocked(visitor.player, room)
        try:
            await visitor.enter(room, key, spectate, blocked)
        except Refusal as refusal:
            # A built room may have closed, being empty, just as they came.
            if refusal.reason != "no_room" or not await self._built.open(entrant, room, key):
                raise
            await visitor.enter(room, key, spectate, blocked)

    def _count_entry(self, visitor: Client) -> None:
        """Each entry, or change to a deed, costs a whole view and a message to everyone there."""
        if not self._entries.take(visitor.player.id):
            raise Refusal(
                "room_entries_per_minute", "You are changing rooms too fast. Wait a minute."
            )
