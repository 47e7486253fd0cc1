"""For `twistd --logger gamed.logs.json_lines`: one JSON object a line, on standard output."""

import json
import sys
from datetime import UTC, datetime

from twisted.logger import FileLogObserver, ILogObserver, LogEvent, formatEvent


def json_lines() -> ILogObserver:
    return FileLogObserver(sys.stdout, as_json)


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
