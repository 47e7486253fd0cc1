"""Programs that CI installs, and that a developer may lack."""

import os
import sys

import pytest

from gamed.ctl.trial.server import MissingProgram

# Tests that were started in the background would pass on their deafness to Ctrl-C.
HEAR_CTRL_C = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
GAMEDCTL = (sys.executable, "-c", f"{HEAR_CTRL_C}; from gamed.ctl.main import main; main()")


def needed(make, *arguments, **options):
    """As in `needed(PrivateValkey, folder)`. Without the program a test skips, or in CI fails."""
    try:
        return make(*arguments, **options)
    except MissingProgram as missing:
        return (pytest.fail if os.environ.get("CI") else pytest.skip)(missing.detail)
