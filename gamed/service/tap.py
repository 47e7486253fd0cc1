"""`twistd gamed`: its flags, and the making of its service."""

import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from twisted.application.service import IService
from twisted.logger import ILogObserver
from twisted.python import usage

from gamed import logs
from gamed.drop_ins import installed_games
from protocols.refusal import Refusal
from storage.schema import UnusableDatabase

_GAMES = installed_games()


class Options(usage.Options):
    synopsis = "[options]"
    longdesc = "Hosts multiplayer games. Endpoints are Twisted endpoint strings, like tcp:8080."
    optParameters = (
        ("config", None, None, "A TOML settings file. These flags win over it."),
        ("data", None, None, "The data folder. [default: $GAMED_DATA, or gamed-data]"),
        ("http", None, None, "The endpoint for browsers. [default: port 8080 on loopback]"),
        ("tcp", None, None, "The endpoint for raw TCP. [default: port 7777 on loopback]"),
        ("node", None, None, "This node's name in a cluster. [default: the file's cluster.node]"),
        *(
            (dialect.name, None, None, f"The endpoint for {dialect.title} clients. [default: off]")
            for game in _GAMES.values()
            for dialect in game.dialects
        ),
    )
    log_file: ClassVar[Callable[[], ILogObserver]]

    def postOptions(self) -> None:
        twistd: Any = self.parent
        if twistd["uid"] is not None or twistd["chroot"] or twistd["rundir"] != ".":
            # The data folder is opened before twistd would apply these.
            raise usage.UsageError("start gamed as its own user and in its own folder")
        if twistd["nodaemon"] and twistd["pidfile"] == "twistd.pid":
            twistd["pidfile"] = ""  # The data folder's lock does that job.
        path = twistd["logfile"] or ("-" if twistd["nodaemon"] else "twistd.log")
        if path != "-" and not (twistd["logger"] or twistd["syslog"]):
            Options.log_file = partial(logs.rotating_file, path)
            twistd["logger"] = f"{__name__}.Options.log_file"  # It takes a logger by name alone.


def makeService(options: Options) -> IService:
    # Imported late: these install the reactor, and `twistd --help` has no need of them.
    from twisted.internet import reactor

    from gamed.service.daemon import Daemon
    from gamed.service.settings import load_settings

    # Twisted times its calls by the wall clock, so setting that back would stall every tick.
    reactor.seconds = time.monotonic  # type: ignore[method-assign]
    flags = {name: value for name, value in options.items() if value is not None}
    try:
        config = Path(path) if (path := flags.pop("config", "")) else None
        return Daemon(reactor, config, partial(load_settings, config, flags, _GAMES), _GAMES)
    except (Refusal, UnusableDatabase) as error:
        sys.exit(f"gamed: {error}")
