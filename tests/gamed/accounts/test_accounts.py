"""Passwords, logging in from elsewhere, logging out, and deletion."""

import pytest
from twisted.internet.defer import Deferred

from protocols.messages import (
    Account,
    DeleteAccount,
    Finished,
    Goodbye,
    Hello,
    LogOut,
    SetPassword,
    Welcome,
)
from tests import rig as rigging
from tests.gamed.lobby.scene import duel, mates
from tests.rig import Rig, result_of
from tests.toy import Do

SECRET = "correct hörse"


@pytest.fixture
def ada(rig):
    ada = rig.guest("Ada")
    assert not ada.do(SetPassword("", SECRET))
    return ada


@pytest.fixture
def slow_hashes(rig):
    """The hashes that have been asked for. Firing one does it."""
    asked = []

    def offload(work, *args):
        asked.append(Deferred().addCallback(lambda _: work(*args)))
        return asked[-1]

    rig.core.people.passwords._offload = offload
    yield asked
    for work in asked:
        if not work.called:
            work.callback(None)


def log_in(rig, address="192.0.2.1", **hello):
    visitor = rig.connect(address)
    visitor.outcome = visitor.do(Hello(**hello))
    return visitor


def test_a_guest_adds_a_password_and_is_the_same_player_on_another_device(rig, ada):
    assert [account.has_password for account in ada.all(Account)] == [False, True]
    phone = log_in(rig, name=" ＡDA", password=SECRET.replace("ö", "o\u0308")).last(Welcome)  # noqa: RUF001
    assert (phone.player, phone.name, ada.last(Goodbye).reason) == (1, "Ada", "replaced")
    assert [log_in(rig, key=key).outcome for key in (phone.key, ada.welcome.key)] == ["", ""]


def test_the_database_holds_no_secret(rig, ada):
    key = log_in(rig, name="Ada", password=SECRET).last(Welcome).key
    stored = "\n".join(rig.database.connection.iterdump())
    assert "$argon2id$" in stored
    for secret in (SECRET, key, ada.welcome.key, ada.welcome.token):
        assert secret not in stored
        assert secret.encode().hex() not in stored.lower()


@pytest.mark.parametrize(("name", "password"), [("Ada", "wrong"), ("Bo", SECRET), ("Cy", SECRET)])
def test_a_wrong_password_a_guests_name_and_an_unknown_name_fail_alike(rig, ada, name, password):
    rig.guest("Bo")
    assert log_in(rig, name=name, password=password).outcome == "bad_login"
    assert not ada.all(Goodbye)


def test_failed_logins_are_limited_for_each_address(rig, ada):
    outcomes = [log_in(rig, name="Ada", password=f"guess {n}").outcome for n in range(11)]
    assert outcomes == ["bad_login"] * 10 + ["failed_logins_per_minute"]
    assert log_in(rig, name="Ada", password=SECRET).outcome == "failed_logins_per_minute"
    assert log_in(rig, "192.0.2.2", name="Ada", password=SECRET).outcome == ""
    rig.advance(60)
    assert log_in(rig, name="Ada", password=SECRET).outcome == ""


def test_guesses_sent_together_are_limited_too(rig, ada, slow_hashes):
    guessers = [log_in(rig, name="Ada", password=f"guess {n}") for n in range(20)]
    for work in slow_hashes:
        work.callback(None)
    assert len(slow_hashes) == 10
    assert guessers[-1].last(Goodbye).reason == "failed_logins_per_minute"


def test_hashing_is_limited_for_each_address_and_for_all(rig, ada, slow_hashes):
    first = [log_in(rig, name="Ada", password=SECRET) for _ in range(30)]
    others = [log_in(rig, "192.0.2.2", name="Ada", password=SECRET) for _ in range(5)]
    refusals = [goodbye.reason for visitor in first for goodbye in visitor.all(Goodbye)]
    assert refusals == ["busy", "password_checks_per_minute"]
    slow_hashes[0].callback(None)
    slow_hashes[1].callback(None)
    assert [bool(visitor.all(Welcome)) for visitor in (*first[:2], others[0])] == [
        True,
        False,
        True,
    ]


