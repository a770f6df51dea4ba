"""Maps and runs for the tests of how held keys move the hero."""

from tests.games.crystal.scenes import place

FIELD = " " * 40 + "@\n" + "#" * 120
START = 40
# The hero may stand as far right as EDGE, and the ground begins again at FAR_SIDE.
GAP = """
      @
    ####################        ##############################
    ####################        ##############################
    ####################        ##############################
    ####################        ##############################
    ####################        ##############################
    ####################        ##############################
    ##########################################################
"""
EDGE, FAR_SIDE = 19, 28
PORTALS = ("@           1\n" + "#" * 20, "        1\n" + "#" * 30)


def columns(typist, ticks):
    """Play some ticks, and return the hero's column after each."""
    trail = []
    for _ in range(ticks):
        typist.tick()
        trail.append(place(typist.game)[0])
    return trail


def running(typist, key="right", ticks=24):
    typist.press(key)
    typist.wait(ticks)
    return typist


def until_landed(typist):
    typist.wait(2)
    typist.until(lambda: not typist.game.world.hero.body.airborne)


def guessing(typist):
    """Run right, strike, and let go, which the terminal can't report."""
    running(typist, ticks=3).tap("z")
    typist.release()
    return typist
