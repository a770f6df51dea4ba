"""Reading and writing the [[events]] and [[allies]] of a quest file."""

from textquest.core import limits
from textquest.core.game import Content, Json
from textquest.core.toml_document import TomlTable
from textquest.games.tactics.files import parties
from textquest.games.tactics.files.quest_map import QuestMap, area_data
from textquest.games.tactics.rules.quest import BEHAVIOURS, MAX_ALLIES, MAX_TURN, Ally
from textquest.games.tactics.rules.quest_event import MAX_EVENTS, WHENS, QuestEvent, When
from textquest.games.tactics.rules.terrain import GROUND

DIALOGUE_LENGTH = 2_000
WHEN_KEYS = {f"when_{kind}": kind for kind in WHENS}
NAMING_KEYS = ("arrive", "join", "change")
# Each of these keys says how to do what another key asks for.
DETAIL_KEYS = {"behaviour": "change", "ground": "clear"}


def read_events(quest: TomlTable, quest_map: QuestMap) -> tuple[QuestEvent, ...]:
    tables = quest.tables("events")
    if len(tables) > MAX_EVENTS:
        raise tables[MAX_EVENTS].error("say", f"this goes past the limit of {MAX_EVENTS} events")
    return tuple(_read_event(table, quest_map) for table in tables)


def event_data(event: QuestEvent) -> Json:
    when = event.when
    data: Json = {
        f"when_{when.kind}": area_data(when.area) if when.area else when.turn or when.name
    }
    data |= {key: getattr(event, key) for key in NAMING_KEYS if getattr(event, key)}
    if event.change:
        data["behaviour"] = event.behaviour
    if event.clear:
        data |= {"clear": area_data(event.clear), "ground": event.ground}
    if event.say:
        data["say"] = event.say + "\n" * ("\n" in event.say)
    return data


def read_allies(quest: TomlTable, quest_map: QuestMap, content: Content | None) -> tuple[Ally, ...]:
    allies: list[Ally] = []
    for table in quest.tables("allies"):
        # An ally wears whatever the author gives, whether or not its stats meet the needs.
        hero = parties.hero_from(table, True, content, "mark", "at", "vital")
        cell, *others = quest_map.place(table, hero.name)
        if others:
            key = "at" if "at" in table else "mark"
            raise table.error(key, f"{hero.name} is in {len(others) + 1} places; expected one")
        if any(ally.is_called(hero.name) for ally in allies):
            key = "name" if "name" in table else "preset"
            raise table.error(key, f"another ally is called {hero.name} already")
        if len(allies) == MAX_ALLIES:
            raise table.error("at", f"this goes past the limit of {MAX_ALLIES} allies")
        allies.append(Ally(hero, cell, table.get("vital", bool, False)))
    return tuple(allies)


def read_tag(table: TomlTable) -> str:
    return table.text("tag", limits.NAME_LENGTH, default="")


def _read_event(table: TomlTable, quest_map: QuestMap) -> QuestEvent:
    table.allow(*WHEN_KEYS, "say", *NAMING_KEYS, "clear", *DETAIL_KEYS)
    for detail, key in DETAIL_KEYS.items():
        if detail in table and key not in table:
            raise table.error(detail, f"{detail!r} goes with {key!r}, which this event lacks")
    ground = table.get("ground", str, GROUND[0])
    if ground not in set(GROUND):
        expected = ", ".join(map(repr, GROUND))
        raise table.error("ground", f"'ground' is {ground[:10]!r}; expected one of {expected}")
    arrive, join, change = (table.name(key) if key in table else "" for key in NAMING_KEYS)
    return QuestEvent(
        when=_read_when(table, quest_map),
        say=table.text("say", DIALOGUE_LENGTH, default=""),
        arrive=arrive,
        join=join,
        change=change,
        behaviour=table.choice("behaviour", BEHAVIOURS, default="aggressive"),
        clear=quest_map.read_area(table, "clear") if "clear" in table else None,
        ground=ground,
    )


def _read_when(table: TomlTable, quest_map: QuestMap) -> When:
    given = [key for key in table.names() if key in WHEN_KEYS]
    if not given:
        problem = f"this event doesn't say when; expected one of {', '.join(WHEN_KEYS)}"
        raise table.error("when_turn", problem)
    key, *others = given
    if others:
        raise table.error(others[0], f"this event has {key} already; an event has just one when")
    kind = WHEN_KEYS[key]
    if kind == "turn":
        return When(kind, turn=table.number(key, 1, MAX_TURN))
    if kind == "entered":
        return When(kind, area=quest_map.read_area(table, key))
    return When(kind, name=table.name(key))
