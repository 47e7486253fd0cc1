"""A short form of each row of `bench.cluster`, which raises if a promise is broken."""

from pytest_twisted import ensureDeferred

from bench.cluster.rows import costs, cpu, isolation, kills, moves, outages, races, restarts
from storage.nodes import LEASE_SECONDS


@ensureDeferred
async def test_each_parts_cost_can_be_read(stage, report):
    figures = await costs.run(stage, report, players=12, seconds=1.5)
    assert figures["an idle second"]["coordinator"] > 0
    assert {"a login by key", "a checkpoint of Endgame", "a batch", "a rated result"} <= {*figures}


@ensureDeferred
async def test_the_cpu_of_nodes_and_of_both_servers_is_counted(stage):
    parts, _ = await cpu.in_cluster(stage, players=4, seconds=0.6, relayed=True)
    assert [part for part, cost in parts.items() if cost > 0] == ["gamed", "PostgreSQL", "Valkey"]
    parts, _ = await cpu.alone(players=4, seconds=0.2)
    assert parts["gamed"] > 0


@ensureDeferred
async def test_a_moved_match_loses_nothing_and_stays_rated(stage, report):
    await moves.run(stage, report, moves=2)


@ensureDeferred
async def test_nodes_that_race_keep_ratings_in_order_and_names_apart(stage, report):
    await races.run(stage, report, rounds=1)


@ensureDeferred
async def test_no_match_or_login_ends_when_each_node_is_restarted(stage, report):
    await restarts.run(stage, report, players=12)


@ensureDeferred
async def test_matches_outlive_a_killed_node_and_a_killed_coordinator(stage, report):
    await kills.run(stage, report, kills=2, parties=3)


@ensureDeferred
async def test_a_node_that_is_frozen_or_cut_off_gives_way_and_joins_again(stage, report):
    cases = ("frozen", True), ("PostgreSQL silent", False), ("Valkey reset", False)
    await isolation.run(stage, report, cases, parties=3)


@ensureDeferred
async def test_play_goes_on_while_either_server_is_away_for_longer_than_a_lease(stage, report):
    cases = [(server, "kill", LEASE_SECONDS + 1) for server in stage.servers]
    await outages.run(stage, report, cases, parties=3)
