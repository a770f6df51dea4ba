"""Small dungeon levels drawn as text."""

import json
from textwrap import dedent

from tests.games.real_time import hold
from textquest.core import replay
from textquest.core.game import Setup
from textquest.games.dungeon.level_loader import parse_level
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.rules.hero_movement import STEP_TICKS
from textquest.store.built_in_content import read_built_in

SNEAKING = "sneaking = true"
ROOM = """
    .........
    .........
    ....@....
    .........
    .........
"""


def level_text(*pictures, **lists):
    """Each picture is walled in. If none has stairs, they are put out of reach."""
    text = 'format = 1\ngame = "dungeon"\ntitle = "Test"\n'
    for number, picture in enumerate(pictures, 1):
        rows = ["#", *(f"#{row}#" for row in dedent(picture).strip("\n").split("\n")), "#"]
        if number == 1 and not any(">" in each for each in pictures):
            rows += ["#", "#", "#>#", "#"]
        text += f'[[caverns]]\nname = "Cavern {number}"\n'
        for key, value in lists.items():
            text += f"{key} = {json.dumps(value[number - 1] if len(pictures) > 1 else value)}\n"
        text += "rows = '''\n" + "\n".join(rows) + "\n'''\n"
    return text


def scene(*pictures, weapon="Dagger", gear=(), hearts=3, bombs=0, seed=0, level_keys="", **lists):
    """`level_keys` is TOML for the level as a whole."""
    level = parse_level(
        "test", "test.toml", f"{level_keys}\n{level_text(*pictures, **lists)}".lstrip()
    )
    carry = {"gear": [weapon, *gear], "weapon": weapon, "hearts": hearts, "bombs": bombs}
    return Dungeon.begin(level, Setup("dungeon", "test", seed, carry=carry))


def solution(*route):
    return replay.loads(*read_built_in("dungeon", "solutions", *route)).on_installed_content()


def walk(game, action, steps=1):
    return hold(game, action, steps * STEP_TICKS)


def until(game, kind, action="wait", ticks=600):
    """Play on until an event of this kind, and return it."""
    for _ in range(ticks):
        for event in game.step(action):
            if event.kind == kind:
                return event
    raise AssertionError(f"nothing {kind} in {ticks} ticks")


def strike(game):
    """Attack, let any missile land, and return the blows."""
    game.step("attack")
    hits = list(game.world.hits)
    while game.world.missiles:
        game.step("wait")
        hits += game.world.hits
    return hits


def place(actor):
    """Where the hero of a game, or a creature, is in the picture."""
    actor = actor.world.hero if isinstance(actor, Dungeon) else actor
    return actor.x - 1, actor.y - 1


def tile(game, x, y):
    return game.world.here.terrain.tile(x + 1, y + 1)


def only(game):
    (creature,) = game.world.here.creatures
    return creature


def frozen(game, hp=None):
    """Keep every creature from acting, to be a target."""
    for creature in game.world.here.creatures:
        creature.awake, creature.wait, creature.hp = True, 10**6, hp or creature.hp
    return game


def unhurt(game):
    """Let the hero watch in safety."""
    game.world.hero.immune = 10**6
    return game


def track(game, creature, ticks, action="wait"):
    """Where a creature is after each tick."""
    return [(game.step(action), place(creature))[1] for _ in range(ticks)]


def hall(mark, distance=6, **options):
    """A wide room, with the hero at 10, 6 and one creature to his right."""
    rows = ["." * 25] * 6
    return scene(
        "\n".join([*rows, f"{'.' * 10}@{'.' * (distance - 1)}{mark}".ljust(25, "."), *rows]),
        **options,
    )
