"""Parties in every game, and what they have seen between them."""

import time
from contextlib import asynccontextmanager
from itertools import cycle, islice

from twisted.internet.task import LoopingCall

from bench.cluster import audit
from bench.cluster.hands import HANDS, Pause, Solver
from bench.cluster.party import Party
from bench.cluster.people import Way
from bench.cluster.waiting import together, until
from gamed.games.fencing.generator.stock import Stock
from tests.gamed.games.fencing.generator.grids import grid

REVIEW_SECONDS = 0.2
ENDLESS = 3600, 3600
# Against parties of four, so that each seat of each game has each way in a large crowd.
MIXED = Way.FOLLOWING, Way.STAYING, Way.FOLLOWING, Way.TCP, Way.FOLLOWING


class Crowd:
    """Each party plays one match after another, whose length is drawn from `seconds`."""

    def __init__(self, stage, parties, random, seconds, ways):
        self._stage, ways = stage, cycle(ways)
        self.parties = [
            Party(stage, game, [*islice(ways, 4)], random.randint(*seconds), random)
            for game in islice(cycle(HANDS), parties)
        ]
        self.players = [player for party in self.parties for player in party.players]
        self._reviews = LoopingCall(self._review)
        self._reviews.start(REVIEW_SECONDS)

    @property
    def matches(self):
        return [match for party in self.parties for match in party.matches.values()]

    @property
    def hands(self):
        return [hands for match in self.matches for hands in match.hands]

    async def playing(self, players=None):
        """Waits until each of them has had a new move taken."""
        now = time.monotonic()

        def idle():
            return [str(player) for player in players or self.players if player.played_at < now]

        await until(lambda: not idle(), lambda: f"these do not play on: {idle()[:8]}")

    async def ticking(self, players=None):
        """Waits for each one's next tick. In Plaza nothing else shows what has been undone."""
        matches = {one: one.hands for one in players or self.players if one.hands}
        ticks = {one: hands.witness.tick for one, hands in matches.items() if hands.witness.tick}

        def came():
            return all(
                one.hands is not matches[one] or one.hands.witness.tick != tick
                for one, tick in ticks.items()
            )

        await until(came, "no tick came")

    async def gather_on(self, node, parties):
        """Moves their matches there."""
        for party in parties:
            await self._stage.ask("move", room=party.match.room, node=node)
        await self.playing()

    def forget_pauses(self):
        for hands in self.hands:
            hands.longest = Pause()

    def take_losses(self):
        """By game, when the oldest thing was seen that has been undone since the last call."""
        oldest = {}
        for hands in self.hands:
            for at in hands.witness.lost:
                oldest[hands.game] = min(at, oldest.get(hands.game, at))
            hands.witness.lost.clear()
        return oldest

    def check_undisturbed(self):
        assert not (losses := self.take_losses()), f"play was undone in {[*losses]}"
        for party in self.parties:
            for match in party.matches.values():
                assert match is party.match or match.resigned, f"room {match.room} has ended"

    async def finish(self, crashes=False):
        """The second side resigns each match. Gives what `audit.check` does."""
        self._reviews.stop()
        self._reviews = LoopingCall(lambda: [party.resign(1) for party in self.parties])
        self._reviews.start(REVIEW_SECONDS)

        def unfinished():
            return [str(player) for player in self.players if player.match]

        await until(lambda: not unfinished(), lambda: f"these had no result: {unfinished()[:8]}")
        assert not any(player.person.expired for player in self.players), "a token was refused"
        return await audit.check(self._stage, self.matches, crashes)

    async def leave(self):
        self._reviews.stop()
        await together(party.leave() for party in self.parties)

    def _review(self):
        """Fencing is rated only on a puzzle from the stock, which any node may be asked for."""
        wanted = sum(party.game == Solver.game and not party.match for party in self.parties)
        for stock in (Stock(node.remote.data) for node in self._stage.nodes.values() if wanted):
            for _ in range(wanted + 1 - stock.count(Solver.size)):
                stock.put(grid(Solver.size))
        for party in self.parties:
            party.review()


@asynccontextmanager
async def crowded(stage, parties, random, seconds=ENDLESS, ways=MIXED):
    """A `Crowd` that is playing."""
    grid(Solver.size)  # Its making would hold up the players.
    crowd = Crowd(stage, parties, random, seconds, ways)
    try:
        await crowd.playing()
        yield crowd
    finally:
        await crowd.leave()
