"""Ways to cheat a rating, each played out, and the honest play that looks most like them."""

import re
from itertools import combinations, count

import pytest

from gamed.rooms.terms import place_of
from protocols.matches import Resign
from protocols.messages import DeleteAccount, Finished, Join, Leave
from storage import rivals
from storage.players import DAY_SECONDS
from tests import rig as rig_module
from tests.gamed.lobby.scene import quick_match
from tests.rig import WALL, Rig, result_of
from tests.toy import Do

HOME, PHONE = "198.51.100.1", "198.51.100.2"


class Club:
    """Players of the toy game, each at an address of their own unless one is given."""

    def __init__(self, rig):
        self.rig, self._numbers = rig, count(1)

    def guest(self, address=None, name=None):
        number = next(self._numbers)
        return self.rig.guest(name or f"Guest {number}", address=address or f"203.0.113.{number}")

    def listed(self, *addresses):
        """Each has won three and lost three, against three others."""
        players = [self.guest(address) for address in addresses]
        for player in players:
            for rival in (self.guest() for _ in range(3)):
                self.beat([player], [rival]), self.beat([rival], [player])
        assert {player.name for player in players} <= set(self.board())
        return players

    def beat(self, winners, losers, by=None):
        """Past the first moments, by a win or by what the losers do. Gives the first's change."""
        room = self.rig.open(seats=8)
        for pair in zip(winners, losers, strict=True):
            for player in pair:
                assert not player.do(Join(room.charter.id))
        winners[0].do(Do("begin"))
        self.rig.advance(1.1)
        for player in losers if by else winners[:1]:
            player.do(Resign(room.charter.id) if by is Resign else by or Do("win"))
        self.rig.advance(2.1 * isinstance(by, DeleteAccount))
        told = winners[0].last(Finished).ratings
        room.close("closed", "")
        self.rig.flush()
        return next(one.change for one in told if one.name == winners[0].name)

    def profile(self, player):
        return result_of(self.rig.api.history.player(player.name))

    def points(self, player):
        return self.profile(player)["ratings"][0]["rating"]

    def board(self):
        return [row["name"] for row in result_of(self.rig.api.history.leaderboard("toy", 0))]


@pytest.fixture
def club(tmp_path):
    """Its times are short, since even a fake second costs something."""
    return Club(Rig(tmp_path, "limits.abort_seconds = 1\nlimits.seat_hold_seconds = 2"))


@pytest.mark.parametrize("address", [None, HOME])
@pytest.mark.parametrize("by", [None, Leave()])
def test_two_newcomers_see_their_ratings_move_match_after_match(club, address, by):
    ada, bo = club.guest(HOME), club.guest(address)
    changes = [club.beat([one], [other], by) for one, other in [(ada, bo), (ada, bo), (bo, ada)]]
    assert changes[0] > 100
    assert min(changes) > 10


def test_newcomers_who_play_each_other_are_listed_and_then_rise_freely(club):
    players = [club.guest() for _ in range(6)]
    assert club.profile(players[0])["needs"]["toy"] == {"matches": 5, "rivals": 3}
    club.beat(players[:1], players[1:2]), club.beat(players[:1], players[1:2])
    assert (club.profile(players[0])["needs"]["toy"], club.board()) == (
        {"matches": 3, "rivals": 2},
        [],
    )
    for one, other in combinations(players, 2):
        club.beat([one], [other])
    assert (len(club.board()), "toy" in club.profile(players[0])["needs"]) == (6, False)
    assert club.beat(players[:1], club.listed(None)) > 30
    assert club.points(players[0]) > 1200


@pytest.mark.parametrize("by", [None, Leave(), DeleteAccount("")])
@pytest.mark.parametrize("address", [HOME, PHONE])
def test_fresh_guests_who_wait_out_the_window_neither_list_nor_lift_a_newcomer(club, address, by):
    cheat = club.guest(HOME)
    for _ in range(8):
        club.beat([cheat], [club.guest(address)], by)
    assert (club.points(cheat) <= 1200, club.board()) == (True, [])


@pytest.mark.parametrize("by", [Leave(), Resign])
def test_nor_do_guests_from_everywhere_who_walk_out_or_resign(club, by):
    cheat = club.guest()
    for _ in range(8):
        club.beat([cheat], [club.guest()], by)
    assert (club.points(cheat) <= 1200, club.board()) == (True, [])


@pytest.mark.parametrize("by", [None, Leave(), DeleteAccount("")])
def test_a_listed_player_gains_nothing_from_fresh_guests(club, by):
    assert club.beat(club.listed(None), [club.guest()], by) == 0


def test_resigning_moves_every_rating_just_as_walking_out_does(club):
    outcomes = []
    for by in Leave(), Resign:
        (feeder,), cheat = club.listed(None), club.guest()
        club.beat([cheat], [feeder], by)
        outcomes.append((club.points(cheat), club.points(feeder), club.profile(cheat)["needs"]))
    assert outcomes[0] == outcomes[1]


