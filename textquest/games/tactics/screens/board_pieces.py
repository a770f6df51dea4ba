"""The pieces that show heroes, enemies, boxes and the portal on the board."""

from collections.abc import Container

from textquest.canvas.appearance import Appearance
from textquest.canvas.cell import Cell, Style, glyph, style
from textquest.canvas.colour import WHITE, mix
from textquest.canvas.contrast import HARM_BACKING, HARM_HOT
from textquest.core.geometry import Point
from textquest.games.tactics.pictures import picture
from textquest.games.tactics.rules.battlefield import Battlefield, Unit
from textquest.games.tactics.rules.danger import is_hunting
from textquest.games.tactics.screens import palette
from textquest.games.tactics.screens.effect_words import WORDS, shown_conditions
from textquest.games.tactics.screens.palette import Piece, Pieces
from textquest.games.tactics.screens.unit_letters import (
    EnemyKind,
    enemy_letters,
    party_letters,
)

FRACTIONS = "¼½¾"  # There is one for each third of a unit's HP.
PALENESS = 0.75  # A waiting enemy's letters are its own colour, with this much white mixed in.


def field_pieces(
    field: Battlefield,
    appearance: Appearance,
    chosen: int | None = None,
    targets: Container[Point] = (),
    harms_friends: bool = False,
    others: Container[int] = (),
) -> dict[Point, Piece]:
    pieces = {field.quest.portal: palette.PORTAL_PIECE}
    for cell in field.boxes:
        pieces[cell] = palette.LOCKED_BOX_PIECE if field.guard_of(cell) else palette.BOX_PIECE
    if field.token:
        pieces[field.token] = token_piece(field.quest.goal.picture)
    if (awaited := field.escorted) and awaited.absent:
        glyphs = party_letters(field.heroes, appearance.unicode)[awaited.id]
        pieces[awaited.cell] = Piece(glyphs, palette.BLACK, palette.GOAL)
    letters = enemy_letters(field.quest, appearance.unicode, field.heroes)
    for foe in field.living_enemies():
        kind = EnemyKind.of(foe.enemy, foe.boss)
        piece = enemy_piece(kind, letters[kind], is_hunting(field, foe), appearance)
        if foe.cell in targets:
            piece = piece._replace(
                fg=palette.BLACK, bg=palette.light_reds(appearance)[1], is_target=True
            )
        pieces[foe.cell] = piece._replace(health=foe.hp / foe.combat.hp, badge=_badge(foe))
    heroes = hero_pieces(field, appearance, chosen, others)
    for ally, piece in zip(field.heroes, heroes, strict=True):
        if ally.alive:
            bg = palette.ENDANGERED if harms_friends else palette.HEALING_TARGET
            lit = piece._replace(bg=bg, is_target=True)
            pieces[ally.cell] = lit if ally.cell in targets else piece
    return pieces


def _badge(unit: Unit) -> str:
    return next((WORDS[name].badge for name in shown_conditions(unit)), "")


def token_piece(name: str) -> Piece:
    return Piece(picture(name or "gem").glyph, palette.BLACK, palette.GOAL)


def enemy_piece(kind: EnemyKind, letters: str, hunting: bool, appearance: Appearance) -> Piece:
    """Return an enemy's piece: with a capital on bright red if it hunts, or else small letters."""
    if appearance.theme == "monochrome" or not appearance.colours:
        fg, bg = palette.WHITE, palette.BLACK  # Only the party's side is drawn in reverse.
    elif appearance.stark:
        fg, bg = (palette.BLACK, HARM_HOT) if hunting else (HARM_HOT, HARM_BACKING)
    elif hunting:
        fg, bg = palette.BOSS if kind.boss else palette.WHITE, palette.HUNTING
    else:
        fg = palette.BOSS if kind.boss else mix(picture(kind.picture).fg, WHITE, PALENESS)
        bg = palette.WAITING
    return Piece(letters[0].upper() + letters[1] if hunting else letters, fg, bg)


def hero_pieces(
    field: Battlefield, appearance: Appearance, chosen: int | None, others: Container[int] = ()
) -> list[Piece]:
    """Return each hero's piece. Without colour, AR is chosen, Ar is ready and ar has acted."""
    by_case = appearance.by_shape or appearance.stark
    spent = palette.SPENT_COLOUR_BLIND if appearance.theme == "colour-blind" else palette.SPENT
    pieces = []
    letters = party_letters(field.heroes, appearance.unicode)
    for ally, glyphs in zip(field.heroes, letters, strict=True):
        bg = palette.OTHERS if ally.id in others else palette.READY
        if ally.id == chosen:
            glyphs, bg = glyphs.upper() if by_case else glyphs, palette.CHOSEN
        elif not ally.ready:
            glyphs, bg = glyphs.lower() if by_case else glyphs, spent
        health = ally.hp / ally.combat.hp if ally.alive else None
        piece = Piece(glyphs, palette.BLACK, bg, health, is_hero=True)
        pieces.append(piece._replace(has_acted=bg == spent, badge=_badge(ally)))
    return pieces


def set_apart(pieces: Pieces, appearance: Appearance, step: int = 1) -> dict[Point, Piece]:
    """Return the pieces, with alternate shades for those that would run together in a row.

    Neighbours in a row are `step` apart.
    """
    shaded = dict(pieces)
    for x, y in () if appearance.stark else sorted(pieces, reverse=True):
        piece, right = pieces[x, y], shaded.get((x + step, y))
        if right and right.bg == piece.bg:
            shaded[x, y] = piece._replace(bg=palette.SECOND_SHADES.get(piece.bg, piece.bg))
    return shaded


def piece_cells(piece: Piece, appearance: Appearance) -> list[Cell]:
    """Return a piece's two screen cells, which show its wounds and its most pressing condition."""
    sign = piece.badge or health_fraction(piece, appearance)
    letter, mark = piece.glyphs[0], sign or piece.glyphs[1]
    first = second = style(piece.fg, piece.bg, bold=True)
    if piece.is_wounded and appearance.stark:
        second = _stark_wound_style(piece, appearance)
    elif piece.is_wounded and piece.is_hero:
        first = second = style(palette.WOUNDED_INK, piece.bg, bold=True)
    if piece.is_target and appearance.by_shape:
        mark = health_fraction(piece, appearance) or "◂"
        first = style(piece.bg, piece.fg, bold=True)
    return [first | glyph(letter), second | glyph(mark)]


def health_fraction(piece: Piece, appearance: Appearance) -> str:
    """Return the sign for the HP that a wounded enemy or a badly wounded hero has left, or ""."""
    is_shown = piece.is_badly_wounded if piece.is_hero else piece.is_wounded
    if not is_shown or piece.health is None or appearance.stark:
        return ""
    return FRACTIONS[int(3 * piece.health)]


def _stark_wound_style(piece: Piece, appearance: Appearance) -> Style:
    """Return the style of a wounded unit's second letter, in a theme that has few colours."""
    ink = palette.light_reds(appearance)[1] if piece.is_badly_wounded else palette.BOSS
    # A backing that is dark already can't be darkened, so it is lit instead.
    is_dark = piece.bg in (palette.BLACK, HARM_BACKING)
    return style(palette.BLACK, ink) if is_dark else style(ink, palette.BLACK, bold=True)
