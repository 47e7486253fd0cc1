"""A tournament whose matches, players and screens are on several nodes."""

import json

import pytest

from protocols.messages import Entered, Resumed
from protocols.refusal import Refusal
from protocols.screens import Watch
from protocols.tournaments import (
    CreateTournament,
    DirectTournament,
    SignUp,
    TournamentAct,
    TournamentEntry,
    TournamentSaved,
)
from tests.gamed.cluster.rig import Cluster
from tests.toy import Do, Step, View


class Cup:
    """A knockout of the toy game, whose people are all connected to node c."""

    def __init__(self, cluster, names="Ann Bob", **plan):
        self.cluster, director = cluster, cluster["c"].guest("Dot")
        online = cluster.coordinator.core.run.coordinator.people.players.online
        online[director.welcome.player].password = "-"  # A real hash takes a while.
        order = CreateTournament("Cup", "toy", [], "knockout", countdown_seconds=1, **plan)
        assert director.do(order) == ""
        self.id = director.last(TournamentSaved).tournament
        self.key = director.last(TournamentEntry).key
        self.people = [cluster["c"].guest(name) for name in names.split()]
        for one in self.people:
            assert one.do(SignUp(self.id, self.key, f"Team {one.name}")) == ""
        assert director.do(DirectTournament(self.id, TournamentAct("start"))) == ""
        cluster.until(lambda: all(one.all(Step) for one in self.people))

    def document(self, key=None):
        asked = self.cluster["c"].core.api.tournaments.page(self.id, key or self.key)
        return self.cluster.result_of(asked)

    @property
    def page(self):
        return json.loads(self.document().content)

    def watch(self):
        screen = self.cluster["c"].connect()
        screen.send(Watch(1, self.id, self.page["watch_key"]))
        self.cluster.until(lambda: screen.all(Step), seconds=25)
        return screen


def rooms_of(people):
    return {one.last(Entered).room: one for one in people}


@pytest.mark.parametrize("victim", ["a", "b"])
def test_a_round_on_several_nodes_outlives_one_of_them_and_is_played_out(cluster, victim):
    cup = Cup(cluster, "Ann Bob Cat Dan", break_seconds=1)
    first = rooms_of(cup.people)
    for room, node in zip(first, "ab", strict=True):
        cluster["c"].command("move", room=room, node=node)
    cluster.advance(2)
    cluster[victim].kill()
    cluster.until(lambda: any(one.all(Resumed) for one in cup.people))
    cluster.advance(4)
    winners = list(first.values())
    assert [one.do(Do("win")) for one in winners] == ["", ""]
    cluster.until(lambda: not rooms_of(winners).keys() & first.keys())
    cluster.advance(1)
    assert winners[0].do(Do("win")) == ""
    cluster.advance(2)
    page = cup.page
    assert (page["state"], [len(round_) for round_ in page["rounds"]]) == ("finished", [2, 1])
    assert not [line for line in page["log"] if "no result" in line["text"]]


@pytest.mark.parametrize(
    ("mishap", "delay"), [("move", 0), ("kill", 0), ("cut", 0), ("kill", 5)], ids=str
)
def test_a_screen_gets_a_new_picture_after_its_match_was_out_of_reach(cluster, mishap, delay):
    cup = Cup(cluster, screen_delay_seconds=delay)
    (room,) = rooms_of(cup.people)
    cluster["c"].command("move", room=room, node="b")
    cluster.advance(2)
    screen = cup.watch()
    if mishap == "move":
        cluster["c"].command("move", room=room, node="a")
    elif mishap == "kill":
        cluster["b"].kill()
    else:
        cluster["b"].on_bus = False
        cluster.advance(1)
        cluster["b"].on_bus = True
    screen.events.clear()
    cluster.until(lambda: screen.all(View), seconds=20)
    screen.events.clear()
    cluster.until(lambda: len(screen.all(Step)) > 3)


def test_a_node_keeps_a_document_until_it_changes_and_still_checks_the_key(tmp_path):
    cup = Cup(cluster := Cluster(tmp_path, "ac"), listed=False)
    assert cup.document() is (before := cup.document())
    with pytest.raises(Refusal):
        cup.document("wrong")
    cup.people[0].do(Do("win"))
    cluster.advance(2)
    assert (cup.document().tag != before.tag, cup.page["state"]) == (True, "finished")
