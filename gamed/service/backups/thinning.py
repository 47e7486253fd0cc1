"""Chooses the backups to keep."""

from collections.abc import Collection
from datetime import datetime, timedelta

from gamed.service.backups.settings import BackupSettings


def kept(times: Collection[datetime], settings: BackupSettings) -> set[datetime]:
    """
    The newest, all of the hours before it, and the first of each of the latest days, weeks and
    months that have one.

    The present time plays no part, so nothing is lost while backups fail or the daemon is down. Nor
    does such a gap count among the hours: the site may have come back empty, to be restored.
    """
    newest_first = sorted(times, reverse=True)
    recent = timedelta(hours=settings.keep_hours)
    chosen = {time for time in newest_first if newest_first[0] - time <= recent}
    chosen.update(newest_first[: 1 + settings.keep_hours // settings.every_hours])
    for period, count in (
        ("%Y-%j", settings.keep_days),
        ("%G-%V", settings.keep_weeks),
        ("%Y-%m", settings.keep_months),
    ):
        firsts = {time.strftime(period): time for time in newest_first}
        chosen.update([*firsts.values()][:count])
    return chosen
