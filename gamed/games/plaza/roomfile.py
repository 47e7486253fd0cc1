"""Room files: a floor plan, a door, furniture and rules, in TOML. This is the reading of them."""

import pickle
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from random import Random
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, field_validator

from gamed.games.plaza.rules import figure
from gamed.games.plaza.rules.editor import Editor
from gamed.games.plaza.rules.floor import HEIGHTS, NO_TILE
from gamed.games.plaza.rules.furniture import KINDS, Item, known_kind
from gamed.games.plaza.rules.geometry import Tile
from gamed.games.plaza.rules.kits import GATE
from gamed.games.plaza.rules.plaza import PlazaState
from gamed.games.plaza.rules.themes import PARK, known_theme
from gamed.games.plaza.rules.timer import Countdown
from gamed.games.plaza.rules.wired.behaviour import BEHAVIOURS
from gamed.games.plaza.rules.wired.checks import RULE_ITEMS, checked_rule
from gamed.games.plaza.rules.wired.rule import BOX, Rule, Step
from gamed.games.plaza.rules.world import World, WorldState
from gamed.games.plaza.settings import PlazaSettings
from gamed.text import ROOM_NAME_CHARACTERS, checked_name, folded
from gamed.validation import FILE_BYTES, Model, checked_by, parse_toml, read_file, validate
from protocols.refusal import Refusal

BUILT_IN = Path(__file__).parent / "rooms"
TEMPLATES = Path(__file__).parent / "templates"
FORMAT = 1

_LISTED = ("stadium", "tag", "banzai", "freeze", "race", "cup", "cafe")  # In the lobby's order.

# The most that an export spends on each item, and on all else: rules, kits, rights and the plan.
_ITEM_BYTES, _OTHER_BYTES = 100, 1_500_000

_Whole = Annotated[int, Field(ge=0, strict=True)]
_Place = tuple[_Whole, _Whole]
_Flag = Annotated[bool, Field(strict=True)]
_Label = Annotated[str, Field(max_length=40), AfterValidator(folded)]


class StepEntry(Model):
    kind: str
    items: Annotated[tuple[_Label, ...], Field(max_length=RULE_ITEMS)] = ()
    text: str = ""
    number: Annotated[int, Field(strict=True)] | None = None
    choice: str = ""
    negated: _Flag = False
    delay_ticks: _Whole = 0

    def step(self, labelled: Mapping[str, list[int]]) -> Step:
        if unknown := [label for label in self.items if label not in labelled]:
            raise Refusal("bad_rule", f"no item has the label {unknown[0]!r}")
        items = [item for label in dict.fromkeys(self.items) for item in labelled[label]]
        kind = BEHAVIOURS.get(self.kind.strip().lower())
        default = kind.number.default if kind and kind.number else 0
        number = default if self.number is None else self.number
        return Step(
            self.kind, items, self.text, number, self.choice, self.negated, self.delay_ticks
        )


class ItemEntry(Model):
    kind: Annotated[str, checked_by(known_kind)]
    at: _Place
    to: _Place | None = None
    rotation: Literal[0, 2, 4, 6] = 0
    state: _Whole = 0
    label: _Label = ""
    kit: Annotated[str, checked_by(figure.checked)] = ""
    when: StepEntry | None = None
    provided: tuple[StepEntry, ...] = ()
    then: tuple[StepEntry, ...] = ()

    def copies(self) -> Iterator[Item]:
        """One item, or as many as fill the rectangle from `at` to `to`. None has an id yet."""
        if bool(self.kit) != (self.kind == GATE):
            raise Refusal("bad_item", f"a {GATE} needs `kit`, and nothing else takes it")
        if (self.when or self.provided or self.then) and not (self.when and self.kind == BOX):
            raise Refusal("bad_rule", f"a rule needs `when`, and only a {BOX} takes one")
        if self.state >= (states := max(1, KINDS[self.kind].states)):
            raise Refusal("bad_item", f"its `state` is {states - 1} at most")
        first = Item(0, self.kind, Tile(*self.at), self.rotation, state=self.state, kit=self.kit)
        return first.copies(Tile(*self.to) if self.to else first.tiles[-1])

    def rule(self, labelled: Mapping[str, list[int]]) -> Rule | None:
        if self.when is None:
            return None
        conditions, effects = ([s.step(labelled) for s in ss] for ss in (self.provided, self.then))
        return checked_rule(Rule(self.when.step(labelled), conditions, effects))


