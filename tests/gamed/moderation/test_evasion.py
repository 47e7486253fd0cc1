"""What a mute covers, and how it and a ban follow a browser, an address and a deleted account."""

import pytest

from gamed.accounts.restrictions import DEVICES
from gamed.games.plaza.workshop_messages import Place, Rule, Wire
from gamed.persistence.pruning import ROUND_SECONDS
from protocols.accounts import Rename
from protocols.building import Arrange, Entry
from protocols.lobby import Notice, Seek, Tell
from protocols.messages import DeleteAccount, Goodbye, Hello, Say, SetPassword, Welcome
from protocols.moderation import Muted
from protocols.refusal import Refusal
from storage import pruning, traces
from tests import rig as rigging
from tests.gamed.builders import build, order
from tests.gamed.games.plaza.test_workshop import step
from tests.gamed.moderation.test_roles import PASSWORD, member
from tests.rig import ADDRESS, Rig, result_of

HOME = "203.0.113.7"


def hello(rig, name, device="", address=ADDRESS):
    return rig.connect(address, device).do(Hello(name=name))


def speaks(visitor):
    return visitor.do(Seek("toy"), Tell("", "Hello")) == ""


def let_in(visitor):
    return bool(visitor.all(Welcome)) and not visitor.all(Goodbye)


def test_a_mute_covers_all_that_others_would_read_and_ends_on_time(rig, monkeypatch):
    ada, _ = rig.guests("Ada Bo")
    den = build(ada)
    ada.do(Seek("toy"), Place("wired_rule", 1, 1, 1, 1, 0))
    rig.command("mute", name="ada", seconds=600, reason="Calm down.")
    told = "You are muted until 2027-01-15 08:10 UTC. Calm down."
    assert (ada.last(Notice), ada.last(Muted)) == (Notice("muted", told), Muted(told, 600))
    message = Wire(1, Rule(step("enters"), [], [step("message", text="Hi")]))
    words = Say("Hi"), Tell("", "Hi"), Tell("Bo", "Hi"), message, Arrange("Rude", Entry.LINK)
    assert [ada.do(each) for each in (*words, order(), Rename("Rude"))] == ["muted"] * 7
    with pytest.raises(Refusal, match="You are muted"):
        result_of(rig.api.upload(ada.welcome.token, den, "room.toml", b""))
    assert ada.do(Arrange("Den", Entry.LINK), Wire(1, None)) == ""
    rig = rig.crashed()
    ada = rig.log_in(ada)
    assert (ada.last(Muted).detail, speaks(ada)) == (told, False)
    monkeypatch.setattr(rigging, "WALL", rigging.WALL + 600)
    assert (speaks(ada), rig.command("mutes")) == (True, [])
    assert rig.crashed().database.connection.execute("SELECT * FROM mutes").fetchall() == []


def test_a_new_guest_inherits_a_mute_for_good_until_it_is_lifted_for_all(rig):
    parent, pest = rig.guest("Parent", device="pc"), rig.guest("Pest", device="pc")
    parent.do(SetPassword("", PASSWORD))
    rig.command("mute", name="Pest")
    pest.do(DeleteAccount(""))
    heir = rig.guest("Heir", device="pc")
    assert heir.last(Muted) == Muted("Guests of this browser are muted.", 0)
    heir.do(SetPassword("", PASSWORD))
    rig = rig.crashed()
    heir, parent = rig.log_in(heir, device="phone"), rig.log_in(parent, device="pc")
    third, stranger = rig.guest("Third", device="phone"), rig.guest("Stranger", device="other")
    assert [*map(speaks, (heir, third, parent, stranger))] == [False, False, True, True]
    assert rig.command("sanctions", name="Heir")["mute"]["of"] == "(deleted) #2"
    rig.command("unmute", name="Third")
    assert (speaks(heir), speaks(third), heir.last(Muted)) == (True, True, Muted("", 0))


def test_a_muted_moderator_cannot_lift_it_through_a_guest(rig):
    mod = member(rig, "Mo", "moderator")
    rig.log_in(mod, device="pc")
    rig.command("mute", name="Mo")
    rig.guest("Puppet", device="pc")
    with pytest.raises(Refusal, match="equal or a higher"):
        rig.command("unmute", mod.actor, name="Puppet")


def test_a_ban_shuts_a_browser_to_guests_but_not_to_those_with_passwords(rig):
    parent, _, spare = (rig.guest(name, device="pc") for name in ("Parent", "Pest", "Spare"))
    parent.do(SetPassword("", PASSWORD))
    assert rig.command("ban", target="Pest", reason="Enough.") == ["Pest", "Spare"]
    assert spare.last(Goodbye).detail.endswith("browser are banned from this server. Enough.")
    rig = rig.crashed()
    assert (hello(rig, "Fresh", "pc"), hello(rig, "Fresh", "other")) == ("banned", "")
    assert [let_in(rig.log_in(each, device="pc")) for each in (parent, spare)] == [True, False]
    rig.command("unban", target="Pest")
    assert hello(rig.crashed(), "Sorry", "pc") == ""


