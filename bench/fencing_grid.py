"""
`python -m bench.fencing_grid`: what one letter costs the daemon on a small grid and a large one.

Two against two fill a grid in the whole core, without sockets. The cost runs from the command's
bytes to every player's answer, encoded.
"""

from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from gamed.games.fencing.messages import Write
from protocols.vocabulary import encode
from tests.gamed.games.fencing.sandbox import begin, open_room, puzzle
from tests.rig import Rig

RUNS = 5
SETTINGS = "limits.message_burst = 100000"


def microseconds_a_letter(side, seed):
    rows = ["".join("#" if (x + 2 * y) % 6 == 3 else "A" for x in range(side)) for y in range(side)]
    random, spent = Random(seed), []
    with TemporaryDirectory() as folder:
        rig = Rig(Path(folder), SETTINGS)
        room = open_room(rig, puzzle(rows), goal_percent=100)
        players = begin(rig, room, "Ada", "Bob", "Cy", "Di")
        for player in players:
            player.write = lambda data: None  # Decoding is the client's cost.
        match = room.logic._match
        while not match.ended:
            for number, player in enumerate(players):
                if squares := sorted(match.sides[number % 2].open):
                    letter = encode(Write(random.choice(squares), "A"))
                    before = process_time()
                    player.send(letter)
                    spent.append(process_time() - before)
    return median(spent) * 1e6


if __name__ == "__main__":
    for side in (15, 50):
        cost = median(microseconds_a_letter(side, seed) for seed in range(RUNS))
        print(f"{side} x {side}: {cost:.0f} microseconds a letter")
