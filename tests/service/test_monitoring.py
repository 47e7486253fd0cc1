"""deploy/monitoring/, by Prometheus's own tool. test_containers.py checks a real node's metrics."""

import re
import signal
import subprocess
from urllib.request import urlopen

import pytest
import yaml

from protocols.messages import Join, Refused
from tests.service.monitoring import ALERTS, MONITORING, TARGETS, missing_from, selectors
from tests.service.nginx import DEPLOY
from tests.service.outside import Caller, eventually

# A value for each minute, in promtool's notation: "0+6x60" begins at 0, and adds 6 sixty times.
ONE_PROCESS = {
    "up": "1x60",
    "gamed_ready": "1x60",
    "gamed_full": "0x60",
    "gamed_logged_errors_total": "2x60",
    "gamed_open_reports": "0x60",
    "gamed_storage_unavailable": "0x60",
    "gamed_disk_free_bytes": "9e9x60",
    "gamed_stored_bytes": "10x60",
    "gamed_store_limit_bytes": "100x60",
    "gamed_last_backup_timestamp_seconds": "0x60",  # When promtool's time begins.
    "gamed_tick_lateness_seconds_count": "0+100x60",
    "gamed_tick_lateness_seconds_bucket": "0+100x60",
    "process_start_time_seconds": "0x60",
    "process_cpu_seconds_total": "0+6x60",
    "process_open_fds": "100x60",
    "process_max_fds": "1000x60",
}
NODE = ONE_PROCESS | {
    "gamed_node_coordinator": "0x60",
    "gamed_node_has_lobby": "1x60",
    "gamed_node_on_bus": "1x60",
    "gamed_node_lease_age_seconds": "0.4x60",
}

# For each alert a metric, values at which it fires in the 30th minute, and values that come close.
CASES = {
    "GamedDown": ("up", "1x25 0x9", "1x28 0x9"),
    "GamedNotReady": ("gamed_ready", "1x20 0x9", "1x26 0x9"),
    "GamedKeepsRestarting": ("process_start_time_seconds", "0x9 1x4 2x4 3x19", "0x9 1x9 2x19"),
    "GamedLogsErrors": ("gamed_logged_errors_total", "2x25 3x9", "2x25 0x9"),
    "GamedCannotStore": ("gamed_storage_unavailable", "0x27 1x9", "0x29 1x9"),
    "GamedDiskNearlyFull": ("gamed_disk_free_bytes", "2e9x60", "2.2e9x60"),
    "GamedStoreNearlyFull": ("gamed_stored_bytes", "86x60", "84x60"),
    "GamedBackupOld": ("gamed_last_backup_timestamp_seconds", "-93600x60", "-90000x60"),
    "GamedFull": ("gamed_full", "0x22 1 0 1 0 1 0 1 0", "0x25 1 0x9"),
    "GamedTicksLate": ("gamed_tick_lateness_seconds_bucket", "0+94x60", "0+96x60"),
    "GamedBusy": ("process_cpu_seconds_total", "0+50x60", "0+46x60"),
    "GamedFewDescriptors": ("process_open_fds", "810x60", "790x60"),
    "GamedNodeOffDatabase": ("gamed_node_lease_age_seconds", "0x26 0+60x9", "0x29 20 0x9"),
    "GamedNodeOffBus": ("gamed_node_on_bus", "1x27 0x9", "1x29 0x9"),
    "GamedNodeWithoutLobby": ("gamed_node_has_lobby", "1x27 0x9", "1x29 0x9"),
    "GamedSeveralCoordinators": ("gamed_node_coordinator", "1x60", "0x27 1x9"),
}


