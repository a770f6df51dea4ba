"""Adding a character to a Quest Creator party's file, as a hero."""

from functools import partial
from pathlib import Path

from textquest.chargen.rules.character import Character
from textquest.chargen.rules.point_pool import PointPool
from textquest.core.errors import TextquestError
from textquest.core.game import Json
from textquest.core.toml_document import TomlTable
from textquest.editor.toml_patching import rewritten
from textquest.games.tactics.files import parties
from textquest.store.atomic_files import contents_or_none, write_if_unchanged
from textquest.store.text_files import decode, normalised

USER_PARTIES = parties.USER_PARTIES  # Only this module of the generator may import a game.
POINTS = 400
MIN_STAT, MAX_STAT = 10, 100  # A hero with less agility than the minimum could not move.
MAX_HEROES = 6
STATS = {
    "endurance": ("St", "C"),
    "strength": ("S", "S"),
    "dexterity": ("D", "D"),
    "agility": ("A", "A"),
    "intelligence": ("I", "I"),
    "mana": ("W", "Em"),
}
RACE_NAMES = {"Elf": "Elven", "Dwarf": "Dwarven"}
# A hero borrows a man's or a woman's portrait, by race and by whether they use magic.
PICTURES = {
    ("Human", False): ("edward", "ann"),
    ("Human", True): ("gerald", "maria"),
    ("Elf", False): ("quain", "vallene"),
    ("Elf", True): ("izvail", "quin"),
    **{("Faerry", magic): ("gavak", "vynin") for magic in (False, True)},
    **{("Dwarf", magic): ("arn", "gwin") for magic in (False, True)},
}


def hero_stats(character: Character) -> dict[str, int]:
    weights = {stat: sum(character.current[key] for key in keys) for stat, keys in STATS.items()}
    shares = dict.fromkeys(STATS, MIN_STAT)
    PointPool(POINTS, shares, MIN_STAT, dict.fromkeys(STATS, MAX_STAT)).fill(weights)
    return shares


def join_party(path: Path, character: Character, name_if_new: str) -> str:
    """Add a hero to a party's file, leave the rest of it as it is, and return the party's name."""
    hero = _hero_data(character)
    if (found := contents_or_none(path)) is None:
        data = {"name": name_if_new, "heroes": [hero]}
        parties.write_party(path, party := parties.party_from(TomlTable(str(path), "", data)))
        return party.name
    party = parties.read_party(path)
    if character.name in (member.name for member in party.heroes):
        raise TextquestError(f"{party.name} already has a hero named {character.name}")
    if len(party.heroes) >= MAX_HEROES:
        raise TextquestError(f"{party.name} is full: a party has at most {MAX_HEROES} heroes")
    before = TomlTable.parse(path, decode(path, found)).to_dict()
    read = partial(parties.parse_party, path)
    text = rewritten(found, before, before | {"heroes": [*before["heroes"], hero]}, read)
    read(normalised(text))  # Nothing is written that the game would refuse.
    write_if_unchanged(path, text.encode(errors="replace"), found)
    return party.name


def _hero_data(character: Character) -> Json:
    return {
        "name": character.name,
        "gender": character.sex,
        "race": RACE_NAMES.get(character.race, character.race),
        "class": character.role.capitalize() or character.path or "Adventurer",
        "picture": PICTURES[character.race, bool(character.path)][character.sex == "female"],
        **hero_stats(character),
    }
