"""Between the daemon and the rules: commands go in, and the rules' events come out as news."""

from pydantic import TypeAdapter

from gamed.game import Json, Logic
from gamed.games.plaza import messages
from gamed.games.plaza.achievements import ACHIEVEMENTS
from gamed.games.plaza.projection import Projection
from gamed.games.plaza.rules import events, figure
from gamed.games.plaza.rules.football import COUNTER
from gamed.games.plaza.rules.furniture import Action, Item
from gamed.games.plaza.rules.geometry import Tile
from gamed.games.plaza.rules.plaza import PlazaState, bring_to_life
from gamed.table import Seat, Table
from gamed.text import folded
from protocols.refusal import Refusal
from protocols.vocabulary import Command
from storage import rooms

STATE = TypeAdapter(PlazaState)
ITEM = TypeAdapter(Item)


def counter_name(item: Item) -> str:
    """By its place, since an edit to the room's file changes ids."""
    return f"{item.kind}@{item.tile.x},{item.tile.y}"


class PlazaLogic(Logic):
    def __init__(self, table: Table, state: PlazaState) -> None:
        self.name = state.name
        self.capacity = table.host.settings.room_players
        self._table = table
        self._state = state
        self._world = bring_to_life(state)
        self._projection = Projection(self._world, state.countdown)
        self._dumped_items: dict[int, Json] = {}  # There may be thousands, and few ever change.
        self._world.subscribe(events.ItemChanged, self._item_changed)

    def join(self, seat: Seat, profile: Json) -> None:
        if profile:
            self._world.enter(seat.id, figure.Gender(profile["gender"]), profile["figure"])
        else:
            look = figure.random_look(self._table.random)
            self._world.enter(seat.id, *look)
            self._save_look(seat, *look)
        self._publish()

    def leave(self, seat: Seat) -> None:
        self._world.leave(seat.id)
        self._publish()

    def command(self, seat: Seat, command: Command) -> None:
        """What a command changes goes out with the next tick, so a flood is not passed on."""
        match command:
            case messages.Walk(x, y):
                self._world.walk(seat.id, Tile(x, y))
                self._table.send(messages.Heading(x, y), {seat.id})
            case messages.Use(item, action):
                if action not in self._actions(seat):
                    raise Refusal("no_rights", "You do not have the right to do that here.")
                if action is Action.START and not self._state.countdown.ticks_gone:
                    self._table.check_not_draining()
                self._world.use(seat.id, item, action)
            case messages.Dress(gender, typed):
                own_figure = figure.checked(typed)
                self._world.dress(seat.id, gender, own_figure)
                self._save_look(seat, gender, own_figure)

    def tick(self) -> None:
        self._world.tick()
        self._publish()

    def deadline(self, name: str) -> None:
        self._world.ring(int(name))
        self._publish()

    def view(self, seat: Seat | None) -> messages.Scene:
        return self._projection.scene(self._actions(seat) if seat else [])

    def team(self, seat: Seat) -> str | None:
        return self._state.teams.members.get(seat.id)

    def dump(self) -> Json:
        state: Json = STATE.dump_python(self._state, mode="json", exclude={"world": {"items"}})
        items, dumped = self._world.items, self._dumped_items
        for number in items.keys() - dumped.keys():
            dumped[number] = ITEM.dump_python(items[number], mode="json", exclude_defaults=True)
        state["world"]["items"] = {number: dumped[number] for number in items}
        return state

    def _item_changed(self, event: events.ItemChanged) -> None:
        self._dumped_items.pop(event.item.id, None)

    def _actions(self, seat: Seat) -> list[Action]:
        owner = self._table.charter.owner
        if not seat.bot and (seat.player == owner or folded(seat.name) in self._state.rights):
            return list(Action)
        return [Action.KICK, Action.START] if owner is None else [Action.KICK]

    def _save_look(self, seat: Seat, gender: figure.Gender, own_figure: str) -> None:
        self._table.save_profile(seat, {"gender": gender, "figure": own_figure})

    def _publish(self) -> None:
        happened = self._world.drain()
        changed = {e.item.id: e.item for e in happened if isinstance(e, events.ItemChanged)}
        self._table.send_frame(self._projection.frame(changed.values()))
        for event in happened:
            self._act_on(event)
        if self._table.charter.standing:
            for item in changed.values():
                if item.kind.startswith(COUNTER):
                    self._table.host.database.write(
                        rooms.set_counter, self._table.charter.id, counter_name(item), item.state
                    )

    def _act_on(self, event: object) -> None:
        table, seats = self._table, self._table.seats
        match event:
            case events.Kicked(kicker, ball):
                table.send(messages.Kick(kicker, ball.id))
            case events.GoalScored(kicker, ball, colour):
                table.send(messages.Goal(kicker, ball.id, colour))
            case events.Tagged(arena, tagger, tagged):
                table.send(messages.Tag(arena, tagger, tagged))
            case events.Triggered(trigger, avatar):
                table.send(messages.Trigger(trigger.id, avatar))
            case events.TimerBegan() if self._state.teams.members:
                table.begin_match()
            case events.TimerEnded():
                table.send(messages.TimeUp())
            case events.AlarmSet(item, seconds):
                table.set_deadline(str(item.id), seconds)
            case events.Earned(avatar, achievement) if avatar in seats:
                table.advance(seats[avatar], ACHIEVEMENTS[achievement])
            case events.MatchFinished(results) if results:
                table.record_match([seats[a].score_row(*result) for a, result in results.items()])
            case events.MatchFinished() | events.TimerReset():
                table.call_off_match()
