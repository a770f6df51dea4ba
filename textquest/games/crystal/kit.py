"""Crystal as a headless game. Its snapshots, bots and arrays are imported only when wanted."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING

from textquest.core.errors import IllegalAction, UnknownName, unknown
from textquest.core.game import Bot, Content, Json, Setup
from textquest.games import LISTINGS
from textquest.games.crystal import passwords, tasks
from textquest.games.crystal.level_loader import campaign_level, read_level
from textquest.games.crystal.rules.difficulty import DIFFICULTIES
from textquest.games.crystal.rules.game import VERSION, Crystal
from textquest.games.crystal.rules.level import SPIKE, Map
from textquest.games.crystal.table_loader import load_tables
from textquest.kit import Kit

if TYPE_CHECKING:
    from textquest.arrays import ArrayEncoder
CARRY_KEYS = ("score", "plus")
OCCASIONAL_FIELDS = {
    "actors.0": "kind id x y hp max_hp mood dx dy to",
    "spell": "name warning areas",
    "spell.areas.0": "x y width height",
    "signs.0": "x y text",
    "platforms.0": "x y width dx dy",
    "fight": "phase warded hazards",
    "fight.hazards.0": "name warning x y width height dx dy",
}


class CrystalKit(Kit[Crystal]):
    name = "crystal"
    number = LISTINGS[name].number
    rules_version = VERSION
    difficulties = DIFFICULTIES
    task_ids = tuple(tasks.TASKS)
    task_options = MappingProxyType({"progress_reward": 0.1})
    pack_tables = ("monsters.csv", "spells.csv")
    occasional_fields = OCCASIONAL_FIELDS
    password_fields = staticmethod(passwords.fields_of)
    password_setup = staticmethod(passwords.setup_of)
    password_code = staticmethod(passwords.code_of)
    with_password_code = staticmethod(passwords.with_code)

    def level_text(self, game: Crystal) -> str:
        return game.world.level.source

    def load_tables(self, content: Content | None) -> None:
        load_tables(content=content)

    def describe_level(self, level: str, content: Content | None = None) -> Json:
        loaded = campaign_level(level, content=content)
        return {"id": level, "title": loaded.title, "maps": list(map(_describe_map, loaded.maps))}

    def begin(self, setup: Setup, file: Path | None = None) -> Crystal:
        for key, value in setup.carry.items():
            if key not in CARRY_KEYS or not isinstance(value, int):
                raise UnknownName(unknown("carry-over", f"{key}={value}", CARRY_KEYS))
        if setup.level in self.task_ids:
            return Crystal.begin(tasks.task_level(setup), setup)
        level = read_level(file) if file else campaign_level(setup.level, content=setup.content)
        return Crystal.begin(level, setup)

    def restart(self, game: Crystal) -> Crystal:
        return Crystal.begin(game.world.level, game.setup)

    def next_setup(self, game: Crystal) -> Setup | None:
        setup = self.setup_after(game.setup) if game.status == "won" else None
        return setup and setup._replace(carry={**setup.carry, "score": game.score})

    def snapshot(self, game: Crystal) -> Json:
        from textquest.games.crystal.snapshot import snapshot
        from textquest.store.saved_packs import pack_data

        return snapshot(game) | pack_data(game.setup.content)

    def restore(self, file: object, snapshot: Json, content: Content | None = None) -> Crystal:
        from textquest.games.crystal.snapshot import restore
        from textquest.store.saved_packs import restore_in_pack

        return restore_in_pack(file, snapshot, content, partial(restore, file, snapshot))

    def faults(self, game: Crystal, on_step: Callable[[], object]) -> list[str]:
        from textquest.games.crystal.bots.level_analysis import find_faults

        maps = game.world.level.maps
        return [
            f"in {maps[at.map].name}, column {at.x + 1}, row {at.y + 1}: {fault}"
            for at, fault in find_faults(game.world.level, on_step)
        ]

    def check_action(self, action: str, setup: Setup) -> None:
        from textquest.games.crystal.legend import ACTIONS

        if action not in ACTIONS:
            raise IllegalAction(unknown("action", action, ACTIONS))

    def bots(self) -> Mapping[str, Callable[[int], Bot]]:
        from textquest.games.crystal.bots.clumsy import Clumsy
        from textquest.games.crystal.bots.expert import Expert

        return {"expert": Expert, "clumsy": Clumsy}

    def legend(self, content: Content | None = None) -> Json:
        from textquest.games.crystal.legend import legend

        return legend(content)

    def array_encoder(self, content: Content | None = None) -> "ArrayEncoder[Crystal]":
        from textquest.games.crystal.arrays import CrystalArrayEncoder

        return CrystalArrayEncoder(content)


def _describe_map(level_map: Map) -> Json:
    names = [kind.name for kind, _, _ in level_map.monsters]
    actors = Counter(names + [thing for thing in level_map.things.values() if thing == SPIKE])
    return {"name": level_map.name, "rows": list(level_map.terrain.rows), "actors": dict(actors)}


KIT = CrystalKit()
