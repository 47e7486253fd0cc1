"""What each part of a cluster spends on each thing, beyond what it was spending anyway."""

import time
from contextlib import AsyncExitStack, asynccontextmanager

from twisted.internet.threads import deferToThread

from bench.cluster.gunfight import gunfight, spread_over
from bench.cluster.people import log_in, new_name
from bench.cluster.usage import cpu_of, published
from bench.cluster.waiting import PATIENCE_SECONDS, sleep, together
from protocols.lobby import Queue, Situation, Unqueue
from protocols.matches import Resign
from protocols.messages import Entered, Finished, Leave

_STORED = """
SELECT (pg_current_wal_insert_lsn() - '0/0')::float, n_tup_ins + n_tup_upd
FROM pg_stat_user_tables WHERE relname = 'checkpoints'
"""


class Books:
    """Reads every counter before and after some work."""

    def __init__(self, stage, db, coordinator, edge):
        self._stage, self._db = stage, db
        self._parts = {"coordinator": coordinator, "edge": edge}

    @asynccontextmanager
    async def spent(self, beyond=None):
        """Gives what was used, less the rates of an earlier reading. It is filled in at the end."""
        spent, before = {}, await deferToThread(self._read)
        yield spent
        after = await deferToThread(self._read)
        seconds = after["seconds"] - before["seconds"]
        for name in after:
            usual = beyond[name] / beyond["seconds"] * seconds if beyond else 0
            spent[name] = after[name] - before[name] - usual
        spent["seconds"] = seconds

    def _read(self):
        wal, checkpoints = self._db.execute(_STORED).fetchone()
        batches, sent = published(self._stage.cluster.valkey)
        cpu = cpu_of(self._stage)
        cpu = {name: 1000 * cpu[self._parts.get(name, name)] for name in (*self._parts, *cpu)}
        counts = {"wal": wal, "checkpoints": checkpoints, "batches": batches, "sent": sent}
        return cpu | counts | {"seconds": time.monotonic()}


async def run(stage, report, players=200, seconds=8):
    """Gives the CPU figures, in ms. The lobby's clients are at a node that does not coordinate."""
    coordinator = await stage.coordinator()
    edge, figures = max(stage.nodes.keys() - {coordinator}), {}

    def note(what, spent, count, *parts):
        figures[what] = {part: spent[part] / count for part in parts}
        shown = [f"{part} {ms:.3f} ms" for part, ms in figures[what].items()]
        shown += [f"{spent['wal'] / count:.0f} bytes of WAL"] * ("PostgreSQL" in parts)
        report.note(f"{what}: {', '.join(shown)}")

    with await deferToThread(stage.connect) as db:
        db.autocommit = True
        books = Books(stage, db, coordinator, edge)
        await sleep(seconds / 8)  # The nodes have only just started.
        async with books.spent() as idle:
            await sleep(seconds / 2)
        note("an idle second", idle, idle["seconds"], "coordinator", "edge")
        note("an idle second, for each node", idle, idle["seconds"] * len(stage.nodes), *_SERVERS)
        await _lobby(books, stage.nodes[edge].websocket, players, idle, note)
        await _matches(stage, books, report, players, seconds, idle, note)
    return figures


_SERVERS = "PostgreSQL", "Valkey"
_ALL = "coordinator", "edge", *_SERVERS


async def _lobby(books, url, players, idle, note):
    """They come one at a time, so that no two share a transaction or a batch."""
    async with AsyncExitStack() as stack:

        async def log_all_in(what, proofs):
            async with books.spent(idle) as spent:
                logins = [await log_in(url, **proof) for proof in proofs]
            for client, _ in logins:
                stack.push_async_callback(client.close)
            note(what, spent, players, *_ALL)
            return logins

        guests = await log_all_in("a new guest", [{"name": new_name()} for _ in range(players)])
        await stack.aclose()
        logins = await log_all_in("a login by key", [{"key": one.key} for _, one in guests])
        clients = [client for client, _ in logins]
        async with books.spent(idle) as spent:
            for client in clients:
                client.send(Queue("endgame"))
                await client.expect(Situation, lambda now: now.waiting, PATIENCE_SECONDS)
                client.send(Unqueue())
                await client.expect(Situation, lambda now: not now.waiting, PATIENCE_SECONDS)
        note("a queue entry, made and withdrawn", spent, players, *_ALL)
        async with books.spent(idle) as spent:
            for client in clients:
                client.send(Queue("endgame"))
            await together(client.expect(Entered, seconds=PATIENCE_SECONDS) for client in clients)
        note("a queue entry in a rush, with the opening of its room", spent, players, *_ALL)
        for client in clients:
            client.send(Leave())


async def _matches(stage, books, report, players, seconds, idle, note):
    """All are relayed, so that there are batches."""
    async with gunfight(stage.ask, spread_over(stage, players, relayed=True)) as (_, rooms):
        await sleep(seconds / 2)
        async with books.spent(idle) as play:
            await sleep(seconds)
        note("a checkpoint of Endgame", play, play["checkpoints"], "PostgreSQL")
        note("a batch", play, play["batches"], "Valkey")
        report.note(
            f"  there were {play['checkpoints'] / play['seconds']:.0f} checkpoints "
            f"and {play['batches'] / play['seconds']:.0f} batches a second, "
            f"of {play['sent'] / play['batches']:.0f} bytes each"
        )
        busy = {name: play[name] + idle[name] * play["seconds"] / idle["seconds"] for name in play}
        async with books.spent(busy | {"seconds": play["seconds"]}) as spent:
            for room, clients in rooms.items():
                await _resign(room, clients)
        note("a rated result", spent, len(rooms), "PostgreSQL")


async def _resign(room, clients):
    first = clients[0]
    for client in clients:  # Or the host would start another match before this one is stored.
        client.listener = lambda event: None
    first.listener = lambda event: isinstance(event, Finished) and first.inbox.append(event)
    for client in clients[:3]:  # Two of any three are one side.
        client.send(Resign(room))
    await first.expect(Finished, seconds=PATIENCE_SECONDS)
