"""Whatever can cross between nodes has a signature, and survives it."""

from inspect import isfunction

import pytest

from gamed.accounts.roles import OPERATOR
from gamed.admin.console import Console
from gamed.admin.table import CommandTable
from gamed.building.built_rooms import BuiltRooms
from gamed.cluster.edge.edge import Edge
from gamed.cluster.edge.seams import ClientEnd, CoordinatorEnd
from gamed.cluster.host.arrivals import Arrivals
from gamed.cluster.host.departures import Departures
from gamed.cluster.host.orders import Erasing, Restrictions, StandingOpener
from gamed.cluster.host.reception import Reception
from gamed.cluster.host.reporter import Reporter, Summaries
from gamed.cluster.host.routes import Routes
from gamed.cluster.mesh.following import Following
from gamed.cluster.mesh.signatures import signature_of
from gamed.cluster.mesh.viewers import Viewers
from gamed.lobby.player_events import PlayerEvents
from gamed.privacy.eraser import Eraser
from gamed.rooms.deals import Dealer
from gamed.rooms.handle import LocalHandle
from gamed.rooms.opener import Opener
from gamed.service.api import Api
from gamed.service.history import History
from gamed.service.node.documents import Documents, Replays
from gamed.sessions.visitor import Visit
from gamed.tournaments.api import TournamentApi

WHOLE = [
    *(Api, BuiltRooms, ClientEnd, Console, CoordinatorEnd, Documents, History, LocalHandle),
    *(PlayerEvents, Replays, StandingOpener, Summaries),
]
IN_PART = {
    Arrivals: "take",
    CommandTable: "run",
    Dealer: "end",
    Departures: "move",
    Edge: "attach_all",
    Eraser: "wake",
    Erasing: "forget",
    Following: "resign",
    Opener: "open arrange open_fixture",
    Reception: "keep_visits",
    Reporter: "report",
    Restrictions: "replace set_banned set_muted",
    Routes: "moved",
    TournamentApi: "listed enter_list",
    Viewers: "set_behind",
    Visit: "hear refused evicted",
}


@pytest.mark.parametrize("kind", [*WHOLE, *IN_PART], ids=lambda kind: kind.__name__)
def test_each_method_that_can_cross_has_a_signature(kind):
    public = [name for name, one in vars(kind).items() if isfunction(one) and name[0] != "_"]
    for name in IN_PART[kind].split() if kind in IN_PART else set(public) - {"shortcut"}:
        signature = signature_of(getattr(kind, name))
        assert signature.arguments.pydantic_complete
        assert signature.answer.pydantic_complete


def test_a_privileged_command_crosses_as_it_was_given():
    given = (
        OPERATOR,
        "open",
        {"key": "é\0", "options": {"a": "1"}, "bots": 2**70, "at": [0.1, None]},
    )
    arguments = signature_of(CommandTable.run).arguments
    crossed = arguments.validate_json(arguments.dump_json(given))
    assert (crossed, type(crossed[0].role)) == (given, type(OPERATOR.role))
