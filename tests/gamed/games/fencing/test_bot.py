import pytest

from gamed.games.fencing.messages import Board, Start
from protocols.messages import Open
from tests.gamed.games.fencing.sandbox import open_room, pieced_together, puzzle
from tests.rig import state_of


@pytest.mark.parametrize("bots", [2, 4])
def test_each_bot_claims_a_square_within_eight_seconds_of_the_room_opening(rig, bots):
    rooms = [rig.open("fencing", bots) for _ in range(30)]
    rig.advance(8)
    members = [member for room in rooms for member in state_of(room)["members"]]
    assert [member["squares"] > 0 for member in members] == [True] * 30 * bots


@pytest.mark.parametrize("options", [{}, {"autocheck": False}, {"teams": 4}, {"win": "squares"}])
def test_bots_finish_a_match_before_the_time_is_up(rig, options):
    room = open_room(rig, bots=options.get("teams", 2), **options)
    rig.guest("Sam", room, spectate=True)
    rig.advance(600)
    assert state_of(room)["result"]["ending"] != "time"


def test_each_level_is_quicker_than_the_last_and_bots_slip(rig):
    grid = puzzle(["#".join(["ABCDE"] * 4) if y % 6 < 5 else "#" * 23 for y in range(23)])
    rooms = [open_room(rig, grid, 2, level=level) for level in ("easy", "normal", "hard")]
    rig.advance(180)
    easy, normal, hard = (state_of(room) for room in rooms)
    assert 1.3 * easy["claimed"] < normal["claimed"] < hard["claimed"] / 1.3
    assert sum(member["misses"] for room in (easy, normal) for member in room["members"]) > 0


def test_a_bot_eases_off_when_it_is_far_ahead(rig):
    """Over many matches, since a bot claims its squares in bursts."""
    idlers = [rig.guest(f"Idler{n}", address=f"192.0.2.{n + 1}") for n in range(20)]
    for idler in idlers:
        idler.send(Open("fencing", [], bots=2))

    def claimed_after(seconds):
        rig.advance(seconds)
        return sum(len(pieced_together(idler.events)["claims"]) for idler in idlers)

    early, middle, late = claimed_after(63), claimed_after(60), claimed_after(60)
    assert 0 < late - middle < 0.5 * early


def test_bots_leave_the_rest_of_the_grid_to_people_and_play_the_next_match(rig):
    room = open_room(rig, bots=2, seconds=10)
    ada = rig.guest("Ada", room)
    rig.advance(14)
    claimed = len(ada.last(Board).claims)
    rig.advance(60)
    assert state_of(room)["claimed"] == claimed > 0
    ada.send(Start())
    rig.advance(8)
    assert state_of(room)["claimed"] > 0
