"""The pieces that show heroes, enemies, boxes and the portal on the board."""

import unicodedata
from collections.abc import Container

from textquest.canvas.appearance import Appearance
from textquest.canvas.text_width import width
from textquest.core.geometry import Point
from textquest.games.tactics.pictures import picture
from textquest.games.tactics.rules.battlefield import Battlefield, EnemyUnit, HeroUnit
from textquest.games.tactics.rules.items import id_of
from textquest.games.tactics.screens import palette
from textquest.games.tactics.screens.palette import Piece
from textquest.ui import styles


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
    pieces |= {foe.cell: foe_piece(foe, appearance) for foe in field.living_enemies()}
    for ally in field.living_heroes():
        pieces[ally.cell] = hero_piece(ally, appearance, ally.id == chosen)
    return {cell: _as_target(p, appearance) if cell in targets else p for cell, p in pieces.items()}


def token_piece(name: str) -> Piece:
    return Piece(picture(name or "gem").glyph, palette.BLACK, styles.GOLD)


def enemy_piece(name: str, boss: bool, appearance: Appearance) -> Piece:
    fg = palette.FOE_IN_STARK if appearance.stark else picture(name).fg
    return Piece(picture(name).glyph, fg, palette.BOSS if boss else palette.FOE)


def foe_piece(foe: EnemyUnit, appearance: Appearance) -> Piece:
    return enemy_piece(foe.picture, foe.boss, appearance)._replace(health=foe.hp / foe.combat.hp)


def hero_piece(ally: HeroUnit, appearance: Appearance, chosen: bool) -> Piece:
    """Return a hero's piece. Without colour, AR is chosen, Ar is ready and ar has acted."""
    glyphs, health = _initials(ally, appearance), ally.hp / ally.combat.hp
    by_case = appearance.by_shape or appearance.stark
    if chosen:
        return Piece(glyphs.upper() if by_case else glyphs, palette.BLACK, styles.GOLD, health)
    if ally.ready:
        return Piece(glyphs, palette.BLACK, palette.READY, health)
    bg = palette.SPENT_IN_STARK if appearance.stark else palette.SPENT
    return Piece(glyphs.lower() if by_case else glyphs, styles.SILVER, bg, health)


def _initials(ally: HeroUnit, appearance: Appearance) -> str:
    """Return a hero's two letters: from the picture for a preset hero, or else from the name."""
    letters = [
        letter
        for letter in unicodedata.normalize("NFKD", ally.name).lower()
        if letter != letter.upper() and len(letter.upper()) == width(letter) == 1
        if appearance.unicode or letter.isascii()
    ]
    if not letters or id_of(ally.name) == ally.picture:
        return picture(ally.picture).glyph
    return letters[0].upper() + letters[:2][-1]


def _as_target(piece: Piece, appearance: Appearance) -> Piece:
    glyphs = piece.glyphs[0] + "◂" if appearance.by_shape else piece.glyphs
    return piece._replace(glyphs=glyphs, fg=palette.BLACK, bg=palette.TARGET)
