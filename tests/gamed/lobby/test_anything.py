"""A crowd does anything, in any order, with drops, resumes and a database that lags."""

from collections import Counter
from random import Random

import pytest

from protocols import lobby, matches
from protocols.lobby import Kind, Situation
from protocols.messages import (
    DeleteAccount,
    Entered,
    Finished,
    Hello,
    Join,
    Leave,
    Left,
    Open,
    Welcome,
)
from tests.rig import Rig
from tests.toy import Do

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Fay", "Gus", "Hal"]
GAMES = ["toy"] * 6 + ["endgame", "fencing"]
SETTINGS = """
[limits]
name_rest_days = 0
requests_per_minute = 100
team_hold_seconds = 20
seat_hold_seconds = 5
bots_offer_seconds = 1
"""


class Crowd:
    def __init__(self, folder, seed):
        self.rig = Rig(folder, SETTINGS)
        self.random = Random(seed)
        self.here = {name: self.rig.guest(name) for name in NAMES}
        self.keys = {name: visitor.welcome.key for name, visitor in self.here.items()}
        self.everyone = list(self.here.values())

    def step(self):
        """A few things happen, perhaps all before the database answers."""
        random, rig = self.random, self.rig
        if lagging := random.random() < 0.2:
            rig.database.stall()
        for name in random.sample(NAMES, random.randint(1, 4)):
            if name not in self.here or random.random() < 0.01:
                self.log_in(name)
            elif (luck := random.random()) < 0.025:
                self.here.pop(name).cut()
            elif luck < 0.028:
                self.here.pop(name).send(DeleteAccount())
                del self.keys[name]
            else:
                for command in [self.command(self.here[name])] * random.choice([1, 1, 1, 2]):
                    self.here[name].send(command)
        if lagging:
            rig.database.release()
        rig.advance(random.choice([0, 0, 0.1, 0.6, 3]))
        for name, visitor in self.here.items():
            self.keys.setdefault(name, visitor.last(Welcome).key)

    def log_in(self, name):
        earlier = [v.last(Welcome) for v in self.everyone if v.name == name and v.all(Welcome)][-1]
        live = name in self.keys and earlier.player in self.rig.core.people.players.online
        visitor = self.here[name] = self.rig.connect()
        visitor.name = name
        self.everyone.append(visitor)
        by_token = live and self.random.random() < 0.5
        visitor.send(Hello(name=name, key=self.keys.get(name, ""), token=earlier.token * by_token))

    def command(self, visitor):
        random, situation = self.random, visitor.last(Situation)
        other, game = random.choice(NAMES), random.choice(GAMES)
        rooms = self.rig.directory.rooms
        keys = [v.last(Situation).key for v in self.here.values() if v.all(Situation)]
        answers = [lobby.Answer(r.id, random.random() < 0.8) for r in situation.requests]
        room = self.rig.core.rooms.index.seating(visitor.last(Welcome).player)
        moves = [Do("win"), lobby.Rematch()] if room and room.listing.game == "toy" else []
        if room:
            ending = random.choice(
                [matches.Resign, matches.Abort, matches.ClaimWin, matches.PlayOn]
            )
            moves.append(ending(room.id))
        return random.choice(
            [
                *[lobby.Seek(game), lobby.Ask(random.choice(list(Kind)), other, [])] * 2,
                *[lobby.Ask(Kind.CHALLENGE, other, [])] * 3,
                lobby.Duel(other, game, []),
                *answers * 4,
                *moves * 4,
                lobby.Enlist(random.choice(keys)),
                random.choice([lobby.Quit(), lobby.Dismiss(other), lobby.Promote(other)]),
                random.choice([lobby.Queue(game), lobby.Unqueue(), lobby.TakeBots()]),
                random.choice([lobby.BrowsePeople(), lobby.BrowseTeams(True), lobby.Queue(game)]),
                random.choice([Leave(), Join(random.choice(list(rooms))), Open("toy", [])]),
                lobby.PutOut(other),
                random.choice(
                    [matches.WantReadyChecks(), matches.AnswerReadyCheck(random.random() < 0.8)]
                ),
                lobby.Block(other, random.random() < 0.1),
            ]
        )

    def check(self):
        """Going by what each has been told, so that anyone who was not told shows too."""
        told = {name: visitor.last(Situation) for name, visitor in self.here.items()}
        for name, situation in told.items():
            members = situation.team.members if situation.team else []
            assert [m.name for m in members].count(name) == bool(situation.team)
            assert len(members) <= (situation.team.capacity if members else 0)
            for member in members:
                assert member.away == (member.name not in told)
                assert member.away or told[member.name].team == situation.team
            for request in situation.requests:
                assert name in (request.askers if request.outgoing else request.asked)
                for other in {*request.askers, *request.asked} & told.keys():
                    assert request.id in [r.id for r in told[other].requests]
        self._check_places(told)

    def _check_places(self, told):
        parts, rooms = self.rig.core.lobby, self.rig.directory.rooms.values()
        in_teams = [p.name for team in set(parts.teams.of.values()) for p in team.members]
        queued = [p.name for ticket in set(parts.queues.of.values()) for p in ticket.players]
        seats = [(seat.player, room) for room in rooms for seat in room.people]
        for places in (in_teams, queued, [player for player, _ in seats]):
            assert max(Counter(places).values(), default=0) <= 1
        assert set(queued) & told.keys() == {name for name in told if told[name].waiting}
        assert all(
            self.rig.core.rooms.index.seating(player).id == room.charter.id
            for player, room in seats
        )
        for visitor in self.here.values():
            where = next((e for e in reversed(visitor.events) if type(e) in (Entered, Left)), None)
            room = dict(seats).get(visitor.last(Welcome).player)
            assert (room and room.charter.id) == (where.room if type(where) is Entered else None)


@pytest.mark.parametrize("seed", range(4))
def test_everyone_is_in_at_most_one_team_one_queue_and_one_seat(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(Rig, "wired", seed % 2)
    crowd = Crowd(tmp_path, seed)
    for _ in range(400):
        crowd.step()
        crowd.check()
    heard = [event for visitor in crowd.everyone for event in visitor.all(Finished)]
    assert any(finished.ratings for finished in heard)
    for visitor in crowd.everyone:
        visitor.cut()
    for room in list(crowd.rig.directory.rooms.values())[2:]:
        room.close("closed", "Fencing would hold its seats for a quarter of an hour.")
    crowd.rig.advance(100)
    core = crowd.rig.core
    assert (crowd.rig.timers(), core.people.players.online, core.lobby.teams.of) == ([], {}, {})
