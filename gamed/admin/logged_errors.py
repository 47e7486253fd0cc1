"""Counts the errors in the log, so that an alert can send the operator to read it."""

from prometheus_client import Counter
from twisted.logger import ILogObserver, LogEvent, LogLevel
from zope.interface import provider

# Of the whole process, as the log is.
LOGGED_ERRORS = Counter("gamed_logged_errors", "Errors in the log.", registry=None)


@provider(ILogObserver)
def count_error(event: LogEvent) -> None:
    if event.get("log_level") in (LogLevel.error, LogLevel.critical):
        LOGGED_ERRORS.inc()
