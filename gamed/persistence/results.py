"""The write that stores a finished match."""

import json
from collections.abc import Hashable
from dataclasses import asdict, field, replace
from typing import Self

from gamed.accounts.ratings import NEWCOMER, rerate, step_between
from gamed.accounts.weights import Contender, Rules
from gamed.limits import Limits
from storage import erasures, fixtures, matches, rating_steps, ratings, recordings, rivals
from storage.batches import Loss, Write
from storage.database import Connection
from storage.erasures import Person
from storage.fixtures import FixtureResult
from storage.matches import Match
from storage.rating_steps import Step
from storage.ratings import Rating

Stored = tuple[Match, dict[int, Rating], FixtureResult | None]


class SaveResult(Write, kind="result"):
    """
    A finished match, with its log and its recording, which are stored together with its ratings or
    not at all. Its answer is the match as it was stored, the ratings that it changed, and its
    `fixture`'s result, unless that had one already.
    """

    match: Match
    room_key: str
    log: str | None
    recording: bytes | None
    seal: str = ""
    places: dict[int, str] = field(default_factory=dict)
    rules: Rules = field(default_factory=lambda: Rules.of(Limits()))
    cast: list[Person] = field(default_factory=list)
    whole_cast: bool = False
    fixture: FixtureResult | None = None
    deal: str = ""
    delay_seconds: int = 0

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
        match, steps = self._rate(db) if self.match.rated else (self.match, {})
        number = matches.record(db, match, self.room_key, self.log, self.recording)
        rating_steps.save(db, number, steps)
        if self.seal:
            recordings.seal(db, number, self.seal)
        if self.fixture:
            fixtures.record(db, self.fixture, number)
            fixtures.seal(db, number, self.deal)
        if self.delay_seconds:
            fixtures.delay(db, number, self.match.finished_at + self.delay_seconds)
        if self.log or self.recording:
            scored = [(row.player, row.name) for row in self.match.scores if row.player]
            erasures.note(db, number, self.cast + scored, self.whole_cast)
        return number

    def answer(self, db: Connection, number: int) -> Stored:
        match = matches.by_id(db, number, self.room_key)
        assert match
        rated = (row.player for row in match.scores if row.player and match.rated)
        changed = {player: ratings.of_player(db, player)[match.game] for player in rated}
        results = fixtures.results(db, [self.fixture.fixture] if self.fixture else [])
        return match, changed, next((r for r in results.values() if r.match == number), None)

    def _rate(self, db: Connection) -> tuple[Match, dict[int, Step]]:
        """Stores the new ratings. Gives the match with them in its rows, and each one's step."""
        game = self.match.game
        contenders = {
            player: Contender(
                player,
                row,
                ratings.of_player(db, player).get(game, NEWCOMER),
                self.places.get(player, ""),
                rivals.of_player(db, player, game),
            )
            for row in self.match.scores
            if (player := row.player)
        }
        points, steps = {}, {}
        for player, (rating, met) in rerate(self.match, [*contenders.values()], self.rules).items():
            ratings.save(db, player, game, rating)
            rivals.save(db, player, game, met)
            points[player] = rating.points
            steps[player] = step_between(contenders[player].rating, rating, met)
        scores = [
            replace(row, rating=points[p], change=points[p] - contenders[p].rating.points)
            if (p := row.player)
            else row
            for row in self.match.scores
        ]
        return replace(self.match, scores=scores), steps
