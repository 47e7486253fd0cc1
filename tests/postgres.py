"""One private PostgreSQL for all the tests of a process, and databases in it for each."""

import os
from contextlib import contextmanager

import pytest

from gamed.ctl.trial.postgres import PrivatePostgres
from gamed.ctl.trial.server import MissingProgram
from storage.engines.postgres import Postgres, PostgresLink


@contextmanager
def private_postgres(folder):
    try:
        server = PrivatePostgres(folder, fsync=False)
    except MissingProgram as missing:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(missing))
    with server:
        yield server


class Databases:
    """Each method gives the address of a new one. `admin` is the superuser's connection."""

    def __init__(self, server):
        self.admin = Postgres(server.url).open()
        self.admin.execute("SET statement_timeout = 0; SET lock_timeout = 0")
        self.admin.patience = 120
        self._names = []
        url = server.new_database()
        Postgres(url).migrate()
        self._root, _, self._template = url.rpartition("/")

    def empty(self, options=""):
        self._names.append(name := f"test_{len(self._names)}")
        self.admin.execute(f"CREATE DATABASE {name} OWNER gamed {options}")
        return f"{self._root}/{name}"

    def migrated(self):
        return self.empty(f"TEMPLATE {self._template}")

    def drop_all(self):
        while self._names:
            self.admin.execute(f"DROP DATABASE {self._names.pop()} WITH (FORCE)")


class RigPostgres(Postgres):
    """Tests write `with` its connection, as they do with SQLite's."""

    class Link(PostgresLink):
        def __enter__(self):
            return self

        def __exit__(self, *exception):
            self.commit()

    def connect(self):
        return self.Link(self)


@pytest.fixture(scope="session")
def shared_postgres(tmp_path_factory):
    with private_postgres(tmp_path_factory.mktemp("postgres")) as server:
        databases = Databases(server)
        yield databases
        databases.admin.close()


@pytest.fixture
def postgres(shared_postgres):
    yield shared_postgres
    shared_postgres.drop_all()
