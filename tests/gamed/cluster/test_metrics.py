"""What a node's /metrics and status say of its cluster."""

from prometheus_client.parser import text_string_to_metric_families

from gamed.ctl.doctor import inside


def gauge(cluster, name, nodes="abc"):
    return [
        family.samples[0].value
        for node in nodes
        for family in text_string_to_metric_families(cluster[node].core.api.metrics().decode())
        if family.name == f"gamed_node_{name}"
    ]


def test_one_node_coordinates_and_without_it_the_others_have_no_lobby_for_a_while(cluster):
    assert gauge(cluster, "coordinator") == [1, 0, 0]
    assert gauge(cluster, "has_lobby") == [1, 1, 1]
    cluster["a"].kill()
    cluster.until(lambda: gauge(cluster, "has_lobby", "bc") == [0, 0])
    cluster.until(lambda: gauge(cluster, "has_lobby", "bc") == [1, 1])
    assert sum(gauge(cluster, "coordinator", "bc")) == 1


def test_the_leases_age_while_the_database_is_away(cluster):
    cluster.advance(20)
    assert max(gauge(cluster, "lease_age_seconds")) < 1
    cluster.database_up = False
    cluster.advance(20)
    assert min(gauge(cluster, "lease_age_seconds")) > 19
    cluster.database_up = True
    cluster.until(lambda: max(gauge(cluster, "lease_age_seconds")) < 1)


def test_the_doctor_finds_that_the_database_is_away_though_no_write_waits(cluster):
    assert inside.daemon(cluster["b"].command("status") | {"http": ""}).level == "ok"
    cluster.database_up = False
    cluster.advance(20)
    finding = inside.daemon(cluster["b"].command("status") | {"http": ""})
    assert (finding.level, finding.found) == ("fault", "It has not reached PostgreSQL for 20 s.")


def test_each_node_says_that_the_bus_is_away(cluster):
    assert gauge(cluster, "on_bus") == [1, 1, 1]
    cluster.bus_up = False
    assert gauge(cluster, "on_bus") == [0, 0, 0]
