"""A checkout's compiled libraries go when what they were made from has changed."""

import os
from importlib.machinery import EXTENSION_SUFFIXES

import pytest

from gamed import compiled


@pytest.mark.parametrize("changed", ["protocols/packing.py", "gamed/compiled.py", "bundle.py"])
def test_stale_libraries_are_removed_with_those_of_unlisted_modules(tmp_path, monkeypatch, changed):
    library = tmp_path / compiled._LIBRARY.relative_to(compiled.ROOT)
    unlisted = tmp_path / f"protocols/unlisted{EXTENSION_SUFFIXES[0]}"
    others = "setup.py", "bundle.py", "mypyc.ini", "gamed/compiled.py"
    for path in (library, unlisted, *(tmp_path / name for name in (*compiled.SOURCES, *others))):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        os.utime(path, (1, 1))
    monkeypatch.setattr(compiled, "ROOT", tmp_path)
    monkeypatch.setattr(compiled, "_LIBRARY", library)
    (tmp_path / changed).touch()
    compiled.remove_if_stale()
    assert [library.exists(), unlisted.exists()] == [changed == "bundle.py"] * 2
