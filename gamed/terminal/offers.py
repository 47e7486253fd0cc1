"""What the player can do about requests, queues, teams and rooms, in the lobby or in a room."""

from functools import partial

from gamed.game import TeamSizes
from gamed.terminal import chat
from gamed.terminal.drawing import BOLD, WARNING, minutes
from gamed.terminal.endings import ending_news, ending_rows, leaving
from gamed.terminal.menu import Row, Submenu, heading, remark
from gamed.terminal.people import person
from gamed.terminal.session import Session
from gamed.terminal.tournaments import call_news, call_rows, calls
from gamed.terminal.visit import Visit
from protocols import lobby
from protocols.lobby import Kind
from protocols.matches import AnswerReadyCheck, ReadyCheck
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
    if check := session.ready_check:
        return _readiness(session, check)
    if called := calls(session):
        return call_news(session, called[0])
    if warnings := session.notices.warnings:
        return warnings[0]
    if session.notices.recovery_code:
        return "You have a new recovery code to write down"
    if visit and (news := ending_news(visit)):
        return news
    if received := [request for request in situation.requests if not request.outgoing]:
        return _story(session, received[0])
    if visit and visit.allows_rematch and visit.seat and visit.finished:
        names = ", ".join(visit.finished.rematch)
        return f"Ready for a rematch: {names}" if names else "You can ask for a rematch"
    if waiting := situation.waiting:
        return _wait(session, waiting) + ", or play bots" * waiting.bots
    return ""


def offers(session: Session) -> list[Row]:
    rows = []
    if check := session.ready_check:
        rows.append(Row((BOLD, _readiness(session, check))))
        if not check.answered:
            rows.append(Row("I'm ready", AnswerReadyCheck(True)))
            rows.append(Row("Not now", AnswerReadyCheck(False)))
    rows += call_rows(session) + _notice_rows(session)
    for request in session.situation.requests:
        rows.append(Row((BOLD, _story(session, request))))
        if not request.outgoing and session.can_play(request.game):
            rows.append(Row("Accept", lobby.Answer(request.id, True), (request.id, True)))
        refusal = "Take it back" if request.outgoing else "Decline"
        rows.append(Row(refusal, lobby.Answer(request.id, False), (request.id, False)))
    if (waiting := session.situation.waiting) and not check:
        rows.append(Row((BOLD, _wait(session, waiting))))
        rows += [Row("Play bots instead", lobby.TakeBots())] * waiting.bots
        rows.append(Row("Stop waiting", lobby.Unqueue()))
    return rows


def room_rows(session: Session, visit: Visit) -> list[Row]:
    entered, rows = visit.entered, []
    if visit.allows_rematch and visit.seat and visit.finished:
        rows.append(Row("Rematch", lobby.Rematch()))
    if not visit.seat and visit.view.playable and not entered.arranged:
        rows.append(Row("Take a seat", Join(entered.room, visit.key)))
    rows.append(Row("Who is here", Submenu(visit.name, partial(_occupants, session, visit))))
    return [*rows, *ending_rows(visit), Row("Leave the room", leaving(visit, Leave()))]


def team_rows(session: Session) -> list[Row]:
    if not (team := session.situation.team):
        return []
    rows = [heading(f"Your team for {session.title_of(team.game)}")]
    for place, member in enumerate(team.members):
        notes = "  captain" * (place == 0) + "  away" * member.away
        label = [session.chat.badged(member.name, 26), f"{member.rating}{notes}"]
        rows.append(Row(label, person(session, member.name, team.game), member.name))
    return [*rows, Row("Write to your team", chat.TEAM), Row("Leave the team", lobby.Quit())]


def _notice_rows(session: Session) -> list[Row]:
    notices = session.notices
    rows = [Row((WARNING, text)) for text in [notices.mute, *notices.warnings] if text]
    if notices.warnings:
        rows.append(Row("I have read the warning", notices.acknowledge))
    if code := notices.recovery_code:
        rows.append(Row(["Your recovery code, which is not shown again: ", (BOLD, code)]))
        rows.append(Row("I have written it down", notices.forget_code))
    return rows


def _occupants(session: Session, visit: Visit) -> list[Row]:
    def row(name: str, note: str) -> Row:
        return Row([session.chat.badged(name), note], person(session, name), name)

    rows = [
        remark(f"{one.name} (bot)") if one.bot else row(one.name, " (away)" * one.away)
        for one in visit.roster.occupants
    ]
    rows += [row(name, " (watching)") for name in visit.hosted.watching]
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
    title = session.situation.mode or session.title_of(waiting.game)
    text = f"Looking for rivals at {title}, {waited}"
    if not (count := session.queue_count) or count.game != waiting.game:
        return text
    if count.away:
        return f"{text}, once {', '.join(count.away)} can play"
    sizes = game.teams if (game := session.games.get(count.game)) else None
    if sizes and count.needs <= count.waiting < (full := _full(sizes, count.needs)):
        return f"{text}, {count.waiting} of up to {full}"
    crowd = f" ({count.waiting} waiting)" * (count.waiting > count.needs)
    return f"{text}, {min(count.waiting, count.needs)} of {count.needs}{crowd}"


def _full(sizes: TeamSizes, needs: int) -> int:
    """How many a match can take, if it `needs` so many."""
    return needs // sizes.least_sides * sizes.most_sides


def _readiness(session: Session, check: ReadyCheck) -> str:
    left = minutes(check.seconds - session.ready_check_age)
    ready = f"{check.ready} of {check.players} ready, {left}"
    if check.answered:
        return f"Waiting for the others: {ready}"
    return f"Are you ready for {session.title_of(check.game)}? {ready}"
