import json
import os

import pytest

from tests.support.commands import ROOT, python, run
from tests.support.samples import STROLL, level, write
from textquest.core.game import Setup
from textquest.games import load_kit
from textquest.games.crystal.level_loader import campaign_level, parse_level

PASSWORD = load_kit("crystal").password(Setup("crystal", "1-1", difficulty="hard"))
SHORT_RUN = ("bot", "crystal", "--bot", "random", "--max-steps", 20)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("levles", 2, "did you mean 'levels'?"),
        ("levels cristal --json", 2, "did you mean 'crystal'?"),
        ("levels crystal --jsn", 2, "--json"),
        ("bot crystal --bot exprt", 2, "did you mean 'expert'?"),
        ("bot crystal --level 1-1x", 2, "did you mean '1-1'?"),
        ("bot crystal --difficulty hrad", 2, "did you mean 'hard'?"),
        ("bot crystal --runs 0", 2, "--runs"),
        ("replay a.replay --json", 2, "--json goes with --verify"),
        ("check", 2, "Missing argument"),
        ("bot crystal --level absent.toml --json", 1, "absent.toml: could not be read"),
        ("replay absent.replay --verify --json", 1, "absent.replay: could not be read"),
        ("password ABCD --json", 1, "too short"),
        ("password ABCD-EFGH", 1, "typo"),
    ],
)
def test_an_error_has_its_status_and_goes_to_standard_error(arguments, status, message):
    result = run(*arguments.split())
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr


def test_password_says_what_it_unlocks():
    title = load_kit("crystal").describe_level("1-1")["title"]
    result = run("password", *PASSWORD.lower().split("-"))
    assert (result.exit_code, result.stdout) == (0, f"Crystal 1-1, {title}, on Hard\n")
    facts = json.loads(run("password", PASSWORD, "--json").stdout)
    assert (facts["game"], facts["level"], facts["difficulty"]) == ("crystal", "1-1", "hard")


def test_levels_lists_terrain_and_actors():
    listed = json.loads(run("levels", "CRYSTAL", "--json").stdout)
    assert (listed[0]["id"], list(listed[0])) == ("1-1", ["id", "title", "maps"])
    for drawn in listed[0]["maps"]:
        assert list(drawn) == ["name", "rows", "actors"]
        assert len(set(map(len, drawn["rows"]))) == 1
        assert not set("@C$") & set("".join(drawn["rows"]))
    lines = run("levels", "crystal").stdout.splitlines()
    assert [line.split()[0] for line in lines] == [each["id"] for each in listed]


def test_one_bad_level_does_not_hide_the_others(monkeypatch):
    def load(level, content):
        return (
            parse_level(level, "bad.toml", "title =") if level == "1-2" else campaign_level(level)
        )

    monkeypatch.setattr("textquest.games.crystal.kit.campaign_level", load)
    result = run("levels", "crystal")
    assert (result.exit_code, len(result.stdout.splitlines())) == (1, 19)
    assert result.stderr.startswith("bad.toml:1: ")


def test_bot_prints_one_result_a_run_in_order():
    result = run(*SHORT_RUN, "--runs", 3, "--seed", 5, "--json")
    runs = json.loads(result.stdout)
    assert (result.exit_code, result.stderr) == (0, "")
    assert list(runs[0]) == ["level", "seed", "status", "ticks", "score", "digest"]
    assert [(r["level"], r["seed"], r["ticks"]) for r in runs] == [
        ("1-1", n, 20) for n in (5, 6, 7)
    ]
    assert json.loads(run(*SHORT_RUN, "--seed", 6, "--json").stdout) == [runs[1]]


def test_bot_plays_all_levels():
    runs = json.loads(run(*SHORT_RUN, "--level", "ALL", "--json").stdout)
    assert [each["level"] for each in runs] == load_kit("crystal").level_ids()


def test_a_run_that_fails_never_replaces_a_recording(tmp_path):
    (tmp_path / "1-1.replay").write_text("a win")
    run("bot", "crystal", "--bot", "random", "--max-steps", 9, "--record", tmp_path)
    assert (tmp_path / "1-1.replay").read_text() == "a win"
    assert run("check", tmp_path / "1-1-2.replay").exit_code == 0


def test_the_expert_records_a_win_that_verifies(tmp_path):
    path = write(tmp_path / "勇者.toml", level(STROLL))
    result = run("bot", "crystal", "--level", path, "--difficulty", "easy", "--record", tmp_path)
    header, row = result.stdout.splitlines()
    assert header.index("status") == row.index("won") + 2  # Two characters are wide.
    verified = run("replay", tmp_path / "勇者.easy.replay", "--verify")
    assert (verified.exit_code, "on easy: won after" in verified.stdout) == (0, True)


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    result = python("-m", "textquest", "levels", "crystal", "--json", stdout=writer)
    os.close(writer)
    assert (result.stderr, result.returncode) == ("", 141)


def test_it_runs_from_a_checkout_that_hides_the_installed_copy(tmp_path):
    (tmp_path / "setup.cfg").touch()
    for name in ("textquest", "saves"):
        (tmp_path / name).symlink_to(ROOT / name)
    content = tmp_path / "levels" / "crystal"
    content.mkdir(parents=True)
    manifest = 'format = 1\ngame = "crystal"\ntitle = "Other"\nlevels = ["9-9.toml"]'
    (content / "pack.toml").write_text(manifest)
    program = "from textquest.games.crystal.kit import KIT; print(*KIT.level_ids())"
    assert python("-P", "-c", program, env={"PYTHONPATH": str(tmp_path)}).stdout == "9-9\n"


def test_ones_own_party_is_found_by_name_in_the_chosen_saves(tmp_path):
    own = tmp_path / "tactics" / "parties" / "night-shift.pty"
    own.parent.mkdir(parents=True)
    own.write_bytes((ROOT / "saves" / "parties" / "Duo_EQ.pty").read_bytes())
    result = run("pipe", "tactics", "--party", "Night Shift", "--saves", tmp_path)
    assert len(json.loads(result.stdout)["observation"]["heroes"]) == 2
    assert run("pipe", "tactics", "--party", "Night Shift").exit_code == 2


def test_saves_typed_before_the_command_outrank_the_variable(tmp_path):
    for name in ("typed", "variable"):
        (tmp_path / name / "crystal" / "levels").mkdir(parents=True)
        write(tmp_path / name / "crystal" / "levels" / f"{name}.toml", level(STROLL))
    own, env = ("levels", "crystal", "--own"), {"TEXTQUEST_SAVES": str(tmp_path / "variable")}
    assert "variable.toml" in run(*own, env=env).stdout
    assert "typed.toml" in run("--saves", tmp_path / "typed", *own, env=env).stdout
