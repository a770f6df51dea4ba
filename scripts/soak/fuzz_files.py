"""Fuzzes each kind of file: damages a real one, checks it, and uses it as a player would."""

import contextlib
import json
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from textquest.app.file_checks import inspect_file
from textquest.app.replay.frames import load_frames
from textquest.app.replay.viewer import ReplayViewer
from textquest.canvas.canvas import Canvas
from textquest.canvas.packed_frames import HEIGHT, WIDTH
from textquest.chargen.character_files import read_sheet
from textquest.chargen.draft_format import WizardState
from textquest.chargen.exports import export_sheet
from textquest.chargen.own_files import EXPORT_SUFFIXES
from textquest.chargen.rules.npc import NpcSpec, build_npc, make_npcs
from textquest.chargen.screens.active_tables import ActiveTables
from textquest.chargen.screens.wizard import PAGES, Wizard
from textquest.chargen.tables.table_files import TableFiles
from textquest.core.errors import BadFile, TextquestError
from textquest.core.game import Game
from textquest.games import LISTINGS, load_frontend, load_kit
from textquest.games.tactics.files import saved_games
from textquest.kit import Kit
from textquest.store.pack_library import open_pack
from textquest.store.replay_files import read_replay
from textquest.store.save_file import read_save
from textquest.term.terminal_events import TerminalEvent

from .damaged_files import (
    damaged_checksummed_sample,
    damaged_pack,
    damaged_replay,
    damaged_sample,
    damaged_save,
    damaged_saved_game,
    damaged_settings,
)
from .file_guard import guarded_folder
from .fuzz_rules import any_look, check_picture, random_actions, restored
from .random_player import RandomPlayer, running_program

ART = {"crystal": "acts", "dungeon": "regions", "tactics": "[ap][rl]*"}  # Art, and places.
STEPS, INPUTS = 60, 6  # Each file that loads is used for this long.


class FileKind(NamedTuple):
    folder: str  # Where a player would keep it, under the saves.
    make: Callable[[Random], tuple[str, bytes]]  # A damaged file's name and contents.
    use: Callable[[Path, RandomPlayer], object] | None  # It is called if the file passes the check.
    browse: Callable[[Path, RandomPlayer], object] | None = (
        None  # It is sometimes called on any file.
    )


def kinds() -> dict[str, FileKind]:
    found = {
        "settings": FileKind(
            "", damaged_settings, partial(_practise, "crystal", None), _continue_from_launcher
        ),
        "tactics party": FileKind(
            "tactics/parties", damaged_sample("saves/parties/*"), _play_with_party, _edit_party
        ),
        "tactics saved game": FileKind("tactics/games", damaged_saved_game, _play_saved_game),
        "draft": FileKind(
            "drafts",
            partial(damaged_checksummed_sample, "*.draft"),
            _continue_from_launcher,
            _continue_from_launcher,
        ),
        "chargen table": FileKind(
            "chargen/tables", damaged_sample("levels/chargen/tables/*"), _generate
        ),
        "chargen template": FileKind(
            "chargen/tables", damaged_sample("levels/chargen/templates/*"), _generate
        ),
        "chargen sheet": FileKind(
            "chargen/characters", damaged_sample("saves/formats/**/*.pnp"), _export, _view
        ),
    }
    for name in LISTINGS:
        levels = damaged_sample(f"levels/{name}/{'quests' if name == 'tactics' else 'maps'}/*")
        edit = partial(_edit, name, 0)
        found[f"{name} level"] = FileKind("", levels, partial(_play_level, name), edit)
        found[f"{name} save"] = FileKind(
            name, partial(damaged_save, name), _play_save, _continue_from_launcher
        )
        found[f"{name} pack"] = FileKind(
            f"{name}/packs",
            partial(damaged_pack, name),
            partial(_play_pack, name),
            partial(_open_title, name),
        )
        found[f"{name} save in a pack"] = FileKind(
            name,
            partial(damaged_checksummed_sample, f"packs/{name}.save"),
            _play_save,
            _continue_from_launcher,
        )
        found[f"{name} replay"] = FileKind(
            "replays", partial(damaged_replay, name), _continue_from_launcher, _watch
        )
        found[f"{name} table"] = FileKind(
            f"{name}/tables", damaged_sample(f"levels/{name}/tables/*"), None
        )
        found[f"{name} art"] = FileKind("", damaged_sample(f"levels/{name}/{ART[name]}/*"), None)
    found["boss save"] = FileKind(
        "crystal", partial(damaged_checksummed_sample, "boss.save"), _play_save
    )
    found["explored save"] = FileKind(
        "crystal",
        partial(damaged_checksummed_sample, "visited/crystal/*.save"),
        _play_save,
        _continue_from_launcher,
    )
    found["endless save"] = FileKind(
        "dungeon",
        partial(damaged_checksummed_sample, "roguelike/run.save"),
        _play_save,
        _continue_from_launcher,
    )
    found["replay through town"] = FileKind(
        "replays", damaged_sample("saves/formats/v3/runs/town.replay"), _watch
    )
    for name in ("crystal", "dungeon"):
        records = partial(damaged_checksummed_sample, f"{name}/*.records")
        found[f"{name} records"] = FileKind(name, records, partial(_open_records, name))
    return found


