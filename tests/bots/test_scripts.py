"""`textquest script`, and turning a replay into a script."""

import json
import re

import pytest

from tests.support.commands import ROOT, json_output, run
from tests.support.samples import SAVED_AS, STROLL, level, write
from textquest.core.game import Setup
from textquest.games import load_kit
from textquest.store.replay_files import read_replay

SCRIPT = '''\
game = "crystal"
level = "stroll.toml"  # Café

[[steps]]
actions = """
right*4,  # Off he goes.
Right + Jump * 2, wait
"""
expect = { status = "playing", tick = 7, hero.hearts = 10, hero.x = { min = 2, max = 9 } }

[[steps]]
actions = "right*500"

[steps.expect]
status = "Won"
spell = false
actors.count = { max = 1 }
'''


@pytest.fixture
def script(tmp_path):
    write(tmp_path / "stroll.toml", level(STROLL))
    return lambda text=SCRIPT: write(tmp_path / "a.toml", text)


@pytest.mark.parametrize("saved_as", SAVED_AS)
def test_a_script_reads_the_same_however_it_was_saved(script, saved_as):
    wanted = json_output("script", path := script())
    path.write_bytes(SAVED_AS[saved_as](SCRIPT))
    assert json_output("script", path) == wanted and wanted["status"] == "won"


def test_it_prints_what_its_recording_verifies_as(script, tmp_path):
    printed = json_output("script", script(), "--record", tmp_path / "a.replay")
    assert printed == json_output("replay", tmp_path / "a.replay", "--verify")
    assert "script: 2 steps" in run("check", script()).stdout


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("hearts = 10", "hearts = 9", "9: at tick 7 .* wanted hero.hearts to be 9, but found 10"),
        ("min = 2, max = 9", "min = 30", r"9: at tick 7 .*hero.x to be at least 30, but found \d"),
        ('"Won"', '"lost"', '15: at tick .* wanted status to be "lost", but found "won"'),
        (
            "hero.hearts",
            "hero.harts",
            "9: at tick 7 .*field of hero 'harts'; did you mean 'hearts'",
        ),
        (
            "actors.count",
            "actors.7.x",
            r"17: .*wanted actors.7.x to be at most 1, but actors is \[",
        ),
        ("spell = false", "hero.drag = 0", "16: .*wanted hero.drag to be 0, but found false"),
        (", wait", ", wiat", "7: at tick 6 .* can't play 'wiat'.*did you mean 'wait'"),
        ("right*500", "right*500, left", "12: at tick .* can't play 'left'.*already won"),
        ('actions = "right*500"', "next = true", "12: at tick 7 .*still being played"),
        ("right*4", "right*four", r"6: 'right\*four' is not an action"),
        ("right*4", "right 20", r"6: unknown action 'right 20'; did you mean 'right\*20'"),
        ("right*4", "left+jump x3", r"6: .*did you mean 'left\+jump\*3'"),
        ("min = 2", "min = 20", "9: .* is 20, which is more than the max of 9"),
        ('actions = "right*500"', 'bot = "expret"', "12: unknown bot 'expret'; did you mean"),
        ('actions = "right*500"', 'bot = "gone.py"', "12: unknown bot 'gone.py'; expected"),
        ('actions = "right*500"', 'bot = "a/b.py"', "12: .*a/b.py: could not be read"),
        ('"right*500"', '"right"\nnext = true', "13: a step has actions or next, not both"),
        ('"right*500"', '"right"\nticks = 3', "13: .* goes with bot"),
        ("stroll.toml", "1-9", "2: unknown level '1-9'"),
        ("stroll.toml", "gone.toml", "2: .*gone.toml: could not be read"),
        ('level = "stroll.toml"', 'password = "1234-5678"', "2: that password has a typo"),
    ],
)
def test_a_mistake_gives_its_line_and_what_was_wanted_and_found(script, old, new, message):
    result = run("script", script(SCRIPT.replace(old, new)))
    assert result.exit_code == 1 and re.search(f"a.toml:{message}", result.stderr), result.stderr


def test_steps_in_single_brackets_are_told_to_double_them(script):
    result = run("script", script('game = "crystal"\n[steps]\nactions = "wait"'))
    assert "a.toml:2: 'steps' is one table; expected a list, each under [[steps]]" in result.stderr


def one_step(script, game, step):
    return script(f'game = "{game}"\n[[steps]]\nactions = ""\n[[steps]]\n{step}\n')


@pytest.mark.parametrize(
    ("game", "step", "message"),
    [
        ("crystal", 'actions = """\nwait\njump+right"""', "7: .*did you mean 'right.jump'"),
        ("dungeon", 'actions = "up+atack*3"', "5: .*did you mean 'up.attack'"),
        ("tactics", 'actions = "mvoe 0 1 1"', "5: .*did you mean 'move'"),
        ("tactics", 'actions = "move 0 1"', "5: .*should be 'move HERO X Y'"),
        ("tactics", 'actions = "buy 0 dager"', "5: .*did you mean 'dagger'"),
        ("crystal", "expect.scor = 1", "5: .*did you mean 'score'"),
        ("crystal", "expect.hero.x.mn = 1", "5: .*did you mean 'min'"),
        ("crystal", "expect.fight.hazards.2.warnin = 1", "5: .*did you mean 'warning'"),
        ("dungeon", 'expect.actors = [{ kidn = "rat" }]', "5: .*did you mean 'kind'"),
        ("tactics", "expect.heroes.cuont = 1", "5: .*did you mean 'count'"),
        ("crystal", 'bot = "mine"', "5: unknown bot 'mine'; did you mean 'mine.py'"),
        ("crystal", 'bot = "mien.py"', "5: unknown bot 'mien.py'; did you mean 'mine.py'"),
        ("crystal", 'bot = "mine.py"', "5: .*mine.py: there is no bot here"),
    ],
)
def test_check_finds_a_mistyped_name(script, tmp_path, game, step, message):
    write(tmp_path / "mine.py", "import os\n1 / 0\ndef atc(game): return str(game)")
    result = run("check", one_step(script, game, step))
    assert result.exit_code == 1 and re.search(f"a.toml:{message}", result.stderr), result.stderr


