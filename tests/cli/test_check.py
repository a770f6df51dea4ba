import json

import pytest

import textquest
from tests.support.commands import ROOT, python, run
from tests.support.samples import FIRST_ROW, HEAD, STROLL, level, stroll, write
from textquest.games import load_kit
from textquest.store.save_file import Save, dump_save


@pytest.fixture
def good(tmp_path):
    """A sound file of each kind."""
    recorder = stroll(tmp_path)
    textquest.save_replay(recorder, tmp_path / "run.REPLAY")
    save = Save("crystal", "Half way", 0, load_kit("crystal").snapshot(recorder.first))
    (tmp_path / "slot1.save").write_bytes(dump_save(save))
    return {
        "level": write(tmp_path / "my.save.TOML", level(STROLL)),
        "replay": tmp_path / "run.REPLAY",
        "save": tmp_path / "slot1.save",
        "settings": write(tmp_path / "settings.toml", "speed = 50"),
    }


def kinds(*paths):
    result = run("check", *paths, "--json")
    assert (result.exit_code, result.stderr) == (0, "")
    return [report["kind"] for report in json.loads(result.stdout)]


def test_each_kind_of_file_is_known_by_its_name_or_its_contents(good):
    assert kinds(*good.values()) == list(good)
    renamed = [path.rename(path.with_name(f"copy{n}")) for n, path in enumerate(good.values())]
    assert kinds(*renamed) == list(good)


def test_one_bad_file_does_not_hide_the_others(good, tmp_path):
    bad = {
        write(tmp_path / "tab.toml", level("@ C\n\t##")): f":{FIRST_ROW + 1}: column 1: a tab",
        write(tmp_path / "game.toml", 'game = "cristal"'): ":1: unknown game 'cristal'; did you",
        write(tmp_path / "slot2.save-2.damaged", ""): ": the save is damaged: the file is empty",
        write(tmp_path / "new.replay", "format = 9"): ":1: it is in format 9",
        tmp_path / "absent.toml": ": could not be read: no such file",
        tmp_path: ": there is no pack.toml in this folder",
    }
    result = run("check", *bad, good["level"])
    assert (result.exit_code, result.stdout) == (
        1,
        f"{good['level']}: ok, level: Test, for Crystal\n",
    )
    for line, (path, message) in zip(result.stderr.splitlines(), bad.items(), strict=True):
        assert line.startswith(f"{path}{message}")
    result = run("check", *bad, good["level"], "--json")
    reports = json.loads(result.stdout)
    assert [report["ok"] for report in reports] == [False] * len(bad) + [True]
    assert (result.exit_code, reports[0]["line"]) == (1, FIRST_ROW + 1)


@pytest.mark.parametrize(
    ("game", "message"), [("crystal", "the stored game is damaged"), ("chess", "unknown game")]
)
def test_a_save_is_checked_beyond_its_checksum(tmp_path, game, message):
    (path := tmp_path / "slot1.save").write_bytes(dump_save(Save(game, "", 0, {})))
    result = run("check", path)
    assert (result.exit_code, message in result.stderr) == (1, True)


def test_a_file_named_like_a_built_in_level_is_itself_checked(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "1-1", level("@"))
    assert "no crystal" in run("check", "1-1").stderr


def test_control_characters_never_reach_the_terminal(tmp_path):
    titled = level(STROLL, head=HEAD.replace("Test", r"\u001b]0;x\u0007\u009b2J"))
    paths = [
        write(tmp_path / "\x1b[2J.toml", titled),
        write(tmp_path / "key\x07.toml", level(STROLL, head=HEAD + r'"\u001b[2J" = 1' + "\n")),
    ]
    for options in ([], ["--json"]):
        result = python("-m", "textquest", "check", *paths, *options)
        assert (result.returncode, "2J" in result.stdout, "2j" in result.stderr) == (1, True, True)
        assert (result.stdout + result.stderr).replace("\n", "").isprintable()


def test_a_servers_database_is_checked_and_left_as_it_was(tmp_path):
    sound, path = (ROOT / "saves/formats/v6/server.sqlite").read_bytes(), tmp_path / "server.sqlite"
    path.write_bytes(sound)
    assert "ok, server's database: 2 players" in run("check", path).stdout
    assert path.read_bytes() == sound and [*tmp_path.glob("server*")] == [path]
    path.write_bytes(sound[:5000])
    assert "restore it from a backup" in run("check", path).stderr
