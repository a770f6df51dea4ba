"""The arrays and actions for a whole endless run: the dungeon's, and those of relics and offers."""

from collections.abc import Mapping, Sequence

from textquest.array_columns import (
    COUNT,
    FLAG,
    ArraySpec,
    Columns,
    Field,
    Table,
    number_names,
    pack,
)
from textquest.arrays import GridWindow
from textquest.core.game import Event
from textquest.core.last_result import LastResult
from textquest.games.dungeon import legend
from textquest.games.dungeon.arrays import HELD_ACTIONS, DungeonArrayEncoder
from textquest.games.dungeon.rules import actors, flasks, observation, offers, pressure
from textquest.games.dungeon.rules.actions import CHOICES, FLASK_ACTIONS, action_name
from textquest.games.dungeon.rules.flasks import EMPTY_BELT
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.rules.knowledge import Knowledge, known_ground
from textquest.games.dungeon.rules.pickups import LIMITS
from textquest.games.dungeon.rules.world import World
from textquest.games.dungeon.table_loader import load_tables

GROUND = 3  # This is the plane of the grid.
GROUND_NUMBERS = number_names(actors.GROUNDS)
ACTION_NUMBERS = {action: number for number, action in enumerate(legend.ENDLESS_ACTIONS)}
RELIC_PLACES = 128  # There is room for more relics, so that a new one changes no shape.
GOLD = (0, actors.MAX_GOLD)
RUN = Columns(gold=GOLD, guard=(0, LIMITS["guard"]), charge=COUNT, hunted_in=COUNT)
CONDITIONS = dict.fromkeys(actors.CONDITIONS, COUNT)
NO_DETAILS = pack([0] * (2 + len(CONDITIONS)))


class EndlessArrayEncoder(DungeonArrayEncoder):
    action_count = len(ACTION_NUMBERS)

    def __init__(self) -> None:
        super().__init__()
        self._relics, self._flasks = number_names(load_tables().relics), legend.flask_numbers()
        self.planes = {**self.planes, "ground": max(GROUND_NUMBERS.values())}
        self._conditions = Columns(**CONDITIONS)
        elites = number_names(load_tables().elites)
        details: dict[str, Field] = {"name": self._flasks, "elite": elites, **CONDITIONS}
        self._details = Table(self._actors.rows, **details)
        self._detail_columns = Columns(**details)
        self._choices = Columns(
            legal=FLAG,
            kind=self._kinds,
            relic=self._relics,
            flask=self._flasks,
            gold=COUNT,
            hearts=(0, actors.MAX_HEARTS),
            ambush=COUNT,
        )
        slots = len(EMPTY_BELT)
        self.arrays = {
            **self.arrays,
            "run": RUN.spec(),
            "conditions": self._conditions.spec(),
            "relics": ArraySpec((RELIC_PLACES,), [FLAG] * RELIC_PLACES),
            "belt": ArraySpec((slots,), [(0, max(self._flasks.values()))] * slots),
            "choices": self._choices.spec(len(CHOICES)),
            "actor_details": self._details.spec,
        }
        self._relic_flags = LastResult(self._flag_relics)
        self._numbered = LastResult(_number_actions)

    def _encode(
        self, game: Dungeon, known: Knowledge, events: Sequence[Event]
    ) -> dict[str, bytes | bytearray]:
        world, hero = game.world, game.world.hero
        belt = [self._flasks.get(flasks.shown_name(world, name), 0) for name in hero.belt]
        details = [(c.x, c.y, self._detail_row("", c.elite, c.conditions)) for c in known.creatures]
        details += [(x, y, self._detail_row(name, "", {})) for _, x, y, _, name in known.objects]
        return super()._encode(game, known, events) | {
            "run": pack((hero.gold, hero.guard, hero.charge, pressure.ticks_left(world) or 0)),
            "conditions": self._conditions.pack(hero.conditions) if hero.conditions else b"",
            "relics": self._relic_flags.of(hero.gear),
            "belt": pack(belt),
            "choices": pack(self._choice_rows(world)) if world.choosing else b"",
            "actor_details": self._details.arrange(details, hero.x, hero.y),
        }

    def _flag_relics(self, gear: tuple[str, ...]) -> bytes:
        return pack([name in gear for name in self._relics])

    def _detail_row(self, flask: str, elite: str, conditions: dict[str, int]) -> bytes:
        if not (flask or elite or conditions):
            return NO_DETAILS
        return self._detail_columns.pack({"name": flask, "elite": elite, **conditions})

    def _choice_rows(self, world: World) -> list[int]:
        """Return a row for each of the actions that choose, which is zeros if it has no item."""
        records = {
            choice["action"]: {
                **choice,
                **dict.fromkeys(("relic", "flask"), choice["item"]),
                "kind": choice["item"],
                "legal": not choice["problem"],
                "ambush": len(choice["ambush"]),
            }
            for choice in map(observation.choice_record, offers.choices(world))
        }
        return [n for action in CHOICES for n in self._choices.row(records.get(action, {}))]

    def _window(self, world: World, known: Knowledge, tiles: bytes) -> GridWindow:
        window = super()._window(world, known, tiles)
        ground = known_ground(world, known.scenery.rows)
        window.mark(GROUND, [(x, y, GROUND_NUMBERS[kind]) for x, y, kind in ground])
        return window

    def numbered_actions(self, game: Dungeon) -> Mapping[int, str]:
        return self._numbered.of(game.legal_actions())

    def held_action(self, game: Dungeon, action: str) -> str:
        """Let go of everything at an offer, since a held direction would walk on past it."""
        if game.world.choosing:
            return action_name()
        if action in HELD_ACTIONS:
            return HELD_ACTIONS[action]
        return action_name(*FLASK_ACTIONS[action][:2]) if action in FLASK_ACTIONS else action_name()


def _number_actions(actions: list[str]) -> dict[int, str]:
    return {ACTION_NUMBERS[action]: action for action in actions}
