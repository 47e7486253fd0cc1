"""The order of the files, which the workers take one at a time."""

from pathlib import Path

TESTS = Path(__file__).parent
WAITING = {TESTS / "browser", TESTS / "cluster", TESTS / "service"}  # On real time.
WAITING_DONE_BY = 0.8  # Of the way through the others, so that no long file starts last.


def pytest_collection_modifyitems(items):
    """Files that wait are spread among those that compute, which then keep the cores busy."""
    waiting, computing = [], []
    for path in dict.fromkeys(item.path for item in items):
        (waiting if path.parent in WAITING else computing).append(path)
    places = {path: at / len(computing) for at, path in enumerate(computing)}
    places |= {path: at / len(waiting) * WAITING_DONE_BY for at, path in enumerate(waiting)}
    items.sort(key=lambda item: (places[item.path], item.path))
