"""The bosses' figures, each as the frames that it goes through. `@` stands for its glyph.

A figure's bottom row is the boss's own, and what can be struck is the middle seven columns of its
bottom three rows.
"""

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
