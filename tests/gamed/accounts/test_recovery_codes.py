"""A recovery code stands in for a forgotten password, once."""

import pytest

from protocols.accounts import AskRecoveryCode, RecoveryCode
from protocols.messages import Goodbye, Hello, SetPassword, Welcome

OLD, NEW = "correct horse", "battery staple"


@pytest.fixture
def ada(rig):
    ada = rig.guest("Ada")
    assert ada.do(AskRecoveryCode(""), SetPassword("", OLD)) == "no_password"
    return ada


def recover(rig, code, password=NEW, address="192.0.2.1"):
    return rig.connect(address).do(Hello(key=f"recovery.{code}", password=password))


def test_a_code_sets_a_new_password_once_and_logs_every_other_device_out(rig, ada):
    code = ada.last(RecoveryCode).code
    assert code[:9] not in "".join(rig.database.connection.iterdump())
    assert recover(rig, code, "short") == "weak_password"
    again, sloppy = rig.connect(), code.lower().replace("-", " ").replace("0", "o") + "\r\n"
    assert not again.do(Hello(key=f"recovery.{sloppy}", password=NEW))
    assert (again.last(Welcome).name, ada.last(Goodbye).reason) == ("Ada", "logged_out")
    assert not again.do(AskRecoveryCode(NEW))
    assert recover(rig, code) == "bad_code"
    assert rig.connect().do(Hello(key=ada.welcome.key)) == "bad_key"
    assert rig.connect().do(Hello(name="Ada", password=OLD)) == "bad_login"
    assert rig.connect().do(Hello(key=again.last(Welcome).key)) == ""


def test_a_new_code_or_a_new_password_ends_the_old_code(rig, ada):
    assert ada.do(AskRecoveryCode("a guess"), AskRecoveryCode(OLD)) == "bad_password"
    ada.do(SetPassword(OLD, NEW))
    *older, last = (event.code for event in ada.all(RecoveryCode))
    assert [recover(rig, code) for code in older] == ["bad_code"] * 2
    rig.command("reset_password", name="Ada")
    assert recover(rig, last) == "bad_code"


def test_guesses_are_limited_as_passwords_are(rig, ada):
    code = ada.last(RecoveryCode).code
    assert {recover(rig, "") for _ in range(10)} == {"bad_code"}
    assert recover(rig, code) == "failed_logins_per_minute"
    assert recover(rig, code, address="203.0.113.1") == ""
