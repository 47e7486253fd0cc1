"""A tournament on the rig, with its director and its players."""

import json

from protocols.lobby import Option
from protocols.tournaments import (
    CreateTournament,
    DirectPairing,
    DirectTournament,
    SignUp,
    TournamentAct,
    TournamentEntry,
    TournamentSaved,
)
from tests.rig import result_of


def member(rig, name):
    """Someone with a password. A real hash would take a tenth of a second."""
    visitor = rig.guest(name)
    rig.core.people.players.online[visitor.welcome.player].password = "-"
    with rig.database.connection as db:
        db.execute("UPDATE players SET password = '-' WHERE name = ?", (name,))
    return visitor


def entry(visitor):
    return visitor.last(TournamentEntry)


def stage(visitor):
    return entry(visitor).stage.value


def paste(club, text, check=False):
    token = club.director.welcome.token
    return result_of(club.rig.api.tournaments.enter_list(token, club.id, text.encode(), check))


def roll(club):
    return {t["name"]: [m["name"] for m in t["members"]] for t in club.page["teams"]}


class Club:
    """By default the game is the toy, whose matches last until a test ends them."""

    def __init__(self, rig, format="knockout", game="toy", options=None, **plan):
        self.rig, self.director = rig, member(rig, "Dot")
        options = [Option(*pair) for pair in (options or {}).items()]
        assert self.director.do(CreateTournament("Cup", game, options, format, **plan)) == ""
        self.id = self.director.last(TournamentSaved).tournament
        self.key = entry(self.director).key

    def enter(self, names):
        """Each founds a team, which is called after the first letter of their name."""
        people = self.rig.guests(names)
        for one in people:
            assert one.do(SignUp(self.id, self.key, f"Team {one.name[0]}")) == ""
        return people

    def act(self, act):
        refusal = self.director.do(DirectTournament(self.id, TournamentAct(act)))
        self.rig.advance(0.01)
        return refusal

    def rule(self, round_, teams, act, team=0):
        ids = [self.team(name) for name in teams.split()]
        refusal = self.director.do(
            DirectPairing(self.id, round_, ids, act, team and self.team(team))
        )
        self.rig.advance(0.01)
        return refusal

    def team(self, letter):
        return next(team["id"] for team in self.page["teams"] if team["name"] == f"Team {letter}")

    @property
    def page(self):
        return json.loads(result_of(self.rig.api.tournaments.page(self.id, self.key)).content)

    @property
    def live(self):
        return json.loads(result_of(self.rig.api.tournaments.live(self.id, self.key)).content)

    @property
    def log(self):
        return [line["text"] for line in self.page["log"]]

    @property
    def rooms(self):
        rooms = self.rig.directory.rooms.values()
        return [room for room in rooms if room.charter.fixture and not room.decided]

    def finish(self, room, side):
        with room.wall():
            room.logic.finish(None if side is None else ("red", "blu")[side])

    def win(self, letter):
        for room in self.rooms:
            names = [side.name for side in room.charter.fixture.sides]
            if f"Team {letter}" in names:
                self.finish(room, names.index(f"Team {letter}"))
                return self.rig.advance(0.01)
        raise AssertionError(f"Team {letter} is in no match")

    def results(self):
        return [[(p["teams"], p["winner"]) for p in round_] for round_ in self.page["rounds"]]
