"""The example packs are proved, use their own rows, are legible, and are shipped whole."""

import configparser
import csv
import re

import pytest

from tests.games.crystal.pictures import sprites_over, stands_out, whole_terrain
from tests.games.dungeon.pictures import faint_tiles
from tests.support.commands import ROOT
from textquest.canvas.appearance import Appearance
from textquest.canvas.contrast import MIN_CONTRAST
from textquest.games import find_pack, load_kit
from textquest.games.crystal.rules import level as crystal_level
from textquest.games.dungeon.rules import level as dungeon_level
from textquest.packs.checks import begin_level, check_pack, pack_warnings
from textquest.packs.proofs import find_proofs

EXAMPLES = {"crystal": "wild-honey", "dungeon": "low-tide", "tactics": "winter-post"}
every_game = pytest.mark.parametrize("game", EXAMPLES)


def example(game):
    return find_pack(ROOT / "levels" / game / "examples" / EXAMPLES[game], game)


def levels_of(game):
    pack = example(game)
    return [begin_level(load_kit(game), pack, level) for level in pack.levels]


def names_in_play(game):
    """Return the names of what a level begins with, and of what those summon, become or use."""
    if game.setup.game == "crystal":
        kinds = [kind for each in game.world.level.maps for kind, _, _ in each.monsters]
        return {name for kind in kinds for name in (kind.name, *kind.spawns)}
    if game.setup.game == "dungeon":
        states = game.world.cavern_states
        kinds = [creature.kind for state in states for creature in state.creatures]
        names = {name for kind in kinds for name in (kind.name, kind.becomes)}
        names |= {attack.name for kind in kinds for attack in kind.attacks}
        return names | {thing for state in states for thing in state.things.values()}
    enemies = [placed.enemy for placed in game.field.quest.enemies]
    spells = [spell for enemy in enemies for spell in enemy.spells]
    items = [item for hero in game.party.heroes for item in hero.items]
    return {each.name for each in (*enemies, *spells, *items)}


@every_game
def test_an_example_is_proved_and_has_no_warning(game):
    kit, pack = load_kit(game), example(game)
    check_pack(kit, pack)
    assert list(pack_warnings(kit, pack)) == []
    assert list(find_proofs(kit, pack)) == list(pack.levels)
    assert len(pack.levels) == 3
    assert pack.story and pack.ending and "sound/tune.toml" in pack.files


@every_game
def test_an_example_uses_every_row_of_its_own(game):
    pack, own = example(game), set()
    for name in pack.files.table_names():
        lines = [line for line in pack.files.read(name)[1].splitlines() if line[0] != "#"]
        own |= {row["name"] for row in csv.DictReader(lines)}
    used = [names_in_play(level) & own for level in levels_of(game)]
    assert all(used)
    assert set().union(*used) == own


def test_everything_stands_out_in_crystals_example():
    look = Appearance(colours=256)
    for game in levels_of("crystal"):
        world = game.world
        for number, level_map in enumerate(world.level.maps):
            world.enter_map(crystal_level.Place(number, *next(iter(level_map.portals))))
            drawn = sprites_over(whole_terrain(game, look), game, look)
            for place in (*world.things, *((m.x, m.y) for m in world.monsters)):
                assert stands_out(*drawn[place], look) >= MIN_CONTRAST, (level_map.name, place)


def test_everything_stands_out_in_the_dungeons_example():
    for game in levels_of("dungeon"):
        for number, cavern in enumerate(game.world.level.caverns):
            game.world.enter(dungeon_level.Place(number, *next(iter(cavern.doors))))
            assert list(faint_tiles(game, game.world)) == []


def test_the_wheel_has_every_file_of_the_examples():
    config, levels = configparser.ConfigParser(), ROOT / "levels"
    config.read(ROOT / "setup.cfg")
    patterns = re.split(r"[,\s]+", config["options.package_data"]["textquest.levels"])
    shipped = {path for pattern in patterns for path in levels.glob(pattern)}
    files = {path for path in levels.glob("*/examples/**/*") if path.is_file()}
    assert {path.suffix for path in files} == {".toml", ".csv", ".qst", ".pty", ".replay"}
    assert files <= shipped
