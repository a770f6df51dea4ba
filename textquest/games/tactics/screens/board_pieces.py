"""The pieces that show heroes, enemies, boxes and the portal on the board."""

from collections.abc import Container

from textquest.canvas.appearance import Appearance
from textquest.canvas.cell import Cell, glyph, style
from textquest.canvas.contrast import HARM_BACKING, HARM_HOT
from textquest.core.geometry import Point, clamp
from textquest.games.tactics.pictures import picture
from textquest.games.tactics.rules.battlefield import Battlefield
from textquest.games.tactics.rules.danger import is_hunting
from textquest.games.tactics.screens import palette
from textquest.games.tactics.screens.palette import Piece
from textquest.games.tactics.screens.unit_letters import (
    EnemyKind,
    enemy_letters,
    hero_initials,
    hero_letters,
)
from textquest.ui import styles

GAUGE, GAUGE_IN_TENTHS = "▁▂▃▄▅▆▇", "123456789"


def field_pieces(
    field: Battlefield,
    appearance: Appearance,
    chosen: int | None = None,
    targets: Container[Point] = (),
) -> dict[Point, Piece]:
    pieces = {field.quest.portal: palette.PORTAL_PIECE}
    pieces |= dict.fromkeys(field.boxes, palette.BOX_PIECE)
    if field.token:
        pieces[field.token] = token_piece(field.quest.goal.picture)
    letters = enemy_letters(field.quest, appearance.unicode, field.heroes)
    for foe in field.living_enemies():
        kind = EnemyKind.of(foe.enemy, foe.boss)
        piece = enemy_piece(kind, letters[kind], is_hunting(field, foe), appearance)
        if foe.cell in targets:
            piece = piece._replace(
                fg=palette.BLACK, bg=palette.light_reds(appearance)[1], is_target=True
            )
        pieces[foe.cell] = piece._replace(health=foe.hp / foe.combat.hp)
    for ally, piece in zip(field.heroes, hero_pieces(field, appearance, chosen), strict=True):
        if ally.alive:
            lit = piece._replace(bg=palette.HEALING_TARGET, is_target=True)
            pieces[ally.cell] = lit if ally.cell in targets else piece
    return pieces


def token_piece(name: str) -> Piece:
    return Piece(picture(name or "gem").glyph, palette.BLACK, palette.GOAL, initial="*")


def enemy_piece(kind: EnemyKind, letters: str, hunting: bool, appearance: Appearance) -> Piece:
    """Return an enemy's piece: capitals on bright red if it hunts, or else small letters."""
    if appearance.theme == "monochrome" or not appearance.colours:
        fg, bg = palette.WHITE, palette.BLACK  # Only the party's side is drawn in reverse.
    elif appearance.stark:
        fg, bg = (palette.BLACK, HARM_HOT) if hunting else (HARM_HOT, HARM_BACKING)
    elif hunting:
        fg, bg = palette.BOSS if kind.boss else palette.WHITE, palette.HUNTING
    else:
        fg, bg = palette.BOSS if kind.boss else picture(kind.picture).fg, palette.WAITING
    return Piece(letters.upper() if hunting else letters, fg, bg)


def hero_pieces(field: Battlefield, appearance: Appearance, chosen: int | None) -> list[Piece]:
    """Return each hero's piece. Without colour, AR is chosen, Ar is ready and ar has acted."""
    by_case = appearance.by_shape or appearance.stark
    initials = hero_initials(field.heroes, appearance.unicode)
    pieces = []
    for ally, initial in zip(field.heroes, initials, strict=True):
        glyphs, bg = hero_letters(ally, appearance.unicode), palette.READY
        if ally.id == chosen:
            glyphs, bg = glyphs.upper() if by_case else glyphs, palette.CHOSEN
        elif not ally.ready:
            glyphs, initial = (glyphs.lower(), initial.lower()) if by_case else (glyphs, initial)
            bg = palette.SPENT
        health = ally.hp / ally.combat.hp if ally.alive else None
        pieces.append(Piece(glyphs, palette.BLACK, bg, health, initial))
    return pieces


def piece_cells(piece: Piece, appearance: Appearance) -> list[Cell]:
    """Return a piece's two screen cells. A wounded unit shows one letter and a gauge of its HP."""
    letter, mark = piece.glyphs[0], piece.glyphs[1]
    first = second = style(piece.fg, piece.bg, bold=True)
    is_marked = piece.is_target and appearance.by_shape
    if is_marked:  # Only a target has a dark first cell and a light second one.
        mark, first = "◂", style(piece.bg, piece.fg, bold=True)
    if piece.health is not None and piece.health < 1:
        gauge = GAUGE if appearance.unicode and not is_marked else GAUGE_IN_TENTHS
        letter = piece.letter
        mark = gauge[clamp(round(piece.health * (len(gauge) + 1)), 1, len(gauge)) - 1]
        if not is_marked:
            inks = palette.light_reds(appearance)[1], styles.GOLD, palette.HEALTHY
            second = style(inks[int(3 * piece.health)], palette.BLACK, bold=True)
    return [first | glyph(letter), second | glyph(mark)]
