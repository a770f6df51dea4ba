"""Damaged copies of real files. Each function gives a file's name and contents."""

import json
import zlib
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

from textquest import Recorder
from textquest.canvas.canvas import Canvas
from textquest.canvas.packed_frames import HEIGHT, WIDTH, FramePacker
from textquest.core import replay
from textquest.core.game import Game
from textquest.games import load_frontend, load_kit
from textquest.games.tactics.files import saved_games
from textquest.kit import Kit
from textquest.replays import make_replay
from textquest.store.pack_files import zip_bytes
from textquest.store.pack_library import open_pack
from textquest.store.save_file import Save, dump_save, read_save

from .fuzz_rules import along_solution, any_look, random_actions
from .mutations import damaged, mutated, mutated_csv, mutated_text, mutated_toml

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = {"crystal": "wild-honey", "dungeon": "low-tide", "tactics": "winter-post"}
SETTINGS = b"""format = 1
theme = "high-contrast"
ascii = false
speed = 75
keys = "latch"
[bindings.crystal]
jump = ["k", "pad:a"]
left = ["ctrl+b"]
"""


def damaged_sample(pattern: str) -> Callable[[Random], tuple[str, bytes]]:
    def make(rng: Random) -> tuple[str, bytes]:
        path = rng.choice(sorted(ROOT.glob(pattern)))
        if path.suffix in (".txt", ".html"):
            return path.name, mutated_text(path.read_text(), rng).encode()
        mutate = mutated_csv if path.suffix == ".csv" else mutated_toml
        return path.name, mutate(path.read_bytes(), rng)

    return make


def damaged_settings(rng: Random) -> tuple[str, bytes]:
    return "settings.toml", mutated_toml(SETTINGS, rng)


def _damage_contents(save: Save, rng: Random) -> bytes:
    """Damage a save, but usually keep its checksum valid so that the loader reads on."""
    if rng.random() < 0.1:
        return damaged(dump_save(save), rng)
    if rng.random() < 0.1:
        field = rng.choice(Save._fields)
        return dump_save(save._replace(**{field: mutated(getattr(save, field), rng)}))
    return dump_save(save._replace(data=mutated(save.data, rng)))


def _game_in_progress(name: str, rng: Random) -> tuple[Kit[Any], Game]:
    kit = load_kit(name)
    return kit, along_solution(name, rng.choice(kit.level_ids()[::5]), "normal", rng)


def damaged_save(name: str, rng: Random) -> tuple[str, bytes]:
    kit, game = _game_in_progress(name, rng)
    return "slot1.save", _damage_contents(Save(name, "under way", 1e9, kit.snapshot(game)), rng)


def damaged_checksummed_sample(pattern: str, rng: Random) -> tuple[str, bytes]:
    path = rng.choice(sorted(ROOT.glob(f"saves/formats/**/{pattern}")))
    return path.name, _damage_contents(read_save(path), rng)


def damaged_pack(name: str, rng: Random) -> tuple[str, bytes]:
    """Damage one file inside a sample or an example pack, or else the zip itself."""
    sample = ROOT / f"saves/formats/v4/packs/{name}.tqpack"
    if rng.random() < 0.1:
        return sample.name, damaged(sample.read_bytes(), rng)
    pack = open_pack(rng.choice((sample, ROOT / "levels" / name / "examples" / EXAMPLES[name])))
    names = (each for each in pack.files if not each.endswith(".replay"))
    files = {each: pack.files.read(each)[1].encode() for each in names}
    file = rng.choice(sorted(files))
    files[file] = (mutated_csv if file.endswith(".csv") else mutated_toml)(files[file], rng)
    return sample.name, zip_bytes({n: data.decode(errors="replace") for n, data in files.items()})


def damaged_saved_game(rng: Random) -> tuple[str, bytes]:
    path = rng.choice(sorted(ROOT.glob("saves/formats/**/*.gam")))
    sound = saved_games.CHECKSUM_LINE.sub("", path.read_text())
    body = mutated_toml(sound.encode(), rng)
    checksum = saved_games.checksum(body.decode(errors="replace"))
    return path.name, f'checksum = "{checksum}"\n'.encode() + body


def damaged_replay(name: str, rng: Random) -> tuple[str, bytes]:
    kit, game = _game_in_progress(name, rng)
    if rng.random() < 0.5:  # A replay from the level's start has no snapshot.
        game = kit.begin(game.setup)
    recorder, camcorder = Recorder(game), FramePacker()
    for action in islice(random_actions(game, rng), 35):
        recorder.step(action)
    load_frontend(game).view(game).draw(canvas := Canvas(WIDTH, HEIGHT), game, any_look(rng))
    camcorder.add(canvas)
    run = make_replay(recorder, camcorder.packed())
    if rng.random() < 0.15:  # A wrong digest makes the viewer show stored frames.
        frame = json.dumps(mutated(json.loads(zlib.decompress(run.frames)), rng))
        run = run._replace(frames=zlib.compress(f"{frame}\n".encode()), digest="0" * 16)
        return "run.replay", replay.dumps(run).encode()
    return "run.replay", mutated_toml(replay.dumps(run).encode(), rng)
