"""All that a Fencing room knows, and the form in which a finished match is stored."""

from dataclasses import dataclass, field

from gamed.games.fencing.picking import Pick
from gamed.games.fencing.rules.events import Event
from gamed.games.fencing.rules.lineup import Entrant, Lineup
from gamed.games.fencing.rules.setup import Setup
from gamed.games.fencing.settings import FencingOptions
from gamed.games.fencing.stragglers import Holdup

LOG_VERSION = 1


@dataclass(frozen=True)
class Log:
    """Folding `events` over `setup` gives the match. Their members are `entrants`."""

    version: int
    setup: Setup
    entrants: list[Entrant]
    events: list[Event]


@dataclass
class Bout:
    """The match that is on the board, from its countdown until the next one."""

    puzzle_id: str
    starts_at: int
    setup: Setup
    events: list[Event]
    seal: str = ""
    fresh: bool = False


@dataclass
class FencingState:
    """`met`, `seen` and `tried` are each seat's profile: their puzzles, clues and last daily."""

    options: FencingOptions
    lineup: Lineup
    chosen: Pick | None = None
    starting: bool = False
    bout: Bout | None = None
    met: dict[int, list[str]] = field(default_factory=dict)
    seen: dict[int, str] = field(default_factory=dict)
    tried: dict[int, str] = field(default_factory=dict)
    began_at: float = 0  # A try at the daily, by the wall clock.
    holdup: Holdup = field(default_factory=Holdup)


def setup_for(pick: Pick, options: FencingOptions) -> Setup:
    return Setup(
        pick.puzzle,
        pick.bases,
        options.win,
        options.goal_percent,
        options.autocheck,
        match_ms=options.seconds * 1000,
        cooldown_ms=options.cooldown_seconds * 1000,
        stuck_ms=options.stuck_seconds * 1000,
        tokens=options.tokens,
        first_tokens=options.first_tokens,
        token_ms=options.token_seconds * 1000,
        sealed=bool(pick.seal) or pick.dealt,
        veiled=pick.dealt,
    )
