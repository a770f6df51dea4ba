"""Quest Creator as a headless game. Its bots and arrays are imported only when wanted."""

import json
import sys
from collections import Counter
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING

from textquest.core.errors import IllegalAction, UnknownName, unknown
from textquest.core.game import Bot, Content, Json, Setup
from textquest.core.pack import Pack
from textquest.core.town import Town
from textquest.games import LISTINGS
from textquest.games.tactics import passwords, table_loader, tasks
from textquest.games.tactics.files import file_kinds, parties, quests
from textquest.games.tactics.files.snapshot import Progress, progress_data, restore
from textquest.games.tactics.files.solutions import solution
from textquest.games.tactics.rules import town
from textquest.games.tactics.rules.commands import parse
from textquest.games.tactics.rules.game import SYNTAX, VERSION, Battle
from textquest.games.tactics.rules.observation import NO_CONDITIONS
from textquest.games.tactics.rules.party import Party
from textquest.games.tactics.rules.stats import CombatStats
from textquest.games.tactics.scripted_town import ScriptedTown
from textquest.kit import Kit

if TYPE_CHECKING:
    from textquest.arrays import ArrayEncoder
CARRIED = ("party", "shopping")
DEFAULT_PARTY = "War_EQ"  # This party plays a quest that has no recorded solution.
OCCASIONAL_FIELDS = {
    "actors.0": " ".join((*CombatStats._fields, *NO_CONDITIONS))
    + " id x y max_hp max_mp spells poison shield kind behaviour boss",
    "locks.0": "x y guard",
    "triggers.0": "when turn area unit units speeches enemies allies changes clears",
    "recruits": "*",
}


