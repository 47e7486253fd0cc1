"""Lets gamed's own suite run the examples' tests, without installing the examples."""

from importlib import import_module
from pathlib import Path

import pytest

# Their folders must not stay on the path, or every daemon of the suite would find their drop-ins.
for project in Path(__file__).parent.glob("*/pyproject.toml"):
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(project.parent)
        import_module(project.parent.name)
