"""`check_game`, the ready-made test that any game can run."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from gamed.game import IGame
from gamed.testing.checks.finding import Finding
from gamed.testing.checks.matches import People, play_bots
from gamed.testing.checks.messages import check_messages
from gamed.testing.checks.twins import Divergence, Twins
from gamed.testing.table import EMPTY, MemoryTable, Setup


@dataclass
class Report:
    """How much was checked. `commands` are the arbitrary ones; `refusals` count the bots' too."""

    results: int = 0
    restores: int = 0
    commands: int = 0
    refusals: int = 0


def check_game(
    game: IGame,
    /,
    *,
    seed: int = 1,
    matches: int = 2,
    bots: int = 0,
    settings: Mapping[str, object] = EMPTY,
    data: Path | None = None,
    options: Mapping[str, object] = EMPTY,
    **more_options: object,
) -> Report:
    """
    Raises an `AssertionError` that says what to mend, at the first fault that it finds in the game.

    Bots play that many `matches`, with seeds that count up from `seed`. People then send arbitrary
    commands, in a room of their own and in an arranged match. `bots` is how many seats are filled,
    by default as many as the lobby would. The other arguments are those of `open_table`.
    """
    __tracebackhide__ = True  # The message says it all, so pytest need not show this.
    where = f"Found in {game.title}, seed {seed}."
    try:
        check_messages(game.vocabulary, seed)
    except Finding as finding:
        raise finding.failure(where) from finding.__cause__
    if game.default_bots and not game.tick_seconds:
        mend = "Bots move after each tick, so give the game `tick_seconds`."
        raise Finding("The game offers bots, which would never move.", [], mend).failure(where)
    report = Report()
    setup = Setup(game, seed, {**options, **more_options}, settings, data)
    seats = bots or _usual_seats(setup)
    if game.tick_seconds and hasattr(game, "bot"):
        setup = replace(setup, bots=seats)
        for number in range(matches):
            _play(report, replace(setup, seed=seed + number), "bots alone")
    first, *others = _names(max(seats, 2))
    early, late = ([first], others) if setup.bots else ([first, *others[:-1]], others[-1:])
    _play(report, replace(setup, owner=first), "a player's room", (early, late))
    if teams := game.teams:
        for count in sorted({teams.least_sides, teams.most_sides}):
            names = _names(count * teams.least)
            sides = [names[at : at + teams.least] for at in range(0, len(names), teams.least)]
            _play(report, replace(setup, bots=0, sides=sides), "an arranged match", ([], []))
        if not report.results:
            cause = "The game has `teams`, but no match came to a result."
            mend = "Call `table.begin_match()` once the sides are seated, and then `record_match`."
            raise Finding(cause, [], mend).failure(where)
    return report


def _play(
    report: Report,
    setup: Setup,
    kind: str,
    guests: tuple[list[str], list[str]] | None = None,
    restoring: bool = True,
) -> None:
    """`guests` are the people who come early and late. Without them, it is for bots."""
    __tracebackhide__ = True
    twins = people = None
    try:
        twins = Twins(setup, restoring)
        if guests:
            (people := People(twins, setup.seed)).play(*guests)
            report.commands += people.commands
        else:
            play_bots(twins)
    except Exception as error:
        if isinstance(error, Divergence):  # If they differ with no restore too, say that instead.
            _play(report, setup, kind, guests, restoring=False)
        finding = error if isinstance(error, Finding) else _closing(error, people)
        at = twins.unbroken.now if twins and finding.at is None else finding.at or 0
        where = f"Found in {setup.game.title}, seed {setup.seed}, {kind}, at {at:.2f} s."
        raise finding.failure(where) from (error.__cause__ if error is finding else error)
    report.results += len(twins.room.store.results)
    report.restores += twins.restores
    report.refusals += twins.room.refusals


def _closing(error: Exception, people: People | None) -> Finding:
    cause = f"The game raised {type(error).__name__}, which would close its room: {error}"
    if people is None:
        return Finding(cause, [], "Its traceback is above.")
    mend = (
        "Its traceback is above, and these were the last things that people did. A stranger may"
        " send any value at any time, so check each field and raise `Refusal`. An `input` cannot be"
        " refused, so ignore a bad one."
    )
    return Finding(cause, [*people.latest], mend)


def _usual_seats(setup: Setup) -> int:
    """Opening a room here also lets options that the game refuses be refused plainly."""
    game, capacity = setup.game, MemoryTable(replace(setup, owner="Ann")).logic.capacity
    fewest = game.teams.least_sides * game.teams.least if game.teams else 2
    return min(max(game.default_bots, fewest), int(capacity))


def _names(count: int) -> list[str]:
    return [f"Player {number + 1}" for number in range(count)]
