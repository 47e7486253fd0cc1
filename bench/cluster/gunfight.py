"""Endgame's players from `gamedctl bench`, each connected where a measurement wants them."""

from contextlib import AsyncExitStack, asynccontextmanager
from random import Random

from twisted.internet import reactor

from bench.cluster.people import log_in, new_name
from bench.cluster.waiting import PATIENCE_SECONDS, together, until
from gamed.games.endgame.load import Gunslinger
from gamed.load import Meter
from protocols.messages import Entered, Join, Leave


class _Clock:
    """A load player never stops by itself, so its timers are stopped for it."""

    seconds = reactor.seconds
    stopped = False

    def callLater(self, seconds, work, *arguments):
        return reactor.callLater(seconds, lambda: self.stopped or work(*arguments))


def spread_over(stage, players, relayed):
    """For each room, the node that is to have it and the address for its players."""
    nodes = [*stage.nodes.values()]
    return [
        (nodes[room % len(nodes)].name, nodes[(room + relayed) % len(nodes)].websocket)
        for room in range(players // Gunslinger.room_players)
    ]


@asynccontextmanager
async def gunfight(ask, plan):
    """Gives their `Meter`, and the clients by room. `ask` gives commands to the daemon."""
    clock, rooms = _Clock(), {}
    async with AsyncExitStack() as stack:

        async def sit(url, room):
            client, _ = await log_in(url, name=new_name())
            stack.push_async_callback(client.close)
            stack.callback(client.send, Leave())
            client.send(Join(room))
            return client, (await client.expect(Entered, seconds=PATIENCE_SECONDS)).seat

        for node, url in plan:  # None plays yet, or a heavy load would hold up the last.
            options = Gunslinger.room_options | {"wait": "true"}
            room = await ask("open", game="endgame", options=options, bots=0)
            if node:
                await ask("move", room=room, node=node)
            rooms[room] = dict(await together(sit(url, room) for _ in range(4)))
        stack.callback(setattr, clock, "stopped", True)
        meter, seats = Meter(clock), [pair for room in rooms.values() for pair in room.items()]
        for number, (client, seat) in enumerate(seats):
            player = Gunslinger(client, seat, meter, Random(number))
            client.listener = player.event_received
            while client.inbox:
                player.event_received(client.inbox.popleft())
            client.sieve = player.skim
        await until(lambda: len(meter.replies) >= len(seats), "the matches did not begin")
        yield meter, {room: [*clients] for room, clients in rooms.items()}
        assert all(client.connected for client, _ in seats), "a player was cut off"
