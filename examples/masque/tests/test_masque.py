import pytest

from gamed.testing import check_game, open_table
from masque.game import Masque
from masque.messages import Accuse, Accused, Phase, Walk
from masque.rules import BOUNTY, SHAME_TICKS, STRIDE
from protocols.refusal import Refusal

TICK = Masque.tick_seconds


def begin(**options):
    """Three thieves stand apart, and the crowd and the jewels are in a far corner."""
    table = open_table(Masque(), seed=1, **options)
    players = [table.sit(name) for name in ("Ann", "Bob", "Cy")]
    while players[0].view.phase is not Phase.PLAYING:
        table.advance(TICK)
    ball = table.logic.state.ball
    ball.jewels = [(950, 950)] * len(ball.jewels)
    for guest in ball.guests:
        guest.spot, guest.rest_ticks = (900, 900), 1000
    for thief, x in zip(ball.thieves.values(), (100, 300, 500), strict=True):
        ball.guests[thief.guest].spot = x, 100
    return table, ball, *players


def unmasked(viewer):
    return [player.side for player in viewer.view.players if player.guest is not None]


def test_each_knows_only_their_own_thief_until_the_end():
    table, _, ann, bob, cy = begin(seconds=2)
    eye = table.watch()
    table.advance(1)
    assert [unmasked(one) for one in (ann, bob, cy, eye)] == [[0], [1], [2], []]
    assert None not in [player.guest for player in table.logic.replay_view().players]
    table.advance(1)
    assert unmasked(ann) == unmasked(eye) == [0, 1, 2]


def test_only_thieves_take_jewels_and_the_richest_wins():
    table, ball, _, _, cy = begin(seconds=2)
    ball.jewels[:2] = (900, 900), (500, 100 + 4 * STRIDE)
    cy.send(Walk(down=True))
    table.advance(2)
    assert ball.jewels[0] == (900, 900)
    assert [player.jewels for player in cy.view.players] == [0, 0, 1]
    assert table.result.winner == "green"


def test_a_caught_thief_loses_half_and_gets_a_new_disguise():
    _, ball, ann, _, cy = begin()
    (accuser_seat, accuser), (caught_seat, caught), _ = ball.thieves.items()
    caught.jewels, disguise = 6, caught.guest
    ball.guests[disguise].spot = 150, 100
    ann.send(Accuse())
    assert Accused(accuser_seat, caught_seat) in cy.events
    assert (accuser.jewels, caught.jewels) == (3 + BOUNTY, 3)
    assert caught.guest != disguise


def test_a_wrong_accusation_shows_the_accuser_to_all_for_a_while():
    table, ball, ann, bob, _ = begin()
    with pytest.raises(Refusal, match="Nobody is within"):
        ann.send(Accuse())
    next(guest for guest in ball.guests if guest.spot == (900, 900)).spot = 100, 150
    ann.send(Accuse())
    table.advance(TICK)
    assert unmasked(bob) == [0, 1]
    with pytest.raises(Refusal, match="apologising"):
        ann.send(Accuse())
    table.advance(SHAME_TICKS * TICK)
    assert unmasked(bob) == [1]


def test_a_thief_who_resigns_is_one_more_guest_and_cannot_win():
    table, ball, ann, bob, cy = begin(seconds=2)
    _, runner_up, richest = ball.thieves.values()
    runner_up.jewels, richest.jewels = 1, 9
    cy.resign()
    ball.guests[richest.guest].spot = 150, 100
    with pytest.raises(Refusal, match="resigned"):
        cy.send(Accuse())
    ann.send(Accuse())
    assert (bob.last(Accused).caught, unmasked(cy)) == (None, [0])
    assert (table.play_out().winner, table.result.retired) == ("blue", ["green"])


def test_the_game_is_sound():
    check_game(Masque(), matches=1, seconds=4)
