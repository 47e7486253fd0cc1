"""Short ways to set a lobby up, and to read what a visitor has been told of it."""

from protocols.lobby import Answer, Ask, Enlist, Kind, Notice, Option, Queue, Seek, Situation
from protocols.messages import Entered
from tests.gamed.games.fencing.generator.grids import stock_up


def team_up(rig, names, game="toy", **where):
    captain, *mates = team = [rig.guest(name, **where) for name in names.split()]
    captain.do(Seek(game))
    for mate in mates:
        assert not mate.do(Enlist(captain.last(Situation).key))
    return team


def invite(name):
    return Ask(Kind.INVITE, name, [])


def apply_to(name):
    return Ask(Kind.JOIN, name, [])


def challenge(name, **options):
    return Ask(Kind.CHALLENGE, name, [Option(key, str(value)) for key, value in options.items()])


def requests(visitor):
    return visitor.last(Situation).requests


def yes(visitor):
    return Answer(requests(visitor)[-1].id, True)


def mates(visitor):
    team = visitor.last(Situation).team
    return " ".join(member.name for member in team.members) if team else ""


def notices(visitor):
    return [notice.reason for notice in visitor.all(Notice)]


def room_of(rig, visitor):
    return rig.directory.rooms[visitor.last(Entered).room]


def sides(room):
    teams = {}
    for seat in room.seats.values():
        teams.setdefault(room.logic.team(seat), []).append("bot" if seat.bot else seat.name)
    return sorted(" ".join(sorted(names)) for names in teams.values())


def duel(rig, game="toy", **options):
    """Ada and Bo against Cy and Di, in a match that has just begun."""
    if game == "fencing":  # Only a fresh puzzle is rated.
        stock_up(rig.settings.data, 9)
    players = team_up(rig, "Ada Bo", game) + team_up(rig, "Cy Di", game)
    assert not players[0].do(challenge("Cy", **options))
    assert not players[2].do(yes(players[2]))
    rig.advance(1)
    return players


def quick_match(rig, *players, seconds=1.6):
    """They queue for the toy game, and that much later are in its match."""
    for player in players:
        assert not player.do(Queue("toy"))
    rig.advance(seconds)
    assert len({player.last(Entered).room for player in players}) == 1
    assert room_of(rig, players[0]).match.rated
