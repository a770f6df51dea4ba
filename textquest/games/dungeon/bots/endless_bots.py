"""The bots for an endless run, which also choose among offers, and use flasks and bombs."""

from textquest.core.geometry import Point
from textquest.core.grid import disc
from textquest.games.dungeon.bots.dodging import SEARCH_TICKS, Forecast, best_step
from textquest.games.dungeon.bots.endless_goals import next_endless_waypoint
from textquest.games.dungeon.bots.expert import Clumsy, Expert, Hasty, Skilled
from textquest.games.dungeon.bots.flask_use import flask_command, wants_bomb
from textquest.games.dungeon.bots.goals import Waypoint
from textquest.games.dungeon.bots.hazards import carried_to, tolls
from textquest.games.dungeon.bots.item_values import handiness
from textquest.games.dungeon.bots.offer_choice import best_answer, best_staircase
from textquest.games.dungeon.bots.walking import STAY, UNREACHABLE, tile_at
from textquest.games.dungeon.rules import aiming, level
from textquest.games.dungeon.rules.actions import FLASK_COMMANDS, action_name
from textquest.games.dungeon.rules.actors import Creature
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.rules.hits import is_shielded
from textquest.games.dungeon.rules.level import Place
from textquest.games.dungeon.rules.line_of_sight import unobstructed
from textquest.games.dungeon.rules.tables import Weapon
from textquest.games.dungeon.rules.terrain import WALK
from textquest.games.dungeon.rules.weapons import ARROW, change_toward, damage_rate, weapons_of
from textquest.games.dungeon.rules.world import World

FLASK_EVERY = 6  # A bot thinks of its flasks and bombs once in this many ticks,
FLASK_PAUSE = 45  # and lets one flask act for this long before it uses another.
SHOOTING_RANGE = range(3, 7)
FEEBLE_RATE = 5  # A creature that would lose less health than this in a second is not fought.
HARMS = ("gas", "fire")  # A creature that dies in a burst of these is best slain from afar.
RESCUE_TICKS = 80  # A badly hurt bot leaves a fight for healing that is this near.


