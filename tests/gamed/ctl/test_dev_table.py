"""The orders of `gamedctl dev`'s page, on a fake clock."""

import json

import pytest

from gamed.ctl.dev.pipes import read_order
from gamed.ctl.dev.table import DevTable, Setup
from protocols.messages import Entered, Hello
from protocols.refusal import Refusal
from tests.rig import result_of


def order(rig, do, **fields):
    """Each goes to a new table, as after a restart. Gives the room, and the setup."""
    file = rig.settings.data / "table.json"
    result_of(DevTable(rig.core, "toy", file).obey(read_order(json.dumps({"do": do, **fields}))))
    rig.flush()
    (room,) = (room for room in rig.directory.rooms.values() if room.game is rig.toy)
    return room, Setup.model_validate_json(file.read_text())


def seats(room):
    return {seat.id: seat.name for seat in room.seats.values()}


def test_people_and_bots_come_and_go_without_taking_each_others_seats(rig):
    order(rig, "open", options={"seats": "4"})
    order(rig, "bots", count=1)
    order(rig, "add", watching=True)
    room, setup = order(rig, "add", watching=False)
    assert seats(room) == {1: "Ann", 2: "Ben", 3: "Pixel", 4: "Dan"}
    assert setup.people == {"Ann": False, "Ben": False, "Cleo": True, "Dan": False}
    with pytest.raises(Refusal, match="All 4 seats are taken"):
        order(rig, "bots", count=2)
    order(rig, "remove", name="Ben")
    assert seats(room) == {1: "Ann", 3: "Pixel", 4: "Dan"}
    (dan := rig.connect()).do(Hello(key="dev-Dan"))
    assert dan.last(Entered).seat == 4


def test_whoever_finds_no_seat_in_a_new_room_watches(rig):
    room, setup = order(rig, "open", options={"seats": "1"})
    assert (seats(room), setup.people) == ({1: "Ann"}, {"Ann": False, "Ben": True})


def test_only_good_options_replace_the_room(rig):
    first, _ = order(rig, "open")
    with pytest.raises(Refusal, match="seats: should be a valid integer"):
        order(rig, "open", options={"seats": "many"})
    assert order(rig, "open")[0] is first
    second, _ = order(rig, "open", options={"seats": "5"})
    assert (first.closed, second.logic.capacity) == (True, 5)
