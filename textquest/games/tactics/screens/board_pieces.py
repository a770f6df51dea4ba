"""What stands on the field, as pieces for the board."""

import unicodedata
from collections.abc import Container

from textquest.canvas.appearance import Look
from textquest.canvas.text_width import width
from textquest.core.geometry import Point
from textquest.games.tactics.pictures import picture
from textquest.games.tactics.rules.battlefield import Ally, Field, Foe
from textquest.games.tactics.rules.items import id_of
from textquest.games.tactics.screens import palette
from textquest.games.tactics.screens.palette import Piece
from textquest.ui import styles


def pieces_of(
    field: Field, look: Look, chosen: int | None = None, targets: Container[Point] = ()
) -> dict[Point, Piece]:
    pieces = {field.quest.portal: palette.PORTAL_PIECE}
    pieces |= dict.fromkeys(field.boxes, palette.BOX_PIECE)
    if field.token:
        pieces[field.token] = token_piece(field.quest.goal.picture)
    pieces |= {foe.cell: foe_piece(foe, look) for foe in field.enemies_up()}
    pieces |= {ally.cell: hero_piece(ally, look, ally.id == chosen) for ally in field.heroes_up()}
    return {cell: _aimed_at(p, look) if cell in targets else p for cell, p in pieces.items()}


def token_piece(name: str) -> Piece:
    return Piece(picture(name or "gem").glyph, palette.INK, styles.GOLD)


def enemy_piece(name: str, boss: bool, look: Look) -> Piece:
    ink = palette.FOE_IN_STARK if look.stark else picture(name).ink
    return Piece(picture(name).glyph, ink, palette.BOSS if boss else palette.FOE)


def foe_piece(foe: Foe, look: Look) -> Piece:
    return enemy_piece(foe.picture, foe.boss, look)._replace(health=foe.hp / foe.sheet.hp)


def hero_piece(ally: Ally, look: Look, chosen: bool) -> Piece:
    """Where colour can't tell them apart: AR is chosen, Ar is ready and ar has acted."""
    glyphs, health = _initials(ally, look), ally.hp / ally.sheet.hp
    by_case = look.by_shape or look.stark
    if chosen:
        return Piece(glyphs.upper() if by_case else glyphs, palette.INK, styles.GOLD, health)
    if ally.ready:
        return Piece(glyphs, palette.INK, palette.READY, health)
    paper = palette.SPENT_IN_STARK if look.stark else palette.SPENT
    return Piece(glyphs.lower() if by_case else glyphs, styles.SILVER, paper, health)


def _initials(ally: Ally, look: Look) -> str:
    """A picture's letters are those of the preset it shows. Anyone else goes by his own name."""
    letters = [
        letter
        for letter in unicodedata.normalize("NFKD", ally.name).lower()
        if letter != letter.upper() and len(letter.upper()) == width(letter) == 1
        if look.unicode or letter.isascii()
    ]
    if not letters or id_of(ally.name) == ally.picture:
        return picture(ally.picture).glyph
    return letters[0].upper() + letters[:2][-1]


def _aimed_at(piece: Piece, look: Look) -> Piece:
    glyphs = piece.glyphs[0] + "◂" if look.by_shape else piece.glyphs
    return piece._replace(glyphs=glyphs, ink=palette.INK, paper=palette.TARGET)
