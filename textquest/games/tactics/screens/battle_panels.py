"""The layout of the battle screen, and its frame, roster, unit card, log and hint line."""

from collections.abc import Sequence
from typing import NamedTuple

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Style, style
from textquest.canvas.text_width import clip, width, wrap
from textquest.core.geometry import Rect, clamp
from textquest.games.tactics.pictures import PORTRAIT_HEIGHT, PORTRAIT_WIDTH, draw_portrait, picture
from textquest.games.tactics.rules.battlefield import Battlefield, EnemyUnit, HeroUnit
from textquest.games.tactics.rules.party import MAX_HEROES
from textquest.games.tactics.screens import palette
from textquest.games.tactics.screens.board import Board
from textquest.games.tactics.screens.board_key import KeyEntry, draw_key
from textquest.games.tactics.screens.board_pieces import hero_pieces, piece_cells, token_piece
from textquest.games.tactics.screens.combat_log import LogEntry
from textquest.games.tactics.screens.descriptions import (
    BEHAVIOURS,
    describe_enemy_count,
    describe_goal,
    describe_spell,
)
from textquest.games.tactics.screens.effect_words import describe_condition
from textquest.games.tactics.screens.enemy_legend import main_attack
from textquest.games.tactics.screens.palette import Piece
from textquest.ui import styles
from textquest.ui.decorations import draw_panel

BOTTOM_ROWS = 3  # These hold the hint line, a hero's orders, and the other commands.
CARD_ROWS = 1 + PORTRAIT_HEIGHT
ENEMY_COUNT_COLUMNS = len(" 50 enemies ")
LOG_STYLES = {"enemy": palette.BAD, "speech": styles.VALUE}


class PlayerTag(NamedTuple):
    """The label that says whose a hero is, when several players share the party."""

    text: str
    style: Style
    is_others: bool  # Only another player may command the hero.


def others_heroes(players: Sequence[PlayerTag]) -> set[int]:
    return {hero for hero, tag in enumerate(players) if tag.is_others}


