"""The Dockerfile and deploy/compose/, as far as they can be tried without a container engine."""

import json
import re
from contextlib import closing
from http.client import HTTPConnection, HTTPSConnection
from pathlib import Path

import psycopg
import pytest
from pytest_twisted import ensureDeferred

from gamed.ctl.remote import Remote
from gamed.ctl.spawn import START_SECONDS
from gamed.ctl.trial.postgres import PrivatePostgres
from gamed.ctl.trial.valkey import find_valkey
from gamed.service.node.node import Node
from protocols.messages import Goodbye
from tests.programs import needed
from tests.service.containers import DOCKERFILE, ROOT, Site, instruction
from tests.service.monitoring import missing_from
from tests.service.nginx import DEPLOY
from tests.service.outside import eventually, trusting
from tests.service.test_internet import play_over_tls

HOST = {"single": "127.213.0.1", "cluster": "127.213.1.1"}  # As the containers see it.
PLAYER = "127.0.0.9"


def ask(address, port, target, source=PLAYER, context=None, **headers):
    kind, options = (HTTPSConnection, {"context": context}) if context else (HTTPConnection, {})
    with closing(
        kind(address, port, timeout=30, source_address=(source, 0), **options)
    ) as connection:
        connection.request("GET", target, headers=headers)
        response = connection.getresponse()
        response.text = response.read().decode()
    return response


def data_of(site, name):
    return site.mounts(name)[json.loads(instruction("VOLUME"))[0]]


def wait_until_healthy(site, name):
    def is_ready():
        assert site.processes[name].poll() is None, site.logs()
        return "gamed is ready" in site.log(name).read_text()

    eventually(is_ready, START_SECONDS)
    assert site.is_healthy(name)


def check_services(site):
    published = {name: ports for name in site.services if (ports := site.published(name))}
    assert published == {"proxy": [80, 443]}
    for service in site.services.values():
        assert "." not in service["image"].partition(":")[0], "it names a registry"
        if service["image"] == "gamed":
            assert int(service["stop_grace_period"].removesuffix("s")) > Node.stop_seconds


def check_proxy(site, certificate, node, host):
    """It passes on no claim to be another, redirects to TLS, and answers certbot."""
    secure, plain, own = (site.ports[port] for port in (443, 80, 8080))
    forged = {"X-Forwarded-For": host}
    assert (
        ask("127.0.0.1", secure, "/metrics", PLAYER, trusting(certificate), **forged).status == 403
    )
    assert ask(site.address(node), own, "/metrics", **forged).status == 403
    assert ask(site.address(node), own, "/metrics", host).status == 200
    moved = ask("127.0.0.1", plain, "/room/7?key=SECRET", Host="games.example.org")
    assert moved.headers["Location"] == "https://games.example.org/room/7?key=SECRET"
    (challenges := site.folder / "acme/.well-known/acme-challenge").mkdir(parents=True)
    (challenges / "token").write_text("proof")
    assert ask("127.0.0.1", plain, "/.well-known/acme-challenge/token").text == "proof"


def check_logs(site, certificate):
    """Once no daemon is left to answer."""
    target = "/room/7?key=SECRET"
    assert ask("127.0.0.1", site.ports[443], target, context=trusting(certificate)).status == 502
    for secret in ("SECRET", "Traceback", *site.passwords.values()):
        assert secret not in site.logs()


@ensureDeferred
async def test_one_node_serves_through_tls_and_stops_with_everything_stored(
    program, issue, tmp_path
):
    with Site("single", tmp_path, program) as site:
        assert site.configure() == ""
        check_services(site)
        site.start_gamed("gamed")
        site.start_proxy(certificate := issue())
        wait_until_healthy(site, "gamed")
        check_proxy(site, certificate, "gamed", HOST["single"])

        ada = await play_over_tls(site.ports[443], certificate, PLAYER)
        (player,) = Remote(data_of(site, "gamed")).ask("players")
        assert player["address"] == PLAYER
        site.processes["gamed"].terminate()
        assert (await ada.expect(Goodbye)).reason == "stopping"
        site.stop("gamed")
        assert "gamed has stopped, with everything stored" in site.logs()
        assert not site.is_healthy("gamed")
        check_logs(site, certificate)


