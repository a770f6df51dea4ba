"""The text of the battle's hint line: what is under the cursor, and what can be done next."""

from fractions import Fraction

from textquest.core.geometry import Point, clamp
from textquest.core.plain_text import bearing
from textquest.core.text import counted, sentence
from textquest.games.tactics.places import read_place
from textquest.games.tactics.rules import combat, goals
from textquest.games.tactics.rules.battlefield import Battlefield, EnemyUnit, HeroUnit, Unit
from textquest.games.tactics.rules.chase import alerted_by
from textquest.games.tactics.rules.danger import is_hunting
from textquest.games.tactics.rules.effects import is_immune
from textquest.games.tactics.rules.terrain import GROUND, TALL, distance
from textquest.games.tactics.screens.descriptions import (
    describe_damage,
    describe_enemy_count,
    describe_joining,
)
from textquest.games.tactics.screens.effect_words import describe_states, summarise
from textquest.games.tactics.screens.goal_marks import arrival_cells, destination_cells
from textquest.games.tactics.screens.hero_orders import HeroOrders
from textquest.games.tactics.screens.spell_forecast import SpellForecast


def hint_for(
    orders: HeroOrders,
    cell: Point,
    can_cancel: bool = True,
    shows_danger: bool = False,
    target_key: str = "",
) -> tuple[str, str]:
    """Return a hint about `cell`, and a word or two for what picking the cell does, or ""."""
    field, hero, plan = orders.field, orders.hero, orders.plan(cell)
    unit = field.unit_at(cell)
    if unit and plan.verb in ("attack", "cast"):
        return forecast_hint(orders, unit), "move and " * bool(plan.stand) + plan.verb
    if orders.aim != "move":
        return _aiming_hint(orders), ""
    if shows_danger and isinstance(unit, HeroUnit):
        return describe_cell(orders, cell), "" if plan.verb == "orders" else plan.verb
    if unit is hero:
        return _next_step_hint(
            orders, can_cancel, target_key
        ), "stay" if plan.verb == "stay" else ""
    if isinstance(unit, HeroUnit):
        if unit.ready:
            return f"{unit.name} is {', '.join(['ready', *describe_states(unit)])}.", "choose"
        if unit.has("stun"):
            return f"{unit.name} is stunned, and loses this turn.", ""
        return f"{unit.name} has acted this turn.", ""
    if isinstance(unit, EnemyUnit) and unit.has("stun"):
        return f"{unit.name} is stunned, and will lose its next turn.", ""
    if isinstance(unit, EnemyUnit):
        return f"{_describe_enemy(orders, unit)}, out of reach, and could strike at each !", ""
    if field.guard_of(cell):
        return describe_cell(orders, cell), ""
    if cell in field.boxes:
        return ("A treasure box.", "open") if plan.verb else ("A treasure box, out of reach.", "")
    call = plan.verb
    if cell == field.quest.portal:
        return "The portal takes the whole party back to town.", call
    if cell == field.token:
        return f"{field.quest.goal_text}: end a move here.", call
    if hero is field.escorted and cell in destination_cells(field):
        return f"{field.quest.goal_text}: end a move here.", call
    if plan.verb == "move":
        return f"{counted(orders.reach[cell], 'step')}; {_describe_risk(orders, cell)}", call
    if field.terrain.walkable(cell) and not shows_danger and not _describe_mark(field, cell):
        return _next_step_hint(orders, can_cancel, target_key), ""
    return describe_cell(orders, cell), ""


def describe_cell(orders: HeroOrders, cell: Point) -> str:
    """Say what is on a cell and what could strike it, without offering an order."""
    field, unit = orders.field, orders.field.unit_at(cell)
    if isinstance(unit, EnemyUnit):
        return f"{_describe_enemy(orders, unit)}, with {unit.hp} of {unit.combat.hp} HP."
    if unit:
        state = ", ".join([unit.name, f"{unit.hp} HP", *describe_states(unit)])
        return f"{state}; {_describe_risk(orders, cell)}"
    if guard := field.guard_of(cell):
        return f"Locked until its guard falls: {guard.name}, {bearing(cell, guard.cell)}."
    if cell in field.boxes:
        return "A treasure box."
    if cell in (field.quest.portal, field.token):
        return f"{field.quest.goal_text}." if cell == field.token else "The portal."
    if words := _describe_mark(field, cell):
        return words
    mark = field.terrain.tile(cell)
    name = read_place(field.quest.background).tiles[mark].name.capitalize()
    if mark in GROUND:
        return f"{name}; {_describe_risk(orders, cell)}"
    return f"{name}: no way through{', and no view' if mark in TALL else ', but a clear view'}."


