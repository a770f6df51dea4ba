"""The kinds of file that a player may move, and listing and fetching them."""

from pathlib import Path
from typing import Any

from textquest.app.replay.replay_list import USER_REPLAYS
from textquest.chargen.own_files import EXPORT_SUFFIXES, EXPORTS_FOLDER
from textquest.chargen.roster import USER_CHARACTERS
from textquest.core import pack
from textquest.core.errors import TextquestError, unknown
from textquest.editor.packs.pack_jobs import EXPORTS
from textquest.games import LISTINGS, kit_of_pack, load_frontend
from textquest.packs.packing import zip_pack
from textquest.store import pack_library
from textquest.store.atomic_files import backup_path, reporting_os_errors
from textquest.store.run_files import run_replays
from textquest.store.text_files import read_text
from textquest.store.user_files import UserFiles


def documents(game: str) -> list[UserFiles[Any]]:
    """Return the kinds of file that a game's editors make, but for packs."""
    kinds = (editor.files for editor in load_frontend(game).editors())
    return [kind for kind in kinds if kind.suffix != pack.SUFFIX]


def morgues(game: str) -> UserFiles[str]:
    return UserFiles(f"{game}/morgue", ".txt", read_text)


def own_files(folder: Path) -> dict[str, Path]:
    """Return a player's files by their names. A pack's folder is named as if it were zipped."""
    kinds: list[UserFiles[Any]] = [USER_REPLAYS, USER_CHARACTERS]
    kinds += (UserFiles(EXPORTS_FOLDER, suffix, read_text) for suffix in EXPORT_SUFFIXES.values())
    named = {}
    for game in LISTINGS:
        kinds += [*documents(game), morgues(game), run_replays(game)]
        for place in (pack_library.FOLDER, EXPORTS):
            kinds.append(UserFiles(f"{game}/{place}", pack.SUFFIX, pack_library.open_pack))
        for path in pack_library.own_folders(folder, game):
            named[f"{game}/own-packs/{path.name}{pack.SUFFIX}"] = path
    paths = (path for kind in kinds for path in kind.paths(folder) if path.is_file())
    named |= {path.relative_to(folder).as_posix(): path for path in paths}
    return dict(sorted(named.items()))


def fetch(folder: Path, name: str) -> bytes:
    """Return the contents of the file with a listed name, or with the end of one."""
    files = own_files(folder)
    backups = {f"{each}.previous": backup_path(path) for each, path in files.items()}
    files |= {each: path for each, path in backups.items() if path.is_file()}
    wanted = f"/{name.removeprefix('./')}".casefold()
    found = [name] if name in files else [n for n in files if f"/{n}".casefold().endswith(wanted)]
    if len(found) > 1:
        raise TextquestError(f"{name} could be {' or '.join(found)}; give its whole name")
    if not found and _is_unexported_sheet(folder, Path(name.casefold())):
        raise TextquestError(
            f"{name} hasn't been exported yet; view the character in Powers & Perils, and press E"
        )
    if not found:
        spellings = {Path(each).name for each in files} if "/" not in name else files
        raise TextquestError(
            unknown("file", name, spellings) if files else "you have no files here"
        )
    if (path := files[found[0]]).is_dir():
        opened = pack_library.open_pack(path)
        return zip_pack(kit_of_pack(opened), opened).data
    with reporting_os_errors(path, "could not be read"):
        return path.read_bytes()


def _is_unexported_sheet(folder: Path, name: Path) -> bool:
    characters = (path.stem.casefold() for path in USER_CHARACTERS.paths(folder))
    return name.suffix in EXPORT_SUFFIXES.values() and name.stem in characters