@pytest.mark.parametrize(
    ("game", "step"),
    [
        ("crystal", 'actions = "crystal_jump+bomb_left, retry, next_level"'),
        ("dungeon", 'actions = "left+use_1, choose_2"\nexpect.hero.conditions.burning = 1'),
        ("tactics", 'actions = "to_town, dismiss 1, stay 1, buy-equip 3 dagger, leave"'),
        ("tactics", "expect = { Hiring-Fee = 1, prices.dagger = 1, level.count = 8 }"),
    ],
)
def test_check_passes_what_may_be_right_later_in_the_run(script, game, step):
    assert run("check", one_step(script, game, step)).exit_code == 0


@pytest.mark.parametrize(
    "source",
    ["from a import *", "from a import b as act", "class A(B): pass", "globals().update(a)"],
)
def test_check_passes_a_file_that_may_have_a_bot_and_does_not_run_it(script, tmp_path, source):
    write(tmp_path / "mine.py", f"raise SystemExit\n{source}")
    assert run("check", one_step(script, "crystal", 'bot = "mine.py"')).exit_code == 0


def test_a_failed_run_is_still_recorded_and_reported(script, tmp_path):
    failing = script(SCRIPT.replace("tick = 7", "tick = 8"))
    result = run("script", failing, "--json", "--record", tmp_path / "a.replay")
    assert result.exit_code == 1 and "wanted tick to be 8" in json.loads(result.stdout)["error"]
    assert read_replay(tmp_path / "a.replay").steps == 7


def test_a_bots_file_takes_over_in_mid_level_and_its_crash_has_both_lines(script, tmp_path):
    write(tmp_path / "mine.py", 'def act(game):\n    return ["right"][game.tick // 20]\n')
    text = SCRIPT.split("[[steps]]")[0] + "steps = [\n"
    text += '{ actions = "wait*3" },\n{ bot = "mine.py", ticks = 5, expect.tick = 8 },\n'
    result = run("script", script(text + '{ bot = "mine.py" },\n]'))
    assert re.search(r"a.toml:7: at tick 20 .*mine.py:2: IndexError", result.stderr)
    assert re.findall(r'File ".*/(.*)", line (\d+)', result.stderr) == [("mine.py", "2")]


def test_a_script_shops_and_a_bot_sets_out_from_town(script):
    text = """
    game = "tactics"
    party = "War_UN"
    steps = [
        { town = true, expect.status = "town" },
        { actions = "buy 0 dagger", expect.heroes.0.inventory = ["dagger"] },
        { bot = "random", ticks = 2, expect = { tick = 2, level = "farina01" } },
    ]"""
    assert json_output("script", script(text))["ticks"] == 2


def test_a_password_starts_it(script):
    password = load_kit("crystal").password(Setup("crystal", "2-1", 0, "hard"))
    text = f'password = "{password}"\n[[steps]]\nexpect.password = "{password}"'
    assert json_output("script", script(text))["difficulty"] == "hard"


@pytest.mark.parametrize(
    "name",
    [
        "levels/crystal/solutions/1-1.replay",
        "levels/tactics/solutions/farina02.replay",
        "saves/formats/v1/replays/dungeon/2.replay",
        "saves/formats/v1/player/replays/crystal-filmed.replay",
        "saves/formats/v2/player/replays/tactics.replay",
    ],
)
def test_any_replay_becomes_a_script_that_plays_the_same(tmp_path, name):
    wanted = json_output("replay", ROOT / name, "--verify", "--to-script", tmp_path / "a.toml")
    assert json_output("script", tmp_path / "a.toml") == wanted
    assert run("check", tmp_path / "a.toml").exit_code == 0


def test_a_replay_of_a_level_file_becomes_a_script_too_and_no_script_is_replaced(script, tmp_path):
    wanted = json_output("script", mine := script(), "--record", path := tmp_path / "a.replay")
    (tmp_path / "stroll.toml").unlink()
    assert run("replay", path, "--to-script", tmp_path / "b.toml").exit_code == 0
    assert json_output("script", tmp_path / "b.toml") == wanted
    assert run("replay", path, "--to-script", mine).exit_code == 1 and mine.read_text() == SCRIPT


def test_the_manuals_script_passes(script):
    text = re.search(r"```toml\n(.*?)```", (ROOT / "docs/scripts.md").read_text(), re.DOTALL)[1]
    assert json_output("script", script(text))["ticks"] == 94


def test_a_level_is_expected_by_its_files_name_and_a_field_by_a_quoted_path(script):
    text = SCRIPT + 'level = "stroll.toml"\n"hero.hearts" = 10\n'
    assert json_output("script", script(text))["status"] == "won"
    result = run("script", script(text.replace('" = 10', '" = 3')))
    assert result.exit_code == 1 and "hero.hearts to be 3, but found 10" in result.stderr
