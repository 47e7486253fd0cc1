import pytest
import pytest_twisted

from bench.cluster.report import Report
from bench.cluster.stage import staged
from gamed.ctl.trial.cluster import check_programs
from gamed.ctl.trial.postgres import PrivatePostgres
from tests.programs import needed


@pytest.fixture(scope="module")
def own_postgres(tmp_path_factory):
    """Not the one that other tests share, for it is stopped and killed."""
    needed(check_programs)
    with PrivatePostgres(tmp_path_factory.mktemp("postgres"), fsync=False) as postgres:
        yield postgres


@pytest_twisted.async_yield_fixture(scope="module")
async def shared_stage(own_postgres):
    async with staged(3, cuttable=True, postgres=own_postgres) as stage:
        yield stage


@pytest.fixture
def stage(shared_stage):
    """Three nodes, as the module's earlier tests have left them."""
    yield shared_stage
    print(shared_stage.logs())
    shared_stage.check_logs()


@pytest.fixture
def report():
    """Its bounds are on speed, which no test asserts."""
    return Report()
