import sys
import traceback
from pathlib import Path

import pytest
import tomli_w
from click.testing import CliRunner

from gamed.ctl.main import main
from gamed.server_urls import BusAddress, read_bus_url
from gamed.service.settings import load_settings
from gamed.service.tap import Options
from protocols.refusal import Refusal

GOOD = {
    "node": "Eu-1",
    "database": "postgresql://gamed:SECRET@db/gamed?sslmode=verify-full",
    "bus": "rediss://:SECRET@bus",
}


@pytest.fixture
def file(tmp_path):
    def write(cluster):
        (path := tmp_path / "gamed.toml").write_text(tomli_w.dumps({"cluster": cluster}))
        return path

    return write


def load(path, **flags):
    return load_settings(path, flags, {})


def test_there_is_no_cluster_unless_the_file_has_one(file):
    assert load(None).cluster is None
    settings = load(file(GOOD))
    assert settings.cluster.node == "Eu-1"
    assert settings.cluster.database.get_secret_value() == GOOD["database"]
    assert settings.cluster.bus.get_secret_value() == GOOD["bus"]
    assert "SECRET" not in f"{settings} {settings!r} {settings.cluster.model_dump_json()}"


def test_the_flag_names_the_node(file):
    nameless = {key: GOOD[key] for key in ("database", "bus")}
    assert "node" in Options()
    assert [load(file(table), node="b").cluster.node for table in (GOOD, nameless)] == ["b", "b"]
    with pytest.raises(Refusal, match=r"cluster\.node: missing"):
        load(file(nameless))
    with pytest.raises(Refusal, match=r"--node needs .* \[cluster\]"):
        load(None, node="b")


def test_the_environment_gives_what_the_table_leaves_out(file, monkeypatch):
    whole = load(file(GOOD)).cluster
    for key, value in GOOD.items():
        monkeypatch.setenv(f"GAMED_{key.upper()}", value)
    assert load(None).cluster is None
    assert load(file({})).cluster == whole
    assert load(file({"node": "b"})).cluster.node == load(file({}), node="b").cluster.node == "b"
    monkeypatch.setenv("GAMED_BUS", "redis://:SEC/RET@bus")
    with pytest.raises(Refusal, match=r"cluster\.bus: has a character") as refused:
        load(file({}))
    assert "SEC" not in str(refused.value)


@pytest.mark.parametrize("change", [{"node": "b"}, {"bus": "rediss://:OTHER@bus"}])
def test_a_change_waits_for_a_restart(file, change):
    settings = load(file(GOOD))
    assert settings.adopt(load(file(GOOD))) == []
    assert settings.adopt(load(file(GOOD | change))) == ["cluster"]
    assert settings.cluster == load(file(GOOD)).cluster


@pytest.mark.parametrize(
    ("given", "read"),
    [
        (" Postgres://u:p%40@[::1]:5433/g ", "postgres://u:p%40@[::1]:5433/g"),
        ("postgresql:///gamed?host=/run/postgresql", None),
        ("postgresql://%2Frun%2Fpostgresql/gamed", None),
        ("postgresql://u@one:5432,two:5432/g?target_session_attrs=read-write", None),
    ],
)
def test_the_database_may_be_given_as_libpq_takes_it(file, given, read):
    cluster = load(file(GOOD | {"database": given})).cluster
    assert cluster.database.get_secret_value() == (read or given)


@pytest.mark.parametrize(
    ("url", "address"),
    [
        ("redis://localhost", BusAddress("localhost", 6379, b"", b"", False)),
        (
            "VALKEY://u%3A:p%40%FF:é@[::1]:7/0",
            BusAddress("::1", 7, b"u:", b"p@\xff:\xc3\xa9", False),
        ),
        ("valkeys://b/?ssl_ca_certs=/a%20b", BusAddress("b", 6379, b"", b"", True, Path("/a b"))),
    ],
)
def test_the_buses_address_is_read(url, address):
    assert read_bus_url(url) == address


@pytest.mark.parametrize(
    ("cluster", "cause"),
    [
        (GOOD["bus"], "cluster: should be one table"),
        ([{"bus": GOOD["bus"]}], "cluster: should be one table"),
        (GOOD | {"node": GOOD["bus"]}, "cluster.node: should be a name"),
        (GOOD | {"node": "a&b"}, "cluster.node: should be a name"),
        (GOOD | {"node": ""}, "cluster.node: should be a name"),
        (GOOD | {"node": "n" * 33}, "at most 32"),
        (GOOD | {"buss": GOOD["bus"]}, "cluster.buss: no such key"),
        (GOOD | {"bus": [GOOD["bus"]]}, "cluster.bus: should be a text"),
        (GOOD | {"bus": GOOD["database"]}, "such as redis://"),
        (GOOD | {"database": "host=db password=SECRET"}, "such as postgresql://"),
        (GOOD | {"database": "postgresql://u:p@SECRET@db/g"}, "write @ as %40"),
        (GOOD | {"database": "postgresql://u:SECRET/p@db/g"}, "/ as %2F"),
        (GOOD | {"database": "postgresql://u:SECRET%@db/g"}, "% as %25"),
        (GOOD | {"database": "postgresql://u:SECRET%00@db/g"}, "must be escaped"),
        (GOOD | {"database": "postgresql://u:SECRET/g"}, "should have a host"),
        (GOOD | {"database": "postgresql://db/g?password=p&SECRET"}, "& is %26"),
        (GOOD | {"bus": "redis://:SECRET#@bus"}, "# as %23"),
        (GOOD | {"bus": "redis://:SECRET@"}, "should name a host"),
        (GOOD | {"bus": "redis://SECRET@bus"}, "a colon before the password"),
        (GOOD | {"bus": "redis://:SECRET@bus:65536"}, "from 1 to 65535"),
        (GOOD | {"bus": "redis://bus/SECRET"}, "a database's number"),
        (GOOD | {"bus": "rediss://bus?password=SECRET"}, "only these options"),
        (GOOD | {"bus": "redis://:SECRET@bus?ssl_ca_certs=/ca"}, "begin with rediss://"),
        (GOOD | {"bus": "rediss://:SECRET@bus?ssl_ca_certs=ca"}, "begins with /"),
        (GOOD | {"bus": "rediss://:SECRET@bus?ssl_keyfile=/key"}, "needs an ssl_certfile"),
    ],
)
def test_a_fault_is_named_without_the_password(file, cluster, cause):
    with pytest.raises(Refusal) as refused:
        load(file(cluster))
    assert cause in refused.value.detail
    assert "SECRET" not in "".join(traceback.format_exception(refused.value))


def test_the_check_takes_the_flag_and_misses_the_extra(file, monkeypatch):
    path = file({key: GOOD[key] for key in ("database", "bus")})
    monkeypatch.setitem(sys.modules, "psycopg", None)
    result = CliRunner().invoke(main, ["config", "check", str(path), "--node", "a"])
    (line,) = result.output.splitlines()
    assert "[cluster] needs psycopg" in line
    assert "pip install" in line
