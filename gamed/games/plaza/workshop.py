"""What builders ask for, as changes to the room: with undo, and at a pace that it can bear."""

from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import asdict
from itertools import islice, product

from pydantic import TypeAdapter

from gamed.games.plaza import workshop_messages as messages
from gamed.games.plaza.room_messages import ChooseTheme
from gamed.games.plaza.rules import figure
from gamed.games.plaza.rules.editor import Editor, Undo
from gamed.games.plaza.rules.furniture import Item, known_kind
from gamed.games.plaza.rules.geometry import Tile
from gamed.games.plaza.rules.kits import FIRST_KIT, GATE
from gamed.games.plaza.rules.plaza import PlazaState
from gamed.games.plaza.rules.themes import known_theme
from gamed.games.plaza.rules.wired.checks import CATALOGUE, checked_rule
from gamed.games.plaza.rules.wired.rule import Rule
from gamed.games.plaza.rules.world import World
from gamed.games.plaza.settings import PlazaSettings
from protocols.refusal import Refusal
from protocols.vocabulary import Command

UNDO_DEPTH = 50
ITEMS_AT_ONCE = 256
MOST_BOTS = 8

# A change goes out at once, to everyone, so a room takes only so many between two ticks.
ALLOWANCE = 500
_EDIT_COST = 30  # Besides the items that it changes.
_PAINT_COST = 200
_ITEMS_SHOWN_FOR_ONE = 8  # A change of set-up sends the whole room again.

_RULE, _SENT_RULE = TypeAdapter(Rule), TypeAdapter(messages.Rule)
_BEHAVIOURS = [
    messages.Behaviour(
        kind.name,
        kind.title,
        messages.Role(kind.role),
        kind.takes_items,
        kind.text,
        messages.Number(*kind.number) if kind.number else None,
        list(kind.choices),
    )
    for kind in CATALOGUE
]


class Workshop:
    """What can be undone is no part of the room's state, and does not outlive a restart."""

    def __init__(
        self,
        world: World,
        state: PlazaState,
        settings: PlazaSettings,
        check_words: Callable[[str], None],
    ) -> None:
        self._world = world
        self._state = state
        self._settings = settings
        self._check_words = check_words
        self._undos: defaultdict[int, deque[tuple[Undo, int]]] = defaultdict(
            lambda: deque(maxlen=UNDO_DEPTH)
        )
        self._spent = 0

    def tick(self) -> None:
        self._spent = 0

    def forget(self, seat: int) -> None:
        self._undos.pop(seat, None)

    def undoable(self, seat: int) -> int:
        return len(self._undos[seat])

    def view(self, seat: int) -> messages.Workshop:
        settings, state = self._settings, self._state
        return messages.Workshop(
            settings.room_side_tiles,
            settings.room_items,
            _BEHAVIOURS,
            self.undoable(seat),
            state.bots,
            state.anyone_starts,
        )

    def inspect(self, item: int) -> messages.Wiring:
        if (rule := self._editor.rule_of(item)) is None:
            return messages.Wiring(item, None)
        sent = asdict(rule)
        for step in (sent["trigger"], *sent["conditions"], *sent["effects"]):
            step["items"] = [number for number in step["items"] if number in self._world.items]
        return messages.Wiring(item, _SENT_RULE.validate_python(sent))

    def edit(self, seat: int, command: Command) -> messages.Edited:
        if self._spent >= ALLOWANCE:
            raise Refusal("edits_per_tick", "The room is being changed too fast.")
        self._spent += _EDIT_COST
        undos = self._undos[seat]
        try:
            match command:
                case messages.Undo():
                    self._undo(undos)
                case messages.SetUp(bots, anyone_starts):
                    check_bots(bots, self._settings)
                    self._spent += _EDIT_COST * abs(bots - self._state.bots)
                    self._spent += len(self._world.items) // _ITEMS_SHOWN_FOR_ONE
                    self._state.bots, self._state.anyone_starts = bots, anyone_starts
                case ChooseTheme(name):
                    self._spent += _PAINT_COST
                    self._state.theme = known_theme(name)
                case _:
                    before = self._spent
                    undos.append((self._change(command), self._spent - before))
        except Refusal as refusal:
            sentence = refusal.detail[0].upper() + refusal.detail[1:].removesuffix(".") + "."
            raise Refusal(refusal.reason, sentence) from None
        return messages.Edited(len(undos))

    @property
    def _editor(self) -> Editor:
        return Editor(self._world, self._settings.room_side_tiles, self._settings.room_items)

    def _change(self, command: Command) -> Undo:
        editor = self._editor
        match command:
            case messages.Place(typed, x, y, to_x, to_y, rotation):
                kind = known_kind(typed)
                first = Item(0, kind, Tile(x, y), _facing(rotation), kit=FIRST_KIT * (kind == GATE))
                items = list(islice(first.copies(Tile(to_x, to_y)), ITEMS_AT_ONCE + 1))
                self._count(len(items))
                return editor.place(items)
            case messages.Remove(ids):
                self._count(len(ids))
                return editor.remove(ids)
            case messages.Shift(item, x, y, rotation):
                return editor.shift(item, Tile(x, y), _facing(rotation))
            case messages.Paint(x, y, to_x, to_y, tile):
                self._spent += _PAINT_COST
                editor.check_within(Tile(to_x, to_y))
                places = product(range(x, to_x + 1), range(y, to_y + 1))
                return editor.paint({Tile(*place): tile.lower() for place in places})
            case messages.MoveDoor(x, y):
                return editor.move_door(Tile(x, y))
            case messages.SetKit(item, typed):
                return editor.set_kit(item, figure.checked(typed))
            case messages.Wire(item, sent):
                rule = checked_rule(_RULE.validate_python(asdict(sent))) if sent else None
                for step in rule.steps if rule else ():
                    for target in step.items:
                        self._world.item(target)
                for step in rule.effects if rule else ():
                    self._check_words(step.text)
                return editor.wire(item, rule)
        raise TypeError(f"{command} is no edit")

    def _count(self, items: int) -> None:
        self._spent += min(items, ITEMS_AT_ONCE)
        if items > ITEMS_AT_ONCE:
            raise Refusal("items_at_once", f"one change takes {ITEMS_AT_ONCE} items at most")

    def _undo(self, undos: deque[tuple[Undo, int]]) -> None:
        """One that later changes have made impossible is dropped, or it would bar all the rest."""
        if not undos:
            raise Refusal("nothing_to_undo", "there is nothing to undo")
        undo, cost = undos.pop()
        self._spent += cost
        try:
            undo()
        except Refusal as refusal:
            if refusal.reason == "occupied":
                undos.append((undo, cost))
                raise
            raise Refusal("cannot_undo", f"that cannot be undone now: {refusal.detail}") from None


def check_bots(bots: int, settings: PlazaSettings) -> None:
    if bots > (most := min(MOST_BOTS, settings.room_players)):
        raise Refusal("bad_value", f"a built room has {most} bots at most")


def _facing(rotation: int) -> int:
    if rotation not in (0, 2, 4, 6):
        raise Refusal("bad_value", "a rotation is 0, 2, 4 or 6")
    return rotation
