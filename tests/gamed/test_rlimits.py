import resource
import subprocess
import sys

import pytest

from gamed.rlimits import allow_most_files


def after(name, limits, call):
    """That limit of a process which had those, once it has made that call."""
    program = f"""
from resource import *
from gamed.rlimits import *
setrlimit({name}, {limits})
{call}
print(*getrlimit({name}))
"""
    return tuple(map(int, subprocess.check_output([sys.executable, "-c", program]).split()))


def test_the_soft_limit_on_files_is_raised_to_the_hard_one():
    assert after("RLIMIT_NOFILE", (100, 200), "allow_most_files()") == (200, 200)


@pytest.mark.parametrize(("soft", "raised"), [(256, 10_240), (50_000, 50_000)])
def test_with_no_hard_limit_a_finite_one_is_asked_for_and_may_be_refused(monkeypatch, soft, raised):
    def refuse(_, limits):
        asked.append(limits)
        raise ValueError("current limit exceeds maximum limit")

    asked = []
    monkeypatch.setattr(resource, "getrlimit", lambda _: (soft, resource.RLIM_INFINITY))
    monkeypatch.setattr(resource, "setrlimit", refuse)
    allow_most_files()
    assert asked == [(raised, resource.RLIM_INFINITY)]


def test_a_lower_limit_on_memory_is_kept():
    assert after("RLIMIT_DATA", (2**28, 2**28), "limit_memory(2**29)") == (2**28, 2**28)
