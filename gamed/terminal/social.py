"""The lists of friends, of private messages and of the lobby's chat."""

from datetime import datetime
from functools import partial

from gamed.terminal import chat
from gamed.terminal.drawing import FAINT
from gamed.terminal.menu import Question, Row, Submenu, heading, remark
from gamed.terminal.people import line_row, person
from gamed.terminal.session import Session
from protocols.friends import (
    BrowseThread,
    BrowseThreads,
    Contact,
    SetFriendsOnly,
    TellPlayer,
    ThreadHead,
)


def friends(session: Session) -> list[Row]:
    circle = session.friends
    present_first = sorted(circle.friends, key=lambda friend: not friend.online)
    rows = [messages_row(session), Row("Find a player", _search(session))]
    for title, people in (
        ("Asking to be your friend", [(name, "") for name in circle.asking]),
        ("Friends", [(friend.name, _presence(session, friend)) for friend in present_first]),
        ("You have asked", [(name, "") for name in circle.asked]),
        ("Blocked", [(name, "") for name in session.blocked]),
    ):
        if people:
            rows += [Row(""), heading(title), *(_person(session, *one) for one in people)]
    return rows


def lobby_chat(session: Session) -> list[Row]:
    lines = [line_row(session, line) for line in reversed(session.chat.lobby)]
    return [
        Row("Write to the lobby", chat.LOBBY),
        Row(""),
        heading("Latest first"),
        *(lines or [remark("Nobody has said anything yet.")]),
    ]


def messages_row(session: Session) -> Row:
    return Row(
        f"Messages{_unread(session.mail.unread)}", _threads(session, BrowseThreads()), "mail"
    )


def _person(session: Session, name: str, note: str) -> Row:
    return Row([session.chat.badged(name, 26), note], person(session, name), name)


def _presence(session: Session, friend: Contact) -> str:
    if room := friend.room:
        return f"in {session.title_of(room.game)}: {room.name}"
    return "online" if friend.online else "offline"


def _search(session: Session) -> Question:
    def rows() -> list[Row]:
        if session.found is None:
            return [remark("Searching…")]
        found = [_person(session, one.name, "online" * one.online) for one in session.found]
        return found or [remark("Nobody's name begins so.")]

    def answered(start: str) -> Submenu:
        session.find(start)
        return Submenu("Players", rows)

    return Question("The start of a name", answered)


def _unread(count: int) -> str:
    return f" ({count} unread)" * bool(count)


def _threads(session: Session, request: BrowseThreads | SetFriendsOnly) -> Submenu:
    return Submenu("Messages", partial(_thread_heads, session), request)


def _thread_heads(session: Session) -> list[Row]:
    mail = session.mail
    heads = sorted(mail.heads.values(), key=lambda head: -head.latest)
    rows = [
        Row(
            [session.chat.badged(head.name), _unread(head.unread)],
            _thread(session, head),
            head.player,
        )
        for head in heads
    ] or [remark("No messages yet.")]
    if mail.more and heads:
        rows.append(Row("Earlier threads", _threads(session, BrowseThreads(heads[-1].latest))))
    choice = f"Only friends can write to me: {'on' if mail.friends_only else 'off'}"
    return [*rows, Row(""), Row(choice, _threads(session, SetFriendsOnly(not mail.friends_only)))]


def _thread(session: Session, head: ThreadHead, before: int = 0) -> Submenu:
    request = BrowseThread(head.player, before)
    return Submenu(f"{head.name}, latest first", partial(_thread_lines, session, head), request)


def _thread_lines(session: Session, head: ThreadHead) -> list[Row]:
    """What is drawn counts as read."""
    page = session.mail.page
    rows = [Row("Answer", chat.Channel(f"To {head.name}", partial(TellPlayer, head.player)))]
    if page.player != head.player or head.player not in session.mail.heads:
        return rows
    session.mail.mark_read(head.player)
    for line in reversed(page.lines):
        when = f"{datetime.fromtimestamp(line.at).astimezone():%d %b %H:%M} "
        name = session.name if line.yours else head.name
        rows.append(line_row(session, chat.Line(line.text, name, (FAINT, when), line.line, True)))
    if page.more and page.lines:
        rows.append(Row("Earlier messages", _thread(session, head, page.lines[0].line)))
    return rows
