from functools import cache

import pytest

from tests.postgres import RigPostgres
from tests.rig import Rig

# A request is charged for the room's work only while the two share a call stack, and
# inputs have a shortcut only then.
DIRECT_ONLY = {"games", "test_budget.py", "test_inputs.py", "test_turns.py"}
ALSO_ON_POSTGRES = {"test_blocks.py", "test_fixtures.py"}  # `--postgres` puts all there.


@pytest.fixture(autouse=True)
def seam(request, monkeypatch):
    kind = getattr(request, "param", "")
    monkeypatch.setattr(Rig, "wired", kind == "wired")
    if kind == "postgres" or request.config.getoption("postgres"):
        databases = request.getfixturevalue("postgres")
        engine_for = cache(lambda folder: RigPostgres(databases.migrated()))
        monkeypatch.setattr(Rig, "engine_for", engine_for)


def pytest_generate_tests(metafunc):
    """Each of the core's tests that has a rig runs directly, and then across a `Wire`."""
    part = metafunc.definition.path.relative_to(metafunc.config.rootpath).parts
    source = metafunc.function.__code__.co_names
    if not DIRECT_ONLY.intersection(part) and ("rig" in metafunc.fixturenames or "Rig" in source):
        more = ["postgres"] if ALSO_ON_POSTGRES.intersection(part) else []
        metafunc.parametrize("seam", ["direct", "wired", *more], indirect=True)
