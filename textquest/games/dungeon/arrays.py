"""The dungeon's arrays for Gymnasium. Like the observation, they omit what is unseen."""

from collections.abc import Mapping, Sequence

from textquest.arrays import (
    COORDINATE,
    FLAG,
    HIGHEST_COUNT,
    SIGN,
    ArrayEncoder,
    ArraySpec,
    Bounds,
    GridWindow,
    tile_codes,
)
from textquest.games.dungeon.legend import FIRST_CREATURE, FIRST_WEAPON, TILES, kind_numbers
from textquest.games.dungeon.level_loader import MAX_CAVERNS
from textquest.games.dungeon.rules import bombs, hero_movement, traps
from textquest.games.dungeon.rules.actions import ACTIONS, action_name
from textquest.games.dungeon.rules.actors import HEART_HP, MAX_CARRIED, MAX_HEARTS
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.rules.terrain import SHALLOWS
from textquest.games.dungeon.table_loader import load_tables

CODES = tile_codes(TILES)
CHOICES = dict(enumerate(ACTIONS))
ACTORS, DANGER = 1, 2
ITEMS = range(FIRST_WEAPON, FIRST_CREATURE)


class DungeonArrayEncoder(ArrayEncoder[Dungeon]):
    width = height = 21
    action_count = len(CHOICES)

    def __init__(self) -> None:
        self._kinds = kind_numbers()
        wind_ups = (
            attack.wind_up for kind in load_tables().creatures.values() for attack in kind.attacks
        )
        fuses = bombs.FUSE_TICKS, bombs.KEG_FUSE_TICKS
        self.planes = {
            "tiles": max(CODES),
            "actors": max(self._kinds.values()),
            "danger": min(1 + max(*wind_ups, *fuses, traps.SPIKES_RISE), 255),
        }
        hero = self._hero_bounds()
        self.arrays = {
            "hero": ArraySpec((len(hero),), hero),
            "gear": ArraySpec((len(ITEMS),), [FLAG] * len(ITEMS)),
        }

    def encode_grid(self, game: Dungeon) -> bytearray:
        seen, hero = game.observe(), game.world.hero
        left, top = hero.x - self.width // 2, hero.y - self.height // 2
        window = GridWindow(self, left, top, seen["tiles"], CODES)
        actors, dangers = [], []
        for actor in reversed(seen["actors"]):  # Creatures are listed first, so they end on top.
            cell, kind = (actor["x"], actor["y"]), self._kinds[actor["kind"]]
            actors += [(x, y, kind) for x, y in (cell, *actor.get("body", ()))]
            if "strikes_in" in actor:
                soon = min(actor["strikes_in"] + 1, self.planes["danger"])
                dangers += [(x, y, soon) for x, y in actor.get("marks", (cell,))]
        window.mark(ACTORS, actors)
        window.mark(DANGER, sorted(dangers, key=lambda danger: -danger[2]))
        return window.data

    def encode_arrays(self, game: Dungeon) -> Mapping[str, Sequence[int]]:
        hero = game.world.hero
        place = hero.x, hero.y, game.world.cavern_index, hero.dx, hero.dy
        held = hero.hp, hero.hearts, self._kinds[hero.weapon], hero.arrows, hero.bombs, hero.keys
        aiming = min(hero.aiming, HIGHEST_COUNT)
        timers = hero.stride, hero.recovery, aiming, hero.immune, hero.poison, hero.fear
        owned = {self._kinds[item] for item in hero.gear}
        return {"hero": place + held + timers, "gear": [number in owned for number in ITEMS]}

    def numbered_actions(self, game: Dungeon) -> Mapping[int, str]:
        return CHOICES

    def total_reward(self, game: Dungeon) -> float:
        return game.score / 1000 + game.world.hero.hp / 20

    def held_action(self, game: Dungeon, action: str) -> str:
        """Keep the direction and `aim` held. Any other command is done once, like a key press."""
        dx, dy, command = ACTIONS[action]
        return action if command in ("", "aim") else action_name(dx, dy)

    def _hero_bounds(self) -> list[Bounds]:
        weapons = load_tables().weapons
        place = COORDINATE, COORDINATE, (0, MAX_CAVERNS - 1), SIGN, SIGN
        health = (0, MAX_HEARTS * HEART_HP), (1, MAX_HEARTS)
        weapon = FIRST_WEAPON, max(self._kinds[name] for name in weapons)
        timers = (
            max(hero_movement.step_ticks(1, 1, SHALLOWS), hero_movement.ARRIVAL_TICKS),
            max(each.recovery for each in weapons.values()),
            HIGHEST_COUNT,
            max(load_tables().tuning.immune_ticks, hero_movement.GRACE_TICKS),
            load_tables().tuning.poison_ticks,
            load_tables().tuning.fear_ticks,
        )
        supplies = [(0, MAX_CARRIED)] * 3
        return [*place, *health, weapon, *supplies, *((0, ticks) for ticks in timers)]
