"""What a built wheel holds."""

import os
import re
import shutil
import subprocess
import sys

from tests.support.commands import ROOT, python, run


def files_in(folder, *patterns):
    paths = (path for pattern in patterns for path in folder.glob(pattern) if path.is_file())
    return {path.relative_to(folder) for path in paths if "__pycache__" not in path.parts}


def test_an_installed_package_has_all_of_the_checkout_and_nothing_from_an_older_build(tmp_path):
    checkout, package = tmp_path / "checkout", tmp_path / "textquest"
    deleted = checkout / "build/lib/textquest/levels/dungeon/tables/charms.csv"
    deleted.parent.mkdir(parents=True)
    deleted.touch()
    for name in ("setup.py", "setup.cfg", "README.md", "textquest", "docs", "levels", "saves"):
        (checkout / name).symlink_to(ROOT / name)
    build = [sys.executable, "-c", "from setuptools.build_meta import *; build_wheel('..')"]
    plain = {**os.environ, "TEXTQUEST_NO_COMPILE": "1"}
    subprocess.run(build, cwd=checkout, env=plain, check=True, capture_output=True)
    shutil.unpack_archive(*tmp_path.glob("*-py3-none-any.whl"), tmp_path, "zip")
    content = files_in(ROOT, "levels/**/[!.]*", "saves/parties/*.pty", "docs/*.md")
    content |= files_in(ROOT, "docs/__init__.py", "saves/__init__.py")
    only_for_tests = files_in(ROOT, "levels/dungeon/solutions/chain/*")
    wanted = files_in(ROOT / "textquest", "**/[!.]*") | content - only_for_tests
    assert files_in(package, "**/[!.]*") == wanted
    result = python("-P", "-m", "textquest", "help", "bots", env={"PYTHONPATH": str(tmp_path)})
    assert (result.stderr, result.stdout) == ("", run("help", "bots").stdout)


def test_nothing_installed_sends_people_to_a_path_in_the_checkout():
    folders = (ROOT / "textquest", ROOT / "levels", ROOT / "saves/parties")
    files = (path for folder in folders for path in folder.rglob("*.*") if path.suffix != ".pyc")
    assert [path for path in files if re.search(rb"docs/[\w-]+\.md", path.read_bytes())] == []
