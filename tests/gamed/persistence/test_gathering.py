"""Rooms are dumped in slices, which share a transaction unless that would make them late."""

import pytest

from tests.toy import ToyLogic


@pytest.mark.parametrize(("rooms", "fewest", "most"), [(20, 1, 1), (60, 2, 20)])
def test_the_slices_of_a_turn_are_written_together(rig, monkeypatch, rooms, fewest, most):
    def stored():
        query = "SELECT max(serial), (SELECT count(*) FROM checkpoints) FROM receipts"
        batches, checkpoints = rig.database.connection.execute(query).fetchone()
        return batches or 0, checkpoints

    def slow_dump(logic):
        rig.clock.rightNow += 0.001
        return {"capacity": logic.capacity}

    rig.advance(1)
    batches, checkpoints = stored()
    monkeypatch.setattr(ToyLogic, "dump", slow_dump)
    for _ in range(rooms):
        rig.open()
    rig.advance(0.2)
    assert stored()[1] == checkpoints + rooms
    assert fewest <= stored()[0] - batches <= most