def _describe_mark(field: Battlefield, cell: Point) -> str:
    if (awaited := field.escorted) and awaited.absent and cell == awaited.cell:
        return describe_joining(field.quest)
    if cell in destination_cells(field):
        return sentence(f"{field.quest.goal.name}: bring {field.quest.goal.who} here")
    if cell in arrival_cells(field):
        return f"An enemy will arrive here at the start of turn {goals.next_arrival(field)}."
    return ""


def _describe_enemy(orders: HeroOrders, foe: EnemyUnit) -> str:
    stance = "hunting" if is_hunting(orders.field, foe) else "waiting"
    return f"{foe.name} is {', '.join([stance, *describe_states(foe)])}"


def _describe_risk(orders: HeroOrders, cell: Point) -> str:
    strikes = orders.strikes_on(cell)
    if not strikes:
        return "no enemy could strike here."
    most = sum(strike.most for strike in strikes)
    return f"{describe_enemy_count(len(strikes))} could strike here, for up to {most}."


def _next_step_hint(orders: HeroOrders, can_cancel: bool, target_key: str) -> str:
    hero, field = orders.hero, orders.field
    if hero is field.escorted and not hero.moved and (cells := destination_cells(field)):
        nearest = min(cells, key=lambda cell: distance(cell, hero.cell))
        return f"{hero.name} must reach {field.quest.goal.name}, {bearing(hero.cell, nearest)}."
    if not hero.moved and orders.targets:
        return f"{hero.name}: pick a lit enemy to attack, or a marked cell to move to."
    if orders.can_advance:
        means = f"press {target_key}" if target_key else "pick an enemy"
        return f"{hero.name}: pick a marked cell to move to, or {means} to advance."
    if not hero.moved:
        return f"{hero.name}: pick a marked cell to move to, by mouse or with the cursor keys."
    if orders.targets:
        cancel = ", or Cancel the move" * can_cancel
        return f"{hero.name}: pick a lit enemy to attack, or Stay{cancel}."
    return f"{hero.name} has moved: Stay, {'Cancel, ' * can_cancel}or give an order."


def _aiming_hint(orders: HeroOrders) -> str:
    means = orders.spell.name if orders.spell else "Attack"
    if orders.targets:
        return f"{means}: pick a lit target, or Cancel."
    wanted = "enemy"
    if orders.spell and orders.spell.heals:
        wanted = "hurt hero" if orders.spell.power else "hero who needs it"
    if orders.spell and not orders.hero.moved:
        return f"{means}: no {wanted} can be reached this turn, even by moving."
    return f"{means}: no {wanted} is in range and in sight. Cancel, and move closer."


def forecast_hint(orders: HeroOrders, target: Unit) -> str:
    if forecast := orders.forecast(target.cell):
        return _spell_hint(forecast)
    chance, least, most, kill = combat.forecast(orders.hero, target)
    figures = [f"{chance}% to hit", f"{describe_damage(least, most)} damage"]
    figures.append(f"{_percent(kill)}% to kill")
    if most and kill < 1:
        figures += summarise(e for e in orders.hero.weapon_effects if not is_immune(target, e))
    if most and isinstance(target, EnemyUnit):
        others = [foe for foe in alerted_by(orders.field, target) if foe is not target]
        figures += [f"wakes {len(others)}"] * bool(others)
    return ", ".join(figures) + "."


def _spell_hint(forecast: SpellForecast) -> str:
    """Sum a spell up. The list under the board has each unit's share."""
    spell, outcomes, roused = forecast
    if friends := forecast.friends_struck:
        fallen = [each for each in friends if each.falls]
        verb, (first, *others) = "KILLS" if fallen else "HITS", fallen or friends
        who = f"{len(others) + 1} heroes" if others else first.unit.name
        return f"{spell.name} {verb} {who} too!"
    total, kills = abs(sum(each.hp_change for each in outcomes)), sum(o.falls for o in outcomes)
    spread = f" among {len(outcomes)}" if len(outcomes) > 1 else ""
    if not spell.heals:
        parts = [f"{total} damage{spread}", *[f"kills {kills}"] * bool(kills)]
        parts += [f"wakes {roused}"] * bool(roused)
    else:
        parts = [f"heals {total} HP{spread}"] if total else summarise(spell.effects)
    return f"{spell.name}: {', '.join(parts)}, {spell.mp} MP."


def _percent(chance: Fraction) -> int:
    """Round a chance to a percentage that is 0 or 100 only if the chance is exactly that."""
    return int(chance) * 100 if chance in (0, 1) else clamp(round(chance * 100), 1, 99)
