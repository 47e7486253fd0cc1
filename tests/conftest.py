import gc
import os
from contextlib import ExitStack

import pytest
from argon2 import PasswordHasher
from hypothesis import settings
from twisted.logger import formatEvent, globalLogPublisher

from gamed import apart, compiled
from gamed.accounts import passwords
from gamed.ctl.spawn import Spawned
from gamed.service.cluster_settings import VARIABLES
from tests.forked import PATIENCE_SECONDS, Forked, forks
from tests.order import pytest_collection_modifyitems
from tests.postgres import postgres, shared_postgres
from tests.rig import Rig

__all__ = ["postgres", "pytest_collection_modifyitems", "shared_postgres"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
for variable in ("GAMED_DATA", *VARIABLES.values()):
    os.environ.pop(variable, None)  # Or a test that names no folder or server would use a real one.
gc.set_threshold(50_000)  # Each rig makes thousands of objects, and collecting took much of a test.
passwords._HASHER = PasswordHasher(1, 8, 1)  # Only real daemons pay for real hashes.


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="give tests/gamed's rigs PostgreSQL")


def pytest_configure():
    if compiled.is_stale() or (os.environ.get("CI") and not compiled.is_compiled()):
        raise pytest.UsageError("The hot modules are not compiled as they are. Run `make install`.")


def pytest_collection_finish():
    gc.freeze()  # Or each full collection walks all the modules and tests again.


@pytest.fixture(autouse=True)
def failures():
    """The failures that were logged. A test that expects some clears them."""
    logged = []

    def observe(event):
        if "log_failure" in event:
            logged.append(event["log_failure"])

    globalLogPublisher.addObserver(observe)
    yield logged
    globalLogPublisher.removeObserver(observe)
    assert [failure.getTraceback() for failure in logged] == []


@pytest.fixture(autouse=True)
def work_apart(request, monkeypatch):
    """It is forked as the daemons are, and a busy machine does not make it too slow."""
    monkeypatch.setattr(apart, "SECONDS", PATIENCE_SECONDS)
    if not request.node.get_closest_marker("cold_start"):
        monkeypatch.setattr(apart, "_processes", forks)


@pytest.fixture
def log():
    """The lines that were logged."""
    lines = []

    def observe(event):
        lines.append(formatEvent(event))

    globalLogPublisher.addObserver(observe)
    yield lines
    globalLogPublisher.removeObserver(observe)


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path)


@pytest.fixture
def start_daemon(request, tmp_path_factory):
    """
    Starts a real `twistd -n gamed`, given the text of its settings file. The result has `http`,
    `websocket` and `tcp` URLs, `remote.ask(...)`, and `stop()` and `start()` for a restart.
    """
    kind = Spawned if request.node.get_closest_marker("cold_start") else Forked
    started = []
    with ExitStack() as stack:

        def start(settings=""):
            started.append(stack.enter_context(kind(tmp_path_factory.mktemp("d"), settings)))
            return started[-1]

        yield start
    for daemon in started:
        assert "Traceback" not in daemon.log.read_text()


@pytest.fixture
def daemon(start_daemon):
    """With no bots in the standing rooms, so that nothing moves by itself."""
    return start_daemon("games.plaza.standing_bots = false")
