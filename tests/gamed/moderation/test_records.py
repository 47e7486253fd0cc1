"""Reading the audit log, a player's history, and the load."""

from gamed.admin.load_history import POINTS, SAMPLE_SECONDS, SAMPLES_PER_PEAK
from protocols.messages import DeleteAccount
from storage.audit import PAGE
from tests import rig as rigging
from tests.gamed.builders import build
from tests.gamed.moderation.test_roles import member


def actions(rig, **filters):
    return [(e["by"], e["action"], e["name"]) for e in rig.command("audit", **filters)]


def test_the_audit_log_is_filtered_and_paged_and_outlasts_a_crash(rig):
    ada, _ = member(rig, "Ada", "moderator"), rig.guest("Bo")
    rig.command("mute", ada.actor, name="Bo", seconds=60, reason="Loud.")
    for number in range(PAGE):
        rig.command("announce", text=f"Line {number}")
    rig = rig.crashed()
    mute, role = ("Ada", "mute", "Bo"), (None, "role", "Ada")
    assert actions(rig, before=rig.command("audit")[-1]["id"]) == [mute, role]
    assert (
        actions(rig, by="ada") == actions(rig, name="bo") == actions(rig, action="Mute") == [mute]
    )


def test_an_entry_is_kept_for_its_time(rig, monkeypatch):
    rig.command("announce", text="Old")
    monkeypatch.setattr(rigging, "WALL", rigging.WALL + 200 * 86_400)
    rig.command("announce", text="New")
    monkeypatch.setattr(rigging, "WALL", rigging.WALL + 200 * 86_400)
    assert [entry["reason"] for entry in rig.crashed().command("audit")] == ["New"]


def test_a_history_can_be_found_after_the_account_has_gone_but_has_no_name(rig):
    room = build(bo := rig.guest("Bo"))
    rig.command("unlist", room=room)
    history = rig.command("history", name="bo")
    assert (history["room"], history["built_rooms"][0]["unlisted"]) == (room, True)
    bo.do(DeleteAccount())
    gone = f"(deleted) #{bo.welcome.player}"
    assert [found["name"] for found in rig.command("search", start="Bo")] == [gone]
    assert rig.command("history", name=gone)["created_at"] is None
    assert actions(rig, name=gone) == [(None, "unlist", gone)]


def test_the_load_is_a_bounded_series_and_the_day_keeps_its_peaks(rig):
    def run(samples):
        for _ in range(samples):
            rig.clock.rightNow += SAMPLE_SECONDS + 1e-3  # No timer need run.
            rig.core.admin.load_history.beat()
            rig.core.admin.load_history.beat()

    rig.core.gateway.traffic.refusals["busy"] += 5
    run(POINTS + SAMPLES_PER_PEAK)
    hour, day = rig.command("load"), rig.command("load", span="day")
    assert (len(hour), max(sample["refusals_per_minute"] for sample in hour)) == (POINTS, 0)
    assert [sample["refusals_per_minute"] for sample in day] == [30] + [0] * 15