def test_a_pest_who_deletes_the_account_first_is_banned_by_name_all_the_same(rig):
    rig.guest("Pest", address=HOME, device="pc").do(DeleteAccount(""))
    rig = rig.restarted()
    rig.command("ban", target="pest", with_addresses=True)
    rig = rig.crashed()
    tries = hello(rig, "Ann", "pc"), hello(rig, "Ann", address=HOME), hello(rig, "Ann")
    assert tries == ("banned", "banned", "")
    (ban,) = rig.command("bans")
    assert (ban["target"], ban["addresses"]) == ("(deleted) #1", 1)
    rig.command("unban", target=ban["target"])
    assert hello(rig, "Bea", "pc", HOME) == ""


def test_a_ban_with_addresses_spares_schools_proxies_and_staff(tmp_path):
    school, proxy = "192.0.2.50", "192.0.2.60"
    settings = f'limits.exempt_addresses = ["{school}"]\naccess.trusted_proxies = ["{proxy}"]'
    rig = Rig(tmp_path, settings)
    mod, pest = member(rig, "Mo", "moderator"), rig.guest("Pest", address=school)
    for address in (proxy, HOME):
        rig.log_in(pest, address)
    at_home = rig.log_in(mod, HOME)
    rig.guest("Twin", address=HOME)
    assert rig.command("ban", mod.actor, target="Pest", with_addresses=True) == ["Pest", "Twin"]
    assert (let_in(at_home), let_in(rig.log_in(mod, HOME))) == (True, True)
    tries = [hello(rig, f"At {where}", address=where) for where in (school, proxy, HOME)]
    assert tries == ["", "", "banned"]


def test_a_range_is_an_admins_to_ban_and_spares_admins(rig):
    admin, mod = member(rig, "Ada", "admin"), member(rig, "Mo", "moderator")
    for command in ("ban", "unban"):
        with pytest.raises(Refusal, match="role of admin"):
            rig.command(command, mod.actor, target="192.0.2.0/24")
    assert rig.command("ban", admin.actor, target="192.0.2.0/24") == ["Mo"]
    assert [let_in(rig.log_in(each)) for each in (admin, mod)] == [True, False]


@pytest.mark.parametrize("command", ["warn", "mute", "unmute", "kick", "ban", "unban"])
def test_nobody_acts_on_an_equal(rig, command):
    mod, _ = member(rig, "Mo", "moderator"), member(rig, "Peer", "moderator")
    with pytest.raises(Refusal, match="equal or a higher"):
        rig.command(
            command, mod.actor, reason="No", **{"target" if "ban" in command else "name": "Peer"}
        )


def test_a_few_addresses_are_kept_for_a_time(rig):
    ada = rig.guest("Ada")
    for number in range(traces.KEPT):
        rig.log_in(ada, f"203.0.113.{number}").cut()
    rig.advance(ROUND_SECONDS)
    assert rig.command("addresses", name="Ada") == [f"203.0.113.{n}" for n in range(4, -1, -1)]
    result_of(rig.database.run(pruning.traces, rigging.WALL + 1))
    assert rig.command("addresses", name="Ada") == []


def test_a_spare_guest_does_not_shed_a_mute_by_adding_a_password(rig):
    spare, _ = rig.guest("Spare", device="pc"), rig.guest("Pest", device="pc")
    rig.command("mute", name="Pest")
    assert spare.do(SetPassword("", PASSWORD)) == ""
    assert not speaks(spare)


def test_nobody_with_a_role_answers_for_another_players_mute(rig):
    mod, _ = member(rig, "Mo", "moderator"), rig.guest("Pest", device="pc")
    rig.command("mute", name="Pest", seconds=60)
    heir = member(rig, "Ada", "admin", device="pc")
    rig.command("mute", mod.actor, name="Pest")
    assert (speaks(heir), heir.last(Muted)) == (True, Muted("", 0))


def test_a_ban_learns_the_browser_that_holds_the_players_key(rig):
    """As for someone who was last here before the upgrade, or before their traces were pruned."""
    pest = member(rig, "Pest", "player")
    rig.command("ban", target="Pest")
    assert not let_in(rig.log_in(pest, device="pc"))
    assert rig.connect(device="library").do(Hello(name="Pest", password=PASSWORD)) == "banned"
    for number in range(DEVICES):
        rig.log_in(pest, device=f"forged {number}")
    rig = rig.crashed()
    assert (hello(rig, "Fresh", "pc"), hello(rig, "Reader", "library")) == ("banned", "")
    assert len(rig.core.people.bans.of(pest.welcome.player).devices) == DEVICES


@pytest.mark.parametrize("name", ["#1", "\uff031", " #001 "])
def test_no_name_stands_in_for_a_players_number(rig, name):
    assert (hello(rig, name), hello(rig, "#1 fan")) == ("bad_name", "")
