"""The key to the marks that are in view: danger, water or lava, conditions, and fixtures."""

from collections.abc import Iterable

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Cell, style
from textquest.core.geometry import Rect
from textquest.games.tactics.places import read_place
from textquest.games.tactics.rules import goals
from textquest.games.tactics.rules.battlefield import Battlefield
from textquest.games.tactics.rules.quest import Quest
from textquest.games.tactics.screens import palette
from textquest.games.tactics.screens.board import warning_cell
from textquest.games.tactics.screens.board_pieces import health_fraction, piece_cells
from textquest.games.tactics.screens.effect_words import WORDS
from textquest.games.tactics.screens.palette import Marks, Piece, Pieces
from textquest.ui import styles

LIQUID = "~"
DANGER = "Enemy can hit"
STATES = "Has acted", "Hurt", "Badly hurt", "HP left"
FIXTURES = {
    palette.PORTAL_PIECE: "Portal",
    palette.BOX_PIECE: "Box",
    palette.LOCKED_BOX_PIECE: "Box",
}

KeyEntry = tuple[list[Cell], str]  # An entry is a sample of a mark, and its meaning.


def key_entries(
    field: Battlefield, visible: Rect, appearance: Appearance, marks: Marks, pieces: Pieces
) -> list[KeyEntry]:
    """Return an entry for each kind of mark in view, the least familiar first."""
    seen = [piece for cell, piece in pieces.items() if visible.contains(*cell)]
    badges = {piece.badge for piece in seen if piece.badge}
    entries = _danger_entries(appearance, marks)
    if turn := goals.next_arrival(field):  # There is seldom room for the liquid as well.
        entries.append((piece_cells(palette.ARRIVAL_SAMPLE, appearance), f"More on turn {turn}"))
    else:
        entries += _liquid_entries(field.current_quest, visible, appearance)
    entries += [
        ([styles.TITLE | ord(words.badge)], words.state.capitalize())
        for words in WORDS.values()
        if words.badge in badges
    ]
    present = set(pieces.values())
    entries += [(piece_cells(p, appearance), name) for p, name in FIXTURES.items() if p in present]
    samples = {_state_of(p, appearance): p for p in seen if not p.badge and not p.is_target}
    return entries + [
        (piece_cells(samples[s], appearance), s) for s in STATES[::-1] if s in samples
    ]


def _state_of(piece: Piece, appearance: Appearance) -> str:
    """Return which of `STATES` a piece is a sample of, or "" for none."""
    acted, hurt, badly_hurt, hp_left = STATES
    if health_fraction(piece, appearance):
        return hp_left
    if piece.is_wounded:
        return badly_hurt if piece.is_badly_wounded else hurt
    return acted if piece.has_acted else ""


def draw_key(canvas: Canvas, spans: Iterable[Rect], entries: list[KeyEntry]) -> None:
    """Draw each entry in the first of some one-row spans that has room for it, if any has."""
    free = list(spans)
    sizes = (len(sample) + len(meaning) + 3 for sample, meaning in entries)
    overlap = sum(sizes) > sum(span.width for span in free)  # If so, neighbours share a space.
    for sample, meaning in entries:
        size = len(sample) + len(meaning) + 3
        for number, span in enumerate(free):
            if size <= span.width:
                canvas.text(span.x, span.y, f"{'':{len(sample) + 2}}{meaning} ", styles.MUTED)
                canvas.paste(span.x + 1, span.y, sample)
                used = size - overlap
                free[number] = span._replace(x=span.x + used, width=span.width - used)
                break


def _danger_entries(appearance: Appearance, marks: Marks) -> list[KeyEntry]:
    if not any(mark.warning for mark in marks.values()):
        return []
    near, far = (
        warning_cell(styles.PANEL_BACKGROUND, appearance, is_far) for is_far in (False, True)
    )
    return [([near] if near == far else [near, far], DANGER)]


def _liquid_entries(quest: Quest, visible: Rect, appearance: Appearance) -> list[KeyEntry]:
    rows = quest.terrain.rows[max(visible.y, 0) : visible.bottom]
    if not any(LIQUID in row[max(visible.x, 0) : visible.right] for row in rows):
        return []
    art = read_place(quest.background).tiles[LIQUID]
    glyphs, fg, bg = art.tile(0, 0, appearance)
    return [
        (
            [style(fg, bg) | ord(glyph) for glyph in glyphs],
            f"{art.name.split()[-1].capitalize()}: no entry",
        )
    ]
