"""`textquest help` shows the manual, from a checkout and from an installed package."""

import ast
import os
import re
import shutil
import subprocess
import sys
from collections import Counter

import pytest

from tests.support.commands import ROOT, python, run

PAGES = sorted((ROOT / "docs").glob("*.md"))


def words(text):
    return Counter(re.findall(r"[^\W_]+", text))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_a_page_fits_eighty_columns_and_loses_no_word(page):
    shown = run("help", page.stem).stdout
    assert max(map(len, shown.splitlines())) <= 80
    source = page.read_text(encoding="utf-8")
    unshown = r"\[[\w-]+\.md\]\(.*?\)|(?<=\])\([^ )]*(\.md|#)[^ )]*\)|^ *```\w+"
    assert not words(re.sub(unshown, "", source, flags=re.MULTILINE)) - words(shown)
    assert "|---" not in shown and "```" not in shown and ".md)" not in shown


def test_long_lines_of_python_mean_the_same_when_they_are_wrapped():
    source = (ROOT / "docs/bots.md").read_text(encoding="utf-8")
    shown = run("help", "bots").stdout.split("\n")
    long = [
        code
        for code in re.findall(r"```python\n(.*?)```", source, re.DOTALL)
        if max(map(len, code.split("\n"))) > 80
    ]
    assert long
    runs = re.findall(r"(?:^(?:  .*)?\n)+", "\n".join(shown), re.MULTILINE)
    trees = {_tree(re.sub(r"(?m)^  ", "", text)) for text in runs}
    assert {_tree(code) for code in long} <= trees - {None}


def _tree(code):
    try:
        return ast.dump(ast.parse(code))
    except SyntaxError:
        return None


def test_steps_that_end_in_code_have_a_blank_line_between_them():
    assert "cellars/one.toml\n\n2. List them" in run("help", "packs").stdout


def test_with_no_topic_they_are_listed():
    listed = re.findall(r"^  (\S+)  +\S", run("help").stdout, re.MULTILINE)
    assert sorted(listed) == sorted(page.stem for page in PAGES)


def test_a_wrong_topic_gets_the_nearest_and_a_command_gets_its_options():
    result = run("help", "dungon")
    assert (result.exit_code, "did you mean 'dungeon'?" in result.stderr) == (2, True)
    assert run("help", "Play").stdout.startswith("Usage: textquest play [OPTIONS]")


def test_a_link_to_another_page_is_the_command_that_shows_it():
    assert "`textquest help tactics-files`" in " ".join(run("help", "levels").stdout.split())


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


def files_in(folder, *patterns):
    paths = (path for pattern in patterns for path in folder.glob(pattern) if path.is_file())
    return {path.relative_to(folder) for path in paths if "__pycache__" not in path.parts}


def test_nothing_installed_sends_people_to_a_path_in_the_checkout():
    folders = (ROOT / "textquest", ROOT / "levels", ROOT / "saves/parties")
    files = (path for folder in folders for path in folder.rglob("*.*") if path.suffix != ".pyc")
    assert [path for path in files if re.search(rb"docs/[\w-]+\.md", path.read_bytes())] == []