@pytest.fixture
def promtool(program, tmp_path):
    """A last argument that is a dict becomes a file."""

    def run(*arguments):
        *words, file = arguments
        if isinstance(table := file, dict):
            (file := tmp_path / "given.yml").write_text(yaml.safe_dump(table))
        done = subprocess.run([program("promtool"), *words, file], capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    return run


def series(job, instance, values):
    labels = f'job="{job}", instance="{instance}"'
    buckets = {name: ', le="0.05"' for name in values if name.endswith("_bucket")}
    return [
        {"series": f"{name}{{{labels}{buckets.get(name, '')}}}", "values": each}
        for name, each in values.items()
    ]


def site(job, metric, values):
    """It is well but for that metric. A node has a coordinator beside it."""
    if metric in ONE_PROCESS:
        return series(job, "a", ONE_PROCESS | {metric: values})
    coordinator = NODE | {"gamed_node_coordinator": "1x60"}
    return series(job, "a", NODE | {metric: values}) + series(job, "b", coordinator)


def scene(inputs, firing, at="30m", step="1m"):
    """A test for promtool, in which those pairs of an alert and a job fire, and no others."""
    labels = (f'{{alertname="{alert}", job="{job}"}}' for alert, job in firing)
    samples = [{"labels": each.replace(', job=""', ""), "value": 1} for each in labels]
    expr = 'count by (alertname, job) (ALERTS{alertstate="firing"})'
    check = {"expr": expr, "eval_time": at, "exp_samples": samples}
    test = {"interval": step, "input_series": inputs, "promql_expr_test": [check]}
    rules = [str(MONITORING / "alerts.yml")]
    return {"rule_files": rules, "evaluation_interval": step, "tests": [test]}


def test_promtool_finds_no_fault_in_the_settings_or_the_rules(promtool):
    promtool("check", "config", MONITORING / "prometheus.yml")
    promtool("check", "rules", "--lint-fatal", MONITORING / "alerts.yml")


def test_each_alert_fires_alone_and_not_before_it_should(promtool):
    apart = {"GamedNotScraped", "GamedReportsWaiting"}
    assert {*CASES, *apart} == {alert["alert"] for alert in ALERTS}
    idle = {name: "7x60" for name in ONE_PROCESS if "tick" in name}
    inputs = series("gamed-idle", "a", ONE_PROCESS | idle) + series("other", "a", {"up": "0x60"})
    for alert, (metric, bad, near) in CASES.items():
        inputs += site(f"gamed-{alert}", metric, bad) + site(f"gamed-near-{alert}", metric, near)
    promtool("test", "rules", scene(inputs, [(alert, f"gamed-{alert}") for alert in CASES]))


def test_a_job_of_another_name_is_noticed(promtool):
    inputs = series("games", "a", {"up": "1x60"})
    promtool("test", "rules", scene(inputs, [("GamedNotScraped", "")]))


def test_reports_may_wait_for_a_night(promtool):
    inputs = series("gamed-unread", "a", {"up": "1x26", "gamed_open_reports": "1x26"})
    inputs += series("gamed-read", "a", {"gamed_open_reports": "1x2 0 1x22"})
    firing = [("GamedReportsWaiting", "gamed-unread")]
    promtool("test", "rules", scene(inputs, firing, at="13h", step="30m"))


def test_promtool_can_read_each_query_of_the_dashboard(promtool):
    rules = [
        {"record": f"query_{number}", "expr": target["expr"].replace("$__rate_interval", "1m")}
        for number, target in enumerate(TARGETS)
    ]
    promtool("check", "rules", {"groups": [{"name": "dashboard", "rules": rules}]})


def test_the_manual_has_a_row_for_each_alert():
    page = (DEPLOY.parent / "docs/monitoring.md").read_text()
    rows = re.findall(r"(?m)^\| `(Gamed\w+)`, (\w+) \|", page)
    assert rows == [(alert["alert"], alert["labels"]["severity"]) for alert in ALERTS]


def test_every_name_in_a_query_is_found():
    query = 'sum by (a) (rate(one{b="c", d=~"e"}[5m])) / two > 2 and on (f) gamd_three'
    expected = {"one": {"b": "c", "d": "e"}, "two": {}, "gamd_three": {}}
    assert dict(selectors(query)) == expected


def test_a_daemon_gives_all_that_is_used_but_a_nodes_metrics(start_daemon):
    daemon = start_daemon()

    def metrics():
        with urlopen(f"{daemon.http}/metrics") as response:
            return response.read().decode()

    ada = Caller(daemon.tcp).greeted("Ada")
    ada.send(Join(1), Join(404))
    ada.expect(Refused)
    eventually(lambda: "gamed_tick_seconds_count" in metrics())
    assert missing_from(metrics()) == NODE.keys() - ONE_PROCESS.keys()
    assert "gamed_logged_errors_total 0.0" in metrics()
    daemon.config.write_text("no such setting")
    daemon.process.send_signal(signal.SIGHUP)
    eventually(lambda: "gamed_logged_errors_total 1.0" in metrics())
    ada.close()
