"""The players who have a role."""

from storage.connection import Connection


def load(db: Connection) -> list[tuple[int, str, int]]:
    """The id, name and role of each."""
    return db.execute(
        "SELECT id, name, role FROM players WHERE unlikely(role) ORDER BY role, id"
    ).fetchall()


def set_role(db: Connection, player: int, was: int, role: int) -> str | None:
    """Gives their name, or None if they are gone or their role is no longer what it `was`."""
    query = "UPDATE players SET role = ? WHERE id = ? AND role = ? RETURNING name"
    row = db.execute(query, (role, player, was)).fetchone()
    return str(row[0]) if row else None