class EndlessExpert(Expert):
    """A bot that gathers all that it has time for, and takes what best fits its build."""

    finds_secrets = True

    def __init__(self, seed: int = 0) -> None:
        super().__init__(seed)
        self._visited: dict[Place, int] = {}
        self._next_flask = 0
        self._rates: dict[tuple[str, str], int] = {}

    def act(self, game: Dungeon) -> str:
        world, hero = game.world, game.world.hero
        if world.choosing:
            self._visited[Place(world.cavern_index, hero.x, hero.y)] = hero.gold
            self._situation = None
            return self.answer(game)
        self._update_waypoint(world)
        target = self._choose_target(world)
        command = self._supply_command(world) or (target and self._weapon_command(world, target))
        if hero.stride > 1:
            return self._action(world, STAY, command or "")
        chase = (
            target and not self._needs_rescue(world) and self._distances_to_target(world, target)
        )
        self._followed = chase or self._distances
        forecast = Forecast(world, self._noticed_attackers(world))
        if command and not forecast.is_struck(tile_at(hero.x, hero.y), 1, SEARCH_TICKS):
            return self._action(world, STAY, command)
        way = best_step(world, self._followed, forecast, self.ways, self.ticks_per_key)
        waypoint = self._waypoint
        if way != STAY or chase or command or not (waypoint and waypoint.cell == (hero.x, hero.y)):
            return self._action(world, way, command if command and way == STAY else "")
        return (
            action_name(command="bomb" * (not world.bombs))
            if waypoint.bomb
            else action_name(*waypoint.way)
        )

    def answer(self, game: Dungeon) -> str:
        """Return the action with which the bot answers the offer that it stands on."""
        return best_answer(game.world, game.inventory.depth)

    def staircase(self, world: World) -> Place:
        return best_staircase(world)

    def _action(self, world: World, way: Point, command: str) -> str:
        if command in FLASK_COMMANDS:
            self._next_flask = world.tick + FLASK_PAUSE
        return action_name(*way, command)

    def _next_waypoint(self, world: World) -> Waypoint | None:
        stairs = self.staircase(world) if world.level.run.other_stairs else world.level.stairs
        return next_endless_waypoint(
            world, stairs, self._visited, self.thorough, self.finds_secrets
        )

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
        hero, kind, weapons = world.hero, target.kind, world.level.tables.weapons
        afar = not world.here.terrain.allows(target.x, target.y, WALK) or kind.moves == "snipe"
        rules = world.traits_of(target).rules
        spiny = "hurt" in rules or any(
            p.name in HARMS for r in rules.get("death", ()) for p in r.parts
        )

        def score(weapon: Weapon) -> float:
            if weapon.flight == ARROW and not hero.arrows:
                return -1
            if (key := (weapon.name, kind.name)) not in self._rates:
                self._rates[key] = damage_rate(weapon, kind)
            percent = 100 + 30 * (weapon.name == hero.weapon)
            percent += 40 * ((afar or spiny or kind.boss) and weapon.reach > 2)
            return self._rates[key] * handiness(weapon) * percent

        return max((weapons[name] for name in weapons_of(world)), key=score)

    def _is_too_tough(self, world: World, creature: Creature) -> bool:
        weapon = self._weapon_for(world, creature)
        return self._rates[weapon.name, creature.kind.name] < FEEBLE_RATE

    def _stands(self, world: World, target: Creature, weapon: Weapon) -> list[Point]:
        """Return the tiles to fight from: with a weapon that aims itself, any at a fair range."""
        terrain, at, harm = world.here.terrain, (target.x, target.y), tolls(world)
        stands = []
        if _aims_itself(world, weapon):
            far = [
                way for way in disc(SHOOTING_RANGE[-1] - 1) if max(map(abs, way)) in SHOOTING_RANGE
            ]
            cells = (
                (at[0] + dx, at[1] + dy) for dx, dy in far if dx * dx + dy * dy <= world.torch**2
            )
            stands = list(unobstructed(terrain, at, (c for c in cells if terrain.allows(*c, WALK))))
        if not stands or not world.sees(*at):
            held = world.weapon if weapon.name == world.hero.weapon else weapon
            stands = super()._stands(world, target, held)
        return [cell for cell in stands if tile_at(*cell) not in harm] or stands

    def _weapon_command(self, world: World, target: Creature) -> str:
        hero = world.hero
        if (best := self._weapon_for(world, target).name) != hero.weapon:
            return change_toward(world, best)
        if hero.recovery > self.ticks_per_key or hero.eager:
            return ""
        weapon = world.weapon
        if _aims_itself(world, weapon) and (seen := aiming.targets(world)):
            aimed = min(seen, key=lambda creature: not creature.awake)
            auto = world.traits.has("auto_aim")
            cells = aiming.line_of_fire(world) if auto else ((aimed.x, aimed.y),)
        else:
            cells = aiming.weapon_cells(world, aiming.best_direction(world))
        struck = [c for c in world.here.creatures if (c.x, c.y) in cells]
        useful = any(_is_open_to_attack(world, creature) for creature in struck)
        if not (useful or any(cell in cells for cell in target.body)):
            return ""
        backfires = weapon.element and (hero.x, hero.y) in carried_to(world, weapon.element, cells)
        return "" if backfires else "attack"


class EndlessHasty(EndlessExpert):
    """A bot that visits the offers, and otherwise takes only what lies near its way."""

    thorough = finds_secrets = False


class EndlessClumsy(Clumsy, EndlessExpert):
    """The clumsy bot, choosing as the expert does. It gathers what is in the open."""

    thorough, finds_secrets = True, False


class EndlessSkilled(Skilled, EndlessClumsy):
    """The skilled bot, choosing as the expert does. It also finds the secrets."""

    finds_secrets = True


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


def _is_open_to_attack(world: World, creature: Creature) -> bool:
    """Return whether a blow would hurt a creature, and not be answered by its spines."""
    if not any(creature.kind.vulnerability) or is_shielded(world, creature):
        return False
    spiny = "hurt" in world.traits_of(creature).rules and not creature.exposed
    return not (spiny and creature.distance(world.hero.x, world.hero.y) <= 1)


def _aims_itself(world: World, weapon: Weapon) -> bool:
    return bool(weapon.flight) and (world.traits.has("auto_aim") or world.traits.has("free_aim"))
