"""Where deleted players' names are still to be taken out, and the storing of what is left."""

from collections.abc import Collection
from dataclasses import dataclass

from storage import checkpoints
from storage.checkpoints import Checkpoint, SaveCheckpoints
from storage.connection import Connection

Person = tuple[int, str]  # A player's id, and a name that they went by.


@dataclass(frozen=True)
class Job:
    """A match that holds those `names` of deleted players. An `unread` one may hold more."""

    match: int
    game: str
    teams: set[str]
    names: set[str]
    unread: bool
    log: str | None
    recording: bytes | None


def note(db: Connection, match: int, people: Collection[Person], whole: bool = True) -> None:
    """Who appears in a match. Unless that is the `whole` list, the match will be read for more."""
    db.executemany(
        "INSERT INTO appearances SELECT ?1, (SELECT id FROM players WHERE id = ?2), ?3"
        " FROM matches WHERE id = ?1"
        " AND NOT EXISTS (SELECT 1 FROM appearances WHERE match = ?1 AND name = ?3)",
        [(match, *person) for person in people],
    )
    if not whole:
        db.execute("INSERT INTO unread_matches VALUES (?)", (match,))


def note_read(
    db: Connection, match: int, people: Collection[Person], names: dict[str, str]
) -> None:
    """
    What a match was found to hold. `names` came without ids, and each has its folded form. One that
    was nobody's, or was taken only after the match, is a deleted player's.
    """
    query = (
        "SELECT coalesce(max(id), 0) FROM players WHERE folded_name = ?"
        " AND created_at <= (SELECT finished_at FROM matches WHERE id = ?)"
    )
    found = [(db.execute(query, (key, match)).fetchone()[0], name) for name, key in names.items()]
    note(db, match, [*people, *found])
    db.execute("DELETE FROM unread_matches WHERE match = ?", (match,))


def next_match(db: Connection) -> int | None:
    row = db.execute(
        "SELECT match FROM appearances WHERE player IS NULL"
        " UNION ALL SELECT match FROM unread_matches LIMIT 1"
    ).fetchone()
    return int(row[0]) if row else None


def is_due(db: Connection, match: int) -> bool:
    return bool(_names(db, match)) or _is_unread(db, match)


def job(db: Connection, match: int) -> Job | None:
    if not is_due(db, match):
        return None
    game, log, recording = db.execute(
        "SELECT game, (SELECT log FROM match_logs WHERE match = id),"
        " (SELECT file FROM recordings WHERE match = id) FROM matches WHERE id = ?",
        (match,),
    ).fetchone()
    teams = {team for (team,) in db.execute("SELECT team FROM scores WHERE match = ?", (match,))}
    return Job(match, game, teams, _names(db, match), _is_unread(db, match), log, recording)


def finish_job(db: Connection, done: Job) -> None:
    """Its log and its recording are now without its names. With no recording, none is kept."""
    match, file = done.match, done.recording
    db.execute("UPDATE match_logs SET log = ? WHERE match = ?", (done.log, match))
    if file:
        query = "UPDATE recordings SET bytes = ?, file = ? WHERE match = ?"
        db.execute(query, (len(file), file, match))
    else:
        db.execute("DELETE FROM recordings WHERE match = ?", (match,))
    db.executemany(
        "DELETE FROM appearances WHERE match = ? AND +player IS NULL AND name = ?",
        [(match, name) for name in done.names],
    )


def deletions(db: Connection) -> list[int]:
    return [player for (player,) in db.execute("SELECT player FROM deletions ORDER BY player")]


def finish_deletions(db: Connection, players: list[int]) -> None:
    db.executemany("DELETE FROM deletions WHERE player = ?", zip(players))


def deleted_among(db: Connection, people: Collection[Person]) -> set[Person]:
    query = "SELECT 1 FROM players WHERE id = ?"
    return {person for person in people if not db.execute(query, person[:1]).fetchone()}


def checkpointed_rooms(db: Connection, waiting_only: bool) -> list[int]:
    table = "waiting_checkpoints" if waiting_only else "checkpoints"
    return [room for (room,) in db.execute(f"SELECT room FROM {table} ORDER BY room")]


def replace_checkpoint(db: Connection, old: Checkpoint, new: Checkpoint) -> bool:
    """False if it has moved meanwhile."""
    if checkpoints.load(db, room := old.room) != [old]:
        return False
    steps = [(room, step) for step in new.steps]
    SaveCheckpoints([], [(room, new.snapshot)], steps, [(room, 0, new.recording)]).apply(db)
    return True


def drop_old_copies(db: Connection) -> bool:
    """False if a reader, such as a backup, still needs them."""
    return db.drop_old_copies()


def _names(db: Connection, match: int) -> set[str]:
    # The plus keeps SQLite from reading every job instead.
    query = "SELECT name FROM appearances WHERE match = ? AND +player IS NULL"
    return {name for (name,) in db.execute(query, (match,))}


def _is_unread(db: Connection, match: int) -> bool:
    return bool(db.execute("SELECT 1 FROM unread_matches WHERE match = ?", (match,)).fetchone())