class RoomFile(Model):
    format: Literal[1] = 1
    name: Annotated[str, checked_by(checked_name, ROOM_NAME_CHARACTERS)]
    theme: Annotated[str, checked_by(known_theme)] = PARK
    plan: str
    door: _Place
    seconds: Annotated[_Whole, Field(ge=1, le=3600)] = 120
    bots: _Whole = 0
    anyone_starts: _Flag = False
    rights: Annotated[tuple[Annotated[str, Field(max_length=100)], ...], Field(max_length=100)] = ()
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
    """The standing rooms by name: those built in, then the operator's, which may replace them."""
    return {name: BUILT_IN / f"{name}.toml" for name in _LISTED} | _files_in(data / "rooms")


def layouts(data: Path) -> dict[str, Path]:
    """What a room can start as. The lobby suggests the first that is no standing room."""
    standing = room_files(data)
    return standing | {"empty": TEMPLATES / "empty.toml"} | _files_in(TEMPLATES) | standing


def file_bytes(settings: PlazaSettings) -> int:
    """The most that a room file may hold, which is enough for any room within those limits."""
    return max(FILE_BYTES, _OTHER_BYTES + _ITEM_BYTES * settings.room_items)


def read_room(path: Path, settings: PlazaSettings) -> PlazaState:
    limits = settings.room_side_tiles, settings.room_items, settings.room_players
    content = read_file(path, file_bytes(settings))
    state: PlazaState = pickle.loads(_furnished(content, path, *limits))
    return state


@lru_cache(maxsize=32)
def _furnished(content: bytes, path: Path, side: int, items: int, players: int) -> bytes:
    """Any player can open a layout, and copying a room is far quicker than checking it again."""
    settings = PlazaSettings(room_side_tiles=side, room_items=items, room_players=players)
    return pickle.dumps(parse_room(content, str(path), settings))


def parse_room(content: bytes, name: str, settings: PlazaSettings) -> PlazaState:
    return furnish(parse_toml(content, name, file_bytes(settings)), name, settings)


def furnish(table: object, source: object, settings: PlazaSettings) -> PlazaState:
    """A new room from a file's table. A refusal names the source, the place and the cause."""
    file = validate(RoomFile, table, source)
    with _at(source):
        if file.bots > settings.room_players:
            raise Refusal("room_players", f"bots: room_players is {settings.room_players}")
        world = World(WorldState(file.plan.split(), Tile(*file.door), {}), Random(0))
        editor = Editor(world, settings.room_side_tiles, settings.room_items)
        with _at("plan"):
            editor.check_within(Tile(len(world.state.plan[0]) - 1, len(world.state.plan) - 1))
        with _at("door"):
            editor.move_door(world.state.door)
        _place_items(file, world, editor)
    rights, countdown = [*file.rights], Countdown(file.seconds)
    return PlazaState(
        file.name,
        world.state,
        rights,
        file.anyone_starts,
        file.bots,
        countdown=countdown,
        theme=file.theme,
    )


def _place_items(file: RoomFile, world: World, editor: Editor) -> None:
    labelled: defaultdict[str, list[int]] = defaultdict(list)
    boxes: list[tuple[str, ItemEntry, Item]] = []
    for number, entry in enumerate(file.items, 1):
        with _at(place := f"items[{number}] ({entry.kind})"):
            for item in entry.copies():
                editor.place([item])
                labelled[entry.label].append(item.id)
                boxes += [(place, entry, item)] * bool(entry.when)
    labelled.pop("", None)
    for place, entry, box in boxes:
        with _at(place):
            box.rule = entry.rule(labelled)


def _files_in(folder: Path) -> dict[str, Path]:
    paths = sorted(folder.glob("[!.]*"))
    return {path.stem.lower(): path for path in paths if path.suffix.lower() == ".toml"}


@contextmanager
def _at(place: object) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(refusal.reason, f"{place}: {refusal.detail}") from None
