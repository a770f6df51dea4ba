"""Descriptions of items, spells, treasure and quests, for Quest Creator's screens."""

from collections.abc import Sequence

from textquest.core.text import capitalised
from textquest.games.tactics.rules import goals
from textquest.games.tactics.rules.battlefield import Battlefield, EnemyUnit, HeroUnit
from textquest.games.tactics.rules.items import Item, Spell
from textquest.games.tactics.rules.party import Hero
from textquest.games.tactics.rules.quest import Quest, Treasure
from textquest.games.tactics.rules.quest_event import is_called
from textquest.games.tactics.rules.stats import CombatStats, Stats
from textquest.games.tactics.screens.effect_words import explain, summarise

# The short names are in the order of the fields that they label.
SHORT_NAMES = ("HP", "MP", "AP", "Hit", "Move", "Range", "DP", "Resist")
SHORT_STATS = ("End", "Str", "Dex", "Agi", "Int", "Mana")
BEHAVIOURS = {
    "defensive": "Defensive: guards its post, and strays only a little to attack.",
    "offensive": "Offensive: waits until it sees a hero that it can reach.",
    "aggressive": "Aggressive: hunts the nearest hero, seen or not.",
}
DEFAULT_STORY = (
    "Word of trouble has reached the town, and nobody else will go. "
    "The party gathers its things and steps through the portal."
)


def quest_title(level: str, quest: Quest) -> str:
    return quest.title or level.removeprefix("./")


def briefing(quest: Quest) -> str:
    vital = " or ".join(ally.hero.name for ally in quest.allies if quest.is_vital(ally))
    warning = f"If {vital} falls, the quest is lost." * bool(vital)
    goal = " ".join(filter(None, (f"Goal: {quest.goal_text}.", describe_joining(quest), warning)))
    return f"{quest.story or DEFAULT_STORY}\n\n{goal}"


def describe_joining(quest: Quest) -> str:
    """Say when the ally who must be brought somewhere will join, or return "" if at once."""
    who = quest.goal.who
    if not (when := next((e.when for e in quest.events if is_called(who, e.join)), None)):
        return ""
    causes = {
        "turn": f"on turn {when.turn}",
        "entered": "when a hero reaches the right place",
        "fallen": f"when {when.name} falls",
        "opened": "when the right box is opened",
    }
    return f"{who} joins you {causes[when.kind]}."


def describe_goal(field: Battlefield) -> str:
    """Return the goal as it stands now, which for survival is the turns that are left."""
    if not (left := goals.turns_left(field)):
        return field.quest.goal_text
    return f"Survive {left} more turns" if left > 1 else "Survive this last turn"


def describe_defeat(field: Battlefield) -> str:
    ally = goals.fallen_vital_ally(field)
    return f"{ally.name} has fallen" if ally else "The party has fallen"


def describe_role(hero: HeroUnit) -> str:
    """Return what it means that a hero is an ally, or "" for one of the party."""
    role = "Takes your orders in this quest only." * hero.is_ally
    return role + f" If {hero.name} falls, it is lost." * hero.vital


def describe_enemy_count(count: int) -> str:
    return f"{count} {'enemy' if count == 1 else 'enemies'}"


def describe_box_count(count: int) -> str:
    return f"{count} treasure {'box' if count == 1 else 'boxes'}"


def describe_damage(least: int, most: int) -> str:
    return f"{least}–{most}" if least < most else str(most)


def describe_treasure(treasure: Treasure | None) -> str:
    gold, item = treasure or Treasure()
    return " and ".join(filter(None, (f"{gold:,} gold" * bool(gold), item.name if item else "")))


def describe_duties(field: Battlefield, foe: EnemyUnit) -> dict[str, str]:
    """Return what an enemy guards and when it gives chase, by heading. A text may be empty."""
    boxes = sum(field.guard_of(cell) is foe for cell in field.boxes)
    kept = [field.quest.goal.name] * (field.guard_of(field.token) is foe)
    kept += [describe_box_count(boxes)] * bool(boxes)
    steadfast = field.quest.enemies[field.enemies.index(foe)].steadfast
    chase = "Only if it is wounded." if steadfast else "If it is wounded, or sees another wounded."
    return {
        "Guards": " and ".join(kept) + ", locked until it falls." * bool(kept),
        "Chases": chase * (field.quest.chase and foe.behaviour != "aggressive"),
    }


def describe_spell(spell: Spell) -> str:
    power = [f"{'Heals' if spell.heals else 'Damage'} {spell.power}"] * bool(spell.power)
    area = [f"radius {spell.radius}"] * bool(spell.radius)
    parts = *power, *summarise(spell.effects), f"range {spell.range}", *area, f"{spell.mp} MP"
    return _join(parts)


def explain_item(item: Item) -> str:
    """Return the rules of an item's effects and of its area, or "" if it has neither."""
    spell = item.spell
    area = "It hits friends too. " if spell and spell.friendly_fire else ""
    return (area + explain(spell.effects if spell else item.effects)).strip()


def _join(phrases: Sequence[str]) -> str:
    return capitalised(", ".join(phrases))


def describe_effects(item: Item) -> str:
    if item.spell:
        return describe_spell(item.spell)
    effects = [
        (item.ap_mod, "AP {:+}"),
        (item.hit_mod, "Hit {:+}%"),
        (item.range, "range {}"),
        (item.hands == 2, "two hands"),
        (item.defense, "DP {:+}"),
        (item.resist, "Resist {:+}%"),
        (item.restores_hp, "Restores {} HP"),
        (item.restores_mp, "{} MP" if item.restores_hp else "Restores {} MP"),
        *((more, name.capitalize() + " {:+}") for name, more in item.adds._asdict().items()),
    ]
    figures = [form.format(amount) for amount, form in effects if amount]
    return _join(figures + summarise(item.effects))


def describe_needs(needs: Stats) -> str:
    wanted = [f"{name} {need}" for name, need in zip(SHORT_STATS, needs, strict=True) if need]
    return "Needs " + ", ".join(wanted) if wanted else "Anyone can use it"


def stat_changes(before: CombatStats, after: CombatStats) -> list[tuple[str, bool]]:
    """Return text for each stat that differs, with whether the change is an improvement."""
    numbers = zip(SHORT_NAMES, before, after, strict=True)
    return [(f"{name} {old}→{new}", new > old) for name, old, new in numbers if old != new]


def describe_swap(hero: Hero, item: Item, worn: bool) -> str:
    """Describe how a hero's stats would change by taking an item off, or by putting it on."""
    if not worn and (reason := hero.why_unusable(item)):
        return f"{hero.name} {reason}"
    after = hero.unequipping(item) if worn else hero.as_if_wearing(item)
    return ", ".join(text for text, _ in stat_changes(hero.combat, after.combat)) or "No change"
