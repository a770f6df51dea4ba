"""The bots for an endless run, which also choose among offers, and use flasks and bombs."""

from textquest.core.geometry import Point
from textquest.games.dungeon.bots.dodging import SEARCH_TICKS, Forecast, best_step
from textquest.games.dungeon.bots.endless_goals import next_endless_waypoint
from textquest.games.dungeon.bots.expert import Clumsy, Expert, Hasty, Skilled
from textquest.games.dungeon.bots.flask_use import flask_command, wants_bomb
from textquest.games.dungeon.bots.goals import Waypoint
from textquest.games.dungeon.bots.hazards import tolls
from textquest.games.dungeon.bots.offer_choice import best_answer, best_staircase
from textquest.games.dungeon.bots.walking import STAY, UNREACHABLE, tile_at
from textquest.games.dungeon.bots.weapon_use import (
    WeaponChooser,
    is_worth_striking,
    shooting_places,
)
from textquest.games.dungeon.rules import level
from textquest.games.dungeon.rules.actions import FLASK_COMMANDS, action_name
from textquest.games.dungeon.rules.actors import Creature
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.rules.level import Place
from textquest.games.dungeon.rules.tables import Weapon
from textquest.games.dungeon.rules.weapons import change_toward
from textquest.games.dungeon.rules.world import World

FLASK_EVERY = 6  # A bot considers its flasks and bombs once in this many ticks.
FLASK_PAUSE = 45  # A bot lets one flask act for this long before it uses another.
FEEBLE_RATE = 5  # A creature that would lose less health than this in a second is not fought.
RESCUE_TICKS = 80  # A badly hurt bot leaves a fight for healing that is this near.


class EndlessExpert(Expert):
    """A bot that gathers all that it has time for, and takes what best fits its build."""

    def __init__(self, seed: int = 0) -> None:
        super().__init__(seed)
        self._visited: dict[Place, int] = {}  # The hero left each offer with this much gold.
        self._next_flask = 0
        self._weapons = WeaponChooser()

    def act(self, game: Dungeon) -> str:
        world, hero = game.world, game.world.hero
        if world.choosing:
            self._visited[Place(world.cavern_index, hero.x, hero.y)] = hero.gold
            self._situation = None
            return self.answer(game)
        self._update_waypoint(world)
        target = self._choose_target(world)
        command = self._supply_command(world)
        command = command or (self._weapon_command(world, target) if target else "")
        if hero.stride > 1:
            return self._act_in_place(world, command)
        chased = None if self._needs_rescue(world) else target
        chase = self._distances_to_target(world, chased) if chased else None
        self._followed = chase or self._distances
        forecast = Forecast(world, self._noticed_attackers(world))
        if command and not forecast.is_struck(tile_at(hero.x, hero.y), 1, SEARCH_TICKS):
            return self._act_in_place(world, command)
        way = best_step(world, self._followed, forecast, self.ways, self.ticks_per_key)
        if way != STAY:
            return action_name(*way)
        waypoint = self._waypoint
        if chase or command or not (waypoint and waypoint.cell == (hero.x, hero.y)):
            return self._act_in_place(world, command)
        if waypoint.bomb:
            return action_name(command="" if world.bombs else "bomb")
        return action_name(*waypoint.way)

    def answer(self, game: Dungeon) -> str:
        """Return the action with which the bot answers the offer that it stands on."""
        return best_answer(game.world, game.inventory.depth)

    def staircase(self, world: World) -> Place:
        return best_staircase(world)

    def _act_in_place(self, world: World, command: str) -> str:
        """Return the action that gives a command while standing still."""
        if command in FLASK_COMMANDS:
            self._next_flask = world.tick + FLASK_PAUSE
        return action_name(command=command)

    def _next_waypoint(self, world: World) -> Waypoint | None:
        stairs = self.staircase(world) if world.level.run.other_stairs else world.level.stairs
        return next_endless_waypoint(world, stairs, self._visited, self.thorough)

    def _supply_command(self, world: World) -> str:
        if self.ticks_per_key == 1 and world.tick % FLASK_EVERY:
            return ""
        flask = flask_command(world) if world.tick >= self._next_flask else ""
        return flask or "bomb" * wants_bomb(world)

    def _needs_rescue(self, world: World) -> bool:
        hero, waypoint = world.hero, self._waypoint
        if not waypoint or 2 * hero.hp > hero.full_hp:
            return False
        near = self._distances.get(tile_at(hero.x, hero.y), UNREACHABLE) <= RESCUE_TICKS
        return near and world.here.things.get(waypoint.cell) in (level.HEART, level.POTION)

    def _weapon_for(self, world: World, target: Creature) -> Weapon:
        return self._weapons.best(world, target)

    def _is_too_tough(self, world: World, creature: Creature) -> bool:
        return self._weapons.rate(self._weapon_for(world, creature), creature) < FEEBLE_RATE

    def _striking_places(self, world: World, target: Creature, weapon: Weapon) -> list[Point]:
        shaped = world.weapon if weapon.name == world.hero.weapon else weapon  # Relics reshape it.
        places = shooting_places(world, target, weapon)
        places = places or super()._striking_places(world, target, shaped)
        harm = tolls(world)
        return [cell for cell in places if tile_at(*cell) not in harm] or places

    def _weapon_command(self, world: World, target: Creature) -> str:
        hero = world.hero
        if (best := self._weapon_for(world, target).name) != hero.weapon:
            return change_toward(world, best)
        ready = hero.recovery <= self.ticks_per_key and not hero.eager
        return "attack" if ready and is_worth_striking(world, target) else ""


class EndlessHasty(EndlessExpert):
    """A bot that visits the offers, and otherwise takes only what lies near its way."""

    thorough = False


class EndlessClumsy(Clumsy, EndlessExpert):
    """A bot that gathers and chooses like the expert, and presses keys like the clumsy bot."""

    thorough = True


class EndlessSkilled(Skilled, EndlessClumsy):
    """A bot that gathers and chooses like the expert, and presses keys like the skilled bot."""


BOTS: dict[str, tuple[type[Expert], type[Expert]]] = {
    "expert": (Expert, EndlessExpert),
    "hasty": (Hasty, EndlessHasty),
    "skilled": (Skilled, EndlessSkilled),
    "clumsy": (Clumsy, EndlessClumsy),
}


class EitherMode:
    """A bot that plays the depths of an endless run with one bot, and all else with another."""

    def __init__(self, authored: type[Expert], endless: type[Expert], seed: int) -> None:
        self._authored, self._endless = authored(seed), endless(seed)

    def act(self, game: Dungeon) -> str:
        return (self._endless if game.world.level.roguelike else self._authored).act(game)
