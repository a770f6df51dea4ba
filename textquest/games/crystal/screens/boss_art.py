"""The animation frames of each boss, in which `@` stands for the boss's glyph.

A frame's bottom row is drawn on the boss's row. The hero can strike the middle seven columns of
the bottom three rows.
"""

from collections.abc import Iterator, Sequence

DEFAULT_FIGURE = ((r" /^\ ", "<(@)>"),)
FIGURES: dict[str, tuple[tuple[str, ...], ...]] = {
    "Crystal Imp": ((r"\_/", "<(@)>"), (r"\_/", "/(@)\\")),
    "Ruja": ((r"\\ ^ //", r" \{@}/ "), ("   ^   ", r"//{@}\\")),
    "Crystal Guardian": ((r" /^\ ", "><(@)><"), (r" /^\ ", "<>(@)<>")),
    "Projector Dracon Lord": ((r" \|/ ", " (@) ", "=[#]="), (r" \|/ ", " (@) ", "-[#]-")),
    "Animator Dracon Lord": ((r"+\|/ ", r"\(@) ", r" /#\\"), (r" \|/+", " (@)/", r"//#\ ")),
    "Vengeful Dracon Lord": ((r" \|/ ", ">(@)<", r" /#\ "), (r" \|/ ", "<(@)>", r" /#\ ")),
    "Summoner Dracon Lord": ((r" \|/ ", r"\(@)/", r" /#\ "), (r" \|/ ", "-(@)-", r" /#\ ")),
    "Dracon-gon": (
        (r" /\  ^ ^  /\ ", r"\ \_(@)_/ /", r"   /VVV\   "),
        (r"    ^ ^    ", r" /\_(@)_/\ ", r" /  /VVV\  \ "),
    ),
}


def figure_cells(
    x: int, y: int, rows: Sequence[str], solid: bool = False
) -> Iterator[tuple[int, int, str]]:
    """Yield the glyphs of a picture whose bottom row is centred on the cell.

    Its spaces are left out, except those between the strokes of a `solid` picture.
    """
    for top, row in enumerate(rows, y - len(rows) + 1):
        start = x - len(row) // 2 + len(row) - len(row.lstrip())
        for left, glyph in enumerate(row.strip(), start):
            if solid or glyph != " ":
                yield left, top, glyph
