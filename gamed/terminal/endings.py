"""The ways out of a match, each called what the server says it would be."""

from functools import partial

from gamed.terminal.drawing import minutes
from gamed.terminal.menu import Action, Row, Submenu
from gamed.terminal.visit import Visit
from protocols.matches import Abort, ClaimWin, Concession, Consequence, PlayOn, Resign
from protocols.vocabulary import Command

_LEAVING = {
    Consequence.NOTHING: "Leave",
    Consequence.ABORT: "Leave, and abort the match",
    Consequence.LOSS: "Leave, and lose",
    Consequence.WIN: "Leave, and take the win",
}


def leaving(visit: Visit | None, command: Command) -> Action:
    """For a command that gives up the seat. It asks first, if that would bear on a match."""
    if visit is None or visit.prospects.leaving is Consequence.NOTHING:
        return command
    return Submenu(
        "The match is not over",
        lambda: [Row("Stay", lambda: None), Row(_LEAVING[visit.prospects.leaving], command)],
    )


def ending_news(visit: Visit) -> str:
    prospects = visit.prospects
    if desertion := prospects.desertion:
        who = "Your rival has left" if desertion.rivals == 1 else "Your rivals have left"
        if (seconds := desertion.seconds - visit.prospects_age) <= 0:
            return f"{who}. You can {'abort the match' if desertion.aborts else 'claim the win'}"
        outcome = "The match is aborted" if desertion.aborts else "The win is yours"
        return f"{who}. {outcome} in {minutes(seconds)}, unless they return"
    if prospects.agreed:
        votes = f"{len(prospects.agreed)} of {prospects.voters}"
        return f"{votes} on your side would {prospects.concession}"
    return ""


def ending_rows(visit: Visit) -> list[Row]:
    prospects, room = visit.prospects, visit.entered.room
    if (desertion := prospects.desertion) and desertion.seconds <= visit.prospects_age:
        if desertion.aborts:
            return [Row("Abort", Abort(room))]
        return [Row("Claim the win", ClaimWin(room))]
    if visit.seat in prospects.agreed:
        return [Row("Play on after all", PlayOn(room))]
    if prospects.concession is Concession.NONE:
        return []
    title = prospects.concession.title()
    return [Row(title, Submenu(title, partial(_concession, visit, prospects.concession)))]


def _concession(visit: Visit, chosen: Concession) -> list[Row]:
    """An abort that has run out does not turn into a resignation under the cursor."""
    prospects, room, rows = visit.prospects, visit.entered.room, [Row("Play on", lambda: None)]
    side = ", once your side agrees" * (prospects.voters > 1)
    if prospects.concession is chosen is Concession.ABORT:
        rows.append(Row(f"Abort, with no winner{side}", Abort(room)))
    elif prospects.concession is chosen:
        rows.append(Row(f"Resign, and lose{side}", Resign(room)))
    return rows
