"""The commands `chargen npc`, `factors`, `roster` and `sheet`."""

import json
import re
import shlex

import pytest

from tests.chargen.sample_characters import (
    book,
)
from tests.support.commands import ROOT, run
from textquest.chargen.character_files import character_data
from textquest.chargen.rules.npc import NpcSpec, make_npcs

SAMPLE = "S=13 St=12 D=5 A=10 I=8 W=9 E=17 Em=12 C=9 Ap=10"


def test_the_npc_command(tmp_path):
    options = "--count", 3, "--role", "Fighter", "--seed", 1, "--saves", tmp_path
    made = json.loads(run("chargen", "npc", *options, "--json", "--save").stdout)
    assert made == [*map(character_data, make_npcs(book(), NpcSpec("fighter"), 3, 1))]
    assert {"race", "native", "multipliers", "current", "maximum", "factors"} < made[0].keys()
    assert {"name", "level", "max_level"} < made[0]["skills"][0].keys()
    environment = {"TEXTQUEST_SAVES": str(tmp_path)}
    assert len(json.loads(run("chargen", "roster", "--json", env=environment).stdout)) == 3
    sheet = run("--saves", tmp_path, "chargen", "sheet", made[1]["name"].upper(), "--json")
    assert json.loads(sheet.stdout) == made[1]


def test_the_factors_command(tmp_path):
    options = "--experience", 343, "--json", "--saves", tmp_path
    found = json.loads(run("chargen", "factors", *SAMPLE.split(), *options).stdout)
    keys = "SB StB DB AB CB CEL HPV OCV DCV ML MDV energy healing influence portage poison dodge"
    assert list(found) == [*keys.split(), "movement", "max_levels"]
    assert (found["DCV"], found["max_levels"]["Axe"], found["max_levels"]["War Staff"]) == (2, 3, 4)


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ("npc --role figter", "did you mean 'fighter'?"),
        ("npc --role sidh --race dwarf", "no Dwarf can be a sidh"),
        ("npc --level 21", "0<=x<=20"),
        ("factors S=13", "no score for St, D"),
        (f"factors {SAMPLE} s=4", "S is given twice"),
        ("factors S=-1", "expected a whole number from 0 to 999"),
        ("roster Strenth>3", "unknown figure"),
        ("sheet nobody", "the roster is empty"),
        ("factor", "did you mean 'factors'?"),
    ],
)
def test_bad_usage_names_the_cause(tmp_path, arguments, problem):
    result = run("chargen", "--saves", tmp_path, *arguments.split())
    assert (result.exit_code, result.stdout) == (2, "") and problem in result.stderr


def test_the_manuals_commands_run_in_order(tmp_path):
    manual = (ROOT / "docs/chargen.md").read_text(encoding="utf-8")
    commands = re.findall(r"^textquest (chargen .*?)(?: > \S+)?$", manual, re.MULTILINE)
    assert len(commands) == 7
    for command in commands:
        result = run(*shlex.split(command), env={"TEXTQUEST_SAVES": str(tmp_path)})
        assert result.exit_code == 0 and result.stdout, command
