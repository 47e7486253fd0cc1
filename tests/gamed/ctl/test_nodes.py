"""What gamedctl asks of a node, and how it shows the answers."""

import json

from gamed.ctl.remote import Remote
from tests.gamed.ctl.test_ctl import gamedctl


def test_nodes_and_their_rooms_are_listed_and_a_room_is_moved(monkeypatch):
    nodes, rooms = [{"name": "a", "coordinator": True, "load": 0.25}], [{"id": 7, "node": "a"}]

    def ask(_, command, **arguments):
        if command == "move":
            rooms[:] = [{"id": arguments["room"], "node": arguments["node"]}]
        return {"nodes": nodes, "rooms": rooms, "move": None}[command]

    monkeypatch.setattr(Remote, "ask", ask)
    assert json.loads(gamedctl("nodes", "--json").stdout) == nodes
    assert gamedctl("nodes").stdout.split() == ["name", "coordinator", "load", "a", "yes", "0.25"]
    assert gamedctl("move", 7, "Eu-1").stdout == "Room 7 is on node Eu-1.\n"
    assert gamedctl("rooms").stdout.split() == ["id", "node", "7", "Eu-1"]
