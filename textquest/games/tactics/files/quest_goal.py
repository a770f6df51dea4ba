"""Reading and writing the [goal] of a quest file."""

from textquest.core import limits
from textquest.core.game import Json
from textquest.core.toml_document import TomlTable
from textquest.games.tactics.files.quest_map import TOKEN, QuestMap, area_data
from textquest.games.tactics.rules.items import id_of
from textquest.games.tactics.rules.quest import GOALS, MAX_TURN, Goal, Placement

OWN_KEYS = {"turns": "survive", "who": "bring", "to": "bring"}  # Each key belongs to one goal.
USUAL_PLACE = "the marked place"


def read_goal(quest: TomlTable, quest_map: QuestMap, placements: tuple[Placement, ...]) -> Goal:
    table = quest.table("goal")
    table.allow("kind", "name", "picture", "at", *OWN_KEYS)
    has_boss = any(placed.boss for placed in placements)
    has_token = quest_map.is_drawn(TOKEN) or "at" in table
    implied = {key: kind for key, kind in OWN_KEYS.items() if key in table}
    usual = next(iter(implied.values()), "boss" if has_boss else "find" if has_token else "all")
    kind = table.choice("kind", GOALS, default=usual)
    for key, owner in implied.items():
        if owner != kind:
            raise table.error(key, f"{key!r} is for the goal {owner!r}, but the goal is {kind!r}")
    if has_boss != (kind == "boss") and kind not in OWN_KEYS.values():
        problem = "an enemy has" if has_boss else "no enemy has"
        raise table.error("kind", f"the goal is {kind!r}, but {problem} boss = true")
    if kind == "find":
        cell = quest_map.place_one(table, "at", TOKEN, "the thing to find")
        picture = id_of(table.text("picture", limits.NAME_LENGTH, default="gem"))
        return Goal(kind, table.name("name"), picture, cell)
    if has_token:
        raise table.error("kind", f"the goal is {kind!r}, but there is a thing to find")
    if kind == "survive":
        return Goal(kind, turns=table.number("turns", 1, MAX_TURN))
    if kind == "bring":
        name = table.name("name") if "name" in table else USUAL_PLACE
        return Goal(kind, name, who=table.name("who"), area=quest_map.read_area(table, "to"))
    return Goal(kind)


def goal_data(goal: Goal) -> Json:
    data: Json = {"kind": goal.kind}
    if goal.cell:
        data |= {"name": goal.name, "picture": goal.picture, "at": list(goal.cell)}
    if goal.turns:
        data["turns"] = goal.turns
    if goal.area:
        data |= {"who": goal.who, "name": goal.name, "to": area_data(goal.area)}
    return data
