"""Between the daemon and the rules: commands go in, and frames and news come out."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import TypeVar

from gamed.apart import in_process
from gamed.audience import SPECTATOR
from gamed.game import Json, Logic
from gamed.games.plaza import lineup, messages, team_messages, workshop_messages
from gamed.games.plaza.blueprint import as_toml, blueprint, unplayed
from gamed.games.plaza.gesture_messages import Perform
from gamed.games.plaza.mirror import Mirror
from gamed.games.plaza.news import News
from gamed.games.plaza.projection import Projection
from gamed.games.plaza.rights import Rights
from gamed.games.plaza.room_messages import ChooseTheme, Theme
from gamed.games.plaza.roomfile import file_bytes, parse_room
from gamed.games.plaza.rules import events, figure
from gamed.games.plaza.rules.banzai import Prizes
from gamed.games.plaza.rules.copies import succeed
from gamed.games.plaza.rules.furniture import Action
from gamed.games.plaza.rules.geometry import Tile
from gamed.games.plaza.rules.gestures import Gestures
from gamed.games.plaza.rules.plaza import PlazaState, bring_to_life
from gamed.games.plaza.workshop import Workshop, check_bots
from gamed.state import dumped
from gamed.table import Seat, Table
from gamed.validation import FILE_BYTES
from protocols.refusal import Refusal
from protocols.vocabulary import Command, Event

T = TypeVar("T")


class PlazaLogic(Logic):
    _mirror: Mirror | None

    def __init__(self, table: Table, state: PlazaState) -> None:
        self.capacity = table.host.settings.room_players
        self._table = table
        self._install(state)

    def join(self, seat: Seat, profile: Json) -> None:
        if profile:
            self._world.enter(seat.id, figure.Gender(profile["gender"]), profile["figure"])
        else:
            look = figure.random_look(self._table.random)
            self._world.enter(seat.id, *look)
            self._save_look(seat, *look)
        lineup.seat_newcomer(self._stage, self._table.charter, seat)
        self._publish(only=seat.id)

    def leave(self, seat: Seat) -> None:
        self._world.leave(seat.id)
        self._workshop.forget(seat.id)
        self._publish(only=seat.id)

    def command(self, seat: Seat, command: Command) -> None:
        """What play changes goes out with the next tick, so a flood is not passed on."""
        world = self._world
        match command:
            case messages.Walk(x, y):
                world.walk(seat.id, Tile(x, y))
                self._table.send(messages.Heading(x, y), {seat.id})
            case messages.Face(x, y):
                world.face(world.avatars[seat.id], Tile(x, y))
            case messages.Use(item, action):
                if action not in self._rights.actions(seat):
                    raise Refusal("no_rights", "You do not have the right to do that here.")
                if starting := action is Action.START and not self._state.countdown.under_way:
                    self._table.check_not_draining()
                was_begun = self._state.countdown.ticks_gone
                world.use(seat.id, item, action)
                if was_begun and not self._state.countdown.ticks_gone:
                    self._publish()  # A dump before the tick would miss that the match is off.
                if starting:
                    lineup.hurry(self._stage, self._table.seats)
            case team_messages.Approach(team):
                self._stage.teams.approach(seat.id, team)
            case Perform(gesture):
                self._gestures.make(seat.id, gesture)
            case messages.Dress(gender, typed):
                own_figure = figure.checked(typed)
                self._table.check_can_keep()
                world.dress(seat.id, gender, own_figure)
                self._save_look(seat, gender, own_figure)
            case _:
                self._build(seat, command)

    def presence_changed(self, seat: Seat) -> None:
        self._world.avatars[seat.id].away = seat.away

    def said(self, seat: Seat, text: str) -> None:
        self._world.publish(events.Said(self._world.avatars[seat.id], text))

    def tick(self) -> None:
        self._workshop.tick()
        self._world.tick()
        self._publish()
        if gestures := self._projection.new_gestures():
            if self._mirror:
                self._mirror.perform(gestures)
            self._table.send_frame(gestures)

    def deadline(self, name: str) -> None:
        self._world.ring(int(name))
        self._publish()

    def forfeit(self, winner: str) -> None:
        self._news.note_forfeit()
        self._world.publish(events.Decided(winner))
        self._publish()

    def score_of(self, team: str) -> int:
        return self._state.teams.scores.get(team, 0)

    def view(self, seat: Seat | None) -> messages.Scene:
        if seat is None:
            return self._projection.scene([])
        workshop = self._workshop.view(seat.id) if self._table.may_build(seat) else None
        return self._projection.scene(self._rights.actions(seat), workshop)

    def view_extras(self, seat: Seat | None) -> Sequence[Event]:
        extras = self._projection.extras()
        if seat and self._table.may_build(seat):
            extras.append(workshop_messages.Redoable(self._workshop.redoable(seat.id)))
        return extras

    def bot_view(self, seat: Seat) -> Mirror:
        """All the room's bots are sent the same, so they share what they make of it."""
        if self._mirror is None:
            self._mirror = Mirror(self.view(seat))
            self._mirror.perform(self._projection.gestures())
        return self._mirror

    def team(self, seat: Seat) -> str | None:
        return self._state.teams.members.get(seat.id)

    def bots_needed(self) -> int:
        people = sum(not seat.bot for seat in self._table.seats.values())
        return max(0, self._state.bots - people) if self._table.charter.built else 0

    def spare_bot(self, bots: Sequence[Seat]) -> Seat:
        """One with no team, or else one of the largest."""
        teams = list(self._state.teams.members.values())
        return max(
            reversed(bots), key=lambda bot: teams.count(self.team(bot) or "") or self.capacity
        )

    def plays_on(self) -> bool:
        return not self._state.matches

    def dump(self) -> Json:
        self._state.name = self.name
        state = dumped(self._state, exclude={"world": {"items"}})
        items, known = self._world.items, self._dumped_items
        for number in items.keys() - known.keys():
            known[number] = dumped(items[number], exclude_defaults=True)
        state["world"]["items"] = {number: known[number] for number in items}
        return state

    def blueprint(self) -> Json:
        self._state.name = self.name
        return blueprint(self._state)

    async def download(self, seat: Seat) -> bytes:
        if self._table.charter.built:
            self._rights.check_builder(seat)
        return await self._apart(as_toml, unplayed(self.blueprint()))

    async def upload(self, seat: Seat, name: str, content: bytes) -> None:
        table = self._table
        self._rights.check_may_import(seat)
        state = await self._apart(parse_room, content, name, table.host.settings)
        check_bots(state.bots, table.host.settings)
        rules = (item.rule for item in state.world.items.values() if item.rule)
        for text in {step.text for rule in rules for step in rule.effects}:
            self._rights.check_words(text)
        self._rights.check_may_import(seat)
        self._rights.check_more_bots(state.bots)
        if self._state.countdown.under_way:
            self._world.publish(events.TimerReset())
            self._publish()
        avatars = self._world.avatars.values()
        state.name = self.name
        succeed(self._state.world, state.world)
        self._install(state)
        for avatar in avatars:
            self._world.enter(avatar.id, avatar.gender, avatar.figure)
            self._world.avatars[avatar.id].away = avatar.away
        self._projection.frame(self._world.drain())
        self._show_afresh()
        self._send_view(None, {SPECTATOR})
        table.keep_blueprint()
        table.settle()

    def _apart(self, work: Callable[..., T], *args: object) -> Awaitable[T]:
        """Work on a room's file, with time and memory for the largest that there may be."""
        host = self._table.host
        scale = file_bytes(host.settings) / FILE_BYTES
        return host.offload(partial(in_process, scale=scale), work, *args)

    def _install(self, state: PlazaState) -> None:
        settings = self._table.host.settings
        state.prizes = Prizes(1, settings.banzai_steal_points, settings.banzai_capture_points)
        self._stage = bring_to_life(state, self._table.random)
        self.name, self._state, self._world = state.name, state, self._stage.world
        self._rights = Rights(self._table, state)
        self._gestures = Gestures(self._world, state.acts)
        self._projection = Projection(self._world, state)
        self._workshop = Workshop(self._world, state, settings, self._rights.check_text)
        self._news = News(self._table, state)
        self._mirror = None
        self._dumped_items: dict[int, Json] = {}  # There may be thousands, and few ever change.
        self._world.subscribe(events.ItemChanged, self._forget_dump)
        self._world.subscribe(events.Removed, self._forget_dump)

    def _forget_dump(self, event: events.ItemChanged | events.Removed) -> None:
        self._dumped_items.pop(event.item.id, None)

    def _build(self, seat: Seat, command: Command) -> None:
        table = self._table
        self._rights.check_builder(seat)
        if isinstance(command, workshop_messages.Inspect):
            table.send(self._workshop.inspect(seat.id, command.item), {seat.id})
            return
        table.check_can_keep()
        if isinstance(command, workshop_messages.SetUp):
            self._rights.check_more_bots(command.bots)
        anyone_started = self._state.anyone_starts
        answers = self._workshop.edit(seat.id, command)
        self._publish()
        if isinstance(command, workshop_messages.SetUp):
            table.settle()
            self._show_afresh(everyone=self._state.anyone_starts != anyone_started)
        if isinstance(command, ChooseTheme):
            table.send(Theme(self._state.theme))
        for answer in answers:
            table.send(answer, {seat.id})
        table.keep_blueprint()

    def _show_afresh(self, everyone: bool = True) -> None:
        """Or else to the builders alone. Those with the same view share one encoding of it."""
        table, audiences = self._table, dict[object, list[Seat]]()
        for seat in table.seats.values():
            if table.may_build(seat):
                history = self._workshop.undoable(seat.id), self._workshop.redoable(seat.id)
                audiences.setdefault(history, []).append(seat)
            elif everyone:
                audiences.setdefault(tuple(self._rights.actions(seat)), []).append(seat)
        for seats in audiences.values():
            self._send_view(seats[0], {seat.id for seat in seats})

    def _send_view(self, seat: Seat | None, audience: set[int]) -> None:
        for event in (self.view(seat), *self.view_extras(seat)):
            self._table.send(event, audience)

    def _save_look(self, seat: Seat, gender: figure.Gender, own_figure: str) -> None:
        self._table.save_profile(seat, {"gender": gender, "figure": own_figure})

    def _publish(self, only: int | None = None) -> None:
        happened = self._world.drain()
        frame = self._projection.frame(happened, only)
        if self._mirror:
            self._mirror.apply(frame)
        self._table.send_frame(frame)
        self._news.spread(happened)
