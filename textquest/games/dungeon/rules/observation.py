"""The JSON observation that a bot is given, which has only what the hero sees or remembers."""

from textquest.core.game import Event, Json
from textquest.games.dungeon.rules import aiming, flasks, offers, pressure
from textquest.games.dungeon.rules.actors import Creature
from textquest.games.dungeon.rules.alertness import alertness
from textquest.games.dungeon.rules.hits import is_braced, is_shielded
from textquest.games.dungeon.rules.knowledge import Knowledge, known_body, known_ground, known_post
from textquest.games.dungeon.rules.world import World

# Each of these names a creature or a thing, and may happen where the hero can't see.
SIGHT_EVENTS = frozenset(
    ("awoke", "spawned", "vanished", "appeared", "followed", "grew", "afflicted")
)


def observe(world: World, known: Knowledge, depth: int | None) -> Json:
    hero, scenery = world.hero, known.scenery
    actors, signs, ground = [], [], []
    for creature in known.creatures:
        actors.append(_creature(world, creature, creature.id in known.guard_ids))
    for kind, x, y, strikes_in, name in known.objects:
        actors.append(record := {"kind": kind, "x": x, "y": y})
        if strikes_in is not None:
            record["strikes_in"] = strikes_in
        elif name:
            record["name"] = name
    for x, y, text in scenery.signs:
        signs.append({"x": x, "y": y, "text": text})
    if world.here.ground:
        ground = [
            {"kind": kind, "x": x, "y": y} for x, y, kind in known_ground(world, scenery.rows)
        ]
    return {
        "level": world.level.id,
        "map": world.cavern_index,
        "depth": depth,
        "hero": {
            "x": hero.x,
            "y": hero.y,
            "facing": [hero.dx, hero.dy],
            "hp": hero.hp,
            "max_hp": hero.full_hp,
            "hearts": hero.hearts,
            "pieces": hero.pieces,
            "weapon": hero.weapon,
            "arrows": hero.arrows,
            "bombs": hero.bombs,
            "keys": hero.keys,
            "can_step": hero.stride <= 1,
            "can_attack": hero.recovery <= 1,
            "cursor": list(aiming.cursor(world)) if hero.aiming else None,
            "immune": hero.immune > 0,
            "poisoned": hero.poison > 0,
            "afraid": hero.fear > 0,
            "step_ticks": hero.stride,
            "attack_ticks": hero.recovery,
            "aiming_ticks": hero.aiming,
            "immune_ticks": hero.immune,
            "poison_ticks": hero.poison,
            "fear_ticks": hero.fear,
            "pursuers": len(world.pursuers),
            "gold": hero.gold,
            "belt": [flasks.shown_name(world, name) for name in hero.belt] if hero.belt else [],
            "guard": hero.guard,
            "charge": hero.charge,
            "conditions": hero.conditions.copy(),
            "hunted_in": pressure.ticks_left(world),
        },
        "actors": actors,
        "signs": signs,
        "tiles": [*scenery.rows],
        "inventory": [*hero.gear],
        "ground": ground,
        "choices": [*map(choice_record, offers.choices(world))] if world.choosing else [],
    }


def choice_record(choice: offers.Choice) -> Json:
    _, gold, hearts, ambush = choice.option
    return {
        "action": choice.action,
        "item": choice.item,
        "about": choice.about,
        "gold": gold,
        "hearts": hearts,
        "ambush": [{"kind": kind, "elite": elite} for kind, elite in ambush],
        "problem": choice.problem,
    }


def observe_events(world: World, events: list[Event]) -> list[Event]:
    return [e for e in events if e.kind not in SIGHT_EVENTS or world.sees(e.x, e.y)]


def is_protected(world: World, creature: Creature) -> bool:
    return is_braced(world, creature) or is_shielded(world, creature)


def _creature(world: World, creature: Creature, on_guard: bool) -> Json:
    post = known_post(world, creature) if on_guard else None
    return {
        "kind": creature.kind.name,
        "id": creature.id,
        "x": creature.x,
        "y": creature.y,
        "hp": creature.hp,
        "max_hp": world.full_hp(creature.kind),
        "strikes_in": creature.winding,
        "exposed": creature.exposed > 0,
        "guard": on_guard,
        "guards": list(post) if post else None,
        "braced": is_protected(world, creature),
        "elite": creature.elite,
        "conditions": creature.conditions.copy(),
        "alertness": alertness(creature, world),
        "marks": [*map(list, creature.marks)],
        "body": [*map(list, known_body(world, creature))],
    }
