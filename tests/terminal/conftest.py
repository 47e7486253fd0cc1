import pytest

from tests.rig import Rig
from tests.terminal.sitter import Sitter


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path, "games.plaza.standing_bots = false")


@pytest.fixture
def ada(rig):
    return Sitter(rig, "Ada")
