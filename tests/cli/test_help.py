"""`textquest help` shows the manual."""

import ast
import re
from collections import Counter

import pytest

from tests.support.commands import ROOT, run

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
    trees = {syntax_tree(re.sub(r"(?m)^  ", "", text)) for text in runs}
    assert {syntax_tree(code) for code in long} <= trees - {None}


def syntax_tree(code):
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
