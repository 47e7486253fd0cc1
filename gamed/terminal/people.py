"""What the player can do about another person, or about a line of theirs."""

from collections.abc import Callable
from functools import partial

from gamed.terminal import chat
from gamed.terminal.endings import leaving
from gamed.terminal.menu import Question, Row, Submenu, remark
from gamed.terminal.options import asking_options
from gamed.terminal.session import Session
from protocols import lobby
from protocols.chat import Offence, ReportLine, ReportPlayer
from protocols.friends import AddFriend, RemoveFriend
from protocols.lobby import Kind
from protocols.messages import Join
from protocols.vocabulary import Command

_OFFENCES = {
    Offence.ABUSE: "Abuse",
    Offence.SPAM: "Spam",
    Offence.CHEATING: "Cheating",
    Offence.NAME: "Their name",
    Offence.OTHER: "Something else",
}


def person(session: Session, name: str, game: str = "") -> Submenu:
    """`game` is that of their team, if they are known to have one."""
    return Submenu(name, partial(_dealings, session, name, game))


def line_row(session: Session, line: chat.Line) -> Row:
    """Every line can be chosen, so that the cursor can scroll to it."""
    label = session.chat.shown(line)
    if line.name in ("", session.name):
        return Row(label, lambda: None, line.identity, wraps=True)
    report = _reporting(session, "Report the line", partial(ReportLine, line.id, line.private))
    rows = [
        Row(label),
        Row("Report this line", report),
        Row(f"More about {line.name}", person(session, line.name)),
    ]
    return Row(label, Submenu(line.name, lambda: rows), line.identity, wraps=True)


def _dealings(session: Session, name: str, game: str) -> list[Row]:
    if name == session.name:
        return [remark("This is you.")]
    rows = [
        *_whereabouts(session, name),
        Row("Send a message", chat.private(name)),
        *_team_dealings(session, name, game),
        Row("Play one on one", Submenu(f"Challenge {name}", partial(_duels, session, name))),
        *_friendship(session, name),
    ]
    if (visit := session.visit) and name in visit.hosted.seated + visit.hosted.watching:
        rows.append(Row("Put out of the room", lobby.PutOut(name)))
    blocked = name in session.blocked
    return [
        *rows,
        Row("Unblock" if blocked else "Block", lobby.Block(name, not blocked)),
        Row("Report", _reporting(session, f"Report {name}", partial(ReportPlayer, name))),
    ]


def _whereabouts(session: Session, name: str) -> list[Row]:
    room = next((friend.room for friend in session.friends.friends if friend.name == name), None)
    visit = session.visit
    if room is None or (visit and visit.entered.room == room.id):
        return []
    join = Row(f"Join them in {room.name}", leaving(visit, Join(room.id)))
    watch = Row(f"Watch them in {room.name}", leaving(visit, Join(room.id, spectate=True)))
    return [join, watch] if room.free_seat and session.can_play(room.game) else [watch]


def _team_dealings(session: Session, name: str, game: str) -> list[Row]:
    team, rows = session.situation.team, []
    mates = [member.name for member in team.members] if team else []
    captain = mates[:1] == [session.name]
    if name not in mates:
        if team and captain and team.formed and team.game == game:
            rows.append(Row("Challenge their team", lobby.Ask(Kind.CHALLENGE, name, [])))
        if captain:
            rows.append(Row("Invite to your team", lobby.Ask(Kind.INVITE, name, [])))
        if game and session.can_play(game):
            rows.append(Row("Ask to join their team", lobby.Ask(Kind.JOIN, name, [])))
    elif captain:
        rows.append(Row("Make captain", lobby.Promote(name)))
        rows.append(Row("Remove from the team", lobby.Dismiss(name)))
    return rows


def _duels(session: Session, name: str) -> list[Row]:
    rows = []
    for game in session.games.values():
        if game.teams and session.can_play(game.name):
            duel = partial(lobby.Duel, name, game.name)
            bots = " (with bots)" * (game.teams.least_sides > 2)
            rows.append(Row(game.title + bots, duel([])))
            rows.append(Row(f"{game.title}, with options", asking_options(session, duel)))
    return rows or [remark("No game here can be played so in a terminal.")]


def _friendship(session: Session, name: str) -> list[Row]:
    circle = session.friends
    if name in circle.asking:
        return [Row("Accept as a friend", AddFriend(name)), Row("Decline", RemoveFriend(name))]
    if name in circle.asked:
        return [Row("Take back your friend request", RemoveFriend(name))]
    if any(friend.name == name for friend in circle.friends):
        return [Row("Remove friend", RemoveFriend(name))]
    return [Row("Add friend", lambda: _ask_friendship(session, name))]


def _ask_friendship(session: Session, name: str) -> None:
    session.chat.note(f"Asking {name} to be your friend.")
    session.send(AddFriend(name))


def _reporting(session: Session, title: str, report: Callable[[Offence, str], Command]) -> Submenu:
    def noting(offence: Offence) -> Question:
        return Question("A note, if any", lambda note: session.send(report(offence, note)))

    return Submenu(title, lambda: [Row(label, noting(one)) for one, label in _OFFENCES.items()])
