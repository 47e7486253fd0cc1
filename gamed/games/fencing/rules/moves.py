"""What a player may do to a square. Each gives its event or a refusal, and changes nothing."""

from math import ceil

from gamed.games.fencing.rules.events import Claimed, Missed, Move, Noted
from gamed.games.fencing.rules.match import Match
from gamed.games.fencing.rules.puzzle import ANSWER_CHARACTERS, tidy
from protocols.refusal import Refusal


def write(match: Match, move: Move, typed: str) -> Claimed | Missed | Noted:
    _check_open(match, move)
    typed = typed.strip()
    text = typed if len(typed) > 3 * ANSWER_CHARACTERS else tidy(typed)  # `tidy` is quadratic.
    if len(text) > ANSWER_CHARACTERS:
        raise Refusal("bad_text", f"A square holds at most {ANSWER_CHARACTERS} characters.")
    if not text.isprintable():
        raise Refusal("bad_text", "A square cannot hold control or invisible characters.")
    gives_away = move.bot and match.setup.veiled  # A bot's note would show its team the answer.
    if text and (match.setup.autocheck or match.ended or gives_away):
        return _judge(match, move, text)
    return Noted(move, text)


def check(match: Match, move: Move) -> Claimed | Missed:
    _check_open(match, move)
    mark = match.sides[move.team].marks.get(move.square)
    if mark is None or mark.wrong:
        raise Refusal("no_note", "There is nothing new to check in that square.")
    return _judge(match, move, mark.text)


def reveal(match: Match, move: Move) -> Claimed:
    _check_open(match, move)
    tokens, wait = match.tokens(move.team, move.at)
    if not (tokens or match.ended):
        soon = f" The next comes in {ceil(wait / 1000)} s." if wait else ""
        raise Refusal("no_token", f"Your team has no reveal token.{soon}")
    return Claimed(move, revealed=True)


def check_reach(match: Match, team: int, square: int) -> None:
    if square not in match.sides[team].reach:
        raise Refusal("unreachable", "Your team has not reached that square.")


def _check_open(match: Match, move: Move) -> None:
    check_reach(match, move.team, move.square)
    if move.square in match.owners:
        raise Refusal("claimed", "That square is already claimed.")
    mark = match.sides[move.team].marks.get(move.square)
    if mark and (left := mark.cools_at - move.at) > 0:
        raise Refusal("cooling", f"That square is cooling for {ceil(left / 1000)} s more.")


def _judge(match: Match, move: Move, text: str) -> Claimed | Missed:
    square = match.setup.puzzle.squares[move.square]
    return Claimed(move) if square.accepts(text) else Missed(move, text)
