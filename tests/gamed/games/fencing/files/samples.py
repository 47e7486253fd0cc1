"""
One small crossword in every format, and ways to change it.

    C A T
    O # O
    W E E
"""

import io
import json
import zipfile

import pytest
from puz import Puzzle as PuzFile

from gamed.games.fencing.files.reading import read_puzzle
from gamed.games.fencing.files.text import plain
from gamed.games.fencing.rules.puzzle import tidy
from gamed.games.fencing.settings import FencingSettings
from protocols.refusal import Refusal

CLUES = {"1A": "Pet", "3A": "Tiny", "1D": "Milker", "2D": "Digit"}

XD = """\
Title: Farm
Author: Zoë


CAT
O#O
WEE


A1. Pet ~ CAT
A3. Tiny ~ WEE

D1. Milker ~ COW
D2. Digit ~ TOE
"""

JPZ = """\
<?xml version="1.0" encoding="UTF-8"?>
<crossword-compiler xmlns="http://crossword.info/xml/crossword-compiler">
<rectangular-puzzle xmlns="http://crossword.info/xml/rectangular-puzzle">
<metadata><title>Farm</title><creator>Zoë</creator></metadata>
<crossword>
<grid width="3" height="3">
<cell x="1" y="1" solution="C" number="1"/>
<cell x="2" y="1" solution="A"/>
<cell x="3" y="1" solution="T" number="2"/>
<cell x="1" y="2" solution="O"/>
<cell x="2" y="2" type="block"/>
<cell x="3" y="2" solution="O"/>
<cell x="1" y="3" solution="W" number="3"/>
<cell x="2" y="3" solution="E"/>
<cell x="3" y="3" solution="E"/>
</grid>
<word id="1" x="1-3" y="1"/>
<word id="2" x="1-3" y="3"/>
<word id="3" x="1" y="1-3"/>
<word id="4"><cells x="3" y="1"/><cells x="3" y="2-3"/></word>
<clues><title><b>Across</b></title>
<clue word="1" number="1">Pet</clue>
<clue word="2" number="3">Tiny</clue>
</clues>
<clues><title>Down</title>
<clue word="3" number="1">Milker</clue>
<clue word="4" number="2">Digit</clue>
</clues>
</crossword>
</rectangular-puzzle>
</crossword-compiler>
"""

TXT = """\
<ACROSS PUZZLE>
<TITLE>
\tFarm
<AUTHOR>
\tZoë
<COPYRIGHT>
<SIZE>
\t3x3
<GRID>
\tCAT
\tO.O
\tWEE
<ACROSS>
\tPet
\tTiny
<DOWN>
\tMilker
\tDigit
"""

ACROSS = [[1, "Pet"], [3, "Tiny"]]
DOWN = [[1, "Milker"], [2, "Digit"]]


def ipuz(across=ACROSS, down=DOWN, **fields):
    file = {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1"],
        "title": "Farm",
        "author": "Zoë",
        "dimensions": {"width": 3, "height": 3},
        "puzzle": [[1, 0, 2], [0, "#", 0], [3, 0, 0]],
        "solution": [[*"CAT"], [*"O#O"], [*"WEE"]],
        "clues": {"Across": across, "Down": down},
    }
    return json.dumps(file | fields, indent=1, ensure_ascii=False)


def puz(version="1.3", **fields):
    file = PuzFile(version)
    file.title, file.author, file.width, file.height = "Farm", "Zoë", 3, 3
    file.solution, file.clues = "CATO.OWEE", ["Pet", "Milker", "Digit", "Tiny"]
    vars(file).update(fields)
    file.fill = "".join(letter if letter in ".:" else "-" for letter in file.solution)
    return file.tobytes()


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, member in members.items():
            # An entry made by hand has a fixed date, so the bytes are the same on every run.
            archive.writestr(zipfile.ZipInfo(name), member, method)
    return content.getvalue()


TEXTS = {"farm.xd": XD, "farm.ipuz": ipuz(), "farm.jpz": JPZ, "farm.txt": TXT}
FILES = {name: text.encode() for name, text in TEXTS.items()} | {
    "farm.puz": puz(),
    "farm.json": ipuz().encode(),
    "farm.xml": JPZ.encode(),
    "zipped.jpz": zipped({"farm.xml": JPZ}),
}


def edited(text, *changes):
    """`changes` are the old and the new by turns."""
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def read(name, content, **limits):
    content = content.encode() if isinstance(content, str) else content
    return read_puzzle(name, content, FencingSettings(**limits))


def refusal(name, content, **limits):
    with pytest.raises(Refusal) as caught:
        read(name, content, **limits)
    return caught.value.detail


def clues(puzzle):
    return {f"{e.number}{'AD'[e.down]}": plain(e.clue) for e in puzzle.entries}


def answers(puzzle):
    return [puzzle.answer(entry) for entry in puzzle.entries]


def claiming(puzzle, square, texts):
    """Those of the texts, divided by spaces, that would claim the square."""
    return " ".join(text for text in texts.split() if puzzle.squares[square].accepts(tidy(text)))


def styled(puzzle):
    """The first clue, span by span."""
    return [(span.text, *span.styles) for span in puzzle.entries[0].clue]


def having(puzzle, feature):
    return [at for at, square in enumerate(puzzle.squares) if getattr(square, feature)]


FARM = read("farm.xd", XD)