def test_a_change_needs_the_old_password_and_logs_other_devices_out(rig, ada):
    phone = log_in(rig, name="Ada", password=SECRET)
    tries = (
        SetPassword("", "new secret"),
        SetPassword(SECRET, "short"),
        SetPassword(SECRET, "x" * 8),
    )
    assert phone.do(*tries) == "bad_password weak_password"
    assert log_in(rig, key=ada.welcome.key).outcome == "bad_key"
    assert log_in(rig, name="Ada", password=SECRET).outcome == "bad_login"
    assert log_in(rig, key=phone.last(Welcome).key).outcome == ""
    assert log_in(rig, name="Ada", password="x" * 8).outcome == ""


def test_a_login_whose_password_is_changed_meanwhile_fails(rig, ada, slow_hashes):
    ada.send(SetPassword(SECRET, "new secret"))
    slow_hashes[0].callback(None)
    thief = log_in(rig, name="Ada", password=SECRET)
    for work in (1, 2):
        slow_hashes[work].callback(None)
    assert (thief.last(Goodbye).reason, ada.all(Goodbye)) == ("bad_login", [])


@pytest.mark.parametrize(("everywhere", "other_device"), [(False, ""), (True, "bad_key")])
def test_logging_out_ends_one_key_or_all(rig, ada, everywhere, other_device):
    phone = log_in(rig, name="Ada", password=SECRET)
    welcome = phone.last(Welcome)
    assert phone.do(LogOut(everywhere)) == "logged_out"
    assert log_in(rig, token=welcome.token).outcome == "expired"
    assert log_in(rig, key=welcome.key).outcome == "bad_key"
    assert log_in(rig, key=ada.welcome.key).outcome == other_device


def test_a_guest_cannot_log_out_and_lose_everything(rig):
    assert rig.guest("Bo").do(LogOut()) == "no_password"


def test_only_the_newest_keys_are_kept(tmp_path, monkeypatch):
    rig = Rig(tmp_path, 'limits.exempt_addresses = ["192.0.2.1"]')
    rig.guest("Ada").do(SetPassword("", SECRET))
    keys = []
    for _ in range(25):
        monkeypatch.setattr(rigging, "WALL", rigging.WALL + 1)
        keys.append(log_in(rig, name="Ada", password=SECRET).last(Welcome).key)
    assert [log_in(rig, key=key).outcome for key in keys] == ["bad_key"] * 5 + [""] * 20


def test_deleting_needs_the_password_and_ends_every_login(rig, ada):
    assert ada.do(DeleteAccount("wrong"), DeleteAccount(SECRET)) == "bad_password deleted"
    assert log_in(rig, key=ada.welcome.key).outcome == "bad_key"
    assert log_in(rig, token=ada.welcome.token).outcome == "expired"


def test_a_match_outlives_a_player_who_is_deleted_during_it(rig):
    ada, bo, cy, _ = duel(rig)
    ada.do(DeleteAccount())
    cy.do(Do("win"))
    api = rig.api
    names = [
        row["name"] for row in result_of(api.history.match(bo.last(Finished).match, ""))["players"]
    ]
    assert (mates(bo), names) == ("Bo", ["Bo", "Cy", "Di", "(deleted)"])
    assert [result_of(api.history.player(name))["ratings"][0]["wins"] for name in names[:3]] == [
        0,
        1,
        1,
    ]


@pytest.mark.parametrize(
    "twin", ["Ada \u200d", "\u200d Ada", "Ada\u034f", "Ada\U000e0100", "Ada\u3164", "Ada\u2800"]
)
def test_a_name_cannot_be_taken_again_by_adding_what_is_not_drawn(rig, twin):
    rig.guest("Ada")
    assert rig.connect().do(Hello(name=twin)) in ("name_taken", "bad_name")


def test_nobody_can_pass_for_a_deleted_account(rig):
    assert rig.connect().do(Hello(name="(Deleted)")) == "bad_name"


def test_failed_logins_do_not_shut_out_a_good_key_from_the_same_address(rig, ada):
    refusals = [rig.connect().do(Hello(name="Ada", password="not this")) for _ in range(11)]
    assert refusals[-1] == "failed_logins_per_minute"
    assert rig.log_in(ada).all(Welcome)


@pytest.mark.parametrize("slow", [DeleteAccount(SECRET), SetPassword(SECRET, "another secret")])
def test_logging_out_everywhere_stops_what_another_device_had_begun(rig, ada, slow_hashes, slow):
    ada.do(slow)
    rig.log_in(ada).do(LogOut(everywhere=True))
    for hashing in slow_hashes:
        hashing.callback(None)
    again = rig.connect()
    again.do(Hello(name="Ada", password=SECRET))
    slow_hashes[-1].callback(None)
    assert again.all(Welcome)
