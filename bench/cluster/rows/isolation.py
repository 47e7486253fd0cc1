"""A node is frozen past its lease and wakes, or is cut off from one of the two servers."""

import time
from contextlib import contextmanager
from random import Random

from bench.cluster.crowd import crowded
from bench.cluster.people import newcomers
from bench.cluster.waiting import until

FAULTS = {
    "frozen": ("", ""),
    "PostgreSQL silent": ("PostgreSQL", "silence"),
    "PostgreSQL reset": ("PostgreSQL", "reset"),
    "Valkey silent": ("Valkey", "silence"),
    "Valkey reset": ("Valkey", "reset"),
}
ALL = [(fault, coordinator) for fault in FAULTS for coordinator in (False, True)]


async def run(stage, report, cases=ALL, parties=4):
    """Each case is a fault, and whether it strikes the coordinator. The stage must be cuttable."""
    async with crowded(stage, parties, Random(4)) as crowd, newcomers(stage):
        for fault, coordinating in cases:
            coordinator = await stage.coordinator()
            name = coordinator if coordinating else max(stage.nodes.keys() - {coordinator})
            struck_at, pause = await _strike(stage, crowd, name, fault)
            lost = struck_at - min([struck_at, *crowd.take_losses().values()])
            report.note(
                f"{fault}, {'the coordinator' if coordinating else 'another node'}: the longest "
                f"pause was {pause:.1f} s, and play went back {lost:.1f} s before the fault"
            )
            stage.check_logs()
        assert not await crowd.finish(crashes=True), "a room was lost"
    report.note(f"each of {len(crowd.matches)} matches has one result and one unbroken replay")


async def _strike(stage, crowd, name, fault):
    """
    One side of a match resigns at the node that is failing, which so has a result to write that the
    match's next owner knows nothing of.
    """
    await crowd.gather_on(name, crowd.parties[:3])
    before = await stage.runs()
    crowd.forget_pauses()

    async def has_left():
        return (await stage.runs()).get(name) != before[name]

    stage.shunned, struck_at = name, time.monotonic()
    with _fault(stage, name, *FAULTS[fault]):
        crowd.parties[0].resign()
        await until(has_left, f"node {name} kept its place, though {fault}")
        if fault != "frozen":  # A frozen node's clients would have to give it up by themselves.
            await crowd.playing()
    stage.shunned = ""
    await stage.whole()
    await crowd.playing()
    await crowd.ticking()
    after = await stage.runs()
    assert [node for node in before if after[node] != before[node]] == [name]
    return struck_at, max(hands.longest.seconds for hands in crowd.hands)


@contextmanager
def _fault(stage, name, server, how):
    node, relay = stage.nodes[name], stage.relays[name].get(server)
    begin, end = (getattr(relay, how), relay.mend) if relay else (node.freeze, node.thaw)
    begin()
    try:
        yield
    finally:
        end()
