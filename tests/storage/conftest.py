import sqlite3
from contextlib import closing

import pytest
from twisted.internet import reactor

from storage.database import Database
from storage.schema import migrate
from tests.loopback import pytest_pyfunc_call, wait

__all__ = ["pytest_pyfunc_call"]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "gamed.db"


@pytest.fixture
def database(path):
    migrate(path)
    database = Database(reactor, path)
    yield database
    wait(database.close())


@pytest.fixture
def db(path):
    """A connection of the test's own."""
    migrate(path)
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA foreign_keys = ON")
        yield db


@pytest.fixture
def run(database):
    return lambda work, *args: wait(database.run(work, *args))
