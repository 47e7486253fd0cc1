"""Room files: a floor plan, a door and furniture, in TOML."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, field_validator

from gamed.games.plaza.rules import figure
from gamed.games.plaza.rules.floor import HEIGHTS, NO_TILE, Floor
from gamed.games.plaza.rules.furniture import KINDS, Item
from gamed.games.plaza.rules.geometry import Tile
from gamed.games.plaza.rules.kits import GATE
from gamed.games.plaza.rules.plaza import PlazaState
from gamed.games.plaza.rules.wired import SCORE_TRIGGER
from gamed.games.plaza.rules.world import WorldState
from gamed.games.plaza.settings import PlazaSettings
from gamed.text import checked_name, folded
from gamed.validation import Model, read_toml, validate
from protocols.refusal import Refusal

BUILT_IN = Path(__file__).parent / "rooms"
NAME_CHARACTERS = 40

_Whole = Annotated[int, Field(ge=0, strict=True)]
_Place = tuple[_Whole, _Whole]


def _checked_by(check: Any, *arguments: object) -> AfterValidator:
    def validator(value: str) -> object:
        try:
            return check(value, *arguments)
        except Refusal as refusal:
            raise ValueError(refusal.detail) from None

    return AfterValidator(validator)


class ItemEntry(Model):
    kind: str
    at: _Place
    to: _Place | None = None
    rotation: Literal[0, 2, 4, 6] = 0
    kit: Annotated[str, _checked_by(figure.checked)] = ""
    score: Annotated[_Whole, Field(le=65_535)] = 0

    @field_validator("kind")
    @classmethod
    def _known(cls, typed: str) -> str:
        if (kind := typed.strip().lower()) not in KINDS:
            raise ValueError(f"there is no kind of furniture called {typed!r:.40}")
        return kind

    def copies(self) -> Iterator[Item]:
        """One item, or as many as fill the rectangle from `at` to `to`. None has an id yet."""
        for key, kind in (("kit", GATE), ("score", SCORE_TRIGGER)):
            if bool(getattr(self, key)) != (self.kind == kind):
                raise Refusal("bad_item", f"a {kind} needs `{key}`, and nothing else takes it")
        left, top = self.at
        corner = Item(0, self.kind, Tile(left, top), self.rotation).tiles[-1]
        across, down = corner.x - left + 1, corner.y - top + 1
        right, bottom = self.to or corner
        if right < left or bottom < top:
            raise Refusal("bad_item", "`to` must not lie before `at`")
        if (right - left + 1) % across or (bottom - top + 1) % down:
            raise Refusal("bad_item", f"items of {across} x {down} do not fill `at` to `to` evenly")
        for y in range(top, bottom + 1, down):
            for x in range(left, right + 1, across):
                yield Item(0, self.kind, Tile(x, y), self.rotation, kit=self.kit, score=self.score)


class RoomFile(Model):
    name: Annotated[str, _checked_by(checked_name, NAME_CHARACTERS)]
    plan: str
    door: _Place
    bots: _Whole = 0
    rights: tuple[str, ...] = ()
    items: tuple[ItemEntry, ...] = ()

    @field_validator("plan")
    @classmethod
    def _tidy(cls, typed: str) -> str:
        rows = typed.lower().split()
        if len(rows) != sum(1 for line in typed.splitlines() if line.strip()):
            raise ValueError("a row has a space in it; write x where there is no tile")
        for y, row in enumerate(rows):
            if len(row) != len(rows[0]):
                raise ValueError(f"the row at y = {y} has {len(row)} tiles, not {len(rows[0])}")
            for x, character in enumerate(row):
                if character not in HEIGHTS + NO_TILE:
                    raise ValueError(f"{character!r} at [{x}, {y}] is not x, 0-9 or a-w")
        if not rows:
            raise ValueError("it has no tiles")
        return "\n".join(rows)


def room_files(data: Path) -> dict[str, Path]:
    """By name: the built-in rooms, then the operator's, which may replace them."""
    paths = [*sorted(BUILT_IN.iterdir()), *sorted((data / "rooms").glob("[!.]*"))]
    return {path.stem.lower(): path for path in paths if path.suffix.lower() == ".toml"}


def read_room(path: Path, settings: PlazaSettings) -> tuple[RoomFile, PlazaState]:
    """The file, and a new room made from it. A refusal names the file and the cause."""
    file = validate(RoomFile, read_toml(path), path)
    try:
        return file, _furnish(file, settings)
    except Refusal as refusal:
        raise Refusal(refusal.reason, f"{path}: {refusal.detail}") from None


def _furnish(file: RoomFile, settings: PlazaSettings) -> PlazaState:
    plan, door = file.plan.split(), Tile(*file.door)
    if max(len(plan), len(plan[0])) > (side := settings.room_side_tiles):
        size = f"{len(plan[0])} x {len(plan)}"
        raise Refusal("room_side_tiles", f"plan: it is {size}, and room_side_tiles is {side}")
    if file.bots > settings.room_players:
        raise Refusal("room_players", f"bots: room_players is {settings.room_players}")
    floor = Floor(plan)
    items: dict[int, Item] = {}
    # Balls go last, to lie on top wherever they are listed.
    entries = sorted(enumerate(file.items, 1), key=lambda pair: KINDS[pair[1].kind].loose)
    for number, entry in entries:
        try:
            for item in entry.copies():
                if len(items) == settings.room_items:
                    raise Refusal("room_items", f"room_items is {settings.room_items}")
                item.id, item.z = len(items) + 1, floor.resting_height(item)
                items[item.id] = item
                floor.add(item)
        except Refusal as refusal:
            place = f"items[{number}] ({entry.kind})"
            raise Refusal(refusal.reason, f"{place}: {refusal.detail}") from None
    if not floor.walkable(door):
        raise Refusal("bad_door", f"door: nobody can stand at {list(door)}")
    return PlazaState(file.name, WorldState(plan, door, items), [*map(folded, file.rights)])
