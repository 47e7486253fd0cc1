"""People who keep playing all three games, one short match to a room, and return when cut off."""

from random import Random

from twisted.internet import reactor
from twisted.internet.task import deferLater

from gamed.drop_ins import installed_games
from gamed.load import Meter
from protocols.client import Client
from protocols.lobby import Option
from protocols.messages import Entered, Finished, Join, Open

SETTINGS = """
limits.exempt_addresses = ["127.0.0.1"]
limits.empty_room_seconds = 2
"""
GAMES = installed_games()
VOCABULARIES = {name: game.vocabulary for name, game in GAMES.items()}


def sleep(seconds):
    return deferLater(reactor, seconds)


def short_match(game, seconds):
    """Endgame's overtime must be short too."""
    return {"seconds": str(seconds), **({"closing_speed": "20"} if game == "endgame" else {})}


class Person:
    """To its game's load player it is the client, whichever connection it has just now."""

    def __init__(self, party, name):
        self.party, self.name = party, name
        self.key = self.phase = ""
        self.room = self.seat = 0
        self.client = self.player = None
        self.watcher = lambda event: None

    async def connect(self, url):
        self.room = 0
        client = await Client.connect(reactor, url, VOCABULARIES)
        welcome = await client.hello(name="" if self.key else self.name, key=self.key)
        self.key = self.key or welcome.key
        self.client, client.listener = client, self._hear
        while client.inbox:
            self._hear(client.inbox.popleft())
        return welcome

    def send(self, command):
        may_start = self.phase == "gathering" and not self.party.stragglers
        if (
            self.client
            and self.client.connected
            and (may_start or type(command).__name__ != "Start")
        ):
            self.client.send(command)

    def _hear(self, event):
        self.watcher(event)
        self.phase = getattr(event, "phase", self.phase)
        if isinstance(event, Entered):
            party, self.room, self.seat = self.party, event.room, event.seat
            kind = GAMES[party.game].load_player()
            self.player = self.player or kind(self, self.seat, party.meter, Random(self.name))
            self.player.seat = self.seat
        elif self.player:
            self.player.event_received(event)
        if self is self.party.leader:
            self.party.hear(event)


class Party:
    """Four people. `told` has the id of each result that they were told is saved, by its room."""

    def __init__(self, game, number, seconds, meter):
        self.game, self.meter = game, meter
        self.people = [Person(self, f"{game} {number}{letter}") for letter in "abcd"]
        self.leader = self.people[0]
        self.rooms, self.told = set(), {}
        self.plays_on = True
        options = {**GAMES[game].load_player().room_options, **short_match(game, seconds)}
        self._opening = Open(game, [Option(*option) for option in options.items()])

    @property
    def stragglers(self):
        return [person for person in self.people if person.room != self.leader.room]

    async def connect(self, url):
        """Gives the leader's `Welcome`. The leader comes last, to find the others there."""
        for person in self.people[1:]:
            await person.connect(url)
        if not (welcome := await self.leader.connect(url)).room:
            self.leader.send(self._opening)
        return welcome

    def hear(self, event):
        match event:
            case Entered(room=room):
                self.rooms.add(room)
                for person in self.stragglers:
                    person.send(Join(room))
            case Finished(match=match):
                self.told[self.leader.room] = match
                if self.plays_on:
                    self.leader.send(self._opening)


def parties(each, seconds, random):
    """`seconds` is a range for the length of their matches. Each game has a meter of its own."""
    meters = {game: Meter(reactor) for game in GAMES}
    return [Party(g, n, random.randint(*seconds), meters[g]) for g in GAMES for n in range(each)]
