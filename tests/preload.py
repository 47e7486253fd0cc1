"""What every daemon would do as it starts, done once in the process that they are forked from."""

import gc
from importlib import import_module

from gamed.games.fencing.game import Fencing
from gamed.games.plaza import roomfile
from gamed.games.plaza.game import Plaza
from gamed.games.plaza.settings import PlazaSettings
from gamed.service.backups import schedule
from gamed.service.settings import load_settings
from tests.gamed.games.fencing.generator.grids import grid, stock_up

SIZES, SHELF_GRIDS, FIRST_SEED = (7, 9, 11), 2, 100

# None of these may install the reactor, or the daemons would share its descriptors.
MODULES = (
    "autobahn.twisted.resource",
    "gamed.service.core",
    "gamed.service.listeners",
    "gamed.service.node.node",
    "gamed.service.tap",
    "pytest",
    "storage.engines.postgres",
    "tests.forked",
    "twisted.web.server",
    "werkzeug.routing",
)


def _stock_up_once(game, host):
    """In place of the stocker, so that what a test finds in stock does not depend on its pace."""
    for size in SIZES:
        stock_up(host.data, size, SHELF_GRIDS, SHELF_GRIDS, FIRST_SEED)


for module in MODULES:
    import_module(module)
load_settings(None, {}, {"plaza": Plaza()})  # It makes a model for the dialects' endpoints.
for path in roomfile.BUILT_IN.glob("*.toml"):
    roomfile.read_room(path, PlazaSettings())
for size in SIZES:
    for seed in range(2 * SHELF_GRIDS):
        grid(size, FIRST_SEED + seed)
Fencing.service = _stock_up_once
schedule.LOOK_SECONDS = 0.1
gc.freeze()
