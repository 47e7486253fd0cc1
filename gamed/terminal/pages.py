"""The lobby's pages."""

import re
from collections.abc import Callable
from functools import partial

from gamed.game import TeamSizes
from gamed.terminal.drawing import fit
from gamed.terminal.menu import Question, Row, Submenu, heading, remark
from gamed.terminal.offers import offers, team_rows
from gamed.terminal.options import asking_options, listed
from gamed.terminal.people import person
from gamed.terminal.session import Session
from gamed.terminal.social import friends, lobby_chat
from gamed.terminal.tournaments import tournament_rows
from protocols import lobby
from protocols.building import BrowseBuilt
from protocols.messages import Join, Open
from protocols.vocabulary import Command

_LINK = re.compile(r"(?:.*/room/)?(\d{1,9})/?(?:\?.*?key=([\w-]+).*|\?.*| +([\w-]+))?", re.ASCII)


def play(session: Session) -> list[Row]:
    rows = [*pending, Row("")] if (pending := offers(session)) else []
    for name, game in session.games.items():
        rows.append(heading(game.title))
        if game.teams and game.teams.most_sides > 2:
            rows.append(remark(_line_up(game.teams)))
        if session.can_play(name):
            rows.append(Row("Play bots", Submenu(game.title, partial(_bots, session, name)), name))
            if game.teams:
                rows.append(Row("Quick play against people", lobby.Queue(name), (name, "queue")))
                rows += [
                    Row(f"Quick play: {title}", lobby.QueueFor(name, title), (name, title))
                    for title in (mode.title for mode in session.games[name].modes)
                ]
            rooms = Submenu(game.title, partial(_openings, session, name))
            rows.append(Row("Open a room", rooms, (name, "open")))
        else:
            rows.append(remark("Play it in a browser. Here you can watch it, under Rooms."))
    return [*rows, heading("Tournaments"), *tournament_rows(session)]


def rooms(session: Session) -> list[Row]:
    rows = [heading(f"  {fit('Room', 34)}{fit('Game', 12)}Players")]
    for room in session.rooms.rooms:
        bots = f" + {room.bots} bot{'s' * (room.bots > 1)}" * bool(room.bots)
        label = f"{fit(room.name, 33)} {fit(session.title_of(room.game), 11)} {room.players}{bots}"
        free = not room.reserved and room.players < room.capacity
        rows.append(_room(session, label, room.id, room.name, free and session.can_play(room.game)))
    question = Question("Link, or number and key", partial(_follow, session))
    return [*rows, Row(""), Row("Go to a private room", question)]


def built(session: Session) -> list[Row]:
    page, rows = session.built, []
    for title, found in (("Yours", page.own), ("Shared", page.shared), ("Open", page.others)):
        rows += [heading(title)] * bool(found)
        for room in found:
            label = f"{fit(room.name, 33)} by {fit(room.owner, 24)} {room.players} there"
            rows.append(_room(session, label, room.id, room.name, session.can_play(room.game)))
    rows = rows or [remark("Nobody has built a room yet. Rooms are built in a browser.")]
    return [*rows, *_turns(page.page, page.more, BrowseBuilt), Row("Refresh", BrowseBuilt())]


def people(session: Session) -> list[Row]:
    page, rows = session.people, []
    for one in page.people:
        team = f"has a team for {session.title_of(one.game)}" * bool(one.game)
        label = [session.chat.badged(one.name, 26), "(you) " * (one.name == session.name), team]
        rows.append(Row(label, person(session, one.name, one.game), one.name))
    return rows + _turns(page.page, page.more, lobby.BrowsePeople)


def teams(session: Session) -> list[Row]:
    rows = team_rows(session) or [
        heading("Your team"),
        *(
            Row(f"Look for team-mates in {game.title}", lobby.Seek(name))
            for name, game in session.games.items()
            if game.teams and game.teams.most > 1 and session.can_play(name)
        ),
    ]
    for formed, title in ((False, "Looking for players"), (True, "Ready for a challenge")):
        page = session.teams[formed]
        rows += [Row(""), heading(title)] + [remark("Nobody.")] * (not page.teams)
        for team in page.teams:
            captain, size = team.members[0].name, f"{len(team.members)}/{team.capacity}"
            names = ", ".join(member.name for member in team.members)
            label = f"{fit(session.title_of(team.game), 11)} {size}  {names}"
            rows.append(Row(label, person(session, captain, team.game), (formed, captain)))
        rows += _turns(page.page, page.more, partial(lobby.BrowseTeams, formed, ""))
    return rows


PAGES = {
    "Play": play,
    "Rooms": rooms,
    "Built rooms": built,
    "People": people,
    "Teams": teams,
    "Friends": friends,
    "Chat": lobby_chat,
}


def _line_up(sizes: TeamSizes) -> str:
    least, most = sizes.least_sides, sizes.most_sides
    count = f"{least} to {most}" if least < most else most
    return f"{count} players, each for themselves." if sizes.most == 1 else f"{count} sides."


def _room(session: Session, label: str, room: int, name: str, may_sit: bool) -> Row:
    ways = [Row("Join", Join(room))] * may_sit + [Row("Watch", Join(room, spectate=True))]
    return Row(label, Submenu(name, lambda: ways), room)


def _turns(page: int, more: bool, browse: Callable[[int], Command]) -> list[Row]:
    earlier = [Row("Previous page", browse(page - 1))] if page else []
    return earlier + [Row("Next page", browse(page + 1))] * more


def _bots(session: Session, game: str) -> list[Row]:
    bots = session.games[game].default_bots
    return [
        *(
            Row(label, Open(game, listed(options), bots=bots))
            for label, options in session.view_of(game).presets.items()
        ),
        Row("With other options", _asking(session, game, private=False, bots=bots)),
    ]


def _openings(session: Session, game: str) -> list[Row]:
    return [
        Row("For anyone", _asking(session, game, private=False, bots=0)),
        Row("For those who have its key", _asking(session, game, private=True, bots=0)),
        *(
            Row(preset.title, Open(game, listed(preset.options), private=True, bots=0))
            for preset in session.games[game].presets
        ),
    ]


def _asking(session: Session, game: str, private: bool, bots: int) -> Question:
    return asking_options(session, lambda options: Open(game, options, private, bots))


def _follow(session: Session, typed: str) -> None:
    if found := _LINK.fullmatch(typed):
        session.follow_link(int(found[1]), found[2] or found[3] or "")
    else:
        session.chat.note("That is neither a room's link nor its number.")
