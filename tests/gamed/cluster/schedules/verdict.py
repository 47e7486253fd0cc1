"""What must hold once all has been mended."""

from protocols.routes import NO_OUTAGE


def check_nodes(cluster):
    runs = {node.core.run.mesh.lease.run for node in cluster.nodes.values()}
    assert {run for (run,) in cluster.db.execute("SELECT run FROM nodes")} == runs, "the roster"
    assert sum(bool(n.core.run.coordinator) for n in cluster.nodes.values()) == 1, "coordinators"
    for node in cluster.nodes.values():
        run = node.core.run
        assert run.status.ready, f"{node.name} is not ready"
        assert run.edge.served.is_open, f"{node.name} has no lobby"
        assert run.mesh.links.whole, f"{node.name} lacks a link"


def check_rooms(cluster, stories, standing):
    open_rooms = sorted(
        (room, node.core.run.mesh.lease.run)
        for node in cluster.nodes.values()
        for room in node.rooms
    )
    owners = cluster.db.execute("SELECT room, run, taking FROM owners ORDER BY room").fetchall()
    assert owners == [(*each, 0) for each in open_rooms], f"owners {owners}, open {open_rooms}"
    kept = {room for (room,) in cluster.db.execute("SELECT room FROM checkpoints")}
    halls = {room for room, _ in open_rooms if cluster.room(room).charter.standing}
    assert len(halls) == len(standing), "the standing room is not open"
    assert kept | halls == dict(open_rooms).keys(), f"checkpoints {kept}, open {open_rooms}"
    placement = cluster.coordinator.core.run.coordinator.rooms.opener
    placed = sorted((room, placement.run_of(room)) for room in placement.index.rooms)
    assert placed == open_rooms, f"index {placed}, open {open_rooms}"
    for number, _ in open_rooms:
        room, stored = cluster.room(number), stories[number]
        assert room.logic.story[: len(stored)] == stored, f"room {number} has forked"
        seated = {seat.player: seat.away for seat in room.people}
        assert placement.index.rooms[number].people == seated, f"room {number}'s summary is old"
        assert placement.handle(number).reachable, f"the lobby has no way to room {number}"


def check_people(cluster, people):
    assert all(person.settled for person in people), "someone cannot log in"
    site = cluster.coordinator.core.run.coordinator
    online = {one.id for one in site.people.players.online.values() if one.connection}
    assert online == {person.welcome.player for person in people}, f"the lobby has {online}"
    members = sorted(
        (member.entrant.id, number, bool(member.seat))
        for node in cluster.nodes.values()
        for number, room in node.rooms.items()
        for member in room.audience
    )
    believed = sorted((one.welcome.player, one.room, one.seated) for one in people if one.room)
    assert members == believed, f"the audiences are {members}, not {believed}"
    results = set(cluster.db.execute("SELECT id, room FROM matches"))
    for person in people:
        assert person.told <= results, f"{person.name} was told of {person.told - results}"
        assert person.outage == NO_OUTAGE, f"{person.name} is still told of {person.outage}"
        stay = site.people.players.online[person.welcome.player].connection.stay
        assert (stay.room if stay else 0) == person.room, f"the lobby has {person.name} at {stay}"


def check_leaks(cluster):
    for node in cluster.nodes.values():
        run = node.core.run
        routes, ownership = run.host.routes, run.host.departures._ownership
        leaks = {
            "calls": [
                call for calls in run.mesh.calls._pending.values() for call in calls.values()
            ],
            "routes": [
                r.room for r in (*routes._routes.values(), *routes._onward) if r.held or r.sought
            ],
            "searches": [*routes._sought, *routes._heading],
            "claims": (ownership.held ^ set(node.rooms)) | ownership.arriving | ownership._closed,
            "events": run.host.reporter.untold,
            "clients": set(run.edge._clients.values()) - set(run.edge.visitors.values()),
        }
        assert not any(leaks.values()), f"{node.name} keeps {leaks}"


def check_play(cluster, people):
    """Those in rooms get frames, and those with seats can move."""
    playing = [one for one in people if one.room and not cluster.room(one.room).restore_wait]
    for person in playing:
        person.frames = 0
        person.move()
    cluster.advance(1.1)
    for person in playing:
        room = cluster.room(person.room)
        assert person.frames or not room.clock.running, f"{person.name} gets no frames"
        assert (person.moves[-1] in room.logic.story) == person.seated, f"{person.name} cannot move"
