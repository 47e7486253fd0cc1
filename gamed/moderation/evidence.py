"""Finds what a player reports, and the chat that goes with it. A reporter supplies none of it."""

from gamed.accounts.lookup import Lookup
from gamed.accounts.players import Player
from gamed.rooms.access import check_deed, no_such_room
from gamed.social.chat_record import ChatRecord, Line, no_such_line, room_place
from storage import built, mail
from storage.database import Database
from storage.reports import PRIVATE, Quote, Target

LINES_BEFORE, LINES_AFTER = 15, 5
OWN_LINES = 10  # Of a reported player's latest, and of a private thread.


class Evidence:
    """Each target has only such lines as reached the reporter."""

    def __init__(self, database: Database, lookup: Lookup, record: ChatRecord) -> None:
        self._database = database
        self._lookup = lookup
        self._record = record

    async def of_player(self, reporter: Player, name: str) -> Target:
        accused = await self._lookup.last_owner(name)
        own = [line for line in self._record.by(accused) if line.reached(reporter.id)]
        lines = {*own[-OWN_LINES:], *(self._around(reporter, own[-1]) if own else ())}
        quotes = [_quoted(line) for line in sorted(lines, key=lambda line: line.id)]
        thread = await self._database.run(mail.before, reporter.id, accused, mail.END, OWN_LINES)
        if any(message.sender == accused for message in thread):
            quotes += map(_quoted_message, thread)
        return Target(accused, "player", quotes)

    def of_line(self, reporter: Player, number: int) -> Target:
        if not (line := self._record.line(number)).reached(reporter.id):
            raise no_such_line()
        quotes = [_quoted(each, each is line) for each in self._around(reporter, line)]
        return Target(line.author.id, f"line {number}", quotes)

    async def of_message(self, reporter: Player, number: int) -> Target:
        thread = await self._database.run(mail.around, reporter.id, number, OWN_LINES)
        if (found := next((each for each in thread if each.id == number), None)) is None:
            raise no_such_line()
        quotes = [_quoted_message(each, each is found) for each in thread]
        return Target(found.sender, f"message {number}", quotes)

    async def of_room(self, reporter: Player, room: int, key: str) -> Target:
        if (deed := await self._database.run(built.deed_of, room)) is None:
            raise no_such_room()
        check_deed(deed, reporter.id, key)
        quotes = [*map(_quoted, self._heard(reporter, room_place(room))[-LINES_BEFORE:])]
        return Target(deed.owner, "room", quotes, room, deed.name)

    def _heard(self, reporter: Player, place: str) -> list[Line]:
        return [line for line in self._record if line.place == place and line.reached(reporter.id)]

    def _around(self, reporter: Player, line: Line) -> list[Line]:
        heard = self._heard(reporter, line.place)
        index = heard.index(line) if line in heard else 0  # It may have just grown too old.
        return heard[max(0, index - LINES_BEFORE) : index + LINES_AFTER + 1]


def _quoted_message(message: mail.Message, reported: bool = False) -> Quote:
    return Quote(message.id, message.at, PRIVATE, message.sender, message.text, reported)


def _quoted(line: Line, reported: bool = False) -> Quote:
    return Quote(line.id, line.at, line.place, line.author.id, line.text, reported)
