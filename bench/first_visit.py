"""`python -m bench.first_visit`: the time from start-up to /healthz, and the lobby's first load."""

import shutil
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from playwright.sync_api import sync_playwright

from gamed.ctl.spawn import Spawned

RUNS = 5


def seconds_to_start(daemon):
    daemon.stop()
    began = time.monotonic()
    daemon.launch()
    while True:
        with suppress(OSError), urlopen(f"{daemon.http}/healthz"):
            return time.monotonic() - began
        time.sleep(0.01)


def bytes_loaded(url):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(url, wait_until="networkidle")
        return page.evaluate(
            "performance.getEntries().reduce((n, e) => n + (e.transferSize ?? 0), 0)"
        )


if __name__ == "__main__":
    with TemporaryDirectory() as folder, Spawned(Path(folder)) as daemon:
        print(f"Start-up: {median(seconds_to_start(daemon) for _ in range(RUNS)):.2f} s")
        print(f"The lobby's first load: {bytes_loaded(daemon.http) / 1000:.0f} KB")
