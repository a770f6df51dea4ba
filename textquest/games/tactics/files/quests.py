"""Quest files, `.qst`, and the quests that come with the game."""

from pathlib import Path

from textquest.core import limits
from textquest.core.game import Content, Json
from textquest.core.pack import Pack
from textquest.core.toml_document import TomlTable
from textquest.games.tactics import table_loader
from textquest.games.tactics.files import enemies, file_kinds, parties, quest_events
from textquest.games.tactics.files.event_problems import problems
from textquest.games.tactics.files.quest_goal import goal_data, read_goal
from textquest.games.tactics.files.quest_map import PORTAL, QuestMap
from textquest.games.tactics.places import place_ids
from textquest.games.tactics.rules.party import MAX_GOLD, MAX_HEROES
from textquest.games.tactics.rules.quest import (
    BEHAVIOURS,
    MAX_BOXES,
    MAX_ENEMIES,
    Box,
    Placement,
    Quest,
    Treasure,
)
from textquest.store.built_in_packs import built_in_levels, built_in_packs, campaign_of, level_after
from textquest.store.releases import cached_by_content, read_level
from textquest.store.user_files import UserFiles

SUFFIX = ".qst"
MAX_DIFFICULTY = 10
OPTIONAL_KEYS = ("title", "difficulty", "party_size", "chase", "idea", "story", "ending")
ENEMY_FLAGS = ("boss", "guard", "steadfast")


def quest_ids() -> list[str]:
    return list(built_in_levels(file_kinds.GAME))


def adventures() -> dict[str, Pack]:
    """Return the built-in adventures by name."""
    return {pack.name: pack for pack in built_in_packs(file_kinds.GAME)}


def quests_of(adventure: str) -> list[str]:
    """Return the ids of the quests of the built-in adventure that has this name or this quest."""
    found = adventures().get(adventure) or adventure_of(adventure)
    return list(found.levels) if found else []


def adventure_of(quest_id: str, content: Content | None = None) -> Pack | None:
    return campaign_of(file_kinds.GAME, quest_id, content)


def quest_after(quest_id: str, content: Content | None) -> tuple[str, Content | None] | None:
    """Return the id and the content of the next quest in the same adventure, if there is one."""
    return level_after(file_kinds.GAME, quest_id, content)


@cached_by_content
def campaign_quest(quest_id: str, *, content: Content | None = None) -> Quest:
    table = file_kinds.parse_document(*quest_source(quest_id, content), "quest")
    return quest_from(table, content)


def quest_source(quest_id: str, content: Content | None = None) -> tuple[str, str]:
    return read_level(file_kinds.GAME, quest_id, content)


def read_quest(path: Path, content: Content | None = None) -> Quest:
    return parse_quest(path, file_kinds.read_source(path, "quest"), content)


USER_QUESTS = UserFiles("tactics/quests", SUFFIX, read_quest)


def own_adventure(path: Path) -> Pack | None:
    """Return the adventure that a file such as `mine01.qst` makes with those numbered like it."""
    from textquest.store.pack_library import numbered_pack

    return numbered_pack(file_kinds.GAME, path)


def parse_quest(file: object, source: str, content: Content | None = None) -> Quest:
    return quest_from(file_kinds.parse_document(file, source, "quest"), content)


def quest_from(table: TomlTable, content: Content | None = None) -> Quest:
    quest = unfinished_quest_from(table, content)
    for event, key, problem in problems(quest):
        section = table.table("goal") if event is None else table.tables("events")[event]
        raise section.error(key, problem)
    if quest.lacks_enemies:
        lack = "none is sure to come" if quest.enemies else "there are no [[enemies]]"
        problem = f"the goal is to {quest.goal_text.lower()}, but {lack}"
        raise table.table("goal").error("kind", problem)
    return quest


def unfinished_quest_from(table: TomlTable, content: Content | None = None) -> Quest:
    """Read a quest, allowing one that has no enemies yet, or events that don't fit it."""
    table.allow(
        *("format", "game", *OPTIONAL_KEYS, "background", "dense", "rows", "portal"),
        *("goal", "reward", "enemies", "boxes", "allies", "events"),
    )
    background, dense = table.choice("background", place_ids()), table.get("dense", bool, False)
    quest_map = QuestMap(table, background, dense)
    portal = quest_map.place_one(table, "portal", PORTAL, "the portal")
    placements = _read_placements(table, quest_map, content)
    quest = Quest(
        background=background,
        dense=dense,
        terrain=quest_map.terrain,
        portal=portal,
        enemies=placements,
        boxes=_read_boxes(table, quest_map, content),
        goal=read_goal(table, quest_map, placements),
        reward=_read_treasure(table.table("reward"), content) if "reward" in table else None,
        title=table.text("title", limits.NAME_LENGTH, default=""),
        story=table.text("story", limits.STORY_LENGTH, default=""),
        ending=table.text("ending", limits.STORY_LENGTH, default=""),
        idea=table.text("idea", limits.STORY_LENGTH, default=""),
        difficulty=table.number("difficulty", 0, MAX_DIFFICULTY, default=0),
        party_size=table.number("party_size", 0, MAX_HEROES, default=0),
        chase=table.get("chase", bool, False),
        content=content,
        allies=quest_events.read_allies(table, quest_map, content),
        events=quest_events.read_events(table, quest_map),
    )
    if (room := len(quest.starting_cells())) < MAX_HEROES:
        problem = f"there is room for {room} round the portal; a party needs {MAX_HEROES} cells"
        raise table.error("portal" if "portal" in table else "rows", problem)
    return quest


