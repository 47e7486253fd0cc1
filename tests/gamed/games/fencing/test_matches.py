"""What holds over whole matches, played at random."""

import json
import re
from itertools import count

from hypothesis import given, settings
from hypothesis import strategies as st

from gamed.games.fencing.logic import LOG
from gamed.games.fencing.messages import Check, Point, Reveal, Start, Write
from gamed.games.fencing.rules.match import fold
from protocols.messages import Hello, Join, Leave
from tests.gamed.games.fencing.sandbox import FIELD, open_room, pieced_together, puzzle
from tests.rig import Rig, Visitor, result_of

# No two answers are alike, and none is in any other text, so each can be looked for in bytes.
_numbers = count(100)
GRID = puzzle([["#" if c == "#" else f"Q{next(_numbers)}Z" for c in row] for row in FIELD])
ANSWERS = {GRID.squares[square].answer.encode(): square for square in GRID.through}
CLUES = {entry.clue[0].text.encode(): number for number, entry in enumerate(GRID.entries)}
NOTES = b"<notes>"
SECRET = re.compile(b"|".join(map(re.escape, [*ANSWERS, *CLUES, NOTES])))
OPTIONS = st.fixed_dictionaries(
    {
        "teams": st.integers(2, 4),
        "autocheck": st.booleans(),
        "win": st.sampled_from(["entries", "squares"]),
        "stuck_seconds": st.sampled_from([2, 60]),
        "seconds": st.sampled_from([40, 900]),
    }
)


def spotted(data):
    return frozenset(SECRET.findall(data))


class Tap(Visitor):
    """It notes each secret in the bytes that it is sent."""

    heard = frozenset()

    def write(self, data):
        self.heard |= spotted(data)
        super().write(data)


class Crowd:
    """Four players and a spectator, who write, check, reveal, drop and come back."""

    def __init__(self, folder, options, random):
        self.rig = rig = Rig(folder)
        rig.connect = lambda address="192.0.2.1", device="": Tap(rig, address)
        self.random = random
        self.room = open_room(rig, GRID, base="nearest", nearest_squares=1, **options)
        self.spectator = rig.guest("Sam", self.room, spectate=True)
        self.players = [rig.guest(name, self.room) for name in ("Ada", "Bob", "Cy", "Di")]
        self.players[0].send(Start())
        self.room.table.begin_match("Unrated, so that those who leave may come back.")

    @property
    def match(self):
        return self.room.logic._match

    def team(self, player):
        return self.room.logic._lineup.seated[self.room.seat_of(player.welcome.player).id].team

    def step(self):
        random = self.random
        self.rig.advance(random.choice([0.1, 0.1, 1.3]))
        player = random.choice(self.players)
        near = sorted(self.match.sides[self.team(player)].open)
        square = random.choice(near if near and random.random() < 0.9 else range(70))
        answer = GRID.squares[square % 63].answer if square in near else "no"
        if (luck := random.random()) < 0.04:
            self.resume(player)
        elif luck < 0.06:
            player.send(Leave())
            player.send(Join(self.room.charter.id))
        elif luck < 0.7:
            player.send(Write(square, answer[:1]))
            player.send(Check(square))
        else:
            others = [Write(square, "no"), Write(square, ""), Check(square), Reveal(square)]
            player.send(random.choice([*others, Point(square, True)]))

    def resume(self, player):
        player.cut()
        again = self.players[self.players.index(player)] = self.rig.connect()
        again.welcome, again.heard = player.welcome, player.heard
        again.send(Hello(token=player.welcome.token))

    def over_http(self):
        api, room = self.rig.api, self.room.charter.id
        pages = [
            result_of(api.rooms()),
            result_of(api.room_state(room, "")),
            result_of(api.history.matches(room, "", None)),
        ]
        pages += [result_of(api.catalogue.games()), result_of(api.history.player("Ada"))]
        return spotted(json.dumps(pages).encode())


def secrets_in(heard):
    return tuple({kind[text] for text in heard & kind.keys()} for kind in (ANSWERS, CLUES))


@settings(max_examples=8)
@given(OPTIONS, st.randoms(use_true_random=True))
def test_no_byte_holds_an_unclaimed_answer_or_a_locked_clue(tmp_path_factory, options, random):
    crowd = Crowd(tmp_path_factory.mktemp("rig"), options, random)
    steps = count()
    while not crowd.match.ended:
        for player in crowd.players:
            side = crowd.match.sides[crowd.team(player)]
            assert secrets_in(player.heard) == (side.reach - side.open, set(side.unlocked))
        public = crowd.spectator.heard | (set() if next(steps) % 10 else crowd.over_http())
        assert secrets_in(public) == (set(), set())
        assert NOTES not in public
        crowd.step()
    everything = (set(crowd.match.owners), set(range(len(GRID.entries))))
    for heard in (crowd.spectator.heard, crowd.players[0].heard, crowd.over_http()):
        assert secrets_in(heard) == everything


@settings(max_examples=8)
@given(OPTIONS, st.randoms(use_true_random=True))
def test_a_board_and_its_updates_add_up_to_the_view(tmp_path_factory, options, random):
    crowd = Crowd(tmp_path_factory.mktemp("rig"), options, random)
    for _ in range(15):
        for _ in range(10):
            crowd.step()
        for visitor in (*crowd.players, crowd.spectator):
            view = crowd.room.logic.view(crowd.room.seat_of(visitor.welcome.player))
            assert pieced_together(visitor.events) == pieced_together([view])


@settings(max_examples=8)
@given(OPTIONS, st.randoms(use_true_random=True))
def test_folding_a_stored_matchs_events_gives_its_live_state(tmp_path_factory, options, random):
    crowd = Crowd(tmp_path_factory.mktemp("rig"), options, random)
    while not crowd.match.ended:
        crowd.step()
    crowd.rig.advance(0)
    ((text,),) = crowd.rig.database.connection.execute("SELECT log FROM match_logs")
    log = LOG.validate_json(text)
    after_the_end = crowd.match.events[len(log.events) :]
    assert fold(log.setup, log.events + after_the_end) == crowd.match
    assert log.events[-1] == crowd.match.ended
    scores = crowd.rig.database.connection.execute("SELECT name, score FROM scores")
    squares = fold(log.setup, log.events).squares_of
    assert dict(scores) == {e.name: squares[e.id] for e in log.entrants if e.seat or squares[e.id]}
