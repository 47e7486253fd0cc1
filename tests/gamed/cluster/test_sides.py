"""A match of more than two sides, whose players and room are on several nodes."""

from gamed.accounts.placings import placings
from protocols.lobby import Queue, Rematch
from protocols.matches import Prospects, Resign, Resigned
from protocols.messages import Entered, Finished, Leave, Resumed, Stakes
from tests.gamed.cluster.rig import Cluster
from tests.gamed.cluster.scene import stored
from tests.rig import EVERY_MATCH_COUNTS
from tests.toy import Do


def melee(folder, names):
    """They are teams a, b, c and so on, connected at `a` and `c`, in a rated match on `b`."""
    cluster = Cluster(folder, "abc", EVERY_MATCH_COUNTS, ["melee"])
    players = [cluster["ac"[n % 2]].guest(name) for n, name in enumerate(names.split())]
    for player in players:
        assert not player.do(Queue("melee"))
    cluster.until(lambda: all(player.all(Stakes) for player in players))
    cluster["a"].command("move", room=(room := players[0].last(Entered).room), node="b")
    return cluster, room, players


def test_a_resignation_and_a_knock_out_outlast_a_move_and_a_failover(tmp_path):
    cluster, room, (ada, bo, cy, di) = melee(tmp_path, "Ada Bo Cy Di")
    assert di.do(Resign(room)) + cy.do(Do("out with 1")) == ""
    for node in "cb":
        cluster["a"].command("move", room=room, node=node)
    cluster.advance(2)
    cluster["b"].kill()
    ada.events.clear()
    cluster.until(lambda: ada.all(Resumed))
    assert (ada.last(Resigned).names, cy.last(Prospects).leaving) == (["Di"], "nothing")
    assert cy.do(Leave()) + ada.do(Do("win")) == ""
    cluster.until(lambda: bo.all(Finished))
    (match,) = stored(cluster)
    assert (match.rated, match.retired) == (True, ["d"])
    assert placings(match) == {"a": 1, "b": 2, "c": 3, "d": 4}


def test_three_sides_have_their_rematch_though_the_room_moves_between_their_wishes(tmp_path):
    cluster, room, players = melee(tmp_path, "Ada Bo Cy")
    players[0].do(Do("win"))
    cluster.until(lambda: all(player.all(Finished) for player in players))
    for player, node in zip(players, "cab", strict=True):
        cluster["a"].command("move", room=room, node=node)
        assert not player.do(Rematch())
    cluster.until(lambda: all(player.last(Entered).room != room for player in players))
    assert len(cluster.room(players[0].last(Entered).room).charter.sides) == 3
