import os
import resource
import time

import pytest

from gamed import apart
from protocols.refusal import Refusal

pytestmark = pytest.mark.cold_start


def test_the_work_is_done_in_another_process():
    assert apart.in_process(os.getpid) != os.getpid()


def test_it_gives_way_to_the_daemon():
    assert apart.in_process(os.nice, 0) == min(19, os.nice(0) + apart.NICENESS)


@pytest.mark.parametrize("call", [(time.sleep, 600), (os._exit, 1), (bytearray, 2**30)])
def test_work_that_hangs_or_dies_or_is_greedy_is_refused(call, monkeypatch):
    if call[0] is not bytearray:
        monkeypatch.setattr(apart, "SECONDS", 0.5)
    with pytest.raises(Refusal, match="too long or too much memory"):
        apart.in_process(*call)


def test_a_scale_gives_it_more_memory():
    limits = apart.in_process(resource.getrlimit, resource.RLIMIT_DATA, scale=1.5)
    assert limits == (768 * 2**20, 768 * 2**20)
