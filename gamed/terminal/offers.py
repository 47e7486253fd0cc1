"""What the player can do about requests, queues, teams and people, in the lobby or in a room."""

from functools import partial

from gamed.terminal import chat
from gamed.terminal.drawing import BOLD, fit, minutes
from gamed.terminal.menu import Row, Submenu, heading, remark
from gamed.terminal.session import Session
from gamed.terminal.visit import Visit
from protocols import lobby
from protocols.lobby import Kind
from protocols.messages import Join, Leave

_RECEIVED = {
    Kind.INVITE: "{who} invites you to a team for {game}",
    Kind.JOIN: "{who} asks to join your team",
    Kind.CHALLENGE: "{who}'s team challenges yours at {game}",
}
_SENT = {
    Kind.INVITE: "Your team has invited {who}",
    Kind.JOIN: "You have asked to join {who}",
    Kind.CHALLENGE: "Your team has challenged {who}'s",
}
_DUEL = {False: "{who} challenges you at {game}", True: "You have challenged {who} at {game}"}


def headline(session: Session) -> str:
    """The most pressing of the offers."""
    situation, visit = session.situation, session.visit
    if received := [request for request in situation.requests if not request.outgoing]:
        return _story(session, received[0])
    if visit and visit.entered.arranged and visit.seat and visit.finished:
        names = ", ".join(visit.finished.rematch)
        return f"Ready for a rematch: {names}" if names else "You can ask for a rematch"
    if waiting := situation.waiting:
        return _wait(session, waiting) + ", or play bots" * waiting.bots
    return ""


def offers(session: Session) -> list[Row]:
    rows = []
    for request in session.situation.requests:
        rows.append(Row((BOLD, _story(session, request))))
        if not request.outgoing and session.can_play(request.game):
            rows.append(Row("Accept", lobby.Answer(request.id, True), (request.id, True)))
        refusal = "Take it back" if request.outgoing else "Decline"
        rows.append(Row(refusal, lobby.Answer(request.id, False), (request.id, False)))
    if waiting := session.situation.waiting:
        rows.append(Row((BOLD, _wait(session, waiting))))
        rows += [Row("Play bots instead", lobby.TakeBots())] * waiting.bots
        rows.append(Row("Stop waiting", lobby.Unqueue()))
    return rows


def room_rows(session: Session, visit: Visit) -> list[Row]:
    entered, rows = visit.entered, []
    if entered.arranged and visit.seat and visit.finished:
        rows.append(Row("Rematch", lobby.Rematch()))
    if not visit.seat and visit.view.playable and not entered.arranged:
        rows.append(Row("Take a seat", Join(entered.room, visit.key)))
    rows.append(Row("Who is here", Submenu(visit.name, partial(_occupants, session, visit))))
    if visit.rated and visit.seat:
        sure = [Row("Stay", lambda: None), Row("Leave, and lose", Leave())]
        rows.append(Row("Leave the room", Submenu("This match is rated", lambda: sure)))
    else:
        rows.append(Row("Leave the room", Leave()))
    return rows


def team_rows(session: Session) -> list[Row]:
    if not (team := session.situation.team):
        return []
    rows = [heading(f"Your team for {session.title_of(team.game)}")]
    for place, member in enumerate(team.members):
        notes = "  captain" * (place == 0) + "  away" * member.away
        label = f"{fit(member.name, 25)} {member.rating}{notes}"
        rows.append(Row(label, person(session, member.name, team.game), member.name))
    return [*rows, Row("Write to your team", chat.TEAM), Row("Leave the team", lobby.Quit())]


def person(session: Session, name: str, game: str) -> Submenu:
    """`game` is that of their team, if they are known to have one."""
    return Submenu(name, partial(_dealings, session, name, game))


def _dealings(session: Session, name: str, game: str) -> list[Row]:
    if name == session.name:
        return [remark("This is you.")]
    team = session.situation.team
    mates = [member.name for member in team.members] if team else []
    captain = mates[:1] == [session.name]
    rows = [Row("Send a message", chat.private(name))]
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
    blocked = name in session.blocked
    return [*rows, Row("Unblock" if blocked else "Block", lobby.Block(name, not blocked))]


def _occupants(session: Session, visit: Visit) -> list[Row]:
    rows = [
        remark(f"{one.name} (bot)")
        if one.bot
        else Row(one.name + " (away)" * one.away, person(session, one.name, ""))
        for one in visit.roster.occupants
    ]
    address = f"{visit.entered.room} {visit.key}"
    return [remark(f"Room: {address}"), remark(f"Watching: {visit.roster.spectators}"), *rows]


def _story(session: Session, request: lobby.Request) -> str:
    wording, others = (_SENT, request.asked) if request.outgoing else (_RECEIVED, request.askers)
    alone = request.kind is Kind.CHALLENGE and len(others) == 1
    words = _DUEL[request.outgoing] if alone else wording[request.kind]
    story = words.format(who=others[0], game=session.title_of(request.game))
    return story + "".join(f", {option.name}={option.value}" for option in request.options)


def _wait(session: Session, waiting: lobby.Waiting) -> str:
    waited = minutes(int(waiting.seconds + session.situation_age))
    return f"Looking for rivals at {session.title_of(waiting.game)}, {waited}"
