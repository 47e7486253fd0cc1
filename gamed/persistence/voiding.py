"""Takes back what a stored match did to its players' ratings."""

from dataclasses import replace

from gamed.accounts.ratings import guessed_step, taken_back
from gamed.accounts.weights import Rules
from storage import matches, rating_steps, ratings, rivals
from storage.database import Connection
from storage.matches import Match
from storage.rating_steps import Step
from storage.ratings import Rating


def void(db: Connection, number: int, rules: Rules) -> dict[int, Rating | None] | None:
    """
    Makes the match unrated, and gives the new rating of each who played, if they still have one.
    Gives None if it was not rated. Later matches keep the changes that they made.
    """
    if (match := matches.by_id_alone(db, number)) is None or not match.rated:
        return None
    steps = rating_steps.take(db, number)
    matches.unrate(db, number)
    return {
        row.player: _undo(
            db, match, row.player, steps.get(row.player) or guessed_step(match, row), rules
        )
        for row in match.scores
        if row.player
    }


def _undo(db: Connection, match: Match, player: int, step: Step, rules: Rules) -> Rating | None:
    gone = rivals.unmeet(db, player, match.game, step.met, match.finished_at)
    rating = ratings.of_player(db, player).get(match.game)
    if rating is None or rating.matches <= 1:
        ratings.delete(db, player, match.game)
        return None
    # Two accounts at one address were counted as one rival.
    places = {one.place for one in rivals.of_player(db, player, match.game) if one.place}
    lost = any(one.place not in places for one in gone)
    counted = max(0, rating.counted - bool(step.met))
    rating = replace(
        taken_back(rating, step), counted=counted, rivals=min(counted, max(0, rating.rivals - lost))
    )
    rating = replace(rating, listed=not any(rules.needs(rating)))
    ratings.save(db, player, match.game, rating)
    return rating
