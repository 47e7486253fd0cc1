"""Pieces of SQL that several subjects need."""

from collections.abc import Sized


def marks(values: Sized) -> str:
    """What follows IN, with a parameter for each. PostgreSQL takes no empty list."""
    return f"({', '.join('?' * len(values)) or 'NULL'})"


def replacing(key: str, columns: str) -> str:
    """The end of an INSERT: a row that already has that key takes the new values of the columns."""
    changes = ", ".join(f"{column} = excluded.{column}" for column in columns.split(", "))
    return f" ON CONFLICT ({key}) DO UPDATE SET {changes}"
