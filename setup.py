"""Compiles the hot modules, bundles the client and adds deploy/. All else is in setup.cfg."""

import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

from mypyc.build import mypycify
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import CCompilerError, ExecError

COMPILED = runpy.run_path("gamed/compiled.py")


class BuildWithClient(build_py):
    def run(self) -> None:
        # An editable install would swallow the bundler's errors, so `make install` runs it.
        if not self.editable_mode and subprocess.call([sys.executable, "bundle.py"]):
            sys.exit("gamed: the browser client could not be bundled; the cause is above")
        super().run()
        if not self.editable_mode:
            shutil.rmtree(copy := Path(self.build_lib, "gamed/deploy"), ignore_errors=True)
            shutil.copytree("deploy", copy, ignore=shutil.ignore_patterns(".env", "*.pem"))


class BuildIfPossible(build_ext):
    """Without a compiler the modules stay plain Python."""

    def run(self) -> None:
        try:
            super().run()
        except (CCompilerError, ExecError):
            self.extensions = []
            self.warn(COMPILED["NOT_COMPILED"])


def extensions() -> list[Extension]:
    arguments = ["--config-file=mypyc.ini", *map(str, COMPILED["SOURCES"])]
    level = os.environ.get("MYPYC_OPT_LEVEL", "3")
    found = mypycify(arguments, group_name=COMPILED["GROUP"], opt_level=level, debug_level="0")
    for extension in found:
        extension.extra_compile_args += [
            "-ffp-contract=off",  # A fused multiply and add would round unlike the browser.
            "-fvisibility=hidden",  # Or no function could be inlined.
            "-Wno-error",
        ]
    return found


setup(
    cmdclass={"build_py": BuildWithClient, "build_ext": BuildIfPossible}, ext_modules=extensions()
)
