"""Scheduled backups, on the fake clock but with real files; and then in real daemons."""

import shutil
import stat
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace
from urllib.request import urlopen

import psutil
import pytest
from hypothesis import given, strategies
from twisted.internet.defer import Deferred, maybeDeferred
from twisted.internet.task import Clock

from gamed.service import datafolder
from gamed.service.backups.folder import NAME, BackupFolder
from gamed.service.backups.job import Job
from gamed.service.backups.schedule import LONGEST_SECONDS, RETRY_SECONDS, BackupSchedule
from gamed.service.backups.settings import BackupSettings
from gamed.service.backups.thinning import kept
from gamed.service.settings import load_settings
from protocols.refusal import Refusal
from storage import backup as backups
from storage.engines.postgres import Postgres
from tests.gamed.ctl.test_ctl import gamedctl
from tests.rig import _new_database
from tests.service.outside import Caller, eventually

START = datetime(2030, 1, 1, tzinfo=UTC)
MINUTE, HOUR, DAY = 60, 3600, 86_400


class Site:
    """A data folder and its schedule, whose jobs run at once."""

    def __init__(self, folder):
        self.clock, self.ahead, self.jobs = Clock(), 0, 0
        self.data, self.folder = folder / "data", folder / "backups"
        self.data.mkdir()
        (self.data / "gamed.db").write_bytes(_new_database())

    def wall(self):
        return START.timestamp() + self.clock.seconds() + self.ahead

    def run(self, job):
        self.jobs += 1
        return maybeDeferred(job.run)

    def start(self, run=None, cluster=None, **settings):
        settings = BackupSettings(**{"folder": self.folder, "reserve_bytes": 0} | settings)
        ways = maybeDeferred, run or self.run
        schedule = BackupSchedule(self.clock, self.wall, *ways, settings, self.data, cluster)
        schedule.start()
        return schedule

    def wait(self, seconds):
        self.clock.pump([MINUTE] * (seconds // MINUTE))

    def put(self, *days):
        """Backups of so many days after the start."""
        self.folder.mkdir(exist_ok=True)
        for day in days:
            (self.folder / (START + timedelta(day)).strftime(NAME)).write_text("A backup")

    def names(self):
        return sorted(path.name for path in self.folder.glob("[!.]*"))


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path)


def leave_free(monkeypatch, free):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=free))


def test_a_year_of_backups_is_thinned_to_hours_days_weeks_and_months():
    times, settings = set(), BackupSettings(folder="x")
    for hours in range(0, 365 * 24, 6):
        times = kept({*times, START + timedelta(hours=hours)}, settings)
        assert max(times) - min(times) < timedelta(days=92)  # So long does an erased name stay.
    assert [f"{time:%m-%d %H}" for time in sorted(times)] == [
        *("10-01 00", "11-01 00", "12-01 00", "12-09 00", "12-16 00", "12-23 00"),
        *(f"12-{day} 00" for day in range(25, 31)),
        *("12-30 18", "12-31 00", "12-31 06", "12-31 12", "12-31 18"),
    ]


@given(
    strategies.sets(strategies.integers(0, 10_000), min_size=1),
    strategies.lists(strategies.integers(0, 5), min_size=4, max_size=4),
)
def test_the_newest_always_stays_and_thinning_again_takes_nothing(hours, counts):
    names = "keep_hours", "keep_days", "keep_weeks", "keep_months"
    settings = BackupSettings(folder="x", **dict(zip(names, counts, strict=True)))
    left = kept(times := {START + timedelta(hours=hour) for hour in hours}, settings)
    assert max(times) in left
    assert kept(left, settings) == left


def test_backups_are_private_and_come_at_their_pace_and_the_old_ones_go(site):
    site.start(every_hours=1, keep_hours=1)
    site.wait(3 * HOUR + MINUTE)
    assert site.names() == [f"scheduled-2030-01-01T0{hour}0100Z.db" for hour in (0, 2, 3)]
    assert datafolder.last_backup(site.data) == site.wall()
    modes = {stat.S_IMODE(path.stat().st_mode) for path in site.folder.iterdir()}
    assert (stat.S_IMODE(site.folder.stat().st_mode), modes) == (0o700, {0o600})


