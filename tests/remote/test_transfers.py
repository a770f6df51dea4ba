"""Moving a player's own files with `list`, `get` and `put`."""

import shutil

import pytest

from tests.chargen.sample_characters import GENERATOR, add_to_roster, npc
from tests.support.commands import ROOT
from tests.support.player import LAUNCHER, write_level
from tests.support.waiting import eventually
from textquest.core.errors import TextquestError
from textquest.remote.files.commands import parse_command
from textquest.remote.files.transfer_process import output_of

SAMPLES = ROOT / "saves" / "formats"
MORGUE = "dungeon/morgue/2026-01-31-depth3-abcdef.txt"


def command(folder, text, upload=b"", megabytes=20):
    folder.mkdir(exist_ok=True)
    return output_of(parse_command(text), folder, upload, megabytes)


def files_in(folder):
    return {path for path in folder.rglob("*") if path.is_file()}


def test_files_go_in_and_out_while_their_owner_plays_and_nobody_else_gets_them(server, tmp_path):
    level = write_level(tmp_path).read_text()

    def ssh(owner, *words, upload=""):
        done = server.run(owner, "127.0.0.1", *words, upload=upload)
        return done.stdout if done.returncode == 0 else f"failed: {done.stderr}"

    with server.player("fay") as fay:
        fay.sees(LAUNCHER)
        stored = ssh("fay", "put", "../../My Hall.toml", upload=level)
        assert stored == "Stored the level as crystal/levels/my-hall.toml\n"
        assert ssh("fay", "list") == "crystal/levels/my-hall.toml\n"
        assert ssh("fay", "get", "my-hall.toml") == level
        theirs = f"../{server.saves('fay').name}/crystal/levels/my-hall.toml"
        assert "Your key is new here" in ssh("gil", "get", theirs)
        assert "unknown file" in ssh("fay", "get", "../../host_key")
        assert "Guests keep no files" in ssh(None, "list")
        assert ssh("fay", "put", "bad.toml", upload="game = 3").startswith("failed: bad.toml:1: ")
        assert "limit is 20 megabytes" in ssh("fay", "put", "big.toml", upload="#" * 20_000_001)
        fay.choose("Crystal", "Your levels")
        fay.sees("Test")
    eventually(lambda: not server.saves("gil").exists(), "removed the empty folder")
    assert [path.name for path in files_in(server.saves("fay"))] == ["my-hall.toml"]


def test_a_sheet_is_exported_on_a_server_then_fetched_and_goes_with_its_character(player):
    folder, player.shell.hosted = player.shell.folder, True
    add_to_roster(folder, npc(name="Bex"))
    with pytest.raises(TextquestError, match=r"hasn't been exported yet; .* press E"):
        command(folder, "get Bex.txt")
    player.choose(GENERATOR, "View a character")
    player.press("enter")
    for key, choice, name in [
        ("e", "Text", "bex.txt"),
        ("p", "Export as HTML", "bex.html"),
        ("e", "HTML", "bex.html"),
    ]:
        player.press(key)
        player.choose(choice)
        assert player.sees(f"ssh HOST get {name} > FILE") and "chargen/" not in player.text
        player.press("enter")
    assert b"CHARACTERISTICS" in command(folder, "get Bex.txt")
    assert b"</html>" in command(folder, "get bex.html")
    assert command(folder, "list").count(b"chargen/exports/") == 2
    player.press("delete")
    player.choose("Delete it")
    assert command(folder, "list") == b""


def test_every_kind_that_is_listed_can_be_fetched_and_sent_to_its_place(tmp_path):
    old, new = shutil.copytree(SAMPLES / "v1" / "player", tmp_path / "old"), tmp_path / "new"
    (old / MORGUE).parent.mkdir()
    (old / MORGUE).write_text("Caverns of Serpentile: endless run\n")
    for extra in sorted((old / "replays").iterdir())[1:]:
        extra.unlink()
    listed = command(old, "list").decode().split()
    kinds = {name.rpartition("/")[0].rpartition("/")[2] for name in listed}
    assert kinds == {"characters", "levels", "morgue", "parties", "quests", "replays"}
    for name in listed:
        data = command(old, f"get {name}")
        assert command(new, f"put {name.rpartition('/')[2]}", data).decode().endswith(f" {name}\n")
        assert (new / name).read_bytes() == (old / name).read_bytes()
    with pytest.raises(TextquestError, match=r"crystal/levels/own.toml or dungeon/levels/own.toml"):
        command(old, "get own.toml")
    for private in ("crystal/slot1.save", "settings.toml", "/etc/passwd", "../new/replays"):
        with pytest.raises(TextquestError, match="unknown file"):
            command(old, f"get {private}")


def test_an_authors_folder_comes_out_as_a_pack_that_a_friend_installs(tmp_path):
    author, friend = tmp_path / "author", tmp_path / "friend"
    (folder := author / "crystal" / "packs" / "halls").mkdir(parents=True)
    write_level(folder)
    manifest = 'format = 1\ngame = "crystal"\ntitle = "Halls"\nlevels = ["corridor.toml"]\n'
    (folder / "pack.toml").write_text(manifest)
    data = command(author, "get halls.tqpack")
    assert (
        command(friend, "put halls.tqpack", data) == b"Installed Halls, under Packs in Crystal.\n"
    )
    assert command(friend, "list") == b"crystal/packs/halls.tqpack\n"


def test_a_file_that_is_replaced_can_still_be_fetched(tmp_path):
    first, second = (write_level(tmp_path, length).read_bytes() for length in (5, 6))
    folder = tmp_path / "own"
    command(folder, "put 'Ann's hall.TOML'", first)
    assert b"is kept as crystal/levels/anns-hall.toml.previous" in command(
        folder, "put anns-hall.toml", second
    )
    assert b"already have" in command(folder, "put anns-hall.toml", second)
    assert command(folder, "get anns-hall.toml.previous") == first


@pytest.mark.parametrize(
    ("text", "upload", "refusal"),
    [
        ("put bot.py", b"print(1)", "must end in one of .pnp, .pty"),
        ("put slot1.save", b"{}", "must end in one of"),
        ("put settings.toml", b'theme = "paper"', "settings.toml"),
        ("put notes.txt", b"Hello", "only text files that can be sent are morgue files"),
        ("put a.toml", b"", "nothing was sent"),
        ("put a.tqpack", b"PK", "a.tqpack: "),
        ("put a.replay", b"#" * 50_001, "limit of 0.05 megabytes"),
        ("put", b"", "runs no commands but these"),
        ("list; sh", b"", "runs no commands but these"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_refused_is_named_and_leaves_nothing(tmp_path, text, upload, refusal):
    with pytest.raises(TextquestError, match=refusal):
        command(tmp_path, text, upload, megabytes=0.05)
    assert not files_in(tmp_path)
