"""Pieces of SQL that several subjects need."""


def replacing(key: str, columns: str) -> str:
    """The end of an INSERT: a row that already has that key takes the new values of the columns."""
    changes = ", ".join(f"{column} = excluded.{column}" for column in columns.split(", "))
    return f" ON CONFLICT ({key}) DO UPDATE SET {changes}"
