"""A Habbo client's stay in one room."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from gamed.games.plaza import messages
from gamed.games.plaza.gesture_messages import Performing
from gamed.games.plaza.habbo import spelling
from gamed.games.plaza.habbo.crowd import Crowd
from gamed.games.plaza.habbo.furnishing import Furnishing, floor_packets
from gamed.games.plaza.habbo.sprites import Sprite
from gamed.games.plaza.messages import Phase
from gamed.games.plaza.mirror import Mirror, tile_of
from gamed.games.plaza.rules.furniture import Action
from protocols import messages as core
from protocols.building import Deed
from protocols.habbo import hotel
from protocols.habbo import room as packets
from protocols.lobby import Tell
from protocols.vocabulary import Command, Event

# A client draws a floor once, so a new one means entering again: when the builder has paused.
REPLAN_TICKS = 4

_GUEST_RIGHTS, _OWNER_RIGHTS = 1, 4
_COUNTER_BUTTONS = {1: Action.SUBTRACT, 3: Action.RESET}
_TIMER_RESET = 2


class Visit:
    """The room is followed from its first scene, but shown only once the client asks for it."""

    _room: Mirror

    def __init__(self, entered: core.Entered, user: int, sprites: Mapping[str, Sprite]) -> None:
        self.entered = entered
        self.owner = ""
        self.occupants: dict[int, core.Occupant] = {}
        self.shouting = False
        self._user = user
        self._whispered_to = ""
        self._yours = False
        self._invited = False
        self._crowd: Crowd | None = None
        self._furnishing = Furnishing(sprites)
        self._tick = 0
        self._reload_at: int | None = None

    @property
    def shown(self) -> bool:
        return self._crowd is not None

    def admit(self) -> Iterator[Event]:
        self._crowd, self._invited = None, True
        yield hotel.Admitted()
        yield hotel.Ready("gamed", self.entered.room)

    def contents(self) -> Iterator[Event]:
        """Once for each entry, since they may be large and entries are counted."""
        if self._invited:
            self._invited, self._reload_at = False, None
            self._crowd = Crowd(self._user, self.entered.seat)
            yield from floor_packets(self._room)
            yield self._furnishing.everything(self._room)
            yield packets.WallItems()
            yield from self._crowd.changes(self._room, self.occupants, tick=False)
            yield packets.EntryInfo(self.entered.room, self._yours)
            yield from self._rights()

    def use(self, number: int, param: int) -> Command | None:
        """What a click on that item means."""
        if not ((item := self._room.items.get(number)) and item.traits.actions):
            return None
        action, here = item.traits.actions[0], tile_of(self._room.poses[self.entered.seat])
        if action is Action.KICK and here.distance(item.tile) != 1:
            return messages.Walk(*item.tile)
        if action is Action.ADD:
            action = _COUNTER_BUTTONS.get(param, action)
        elif action is Action.START and param == _TIMER_RESET:
            action = Action.STEP
        elif action is Action.START and self._room.play.phase is Phase.RUNNING:
            action = Action.PAUSE
        return messages.Use(number, action)

    def tell(self, typed: str) -> Tell:
        """
        What a whisper means. Only a space parts its name from its words, and names have spaces too.
        After a whisper, Nitro starts the next with the first word of the same name.
        """
        typed = " ".join(typed.split())
        name, _, text = typed.partition(" ")
        if self._whispered_to and name == spelling.name(self._whispered_to).split()[0]:
            name = self._whispered_to
        here = {spelling.shown_name(occupant): occupant for occupant in self.occupants.values()}
        if shown := max((n for n in here if f"{typed} ".startswith(f"{n} ")), key=len, default=""):
            name, text = shown if here[shown].bot else here[shown].name, typed[len(shown) + 1 :]
        self._whispered_to = name
        return Tell(name, text)

    def whisper(self, text: str, seat: int = 0) -> Iterator[Event]:
        """For them alone, over that seat's head or else their own."""
        if self._crowd:
            yield packets.Whispered(seat or self.entered.seat, text, length=len(text))

    def seat_of(self, name: str) -> int:
        """That person's, or 0 if they have none here."""
        return next((s for s, o in self.occupants.items() if o.name == name and not o.bot), 0)

    def translate(self, event: Event) -> Iterator[Event]:
        match event:
            case messages.Scene():
                old, self._room = self._room if self._crowd else None, Mirror(event)
                replanned = bool(old and old.layout != event.layout)
                yield from self._show([*self._furnishing.ids, *self._room.items], replanned)
                yield from self._rights()
            case messages.Frame():
                self._room.apply(event)
                ticked, self._tick = event.tick != self._tick, event.tick
                changed = [*event.removed, *(item.id for item in event.items)]
                yield from self._show(changed, bool(event.layout), event.bursts, ticked)
            case Performing():
                self._room.perform(event)
                yield from self._show([], replanned=False)
            case core.Roster(occupants):
                self.occupants = {occupant.seat: occupant for occupant in occupants}
                yield from self._show([], replanned=False)
            case Deed():
                self.owner, self._yours = event.owner, event.yours
            case core.Said(seat, name, text, team) if team or seat not in self.occupants:
                yield from self.whisper(f"{name}: {text}")
            case core.Said(seat, _, text) if self._crowd:
                shouted = self.shouting and seat == self.entered.seat
                yield (packets.Shouted if shouted else packets.Said)(seat, text, length=len(text))
            case messages.Notice(text):
                yield from self.whisper(text)
            case messages.Result(winner, placings) if placings:
                yield from self.whisper(f"{winner.title()} wins!" if winner else "Time is up.")

    def _show(
        self,
        items: Iterable[int],
        replanned: bool,
        bursts: Sequence[messages.Burst] = (),
        ticked: bool = False,
    ) -> Iterator[Event]:
        if self._crowd is None:
            return
        if replanned:
            self._reload_at = self._tick + REPLAN_TICKS
        yield from self._furnishing.changes(self._room, items, bursts)
        yield from self._crowd.changes(self._room, self.occupants, ticked)
        if self._reload_at is not None and self._tick >= self._reload_at:
            self._reload_at = None
            yield hotel.GoTo(self.entered.room)

    def _rights(self) -> Iterator[Event]:
        level = (
            _OWNER_RIGHTS if self._yours else _GUEST_RIGHTS * (Action.STEP in self._room.actions)
        )
        if self._crowd and level != self._crowd.rights:
            self._crowd.rights = level
            yield packets.Rights(level) if level else packets.NoRights()
            yield from [packets.Ownership()] * self._yours
            yield self._crowd.own_status(self._room)
