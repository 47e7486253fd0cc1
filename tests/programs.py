"""Programs that CI installs, and that a developer may lack."""

import os

import pytest

from gamed.ctl.trial.server import MissingProgram


def needed(make, *arguments, **options):
    """As in `needed(PrivateValkey, folder)`. Without the program a test skips, or in CI fails."""
    try:
        return make(*arguments, **options)
    except MissingProgram as missing:
        return (pytest.fail if os.environ.get("CI") else pytest.skip)(missing.detail)
