"""A room is moved in mid-match, in each game."""

from collections import defaultdict
from random import Random

from bench.cluster.crowd import crowded
from bench.cluster.report import spread
from bench.cluster.waiting import sleep

PAUSE_MS = 500


async def run(stage, report, moves=30, parties=3):
    """No player is sent `Entered` again, so none would ever repeat a move that was lost."""
    random, pauses = Random(1), defaultdict(list)
    async with crowded(stage, parties, random) as crowd:
        for _ in range(moves):
            for party in crowd.parties:
                room = party.match.room
                target = random.choice(sorted(stage.nodes.keys() - {(await stage.places())[room]}))
                await sleep(random.uniform(0, 0.1))
                crowd.forget_pauses()
                await stage.ask("move", room=room, node=target)
                assert (await stage.places())[room] == target
                await _settled(crowd, party)
                pauses[party.game].append(max(one.hands.longest.seconds for one in party.players))
        await crowd.playing()
        crowd.check_undisturbed()
        assert {hands.entries for hands in crowd.hands} == {1}, "a player had to enter again"
        assert {player.person.logins for player in crowd.players} == {1}, "a player was cut off"
        assert len(crowd.matches) == parties
        await crowd.finish()
    for game, seconds in pauses.items():
        taken = sum(hands.moves for hands in crowd.hands if hands.game == game)
        report.note(f"{game}: moved {len(seconds)} times; none of {taken} inputs was lost")
        report.note(f"{game}: pause in ms: {spread([1000 * each for each in seconds], 0)}")
    report.bound("the longest pause", 1000 * max(map(max, pauses.values())), PAUSE_MS, " ms")
    report.note("every match stayed rated, and has one whole replay")


async def _settled(crowd, party):
    """A pause is known only once it is over: at the next tick, and after going to the new node."""
    await crowd.ticking(party.players)
    for _ in range(2):
        await crowd.playing(party.players)
