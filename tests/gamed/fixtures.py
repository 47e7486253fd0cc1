"""Opens a tournament's matches on the rig, as the tournaments' own part would."""

from gamed.rooms.sides import seats_on
from gamed.table import Fixture, Side
from protocols.limits.budget import NOBODY
from storage import fixtures
from tests.rig import result_of


def deal(rig, game="toy", id="d1", number=0, size=2, trusted=True, **options):
    return result_of(rig.core.rooms.deals.deal(game, options, size, trusted, id, number))


def open_fixture(
    rig, first, second, game="toy", id="f1", size=2, late=(), dealt=None, how=(NOBODY,), **options
):
    """Each side is a list of visitors. All but the `late` are seated, and enter."""
    sides = [
        Side(name, [one.welcome.player for one in side], size)
        for name, side in (("Owls", first), ("Foxes", second))
    ]
    online = rig.core.people.players.online
    present = [online[one.welcome.player] for one in (*first, *second) if one not in late]
    dealt = dealt or deal(rig, game, size=size, **options)
    entrants = [player.entrant for player in present]
    opener = rig.core.rooms.opener
    number = result_of(
        opener.open_fixture(game, options, Fixture(id, sides), dealt, entrants, *how)
    )
    room = rig.directory.rooms[number]
    for player in present:
        rig.core.lobby.presence.present[player].summon(number, True)
    rig.flush()
    rig.advance(0.001)
    return room


def result(rig, id="f1"):
    rig.advance(0.001)
    return fixtures.results(rig.database.connection, [id]).get(id)


def lineup(room):
    """The names on each side, with a bot as a star."""
    return [sorted("*" if s.bot else s.name for s in seats_on(room, side)) for side in (0, 1)]