def trial(kind: FileKind, rng: Random) -> str | None:
    """Try one damaged file, and return the message that refused it, or None if it loaded."""
    name, data = kind.make(rng)
    with guarded_folder() as saves:
        path, refusal = saves / kind.folder / name, None
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        try:
            inspect_file(path)
        except TextquestError as error:
            refusal = str(error)
        ways = (kind.use if refusal is None else None, kind.browse if rng.random() < 0.5 else None)
        for way in filter(None, ways):
            with running_program(saves, rng) as random_player:
                way(path, random_player)
    return refusal


def _play_pack(name: str, path: Path, random_player: RandomPlayer) -> None:
    kit, pack = load_kit(name), open_pack(path)
    level = random_player.rng.choice(list(pack.levels))
    _play(kit, kit.new_game(level, 0, "normal", pack=pack), random_player)


def _open_title(name: str, path: Path, random_player: RandomPlayer) -> None:
    with contextlib.suppress(TextquestError):
        pack = open_pack(path)
        load_frontend(name).open_title(random_player.shell, pack if pack.game == name else None)
    _send_some_input(random_player)


def _play(kit: Kit[Any], game: Game, random_player: RandomPlayer) -> None:
    rng, view, first = random_player.rng, load_frontend(game).view(game), game.clone()
    for action in islice(random_actions(game, rng), STEPS // 4 if kit.has_town else STEPS):
        view.update(game, game.step(action))
    json.dumps(game.observe())
    view.draw(canvas := Canvas(WIDTH, HEIGHT), game, any_look(rng))
    check_picture(canvas)
    restored(kit, game).digest()
    load_frontend(kit.name).open_practice(random_player.shell, first, None)
    _send_some_input(random_player)


def _send_some_input(random_player: RandomPlayer) -> None:
    random_player.player.tell(TerminalEvent.RESIZED)
    random_player.send_random_input(INPUTS)


def _practise(name: str, level: Path | None, path: Path, random_player: RandomPlayer) -> None:
    kit = load_kit(name)
    _play(kit, kit.new_game(level, 0, "normal"), random_player)


def _play_level(name: str, path: Path, random_player: RandomPlayer) -> None:
    _practise(name, path, path, random_player)


def _play_with_party(path: Path, random_player: RandomPlayer) -> None:
    kit = load_kit("tactics")
    game = kit.new_game(None, 0, "normal", path)
    kit.town_before(game).observe()
    _play(kit, game, random_player)


def _play_save(path: Path, random_player: RandomPlayer) -> None:
    save = read_save(path)
    kit = load_kit(save.game)
    _play(kit, kit.restore(path, save.data), random_player)


def _play_saved_game(path: Path, random_player: RandomPlayer) -> None:
    progress = saved_games.read_game(path)
    _play(load_kit("tactics"), progress.battle or progress.set_out(seed=0), random_player)


def _continue_from_launcher(path: Path, random_player: RandomPlayer) -> None:
    random_player.player.press("enter")
    _send_some_input(random_player)


def _open_records(name: str, path: Path, random_player: RandomPlayer) -> None:
    page = random_player.rng.choice(
        ("Bestiary", "Endless caverns" if name == "dungeon" else "Bestiary")
    )
    random_player.player.choose(LISTINGS[name].title, page)
    _send_some_input(random_player)


def _edit(name: str, index: int, path: Path, random_player: RandomPlayer) -> None:
    try:
        load_frontend(name).editors()[index].open_file(random_player.shell, path)
    except BadFile:
        return
    _send_some_input(random_player)


_edit_party = partial(_edit, "tactics", 1)


def _watch(path: Path, random_player: RandomPlayer) -> None:
    try:
        frames = load_frames(path, read_replay(path))
    except BadFile:
        return
    random_player.shell.push(ReplayViewer(random_player.shell, frames, leave_at_end=False))
    _send_some_input(random_player)


def _generate(path: Path, random_player: RandomPlayer) -> None:
    rng, shell = random_player.rng, random_player.shell
    tables = ActiveTables.of(TableFiles.of(shell.folder))
    for role in rng.sample([*tables.book.roles], min(len(tables.book.roles), 3)):
        for character in make_npcs(tables.book, NpcSpec(role), 1, rng.getrandbits(32)):
            export_sheet(tables.files, character, rng.choice([*EXPORT_SUFFIXES]))
    build, _ = build_npc(tables.book, NpcSpec(role), rng.getrandbits(32))
    page = rng.randrange(len(PAGES))
    shell.push(wizard := Wizard(shell, tables, WizardState(build.draft, page, page), None))
    wizard.begin()
    _send_some_input(random_player)


def _export(path: Path, random_player: RandomPlayer) -> None:
    if not isinstance(sheet := read_sheet(path), str):
        for form in EXPORT_SUFFIXES:
            export_sheet(TableFiles(), sheet, form)


def _view(path: Path, random_player: RandomPlayer) -> None:
    random_player.player.choose("Powers & Perils", "View a character")
    _continue_from_launcher(path, random_player)
