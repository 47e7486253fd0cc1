"""Every privileged command, over real HTTP, as each role."""

import json
from itertools import count
from types import SimpleNamespace

import pytest

from gamed.accounts.roles import Role
from protocols.building import Entry
from protocols.chat import LOBBY, ChatLines, FollowChat, Offence, Post, ReportPlayer
from protocols.messages import Entered, Goodbye, Join, SetPassword
from protocols.tournaments import CreateTournament, TournamentSaved
from storage import matches
from storage.matches import Match, ScoreRow
from tests.gamed.builders import build
from tests.loopback import NEXT_DOOR

_, MODERATOR, ADMIN, OPERATOR = Role


class Scene:
    """A server, and the makings of each command's arguments."""

    def __init__(self, server):
        self.server, self.db = server, server.database.connection
        self._numbers = count(10)
        server.core.admin.control(SimpleNamespace())

    def person(self, role=Role.PLAYER):
        visitor = self.server.guest(f"Person {next(self._numbers)}", address="198.51.100.1")
        with self.db:  # A real hash would take a tenth of a second.
            self.db.execute("UPDATE players SET password = '-' WHERE name = ?", (visitor.name,))
        if role:
            self.server.command("role", name=visitor.name, role=str(role))
        return visitor

    def ask(self, who, command, **arguments):
        return self.post(who and who.welcome.key, command, json.dumps(arguments).encode())

    def post(self, key, command, body=b"", **how):
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        response = self.server.get(f"/api/admin/{command}", "POST", headers, body, **how)
        self.server.advance(0)
        return response

    def attempt(self, who, command, arguments):
        """The status of the answer, and the new entries in the audit log."""
        (last,) = self.db.execute("SELECT max(id) FROM audit").fetchone()
        status = self.ask(who, command, **arguments).status
        entries = self.db.execute("SELECT actor, action FROM audit WHERE id > ?", (last,))
        return status, entries.fetchall()

    def given(self, command, result, **arguments):
        self.server.command(command, **arguments)
        return result

    def line(self, who):
        assert who.do(FollowChat(LOBBY), Post(LOBBY, "Buy coins")) == ""
        self.server.advance(1)
        return who.last(ChatLines).lines[-1].id

    def report(self, who):
        assert self.person().do(ReportPlayer(who.name, Offence.SPAM, "")) == ""
        return self.server.command("reports", name=who.name)[0]["id"]

    def tournament(self, who):
        self.server.core.people.players.online[who.welcome.player].password = "-"
        assert who.do(CreateTournament("Cup", "toy", [], "swiss")) == ""
        return {"tournament": who.last(TournamentSaved).tournament}

    def match(self, who):
        rows = [ScoreRow(who.welcome.player, who.name, False, "red", 1, False, 1010, 10)]
        with self.db:
            return matches.record(self.db, Match("toy", 9, 1.8e9, rows, "red", rated=True), "")


def nothing(scene, who):
    return {}


def name(scene, who):
    return {"name": who.name}


def room(scene, who):
    return {"room": build(who, entry=Entry.FRIENDS)}


def unlisted_room(scene, who):
    return scene.given("unlist", arguments := room(scene, who), **arguments)


