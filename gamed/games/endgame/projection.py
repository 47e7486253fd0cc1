"""The world as the wire has it. Nothing in it is secret, so everyone is sent the same."""

from dataclasses import fields

from gamed.game import Json
from gamed.games.endgame import messages
from gamed.games.endgame.frames import frame
from gamed.games.endgame.helm import Helm
from gamed.games.endgame.messages import NOBODY, POSITION_SCALE
from gamed.games.endgame.rules.terms import PILOTS, TEAMS, PickupKind
from gamed.games.endgame.rules.world import World


def laws(world: World, booleit_speed: int) -> messages.Laws:
    values = {law.name: getattr(world.laws, law.name) for law in fields(world.laws)}
    values |= {f"{name}_milli": round(value * 1000) for name, value in values.items()}
    values["booleit_speed"] = booleit_speed
    return messages.Laws(*(values[field.name] for field in fields(messages.Laws)))


def rocks(world: World) -> list[messages.Rock]:
    return [
        messages.Rock(round(rock.mass * 1000), round(rock.radius * 1000), rock.burning)
        for rock in world.rocks
    ]


def pickups(world: World) -> list[PickupKind]:
    return [pickup.kind for pickup in world.pickups]


def whole_frame(world: World, helms: list[Helm]) -> messages.Frame:
    decoded = messages.VOCABULARY.decode_event(frame(world, helms, whole=True))
    assert isinstance(decoded, messages.Frame)
    return decoded


def state_json(arena: messages.Arena) -> Json:
    frame, result = arena.frame, arena.result

    def pickups_of(kind: PickupKind) -> list[Json]:
        return [_motion(body) for body in frame.pickups if arena.pickups[body.id] is kind]

    asteroids = [
        _motion(body)
        | {"mass": r.mass_milli / 1000, "radius": r.radius_milli / 1000, "burning": r.burning}
        for body, r in zip(frame.rocks, arena.rocks, strict=True)
    ]
    return {
        "phase": arena.phase,
        "tick": frame.tick,
        "winner": None if result is None or result.winner == NOBODY else TEAMS[result.winner],
        "redTeam": {"teamlives": frame.red_lives},
        "bluTeam": {"teamlives": frame.blu_lives},
        **{
            name: _motion(pilot)
            | {"booleits": pilot.booleits, "alive": not pilot.life_wait}
            | {"name": member.name, "bot": member.bot, "hits": member.hits}
            for name, pilot, member in zip(PILOTS, frame.pilots, arena.crew.members, strict=True)
        },
        "environment": {
            "fire": frame.fire / POSITION_SCALE,
            "asteroids": asteroids,
            "amoboxes": pickups_of(PickupKind.BOX),
            "booleits": [_motion(body) for body in frame.booleits],
            "extralife": next(iter(pickups_of(PickupKind.LIFE)), None),
        },
    }


def _motion(body: messages.Body | messages.Pilot) -> Json:
    return {
        name: {axis: getattr(body, prefix + axis) / POSITION_SCALE for axis in "xyz"}
        for name, prefix in (("pos", ""), ("vel", "v"))
    }
