"""The checks of what spectators and replays are shown."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from gamed.rooms.room import Room
from gamed.testing.checks.finding import Finding, differences
from gamed.testing.inbox import decoded
from protocols import recording
from protocols.messages import Roster
from protocols.vocabulary import FIRST_GAME_TYPE, encode, type_of

PATIENCE_SECONDS = 2  # For a game that gathers its changes, and sends them together.
ROUNDING_SECONDS = 0.002  # A recording counts in milliseconds.


class Change(NamedTuple):
    """A call into the game changed `view(None)`, from one payload to the other."""

    at: float
    before: bytes
    after: bytes


def patience(room: Room) -> float:
    return max(PATIENCE_SECONDS, 2 * (room.game.tick_seconds or 0))


def check_shown(room: Room, whom: str, changes: Sequence[Change], sent_at: list[float]) -> None:
    """Each change must be followed by an event, but for those that are still recent."""
    seconds, sent_at = patience(room), [*sent_at, room.clock.seconds()]
    for at, *views in changes:
        if sent_at[bisect_left(sent_at, at - ROUNDING_SECONDS)] > at + seconds:
            before, after = (decoded(room.game.vocabulary, view) for view in views)
            raise Finding(
                f"The game stands still for {whom}: `view(None)` changed, and nothing was sent"
                f" there in the next {seconds:g} s.",
                differences(before, after, "before", "after"),
                "Tell of each change with `table.send_frame`, or if seats have secrets with"
                " `table.send_frames(self.view)`. `table.send(event, seats)` reaches only those.",
                at,
            )


def check_replay(room: Room, file: bytes | None, changes: Sequence[Change]) -> None:
    """Call it as soon as the game has returned from recording a result."""
    if not file:
        raise Finding(
            "The match has a result, but no replay.",
            [],
            "Call `table.begin_match()` when a match begins, and `table.record_match` only once."
            " A recording that grows past the limit `recording_bytes` is given up too.",
        )
    entries = list(recording.read(file))
    began = room.clock.seconds() - entries[-1].milliseconds / 1000
    sent_at = [
        began + entry.milliseconds / 1000
        for entry in entries
        if type_of(entry.payload) >= FIRST_GAME_TYPE
    ]
    check_shown(room, "the replay", [one for one in changes if one.at >= began], sent_at)
    _check_ending(room, [entry.payload for entry in entries if entry.keyframe])


def _check_ending(room: Room, keyframes: list[bytes]) -> None:
    """The view may have moved on if the next match has begun, or if a bot has come or gone."""
    last = max(place for place, payload in enumerate(keyframes) if type_of(payload) == Roster.type)
    roster, recorded = keyframes[last : last + 2]
    if room.match.terms or roster != encode(room.roster()):
        return
    if recorded != (final := encode(room.logic.replay_view())):
        ends = (decoded(room.game.vocabulary, view) for view in (recorded, final))
        raise Finding(
            "The replay does not end as the match did.",
            differences(next(ends), next(ends), "in the replay", "in the room"),
            "`table.record_match` ends the recording, so set the result and send it first. Clear"
            " the table for the next match later, from a command or a deadline.",
        )
