"""The kinds of write that nobody waits for."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Self

from storage import achievements, bans, boards, built, players, rooms, teams
from storage.bans import Ban
from storage.batches import Write
from storage.connection import Connection


class SaveProfile(Write, kind="profile"):
    """The profile is JSON."""

    player: int
    game: str
    profile: str

    @property
    def subject(self) -> Hashable:
        return self.player, self.game

    @property
    def size(self) -> int:
        return super().size + len(self.profile)

    def apply(self, db: Connection) -> None:
        players.save_profile(db, self.player, self.game, self.profile)


class SetBlock(Write, kind="block"):
    player: int
    other: int
    blocked: bool

    @property
    def subject(self) -> Hashable:
        return self.player, self.other

    def apply(self, db: Connection) -> None:
        players.set_block(db, self.player, self.other, self.blocked)


class DeletePlayer(Write, kind="deletion"):
    player: int

    @property
    def subject(self) -> Hashable:
        return self.player

    def apply(self, db: Connection) -> None:
        players.delete(db, self.player)


class Advance(Write, kind="achievement"):
    """Its answer is the progress before and after."""

    player: int
    game: str
    name: str
    steps: int = 1

    @property
    def subject(self) -> Hashable:
        return self.player, self.game, self.name

    def following(self, earlier: Self) -> Self:
        return replace(self, steps=earlier.steps + self.steps)

    def apply(self, db: Connection) -> int | None:
        return achievements.advance(db, self.player, self.game, self.name, self.steps) or None

    def answer(self, db: Connection, number: int) -> tuple[int, int]:
        return number - self.steps, number


class SetCounter(Write, kind="counter"):
    room: int
    name: str
    value: int

    @property
    def subject(self) -> Hashable:
        return self.room, self.name

    def apply(self, db: Connection) -> None:
        rooms.set_counter(db, self.room, self.name, self.value)


class PostToBoard(Write, kind="board"):
    game: str
    board: str
    player: int
    value: int
    at: float

    @property
    def subject(self) -> Hashable:
        return self.game, self.board, self.player

    def following(self, earlier: Self) -> Self:
        return earlier

    def apply(self, db: Connection) -> int:
        boards.post(db, self.game, self.board, self.player, self.value, self.at)
        return self.value


class SetTeam(Write, kind="team"):
    """With no `key`, the player has no team."""

    player: int
    key: str = ""
    game: str = ""
    place: int = 0

    @property
    def subject(self) -> Hashable:
        return self.player

    def apply(self, db: Connection) -> None:
        if self.key:
            teams.join(db, self.player, self.key, self.game, self.place)
        else:
            teams.leave(db, self.player)


class SetBan(Write, kind="ban"):
    ban: Ban
    holds: bool

    @property
    def subject(self) -> Hashable:
        return self.ban.player or self.ban.target

    def apply(self, db: Connection) -> None:
        (bans.add if self.holds else bans.remove)(db, self.ban)


class SaveBlueprint(Write, kind="blueprint"):
    """The blueprint is JSON."""

    room: int
    name: str
    blueprint: str
    at: float

    @property
    def subject(self) -> Hashable:
        return self.room

    @property
    def size(self) -> int:
        return super().size + len(self.blueprint)

    def apply(self, db: Connection) -> None:
        built.save_blueprint(db, self.room, self.name, self.blueprint.encode(), self.at)