class BattleLayout(NamedTuple):
    minimap: Rect
    roster: Rect
    card: Rect
    frame: Rect  # The frame surrounds the board, and pointing at it scrolls.
    log: Rect

    @classmethod
    def for_size(cls, columns: int, rows: int, heroes: int = 0) -> "BattleLayout":
        heroes = max(heroes, MAX_HEROES)  # Allies may need more rows.
        side, tall = clamp(columns // 8 * 2 + 2, 22, 36), rows - BOTTOM_ROWS
        minimap = Rect(0, 0, side, clamp(tall - heroes - CARD_ROWS - 1, 1, side // 3))
        roster = Rect(0, minimap.bottom, side, heroes)
        log_rows = clamp(rows // 8 - 1, 2, 8)
        frame = Rect(side, 0, max(columns - side, 4), max(tall - log_rows, 3))
        card = Rect(0, roster.bottom + 1, side, tall - roster.bottom - 1)
        log = Rect(side + 2, frame.bottom, frame.width - 3, log_rows)
        return cls(minimap, roster, card, frame, log)

    @property
    def enemy_count(self) -> Rect:
        return Rect(
            self.frame.right - 2 - ENEMY_COUNT_COLUMNS,
            self.frame.bottom - 1,
            ENEMY_COUNT_COLUMNS,
            1,
        )


def draw_frame(
    canvas: Canvas, frame: Rect, field: Battlefield, board: Board, key: list[KeyEntry]
) -> None:
    """Draw the board's frame, with the turn, key and goal, and arrows where the map goes on."""
    draw_panel(canvas, frame)
    foot, left = frame.bottom - 1, len(field.living_enemies())
    canvas.text(frame.x, foot, "│", styles.BORDER)
    count = f" {describe_enemy_count(left)} "
    aim = describe_goal(field) if field.phase == "seeking" else "Goal met; the portal ◄► leads home"
    aim_start = frame.x + 2
    if field.token:
        aim_start = _draw_sample(canvas, aim_start, foot, token_piece(field.quest.goal.picture))
    elif field.destination:
        aim_start = _draw_sample(canvas, aim_start, foot, palette.DESTINATION_SAMPLE)
    aim = clip(aim, frame.right - aim_start - len(count) - 10)
    turn_end = canvas.text(frame.x + 2, frame.y, f" Turn {field.turn} ", styles.TITLE)
    aim_end = canvas.text(aim_start, foot, f" {aim} ", styles.VALUE)
    canvas.text(frame.right - 2 - len(count), foot, count, styles.TEXT)
    middle = frame.x + frame.width // 2 - 2
    key_end = frame.right - 1
    if board.has_more(0, -1):
        canvas.text(key_end := key_end - 5, frame.y, " ▲▲ ", styles.SELECTED)
    draw_key(canvas, [Rect(turn_end + 1, frame.y, key_end - turn_end - 1, 1)], key)
    if board.has_more(0, 1):
        canvas.text(max(middle, aim_end + 1), foot, " ▼▼ ", styles.SELECTED)
    for dx, x, arrow in ((-1, frame.x, "◄"), (1, frame.right - 1, "►")):
        if board.has_more(dx, 0):
            canvas.fill(Rect(x, frame.height // 2 - 1, 1, 3), styles.SELECTED | ord(arrow))


def draw_roster(
    canvas: Canvas,
    area: Rect,
    field: Battlefield,
    chosen: int | None,
    appearance: Appearance,
    players: Sequence[PlayerTag] = (),
) -> None:
    """Draw a row for each hero. In a shared game, the hero's player replaces the health bar."""
    cells = area.width // 2 - (5 if players else 7)
    pieces = hero_pieces(field, appearance, chosen, others_heroes(players))
    for y, (ally, piece) in enumerate(zip(field.heroes, pieces, strict=True), area.y):
        if ally.absent:
            continue
        is_chosen, role = ally.id == chosen, "♥" if ally.vital else "+" if ally.is_ally else " "
        canvas.text(area.x, y, "▸" if is_chosen else role, styles.TITLE)
        canvas.paste(area.x + 1, y, piece_cells(piece, appearance))
        name_style = styles.TITLE if is_chosen else styles.TEXT if ally.ready else styles.BORDER
        canvas.text(area.x + 4, y, clip(ally.name, area.width - cells - 9), name_style)
        x = area.right - cells - 4
        if ally.alive:
            full = ally.hp * cells // ally.combat.hp or 1  # Only an unhurt hero's bar is full.
            health = palette.GOOD if 3 * ally.hp > ally.combat.hp else palette.BAD
            canvas.text(x, y, ("■" * full).ljust(cells, "·") + f"{ally.hp:>4}", health)
        else:
            canvas.text(x + cells * bool(players), y, "down", palette.BAD)
        if players:
            name, name_style, _ = players[ally.id]
            canvas.text(x, y, " " * cells, styles.TEXT)
            canvas.text(x, y, clip(name, cells), name_style)
    canvas.text(area.x, area.bottom, f"{field.gold:,} gold".rjust(area.width), styles.MUTED)


def draw_unit_card(
    canvas: Canvas, area: Rect, unit: HeroUnit | EnemyUnit, appearance: Appearance
) -> None:
    stats, health = unit.combat, f"{unit.hp}/{unit.combat.hp}"
    name_style = styles.TITLE if isinstance(unit, HeroUnit) else styles.ALARM
    canvas.text(area.x + 1, area.y, clip(unit.name, area.width - 1), name_style)
    draw_portrait(canvas, area.x, area.y + 1, picture(unit.picture), appearance)
    x = area.x + PORTRAIT_WIDTH + 1
    room = min(area.right - x, 14)
    attack, power, reach = main_attack(unit)
    numbers = {
        "HP": health if len(health) + 3 <= room else unit.hp,
        "MP": unit.mp,
        attack: power,
        "DP": stats.defense,
        "Move": stats.movement,
        "Range": reach,
    }
    for y, (name, number) in enumerate(numbers.items(), area.y + 1):
        canvas.text(x, y, f"{number:>{room}}", styles.TEXT)
        canvas.text(x, y, name, styles.MUTED)
    lines = [line for note in _card_notes(unit) for line in wrap(note, area.width - 2)]
    for y, line in zip(range(area.y + CARD_ROWS + 1, area.bottom), lines, strict=False):
        canvas.text(area.x + 1, y, line, styles.MUTED)


def draw_log(canvas: Canvas, area: Rect, log: list[LogEntry]) -> None:
    canvas.fill(area._replace(x=area.x - 2, width=1), styles.BORDER | ord("│"))
    entries = [entry for entry in log[-4 * area.height :] if entry.side != "heading"]
    lines = [(line, side) for text, side, *_ in entries for line in wrap(text, area.width)]
    for y, (line, side) in enumerate(lines[-area.height :], area.y):
        canvas.text(area.x, y, line, LOG_STYLES.get(side, styles.TEXT))


def draw_hint_line(canvas: Canvas, text: str, call: str = "", y: int | None = None) -> None:
    """Draw the line that describes what is under the cursor, and what a click would do."""
    y = canvas.height - BOTTOM_ROWS if y is None else y
    canvas.fill(Rect(0, y, canvas.width, 1), styles.BAR)
    if width(f"{text}  {call}") > canvas.width - 2:  # A forecast matters more than the reminder.
        call = call.removeprefix("Click or ")
    text = clip(text, canvas.width - 2 - (width(call) + 2) * bool(call))
    x = (canvas.width - width(f"{text}  {call}".strip())) // 2
    x = canvas.text(x, y, text, style(palette.WHITE, styles.BAR_BACKGROUND))
    canvas.text(x + 2, y, call, styles.BAR_KEY)


def _draw_sample(canvas: Canvas, x: int, y: int, piece: Piece) -> int:
    """Draw a space and a piece on the frame, and return the column after them."""
    x = canvas.text(x, y, " ", styles.TEXT)
    return canvas.text(x, y, piece.glyphs, style(piece.fg, piece.bg, bold=True))


def _card_notes(unit: HeroUnit | EnemyUnit) -> list[str]:
    """Return the extra lines of a unit's card, which only a tall window has room for."""
    spells = [f"{spell.name}: {describe_spell(spell)}" for spell in unit.spells]
    odds = f"Hit {unit.combat.hit}%, Resist {unit.combat.resist}%"
    conditions = map(describe_condition, unit.conditions)
    if isinstance(unit, EnemyUnit):
        return [*conditions, odds, BEHAVIOURS[unit.behaviour], *spells]
    worn = ", ".join(item.name for item in unit.hero.worn) or "Unarmed"
    return [*conditions, odds, worn, *spells]
