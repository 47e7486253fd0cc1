"""Looks for names wherever gamed could have left one."""

import zlib

from tests.rig import result_of

SETTLED = 15


def recordings(db):
    """Decompressed: those of finished matches, and of live ones."""
    files = [file for (file,) in db.execute("SELECT file FROM recordings")]
    parts = "SELECT part FROM checkpoint_recordings WHERE room = ? ORDER BY start"
    for room in db.execute("SELECT DISTINCT room FROM checkpoint_recordings").fetchall():
        files.append(b"".join(part for (part,) in db.execute(parts, room)))
    return [zlib.decompressobj(31).decompress(file) for file in files]


def replay(rig, match):
    size = result_of(rig.api.history.replay_size(match, ""))
    return result_of(rig.api.history.replay_part(match, size, 0, size))


def answers(rig):
    """Of the routes, and of each privileged command that reads and needs no argument."""
    api, history = rig.api, rig.api.history
    yield "rooms", result_of(api.rooms())
    yield "matches", result_of(history.matches(None, "", None))
    for room in rig.directory.rooms.values():
        yield "state", result_of(api.room_state(room.charter.id, room.charter.key))
    for game in api.catalogue.game_names():
        yield "leaderboard", result_of(history.leaderboard(game, 0))
    for (name,) in rig.database.connection.execute("SELECT name FROM players").fetchall():
        yield "profile", result_of(history.player(name))
        yield "export", rig.command("export", name=name)
    for name, command in rig.core.admin.commands.commands.items():
        if not (
            command.acts or any(f.is_required() for f in command.arguments.model_fields.values())
        ):
            yield name, rig.command(name)


def places_of(rig, *names):
    """Where any of them is, in any letter case."""
    db = rig.database.connection
    tables = db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall()
    found = [(file.name, file.read_bytes()) for file in rig.settings.data.glob("gamed.db*")]
    found += [(table, db.execute(f"SELECT * FROM {table}").fetchall()) for (table,) in tables]
    found += [*answers(rig), *(("recording", content) for content in recordings(db))]
    texts = ((at, (it if isinstance(it, bytes) else repr(it).encode()).lower()) for at, it in found)
    return {place for place, text in texts if any(name.lower().encode() in text for name in names)}
