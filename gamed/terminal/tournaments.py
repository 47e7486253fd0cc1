"""Finding a tournament, entering it, and being called to its matches."""

import re
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from urllib.parse import parse_qsl

from gamed.terminal.drawing import BOLD, WARNING, fit
from gamed.terminal.endings import leaving
from gamed.terminal.menu import Question, Row, Submenu, heading, remark
from gamed.terminal.session import Session
from protocols import tournaments as wire
from protocols.messages import Join
from protocols.tournaments import EntryStage, TournamentEntry, TournamentSheet
from protocols.vocabulary import Command

_LINK = re.compile(r"(?:.*/tournament/)?(\d{1,9})/?(?:\?([^#]*).*| +([\w-]+))?", re.ASCII)
_STATES = {"signup": "not started", "running": "under way"}
_PRESSING = EntryStage.PLAYING, EntryStage.WAITING, EntryStage.COUNTDOWN, EntryStage.CHECK_IN_DUE


def calls(session: Session) -> list[TournamentEntry]:
    """The entries that need the player, the most pressing first."""
    here = session.visit.entered.room if session.visit else None
    own = [entry for entry in session.entries.own.values() if entry.room != here]
    return [entry for stage in _PRESSING for entry in own if entry.stage is stage]


def call_news(session: Session, entry: TournamentEntry) -> str:
    browser = "Use a browser. " * (not session.can_play(entry.game))
    return f"{browser}{session.entries.status(entry)} ({entry.name})"


def call_rows(session: Session) -> list[Row]:
    rows = []
    for entry in calls(session):
        rows += [Row((BOLD, call_news(session, entry))), *_answers(session, entry)]
    return rows


def tournament_rows(session: Session) -> list[Row]:
    """The way to them all, after the player's own that are not over."""
    own = (one for one in session.entries.own.values() if one.stage is not EntryStage.OVER)
    rows = [_entry_row(session, entry) for entry in own]
    return [*rows, Row("Find a tournament", Submenu("Tournaments", partial(_listing, session)))]


def _entry_row(session: Session, entry: TournamentEntry) -> Row:
    box = _Box(session, entry.tournament, entry.key).menu()
    return Row(f"{entry.name}: {session.entries.status(entry)}", box, ("own", entry.tournament))


def _answers(session: Session, entry: TournamentEntry) -> list[Row]:
    number, visit = entry.tournament, session.visit
    if entry.stage is EntryStage.CHECK_IN_DUE:
        return [Row("Check in", wire.CheckIn(number), ("check in", number))]
    if entry.stage is not EntryStage.PLAYING:
        return []
    here = visit is not None and visit.entered.room == entry.room
    seat = Row("Take your seat", leaving(visit, Join(entry.room)), ("seat", number))
    watch = Row("Watch", leaving(visit, Join(entry.room, spectate=True)), ("watch", number))
    may_sit = session.can_play(entry.game) and not (visit and here and visit.seat)
    return [seat] * may_sit + [watch] * (not here)


def _listing(session: Session) -> list[Row]:
    def follow(typed: str) -> Submenu | None:
        if not (found := _LINK.fullmatch(typed)):
            session.chat.note("That is neither a tournament's link nor its number.")
            return None
        query = dict(parse_qsl(found[2] or ""))
        key = query.get("key") or found[3] or ""
        return _Box(session, int(found[1]), key, query.get("team", "")).menu()

    own = session.entries.own
    rows = [Row("Open one by its link", Question("Link, or number and key", follow))]
    rows += [heading("Yours")] * bool(own) + [_entry_row(session, one) for one in own.values()]
    rows.append(heading("Listed"))
    for head in (heads := session.entries.listed()) or ():
        label = f"{fit(head.name, 30)} {fit(session.title_of(head.game), 11)} {_state(head)}"
        rows.append(Row(label, _Box(session, head.id).menu(), head.id))
    return rows if heads else [*rows, remark("Asking…" if heads is None else "None just now.")]


def _state(head: wire.TournamentHead) -> str:
    if head.state == "signup" and head.starts_at:
        return f"starts {datetime.fromtimestamp(head.starts_at).astimezone():%d %b %H:%M}"
    return _STATES.get(head.state, head.state)


