"""docs/bots.md, and the examples in scripts/."""

import json
import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import textquest
from tests.bots.environments import make
from tests.bots.faulty_bots import results
from tests.bots.manual_tables import HEADINGS, MANUAL, first_column, observations, section
from tests.games.dungeon.roguelike_scenes import at_an_altar
from tests.support.commands import ROOT, TEXTQUEST
from textquest.bots.scripts.name_checks import field_problem, known_fields
from textquest.games import LISTINGS
from textquest.games.crystal.rules import terrain as crystal_terrain
from textquest.games.dungeon.rules import terrain as dungeon_terrain
from textquest.games.tactics.rules import game as battle
from textquest.games.tactics.rules import terrain as tactics_terrain
from textquest.games.tactics.rules import town

TILES = {"crystal": crystal_terrain, "dungeon": dungeon_terrain, "tactics": tactics_terrain}


def blocks(language, text=MANUAL):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def fields(value, path=""):
    if isinstance(value, dict) and not path.endswith(("prices", "recruits", "conditions")):
        return {f for key, item in value.items() for f in fields(item, f"{path}.{key}".lstrip("."))}
    if isinstance(value, list) and value and isinstance(value[0], dict) and "ambush" not in path:
        return {field for item in value for field in fields(item, f"{path}[]")}
    tables = "actors", "locks", "platforms", "signs", "triggers", "ground", "choices"
    return set() if value == [] and path in tables else {path}


@pytest.mark.parametrize("game", LISTINGS)
def test_the_documented_fields_are_the_real_ones(game):
    documented, views = first_column(HEADINGS[game], "Field"), observations(game)
    if game == "dungeon":
        documented |= first_column("Endless runs", "Field")
        views = [*views, at_an_altar().observe()]
    assert documented == set().union(*map(fields, views))


def test_the_documented_fields_of_a_town_are_the_real_ones():
    assert first_column("Town", "Field") == fields(textquest.new_town("tactics").observe())


@pytest.mark.parametrize("game", LISTINGS)
def test_check_knows_every_documented_field_even_if_a_script_starts_without_it(game, monkeypatch):
    documented = first_column(HEADINGS[game], "Field")
    documented |= first_column("Endless runs", "Field") if game == "dungeon" else set()
    documented |= first_column("Town", "Field") if game == "tactics" else set()
    start = textquest.new_game(game)
    view = {
        key: [] if isinstance(value, list) and key != "heroes" else value
        for key, value in start.observe().items()
    }
    monkeypatch.setattr(type(start), "observe", lambda _: view)
    known = known_fields(start)
    for field in documented:
        path = tuple(field.replace("[]", ".0").split("."))
        assert not field_problem(known, path)
        assert field_problem(known, (*path[:-1], "typo")), field


def test_the_documented_actions_are_the_real_ones():
    for game in ("crystal", "dungeon"):
        parts = {part for action in textquest.legend(game)["actions"] for part in action.split("+")}
        assert first_column(HEADINGS[game], "Part") == parts - {"wait"}
    legend = textquest.legend("dungeon")
    added = {
        action.split("+")[-1] for action in legend["endless_actions"][len(legend["actions"]) :]
    }
    assert first_column("Endless runs", "Part") == added
    for heading, forms in (("Quest Creator", battle.SYNTAX), ("Town", town.SYNTAX)):
        assert first_column(heading, "Command") == {" ".join(f).strip() for f in forms.items()}


@pytest.mark.parametrize("game", LISTINGS)
def test_the_legend_is_plain_json_and_explains_every_tile(game):
    legend = textquest.legend(game)
    assert json.loads(json.dumps(legend)) == legend
    changing = {"T", "w"} if game == "crystal" else set()  # A platform, and a cracked ledge.
    assert set(legend["tiles"]) - {" "} == set(TILES[game].TILES) - {" "} | changing
    assert all(f"`{meaning}`" in section(HEADINGS[game]) for meaning in legend["tiles"].values())
    assert set(legend) <= set(re.findall(r"`(\w+)`", MANUAL.split("| Legend |")[1].split("#")[0]))


@pytest.mark.parametrize("game", ["Crystal", "Dungeon", "Tactics"])
def test_the_documented_arrays_are_the_real_ones(game):
    rows = re.findall(rf"\| {game} \| `(\w+)` \| ([\d ×]+) \|", section("Arrays"))
    env = make(game)
    shapes = {name: space.shape for name, space in env.observation_space.items()}
    assert {name: tuple(map(int, shape.split("×"))) for name, shape in rows} == shapes
    assert f" {env.action_space.n:,}" in section("Arrays")


def test_the_documented_arrays_of_an_endless_run_are_the_real_ones():
    rows = re.findall(r"\| `(\w+)` \| ([\d ×]+) \|", section("A whole endless run"))
    endless, dungeon = (
        {name: space.shape for name, space in make(game).observation_space.items()}
        for game in ("endless", "dungeon")
    )
    assert dungeon | {name: tuple(map(int, shape.split("×"))) for name, shape in rows} == endless


EXAMPLES = blocks("python") + blocks("python", (ROOT / "docs" / "interfaces.md").read_text())


@pytest.mark.parametrize("number", range(len(EXAMPLES)))
def test_the_python_examples_run(number, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(EXAMPLES[number], {})


@pytest.mark.parametrize("number", range(len(blocks("sh"))))
def test_the_shell_examples_run(number, tmp_path):
    (tmp_path / "runner.py").write_text(EXAMPLES[0])
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = {**os.environ, "PATH": path, "TEXTQUEST_SAVES": str(tmp_path)}
    command = "sh", "-ec", blocks("sh")[number]
    output = subprocess.check_output(command, cwd=tmp_path, env=env, text=True, timeout=60)
    assert "playing" in output and "error" not in output


def test_the_python_bot_wins_the_first_level():
    (run,) = results("crystal", "--level", "1-1", "--bot", ROOT / "scripts/examples/search_bot.py")
    assert run["status"] == "won"


def test_the_perl_bot_wins_the_first_quest():
    command = "perl", ROOT / "scripts/examples/pipe_bot.pl", *TEXTQUEST, "pipe", "tactics"
    assert subprocess.check_output(command, text=True, timeout=60).startswith("won after")


def test_the_learners_return_rises(capsys):
    runpy.run_path(str(ROOT / "scripts/examples/q_learning.py"))["main"](seed=0)
    chance, *_, learnt = (float(line.split()[-1]) for line in capsys.readouterr().out.splitlines())
    assert learnt > 3 * chance > 0
