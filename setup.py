"""Bundles the browser client into a wheel. Everything else is declared in setup.cfg."""

import subprocess
import sys

from setuptools import setup
from setuptools.command.build_py import build_py


class BuildWithClient(build_py):
    def run(self) -> None:
        # An editable install would swallow the bundler's errors, so `make install` runs it.
        if not self.editable_mode and subprocess.call([sys.executable, "bundle.py"]):
            sys.exit("gamed: the browser client could not be bundled; the cause is above")
        super().run()


setup(cmdclass={"build_py": BuildWithClient})
