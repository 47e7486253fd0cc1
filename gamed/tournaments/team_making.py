"""Makes teams of those who come alone, and names for teams that nobody has named."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count

from gamed.text import folded

_ANIMALS = (
    "Otters Falcons Badgers Foxes Herons Lynxes Ravens Wolves Hares Owls Moles Geckos Puffins "
    "Tigers Walruses Yaks"
)
_MACHINES = (
    "Cogs Pistons Rivets Dynamos Sprockets Magnets Turbines Relays Gaskets Valves Widgets Levers "
    "Ratchets Diodes Springs Bolts"
)
_COLOURS = (
    "Amber Cobalt Crimson Jade Silver Violet Copper Indigo Scarlet Golden Olive Coral Ivory Teal "
    "Russet Slate Azure"
)


@dataclass(frozen=True)
class MadeTeams:
    teams: tuple[tuple[int, ...], ...]  # Full teams of players' ids.
    left_over: tuple[int, ...]  # The last to sign up, who are too few for a team.


def make_teams(ratings: Mapping[int, float], size: int) -> MadeTeams:
    """
    Teams of about equal strength. `ratings` has the players in the order in which they signed up.
    They are dealt from the strongest down, and in each deal the weakest team so far picks first.
    """
    players, number = list(ratings), len(ratings) // size
    pool = iter(sorted(players[: number * size], key=lambda player: -ratings[player]))
    teams: list[list[int]] = [[] for _ in range(number)]
    for _ in range(size):
        for team in sorted(teams, key=lambda team: sum(ratings[player] for player in team)):
            team.append(next(pool))
    return MadeTeams(tuple(map(tuple, teams)), tuple(players[number * size :]))


def team_names(taken: Iterable[str], bots: bool = False) -> Iterator[str]:
    """Endless names that are not taken: "Amber Otters", or for bots "Amber Cogs"."""
    used = set(map(folded, taken))
    colours, nouns = _COLOURS.split(), (_MACHINES if bots else _ANIMALS).split()
    for index in count():  # The lists' lengths share no factor, so a lap has every combination.
        name = f"{colours[index % len(colours)]} {nouns[index % len(nouns)]}"
        if lap := index // (len(colours) * len(nouns)):
            name += f" {lap + 1}"
        if folded(name) not in used:
            yield name
