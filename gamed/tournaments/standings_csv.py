"""Writes standings as CSV for a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from gamed.tournaments.formats.records import Standing, TeamId

# Where a cell may begin. A spreadsheet that splits at semicolons or tabs pays no heed to quotes
# that began in the middle of what it takes for a cell.
_CELLS = re.compile(r"(?<=[;\t\r\n])")


def standings_csv(
    standings: Iterable[Standing], names: Mapping[TeamId, str], tiebreaks: Sequence[str]
) -> bytes:
    """In UTF-8 with a byte order mark, without which Excel takes it for a legacy encoding."""
    writer = csv.writer(out := io.StringIO())
    writer.writerow(["Rank", "Team", "Points", "Wins", "Draws", "Losses", *tiebreaks])
    for row in standings:
        numbers = (row.points, row.wins, row.draws, row.losses, *row.tiebreaks)
        name = "".join(map(_as_text, _CELLS.split(names[row.team])))
        writer.writerow([row.rank, name, *(f"{number:.15g}" for number in numbers)])
    return out.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    """With an apostrophe before what a spreadsheet would run as a formula."""
    start = unicodedata.normalize("NFKC", cell).lstrip().lstrip('" ')
    return f"'{cell}" if start.startswith(("=", "+", "-", "@")) else cell
