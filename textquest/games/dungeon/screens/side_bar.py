"""The side bar, which names what is in sight, and keeps signs and messages off the map."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Style, style
from textquest.canvas.text_width import clip, wrap
from textquest.core.geometry import Point, Rect, clamp
from textquest.core.text import capitalised
from textquest.games.dungeon.rules.actors import Creature
from textquest.games.dungeon.rules.alertness import ASLEEP, HUNTING, STIRRING, alertness
from textquest.games.dungeon.rules.damage_dice import Damage, effectiveness, expected
from textquest.games.dungeon.rules.flasks import shown_name
from textquest.games.dungeon.rules.hits import is_braced, is_shielded
from textquest.games.dungeon.rules.tables import CONTAINER, CreatureKind
from textquest.games.dungeon.rules.wards import STAIRS, guards, warded_at
from textquest.games.dungeon.rules.world import World
from textquest.games.dungeon.screens import palette
from textquest.games.dungeon.screens.element_sprites import badge_cell, foremost
from textquest.games.dungeon.screens.in_sight import STAIRCASE, InSight
from textquest.games.dungeon.screens.map_key import danger_key, feature_key
from textquest.games.dungeon.screens.palette import Sprite
from textquest.games.dungeon.screens.sprites import signed_glyphs
from textquest.games.dungeon.screens.thing_sprites import thing_sprite
from textquest.ui import styles

NARROWEST, WIDEST = 22, 30
MAP_COLUMNS = 74  # The bar widens only once the map has room for all that the hero can see.
NAME_COLUMN = 3
EFFECT_COLUMNS = 12  # This is the room beside a health bar for text such as "you deal 12".
CREATURE_ROWS = 2
FEWEST_ROWS = 4  # Notes leave the list this many rows: a boss, and the count of the rest.
THING_ROWS = 2  # In a crowd, creatures leave up to this many rows for things.
DANGER_SHARE = 0.3  # In a crowd, up to this share of the rows is kept for the key to dangers.
NAMES = {"golden candleholder": "candleholder"}
DUTIES = {STAIRS: "stairs", CONTAINER: "heart"}
UNSEEN = "unseen"  # A creature's rows stay empty for a moment after it goes out of sight.
STATE_WORDS = {
    ASLEEP: ("asleep", palette.SLEEPING.fg),
    STIRRING: ("stirs", palette.STIRRING.fg),
}
BACKGROUND = styles.PANEL_BACKGROUND
NO_SPRITE = Sprite("", palette.WHITE)
EDGE = style(styles.SLATE, BACKGROUND) | ord("│")

Note = tuple[str, Style]


class CreatureStatus(NamedTuple):
    health: Point  # This is the health bar's full cells, and its size.
    arrow: str
    alertness: str
    duty: str
    blow_percent: int  # This is 0 while a shield stops every blow.
    elite: str
    condition: str
    glyphs: str


def side_bar_width(canvas_width: int) -> int:
    return clamp(canvas_width - MAP_COLUMNS, NARROWEST, WIDEST)


def draw_side_bar(
    canvas: Canvas,
    world: World,
    in_sight: InSight,
    notes: Sequence[Note],
    shown: Rect,
    appearance: Appearance,
) -> None:
    """Draw the list from the top, and the notes at the foot. `shown` is the tiles on screen."""
    width, bottom = side_bar_width(canvas.width) - 1, canvas.height - 1
    empty = [styles.PANEL] * width + [EDGE]
    for y in range(1, bottom):
        canvas.paste(0, y, empty)
    bottom -= world.level.roguelike  # The last row is for the relics that have just acted.
    lines = [(line, paint) for text, paint in notes for line in ("", *wrap(text, width - 1))]
    lines = lines[FEWEST_ROWS + 1 - bottom :]
    for y, (line, paint) in enumerate(lines, bottom - len(lines)):
        canvas.text(1, y, line, paint)
    y = 1
    for entry in _entries(world, in_sight, (width, bottom - 1 - len(lines)), shown, appearance):
        canvas.wide_rows.update(y + row for row in entry.wide_rows)
        for row in entry.rows:
            canvas.paste(0, y, row)
            y += 1


def _entries(
    world: World, in_sight: InSight, room: Point, shown: Rect, appearance: Appearance
) -> Iterator[Canvas]:
    """Yield the picture of each entry that fits in `room`, then a count of the rest and a key."""
    things, count = in_sight.things(shown), in_sight.creature_count
    dangers = list(danger_key(world, in_sight, shown, appearance))
    key_rows = min(len(dangers), int(room[1] * DANGER_SHARE) * (room[1] > FEWEST_ROWS))
    tall = (world.boss is not None) + sum(bool(_duty(world, c)) for c in in_sight.creatures(count))
    width, rows = room[0], room[1] - tall - key_rows
    if count * CREATURE_ROWS + len(things) > rows:
        rows -= 1
    creatures = in_sight.creatures(max((rows - min(len(things), THING_ROWS)) // CREATURE_ROWS, 1))
    for creature in creatures:
        kind, arrow = creature.kind, _arrow_toward((creature.x, creature.y), shown)
        size = width - NAME_COLUMN - (0 if kind.boss else EFFECT_COLUMNS)
        full = min(-(-creature.hp * size // world.full_hp(kind)), size)
        state = alertness(creature, world) if world.level.sneaking else ""
        if not (creature.winding or kind.boss or world.sees(creature.x, creature.y)):
            state = UNSEEN
        duty, percent = _duty(world, creature), _blow_percent(world, creature)
        marks = creature.elite, foremost(creature.conditions), signed_glyphs(creature, kind.glyph)
        status = CreatureStatus((full, size), arrow, state, duty, percent, *marks)
        yield _creature_entry(kind, status, world.weapon.damage, width, appearance)
    listed = list(things.items())[: rows - len(creatures) * CREATURE_ROWS]
    for name, cells in listed:
        sprite = palette.STAIRS if name == STAIRCASE else thing_sprite(world, name)
        words = NAMES.get(name, shown_name(world, name)) + f" ({len(cells)})" * (len(cells) > 1)
        yield _entry(sprite, capitalised(words), styles.MUTED, width)
    if more := count - len(creatures) + len(things) - len(listed):
        yield _entry(NO_SPRITE, f"and {more} more", styles.MUTED, width)
    elif (spare := rows - count * CREATURE_ROWS - len(things)) > 0:
        key_rows += spare
        if key_rows > len(dangers):
            key_rows -= 1
            yield _entry(NO_SPRITE, "", styles.MUTED, width)
    for sprite, name in islice(chain(dangers, feature_key(world, shown, appearance)), key_rows):
        glyphs = palette.glyphs_for(sprite.glyphs, appearance)
        yield _entry(sprite._replace(glyphs=glyphs), name, styles.MUTED, width)


@lru_cache(maxsize=512)
def _creature_entry(
    kind: CreatureKind,
    status: CreatureStatus,
    damage: Damage,
    width: int,
    appearance: Appearance,
) -> Canvas:
    (full, size), arrow, state, duty, blow_percent, elite, condition, glyphs = status
    sprite = palette.creature_sprite(kind, appearance)._replace(glyphs=glyphs)
    name = _elite_name(elite, kind, width) if elite else kind.name
    entry = _entry(sprite, name, styles.TEXT, width, CREATURE_ROWS + (kind.boss or bool(duty)))
    entry.text(NAME_COLUMN - 1, 0, palette.ELITE.glyphs * bool(elite), styles.TITLE)
    if condition:
        entry.paste(1, 0, [badge_cell(condition, glyphs[1], appearance)])
    entry.text(0, 1, "!" * (state == HUNTING), style(palette.ALARM, BACKGROUND, bold=True))
    entry.text(1, 1, arrow, styles.TITLE)
    if state == UNSEEN:
        return Canvas(width, entry.height, styles.PANEL)
    if arrow and not kind.boss:
        entry.text(NAME_COLUMN, 1, "off the screen", styles.MUTED)
        return entry
    if state in STATE_WORDS:
        word, colour = STATE_WORDS[state]
        x = entry.text(NAME_COLUMN, 1, word.ljust(size), style(colour, BACKGROUND)) + 1
    else:
        x = entry.text(NAME_COLUMN, 1, "■" * full, style(palette.creature_colour(kind), BACKGROUND))
        x = entry.text(x, 1, "·" * (size - full), styles.BORDER) + 1
    if duty:
        entry.text(0, 2, f"▼  guards the {duty}", style(palette.WARD, BACKGROUND))
    x, y = (NAME_COLUMN, 2) if kind.boss else (x, 1)  # A boss's bar has a row to itself.
    word = effectiveness(damage, kind.vulnerability)
    mean = -(-expected(damage, kind.vulnerability) * blow_percent // 20_000)
    text = f"you deal {mean}" if mean else word if blow_percent else "shielded"
    entry.text(
        min(x, width - len(text)), y, text, style(palette.EFFECTIVENESS_COLOURS[word], BACKGROUND)
    )
    return entry


def _elite_name(elite: str, kind: CreatureKind, width: int) -> str:
    """Return an elite's name, with only the last word of its kind if the whole doesn't fit."""
    whole = f"{elite} {kind.name}"
    fits = len(whole) <= width - NAME_COLUMN
    return whole if fits else f"{elite} {kind.name.split()[-1]}"


def _blow_percent(world: World, creature: Creature) -> int:
    """Return the share of a blow to list. A guardian is always either braced or off balance."""
    if is_shielded(world, creature):
        return 0
    strength = 100 + world.traits.amount("damage")
    if not creature.kind.guardian:
        return strength
    return strength * (world.tuning.braced_percent if is_braced(world, creature) else 200) // 100


def _duty(world: World, creature: Creature) -> str:
    """Return a short name for what a guardian wards, or "" for any other creature."""
    if creature.post is None or creature.kind.boss or creature not in guards(world, creature.post):
        return ""
    thing = warded_at(world, creature.post)
    return DUTIES.get(thing, thing)


def _entry(sprite: Sprite, name: str, paint: Style, width: int, height: int = 1) -> Canvas:
    entry = Canvas(width, height, styles.PANEL)
    entry.text(0, 0, sprite.glyphs, style(sprite.fg, sprite.bg or BACKGROUND, bold=True))
    entry.text(NAME_COLUMN, 0, clip(name, width - NAME_COLUMN), paint)
    return entry


def _arrow_toward(cell: Point, shown: Rect) -> str:
    """Return an arrow that points to a tile if it is off the screen, or else ""."""
    x, y = cell
    if not shown.x <= x < shown.right:
        return "←" if x < shown.x else "→"
    return "↑" if y < shown.y else "↓" * (y >= shown.bottom)
