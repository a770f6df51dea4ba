"""Party files, `.pty`, and the parties that come with the game."""

import contextlib
from functools import cache
from pathlib import Path

from attrs import evolve

from textquest.core import limits
from textquest.core.errors import BadFile, UnknownName, match_name
from textquest.core.game import Content, Json, Setup
from textquest.core.toml_document import TomlTable
from textquest.games.tactics import table_loader
from textquest.games.tactics.files import file_kinds
from textquest.games.tactics.rules.items import SLOTS, Item, id_of
from textquest.games.tactics.rules.party import (
    GENDERS,
    MAX_GOLD,
    MAX_HEROES,
    MAX_ITEMS,
    MAX_STAT,
    STARTING_GOLD,
    STAT_POINTS,
    Hero,
    Party,
    Winnings,
)
from textquest.games.tactics.rules.stats import Stats
from textquest.store.atomic_files import write_atomically
from textquest.store.built_in_content import content_root, is_built_in
from textquest.store.data_folder import current_saves, expand_home
from textquest.store.text_files import decode_own
from textquest.store.user_files import UserFiles

SUFFIX = ".pty"
SUGGESTED_PARTY = "War_UN"
CUSTOM_KEYS = ("name", "gender", "race", "class", "picture", *Stats._fields)


@cache
def party_ids() -> list[str]:
    names = (file.name for file in content_root("saves").joinpath("parties").iterdir())
    return sorted(n.removesuffix(SUFFIX) for n in names if n.endswith(SUFFIX) and n[0] != ".")


@cache
def built_in_party(party_id: str) -> Party:
    return parse_party(*built_in_source(party_id))


def built_in_source(party_id: str) -> tuple[str, str]:
    """Return an included party's file name, for messages, and its text."""
    file = f"parties/{party_id}{SUFFIX}"
    data = content_root("saves").joinpath(file).read_bytes()
    return f"saves/{file}", decode_own(file, data)


def find_party(name: str | Path) -> Party:
    """Load a party from a path, or by the name of an included or saved party in any case."""
    path = expand_home(name)
    if isinstance(name, Path) or "/" in name:
        return read_party(path)
    with contextlib.suppress(UnknownName):
        return built_in_party(match_name("party", name, party_ids()))
    with contextlib.suppress(OSError):
        if path.is_file():
            return read_party(path)
    own, stem = _user_paths_by_id(), name.lower().removesuffix(SUFFIX)
    if found := own.get(id_of(stem) or stem):
        return read_party(found)
    try:
        return built_in_party(match_name("party", stem, [*party_ids(), *own]))
    except UnknownName:
        if path.suffix:
            return read_party(path)
        raise


def _user_paths_by_id() -> dict[str, Path]:
    """Return the paths of the player's own parties, keyed by the id of each file's name."""
    paths = USER_PARTIES.paths(current_saves())
    return {id_of(path.stem) or path.stem.lower(): path for path in sorted(paths)}


def pack_party(content: Content | None) -> Party | None:
    """Return the party that a pack names, which is one of its files or an included party."""
    if not (content and (pack := content.pack) and pack.party):
        return None
    if pack.party in pack.files:
        table = file_kinds.parse_document(*pack.files.read(pack.party), "party")
        return party_from(table, content=content)
    files = [name for name in pack.files if name.lower().endswith(SUFFIX)]
    try:
        name = match_name("party", pack.party.removesuffix(SUFFIX), [*party_ids(), *files])
    except UnknownName as error:
        raise pack.table().error("party", str(error)) from None
    return moved_to(built_in_party(name), content)


def moved_to(party: Party, content: Content | None) -> Party:
    """Return a party with the heroes and items of other tables. Missing items are refunded."""
    known, gold, heroes = table_loader.items(content=content), party.gold, []
    for hero in party.heroes:
        gold += sum(item.price for item in hero.items if item.id not in known)
        moved = evolve(hero, worn=(), pack=())
        if moved == table_loader.heroes().get(id_of(hero.name)):  # A pack may change his row.
            moved = table_loader.heroes(content=content).get(id_of(hero.name), moved)
        moved = evolve(moved, pack=tuple(known[t.id] for t in hero.pack if t.id in known))
        for item in (known[worn.id] for worn in hero.worn if worn.id in known):
            fits = item.kind in SLOTS and not moved.why_unusable(item)
            moved = moved.as_if_wearing(item) if fits else moved.with_item(item)
        heroes.append(moved)
    return evolve(party, gold=min(gold, MAX_GOLD), heroes=tuple(heroes))


def read_party(path: Path) -> Party:
    return parse_party(path, file_kinds.read_source(path, "party"))


USER_PARTIES = UserFiles("tactics/parties", SUFFIX, read_party)


def parse_party(file: object, source: str, content: Content | None = None) -> Party:
    return party_from(file_kinds.parse_document(file, source, "party"), content=content)


def write_party(path: Path, party: Party) -> None:
    if is_built_in(path):
        raise BadFile(path, "included files are never overwritten; save it somewhere else")
    write_atomically(path, file_kinds.document_text(party_data(party)).encode(errors="replace"))


