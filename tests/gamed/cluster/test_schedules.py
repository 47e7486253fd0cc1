"""Seeded mixes of faults. `python -m bench.schedules` runs thousands more."""

import pytest

from storage import nodes
from tests.gamed.cluster.schedules.schedule import Schedule


@pytest.mark.parametrize("seed", [*range(24), 1568])  # In that, a move outlasts its coordinator.
def test_a_room_has_one_writer_no_result_is_lost_and_all_comes_right(tmp_path, seed):
    Schedule(tmp_path, seed).run()


class Freezes(Schedule):
    def _trouble(self):
        self._hit(self._freeze, self._names)


def test_without_the_guard_a_second_writer_is_caught(tmp_path_factory, monkeypatch):
    monkeypatch.setattr(nodes, "check", lambda db, run: None)
    with pytest.raises(AssertionError, match=r"run \d+ wrote room \d+, whose owner is"):  # noqa: PT012
        for seed in range(24):
            Freezes(tmp_path_factory.mktemp("schedule"), seed).run()