# Each command's least role, and its arguments when it is about `who`.
READING = {
    **dict.fromkeys(["status", "checkpoints", "nodes", "checkup", "probe"], (OPERATOR, nothing)),
    "move": (OPERATOR, lambda s, who: {"room": 1, "node": "a"}),
    **dict.fromkeys(["staff", "players", "rooms", "load", "audit"], (MODERATOR, nothing)),
    **dict.fromkeys(["bans", "mutes", "reports", "chat", "raid_modes"], (MODERATOR, nothing)),
    **dict.fromkeys(["history", "sanctions"], (MODERATOR, name)),
    "tournaments": (MODERATOR, nothing),
    "tournament_schedules": (OPERATOR, nothing),
    "tournament": (OPERATOR, Scene.tournament),
    "addresses": (ADMIN, name),
    "search": (MODERATOR, lambda s, who: {"start": "pers"}),
    "report": (MODERATOR, lambda s, who: {"report": s.report(who)}),
}
ACTING = {
    **dict.fromkeys(["reload", "cancel_drain"], (OPERATOR, nothing)),
    "drain": (OPERATOR, lambda s, who: {"seconds": 5}),
    "discard_checkpoints": (OPERATOR, lambda s, who: {"room": None}),
    **dict.fromkeys(
        ["create_tournament", "direct_tournament", "direct_pairing"], (OPERATOR, nothing)
    ),
    **dict.fromkeys(["schedule_tournament", "unschedule_tournament"], (OPERATOR, nothing)),
    "ticket": (OPERATOR, name),
    "open": (ADMIN, lambda s, who: {"game": "toy", "options": {}, "bots": 0}),
    "announce": (MODERATOR, lambda s, who: {"text": "Hello"}),
    "raid": (MODERATOR, lambda s, who: {"modes": ["slow"], "pace_seconds": 1}),
    "watch": (MODERATOR, room),
}
ACTING_ON_SOMEONE = {
    **dict.fromkeys(["mute", "kick"], (MODERATOR, name)),
    **dict.fromkeys(["close", "unlist", "demolish"], (MODERATOR, room)),
    **dict.fromkeys(["reset_password", "export", "erase"], (ADMIN, name)),
    "role": (ADMIN, lambda s, who: {"name": who.name, "role": "moderator"}),
    "warn": (MODERATOR, lambda s, who: {"name": who.name, "reason": "Mind it."}),
    "rename": (MODERATOR, lambda s, who: {"name": who.name, "new": f"New {who.name}"}),
    "unmute": (MODERATOR, lambda s, who: s.given("mute", name(s, who), name=who.name)),
    "ban": (MODERATOR, lambda s, who: {"target": who.name}),
    "unban": (MODERATOR, lambda s, who: s.given("ban", {"target": who.name}, target=who.name)),
    "cancel_tournament": (MODERATOR, Scene.tournament),
    "rename_tournament": (MODERATOR, lambda s, who: s.tournament(who) | {"name": "Plate"}),
    "relist": (MODERATOR, unlisted_room),
    "void": (MODERATOR, lambda s, who: {"match": s.match(who)}),
    "remove_line": (MODERATOR, lambda s, who: {"line": s.line(who)}),
    "remove_lines": (MODERATOR, lambda s, who: s.line(who) and name(s, who)),
    "resolve": (MODERATOR, lambda s, who: {"report": s.report(who)}),
}
COMMANDS = READING | ACTING | ACTING_ON_SOMEONE


@pytest.fixture
def scene(serve):
    return Scene(serve(exempt_addresses=["198.51.100.1"]))


def test_every_command_checks_the_role_and_the_rank_and_is_audited(scene):
    assert sorted(scene.server.core.admin.commands.commands) == sorted(COMMANDS)
    givers = {role: scene.person(role) for role in (Role.PLAYER, MODERATOR, ADMIN)}
    for command, (least, arguments_for) in COMMANDS.items():
        arguments = arguments_for(scene, scene.person())
        assert scene.attempt(None, command, arguments) == (401, []), command
        for role, giver in givers.items():
            if role < least:
                assert scene.attempt(giver, command, arguments) == (403, []), (command, role)
                continue
            action = "remove_line" if command == "remove_lines" else command
            entries = [] if command in READING else [(giver.welcome.player, action)]
            fresh = arguments if role == least else arguments_for(scene, scene.person())
            assert scene.attempt(giver, command, fresh) == (200, entries), (command, role)
            for rank in sorted({role, ADMIN}) if command in ACTING_ON_SOMEONE else ():
                status = 404 if command == "resolve" else 403  # Such a report is hidden from them.
                about_peer = arguments_for(scene, scene.person(rank))
                assert scene.attempt(giver, command, about_peer) == (status, []), (command, role)


