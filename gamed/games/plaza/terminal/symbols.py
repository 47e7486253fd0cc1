"""How each thing looks from above, in two columns."""

from dataclasses import dataclass

from gamed.games.plaza.rules.banzai import LOCKED, STAGES
from gamed.games.plaza.rules.furniture import COLOURS, Item
from gamed.games.plaza.rules.snowballs import HIDDEN, Upgrade
from gamed.terminal.drawing import BLUE, GOLD, GREEN, RED

TEAMS = dict(zip(COLOURS, (RED, GREEN, BLUE, GOLD), strict=True))


@dataclass(frozen=True)
class Symbol:
    """With no background, that of what is beneath shows. `meaning` is for the legend."""

    text: str
    foreground: str = "h250"
    background: str = ""
    meaning: str = ""


DOORWAY = Symbol("⌂ ", "h250", "", "way in")
GOAL = Symbol("«»", "h231,bold", "", "where you are going")
BURST = Symbol("><", "h21,bold", "h231", "burst")
DANGER = Symbol("!!", "h231", "h132", "about to burst")
SNOWBALL = Symbol("()", "h231,bold", "h90", "snowball")

UPGRADES = {
    Upgrade.REACH: Symbol("+R", "h226,bold", "h24", "longer burst"),
    Upgrade.SNOWBALL: Symbol("+S", "h226,bold", "h24", "extra snowball"),
    Upgrade.DIAGONAL: Symbol("+X", "h226,bold", "h24", "diagonal burst"),
    Upgrade.ALL_RAYS: Symbol("+*", "h226,bold", "h24", "burst all ways"),
    Upgrade.LIFE: Symbol("+♥", "h226,bold", "h24", "extra life"),
    Upgrade.SHIELD: Symbol("+O", "h226,bold", "h24", "shield"),
}

_ICE = Symbol("· ", "h67", "h24", "ice")
_POLE = Symbol("¡ ", "h229")
_KINDS = {
    "football": Symbol("● ", "h231,bold", "", "ball"),
    "football_gate": Symbol("∩ ", "h231,bold", "h96", "kit gate"),
    "icetag_field": Symbol("~ ", "h74", "h31", "IceTag"),
    "rollerskate_field": Symbol("= ", "h134", "h54", "Rollerskate"),
    "bunnyrun_field": Symbol('" ', "h106", "h64", "Bunnyrun"),
    "icetag_pole": _POLE,
    "rollerskate_pole": _POLE,
    "bunnyrun_pole": _POLE,
    "banzai_tile": Symbol("□ ", "h246", "h239", "free tile"),
    "banzai_puck": Symbol("● ", "h231,bold", "", "puck"),
    "banzai_teleport": Symbol("◊ ", "h231,bold", "h91", "teleport"),
    "freeze_tile": _ICE,
    "freeze_block": Symbol("▒▒", "h195", "h74", "ice block"),
    "freeze_exit": Symbol("x ", "h250", "h238", "exit"),
    "game_timer": Symbol("::", "h214,bold", "h16"),
    "wired_rule": Symbol("W ", "h214", "h238", "WIRED rule"),
    "switch": Symbol("o/", "h16,bold", "h178", "switch"),
    "door": Symbol("╫╫", "h223", "h94", "shut door"),
    "light_tile": Symbol("○ ", "h244", "h238", "light"),
    "plate": Symbol("[]", "h252", "h240", "plate"),
    "spinner": Symbol("§ ", "h231", "h97", "spinner"),
    "finish": Symbol("▚▚", "h231", "h16", "finish"),
    "turf": Symbol("  ", "h34", "h22"),
    "rug": Symbol("  ", "h95", "h95"),
    "platform": Symbol("__", "h250", "h241"),
    "crate": Symbol("▓▓", "h137"),
    "barrier": Symbol("▓▓", "h247"),
    "bench": Symbol("╥╥", "h179"),
    "plant": Symbol("ψ ", "h77"),
    "tree": Symbol("Ψ ", "h41,bold"),
    "lamp": Symbol("¡ ", "h229"),
    "chair": Symbol("h ", "h179", "", "seat"),
    "stool": Symbol("╥ ", "h204", "", "seat"),
    "armchair": Symbol("╚╝", "h214", "", "seat"),
    "sofa": Symbol("╩╩", "h37", "", "seat"),
    "deckchair": Symbol("\\_", "h75", "", "seat"),
    "log": Symbol("══", "h137", "", "seat"),
    "round_table": Symbol("┬ ", "h230"),
    "table": Symbol("┬┬", "h179"),
    "bar": Symbol("▄▄", "h137"),
    "coffee_bar": Symbol("c]", "h231", "h94"),
    "cake_bar": Symbol("▲ ", "h218", "h94"),
    "bookshelf": Symbol("║║", "h174", "h94"),
    "piano": Symbol("▌▌", "h231", "h16"),
    "jukebox": Symbol("♫ ", "h213", "h94"),
    "speaker": Symbol("◘ ", "h81"),
    "dance_tile": Symbol("♪ ", "h213", "h54", "dance floor"),
    "water_tile": Symbol("≈≈", "h123", "h31"),
    "fountain": Symbol("╨╨", "h195", "h31"),
    "flowers": Symbol("**", "h211"),
    "hedge": Symbol("▓▓", "h35"),
    "fence": Symbol("┼┼", "h255"),
    "campfire": Symbol("^^", "h208,bold"),
    "parasol": Symbol("╤ ", "h204"),
    "palm": Symbol("Y ", "h77,bold"),
    "sandcastle": Symbol("╙╜", "h222"),
    "fir": Symbol("▲ ", "h36"),
    "snowman": Symbol("8 ", "h231,bold"),
    "telescope": Symbol("/^", "h153"),
}
_SWITCHED = {
    "switch": Symbol("o\\", "h16,bold", "h120", "switch, on"),
    "door": Symbol("┆┆", "h179", "", "open door"),
    "light_tile": Symbol("☼ ", "h16", "h228", "light, on"),
}


def ground(height: int) -> Symbol:
    """Higher floors are lighter."""
    return Symbol("· ", "h241", f"h{235 + min(2 * height, 10)}")


def symbol_of(item: Item) -> Symbol:
    kind, state = item.kind, item.state
    if state and kind == "banzai_tile":
        return _banzai_tile(*divmod(state, STAGES))
    if state and kind == "freeze_block":
        return UPGRADES[HIDDEN[state]] if state in HIDDEN else _ICE
    if state and kind in _SWITCHED:
        return _SWITCHED[kind]
    family, _, colour = kind.rpartition("_")
    if team := TEAMS.get(colour):
        if family == "football_goal":
            return Symbol(f"#{team.mark}", "h231", team.deep, f"{colour} goal")
        if family == "football_spot":
            return Symbol("+ ", team.bright, "h22", "kickoff spot")
        if family.endswith("_gate"):
            return Symbol(f"∩{team.mark}", "h231,bold", team.deep, f"join {colour}")
        return Symbol(f"{min(state, 99):2}", f"{team.bright},bold", "h16")
    return _KINDS.get(kind) or Symbol("░░" if item.walkable else "▓▓")


def _banzai_tile(number: int, stage: int) -> Symbol:
    team = TEAMS[COLOURS[number - 1]]
    if stage == LOCKED:
        return Symbol(team.mark * 2, team.bright, team.deep, "locked")
    return Symbol(f"{team.mark}{stage + 1}", team.bright, "h239", f"step {stage + 1} of 3")
