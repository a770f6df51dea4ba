"""Converting a game in progress, in town or in battle, to plain data and back."""

import re
from functools import partial
from typing import NamedTuple, get_args

from attrs import evolve

from textquest.core.errors import BadFile
from textquest.core.game import Content, Json, Setup, Status
from textquest.core.pack import Pack
from textquest.core.rng import MASK, Rng
from textquest.core.toml_document import TomlTable
from textquest.games.tactics.files import file_kinds
from textquest.games.tactics.files.parties import (
    hero_data,
    hero_from,
    moved_to,
    party_data,
    party_from,
)
from textquest.games.tactics.files.quests import campaign_quest, quest_data, quest_from, quest_ids
from textquest.games.tactics.rules.battlefield import Battlefield, EnemyUnit, HeroUnit, Phase
from textquest.games.tactics.rules.conditions import CONDITIONS
from textquest.games.tactics.rules.game import Battle
from textquest.games.tactics.rules.party import MAX_GOLD, Party
from textquest.games.tactics.rules.quest import Quest
from textquest.games.tactics.rules.triggers import restore_events
from textquest.store import saved_packs
from textquest.store.saved_packs import pack_data, restore_in_pack

LONGEST = 1 << 40  # A saved game can't have more commands or turns than this.


class Progress(NamedTuple):
    level: str  # This is a quest's id in its adventure, or "./" and a file's name.
    quest: Quest
    party: Party  # During a battle, this is the party as it set out.
    battle: Battle | None = None
    won: tuple[str, ...] = ()  # These levels have been won in this game.
    log: tuple[str, ...] = ()  # These are the last lines of the combat log.
    content: Content | None = None  # This holds the pack that is being played, if any.
    commands: tuple[str, ...] = ()  # On a server, this is all of the battle, for its board.

    @classmethod
    def of(cls, battle: Battle) -> "Progress":
        setup, quest = battle.setup, battle.field.quest
        return cls(setup.level, quest, battle.starting_party, battle, content=setup.content)

    @property
    def pack(self) -> Pack | None:
        return self.content.pack if self.content else None

    @property
    def summary(self) -> str:
        where = f"turn {self.battle.field.turn}" if self.battle else "in town"
        owner = self.pack.short_title if self.pack and not self.pack.loose else self.party.name
        return f"{owner}: {self.quest.title or self.level.removeprefix('./')}, {where}"

    @property
    def setup(self) -> Setup:
        """How the quest would begin now, but for its seed."""
        carry = {"party": party_data(self.party, self.content)}
        return Setup(file_kinds.GAME, self.level, carry=carry, content=self.content)

    def at_quest(self, level: str, quest: Quest, content: Content | None) -> "Progress":
        """Return the progress with the party in town before another quest."""
        party = self.party if content == self.content else moved_to(self.party, content)
        return self._replace(level=level, quest=quest, party=party, content=content)

    def after(self, battle: Battle) -> "Progress":
        """Return the progress with the party back in town from a battle that is over."""
        level, won = battle.setup.level, self.won
        if battle.status == "won" and level not in won:
            won += (level,)
        return self._replace(party=battle.party, battle=None, won=won, log=(), commands=())

    def set_out(self, seed: int) -> Battle:
        """Return a new battle at the start of the quest."""
        return Battle.begin(self.quest, self.party, self.setup._replace(seed=seed))


def progress_data(progress: Progress) -> Json:
    data: Json = {
        "level": progress.level,
        "party": party_data(progress.party, progress.content),
        "quest": quest_data(progress.quest),
    }
    data |= pack_data(progress.content)
    lists = {"won": progress.won, "log": progress.log, "commands": progress.commands}
    data |= {key: list(texts) for key, texts in lists.items() if texts}
    return data | ({"field": _field_data(progress.battle)} if progress.battle else {})


def restore(file: object, data: Json, content: Content | None = None) -> Progress:
    try:
        return progress_from(TomlTable(str(file), "", data), content)
    except BadFile as fault:
        raise BadFile(file, f"the stored game is damaged: {fault.problem}") from None


def progress_from(table: TomlTable, content: Content | None = None) -> Progress:
    keys = "format", "game", "checksum", "level", "party", "quest", "field", "won", "log"
    table.allow(*keys, "commands", saved_packs.KEY)
    return restore_in_pack(table.file, table.values(), content, partial(_read_progress, table))


def _read_progress(table: TomlTable, content: Content | None) -> Progress:
    quest = quest_from(table.table("quest"), content)
    party = party_from(table.table("party"), saved=True, content=content)
    won = tuple(table.items("won", str))
    progress = Progress(table.get("level", str), quest, party, won=won, content=content)
    if not progress.pack:
        progress = _with_won_rewards_taken(progress)
    if "field" not in table:
        return progress
    battle = _battle(table.table("field"), progress, content)
    progress = progress._replace(commands=tuple(table.items("commands", str)))
    return progress._replace(battle=battle, log=tuple(table.items("log", str)))


def _with_won_rewards_taken(progress: Progress) -> Progress:
    """Mark the rewards of the quests won as taken, which a save from the first release doesn't."""
    won = [campaign_quest(level) for level in progress.won if level in quest_ids()]
    # The save's own copy may differ from the installed quest. A later save lists its rewards,
    # and there the file's name may since have gone to another quest.
    if progress.level in progress.won and not progress.party.taken:
        won.append(progress.quest)
    taken = progress.party.taken | {quest.treasure_id() for quest in won}
    return progress._replace(party=evolve(progress.party, taken=taken))


