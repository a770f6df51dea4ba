"""The dungeon in numbers, for learners. It goes by the observation, so the dark hides as much."""

from collections.abc import Mapping, Sequence

from textquest.core.senses import Senses, Window, tile_codes
from textquest.games.dungeon.legend import FIRST_CREATURE, FIRST_WEAPON, TILES, kind_numbers
from textquest.games.dungeon.rules.actions import ORDERS
from textquest.games.dungeon.rules.game import Dungeon

CODES = tile_codes(TILES)
CHOICES = dict(enumerate(ORDERS))
ACTORS, DANGER = 1, 2
ITEMS = range(FIRST_WEAPON, FIRST_CREATURE)


class DungeonSenses(Senses[Dungeon]):
    planes = ("tiles", "actors", "danger")
    width = height = 21
    action_count = len(CHOICES)

    def __init__(self) -> None:
        self._kinds = kind_numbers()
        self.shapes = {"hero": (17,), "gear": (len(ITEMS),)}

    def grid(self, game: Dungeon) -> bytearray:
        seen, hero = game.observe(), game.world.hero
        left, top = hero.x - self.width // 2, hero.y - self.height // 2
        window = Window(self, left, top, seen["tiles"], CODES)
        actors, blows = [], []
        for actor in reversed(seen["actors"]):  # Creatures come first there, and so end on top.
            cell, kind = (actor["x"], actor["y"]), self._kinds[actor["kind"]]
            actors += [(x, y, kind) for x, y in (cell, *actor.get("body", ()))]
            if "strikes_in" in actor:
                soon = min(actor["strikes_in"] + 1, 255)
                blows += [(x, y, soon) for x, y in actor.get("marks", (cell,))]
        window.mark(ACTORS, actors)
        window.mark(DANGER, sorted(blows, key=lambda blow: -blow[2]))
        return window.data

    def numbers(self, game: Dungeon) -> Mapping[str, Sequence[int]]:
        hero = game.world.hero
        place = hero.x, hero.y, game.world.number, hero.dx, hero.dy
        pack = hero.hp, hero.hearts, self._kinds[hero.weapon], hero.arrows, hero.bombs, hero.keys
        timers = hero.stride, hero.recovery, hero.aiming, hero.immune, hero.poison, hero.fear
        owned = {self._kinds[item] for item in hero.gear}
        return {"hero": place + pack + timers, "gear": [number in owned for number in ITEMS]}

    def choices(self, game: Dungeon) -> Mapping[int, str]:
        return CHOICES

    def worth(self, game: Dungeon) -> float:
        return game.score / 1000 + game.world.hero.hp / 20
