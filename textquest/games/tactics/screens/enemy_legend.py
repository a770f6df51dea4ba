"""The legend that names each kind of enemy on the battlefield."""

from collections.abc import Sequence

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import style
from textquest.canvas.text_width import clip, width
from textquest.core.geometry import Rect
from textquest.games.tactics.rules.battlefield import Battlefield, EnemyUnit, HeroUnit
from textquest.games.tactics.screens.board_pieces import foe_piece
from textquest.ui import styles

NAME_COLUMNS = 28
MORE = "(and more)"


def group_enemies(field: Battlefield) -> list[list[EnemyUnit]]:
    """Group the living enemies by kind, with the boss first."""
    kinds: dict[object, list[EnemyUnit]] = {}
    for foe in sorted(field.living_enemies(), key=lambda foe: not foe.boss):
        kinds.setdefault((foe.name, foe.picture, foe.boss), []).append(foe)
    return list(kinds.values())


def describe_group(kind: Sequence[EnemyUnit]) -> str:
    name = clip(kind[0].name, NAME_COLUMNS)
    return name + " (boss)" * kind[0].boss + f" ×{len(kind)}" * (len(kind) > 1)


def main_attack(unit: HeroUnit | EnemyUnit) -> tuple[str, int, int]:
    """Return the label, power and range of a unit's most dangerous attack or affordable spell."""
    for spell in unit.spells if isinstance(unit, EnemyUnit) else ():
        if spell.mp <= unit.mp and (spell.radius or 2 * spell.power > 3 * unit.combat.ap):
            return "Spell", spell.power, spell.range
    return "AP", unit.combat.ap, unit.combat.range


def draw_enemy_legend(
    canvas: Canvas, area: Rect, field: Battlefield, appearance: Appearance
) -> None:
    """Draw the piece and name of each kind of enemy, for as many kinds as fit."""
    x, y = area.x, area.y
    kinds = group_enemies(field)
    for kind in kinds:
        piece, words = foe_piece(kind[0], appearance), describe_group(kind)
        if x > area.x and x + 3 + width(words) > area.right and y + 1 < area.bottom:
            x, y = area.x, y + 1
        kept = len(MORE) + 2 if y + 1 == area.bottom and kind is not kinds[-1] else 0
        if x + 3 + width(words) + kept > area.right:
            canvas.text(x, y, MORE, styles.MUTED)
            return
        x = canvas.text(x, y, piece.glyphs, style(piece.fg, piece.bg, bold=True))
        x = canvas.text(x + 1, y, words, styles.MUTED) + 2
