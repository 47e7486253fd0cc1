"""Receipts, with several writers."""

from storage import achievements, batches, players
from storage.batches import Batch
from storage.writes import Advance


def test_a_receipt_stays_until_many_other_writers_have_written_since(run, monkeypatch):
    def write(writer, serial):
        return run(batches.apply, Batch(writer, serial, [Advance(1, "toy", writer)]))

    monkeypatch.setattr(batches, "KEPT_RECEIPTS", 3)
    run(players.create, "ada", "ada", b"", 0)
    for serial in range(1, 7):
        write("live", serial)
        write(f"brief {serial}", 1)
    assert write("live", 6) == [(5, 6)]
    assert run(achievements.of_player, 1)["toy", "live"] == 6
    kept = run(lambda db: db.execute("SELECT writer FROM receipts ORDER BY writer").fetchall())
    assert kept == [("brief 5",), ("brief 6",), ("live",)]