def quest_data(quest: Quest) -> Json:
    """Return a quest's data with rows and enemies in full, so that it needs no place or preset."""
    data: Json = {key: getattr(quest, key) for key in OPTIONAL_KEYS if getattr(quest, key)}
    data |= {"background": quest.background, "dense": quest.dense, "portal": list(quest.portal)}
    data["rows"] = "".join(f"{row}\n" for row in quest.terrain.rows)
    data["goal"] = goal_data(quest.goal)
    if quest.reward:
        data["reward"] = treasure_data(quest.reward)
    data["enemies"] = [_placement_data(placed) for placed in quest.enemies]
    data["boxes"] = [{"at": list(box.cell), **box_data(box)} for box in quest.boxes]
    if quest.allies:
        data["allies"] = [
            {**parties.custom_hero_data(ally.hero), "at": list(ally.cell), "vital": ally.vital}
            for ally in quest.allies
        ]
    if quest.events:
        data["events"] = [*map(quest_events.event_data, quest.events)]
    return data


def _read_placements(
    table: TomlTable, quest_map: QuestMap, content: Content | None
) -> tuple[Placement, ...]:
    placements: list[Placement] = []
    for entry in table.tables("enemies"):
        entry.allow("mark", "at", "tag", "behaviour", *ENEMY_FLAGS, *enemies.KEYS)
        enemy = enemies.enemy_from(entry, content)
        behaviour = entry.choice("behaviour", BEHAVIOURS, default="offensive")
        boss, guard, steadfast = (entry.get(flag, bool, False) for flag in ENEMY_FLAGS)
        placements += (
            Placement(enemy, cell, behaviour, boss, guard, steadfast, quest_events.read_tag(entry))
            for cell in quest_map.place(entry, enemy.name)
        )
        if len(placements) > MAX_ENEMIES:
            raise entry.error("at", f"this goes past the limit of {MAX_ENEMIES} enemies")
        if sum(placed.boss for placed in placements) > 1:
            raise entry.error("boss", "a second boss; a quest has at most one")
    return tuple(placements)


def _read_boxes(table: TomlTable, quest_map: QuestMap, content: Content | None) -> tuple[Box, ...]:
    boxes: list[Box] = []
    for entry in table.tables("boxes"):
        treasure = _read_treasure(entry, content, "mark", "at", "tag")
        boxes += (
            Box(cell, treasure, quest_events.read_tag(entry))
            for cell in quest_map.place(entry, "a box")
        )
        if len(boxes) > MAX_BOXES:
            raise entry.error("at", f"this goes past the limit of {MAX_BOXES} boxes")
    return tuple(boxes)


def _read_treasure(table: TomlTable, content: Content | None, *other_keys: str) -> Treasure:
    table.allow("gold", "thing", *other_keys)
    if "gold" not in table and "thing" not in table:
        raise table.error("gold", "this holds nothing; expected 'gold' or 'thing'")
    known = table_loader.items(content=content)
    item = file_kinds.read_named(table, "thing", "thing", known) if "thing" in table else None
    return Treasure(table.number("gold", 0, MAX_GOLD, default=0), item)


def treasure_data(treasure: Treasure) -> Json:
    data: Json = {"thing": treasure.item.name} if treasure.item else {}
    return data | ({"gold": treasure.gold} if treasure.gold or not data else {})


def box_data(box: Box) -> Json:
    return treasure_data(box.treasure) | ({"tag": box.tag} if box.tag else {})


def _placement_data(placed: Placement) -> Json:
    data = {**enemies.custom_enemy_data(placed.enemy), "at": list(placed.cell)}
    return data | behaviour_data(placed)


def behaviour_data(placed: Placement) -> Json:
    flags = {flag: True for flag in ENEMY_FLAGS if getattr(placed, flag)}
    return {"behaviour": placed.behaviour, **flags} | ({"tag": placed.tag} if placed.tag else {})
