"""
`python -m bench.kills`: SIGKILL at seeded random moments, with all three games running.

Each game has `--parties` rooms of four people on WebSockets, and two rooms of bots. A room plays
one short match, so a result is doubled if its room has two, and lost if it has none in the end.
Some kills fall in start-up, and some while the matches wait for their people. It fails at the
first broken promise.
"""

import sqlite3
import time
from collections import Counter
from contextlib import closing
from itertools import repeat
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click
from twisted.internet import reactor
from twisted.internet.defer import Deferred, gatherResults
from twisted.internet.task import react

from bench.crowd import GAMES, SETTINGS, parties, short_match, sleep
from gamed.ctl.spawn import Spawned
from gamed.games.endgame import messages as endgame
from gamed.games.fencing import messages as fencing
from gamed.games.plaza import messages as plaza
from gamed.service.datafolder import DATABASE
from protocols import recording
from protocols.messages import Entered

MATCH_SECONDS = (5, 12)
PROMISED_SECONDS = {"fencing": 0.25, "endgame": 2, "plaza": 2}


class Witness:
    """
    When one person saw each thing happen: a square claimed, or a tick.

    `in_view` has those that the first view after a restart still shows.
    """

    def __init__(self, person):
        self.room = self.entered_at = 0
        self.seen, self.in_view = {}, None
        person.watcher = self._watch

    def _watch(self, event):
        now = time.monotonic()
        match event:
            case Entered(room=room) if room != self.room:
                self.room, self.seen, self.entered_at = room, {}, now
            case fencing.Board(claims=claims) if self.in_view is None:
                self.in_view = {claim.square for claim in claims}
            case endgame.Arena(frame=frame) if self.in_view is None:
                self.in_view = range(frame.tick + 1)
            case plaza.Frame(tick=tick) if self.in_view is None:
                self.in_view = range(tick)  # Its whole view has no tick.
            case fencing.Update(claims=claims):
                self.seen.update((claim.square, now) for claim in claims)
            case endgame.Frame(tick=tick) | plaza.Frame(tick=tick):
                self.seen.setdefault(tick, now)


class Trial:
    def __init__(self, daemon, each, random):
        self.daemon, self.random = daemon, random
        self.parties = parties(each, MATCH_SECONDS, random)
        self.witnesses = [Witness(party.leader) for party in self.parties]
        self.bot_rooms = {game: [] for game in GAMES}
        self.worst_loss = dict.fromkeys(GAMES, 0.0)
        self.restored = 0

    def query(self, sql):
        with closing(sqlite3.connect(self.daemon.remote.data / DATABASE)) as db:
            return db.execute(sql).fetchall()

    def results(self):
        return Counter(room for (room,) in self.query("SELECT room FROM matches"))

    def live_bot_rooms(self, game):
        results = self.results()
        return [room for room in self.bot_rooms[game] if not results[room]]

    async def begin(self):
        for party in self.parties:
            await party.connect(self.daemon.websocket)
        self.top_up()
        await sleep(2)

    def top_up(self):
        for game, rooms in self.bot_rooms.items():
            for _ in range(2 - len(self.live_bot_rooms(game))):
                options = short_match(game, self.random.randint(*MATCH_SECONDS))
                rooms.append(self.daemon.remote.ask("open", game=game, options=options, bots=4))

    async def kill_and_check(self):
        daemon = self.daemon
        self.top_up()
        await sleep(self.random.uniform(0.3, 8))
        daemon.process.kill()
        killed_at = time.monotonic()
        daemon.process.wait()
        await sleep(0.1)  # For what was still on its way.
        if self.random.random() < 0.2:
            daemon.launch()
            await sleep(self.random.uniform(0.5, 2))
            daemon.process.kill()
            daemon.process.wait()
        daemon.start()
        assert self.query("PRAGMA integrity_check") == [("ok",)]
        assert not self.query("SELECT room, cause FROM waiting_checkpoints")
        open_rooms = {room["id"] for room in daemon.remote.ask("rooms")}
        for game in GAMES:
            live = self.live_bot_rooms(game)
            assert set(live) <= open_rooms, (game, live)
            self.restored += len(live)
        returns = map(self.bring_back, self.parties, self.witnesses, repeat(killed_at))
        await gatherResults(list(map(Deferred.fromCoroutine, returns)), consumeErrors=True)
        self.check_results()

    async def bring_back(self, party, witness, killed_at):
        room, seen, entered_at = witness.room, witness.seen, witness.entered_at
        witness.seen, witness.in_view = {}, None
        welcome = await party.connect(self.daemon.websocket)
        while witness.in_view is None:
            await sleep(0.01)
        if welcome.room == room:
            lost = [at for thing, at in seen.items() if thing not in witness.in_view]
            self.restored += 1
        elif room in party.told:  # They were on their way to the next.
            lost = []
        else:
            lost = [entered_at]
            party.rooms.remove(room)
        loss = killed_at - min(lost, default=killed_at)
        self.worst_loss[party.game] = max(self.worst_loss[party.game], loss)

    def check_results(self):
        stored = dict(self.query("SELECT id, room FROM matches"))
        assert max(Counter(stored.values()).values(), default=1) == 1, "a result is doubled"
        for party in self.parties:
            for room, match in party.told.items():
                assert stored.get(match) == room, f"result {match} of room {room} is missing"

    async def finish(self):
        """Every match that was begun must end, with a replay that can be read."""
        for party in self.parties:
            party.plays_on = False
        await sleep(1)
        rooms = {r for p in self.parties if p.game != "plaza" for r in p.rooms}
        rooms |= {*self.bot_rooms["fencing"], *self.bot_rooms["endgame"]}
        deadline = time.monotonic() + 120
        while unfinished := rooms - self.results().keys():
            assert time.monotonic() < deadline, f"rooms {unfinished} have no result"
            await sleep(0.5)
        self.check_results()
        files = self.query("SELECT file FROM recordings")
        assert len(files) == self.results().total()
        for (file,) in files:
            times = [entry.milliseconds for entry in recording.read(file)]
            assert times == sorted(times)


async def run(_, kills, each, untimed):
    reactor.seconds = time.monotonic
    with TemporaryDirectory() as folder, Spawned(Path(folder), SETTINGS) as daemon:
        trial = Trial(daemon, each, Random(1))
        await trial.begin()
        for _ in range(kills):
            await trial.kill_and_check()
        await trial.finish()
        assert "Traceback" not in daemon.log.read_text(), daemon.log.read_text()
        told = sum(len(party.told) for party in trial.parties)
        print(f"{kills} kills: {trial.restored} rooms came back, and none was lost")
        print(f"{trial.results().total()} results, {told} told to players: none missing or doubled")
        for game, seconds in trial.worst_loss.items():
            print(f"{game}: the oldest thing lost was {seconds:.2f} s before its kill")
            assert untimed or seconds <= PROMISED_SECONDS[game]


@click.command()
@click.option("--kills", default=50)
@click.option("--parties", "each", default=8)
@click.option("--untimed", is_flag=True, help="For a busy machine: any loss of play will do.")
def main(kills, each, untimed):
    react(run, (kills, each, untimed))


if __name__ == "__main__":
    main()
