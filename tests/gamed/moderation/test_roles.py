"""Roles, their badges, and the checks of a privileged command's arguments."""

import pytest

from gamed.accounts.roles import Actor, Role
from protocols.building import Entry
from protocols.chat import OpenReports
from protocols.messages import DeleteAccount, Join, SetPassword
from protocols.moderation import Staff, StaffMember
from protocols.refusal import Refusal
from tests.gamed.builders import build
from tests.gamed.lobby.scene import duel, room_of
from tests.gamed.social.test_channels import promote

PASSWORD = "correct horse"


def member(rig, name, role, device=""):
    visitor = rig.guest(name, device=device)
    visitor.do(SetPassword("", PASSWORD))
    rig.command("role", name=name, role=role)
    visitor.actor = Actor(visitor.welcome.player, Role[role.upper()])
    return visitor


def test_everyone_hears_who_has_a_role_at_a_login_and_at_each_change(rig):
    bo = rig.guest("Bo")
    assert not bo.all(Staff)
    ada = member(rig, "Ada", "moderator")
    assert bo.last(Staff) == Staff([StaffMember("Ada", "moderator")])
    assert ada.last(OpenReports) == OpenReports(0)
    rig = rig.restarted()
    bo = rig.log_in(bo)
    assert bo.last(Staff) == Staff([StaffMember("Ada", "moderator")])
    rig.log_in(ada).do(DeleteAccount(PASSWORD))
    assert bo.last(Staff) == Staff([])


def test_a_role_needs_a_password(rig):
    rig.guest("Ada")
    with pytest.raises(Refusal, match="Ada must add a password"):
        rig.command("role", name="ada", role="admin")


def test_an_admin_makes_and_unmakes_moderators_but_no_admin(rig):
    admin, _ = member(rig, "Ada", "admin").actor, member(rig, "Bo", "player")
    rig.command("role", admin, name="Bo", role="moderator")
    assert rig.command("staff")[1] == {"name": "Bo", "role": "moderator"}
    with pytest.raises(Refusal, match="Only the operator"):
        rig.command("role", admin, name="Bo", role="admin")
    rig.command("role", admin, name="Bo", role="player")
    assert rig.command("staff") == [{"name": "Ada", "role": "admin"}]


@pytest.mark.parametrize(
    ("arguments", "fault"),
    [
        ({"name": "Ada"}, "role: role: missing"),
        ({"name": "Ada", "role": "king"}, "should be 'player', 'moderator' or 'admin'"),
        ({"name": 7, "role": "admin"}, "name: should be a valid string, not 7"),
        ({"name": "\ud800", "role": "admin"}, "name: should be a valid string"),
        ({"name": "Ada", "role": "admin", "reader": 1}, "reader: no such key"),
    ],
)
def test_a_wrong_argument_is_named(rig, arguments, fault):
    with pytest.raises(Refusal, match=fault):
        rig.command("role", **arguments)


def test_leave_to_watch_a_room_ends_with_the_role(rig):
    mod, den = member(rig, "Mo", "moderator"), build(rig.guest("Ada"), entry=Entry.FRIENDS)
    rig.command("watch", mod.actor, room=den)
    rig.command("role", name="Mo", role="player")
    assert mod.do(Join(den, spectate=True)) == "no_room"


def test_a_moderator_cannot_close_their_own_match_to_escape_a_loss(rig):
    ada, *_ = duel(rig)
    with pytest.raises(Refusal, match="your own match"):
        rig.command("close", promote(rig, ada), room=room_of(rig, ada).charter.id)
