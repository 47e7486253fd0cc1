"""The player's entries in tournaments, and the tournament that they are looking at."""

from collections.abc import Callable
from math import inf

from gamed.terminal.drawing import minutes
from protocols.messages import Refused, Welcome
from protocols.tournaments import (
    BrowseTournaments,
    LookAtTournament,
    TournamentEntry,
    TournamentHead,
    Tournaments,
    TournamentSaved,
    TournamentSheet,
)
from protocols.vocabulary import Command

FRESH_SECONDS = 3


class Entries:
    """The server does not keep lists and sheets fresh, so each is asked for while it is drawn."""

    def __init__(self, seconds: Callable[[], float], send: Callable[[Command], None]) -> None:
        self.own: dict[int, TournamentEntry] = {}
        self.refusal = ""  # Of the latest look.
        self._seconds = seconds
        self._send = send
        self._heard_at: dict[int, float] = {}
        self._listed: list[TournamentHead] | None = None
        self._sheet: TournamentSheet | None = None
        self._asked: Command | None = None
        self._asked_at = -inf

    def listed(self) -> list[TournamentHead] | None:
        self._ask(BrowseTournaments())
        return self._listed

    def sheet(self, tournament: int, key: str, sought: str = "") -> TournamentSheet | None:
        team = self.own[tournament].team if tournament in self.own else 0
        self._ask(LookAtTournament(tournament, key, team, sought))
        return self._sheet if self._sheet and self._sheet.head.id == tournament else None

    def status(self, entry: TournamentEntry) -> str:
        """Its `detail`, with a time that runs."""
        start = entry.detail.removesuffix(f" {entry.seconds} s.")
        if start == entry.detail:
            return start
        ends_at = self._heard_at[entry.tournament] + entry.seconds
        return f"{start} {minutes(ends_at - self._seconds())}."

    def hear(self, event: object) -> None:
        match event:
            case Welcome():  # Those that still hold follow it.
                self.own, self._heard_at, self._asked = {}, {}, None
            case TournamentEntry(tournament):
                self.own[tournament], self._heard_at[tournament] = event, self._seconds()
                if not event.team:
                    del self.own[tournament]
                self._asked_at = -inf
            case TournamentSaved():
                self._asked_at = -inf
            case Tournaments(heads):
                self._listed = heads
            case TournamentSheet():
                self._sheet = event
            case Refused(command=LookAtTournament.type):
                self._sheet, self.refusal = None, event.detail

    def _ask(self, request: Command) -> None:
        stale = self._seconds() >= self._asked_at + FRESH_SECONDS and not self.refusal
        if request != self._asked or stale:
            self._asked, self._asked_at, self.refusal = request, self._seconds(), ""
            self._send(request)