def test_restarts_make_no_more_and_a_long_stop_is_made_up_for_by_one(site):
    for _ in range(10):
        schedule = site.start()
        site.wait(2 * MINUTE)
        schedule.stop()
    assert (site.jobs, site.clock.getDelayedCalls()) == (1, [])
    site.ahead = 400 * DAY
    site.start()
    site.wait(HOUR)
    assert (site.jobs, len(site.names())) == (2, 2)


def test_the_last_backups_before_a_long_stop_outlive_the_first_after_it(site):
    """The site may have come back with an empty database, and be about to be restored."""
    site.put(-4, -3.75, -3.5, -3.25)
    last = site.names()[-1]
    site.start()
    site.wait(DAY)
    assert last in site.names()
    site.wait(HOUR)
    assert last not in site.names()


def test_a_backup_from_the_future_holds_nothing_up_and_stays(site):
    site.put(900)
    datafolder.note_backup(site.data, site.wall() + 900 * DAY)
    site.start(keep_days=0, keep_weeks=0, keep_months=0)
    site.wait(MINUTE)
    assert (len(site.names()), datafolder.last_backup(site.data)) == (2, site.wall())


def test_nodes_that_share_a_folder_make_one_between_them(site):
    waiting = []
    site.start(run=lambda job: waiting.append(job) or Deferred())
    site.wait(MINUTE)
    site.start()
    site.wait(MINUTE)
    waiting[0].run()
    assert site.names() == ["scheduled-2030-01-01T000200Z.db"]


def test_thinning_touches_only_what_the_schedule_made(site, tmp_path):
    site.put(-30, -20)
    theirs = ["monday.db", "monday.db.unfinished-7", "scheduled-2029-1-1T000000Z.db"]
    theirs += ["scheduled-2029-01-02T000000Z.db.keep", "scheduled-x.unfinished-7"]
    for name in [*theirs, "scheduled-2029-01-03T000000Z.db.unfinished-7"]:
        (site.folder / name).touch()
    (folder := site.folder / "scheduled-2029-01-04T000000Z.db").mkdir()
    (link := site.folder / "scheduled-2029-01-05T000000Z.db").symlink_to("monday.db")
    site.start(keep_hours=0, keep_days=0, keep_weeks=0, keep_months=0)
    site.wait(MINUTE)
    assert {*site.names()} == {*theirs, folder.name, link.name, "scheduled-2030-01-01T000100Z.db"}


def test_while_backups_fail_none_is_deleted_and_the_cause_is_logged(site, log):
    site.put(-3, -2, -1)
    good, site.ahead = site.names(), 400 * DAY
    (site.data / "gamed.db").write_bytes(b"Damaged" * 1000)
    schedule = site.start()
    site.wait(MINUTE + 3 * RETRY_SECONDS)
    assert (site.names(), site.jobs, datafolder.last_backup(site.data)) == (good, 4, 0)
    assert "file is not a database" in schedule.fault
    assert log[-1] == f"The scheduled backup failed: {schedule.fault}"
    (site.data / "gamed.db").write_bytes(_new_database())
    site.wait(RETRY_SECONDS)
    assert (schedule.fault, datafolder.last_backup(site.data)) == (None, site.wall())


def test_the_schedule_outlives_an_error_that_nobody_expected(site, log):
    ways = iter([lambda job: [][0], site.run])
    schedule = site.start(run=lambda job: next(ways)(job))
    site.wait(MINUTE)
    assert ("IndexError" in schedule.fault, len(log)) == (True, 1)
    site.wait(RETRY_SECONDS)
    assert (schedule.fault, len(site.names())) == (None, 1)


def test_a_backup_that_would_eat_into_the_reserve_is_not_begun(site, monkeypatch):
    leave_free(monkeypatch, 5_000_000 + len(_new_database()))
    schedule = site.start(reserve_bytes=5_000_000)
    site.wait(MINUTE)
    assert "must leave 5,000,000 (backups.reserve_bytes)" in schedule.fault
    assert site.names() == []


