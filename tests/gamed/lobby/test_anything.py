"""A crowd does anything, in any order, amid drops, renames, kicks, restarts and a slow database."""

from collections import Counter
from random import Random

import pytest

from protocols import chat, friends, lobby, matches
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
    Said,
    Say,
    Welcome,
)
from storage.friends import circle
from tests.rig import Rig
from tests.toy import Do

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Fay", "Gus", "Hal"]
GAMES = ["toy"] * 6 + ["endgame", "fencing"]
SETTINGS = """
games.plaza.standing_bots = false
[limits]
name_rest_days = 0
requests_per_minute = 100
team_hold_seconds = 20
seat_hold_seconds = 5
bots_offer_seconds = 1
queue_hold_seconds = 10
ready_seconds = 5
abort_seconds = 4
restore_wait_seconds = 5
"""


def latest(visitor, *kinds):
    return next((event for event in reversed(visitor.events) if type(event) in kinds), None)


class Crowd:
    def __init__(self, folder, seed):
        self.rig = Rig(folder, SETTINGS)
        self.random = Random(seed)
        self.here = {name: self.rig.guest(name) for name in NAMES}
        self.keys = {name: visitor.welcome.key for name, visitor in self.here.items()}
        self.everyone = list(self.here.values())
        self.called = {name: name for name in NAMES}
        self.saw_ratings = False

    def step(self):
        """A few things happen, perhaps all before the database answers."""
        self.interfere()
        random, rig = self.random, self.rig
        blocks, heard = self.blocks(), {v: len(v.events) for v in self.here.values()}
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
                self.called[name] = name
            else:
                for command in [self.command(self.here[name])] * random.choice([1, 1, 1, 2]):
                    self.here[name].send(command)
        if lagging:
            rig.database.release()
        rig.advance(random.choice([0, 0, 0.1, 0.6, 3]))
        for name, visitor in self.here.items():
            self.keys.setdefault(name, visitor.last(Welcome).key)
        self._check_unheard(blocks & self.blocks(), heard)
        for visitor in self.here.values():
            self.saw_ratings |= any(finished.ratings for finished in visitor.all(Finished))
            newest = {type(event): n for n, event in enumerate(visitor.events)}  # For speed.
            visitor.events[:] = [visitor.events[n] for n in sorted(newest.values())]

    def interfere(self):
        """Now and then the operator does something."""
        luck, name = self.random.random(), self.random.choice(NAMES)
        if luck < 0.004:
            self.rig = self.random.choice([Rig.restarted, Rig.crashed])(self.rig)
            self.here = {}
        elif luck < 0.03 and name in self.keys:
            old = self.called[name]
            self.called[name] = f"{name}2" if old == name else name
            self.rig.command("rename", name=old, new=self.called[name])
        elif luck < 0.04 and self.here.pop(name, None):
            self.rig.command("ban", target=self.called[name], is_name=True)
            self.rig.command("unban", target=self.called[name], is_name=True)

    def blocks(self):
        online = self.rig.core.people.players.online.values()
        return {frozenset((player.id, other)) for player in online for other in player.blocked}

    def log_in(self, name):
        earlier = [v.last(Welcome) for v in self.everyone if v.name == name and v.all(Welcome)][-1]
        player = name in self.keys and self.rig.core.people.players.online.get(earlier.player)
        live = bool(player and player.token_hash) and player.token == earlier.token
        visitor = self.here[name] = self.rig.connect()
        visitor.name = name
        self.everyone.append(visitor)
        by_token = live and self.random.random() < 0.5
        visitor.send(Hello(name=name, key=self.keys.get(name, ""), token=earlier.token * by_token))

    def command(self, visitor):
        random, situation = self.random, visitor.last(Situation)
        other, game = self.called[random.choice(NAMES)], random.choice(GAMES)
        text = str(visitor.last(Welcome).player)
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
        if type(latest(visitor, matches.ReadyCheck, matches.ReadyCheckOver)) is matches.ReadyCheck:
            answers += [matches.AnswerReadyCheck(random.random() < 0.8)] * 2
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
                matches.WantReadyChecks(),
                random.choice([friends.AddFriend(other)] * 4 + [friends.RemoveFriend(other)]),
                random.choice([friends.BrowseFriends(), chat.FollowChat("lobby")]),
                random.choice([Say(text), chat.Post("lobby", text)]),
                lobby.Tell(random.choice([other, ""]), text),
                lobby.Block(other, random.random() < 0.1),
            ]
        )

    def check(self):
        """Going by what each has been told, so that anyone who was not told shows too."""
        told = {self.called[name]: visitor.last(Situation) for name, visitor in self.here.items()}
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
        for visitor in self.here.values():
            self._check_friends(visitor)
            self._check_ready_card(visitor)

    def _check_unheard(self, blocks, heard):
        """Each line's text is its speaker's id."""
        for visitor, count in heard.items():
            for event in visitor.events[count:]:
                for line in event.lines if type(event) is chat.ChatLines else [event]:
                    if type(line) in (Said, lobby.Told, chat.ChatLine):
                        assert {visitor.last(Welcome).player, int(line.text)} not in blocks

    def _check_friends(self, visitor):
        if shown := latest(visitor, friends.Friends):
            stored = circle(self.rig.database.connection, visitor.last(Welcome).player)
            assert {one.player: one.name for one in shown.friends} == stored.friends
            assert shown.asking + shown.asked == [*stored.asking.values(), *stored.asked.values()]

    def _check_ready_card(self, visitor):
        player = self.rig.core.people.players.online[visitor.last(Welcome).player]
        if type(latest(visitor, matches.ReadyCheck, matches.ReadyCheckOver)) is matches.ReadyCheck:
            assert player in self.rig.core.lobby.queues.checks
            assert visitor.last(Situation).waiting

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
        names = {v.last(Welcome).player: self.called[name] for name, v in self.here.items()}
        assert all(names.get(s.player, s.name) == s.name for room in rooms for s in room.people)
        for visitor in self.here.values():
            where = latest(visitor, Entered, Left)
            room = dict(seats).get(visitor.last(Welcome).player)
            assert (room and room.charter.id) == (where.room if type(where) is Entered else None)


@pytest.mark.parametrize("seed", range(2))
def test_everyone_is_in_at_most_one_team_one_queue_and_one_seat(tmp_path, monkeypatch, seed):
    monkeypatch.setattr("tests.rig.Rig.wired", seed % 2)
    crowd = Crowd(tmp_path, seed)
    for _ in range(400):
        crowd.step()
        crowd.check()
    assert crowd.saw_ratings
    for visitor in crowd.here.values():
        visitor.cut()
    for room in [room for room in crowd.rig.directory.rooms.values() if room.people]:
        room.close("closed", "Fencing would hold its seats for a quarter of an hour.")
    crowd.rig.advance(100)
    core = crowd.rig.core
    assert (crowd.rig.timers(), core.people.players.online, core.lobby.teams.of) == ([], {}, {})
    assert (core.lobby.queues.of, core.lobby.queues.checks.willing) == ({}, set())
