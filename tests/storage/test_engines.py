"""The two engines have one schema, and give the same for each statement."""

import ast
import sys
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
from hypothesis import given
from hypothesis import strategies as st

import storage
from storage.connection import transact
from storage.engines import postgres_dialect as dialect
from storage.engines.postgres import Postgres
from storage.engines.sqlite import Sqlite
from tests.storage.tour import tour

STORAGE = Path(storage.__file__).parent
# The tests of a cluster run these on PostgreSQL.
NOT_TOURED = {"backup", "connection", "database", "files", "logins", "nodes", "owners"}
NOT_TOURED |= {"postgres_backup"}
TYPES = {"INTEGER": "bigint", "REAL": "double precision", "TEXT": "text C", "BLOB": "bytea"}


@pytest.fixture
def lite(path):
    Sqlite(path).migrate()
    with closing(Sqlite(path).connect()) as db:
        yield db


@pytest.fixture
def post(postgres):
    with closing(Postgres(postgres.migrated()).connect()) as db:
        yield db


def tables(lite):
    query = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    return [name for (name,) in lite.execute(query)]


def test_the_tables_and_their_columns_are_the_same(lite, post):
    expected = {
        table: [
            (name, TYPES[kind], bool(not_null or key), default)
            for _, name, kind, not_null, default, key in lite.execute(f"PRAGMA table_info({table})")
        ]
        for table in tables(lite)
    }
    found = {}
    for table, *column in post.execute(
        "SELECT table_name::text, column_name::text, concat_ws(' ', data_type, collation_name),"
        " is_nullable = 'NO', replace(column_default, '::text', '') FROM information_schema.columns"
        " WHERE table_schema = 'public' AND column_name != 'rowid'"
        " AND table_name NOT IN ('gamed_schema', 'sqlite_sequence') ORDER BY ordinal_position"
    ):
        found.setdefault(table, []).append(tuple(column))
    assert found == expected


def test_the_keys_and_references_are_the_same(lite, post):
    expected = set()
    for table in tables(lite):
        query = "SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk"
        if key := ", ".join(name for (name,) in lite.execute(query, (table,))):
            expected.add(f"{table} PRIMARY KEY ({key})")
        for (columns,) in lite.execute(
            "SELECT group_concat(c.name, ', ') FROM pragma_index_list(?) i,"
            " pragma_index_info(i.name) c WHERE origin = 'u' GROUP BY i.name",
            (table,),
        ):
            expected.add(f"{table} UNIQUE ({columns})")
        for columns, other, action in lite.execute(
            "SELECT group_concat([from], ', '), [table], on_delete FROM pragma_foreign_key_list(?)"
            " GROUP BY id",
            (table,),
        ):
            expected.add(f"{table} FOREIGN KEY ({columns}) REFERENCES {other} ON DELETE {action}")
    rows = post.execute(
        "SELECT conrelid::regclass || ' ' ||"
        r" regexp_replace(pg_get_constraintdef(oid), '(?<=\w)\(.*\)', '') FROM pg_constraint"
        " WHERE connamespace = 'public'::regnamespace AND contype IN ('p', 'u', 'f')"
    )
    ours = "PRIMARY KEY (rowid)", "sqlite_sequence PRIMARY KEY (name)"
    assert {text for (text,) in rows if not text.endswith(ours)} == expected


def test_the_indexes_are_the_same_but_for_how_they_end(lite, post):
    rows = post.execute(
        "SELECT indexname::text, indexdef FROM pg_indexes WHERE schemaname = 'public'"
        " AND indexname NOT IN (SELECT conname FROM pg_constraint)"
    )
    found = {name: text.replace("public.", "").replace(" USING btree", "") for name, text in rows}
    query = "SELECT name, sql FROM sqlite_schema WHERE type = 'index' AND sql IS NOT NULL"
    expected = dict(lite.execute(query))
    assert found.keys() == expected.keys()
    for name, text in expected.items():
        assert found[name].startswith(text.partition(")")[0])
        assert (" WHERE " in found[name]) == (" WHERE " in text)


class Watched:
    """A connection that notes the lines from which it is used."""

    def __init__(self, db):
        self.lines = set()
        self._db = db

    def __getattr__(self, name):
        frame = sys._getframe()
        while frame := frame.f_back:
            self.lines.add((frame.f_code.co_filename, frame.f_lineno))
        return getattr(self._db, name)

    def executemany(self, query, rows):
        if rows := list(rows):
            self.__getattr__("executemany")(query, rows)


def uses_of_a_connection():
    """The file and the line of each call that is made on a `db`, or that is given one."""
    for path in STORAGE.glob("*.py"):
        for node in () if path.stem in NOT_TOURED else ast.walk(ast.parse(path.read_text())):
            match node:
                case ast.Call(func=ast.Attribute(attr="is_passing")):
                    pass
                case ast.Call(ast.Attribute(ast.Name("db"))) | ast.Call(args=[ast.Name("db"), *_]):
                    yield str(path), node.lineno


def test_every_statement_gives_the_same_and_leaves_the_same(lite, post):
    watched = Watched(post)
    queries = [
        f"SELECT {', '.join(row[1] for row in lite.execute(f'PRAGMA table_info({table})'))}"
        f" FROM {table}"
        for table in tables(lite)
    ]

    def on_both(work, *arguments):
        changes = lite.total_changes
        expected = transact(lite, lambda db: work(db, *arguments))
        assert transact(watched, lambda db: work(db, *arguments)) == expected
        if lite.total_changes > changes and work.__module__.endswith(("players", "pruning")):
            compare_rows()
        return expected

    def compare_rows():
        for query in queries:
            assert sorted(post.execute(query), key=repr) == sorted(lite.execute(query), key=repr)

    tour(on_both)
    compare_rows()
    assert sorted(set(uses_of_a_connection()) - watched.lines) == []


def test_values_come_back_as_they_went(db):
    for value in (2**63 - 1, -(2**63), 0.1, 1e300, b"\0\xff", "", "\0\1\2 é"):
        ((found,),) = db.execute("SELECT ?", (value,))
        assert (found, type(found)) == (value, type(value))
    ((total,),) = db.execute("SELECT sum(next + ?) FROM room_ids", (True,))
    assert (total, type(total)) == (2, int)
    with pytest.raises((OverflowError, psycopg.DataError)):
        db.execute("SELECT ?", (2**63,))


@given(st.text("\0\1\2a", max_size=5), st.text("\0\1\2a", max_size=5))
def test_escaping_a_nul_keeps_the_text_and_its_order(one, other):
    first, second = dialect.escaped(one), dialect.escaped(other)
    assert ("\0" in first, dialect.unescaped(first)) == (False, one)
    assert (first < second, first.startswith(second)) == (one < other, one.startswith(other))


def test_what_is_quoted_is_not_translated():
    assert dialect.query("SELECT '? :a +b', :b, :a::int, :b -- :c ?") == (
        "SELECT '? :a +b', $1, $2::int, $1 -- :c ?",
        ["b", "a"],
    )
    script = "-- It's TEXT.\nCREATE TABLE t (a BLOB DEFAULT 'REAL') STRICT, WITHOUT ROWID;"
    assert dialect.script(script) == "-- It's TEXT.\nCREATE TABLE t (a bytea DEFAULT 'REAL');"