def start_postgres(site):
    """As its image does, with the service's flags, password and first script."""
    service = site.services["postgres"]
    flags = dict(flag.removeprefix("--").split("=") for flag in service["command"][1:])
    server = needed(PrivatePostgres, site.folder, fsync=False, settings=flags)
    site.enter_context(server)
    site.ports[5432] = server.port
    for script in site.mounts("postgres")["/docker-entrypoint-initdb.d"].iterdir():
        psql = server.program.with_name("psql")
        done = site.run("postgres", psql, "-Xv", "ON_ERROR_STOP=1", "-f", script, server.url)
        assert done.returncode == 0, done.stderr
    return server


@ensureDeferred
async def test_the_cluster_needs_its_passwords_and_then_serves_as_one_site(
    program, issue, tmp_path
):
    needed(find_valkey)
    with Site("cluster", tmp_path, program) as site:
        assert "put one in .env" in site.configure()
        site.write_passwords()
        assert site.configure() == ""
        check_services(site)
        postgres = start_postgres(site)
        site.start_valkey()
        eventually(lambda: site.is_healthy("postgres") and site.is_healthy("valkey"))
        with pytest.raises(psycopg.OperationalError, match="password authentication failed"):
            psycopg.connect(postgres.url)
        assert "NOAUTH" in site.run("valkey", "valkey-cli", "-p", "6379", "ping").stdout

        for name in (nodes := ("node-a", "node-b")):
            site.start_gamed(name, forked=True)
        site.start_proxy(certificate := issue())
        for name in nodes:
            wait_until_healthy(site, name)
        check_proxy(site, certificate, "node-a", HOST["cluster"])

        ada = await play_over_tls(site.ports[443], certificate, PLAYER)
        remote = Remote(data_of(site, "node-b"))
        assert [player["address"] for player in remote.ask("players")] == [PLAYER]
        await ada.close()
        proxy = (site.folder / "nginx/nginx.conf").read_text()
        named = {f"node-{node['name']}": node["name"] for node in remote.ask("nodes")}
        assert all(f" {named[name]} {site.address(name)}:" in proxy for name in nodes)
        scraped = (
            ask(site.address(n), site.ports[8080], "/metrics", HOST["cluster"]) for n in nodes
        )
        assert missing_from("".join(response.text for response in scraped)) == set()

        backups = site.mounts("node-a")["/var/backups/gamed"]
        eventually(lambda: list(backups.glob("scheduled-*.db")), START_SECONDS)
        for name in nodes:
            site.stop(name)
        assert site.logs().count("gamed has stopped, with everything stored") == 2
        check_logs(site, certificate)


@pytest.mark.parametrize(("kind", "plain"), [("single", "nginx"), ("cluster", "nginx-cluster")])
def test_the_proxy_does_all_that_it_does_outside_a_container(kind, plain):
    def directives(path):
        lines = (line.strip() for line in path.read_text().splitlines())
        return {line for line in lines if not re.search(r"^#|:808|\[::\]|example|/etc/", line)}

    own = directives(DEPLOY / f"compose/{kind}/nginx/nginx.conf")
    assert directives(DEPLOY / f"{plain}.conf") - own == set()


def test_the_image_runs_as_the_user_who_owns_its_volume():
    user = re.search(r"useradd --uid (\d+) .* gamed\n", DOCKERFILE)[1]
    assert instruction("USER") == f"{user}:{user}" != "0:0"
    (volume,) = json.loads(instruction("VOLUME"))
    assert re.search(f"install --directory --owner gamed .* {volume} ", instruction("RUN"))


def test_the_context_lacks_nothing_that_a_wheel_is_built_from():
    let_in = re.findall(r"(?m)^!(.*)", (ROOT / ".dockerignore").read_text())
    manifest = (ROOT / "MANIFEST.in").read_text()
    paths = " ".join(re.findall(r"(?m)^include (.*)", manifest)).split()
    paths += re.findall(r"(?m)^(?:recursive-include|graft) (\S+)", manifest)
    packages = re.search(r"include =\n((?: +.*\n)+)", (ROOT / "setup.cfg").read_text())[1]
    paths += packages.replace("*", "").replace(".", "/").split()
    assert {Path(path).parts[0] for path in paths} <= set(let_in)
    assert all((ROOT / name).exists() for name in let_in)
