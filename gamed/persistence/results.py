"""The write that stores a finished match."""

import json
from collections.abc import Hashable
from dataclasses import asdict, replace
from typing import Self

from gamed.accounts.ratings import rerate
from storage import matches, ratings, recordings
from storage.batches import Loss, Write
from storage.database import Connection
from storage.matches import Match
from storage.ratings import Rating

Stored = tuple[Match, dict[int, Rating]]


class SaveResult(Write, kind="result"):
    """
    A finished match, with its log and its recording. Its answer is the match as it was stored, and
    the ratings that it changed.
    """

    match: Match
    room_key: str
    log: str | None
    recording: bytes | None
    seal: str = ""

    def __str__(self) -> str:
        return f"the result {json.dumps(asdict(self.match), default=repr)}"

    @property
    def subject(self) -> Hashable:
        return id(self)  # No two merge.

    @property
    def size(self) -> int:
        return super().size * (1 + len(self.match.scores)) + len(self.log or "")

    def slimmed(self, loss: Loss) -> Self:
        return replace(self, recording=None, log=self.log if loss is Loss.RECORDINGS else None)

    def apply(self, db: Connection) -> int:
        rating = rerate if self.match.rated else None
        match, _ = matches.record(db, self.match, self.room_key, self.log, self.recording, rating)
        if self.seal:
            recordings.seal(db, match.id, self.seal)
        return match.id

    def answer(self, db: Connection, number: int) -> Stored:
        match = matches.by_id(db, number, self.room_key)
        assert match
        rated = (row.player for row in match.scores if row.player and match.rated)
        return match, {player: ratings.of_player(db, player)[match.game] for player in rated}
