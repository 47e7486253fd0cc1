"""Two nodes finish matches of the same players at once, and several register one name."""

import json
from contextlib import AsyncExitStack, closing
from urllib.parse import quote

from twisted.internet.threads import deferToThread

from bench.cluster import audit
from bench.cluster.people import log_in, new_name
from bench.cluster.waiting import PATIENCE_SECONDS, together, until
from protocols.matches import Resign
from protocols.messages import Entered, Join, Leave, Left, Stakes
from protocols.refusal import Refusal

_WAITING_WRITERS = "SELECT pid FROM pg_locks WHERE relation = 'ratings'::regclass AND NOT granted"


async def run(stage, report, rounds=20):
    async with AsyncExitStack() as clients:

        async def guest():
            client, welcome = await log_in(stage.cluster.websocket, name=new_name())
            clients.push_async_callback(client.close)
            return client, welcome.name

        shared = dict([await guest() for _ in range(2)])
        pairs = {node: [(await guest())[0] for _ in range(2)] for node in stage.nodes}
        for _ in range(rounds):
            await _finish_at_once(stage, [*shared], pairs)
    audit.check_ratings(await audit.stored_results(stage))
    for name in shared.values():
        profile = json.loads(await stage.get(f"/api/players/{quote(name)}"))
        assert [one["matches"] for one in profile["ratings"]] == [rounds * len(pairs)], profile
    report.note(f"{rounds} times, {len(pairs)} nodes rated the same two players at once:")
    report.note("  each change began where the one before had ended")
    for _ in range(rounds):
        await _register_at_once(stage)
    report.note(f"{rounds} times, {2 * len(pairs)} asked for one name at once: one got it")


async def _finish_at_once(stage, shared, pairs):
    """A lock holds each node's write back until all of them have read the old ratings."""
    rooms = {node: await _walk_out(stage, node, shared, pair) for node, pair in pairs.items()}

    async def all_wait():
        return len(await stage.query(_WAITING_WRITERS)) == len(rooms)

    async def all_stored():
        return {*rooms.values()} <= {one["room"] for one in await audit.stored_results(stage)}

    with closing(await deferToThread(stage.connect)) as db:
        await deferToThread(db.execute, "LOCK TABLE ratings IN EXCLUSIVE MODE")
        for node, (loser, _) in pairs.items():
            loser.send(Resign(rooms[node]))
        await until(all_wait, "the results were not written at the same time")
    await until(all_stored, "a result is missing")
    await stage.whole()


async def _walk_out(stage, node, shared, pair):
    """One of the shared players leaves each side of a rated match, which goes on without them."""
    room = await stage.ask("open", game="endgame", options={"lives": "99"}, bots=0)
    await stage.ask("move", room=room, node=node)

    def expect(client, kind, where=lambda _: True):
        return client.expect(kind, where, PATIENCE_SECONDS)

    for client in (*shared, *pair):
        client.inbox.clear()
        client.send(Join(room))
        await expect(client, Entered)
    for client in shared:
        assert (await expect(client, Stakes)).rated
        client.send(Leave())
        await expect(client, Left)
    return room


async def _register_at_once(stage):
    name = new_name()

    async def register(node, spelling):
        try:
            client, _ = await log_in(node.websocket, name=spelling)
        except Refusal as refusal:
            return refusal.reason
        await client.close()
        return "welcome"

    spellings = name.upper(), name.lower()
    answers = await together(register(n, one) for one in spellings for n in stage.nodes.values())
    assert sorted(answers) == ["name_taken"] * (len(answers) - 1) + ["welcome"], answers
    stored = await stage.query(f"SELECT name FROM players WHERE lower(name) = '{name.lower()}'")
    assert len(stored) == 1, stored
