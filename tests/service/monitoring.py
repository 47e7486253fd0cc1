"""The queries in deploy/monitoring/, and a check of them against what /metrics really gives."""

import json
import re
from collections import defaultdict

import yaml
from prometheus_client.parser import text_string_to_metric_families

from tests.service.nginx import DEPLOY

MONITORING = DEPLOY / "monitoring"
ALERTS = [
    rule
    for group in yaml.safe_load((MONITORING / "alerts.yml").read_text())["groups"]
    for rule in group["rules"]
]
DASHBOARD = json.loads((MONITORING / "dashboard.json").read_text())
TARGETS = [target for panel in DASHBOARD["panels"] for target in panel.get("targets", [])]

SCRAPED = {"job", "instance"}  # Prometheus adds these labels, and the metric `up`.


def queries():
    """Each with the text that shows its labels."""
    yield from ((alert["expr"], alert["annotations"]["summary"]) for alert in ALERTS)
    yield from ((target["expr"], target.get("legendFormat", "")) for target in TARGETS)
    for variable in DASHBOARD["templating"]["list"]:
        if values := re.fullmatch(r"label_values\((.*), (\w+)\)", variable["query"]):
            yield values[1], f"{{{{{values[2]}}}}}"


def selectors(query):
    """Each metric that it reads, with the labels and values that it asks of it."""
    bare = re.sub(r"\[.*?\]|\b(by|on) \(.*?\)|\b(and|or|unless)\b", "", query)
    for name, matchers in re.findall(r"\b([a-z_]\w*)\b(?!\s*\()(?:\{(.*?)\})?", bare):
        yield name, dict(re.findall(r'(\w+)[=!~]+"(.*?)"', matchers))


def missing_from(metrics):
    """The metrics, labels and values that the queries use, and that this text lacks."""
    given = defaultdict(set, up=set())
    for family in text_string_to_metric_families(metrics):
        for sample in family.samples:
            given[sample.name] |= sample.labels.items()
    missing = set()
    for query, text in queries():
        labels = set(SCRAPED)
        for name, asked in selectors(query):
            if name not in given:
                missing.add(name)
            pairs = given.get(name, set())
            missing |= {pair for pair in asked.items() if pair[0] not in SCRAPED} - pairs
            labels |= {label for label, _ in pairs}
        grouped = re.findall(r"\w+", " ".join(re.findall(r"\b(?:by|on) \((.*?)\)", query)))
        shown = re.findall(r"(?:\{\{|\$labels\.)(\w+)", text)
        missing |= {*grouped, *shown} - labels
    return missing
