"""What is promised of other people's files, and of our own writing, holds for every kind."""

import ast

import platformdirs
import pytest

from scripts.soak.limit_cases import crystal, dungeon, party, quest
from tests.editor.editor_driver import open_in_editor
from tests.support.commands import ROOT, python, run
from tests.support.samples import write
from textquest.canvas.text_width import width
from textquest.store.built_in_content import built_in_path, list_built_in
from textquest.store.data_folder import data_folder

KINDS = {"crystal.toml": crystal, "dungeon.toml": dungeon, "a.qst": quest, "a.pty": party}
MAPS = {name: make for name, make in KINDS.items() if make is not party}
# What the first writes is no player's data, but a worker's copy of a level.
PLAIN_WRITERS = {"bots/batch.py", "store/atomic_files.py"}


def uses(*names):
    """Return the modules that call or import any of these names."""
    found = set()
    for path in (ROOT / "textquest").rglob("*.py"):
        if any(name in path.read_text(encoding="utf-8") for name in names):
            for node in ast.walk(ast.parse(path.read_bytes())):
                if {getattr(node, key, None) for key in ("id", "attr", "name", "module")} & {
                    *names
                }:
                    found.add(path.relative_to(ROOT / "textquest").as_posix())
    return found


def test_every_write_goes_through_one_function():
    assert uses("write_text", "write_bytes") == PLAIN_WRITERS


def test_nothing_is_loaded_with_pickle_or_eval():
    assert uses("pickle", "marshal", "shelve", "eval", "literal_eval") == set()


@pytest.mark.parametrize("name", MAPS)
def test_a_tab_in_a_map_gets_its_line(tmp_path, name):
    text = MAPS[name]().replace("@", "@\t")
    line = text[: text.index("\t")].count("\n") + 1
    assert f"{name}:{line}: column " in (said := run("check", write(tmp_path / name, text)).output)
    assert "a tab could be any width" in said


@pytest.mark.parametrize("name", KINDS)
def test_an_empty_file_is_called_that(tmp_path, name):
    assert "the file is empty" in run("check", write(tmp_path / name, "\n")).output


def test_a_name_is_printed_in_any_locale(tmp_path):
    paths = [write(tmp_path / name, make(name="Zoë 龍")) for name, make in KINDS.items()]
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    result = python("-m", "textquest", "check", *paths, env=ascii_only)
    assert (result.returncode, result.stderr, result.stdout.count(": ok, ")) == (0, "", 4)


@pytest.mark.parametrize("name", KINDS)
def test_a_name_keeps_its_columns_and_its_controls_to_itself(saves, tmp_path, name):
    text = KINDS[name](name="NAME").replace("'NAME'", r'"Zoë 龍 🐉 \u001b[2J\u0007"')
    game = name.removesuffix(".toml") if name.endswith(".toml") else "tactics"
    player = open_in_editor(saves, game, write(tmp_path / name, text))
    assert "Zoë 龍 🐉" in player.text
    for line in player.text.split("\n"):
        assert line.isprintable() and width(line) == 80
    player.quit()


@pytest.mark.parametrize(("game", "level"), [("dungeon", "endless"), ("tactics", "farina01")])
def test_the_digest_is_the_same_with_another_hash_seed_and_locale(game, level):
    script = (
        "import textquest, textquest.bots as bots\n"
        "for _ in range(2):\n"
        f"    game, bot = textquest.new_game({game!r}, {level!r}, seed=5), bots.RandomBot(5)\n"
        "    while game.status == 'playing' and game.tick < 150:\n"
        "        game.step(bot.act(game))\n"
        "    print(game.digest())"
    )
    places = [{"PYTHONHASHSEED": "1"}, {"PYTHONHASHSEED": "2", "LC_ALL": "C"}]
    first, *others = (
        word for env in places for word in python("-c", script, env=env).stdout.split()
    )
    assert others == [first] * 3


@pytest.mark.parametrize("game", ["crystal", "dungeon", "tactics"])
def test_the_order_of_a_folder_changes_nothing(game, monkeypatch):
    folder = type(built_in_path(game))
    route = (game, "quests" if game == "tactics" else "maps")
    before = list_built_in(*route, suffix="")
    iterdir = folder.iterdir
    monkeypatch.setattr(folder, "iterdir", lambda path: reversed([*iterdir(path)]))
    assert list_built_in(*route, suffix="") == before != []


def test_saves_are_in_the_users_data_folder_unless_another_is_chosen(tmp_path):
    assert data_folder() == platformdirs.user_data_path("textquest", appauthor=False)
    assert str(tmp_path) in run("doctor", "--saves", tmp_path).output
