"""For `twistd --logger gamed.logs.NAME`. Both write to standard output."""

import json
import sys
from datetime import UTC, datetime

from twisted.logger import FileLogObserver, ILogObserver, LogEvent, eventAsText, formatEvent

_PRIORITIES = {"critical": 2, "error": 3, "warn": 4, "info": 6, "debug": 7}


def json_lines() -> ILogObserver:
    return FileLogObserver(sys.stdout, as_json)


def journal() -> ILogObserver:
    return FileLogObserver(sys.stdout, for_journal)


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