def party_from(table: TomlTable, saved: bool = False, content: Content | None = None) -> Party:
    """Read a party. In a `saved` game, heroes keep worn gear whose needs have since risen."""
    table.allow("format", "game", "name", "gold", "taken", "winnings", "heroes")
    entries = table.tables("heroes")
    if not 1 <= len(entries) <= MAX_HEROES:
        problem = f"there are {len(entries)} [[heroes]]; expected 1 to {MAX_HEROES}"
        raise table.error("heroes", problem)
    gold = table.number("gold", 0, MAX_GOLD, default=STARTING_GOLD)
    heroes = (hero_from(entry, saved, content) for entry in entries)
    taken = frozenset(table.items("taken", str))
    winnings = frozenset(map(_read_winnings, table.tables("winnings")))
    return Party(table.name("name"), gold, tuple(heroes), taken, winnings)


def _read_winnings(table: TomlTable) -> Winnings:
    table.allow(*Winnings._fields)
    layout, pack = table.get("layout", str), table.get("pack", int)
    return Winnings(layout, pack, table.number("worth", 0, MAX_GOLD))


def carried_party(setup: Setup, saved: bool = False) -> Party:
    try:
        return party_from(TomlTable("", "", dict(setup.carry)).table("party"), saved, setup.content)
    except BadFile as error:
        raise UnknownName(f"the party that is carried over is wrong: {error.problem}") from None


def hero_from(table: TomlTable, saved: bool, content: Content | None, *other_keys: str) -> Hero:
    table.allow("preset", "worn", "pack", *CUSTOM_KEYS, *other_keys)
    return _read_gear(table, _read_hero(table, content), saved, content)


def party_file_data(party: Party, content: Content | None = None) -> Json:
    return {"format": file_kinds.FORMAT, "game": file_kinds.GAME, **party_data(party, content)}


def party_data(party: Party, content: Content | None = None) -> Json:
    heroes = [hero_data(hero, content) for hero in party.heroes]
    taken = {"taken": sorted(party.taken)} if party.taken else {}
    data: Json = {"name": party.name, "gold": party.gold, **taken, "heroes": heroes}
    if party.winnings:
        data["winnings"] = [each._asdict() for each in sorted(party.winnings)]
    return data


def _read_hero(table: TomlTable, content: Content | None) -> Hero:
    if "preset" in table:
        for key in CUSTOM_KEYS:
            if key in table:
                raise table.error(key, f"{key!r} is for a custom hero; a preset has its own")
        return file_kinds.read_named(table, "preset", "hero", table_loader.heroes(content=content))
    stats = Stats(*(table.number(stat, 1, MAX_STAT) for stat in Stats._fields))
    if sum(stats) > STAT_POINTS:
        problem = f"the six stats add up to {sum(stats)}; the limit is {STAT_POINTS}"
        raise table.error(Stats._fields[0], problem)
    race, hero_class, picture = (
        table.text(key, limits.NAME_LENGTH, default="") for key in ("race", "class", "picture")
    )
    gender = table.choice("gender", GENDERS)
    return Hero(table.name("name"), gender, race, hero_class, id_of(picture), stats)


def _read_gear(table: TomlTable, hero: Hero, saved: bool, content: Content | None) -> Hero:
    if (count := len(table.items("worn", str)) + len(table.items("pack", str))) > MAX_ITEMS:
        raise table.error("pack", f"{hero.name} carries {count} things; the limit is {MAX_ITEMS}")
    worn, pack = _read_items(table, "worn", content), _read_items(table, "pack", content)
    for item in worn:
        if item.kind not in SLOTS:
            raise table.error("worn", f"{item.name} can't be worn; it belongs in 'pack'")
        if not saved and (reason := hero.why_unusable(item)):
            raise table.error("worn", f"{hero.name} can't wear {item.name}, and {reason}")
        if clash := hero.displaced_by(item):
            raise table.error("worn", f"{item.name} can't be worn along with {clash[0].name}")
        hero = hero.as_if_wearing(item)
    return evolve(hero, pack=pack)


def _read_items(table: TomlTable, key: str, content: Content | None) -> tuple[Item, ...]:
    names, known = table.items(key, str), table_loader.items(content=content)
    return tuple(file_kinds.read_named(table, key, "thing", known, name) for name in names)


def hero_data(hero: Hero, content: Content | None = None) -> Json:
    if evolve(hero, worn=(), pack=()) != table_loader.heroes(content=content).get(id_of(hero.name)):
        return custom_hero_data(hero)
    return {"preset": hero.name, **_gear_data(hero)}


def custom_hero_data(hero: Hero) -> Json:
    values = hero.name, hero.gender, hero.race, hero.hero_class, hero.picture, *hero.stats
    return dict(zip(CUSTOM_KEYS, values, strict=True)) | _gear_data(hero)


def _gear_data(hero: Hero) -> Json:
    carried = {"worn": hero.worn, "pack": hero.pack}
    return {key: [item.name for item in items] for key, items in carried.items() if items}
