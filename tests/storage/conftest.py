from contextlib import closing

import pytest
from twisted.internet import reactor

from storage.database import Database
from storage.engines.postgres import Postgres
from storage.engines.sqlite import Sqlite
from tests.loopback import pytest_pyfunc_call, wait

__all__ = ["pytest_pyfunc_call"]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "gamed.db"


@pytest.fixture(params=["sqlite", "postgres"])
def engine(request, path):
    """A new database of each kind."""
    if request.param == "postgres":
        return Postgres(request.getfixturevalue("postgres").migrated())
    Sqlite(path).migrate()
    return Sqlite(path)


@pytest.fixture
def database(engine):
    database = Database(reactor, engine)
    yield database
    wait(database.close())


@pytest.fixture
def db(engine):
    """A connection of the test's own."""
    with closing(engine.connect()) as db:
        yield db


@pytest.fixture
def run(database):
    return lambda work, *args: wait(database.run(work, *args))