def test_one_that_turns_out_larger_is_given_up_at_the_reserve(site, monkeypatch):
    (site.data / "puzzles").mkdir()
    (site.data / "puzzles/large.xd").write_bytes(bytes(2_000_000))
    leave_free(monkeypatch, 6_000_000 + len(_new_database()))
    schedule = site.start(reserve_bytes=5_000_000)
    site.wait(MINUTE)
    assert ("disk is full" in schedule.fault, site.names()) == (True, [])
    leave_free(monkeypatch, 8_000_000 + len(_new_database()))
    site.wait(RETRY_SECONDS)
    assert (schedule.fault, len(site.names())) == (None, 1)


def test_a_backup_is_ended_when_it_hangs_and_at_a_stop(site):
    ended = []
    schedule = site.start(run=lambda job: Deferred(ended.append))
    site.wait(MINUTE + LONGEST_SECONDS)
    assert (len(ended), schedule.fault) == (1, "it took more than 6 hours")
    site.wait(RETRY_SECONDS)
    schedule.stop()
    assert (len(ended), site.clock.getDelayedCalls()) == (2, [])


def test_a_clusters_database_is_backed_up_within_the_reserve_too(site, postgres, monkeypatch):
    Postgres(url := postgres.empty()).migrate()
    settings = BackupSettings(folder=site.folder, reserve_bytes=0)
    job = Job(settings=settings, data=site.data, cluster=url, now=site.wall())
    leave_free(monkeypatch, 50_000)
    with pytest.raises(Refusal, match="disk is full"):
        job.run()
    leave_free(monkeypatch, 5_000_000)
    job.run()
    assert not backups.had_players(site.folder / site.names()[0])


@pytest.mark.parametrize(
    ("table", "fault"),
    [
        ("every_hours = 1", "backups.folder: missing"),
        ('folder = "data/backups"', "should be outside the data folder"),
        ('folder = "b"\nevery_hours = 0', "every_hours: should be greater than or equal to 1"),
    ],
)
def test_a_wrong_table_is_refused(tmp_path, table, fault):
    (file := tmp_path / "gamed.toml").write_text(f'data = "data"\n[backups]\n{table}')
    with pytest.raises(Refusal, match=fault):
        load_settings(file, {}, {})


def test_a_real_daemon_that_stops_ends_its_backup(start_daemon, tmp_path):
    with BackupFolder(BackupSettings(folder=tmp_path / "backups"), 0).locked():  # So it waits.
        daemon = start_daemon(f"backups.folder = '{tmp_path}/backups'")
        (child,) = eventually(psutil.Process(daemon.process.pid).children)
        daemon.stop()
        with suppress(psutil.NoSuchProcess):
            eventually(lambda: child.status() == psutil.STATUS_ZOMBIE)
    assert "with everything stored" in daemon.log.read_text()


def gauge(daemon):
    with urlopen(f"{daemon.http}/metrics") as response:
        lines = response.read().decode().splitlines()
    (line,) = (line for line in lines if line.startswith("gamed_last_backup_timestamp_seconds"))
    return float(line.split()[1])


def test_a_real_daemon_counts_one_by_hand_and_makes_one_that_can_be_restored(daemon, tmp_path):
    assert gauge(daemon) == 0
    player = Caller(daemon.tcp).greeted("Ada").welcome.player
    before = time.time()
    gamedctl("--data", daemon.remote.data, "backup", tmp_path / "by hand.db")
    assert before - 1 < gauge(daemon) <= time.time()

    daemon.stop()
    (daemon.remote.data / datafolder.LAST_BACKUP).unlink()
    daemon.config.write_text('[backups]\nfolder = "my backups"\nreserve_bytes = 0')
    daemon.start()
    assert eventually(lambda: gauge(daemon)) > before - 1
    daemon.stop()

    shutil.rmtree(daemon.remote.data)
    (backup,) = daemon.config.with_name("my backups").glob("*.db")
    assert gamedctl("--data", daemon.remote.data, "restore", backup).exit_code == 0
    daemon.start()
    with urlopen(f"{daemon.http}/api/players/Ada") as response:
        assert f'"id": {player},' in response.read().decode()