def test_a_fresh_guest_takes_nothing_from_a_listed_player_who_does_not_walk_out(club):
    (ada,), before = (listed := club.listed(None)), club.points(listed[0])
    assert club.beat([club.guest()], [ada]) > 100
    assert club.points(ada) == before
    club.beat([club.guest()], [ada], Leave())
    assert club.points(ada) < before


def test_the_same_rival_is_worth_less_each_time_until_a_week_has_passed(club, monkeypatch):
    ada, bo = club.listed(None, None)
    first, second, *later = (club.beat([ada], [bo]) for _ in range(6))
    assert first > 3 * second > 0
    assert sum(later) < first / 10
    monkeypatch.setattr(rig_module, "WALL", WALL + 7 * DAY_SECONDS)
    assert club.beat([ada], [bo]) > first / 2


def test_listed_accounts_at_ones_own_address_are_worth_nothing(club):
    cheat, other = club.listed(HOME, HOME)
    assert club.beat([cheat], [other]) == 0


def test_an_ipv6_network_is_one_address_and_an_exempt_one_is_none(tmp_path):
    budget = Rig(tmp_path, f"limits.exempt_addresses = ['{HOME}']").budget
    first, second, other, exempt = (
        place_of(budget.payer_at(address))
        for address in ("2001:db8::1", "2001:db8::2", "2001:db8:1::1", HOME)
    )
    assert first == second != other != exempt == ""


def test_listed_accounts_at_one_other_address_are_one_rival_though_each_is_deleted(club):
    cheat, *ring = club.listed(HOME, PHONE, PHONE, PHONE)
    changes = []
    for account in ring:
        changes.append(club.beat([cheat], [account]))
        assert account.do(DeleteAccount("")) == "deleted"
    assert sum(changes[1:]) < changes[0] / 2


def test_a_ring_at_two_addresses_lists_nobody(club):
    ring = [club.guest(address) for address in (HOME, PHONE) * 3]
    for one, other in [*combinations(ring, 2)] * 2:
        club.beat([one], [other])
    assert (club.board(), max(map(club.points, ring)) <= 1200) == ([], True)


def test_one_match_against_a_whole_team_is_one_rival(club):
    ours, theirs = ([club.guest() for _ in range(4)] for _ in range(2))
    for _ in range(5):
        club.beat(ours, theirs)
    assert (club.board(), club.profile(ours[0])["needs"]["toy"]) == (
        [],
        {"matches": 2, "rivals": 2},
    )


def test_a_plant_on_the_other_team_spoils_the_win_for_its_owner_alone(club):
    cheat, mate, plant, honest = club.listed(HOME, None, HOME, None)
    before = club.points(mate)
    assert club.beat([cheat, mate], [plant, honest]) == 0
    assert club.points(mate) > before


def test_a_team_of_fresh_guests_is_worth_nothing_with_any_team_mate(club):
    assert club.beat([*club.listed(None), club.guest()], [club.guest(), club.guest()]) == 0


def test_moving_to_the_winners_address_dodges_no_loss(club):
    rig = club.rig
    ada, bo = club.listed("192.0.2.1", None)
    quick_match(rig, ada, bo)
    before, _ = club.points(bo), rig.resume(bo)
    ada.do(Do("win"))
    assert club.points(bo) < before


def test_a_restart_does_not_part_two_players_at_one_address(club):
    rig = club.rig
    ada, bo = club.listed(HOME, HOME)
    quick_match(rig, ada, bo)
    rig = rig.restarted()
    ada, _ = rig.log_in(ada), rig.log_in(bo, PHONE)
    rig.advance(4)
    ada.do(Do("win"))
    assert [one.change for one in ada.last(Finished).ratings] == [0, 0]


def test_fresh_guests_do_not_crowd_a_rival_out_of_memory(club, monkeypatch):
    ada, bo = club.listed(None, None)
    monkeypatch.setattr(rivals, "KEPT", 2)
    monkeypatch.setattr(rig_module, "WALL", WALL + 1)
    first = club.beat([ada], [bo])
    monkeypatch.setattr(rig_module, "WALL", WALL + 2)
    for _ in range(2):
        club.beat([ada], [club.guest()])
    assert club.beat([ada], [bo]) < first / 3
    assert len(rivals.of_player(club.rig.database.connection, ada.welcome.player, "toy")) == 2


def test_no_address_is_stored_but_in_the_traces_that_bans_use(club):
    rig = club.rig
    quick_match(rig, *club.listed(HOME, PHONE))
    rig.advance(2)
    rows = rig.database.connection.iterdump()
    dump = "\n".join(row for row in rows if not row.startswith('INSERT INTO "traces"'))
    assert 'INSERT INTO "checkpoints"' in dump
    assert not re.search(f"198\\.51|{b'198.51'.hex()}", dump, re.IGNORECASE)


def test_changed_thresholds_take_effect_at_the_next_start(club):
    rig = club.rig
    (ada,) = club.listed(None)
    rig.database.connection.close()
    club.rig = Rig(rig.settings.data, "limits.listed_rivals = 4")
    assert (club.board(), club.profile(ada)["needs"]["toy"]) == ([], {"matches": 1, "rivals": 1})
