"""All the checks, in order."""

import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from gamed.ctl.doctor import inside, outside
from gamed.ctl.doctor.findings import Finding, fault, skipped
from gamed.ctl.doctor.visitor import Address, Visitor
from gamed.ctl.remote import Remote
from gamed.service.checkup import Checkup
from protocols.refusal import Refusal

_EVERY_INTERFACE = {"0.0.0.0": "127.0.0.1", "::": "::1"}

_Findings = Iterator[tuple[str, Finding]]


def examine(daemon: Remote, url: str | None, authorities: Path | None) -> _Findings:
    """Each finding comes with the name of its check."""
    named = None if url is None else Visitor(Address.read(url), authorities)
    try:
        status, own = daemon.ask("status"), Checkup(**daemon.ask("checkup"))
        roster = daemon.ask("nodes") if "node" in status else None
    except Refusal as refusal:
        yield "daemon", fault(refusal.detail, "Start or restart gamed, and run this as its user.")
        return
    yield "daemon", inside.daemon(status)
    if named:
        yield from _visit(daemon, named, is_named=True)
    elif own.takes_proxy_header or status["http"].startswith("unix:"):
        yield "site", skipped("gamed listens for a proxy alone, so give the site's URL.")
    else:
        address = Address.read(status["http"])
        address = replace(address, host=_EVERY_INTERFACE.get(address.host, address.host))
        yield from _visit(daemon, Visitor(address, authorities), is_named=False)
    yield "descriptors", inside.descriptors(own)
    yield "disk", inside.disk(own, status)
    yield "backup", inside.backup(own, time.time())
    yield "compiled", inside.compiled(own)
    if roster is not None:
        yield "nodes", inside.nodes(roster)


def _visit(daemon: Remote, visitor: Visitor, is_named: bool) -> _Findings:
    try:
        secret = daemon.ask("probe")
    except Refusal as refusal:  # A node has it from the coordinator.
        yield "site", fault(f"It cannot be checked: {refusal.detail}", "See to the nodes first.")
        return
    yield from outside.through(visitor, secret, is_named)