def test_no_argument_makes_a_command_fail(scene):
    admin, table = scene.person(ADMIN), scene.server.core.admin.commands.commands
    for command, (least, arguments_for) in COMMANDS.items():
        if least <= ADMIN and (fields := table[command].arguments.model_fields):
            arguments = arguments_for(scene, scene.person())
            for field in fields:
                for wrong in (10**30, "\ud800", [{}]):
                    response = scene.ask(admin, command, **arguments | {field: wrong})
                    assert response.status in (400, 404), (command, field, wrong)


def test_a_request_leaves_the_game_alone_and_reads_the_role_and_bans_afresh(scene):
    ada, server = scene.person(MODERATOR), scene.server
    assert scene.ask(ada, "me").json == {"name": ada.name, "role": "moderator"}
    assert not ada.all(Goodbye)
    assert scene.post(ada.welcome.token, "me").status == 401
    server.command("role", name=ada.name, role="player")
    assert scene.ask(ada, "me").json["reason"] == "no_rights"
    server.command("role", name=ada.name, role="admin")
    server.command("ban", target=ada.name)
    assert scene.ask(ada, "me").json["reason"] == "banned"


def test_wrong_keys_count_as_failed_logins(scene):
    statuses = [scene.post("guess", "me").status for _ in range(11)]
    assert statuses == [401] * 10 + [429]
    assert scene.post("guess", "me", address=NEXT_DOOR).status == 401


def test_only_the_staff_get_a_key_for_their_password(scene):
    ada = scene.server.guest("Ada")
    ada.do(SetPassword("", "correct horse"))
    assert scene.ask(None, "login", name="Ada", password="correct horse").status == 403
    assert scene.db.execute("SELECT count(*) FROM player_keys").fetchone() == (1,)
    scene.server.command("role", name="Ada", role="moderator")
    assert scene.ask(None, "login", name="Ada", password="wrong horse").status == 401
    key = scene.ask(None, "login", name="ada", password="correct horse").json["key"]
    assert (scene.post(key, "me").status, ada.all(Goodbye)) == (200, [])


def test_a_faulty_request_is_told_why(scene):
    key = scene.person(ADMIN).welcome.key
    asked = [("staff", b"[1]"), ("staff", b"[" * 4000), ("staff", b" " * 5000), ("rm", b"")]
    reasons = [scene.post(key, *each).json["reason"] for each in asked]
    assert reasons == ["malformed", "malformed", "message_bytes", "no_command"]
    assert scene.post(key, "staff", b"\xef\xbb\xbf{}\r\n").status == 200


def test_only_an_admin_is_shown_addresses(scene):
    moderator, admin = scene.person(MODERATOR), scene.person(ADMIN)
    scene.server.command("ban", target="198.51.100.200")
    for command in ("players", "audit", "bans"):
        assert b"198.51.100" in scene.ask(admin, command).body
        assert b"198.51.100" not in scene.ask(moderator, command).body, command
    assert scene.ask(moderator, "ban", target="203.0.113.9").status == 403


def test_the_staff_may_watch_a_room_for_friends_but_not_sit_in_it(scene):
    number, moderator = room(scene, scene.person())["room"], scene.person(MODERATOR)
    assert moderator.do(Join(number, spectate=True)) == "no_room"
    key = scene.ask(moderator, "watch", room=number).json.split("=")[1].removesuffix("&watch")
    assert moderator.do(Join(number, key)) == "friends_only"
    assert moderator.do(Join(number, key, spectate=True)) == ""
    assert moderator.last(Entered).room == number


def test_a_muted_moderator_can_read_but_not_act(scene):
    moderator = scene.person(MODERATOR)
    scene.server.command("mute", name=moderator.name)
    assert scene.ask(moderator, "reports").status == 200
    assert scene.ask(moderator, "announce", text="Still here").json["reason"] == "muted"


def test_a_banned_address_cannot_try_passwords(scene):
    scene.server.command("ban", target="127.0.0.0/8")
    assert scene.ask(None, "login", name="Ada", password="a mere guess").json["reason"] == "banned"
