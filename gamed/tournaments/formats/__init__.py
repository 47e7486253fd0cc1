"""Who plays whom, and who is ahead: pure functions of the seeds and the results so far."""

from gamed.tournaments.formats.arena import Arena
from gamed.tournaments.formats.base import Format
from gamed.tournaments.formats.knockout import Knockout
from gamed.tournaments.formats.round_robin import RoundRobin
from gamed.tournaments.formats.swiss import Swiss

__all__ = ["FORMATS", "Format", "Knockout", "Swiss"]

FORMATS: dict[str, type[Format]] = {
    "knockout": Knockout,
    "round-robin": RoundRobin,
    "swiss": Swiss,
    "arena": Arena,
}