class TacticsKit(Kit[Battle]):
    name = "tactics"
    number = LISTINGS[name].number
    level_noun = "quest"
    has_town = True
    ticks_per_step = 15
    rules_version = VERSION
    suffixes = tuple(file_kinds.KINDS)
    task_ids = tuple(tasks.TASKS)
    task_options = MappingProxyType({"factored": True})
    pack_tables = tuple(f"{name}.csv" for name in table_loader.COLUMNS)
    occasional_fields = OCCASIONAL_FIELDS
    password_fields = staticmethod(passwords.fields_of)
    password_setup = staticmethod(passwords.setup_of)
    password_code = staticmethod(passwords.code_of)
    with_password_code = staticmethod(passwords.with_code)
    pack_around = staticmethod(quests.own_adventure)

    def level_text(self, game: Battle) -> str:
        return json.dumps(quests.quest_data(game.field.quest))

    def load_tables(self, content: Content | None) -> None:
        table_loader.heroes(content=content)
        table_loader.enemies(content=content)  # The enemies' spells load the item tables too.

    def describe_level(self, level: str, content: Content | None = None) -> Json:
        quest = quests.campaign_quest(level, content=content)
        actors = Counter(placed.enemy.name for placed in quest.enemies)
        drawn = {"name": quest.background, "rows": list(quest.terrain.rows), "actors": dict(actors)}
        return {"id": level, "title": quest.title, "maps": [drawn]}

    def begin(self, setup: Setup, file: Path | None = None) -> Battle:
        for key in setup.carry:
            if key not in CARRIED:
                raise UnknownName(unknown("carry-over", key, CARRIED))
        level, content = setup.level, setup.content
        if file:
            quest = quests.read_quest(file, content)
        elif level in self.task_ids:
            quest = tasks.task_quest(setup)
        else:
            quest = quests.campaign_quest(level, content=content)
        if "party" in setup.carry:
            party = parties.carried_party(setup)
        elif level in self.task_ids:
            party = tasks.task_party(setup)
        elif setup.pack:
            party = parties.pack_party(content) or parties.built_in_party(DEFAULT_PARTY)
            party = parties.moved_to(party, content)
        else:
            party = parties.built_in_party(DEFAULT_PARTY) if file else _default_party(level)
        carry = {**setup.carry, "party": parties.party_data(party, content)}
        return Battle.begin(quest, party, setup._replace(carry=carry))

    def next_setup(self, game: Battle) -> Setup | None:
        if not (setup := self.setup_after(game.setup) if game.status == "won" else None):
            return None
        party = parties.moved_to(game.party, setup.content)
        return setup._replace(carry={"party": parties.party_data(party, setup.content)})

    def known_packs(self, saves: Path) -> list[Pack]:
        numbered = map(quests.own_adventure, quests.USER_QUESTS.paths(saves))
        return [*super().known_packs(saves), *filter(None, dict.fromkeys(numbered))]

    def password_details(self, setup: Setup) -> str:
        party = parties.carried_party(setup)
        return f"for {party.name}, with {party.gold:,} gold to spend"

    def warnings(self, game: Battle) -> list[str]:
        from textquest.games.tactics.file_warnings import quest_warnings

        return quest_warnings(game.field.quest)

    def faults(self, game: Battle, on_step: Callable[[], object]) -> list[str]:
        """Return only what can't be reached. An unbeatable enemy may be meant to be avoided."""
        return [text for text in self.warnings(game) if text.endswith("can't be reached")]

    def carry_for_party(self, party: str | Path) -> Json:
        return {"party": parties.party_data(parties.find_party(party))}

    def town_before(self, game: Battle) -> Town:
        return ScriptedTown(
            game.setup.level, game.field.quest, game.starting_party, game.setup.content
        )

    def town_after(self, game: Battle) -> Town | None:
        return ScriptedTown.after_battle(game)

    def check_file(self, path: Path, suffix: str) -> tuple[str, str]:
        from textquest.games.tactics.file_warnings import party_warnings, quest_warnings
        from textquest.games.tactics.files.saved_games import read_game

        kind = file_kinds.KINDS.get(suffix) or file_kinds.kind_of(path)
        if kind == "party":
            party = parties.read_party(path)
            summary = f"{party.name}, a party of {len(party.heroes)} with {party.gold:,} gold"
            return kind, "; warning: ".join([summary, *party_warnings(party)])
        if kind == "quest":
            quest = quests.read_quest(path)
            summary = f"{quest.title or path.stem} ({quest.goal_text})"
            return kind, "; warning: ".join([summary, *quest_warnings(quest)])
        return kind, read_game(path).summary

    def snapshot(self, game: Battle) -> Json:
        return progress_data(Progress.of(game))

    def restore(self, file: object, snapshot: Json, content: Content | None = None) -> Battle:
        """Rebuild a battle. A game that was saved in town comes back at the start of its quest."""
        progress = restore(file, snapshot, content)
        return progress.battle or progress.set_out(seed=0)

    def check_action(self, action: str, setup: Setup) -> None:
        command = parse(action, SYNTAX | town.SYNTAX, sys.maxsize)
        hires = command.verb == "hire"
        names = (table_loader.heroes if hires else table_loader.items)(content=setup.content)
        if command.item and command.item not in names:
            raise IllegalAction(unknown("hero" if hires else "thing", command.item, names))

    def bots(self) -> Mapping[str, Callable[[int], Bot]]:
        from textquest.games.tactics.bots.charger import Charger
        from textquest.games.tactics.bots.expert import Expert

        return {"expert": Expert, "charger": Charger}

    def legend(self, content: Content | None = None) -> Json:
        from textquest.games.tactics.legend import legend

        return legend(content)

    def array_encoder(self, content: Content | None = None) -> "ArrayEncoder[Battle]":
        from textquest.games.tactics.arrays import TacticsArrayEncoder

        return TacticsArrayEncoder(content)


@cache
def _default_party(level: str) -> Party:
    """Return the party that plays a built-in quest when none is given."""
    solved = solution(level)
    return parties.carried_party(solved.setup) if solved else parties.built_in_party(DEFAULT_PARTY)


KIT = TacticsKit()
