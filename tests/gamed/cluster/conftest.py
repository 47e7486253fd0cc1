import pytest

from tests.gamed.cluster.rig import Cluster
from tests.rig import EVERY_MATCH_COUNTS


@pytest.fixture
def cluster(tmp_path):
    """Three nodes with the toy game, of which `a` coordinates."""
    return Cluster(tmp_path, "abc", EVERY_MATCH_COUNTS)
