"""What bans and mutes share: an end and a reason, and whom they reach through a device."""

from typing import Protocol

from gamed.times import utc_minute

DEVICES = 10  # The most that one of them follows.


class Term(Protocol):
    """A ban or a mute."""

    @property
    def until(self) -> float | None: ...

    @property
    def reason(self) -> str: ...


class Person(Protocol):
    """A player, logged in or stored."""

    @property
    def id(self) -> int: ...

    @property
    def password(self) -> str | None: ...

    @property
    def role(self) -> int: ...


def is_guest(person: Person | None) -> bool:
    """Only guests answer for their device, since a family shares one. None is a guest to be."""
    return person is None or not (person.password or person.role)


def joined(devices: tuple[str, ...], *more: str) -> tuple[str, ...]:
    return (*dict.fromkeys(filter(None, devices + more)),)[:DEVICES]


def holds(term: Term, now: float) -> bool:
    return term.until is None or term.until > now


def expiry(term: Term) -> str | None:
    return utc_minute(term.until) if term.until else None


def explained(what: str, term: Term) -> str:
    until = f" until {expiry(term)}" if term.until else ""
    return f"{what}{until}. {term.reason}".strip()
