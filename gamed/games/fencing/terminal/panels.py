"""The words around the grid: teams, scores, clues and the result."""

import urwid

from gamed.games.fencing.messages import Times
from gamed.games.fencing.rules.terms import NO_TEAM, Ending, Phase, Win
from gamed.games.fencing.terminal.grid import team_label
from gamed.games.fencing.terminal.sheet import Entry, Sheet
from gamed.terminal.drawing import ACCENT, BOLD, CHOSEN, FAINT, WARNING, fit, lines, minutes, window
from gamed.terminal.view import Markup

BEST_TIMES = 3

_CORNERS = ("bottom left", "top right", "top left", "bottom right")
_ENDINGS = {
    Ending.TIME: "the time is up",
    Ending.GOAL: "the goal is reached",
    Ending.UNCATCHABLE: "nobody can catch up",
    Ending.FULL: "the grid is full",
    Ending.FORFEIT: "the others left or gave up",
}


def gathering(sheet: Sheet, host: str, times: Times | None) -> urwid.Widget:
    rows = _daily(times) if times else _together(sheet) if sheet.unopposed else _teams(sheet)
    hosting = sheet.host == sheet.seat != 0
    start = "Press Space to start." if hosting else f"Waiting for {host} to start."
    start = "It starts by itself." if sheet.sides else start
    rows += ["", (BOLD, "The next comes at midnight, UTC." if times and times.tried else start)]
    return urwid.Padding(lines(rows, wrap=True), left=1)


def _daily(times: Times) -> list[Markup]:
    tries = "You have had your try." if times.tried else "You have one try, against the clock."
    return [(BOLD, f"The daily, {times.day}"), (FAINT, tries), "", *best_times(times)]


def _together(sheet: Sheet) -> list[Markup]:
    names = ", ".join(member.name for member in sheet.members_of(0))
    return [_puzzle(sheet), (FAINT, "Solve it together, with no time limit."), "", f"Here: {names}"]


def _puzzle(sheet: Sheet) -> Markup:
    return BOLD, f"Puzzle: {sheet.board.chosen or 'one that is new to everyone'}"


def _teams(sheet: Sheet) -> list[Markup]:
    board, rules = sheet.board, sheet.board.rules
    rows: list[Markup] = [
        _puzzle(sheet),
        (FAINT, f"{minutes(rules.seconds)} on the clock. Most {rules.win} wins."),
        (WARNING, board.warning),
    ]
    for team in range(len(sheet.teams)):
        names = ", ".join(m.name + " (bot)" * m.bot for m in sheet.members_of(team))
        corner = f" from the {_CORNERS[team]}{', your team' * (team == sheet.team)}"
        rows += [[(ACCENT, f"{team + 1} "), team_label(sheet, team), (FAINT, corner)]]
        rows += [f"    {names or 'Nobody yet, so a bot'}"]
    return rows


def best_times(times: Times) -> list[Markup]:
    best = ", ".join(f"{t.rank}. {t.name} {minutes(t.ms // 1000)}" for t in times.best[:BEST_TIMES])
    rows: list[Markup] = [f"Best: {best}" if best else "Nobody has solved it yet."]
    if own := times.own:
        took = f"You took {minutes(own.ms // 1000)}, and rank {own.rank} of {times.solvers}."
        rows.insert(0, (BOLD, took))
    return rows


def holdup(sheet: Sheet, seats: list[int]) -> Markup:
    """In place of the scores, while the host waits for those seats."""
    if sheet.seat in seats:
        return ACCENT, "Ctrl-N lets the host move on. Your grid stays while you solve."
    names = ", ".join(member.name for member in sheet.members.values() if member.seat in seats)
    return ACCENT, f"Waiting for {names} to finish the grid."


def scores(sheet: Sheet, now: float, beyond: str) -> Markup:
    """What matters least comes last, since the line may be cut."""
    board, line = sheet.board, list[Markup]()
    by_entries = board.rules.win is Win.ENTRIES
    if board.phase is Phase.PLAYING:
        clock = sheet.seconds_taken(now) if sheet.unopposed else sheet.ends_at - now
        line.append((BOLD, f"{minutes(clock)}  "))
    for number, team in enumerate(sheet.teams):
        score = team.entries if by_entries else team.squares
        if sheet.unopposed:
            line.append(f"{team.squares} of {sheet.white} squares  ")
        else:
            you = " (you)" * (number == sheet.team)
            line += [team_label(sheet, number), you, (BOLD, f" {score}  ")]
    if board.phase is Phase.PLAYING and sheet.team is not None:
        line.append(f"Reveals: {sheet.tokens(sheet.team, now)}  ")
    line.append((ACCENT, f"more {beyond}  " * bool(beyond)))
    goal = f"first to {board.rules.goal} entries" if by_entries and board.rules.goal else ""
    return line if sheet.unopposed else [*line, (FAINT, goal or f"most {board.rules.win}")]


def outcome(sheet: Sheet, now: float) -> list[Markup]:
    if not (result := sheet.board.result):
        return []
    if sheet.unopposed:
        if result.ending is Ending.FULL:
            return [f"Solved in {minutes(sheet.seconds_taken(now))}."]
        return [f"Not finished: {_ENDINGS[result.ending]}."]
    if result.winner == NO_TEAM:
        return [f"A draw: {_ENDINGS[result.ending]}."]
    return [[team_label(sheet, result.winner), f" wins: {_ENDINGS[result.ending]}."]]


def players(sheet: Sheet, columns: int) -> list[Markup]:
    names = max(4, min(30, columns - 15))
    rows: list[Markup] = [(FAINT, f"{' ' * names}Squares Misses")]
    for team in range(len(sheet.teams)):
        rows += [] if sheet.unopposed else [team_label(sheet, team)]
        rows += [
            f"{fit('  ' + m.name + ' (bot)' * m.bot, names)}{m.squares:7}{m.misses:7}"
            for m in sheet.members_of(team)
        ]
    return rows


def clues(sheet: Sheet, chosen: Entry, columns: int, rows: int) -> list[Markup]:
    """Those that are still open, or after the match all of them."""
    listed: list[Markup] = []
    centre = 0
    for down in (False, True):
        listed.append((ACCENT, "Down" if down else "Across"))
        for entry in (one for one in sheet.entries if one.down == down):
            line = fit(f"{entry.number:3} {entry.clue}", columns)
            if entry == chosen:
                centre = len(listed)
                listed.append((CHOSEN, line))
            elif sheet.is_open(entry):
                listed.append(line)
            elif sheet.board.result:
                listed.append((FAINT, line))
    return [listed[place] for place in window(len(listed), rows, centre)]
