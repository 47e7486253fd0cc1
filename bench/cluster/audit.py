"""Holds what the site has stored against what the players saw."""

import gzip
import json
from collections import Counter

from bench.cluster.witness import Witness
from bench.crowd import VOCABULARIES
from gamed.accounts.ratings import NEWCOMER
from protocols import recording
from protocols.messages import Entered
from protocols.vocabulary import FIRST_GAME_TYPE, type_of


async def stored_results(stage):
    """Oldest first."""
    results, query = [], ""
    while page := json.loads(await stage.get(f"/api/matches{query}")):
        results += page
        query = f"?before={page[-1]['id']}"
    return results[::-1]


async def check(stage, matches, crashes):
    """
    Each match has one result, which is rated, and one whole replay. Gives those that have none,
    which is the fate of a room that `crashes` took before its first checkpoint.
    """
    results = await stored_results(stage)
    counts, by_room = Counter(one["room"] for one in results), {r["room"]: r for r in results}
    for match in matches:
        where = f"{match.game} room {match.room}"
        assert counts[match.room] <= 1, f"{where} has {counts[match.room]} results"
        if not (result := by_room.get(match.room)):
            assert crashes, f"{where} has no result"
            assert not match.told, f"the result of {where} is missing"
            continue
        assert match.told == {result["id"]}, f"{where} was told {match.told}, but has {result}"
        assert all(stakes.rated for stakes in match.stakes), f"{where} had {match.stakes}"
        _check_result(result)
        await _check_replay(stage, match, result, crashes)
    check_ratings(results)
    stage.check_logs()
    return [match for match in matches if match.room not in by_room]


def check_ratings(results):
    """Each change starts from where that player's last had left them."""
    points = {}
    for result in results:
        for row in result["players"]:
            if row["rating"] is not None:
                before = points.get(key := (result["game"], row["name"]), NEWCOMER.points)
                assert row["rating"] - row["change"] == before, f"{key} had {before} at {result}"
                points[key] = row["rating"]


def _check_result(result):
    """A draw in which nobody scored is never rated."""
    rows = result["players"]
    contested = result["winner"] or any(row["score"] for row in rows)
    assert result["rated"] or not contested, f"it is unrated: {result}"
    walkers = {row["team"] for row in rows if row["walked_out"]}
    assert walkers <= {result["resigned"]}, f"somebody is held to have left: {result}"


async def _check_replay(stage, match, result, crashes):
    """Fencing's claims are stored ahead of its recording, whose next view catches up on them."""
    file, where = await stage.get(f"/api/matches/{result['id']}/replay"), f"replay {result['id']}"
    gzip.decompress(file)  # It has its end, and the right checksum.
    entries, witness = [*recording.read(file)], Witness()
    times = [entry.milliseconds for entry in entries]
    assert times == sorted(times), f"{where} goes back in time"
    assert type_of(entries[0].payload) == Entered.type, f"{where} lacks its beginning"
    for at, _, payload in entries:
        if type_of(payload) >= FIRST_GAME_TYPE:
            witness.hear(VOCABULARIES[match.game].decode_event(payload), at)
    assert not witness.lost, f"{where} of {match.game} undoes what it showed at {witness.lost}"
    if not (crashes and match.game == "fencing"):
        assert not witness.skipped, f"{where} of {match.game} has a gap of {witness.skipped}"
    if not crashes:
        seen = {thing for hands in match.hands for thing in hands.witness.seen}
        if match.game == "plaza":  # It ticks before its match begins, and after it ends.
            seen &= {*range(min(witness.seen), witness.tick)}
        missing = seen - witness.seen.keys()
        assert not missing, f"{where} of {match.game} lacks {sorted(missing)}, which players saw"
