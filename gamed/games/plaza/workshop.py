"""What builders ask for, as changes to the room: with undo, and at a pace that it can bear."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from functools import partial
from itertools import islice, product

from pydantic import TypeAdapter

from gamed.games.plaza import workshop_messages as messages
from gamed.games.plaza.history import History
from gamed.games.plaza.room_messages import ChooseTheme
from gamed.games.plaza.rules import figure
from gamed.games.plaza.rules.copies import at_rest, bottom_up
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
from protocols.vocabulary import Command, Event

ITEMS_AT_ONCE = 256
RULES_AT_ONCE = 40
MOST_BOTS = 8

# A change goes out at once, to everyone, so a room takes only so many between two ticks.
ALLOWANCE = 500
_EDIT_COST = 30  # Besides the items that it changes.
_PAINT_COST = 200
_RULE_COST = 10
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


@dataclass
class _Desk:
    """What is kept for one builder."""

    history: History = field(default_factory=History)
    copied: list[Item] = field(default_factory=list)
    inspected: tuple[int, Rule | None] = (0, None)


class Workshop:
    """What can be undone or pasted is no part of the room's state, and ends with a restart."""

    def __init__(
        self,
        world: World,
        state: PlazaState,
        settings: PlazaSettings,
        check_text: Callable[[int, str], None],
    ) -> None:
        self._world = world
        self._state = state
        self._settings = settings
        self._check_text = check_text
        self._desks = defaultdict[int, _Desk](_Desk)
        self._spent = 0

    def tick(self) -> None:
        self._spent = 0

    def forget(self, seat: int) -> None:
        self._desks.pop(seat, None)

    def undoable(self, seat: int) -> int:
        return len(self._desks[seat].history.done)

    def redoable(self, seat: int) -> int:
        return len(self._desks[seat].history.undone)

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

    def inspect(self, seat: int, item: int) -> messages.Wiring:
        rule = self._editor(seat).rule_of(item)
        self._desks[seat].inspected = item, rule
        if rule is None:
            return messages.Wiring(item, None)
        sent = asdict(rule)
        for step in (sent["trigger"], *sent["conditions"], *sent["effects"]):
            step["items"] = [number for number in step["items"] if number in self._world.items]
        return messages.Wiring(item, _SENT_RULE.validate_python(sent))

    def edit(self, seat: int, command: Command) -> list[Event]:
        """Gives the answers for that builder."""
        if self._spent >= ALLOWANCE:
            raise Refusal("edits_per_tick", "The room is being changed too fast.")
        self._spent += _EDIT_COST
        try:
            answers = self._obey(self._desks[seat], self._editor(seat), command)
        except Refusal as refusal:
            sentence = refusal.detail[0].upper() + refusal.detail[1:].removesuffix(".") + "."
            raise Refusal(refusal.reason, sentence) from None
        redoable, undoable = self.redoable(seat), self.undoable(seat)
        return [*answers, messages.Redoable(redoable), messages.Edited(undoable)]

    def _editor(self, seat: int) -> Editor:
        limits = self._settings.room_side_tiles, self._settings.room_items
        return Editor(self._world, *limits, self._state.balls, partial(self._check_text, seat))

    def _obey(self, desk: _Desk, editor: Editor, command: Command) -> list[Event]:
        history, before = desk.history, self._spent
        match command:
            case messages.Undo():
                self._spent += history.done[-1].cost if history.done else 0
                history.undo()
            case messages.Redo():
                self._spent += history.undone[-1].cost if history.undone else 0
                history.redo()
            case messages.SetUp(bots, anyone_starts):
                check_bots(bots, self._settings)
                self._spent += _EDIT_COST * abs(bots - self._state.bots)
                self._spent += len(self._world.items) // _ITEMS_SHOWN_FOR_ONE
                self._state.bots, self._state.anyone_starts = bots, anyone_starts
            case ChooseTheme(name):
                self._spent += _PAINT_COST
                self._state.theme = known_theme(name)
            case messages.Copy(ids):
                desk.copied = [*map(at_rest, bottom_up(self._group(ids)))]
            case messages.Paste(x, y):
                if not desk.copied:
                    raise Refusal("nothing_copied", "there is nothing to paste; copy it again")
                self._count(desk.copied)
                undo, pasted = editor.paste(desk.copied, Tile(x, y))
                history.record(undo, self._spent - before)
                return [messages.Pasted(pasted)]
            case messages.Cover():
                if missing := [*filter(self._fills_gap, self._filling(command))]:
                    history.record(editor.place(missing), self._spent - before)
            case _:
                history.record(self._change(desk, editor, command), self._spent - before)
        return []

    def _change(self, desk: _Desk, editor: Editor, command: Command) -> Undo:
        match command:
            case messages.Place():
                return editor.place(self._filling(command))
            case messages.Remove(ids):
                self._count([*map(self._world.item, ids[: ITEMS_AT_ONCE + 1])])
                return editor.remove(ids)
            case messages.Shift(item, x, y, rotation):
                return editor.shift(item, Tile(x, y), _facing(rotation))
            case messages.Move(ids, x, y):
                return editor.move([item.id for item in self._group(ids)], Tile(x, y))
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
                return editor.wire(item, self._rule(sent))
            case messages.Rewire(item, sent):
                box, seen = desk.inspected
                return editor.rewire(item, seen if box == item else None, self._rule(sent))
        raise TypeError(f"{command} is no edit")

    def _filling(self, area: messages.Place | messages.Cover) -> list[Item]:
        kind, corner = known_kind(area.kind), Tile(area.x, area.y)
        first = Item(0, kind, corner, _facing(area.rotation), kit=FIRST_KIT * (kind == GATE))
        items = list(islice(first.copies(Tile(area.to_x, area.to_y)), ITEMS_AT_ONCE + 1))
        self._count(items)
        return items

    def _fills_gap(self, item: Item) -> bool:
        """Whether it fits, where there is none of its kind yet."""
        world = self._world
        under = (other for tile in item.tiles for other in world.floor.stack(tile))
        return all(other.kind != item.kind for other in under) and world.has_space(item)

    def _group(self, ids: Sequence[int]) -> list[Item]:
        """The items that are to be moved or copied together."""
        items = [*map(self._world.item, dict.fromkeys(ids))]
        self._count(items)
        if not items:
            raise Refusal("no_item", "name at least one item")
        if sum(1 for item in items if item.rule) > RULES_AT_ONCE:
            raise Refusal("items_at_once", f"one change takes {RULES_AT_ONCE} rules at most")
        return items

    def _rule(self, sent: messages.Rule | None) -> Rule | None:
        rule = checked_rule(_RULE.validate_python(asdict(sent))) if sent else None
        for step in rule.steps if rule else ():
            for target in step.items:
                self._world.item(target)
        return rule

    def _count(self, items: Sequence[Item]) -> None:
        self._spent += sum(_RULE_COST if item.rule else 1 for item in items[:ITEMS_AT_ONCE])
        if len(items) > ITEMS_AT_ONCE:
            raise Refusal("items_at_once", f"one change takes {ITEMS_AT_ONCE} items at most")


def check_bots(bots: int, settings: PlazaSettings) -> None:
    if bots > (most := min(MOST_BOTS, settings.room_players)):
        raise Refusal("bad_value", f"a built room has {most} bots at most")


def _facing(rotation: int) -> int:
    if rotation not in (0, 2, 4, 6):
        raise Refusal("bad_value", "a rotation is 0, 2, 4 or 6")
    return rotation
