"""Small packs, with their wins, to put on the shelf."""

from tests.support.player import write_level
from textquest.core import replay
from textquest.core.pack import MANIFEST, PackFiles, parse_pack
from textquest.games import load_kit
from textquest.recorder import RunRecorder

CRYSTAL = load_kit("crystal")


def corridors(folder, *lengths, title="Corridors", more=""):
    """Return the files of a pack whose levels are each won by walking right, with their wins."""
    names = [f"l{number}" for number in range(len(lengths))]
    files = [f"{name}.toml" for name in names]
    texts = {MANIFEST: f'format = 1\ngame = "crystal"\ntitle = "{title}"\nlevels = {files}\n{more}'}
    texts |= {f: write_level(folder, n).read_text() for f, n in zip(files, lengths, strict=True)}
    pack = parse_pack(PackFiles("", texts))
    for name in names:
        recorder = RunRecorder(CRYSTAL, CRYSTAL.new_game(name, 0, "normal", pack=pack))
        while recorder.game.status == "playing":
            recorder.step("right")
        won = recorder.replay().on_installed_content()
        texts[f"solutions/{name}.replay"] = replay.dumps(won)
    return texts
