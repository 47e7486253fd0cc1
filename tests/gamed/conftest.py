import pytest

from tests.rig import Rig


@pytest.fixture(autouse=True)
def seam(request, monkeypatch):
    monkeypatch.setattr(Rig, "wired", getattr(request, "param", "") == "wired")


def pytest_generate_tests(metafunc):
    """Each of the core's tests that has a rig runs directly, and then across a `Wire`."""
    folder = metafunc.definition.path.relative_to(metafunc.config.rootpath).parts[2]
    source = metafunc.function.__code__.co_names
    if folder != "games" and ("rig" in metafunc.fixturenames or "Rig" in source):
        metafunc.parametrize("seam", ["direct", "wired"], indirect=True)
