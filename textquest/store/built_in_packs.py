"""The built-in campaigns, which are packs in a game's content folder, and the order of levels."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from textquest.core.game import Content
from textquest.core.pack import MANIFEST, Pack, PackFiles, parse_pack
from textquest.store.built_in_content import built_in_path, read_built_in


@cache
def built_in_packs(game: str) -> tuple[Pack, ...]:
    """Return the pack of `pack.toml`, or those of `NAME.pack.toml` in the order of their names."""
    names = (entry.name for entry in built_in_path(game).iterdir() if entry.name[0] != ".")
    return tuple(_read_pack(game, name) for name in sorted(names) if name.endswith(MANIFEST))


@cache
def built_in_levels(game: str) -> dict[str, str]:
    """Map each authored level's id to its file, such as `maps/1.toml`, in the order of play."""
    return {level: file for pack in built_in_packs(game) for level, file in pack.levels.items()}


def campaign_of(game: str, level: str, content: Content | None) -> Pack | None:
    """Return the pack that has a level: the one in `content`, or else a built-in one."""
    packs = (content.pack,) if content and content.pack else built_in_packs(game)
    return next((pack for pack in packs if level in pack.levels), None)


def level_after(
    game: str, level: str, content: Content | None
) -> tuple[str, Content | None] | None:
    """Return the next level of a campaign and the content to play it on, or None."""
    pack = campaign_of(game, level, content)
    if not (following := pack and pack.following(level)):
        return None
    return following[1], content if following[0] is pack else Content.of(following[0])


def _read_pack(game: str, manifest: str) -> Pack:
    place, readers = f"levels/{game}", dict[str, Callable[[], str] | str]()
    readers[manifest] = read_built_in(game, manifest)[1]
    pack = parse_pack(PackFiles(place, readers), manifest)
    readers |= {file: partial(_read_text, game, file) for file in pack.levels.values()}
    path = Path(str(built_in_path(game) if manifest == MANIFEST else built_in_path(game, manifest)))
    return replace(pack, files=PackFiles(place, readers), path=path, built_in=True)


def _read_text(game: str, name: str) -> str:
    return read_built_in(game, name)[1]
