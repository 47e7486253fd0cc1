"""
`python -m tests.release.pin NAME` writes what today's gamed stores and sends to a new folder here.

Do it once for each release that changes a format. A folder is never changed afterwards.
"""

import json
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from twisted.internet.defer import Deferred

from gamed.accounts.roles import OPERATOR
from gamed.games.plaza.blueprint import as_toml
from gamed.games.plaza.messages import Dress
from gamed.games.plaza.rules.figure import Gender
from gamed.games.plaza.workshop_messages import Place
from gamed.limits import Limits
from gamed.service.backups.settings import BackupSettings
from gamed.service.settings import Access
from protocols.building import Befriend, Build, Entry, Trust
from protocols.lobby import Option, Seek
from protocols.messages import Entered, Leave, Say, SetPassword
from protocols.tournaments import SignUp
from storage import recordings
from storage.bans import Ban
from storage.batches import Write
from storage.friends import EndFriendship
from storage.logins import SetLogin
from storage.mail import MarkRead
from storage.mutes import Mute
from storage.owners import SetOwner, Transfer
from storage.queues import SetQueuePlace
from storage.tournaments import SaveSchedule
from storage.traces import NoteTrace
from storage.unsaved import UnsavedFile
from storage.writes import Advance, DeletePlayer, PostToBoard, SetBlock, SetCounter
from tests.gamed.builders import build, place_ball
from tests.gamed.lobby.scene import duel
from tests.protocols.samples import SHIPPED, vectors_path
from tests.rig import Rig

MATCHES = {
    "plaza": {"room": "freeze", "seconds": "12"},
    "fencing": {"seconds": "12", "countdown_seconds": "0"},
    "endgame": {"seconds": "12"},
}


def play(rig):
    """Leaves a finished and a live match of each game, built rooms, a team and a tournament."""
    ada, bo, cy, di = duel(rig, "fencing", countdown_seconds=0)
    rig.advance(21)  # Past the moments in which leaving aborts it.
    for player in (cy, di, ada, bo):
        player.do(Leave())
    ada.do(SetPassword("", "correct horse"))
    for game, options in MATCHES.items():
        rig.open(game, bots=4, **options)
    ada.do(Build("plaza", "Closed", Entry.FRIENDS, [Option("room", "race")]))
    ada.do(Place("tree", 16, 2, 16, 2, 0), Befriend("Bo", Trust.BUILDER))
    closed = ada.last(Entered).room
    exported = as_toml(rig.directory.rooms[closed].logic.blueprint())
    ada.do(Build("plaza", "Open", Entry.EVERYONE, [Option("room", "stadium")]))
    plan = {"game": "endgame", "format": "knockout", "options": MATCHES["endgame"]}
    rig.advance(50)
    cup = rig.command("create_tournament", plan=plan, bots=3)
    rig.command("direct_tournament", tournament=cup, act="start")
    rig.advance(20)
    live = {game: rig.open(game, bots=4, **options).charter.id for game, options in MATCHES.items()}
    rig.advance(6)
    rooms = {"live": live, "closed": closed, "open": ada.last(Entered).room, "tournament": cup}
    return exported, {"keys": {"Ada": ada.welcome.key, "Bo": bo.welcome.key}, **rooms}


def every_setting(rig):
    tables = {"limits": Limits(), "access": Access(), "backups": BackupSettings(folder="copies")}
    table = {name: model.model_dump(mode="json") for name, model in tables.items()}
    table["games"] = {name: rig.settings.games[name].model_dump(mode="json") for name in MATCHES}
    table["games"]["plaza"]["sprites"] = {"plant": 1234}
    table["site"] = {"name": "Club", "welcome": "Hello", "rules": ["Be kind."], "contact": "Ask"}
    table["site"]["games"] = [*MATCHES]
    table["tls"] = {"certificate": "chain.pem", "key": "key.pem", "listeners": ["http", "habbo"]}
    return as_toml({"data": "data", "http": "tcp:80", "tcp": "tcp:77", "habbo": "tcp:30", **table})


def pin_unsaved(rig, folder):
    """A data folder that was stopped during a storage fault, with a write of each kind waiting."""
    (ada, *_), ed = duel(rig, "fencing", countdown_seconds=0, seconds=2), rig.guest("Ed")
    room, gone = build(ed), rig.guest("Gone").welcome.player
    cup = rig.command("create_tournament", plan={"game": "fencing", "format": "swiss"})
    folder.mkdir()
    rig.database.connection.execute("VACUUM INTO ?", [str(folder / "gamed.db")])
    rig.database.stall()
    Deferred.fromCoroutine(rig.core.admin.commands.run(OPERATOR, "raid", {"modes": ["slow"]}))
    ed.do(Say("Hello"), SignUp(cup))
    rig.core.moderation.notices.tell(ed.welcome.player, "warning", "Mind it.")
    rig.core.people.bans.add(Ban("10.0.0.0/8", None, None, ""))
    rig.core.people.mutes.add(Mute(gone, None, ""))
    ed.do(place_ball(), Seek("plaza"), Dress(Gender.FEMALE, "hd-180-7"))
    rig.core.storage.writes.put(
        SetBlock(ed.welcome.player, ada.welcome.player, True),
        Advance(ed.welcome.player, "plaza", "goals", 3),
        SetCounter(rig.standing("stadium").charter.id, "goals", 2),
        PostToBoard("fencing", "daily:2027-01-15", ed.welcome.player, 61_000, 0),
        MarkRead(ed.welcome.player, ada.welcome.player, 1),
        EndFriendship(ed.welcome.player, ada.welcome.player),
        NoteTrace(gone, {"address": "192.0.2.1"}, 0),
        SetQueuePlace(ed.welcome.player, "plaza", ed.welcome.player, 0),
        SaveSchedule(1, "{}"),
        SetOwner(room, 1, owns=False),
        Transfer(room, 1, 2, ""),
        SetLogin(gone, b"token", b"key"),
        DeletePlayer(gone),
    )
    rig.advance(4)
    waiting = rig.core.storage.writes.unsaved()
    assert {write.kind for batch in waiting for write in batch.writes} == Write.kinds.keys()
    UnsavedFile(folder / "gamed.db").write(waiting)
    (folder / "stop.json").write_text(json.dumps({"room": room, "key": ed.welcome.key}) + "\n")


def pin(folder):
    folder.mkdir()
    with TemporaryDirectory() as data:
        rig = Rig(Path(data))
        exported, facts = play(rig)
        connection = rig.database.connection
        connection.execute("VACUUM INTO ?", [str(folder / "gamed.db")])
        for match in reversed(rig.stored()):
            (folder / f"{match.game}.gamedrec").write_bytes(
                recordings.read(connection, match.id, 0, 2**24)
            )
        facts["matches"] = len(rig.stored())
        (folder / "gamed.toml").write_bytes(every_setting(rig))
    with TemporaryDirectory() as data:
        pin_unsaved(Rig(Path(data)), folder / "stopped")
    (folder / "room.toml").write_bytes(exported)
    (folder / "facts.json").write_text(json.dumps(facts, indent=2) + "\n")
    for name in SHIPPED:
        shutil.copy(vectors_path(name), folder / f"{name}.vectors.json")


if __name__ == "__main__":
    pin(Path(__file__).parent / sys.argv[1])