@dataclass(frozen=True)
class _Box:
    """One tournament's menus. The keys are those of the link by which the player came."""

    session: Session
    id: int
    key: str = ""
    team_key: str = ""

    def menu(self, request: Command | None = None) -> Submenu:
        return Submenu("Tournament", self._rows, request)

    def _sheet(self, sought: str = "") -> TournamentSheet | None:
        entry = self.session.entries.own.get(self.id)
        return self.session.entries.sheet(self.id, entry.key if entry else self.key, sought)

    def _rows(self) -> list[Row]:
        session = self.session
        if not (sheet := self._sheet()):
            return [remark(session.entries.refusal or "Asking…")]
        head, entry = sheet.head, session.entries.own.get(self.id)
        title = session.title_of(head.game)
        teams = f"{head.teams} team{'s' * (head.teams != 1)} of {head.team_size}"
        state = "paused" if sheet.paused else _state(head)
        state += f", round {sheet.round} of {sheet.rounds}" * bool(sheet.round)
        rows = [heading(head.name), Row(f"{title}, {head.format}, {teams}: {state}")]
        if not session.can_play(head.game):
            rows.append(Row((WARNING, f"{title} needs a browser, so sign up and play there.")))
        elif not entry and head.state in _STATES:
            rows += self._ways_in(sheet)
        rows += self._own_rows(sheet, entry) if entry else []
        label = "Entries" if head.state == "signup" else "Standings"
        return [*rows, Row(label, Submenu(label, self._standings))]

    def _ways_in(self, sheet: TournamentSheet) -> list[Row]:
        def found(name: str) -> Submenu:
            return self.menu(wire.SignUp(self.id, self.key, name) if name else None)

        rows = []
        if self.team_key:
            join = self.menu(wire.JoinEntry(self.id, self.team_key))
            rows.append(Row("Join the team of your link", join))
        if sheet.places:
            rows.append(Row("Take your place on the director's list", self._places("")))
        if not sheet.takes_entries:
            return [*rows, remark("It takes no more teams.")]
        alone = "Sign up alone, to be put in a team" if sheet.head.team_size > 1 else "Sign up"
        rows.append(Row(alone, self.menu(wire.SignUp(self.id, self.key))))
        return [*rows, Row("Sign up a team", Question("The team's name", found))]

    def _own_rows(self, sheet: TournamentSheet, entry: TournamentEntry) -> list[Row]:
        rank = next((row.rank for row in sheet.standings if row.team == entry.team), 0)
        ranking = f", ranked {rank}" * bool(rank and sheet.last_result)
        rows = [Row(""), Row(f"You play as {entry.team_name}{ranking}. {sheet.last_result}")]
        rows.append(Row((BOLD, self.session.entries.status(entry))))
        if entry.stage is EntryStage.OVER:
            return rows
        if entry.stage is EntryStage.OUT:
            return rows + [Row("Come back", self.menu(wire.CheckIn(self.id)))] * sheet.takes_entries
        if entry.team_key and sheet.takes_entries:
            query = f"key={entry.key}&" * bool(entry.key) + f"team={entry.team_key}"
            rows.append(Row(f"Team-mates join by /tournament/{self.id}?{query}"))
        ways = [Row("Stay in", self.menu())]
        if shared := bool(entry.team_key):
            ways.append(Row("Leave the team", self.menu(wire.Withdraw(self.id))))
        if entry.captain or not shared:
            whole = "Withdraw the whole team" if shared else "Withdraw"
            ways.append(Row(whole, self.menu(wire.Withdraw(self.id, whole_team=shared))))
        withdraw = Row("Withdraw", Submenu("Withdraw", lambda: ways))
        return [*rows, *_answers(self.session, entry), withdraw]

    def _places(self, sought: str) -> Submenu:
        def rows() -> list[Row]:
            sheet, found = self._sheet(sought), []
            for place in sheet.places if sheet else ():
                take = self.menu(wire.TakePlace(self.id, self.key, place.id))
                found.append(Row(f"{fit(place.name, 26)} {place.team_name}", take, place.id))
            search = Row("Search", Question("Part of your name, or your team's", self._places))
            return [search, *(found or [remark("No such place is free.")])]

        return Submenu("Which is you?", rows)

    def _standings(self) -> list[Row]:
        """Every row can be chosen, so that the cursor can scroll to it."""
        sheet, entry, rows = self._sheet(), self.session.entries.own.get(self.id), []
        for row in sheet.standings if sheet else ():
            points = f"{row.half_points / 2:5g}" if sheet and sheet.head.state != "signup" else ""
            own = " (you)" * bool(entry and entry.team == row.team)
            label = f"{row.rank:3} {fit(row.name, 40)}{points}{own}"
            rows.append(Row(label, self.menu(), row.team))
        return rows or [Row("Nobody yet", self.menu())]
