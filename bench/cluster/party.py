"""Two teams of two, who challenge each other to rated matches."""

import time
from dataclasses import dataclass, field

from bench.cluster.hands import HANDS, Hands
from bench.cluster.people import Person
from protocols.lobby import Answer, Ask, Enlist, Kind, Option, Quit, Seek, Situation
from protocols.matches import MeanToLeave, Resign
from protocols.messages import Entered, Finished, Leave, Left, Stakes, Welcome


@dataclass
class Match:
    """As its players know it. `told` has each id under which they heard that it is stored."""

    game: str
    room: int
    entered_at: float
    hands: list[Hands] = field(default_factory=list)
    stakes: set[Stakes] = field(default_factory=set)
    told: set[int] = field(default_factory=set)
    resigned: bool = False


class Player:
    """One of the four. Their `match` is the one that they are in, until they hear of its end."""

    def __init__(self, party, stage, way):
        self.match = self.hands = self.situation = None
        self.played_at = 0
        self._party = party
        self.person = Person(stage, way, party.random, self._hear)
        self.send = self.person.send

    def __str__(self):
        person, room = self.person, self.match and self.match.room
        where = f"{person.way.name}, connected={person.connected}, {self._party.game} room {room}"
        return f"{person.name} ({where}, {self.hands})"

    @property
    def team_size(self):
        return len(self.situation.team.members) if self.situation and self.situation.team else 0

    def stop(self):
        if self.hands:
            self.hands.stop()
        self.match = self.hands = None

    def _hear(self, event):
        match event:
            case Situation():
                self.situation = event
            case Entered(room=room) if not (self.match and self.match.room == room):
                self.stop()
                self._enter(room)
            case Stakes() if self.match:
                self.match.stakes.add(event)
            case Finished(match=number) if self.match:
                self.match.told.add(number)
                self.stop()
            case Left() | Welcome(room=0):
                self.stop()
        if self.hands:
            self.hands.hear(event)
            self.played_at = max(self.played_at, self.hands.played_at)

    def _enter(self, room):
        party = self._party
        self.match = party.matches.setdefault(room, Match(party.game, room, time.monotonic()))
        self.hands = HANDS[party.game](self.send, party.random)
        self.match.hands.append(self.hands)
        self.send(MeanToLeave(room))


class Party:
    """`review` takes them a step towards their next match, so no fault can leave them stuck."""

    def __init__(self, stage, game, ways, seconds, random):
        self.game, self.random = game, random
        self.matches = {}
        self.players = [Player(self, stage, way) for way in ways]
        self.teams = self.players[:2], self.players[2:]
        options = HANDS[game].options | {"seconds": seconds}
        self._options = [Option(name, str(value)) for name, value in options.items()]

    @property
    def match(self):
        return next((player.match for player in self.players if player.match), None)

    def review(self):
        here = all(one.situation and one.person.connected for one in self.players)
        if self.match or not here:
            return
        for captain, mate in self.teams:
            if not captain.team_size:
                captain.send(Seek(self.game))
            elif captain.team_size == 1:
                mate.send(Enlist(captain.situation.key))
        (asker, _), (asked, _) = self.teams
        if asked.situation.requests:
            asked.send(Answer(asked.situation.requests[0].id, accept=True))
        elif asker.team_size == asked.team_size == 2:
            asker.send(Ask(Kind.CHALLENGE, asked.person.name, self._options))

    def resign(self, side=0):
        for player in self.teams[side]:
            if player.match:
                player.match.resigned = True
                player.send(Resign(player.match.room))

    async def leave(self):
        for player in self.players:
            player.stop()
            player.send(Quit())
            player.send(Leave())
            await player.person.leave()
            player.stop()
