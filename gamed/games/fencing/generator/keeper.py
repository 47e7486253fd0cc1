"""The service that keeps the stocker running beside the daemon."""

import os
import sys
from pathlib import Path

from twisted.application.service import MultiService

STOCKER = "gamed.games.fencing.generator.stocker"
STEADY_SECONDS = 60  # A child that dies younger is replaced after a pause, which doubles each time.
LONGEST_PAUSE_SECONDS = 60


class Keeper(MultiService):
    def __init__(self, data: Path) -> None:
        # Importing this installs a reactor, which is not for a game's import to do.
        from twisted.runner.procmon import ProcessMonitor

        MultiService.__init__(self)
        monitor = ProcessMonitor()
        monitor.threshold, monitor.maxRestartDelay = STEADY_SECONDS, LONGEST_PAUSE_SECONDS
        monitor.addProcess(
            "puzzles",
            [sys.executable, "-P", "-m", STOCKER, str(data.absolute())],
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        )
        monitor.setServiceParent(self)
