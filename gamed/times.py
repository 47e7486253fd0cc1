"""Unix times as text, in UTC."""

from datetime import UTC, datetime


def utc_minute(at: float) -> str:
    """For people."""
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M} UTC"


def iso_second(at: float) -> str:
    """For programs."""
    return datetime.fromtimestamp(at, UTC).isoformat("T", "seconds")
