"""Where the log goes. `json_lines` and `journal` are for `twistd --logger gamed.logs.NAME`."""

import json
import signal
import sys
from datetime import UTC, datetime
from typing import Any

from twisted.logger import (
    FileLogObserver,
    ILogObserver,
    LogEvent,
    eventAsText,
    formatEvent,
    textFileLogObserver,
)
from twisted.python.logfile import LogFile

OLD_FILES = 50  # Of 1 MB each.

_PRIORITIES = {"critical": 2, "error": 3, "warn": 4, "info": 6, "debug": 7}


def json_lines() -> ILogObserver:
    return FileLogObserver(sys.stdout, as_json)


def journal() -> ILogObserver:
    return FileLogObserver(sys.stdout, for_journal)


def rotating_file(path: str) -> ILogObserver:
    """twistd's own log file, which SIGUSR1 rotates too, but without its endless old ones."""
    from twisted.internet import reactor as installed

    reactor: Any = installed
    file = LogFile.fromFullPath(path, maxRotatedFiles=OLD_FILES)
    signal.signal(signal.SIGUSR1, lambda *_: reactor.callFromThread(file.rotate))
    return textFileLogObserver(file)


def for_journal(event: LogEvent) -> str:
    """systemd adds the time, and reads each line's level from its prefix."""
    text = eventAsText(event, includeTimestamp=False, includeSystem=False)
    return "".join(
        f"<{_PRIORITIES[event['log_level'].name]}>{line}\n" for line in text.splitlines()
    )


def as_json(event: LogEvent) -> str:
    """Twisted's own JSON observer dumps the logger's insides too, and frames with RS, not lines."""
    record = {
        "time": datetime.fromtimestamp(event["log_time"], UTC).isoformat(),
        "level": event["log_level"].name,
        "source": event.get("log_namespace"),
        "message": formatEvent(event),
    }
    if failure := event.get("log_failure"):
        record["traceback"] = failure.getTraceback()
    fields = {
        name: value
        for name, value in event.items()
        if isinstance(value, str | int | float) and not name.startswith("log_")
    }
    return json.dumps(fields | record) + "\n"
