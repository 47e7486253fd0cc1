import pytest

from tests.rig import Rig

# A request is charged for the room's work only while the two share a call stack, and
# inputs have a shortcut only then.
DIRECT_ONLY = {"games", "test_budget.py", "test_inputs.py", "test_turns.py"}


@pytest.fixture(autouse=True)
def seam(request, monkeypatch):
    monkeypatch.setattr(Rig, "wired", getattr(request, "param", "") == "wired")


def pytest_generate_tests(metafunc):
    """Each of the core's tests that has a rig runs directly, and then across a `Wire`."""
    part = metafunc.definition.path.relative_to(metafunc.config.rootpath).parts
    source = metafunc.function.__code__.co_names
    if not DIRECT_ONLY.intersection(part) and ("rig" in metafunc.fixturenames or "Rig" in source):
        metafunc.parametrize("seam", ["direct", "wired"], indirect=True)
