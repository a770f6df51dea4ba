"""A battle in a few sentences. The whole field is in view, but not what events will bring."""

import re
from collections.abc import Hashable
from functools import lru_cache

from textquest.core.geometry import Point
from textquest.core.plain_text import listed
from textquest.core.text import counted
from textquest.games.tactics.rules import goals
from textquest.games.tactics.rules.battlefield import Battlefield, EnemyUnit, HeroUnit, Unit
from textquest.games.tactics.rules.danger import is_hunting
from textquest.games.tactics.rules.game import Battle
from textquest.games.tactics.rules.step_map import NO_WAY, StepMap
from textquest.games.tactics.rules.terrain import Terrain, distance
from textquest.games.tactics.screens.descriptions import describe_defeat, describe_goal
from textquest.games.tactics.screens.effect_words import describe_states
from textquest.games.tactics.screens.goal_marks import destination_cells
from textquest.games.tactics.screens.hero_orders import HeroOrders
from textquest.games.tactics.screens.hint_line import forecast_hint
from textquest.play.words.things import Description, Numbering, Thing

ENEMY, HERO, BOX, GOAL, PORTAL = "enemy", "hero", "box", "goal", "portal"
ENEMIES_LISTED = 4
ENDINGS = {"won": "The quest is won.", "left": "The party has gone back to town."}


def describe(battle: Battle) -> str:
    field = battle.field
    hero = next((hero for hero in field.heroes if hero.ready), field.heroes[0])
    return describe_battle(battle, HeroOrders(field, hero)).text(new_numbering(field))


def new_numbering(field: Battlefield) -> Numbering:
    """Number each unit as the game's own actions do.

    Places begin at the next hundred, so that their numbers don't tell how many units are to come.
    """
    numbers: dict[Hashable, int] = {unit.id: unit.id for unit in (*field.heroes, *field.enemies)}
    return Numbering(numbers | {PORTAL: (len(numbers) // 100 + 1) * 100})


def describe_battle(battle: Battle, orders: HeroOrders) -> Description:
    field, hero = orders.field, orders.hero
    if battle.status != "playing":
        ending = ENDINGS.get(battle.status) or f"{describe_defeat(field)}. The quest is lost."
        return Description([], [ending], hero.cell, [])
    things = [thing for thing in things_on_field(orders) if thing.kind != HERO]
    enemies = [thing for thing in things if thing.kind == ENEMY]
    enemies.sort(key=lambda thing: thing.cell not in orders.targets)
    bosses = {foe.cell for foe in field.living_enemies() if foe.boss}
    chosen = enemies[: max(ENEMIES_LISTED, len(orders.targets) * (not orders.spell))]
    chosen += (t for t in things if t.kind == GOAL or (t.cell in bosses and t not in chosen))
    chosen += [thing for thing in things if thing.kind == BOX][:1]
    chosen += (thing for thing in things if thing.kind == PORTAL and field.phase != "seeking")
    facts = [_turn(orders), _party(field), *_goal(field).split("\n")]
    return Description(_dangers(orders), facts, hero.cell, chosen, len(things) - len(chosen))


def things_on_field(orders: HeroOrders) -> list[Thing]:
    """Return the units, boxes and places, with the shortest walk from the chosen hero first."""
    field, here = orders.field, orders.hero.cell
    things = [_enemy(orders, foe) for foe in field.living_enemies()]
    for hero in field.living_heroes():
        things.append(Thing(hero.id, HERO, hero.name, hero.cell, hero_state(hero)))
    for cell in field.boxes:
        state = _lock(field, cell) or "can be opened now" * (cell in orders.boxes)
        things.append(Thing(cell, BOX, "Treasure box", cell, state))
    cells = [field.token] if field.token else destination_cells(field)
    if cells:
        cell = min(cells, key=lambda cell: distance(cell, here))
        state = _lock(field, cell) or "the goal"
        things.append(Thing(GOAL, GOAL, field.quest.goal.name, cell, state))
    things.append(Thing(PORTAL, PORTAL, "Portal", field.quest.portal, "the way back to town"))
    steps = steps_from(field.terrain, (here,))
    things.sort(key=lambda thing: steps.to(thing.cell))
    return [_with_detour(thing, steps.to(thing.cell), here) for thing in things]


def forecast(orders: HeroOrders, target: Unit) -> str:
    return re.sub(r"wakes (\d+)", r"and wakes \1 more", forecast_hint(orders, target))


def hero_state(hero: HeroUnit) -> str:
    magic = f"{hero.mp} MP" * bool(hero.spells)
    return ", ".join(filter(None, (_health(hero), magic, *describe_states(hero))))


@lru_cache(maxsize=2)
def steps_from(terrain: Terrain, starts: tuple[Point, ...]) -> StepMap:
    """Return the steps from a hero or from where one is going. A command asks for each often."""
    return StepMap(terrain, starts)


def _with_detour(thing: Thing, steps: int, here: Point) -> Thing:
    if steps == distance(here, thing.cell):
        return thing
    walk = "no way leads there" if steps == NO_WAY else f"{steps} steps on foot"
    return thing._replace(state=", ".join(filter(None, (walk, thing.state))))


def _health(unit: Unit) -> str:
    return f"{unit.hp} HP" if unit.hp == unit.combat.hp else f"{unit.hp} of {unit.combat.hp} HP"


def _enemy(orders: HeroOrders, foe: EnemyUnit) -> Thing:
    stance = "hunting" if is_hunting(orders.field, foe) else "waiting"
    state = ", ".join([*["the boss"] * foe.boss, _health(foe), stance, *describe_states(foe)])
    if foe.cell in orders.targets:
        state += f". In reach: {forecast(orders, foe)}"
    return Thing(foe.id, ENEMY, foe.name, foe.cell, state)


def _lock(field: Battlefield, cell: Point) -> str:
    guard = field.guard_of(cell)
    if not guard:
        return ""
    return f"locked until {guard.name}{f' (number {guard.id})' * guard.alive} falls"


def _dangers(orders: HeroOrders) -> list[str]:
    risks = []
    for hero in orders.field.living_heroes():
        if strikes := orders.strikes_on(hero.cell):
            most = sum(strike.most for strike in strikes)
            risks.append(f"{hero.name} for up to {most} damage" + " (deadly)" * (most >= hero.hp))
    return [f"Danger: next turn, enemies could hit {listed(risks)}."] * bool(risks)


def _turn(orders: HeroOrders) -> str:
    field, hero = orders.field, orders.hero
    if field.phase == "deciding":
        return "The goal is met. The party may leave or remain."
    walk = "has moved" if hero.moved else f"moves {hero.combat.movement}"
    spells = f", casts {listed(spell.name for spell in hero.spells)}" * bool(hero.spells)
    others = [other.name for other in field.heroes if other.ready and other is not hero]
    then = f" Then {listed(others)}." if others else " Then the enemy."
    figures = f"{walk}, range {hero.combat.range}{spells}"
    return f"Turn {field.turn}. {hero.name} is to act: {figures}.{then}"


def _party(field: Battlefield) -> str:
    heroes = (hero for hero in field.heroes if not hero.absent)
    states = (f"{h.name} {hero_state(h) if h.alive else 'is down'}" for h in heroes)
    return f"Party: {'; '.join(states)}."


def _goal(field: Battlefield) -> str:
    goal = describe_goal(field) if field.phase == "seeking" else "met. The portal leads home"
    turn = goals.next_arrival(field)
    left = counted(len(field.living_enemies()), "foe")
    return f"Goal: {goal}.\n{left} on the field." + f" More arrive on turn {turn}." * bool(turn)
