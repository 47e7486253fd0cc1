"""A real cluster's scheduled backups, and `gamedctl doctor` through its proxy."""

from bench.cluster.stage import ForkedCluster
from gamed.service import datafolder
from storage import backup as backups
from tests.service.outside import eventually
from tests.service.test_doctor import SETTINGS, doctor, troubles


def test_two_nodes_make_one_backup_and_either_passes_the_doctor(tmp_path_factory, own_postgres):
    folder = tmp_path_factory.mktemp("c")
    settings = f"{SETTINGS}backups.folder = '{folder}/backups'\nbackups.reserve_bytes = 0"
    with ForkedCluster(folder, 2, settings, own_postgres) as cluster:
        a, b = cluster.nodes.values()
        for node in (a, b):
            eventually(lambda: datafolder.last_backup(node.remote.data))  # noqa: B023
            eventually(lambda: len(node.remote.ask("nodes")) == 2)  # noqa: B023
        (backup,) = folder.glob("backups/*.db")
        assert not backups.had_players(backup)
        for node, url in ((a, b.http), (b, cluster.url)):
            lines = doctor(node, url)
            assert (troubles(lines), lines["nodes"]) == ({}, "ok: 2 nodes serve the site: a, b. ")
        b.stop()
        eventually(lambda: doctor(a)["nodes"].startswith("warning"))
