"""Notices that wait for a player."""

from protocols.lobby import Notice
from protocols.moderation import Acknowledge
from storage import notices
from tests import rig as rigging


def details(visitor):
    return [notice.detail for notice in visitor.all(Notice)]


def test_a_notice_comes_once_and_a_warning_until_it_is_acknowledged(rig):
    ada = rig.guest("Ada")
    rig.core.moderation.notices.tell(ada.welcome.player, "news", "At once")
    rig.core.moderation.notices.tell(ada.welcome.player, "warning", "Mind it")
    assert details(ada) == ["At once", "Mind it"]
    ada.cut()
    rig.core.moderation.notices.tell(ada.welcome.player, "news", "Later")
    rig = rig.crashed()
    assert details(rig.log_in(ada)) == ["Mind it", "Later"]
    rig = rig.crashed()
    again = rig.log_in(ada)
    assert details(again) == ["Mind it"]
    again.do(Acknowledge())
    assert details(rig.crashed().log_in(ada)) == []


def test_few_notices_wait_and_not_for_ever(rig, monkeypatch):
    ada = rig.guest("Ada")
    ada.cut()
    rig.core.moderation.notices.tell(ada.welcome.player, "warning", "Mind it")
    for number in range(notices.KEPT):
        rig.core.moderation.notices.tell(ada.welcome.player, "news", str(number))
    assert details(rig.log_in(ada)) == ["Mind it", *map(str, range(1, notices.KEPT))]
    monkeypatch.setattr(rigging, "WALL", rigging.WALL + notices.KEPT_DAYS * 86_400 + 1)
    rig = rig.crashed()
    assert notices.load(rig.database.connection) == {}
    assert details(rig.log_in(ada)) == []
