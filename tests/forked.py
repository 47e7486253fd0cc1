"""A real daemon without the seconds that its imports take, and with a ready stock of puzzles."""

import multiprocessing
import os
import sys

from twisted.scripts import twistd

from gamed import apart
from gamed.ctl.spawn import Spawned

PATIENCE_SECONDS = 600  # For work apart, which gets little of a busy machine.

forks = multiprocessing.get_context("forkserver")
forks.set_forkserver_preload(["tests.preload"])


def _run_twistd(arguments, log, variables):
    assert "tests.preload" in sys.modules  # The fork server keeps quiet about an ImportError.
    assert "twisted.internet.reactor" not in sys.modules
    with log.open("ab") as output:
        os.dup2(output.fileno(), 1)
        os.dup2(output.fileno(), 2)
    apart.SECONDS = PATIENCE_SECONDS
    os.environ.update(variables)
    sys.argv[1:] = arguments
    twistd.run()


class _Process(forks.Process):
    """With `Popen`'s names."""

    def poll(self):
        return self.exitcode

    def wait(self):
        self.join()

    def send_signal(self, number):
        os.kill(self.pid, number)


def fork_twistd(arguments, log, variables=()):
    process = _Process(target=_run_twistd, args=(arguments, log, variables))
    process.start()
    return process


class Forked(Spawned):
    """Tests of how the process itself starts and ends keep to `Spawned`."""

    def _twistd(self, arguments):
        return fork_twistd(arguments, self.log)
