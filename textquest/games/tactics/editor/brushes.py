"""The quest editor's brushes, and how each object on the map is drawn and described."""

from functools import lru_cache

from textquest.canvas.appearance import Appearance
from textquest.core.game import Content
from textquest.editor.brush_palette import Brush
from textquest.games.tactics import table_loader
from textquest.games.tactics.editor.enemy_edits import NEW_ENEMY
from textquest.games.tactics.editor.party_edits import NEW_HERO
from textquest.games.tactics.editor.preview_lists import preset_enemies
from textquest.games.tactics.editor.quest_edits import MapObject, Portal
from textquest.games.tactics.files.quest_document import NOWHERE, kind_of
from textquest.games.tactics.places import read_place
from textquest.games.tactics.rules.battlefield import HeroUnit
from textquest.games.tactics.rules.quest import Ally, Box, Enemy, Goal, Placement, Quest, Treasure
from textquest.games.tactics.rules.terrain import GROUND, LOW, TALL
from textquest.games.tactics.screens import palette
from textquest.games.tactics.screens.board_pieces import enemy_piece, token_piece
from textquest.games.tactics.screens.descriptions import describe_treasure
from textquest.games.tactics.screens.palette import Piece
from textquest.games.tactics.screens.unit_letters import EnemyKind, enemy_letters, hero_letters

TERRAIN_NOTES = {
    GROUND: "Can be walked on.",
    TALL: "Stops feet and eyes.",
    LOW: "Stops feet, but not eyes or arrows.",
}
SPECIAL, ENEMIES = "Treasure and goals", "Enemies, from the weakest"

# Each of these brushes but the portal opens a form when it is placed.
BOX = Brush(
    SPECIAL,
    "Treasure box",
    Box(NOWHERE, Treasure(100)),
    "Gold, a weapon, armour, an item or a scroll.",
)
CUSTOM = Brush(
    SPECIAL,
    "Custom enemy",
    Placement(NEW_ENEMY, NOWHERE),
    "With a name, a picture, stats and a spell of your choosing.",
)
BOSS = Brush(
    SPECIAL,
    "Boss",
    Placement(table_loader.enemies()["orc-commander"], NOWHERE, boss=True),
    "A preset or your own. The goal becomes to defeat it.",
)
TOKEN = Brush(
    SPECIAL,
    "Thing to find",
    Goal("find", "the Lost Gem", "gem", NOWHERE),
    "The goal becomes to reach it.",
)
PORTAL = Brush(SPECIAL, "Portal", Portal(NOWHERE), "Where the party arrives. There is just one.")
ALLY = Brush(
    SPECIAL,
    "Ally",
    Ally(NEW_HERO, NOWHERE),
    "Someone who takes the player's orders in this quest only.",
)
SPECIALS = (BOX, CUSTOM, BOSS, TOKEN, PORTAL, ALLY)


@lru_cache(maxsize=64)
def palette_of(background: str, content: Content | None) -> list[Brush]:
    tiles = read_place(background).tiles
    terrain = [
        Brush("Terrain", tiles[mark].name.capitalize(), mark, note, terrain=True)
        for marks, note in TERRAIN_NOTES.items()
        for mark in marks
    ]
    return [*terrain, *SPECIALS, *map(enemy_brush, preset_enemies(content))]


def enemy_brush(enemy: Enemy) -> Brush:
    stats = enemy.combat
    note = f"HP {stats.hp}, AP {stats.ap}, DP {stats.defense}, Move {stats.movement}"
    note += f", Range {stats.range}" + "".join(f", casts {spell.name}" for spell in enemy.spells)
    return Brush(ENEMIES, enemy.name, Placement(enemy, NOWHERE), f"{note}. {enemy.gold:,} gold.")


def brush_of(placed: Placement | Box) -> Brush:
    """Return a brush that places copies of an enemy or a box."""
    if isinstance(placed, Box):
        return Brush(SPECIAL, f"Box: {_describe_contents(placed)}", kind_of(placed))
    return enemy_brush(placed.enemy)._replace(value=kind_of(placed))


def piece_of(obj: MapObject, quest: Quest, appearance: Appearance) -> Piece:
    """Return the piece that an object has in `quest`, or would have if it were placed there."""
    if isinstance(obj, Placement):
        kind = EnemyKind.of(obj.enemy, obj.boss)
        letters = enemy_letters(quest, appearance.unicode, extra=[kind])[kind]
        return enemy_piece(kind, letters, obj.behaviour == "aggressive", appearance)
    if isinstance(obj, Ally):
        letters = hero_letters(HeroUnit.of(0, obj.hero, obj.cell), appearance.unicode)
        return Piece(letters, palette.BLACK, palette.READY, is_hero=True)
    if isinstance(obj, Goal):
        return token_piece(obj.picture)
    return palette.BOX_PIECE if isinstance(obj, Box) else palette.PORTAL_PIECE


def describe_object(obj: MapObject) -> str:
    if isinstance(obj, Placement):
        duties = "the boss" * obj.boss, "a guard" * obj.guard
        return ", ".join(filter(None, (obj.enemy.name, obj.tag, *duties, obj.behaviour)))
    if isinstance(obj, Ally):
        return f"{obj.hero.name}, an ally"
    if isinstance(obj, Goal):
        return f"Find {obj.name}"
    return f"Box: {_describe_contents(obj)}" if isinstance(obj, Box) else "The portal"


def _describe_contents(box: Box) -> str:
    return describe_treasure(box.treasure) or "empty"