def _field_data(battle: Battle) -> Json:
    from textquest.store.state_json import added_data  # The first frame doesn't wait for cattrs.

    field = battle.field
    now = evolve(
        battle.starting_party, gold=field.gold, heroes=tuple(a.hero for a in field.members)
    )
    allies = [hero_data(a.hero, battle.setup.content) for a in field.heroes if a.is_ally]
    return {
        # These two are text, because TOML's whole numbers stop at 63 bits.
        "seed": f"{battle.setup.seed & MASK:x}",
        "dice": f"{field.rng.state:x}",
        "status": battle.status,
        "phase": field.phase,
        "tick": battle.tick,
        "turn": field.turn,
        "gathered": field.gathered,
        "boxes": [n for n, box in enumerate(field.quest.boxes) if box.cell in field.boxes],
        "moved": [ally.id for ally in field.heroes if ally.moved],
        "done": [ally.id for ally in field.heroes if ally.done],
        "units": [[*unit.cell, unit.hp, unit.mp] for unit in (*field.heroes, *field.enemies)],
        "party": party_data(now, battle.setup.content),
        **({"allies": allies} if allies else {}),
        **added_data(battle),
    }


def _battle(table: TomlTable, progress: Progress, content: Content | None) -> Battle:
    from textquest.store.state_json import reporting_restore_errors, restore_added

    battle = progress.set_out(_bits(table, "seed"))
    # This field has had no events yet, not even those of the first turn.
    battle.field = field = Battlefield.begin(progress.quest, progress.party, seed=0)
    now = party_from(table.table("party"), saved=True, content=content)
    status, phase = table.choice("status", get_args(Status)), table.choice("phase", get_args(Phase))
    battle.status = next(known for known in get_args(Status) if known == status)
    field.phase = next(known for known in get_args(Phase) if known == phase)
    battle.tick, field.turn = table.number("tick", 0, LONGEST), table.number("turn", 1, LONGEST)
    field.gold, field.gathered = now.gold, table.number("gathered", 0, MAX_GOLD)
    field.rng = Rng(_bits(table, "dice"))
    closed, moved, done = (table.items(key, int) for key in ("boxes", "moved", "done"))
    boxes = (box for n, box in enumerate(field.quest.boxes) if n in closed)
    field.boxes = {box.cell: field.boxes.get(box.cell, box.treasure) for box in boxes}
    heroes = [*now.heroes, *(hero_from(ally, True, content) for ally in table.tables("allies"))]
    if (len(now.heroes), len(heroes)) != (len(field.members), len(field.heroes)):
        raise table.error("party", "the party on the field is not the one that set out")
    for ally, hero in zip(field.heroes, heroes, strict=True):
        ally.set_hero(hero)
        ally.moved, ally.done = ally.id in moved, ally.id in done
    with reporting_restore_errors(table.file):
        restore_added(battle, table.values())
    if not set(field.happened) <= set(range(len(field.quest.events))):
        raise table.error("added", "an event has happened that the quest doesn't have")
    restore_events(field)
    _place_units(table, field)
    for foe in field.enemies:
        if foe.chasing:
            foe.give_chase()
    _check_conditions(table, field)
    return battle


def _check_conditions(table: TomlTable, field: Battlefield) -> None:
    """Refuse conditions that the rules could never give, and apply the others to the stats."""
    for unit in (*field.heroes, *field.enemies):
        for name, turns, strength in unit.conditions:
            if name not in CONDITIONS or turns < 1 or strength < 0 or not unit.alive:
                raise table.error("added", f"{unit.name} can't have the condition {name[:20]!r}")
        unit.set_conditions(unit.conditions)


def _place_units(table: TomlTable, field: Battlefield) -> None:
    """Restore each unit's cell, HP and MP, refusing a state that the rules could never reach."""
    units: list[HeroUnit | EnemyUnit] = [*field.heroes, *field.enemies]
    states = table.items("units", list)
    if len(states) != len(units) or any([*map(type, state)] != [int] * 4 for state in states):
        raise table.error("units", f"expected [x, y, hp, mp] for each of {len(units)} fighters")
    taken = set(field.boxes)
    for unit, (x, y, hp, mp) in zip(units, states, strict=True):
        # The tables may have made a hero or his gear weaker since the game was saved.
        unit.cell, unit.hp, unit.mp = (x, y), min(hp, unit.combat.hp), min(mp, unit.combat.mp)
        if hp < 0 or mp < 0 or (hp and unit.absent):
            raise table.error("units", f"{unit.name}'s HP or MP is out of range")
        if not field.terrain.walkable(unit.cell) or (unit.alive and unit.cell in taken):
            raise table.error("units", f"{unit.name} is at [{x}, {y}], where there is no room")
        if unit.alive:
            taken.add(unit.cell)
    for foe in field.living_enemies():
        if foe.cell in (field.quest.portal, field.token):
            raise table.error("units", f"{foe.name} is standing on the portal or the goal")


def _bits(table: TomlTable, key: str) -> int:
    if not re.fullmatch("[0-9a-fA-F]{1,16}", text := table.get(key, str)):
        raise table.error(key, f"{key!r} is {text[:20]!r}; expected up to 16 hex digits")
    return int(text, 16)
