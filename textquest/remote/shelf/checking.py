"""The check of a pack that is offered to the shelf, which runs in the server's worker process."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from textwrap import shorten
from typing import Any

import tomlkit

from textquest.core import replay
from textquest.core.errors import BadFile
from textquest.core.pack import FORMAT, MANIFEST, Pack, PackFiles
from textquest.core.text import UNSAFE, printable
from textquest.core.toml_document import TomlTable
from textquest.games import kit_of_pack
from textquest.kit import Kit
from textquest.packs.checks import check_pack
from textquest.packs.packing import used_files
from textquest.packs.proofs import find_proofs, replay_names
from textquest.remote.protocol import Refused
from textquest.remote.shelf.records import MAX_TEXT_BYTES, CheckedPack, size_refusal
from textquest.store.pack_files import zip_bytes
from textquest.store.pack_library import pack_from_zip

PLACE = "the pack"
ABOUT_LENGTH = 240
NAMES_SHOWN = 3


def check_upload(on_step: Callable[[], object], texts: dict[str, str]) -> CheckedPack:
    """Load all of a pack and play its replays. Return it without them, or raise the refusal."""
    if name := next(filter(UNSAFE.search, texts), None):
        raise Refused(f"The name {name!r:.60} has a control character in it.")
    try:
        # A player's copy is a zip, so the pack must pass all the checks that a zip gets.
        return _check(pack_from_zip(Path(PLACE), zip_bytes(texts)), on_step)
    except BadFile as error:
        raise Refused(printable(str(error).replace(f"{PLACE}/", ""))) from None


def _check(pack: Pack, on_step: Callable[[], object]) -> CheckedPack:
    kit = kit_of_pack(pack)
    kept = {name: pack.files.read(name)[1] for name in used_files(kit, pack)}
    kept[MANIFEST] = _manifest(pack)
    if (size := sum(len(text.encode()) for text in kept.values())) > MAX_TEXT_BYTES:
        raise Refused(size_refusal("Its levels, tables and tunes", size, MAX_TEXT_BYTES))
    check_pack(kit, pack)
    proofs = find_proofs(kit, _with_replays_from_the_start(kit, pack), on_step)
    if unproved := [file for level, file in pack.levels.items() if level not in proofs]:
        raise Refused(_unproved_text(pack, unproved))
    first = TomlTable.parse(*pack.read_level(pack.first_level)).values()
    about = printable(
        shorten(str(pack.story or first.get("story", "")), ABOUT_LENGTH, placeholder="…")
    )
    return CheckedPack(kit.name, pack.title, len(pack.levels), about, kept)


def _manifest(pack: Pack) -> str:
    """Return a pack's manifest without its `id` and `author`, which the server gives it."""
    keys = "game", "title", "short_title", "story", "ending", "party"
    given = {key: getattr(pack, key) for key in keys if getattr(pack, key)}
    levels = list(pack.levels.values())
    return tomlkit.dumps({"format": FORMAT, **given, "levels": levels, "proved": True})


def _with_replays_from_the_start(kit: Kit[Any], pack: Pack) -> Pack:
    """Drop each replay's saved state, which could put its hero anywhere, and any head start."""
    texts = {name: pack.files.read(name)[1] for name in pack.files}
    later_levels = list(pack.levels)[1:]
    for name in replay_names(pack):
        run = replay.loads(*pack.files.read(name))
        carry = run.setup.carry if kit.has_town or run.setup.level in later_levels else {}
        setup = run.setup._replace(carry=carry, content=None)
        texts[name] = replay.dumps(run._replace(setup=setup, snapshot=None, frames=b""))
    return replace(pack, files=PackFiles(PLACE, texts))


def _unproved_text(pack: Pack, files: list[str]) -> str:
    advice = "from the start, and then publish."
    if len(pack.levels) == 1:
        return f"The server has no win of it as it now is. Win it {advice}"
    more = f" and {len(files) - NAMES_SHOWN} more" * (len(files) > NAMES_SHOWN)
    names = ", ".join(files[:NAMES_SHOWN]) + more
    return f"The server has no win of {names}. Win each {advice}"
