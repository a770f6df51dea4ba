"""The dungeon as a headless game. Its snapshots, bots and arrays are imported only when wanted."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from textquest.core.errors import IllegalAction, match_name, unknown
from textquest.core.game import Bot, Content, Json, Setup
from textquest.core.text import counted
from textquest.games import LISTINGS
from textquest.games.dungeon import passwords, tasks
from textquest.games.dungeon.level_loader import campaign_level, read_level
from textquest.games.dungeon.rules.exploration import count_found
from textquest.games.dungeon.rules.game import ENDLESS, VERSION, Dungeon
from textquest.games.dungeon.rules.inventory import check_carry
from textquest.games.dungeon.rules.level import Level, Place
from textquest.games.dungeon.table_loader import load_tables
from textquest.kit import Kit

if TYPE_CHECKING:
    from textquest.arrays import ArrayEncoder
OCCASIONAL_FIELDS = {
    "hero.conditions": "*",
    "actors.0": "kind id x y hp max_hp strikes_in exposed guard guards braced elite conditions"
    " alertness marks body name",
    "actors.0.conditions": "*",
    "signs.0": "x y text",
    "ground.0": "kind x y",
    "choices.0": "action item about gold hearts ambush problem",
    "choices.0.ambush.0": "kind elite",
}


class DungeonKit(Kit[Dungeon]):
    name = "dungeon"
    number = LISTINGS[name].number
    rules_version = VERSION
    generated_ids = (ENDLESS,)
    task_ids = tuple(tasks.TASKS)
    pack_tables = ("creatures.csv", "attacks.csv", "weapons.csv", "relics.csv", "consumables.csv")
    occasional_fields = OCCASIONAL_FIELDS
    password_fields = staticmethod(passwords.fields_of)
    password_setup = staticmethod(passwords.setup_of)
    password_code = staticmethod(passwords.code_of)
    with_password_code = staticmethod(passwords.with_code)

    def level_text(self, game: Dungeon) -> str:
        return game.world.level.source

    def load_tables(self, content: Content | None) -> None:
        from textquest.games.dungeon.endless.config import load_config

        load_tables(content=content)
        load_config(content=content and content._replace(pack=None))

    def describe_level(self, level: str, content: Content | None = None) -> Json:
        loaded = _load_level(Setup(self.name, level, content=content))
        maps = [
            {
                "name": cavern.name,
                "rows": list(cavern.terrain.rows),
                "actors": dict(Counter(kind.name for kind, _, _ in cavern.creatures)),
            }
            for cavern in loaded.caverns
        ]
        return {"id": level, "title": loaded.title, "maps": maps}

    def begin(self, setup: Setup, file: Path | None = None) -> Dungeon:
        check_carry(setup.carry)
        return Dungeon.begin(read_level(file) if file else _load_level(setup), setup)

    def restart(self, game: Dungeon) -> Dungeon:
        return Dungeon.begin(game.world.level, game.setup)

    def depth(self, game: Dungeon) -> int | None:
        return game.inventory.depth if game.endless else None

    def endless_setup(self, setup: Setup, depth: int | None, daily: str | None) -> Setup:
        """Return the setup of a run. A hero who starts deep has what earlier depths would give."""
        from textquest.games.dungeon.endless.daily import daily_seed, parse_day
        from textquest.games.dungeon.endless.run_planner import carry_for_depth

        seed = setup.seed if daily is None else daily_seed(parse_day(daily))
        carry: Json = {key: setup.carry[key] for key in ("hero", "tier") if key in setup.carry}
        carry |= {} if daily is None else {"daily": 1}
        if depth and depth > 1:
            check_carry({"depth": depth})
            carry |= carry_for_depth(seed, depth, carry)
        check_carry(carry)
        return setup._replace(level=ENDLESS, seed=seed, carry=carry)

    def carry_for_hero(self, hero: str) -> Json:
        return {"hero": match_name("hero", hero, load_tables().heroes)}

    def wins_run(self, game: Dungeon) -> bool:
        return game.wins_run

    def rank_win(self, game: Dungeon) -> tuple[int, ...]:
        found = count_found(game.world)
        return found.items.found, found.pieces.found, game.score

    def next_setup(self, game: Dungeon) -> Setup | None:
        setup, inventory, hero = game.setup, game.inventory, game.world.hero
        following = setup if game.endless else self.setup_after(setup)
        if game.status != "won" or following is None:
            return None
        tables = load_tables(content=following.content)  # A newer copy of a pack may lack an item.
        carry = {
            "hearts": hero.hearts,
            "pieces": hero.pieces,
            "gear": [item for item in hero.gear if item in (*tables.weapons, *tables.relics)],
            "weapon": hero.weapon,
            "arrows": hero.arrows,
            "bombs": hero.bombs,
            "score": game.score,
            "slain": inventory.slain + game.world.slain,
            "ticks": inventory.ticks + game.tick,
        }
        if hero.belt:
            carry["belt"] = [name * (name in tables.consumables) for name in hero.belt]
        if not game.endless:
            return following._replace(carry=carry)
        carry |= {"depth": inventory.depth + 1, "daily": inventory.daily}
        if (level := game.world.level).roguelike:
            stairs = level.staircases.index(Place(game.world.cavern_index, hero.x, hero.y))
            carry |= {
                "hero": inventory.hero,
                "tier": inventory.tier,
                "gold": hero.gold,
                "known": list(hero.known),
                "wounds": max(hero.full_hp - hero.hp - tables.tuning.stairs_healing, 0),
                "route": level.run.routes[stairs],
            }
        return setup._replace(carry=carry)

    def snapshot(self, game: Dungeon) -> Json:
        from textquest.games.dungeon.snapshot import snapshot
        from textquest.store.saved_packs import pack_data

        return snapshot(game) | pack_data(game.setup.content)

    def restore(self, file: object, snapshot: Json, content: Content | None = None) -> Dungeon:
        from textquest.games.dungeon.snapshot import restore
        from textquest.store.saved_packs import restore_in_pack

        return restore_in_pack(file, snapshot, content, partial(restore, file, snapshot))

    def warnings(self, game: Dungeon) -> list[str]:
        from textquest.games.dungeon.rules.reachability import is_unwinnable

        return ["there is no way to walk to the staircase"] * is_unwinnable(game.world.level)

    def faults(self, game: Dungeon, on_step: Callable[[], object]) -> list[str]:
        from textquest.games.dungeon.rules.reachability import find_unreachable

        return self.warnings(game) + find_unreachable(game.world.level)

    def password_details(self, setup: Setup) -> str:
        carry = setup.carry
        pieces = f", {counted(carry['pieces'], 'piece')} of heart" if carry["pieces"] else ""
        return f"with {counted(carry['hearts'], 'heart')}{pieces} and: {', '.join(carry['gear'])}"

    def check_action(self, action: str, setup: Setup) -> None:
        from textquest.games.dungeon.legend import ENDLESS_ACTIONS

        if action not in ENDLESS_ACTIONS:
            raise IllegalAction(unknown("action", action, ENDLESS_ACTIONS))

    def bots(self) -> Mapping[str, Callable[[int], Bot]]:
        from textquest.games.dungeon.bots.endless_bots import BOTS, EitherMode

        return {name: partial(EitherMode, *pair) for name, pair in BOTS.items()}

    def legend(self, content: Content | None = None) -> Json:
        from textquest.games.dungeon.legend import legend

        return legend(content)

    def array_encoder(self, content: Content | None = None) -> "ArrayEncoder[Dungeon]":
        from textquest.games.dungeon.arrays import DungeonArrayEncoder

        return DungeonArrayEncoder(content)

    def endless_encoder(self) -> "ArrayEncoder[Dungeon]":
        from textquest.games.dungeon.endless_arrays import EndlessArrayEncoder

        return EndlessArrayEncoder()


def _load_level(setup: Setup) -> Level:
    if setup.level in tasks.TASKS:
        return tasks.task_level(setup)
    if setup.level != ENDLESS:
        return campaign_level(setup.level, content=setup.content)
    from textquest.games.dungeon.endless.level_generator import generate_level

    return generate_level(setup.seed, setup.carry.get("depth", 1), setup.content, setup.carry)


KIT = DungeonKit()
