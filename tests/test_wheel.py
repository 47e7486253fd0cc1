import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

ROOT = Path(__file__).parents[1]


def test_a_wheel_built_from_a_clean_tree_holds_the_client_and_the_data(tmp_path):
    built = shutil.ignore_patterns(".?*", "static", "node_modules", "build", "gamed-data", "*-info")
    shutil.copytree(ROOT, tree := tmp_path / "tree", ignore=built)
    (tree / "node_modules").symlink_to(ROOT / "node_modules")
    flags = ["--quiet", "--no-deps", "--no-build-isolation", "--wheel-dir", tmp_path]
    subprocess.check_call([sys.executable, "-m", "pip", "wheel", *flags, tree])

    (wheel,) = tmp_path.glob("*.whl")
    names = set(ZipFile(wheel).namelist())
    assert names >= {
        "web/static/index.html",
        "web/static/index.js",
        "gamed/games/plaza/static/index.js",
        "gamed/games/plaza/rooms/stadium.toml",
        "storage/migrations/0001_foundation.sql",
        "twisted/plugins/gamed_daemon.py",
    }
    assert not [name for name in names if "/client/" in name or name == "twisted/__init__.py"]
