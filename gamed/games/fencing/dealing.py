"""The one puzzle of a tournament's round. All but `deal` and `dealt` may block."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from secrets import randbits

from pydantic import TypeAdapter

from gamed.apart import in_process
from gamed.game import EventRules, Host, Json
from gamed.games.fencing.generator.bank import Bank, own_lists
from gamed.games.fencing.generator.setter import Setter
from gamed.games.fencing.generator.terms import Difficulty
from gamed.games.fencing.library import Library
from gamed.games.fencing.picking import Pick, Picker
from gamed.games.fencing.rules.bases import BaseRule
from gamed.games.fencing.rules.puzzle import Puzzle
from gamed.games.fencing.rules.terms import Mode
from gamed.games.fencing.settings import FencingOptions
from protocols.refusal import Refusal

MOST_NAMED = 50
MAKING_SCALE = 6  # Times what a child process is usually given.

_PICK = TypeAdapter(Pick)


def check(data: Path, rules: EventRules) -> None:
    options: FencingOptions = rules.options
    if options.mode is not Mode.VERSUS:
        raise _wrong(f"mode: a tournament is played versus, not {options.mode}")
    if options.teams != 2:
        raise _wrong(f"teams: a tournament's match has 2, not {options.teams}")
    if options.team_players < rules.size:
        raise _wrong(f"team_players: {options.team_players} cannot seat a team of {rules.size}")
    if (names := _names(options)) and not rules.trusted:
        raise _wrong("puzzle: only an operator or an admin can name a tournament's puzzles")
    if len(names) > MOST_NAMED:
        raise _wrong(f"puzzle: name at most {MOST_NAMED}")
    named = set()
    for name in names:
        pick = Picker(data, options).named(name, secret_too=True)
        if not pick.seal:
            raise _wrong(f"puzzle: {name!r:.40} is public, so anyone may know its answers")
        if pick.id in named:
            raise _wrong(f"puzzle: {name!r:.40} is named twice")
        if Library(data).was_dealt(pick.id):
            raise _wrong(f"puzzle: {name!r:.40} has been played in a tournament already")
        named.add(pick.id)


async def deal(host: Host, rules: EventRules, id: str, number: int) -> Json:
    """The secret puzzle that was named in that place, if it is still to be had, or a fresh one."""
    names = _names(rules.options)[number : number + 1] if rules.trusted else []
    secret = await _secret(host, rules, names[0], id) if names else None
    return await host.offload(lambda: _content(secret or _fresh(host.data, rules)))


def dealt(deal: Json) -> Pick:
    """The rooms of a round share one copy, which none of them changes."""
    return _read(deal["pick"])


@lru_cache(maxsize=8)
def _read(text: str) -> Pick:
    return _PICK.validate_json(text)


def _content(pick: Pick) -> Json:
    pick = replace(pick, puzzle=replace(pick.puzzle), seal="", dealt=True)  # Without its caches.
    return {"pick": _PICK.dump_json(pick, exclude_defaults=True).decode()}


async def _secret(host: Host, rules: EventRules, name: str, deal: str) -> Pick | None:
    try:
        pick = await host.offload(Picker(host.data, rules.options).named, name, secret_too=True)
    except Refusal:
        return None
    if not pick.seal:
        return None
    note = await host.offload(Library(host.data).note_deal, pick.id, deal)
    await host.share(note)
    return pick if await host.offload(note.read_bytes) == deal.encode() else None


def _fresh(data: Path, rules: EventRules) -> Pick:
    """A grid that the corner rule does not suit gets the nearest rule, so that no round waits."""
    options, players = rules.options, 2 * rules.size
    if options.base is BaseRule.CORNER:
        options = options.model_copy(update={"base": BaseRule.AUTO})
    picker = Picker(data, options)
    if stocked := picker.fresh([], players, reserved=rules.trusted):
        return stocked
    puzzle = in_process(
        _make, data, picker.size_for(players), options.difficulty, scale=MAKING_SCALE
    )
    return replace(picker.pick(puzzle), fresh=True)


def _make(data: Path, size: int, difficulty: Difficulty) -> Puzzle:
    bank = Bank()
    for path in own_lists(data):
        bank.read(path)
    return Setter(bank).grid(size, randbits(128)).puzzle(difficulty, {})


def _names(options: FencingOptions) -> list[str]:
    return [name.strip() for name in options.puzzle.split(",") if name.strip()]


def _wrong(cause: str) -> Refusal:
    return Refusal("bad_value", f"fencing options: {cause}")
