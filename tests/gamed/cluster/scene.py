"""Short ways to set a cluster's players up."""

from protocols.lobby import Duel, Option
from protocols.messages import Entered, Stakes
from storage import matches
from tests.gamed.games.fencing.generator.grids import stock_up
from tests.gamed.lobby.scene import challenge, team_up, yes


def duel(cluster, on, at="bc", **how):
    """Ada and Bo, connected `at` those nodes, in a rated match of the toy game `on` that one."""
    ada, bo = cluster[at[0]].guest("Ada", **how), cluster[at[1]].guest("Bo", **how)
    assert not ada.do(Duel("Bo", "toy", [Option("seats", "4")]))
    assert not bo.do(yes(bo))
    return _begun(cluster, on, ada), ada, bo


def team_duel(cluster, on, game, at="ab"):
    """The same for two against two."""
    for node in cluster.nodes.values() if game == "fencing" else ():
        stock_up(node.settings.data, 9)
    players = team_up(cluster[at[0]], "Ada Bo", game) + team_up(cluster[at[1]], "Cy Di", game)
    assert not players[0].do(challenge("Cy"))
    assert not players[2].do(yes(players[2]))
    return _begun(cluster, on, players[0]), *players


def _begun(cluster, on, player):
    cluster.until(lambda: player.all(Stakes) and player.last(Stakes).rated)
    cluster[on].command("move", room=(room := player.last(Entered).room), node=on)
    cluster.advance(2)
    return room


def stored(cluster):
    return matches.latest(cluster.db, None, "", None)


def commands(room):
    return [what for kind, *_, what in room.logic.heard if kind == "command"]
