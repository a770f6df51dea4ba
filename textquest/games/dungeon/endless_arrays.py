"""The arrays and actions for a whole endless run: the dungeon's, and those of relics and offers."""

from collections.abc import Mapping, Sequence

from textquest.array_columns import COUNT, FLAG, ArraySpec, Columns, Table, number_names, pack
from textquest.arrays import Encoded, GridWindow
from textquest.core.game import Event, Json
from textquest.games.dungeon import legend
from textquest.games.dungeon.arrays import DungeonArrayEncoder
from textquest.games.dungeon.rules import actors
from textquest.games.dungeon.rules.actions import ACTIONS, CHOICES, FLASK_ACTIONS, action_name
from textquest.games.dungeon.rules.flasks import EMPTY_BELT
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.rules.pickups import LIMITS
from textquest.games.dungeon.table_loader import load_tables

GROUND = 3  # This is the plane of the grid.
GROUND_NUMBERS = number_names(actors.GROUNDS)
ACTION_NUMBERS = {action: number for number, action in enumerate(legend.ENDLESS_ACTIONS)}
RELIC_PLACES = 128  # There is room for more relics, so that a new one changes no shape.
GOLD = (0, actors.MAX_GOLD)
RUN = Columns(gold=GOLD, guard=(0, LIMITS["guard"]), charge=COUNT, hunted_in=COUNT)
CONDITIONS = dict.fromkeys(actors.CONDITIONS, COUNT)


class EndlessArrayEncoder(DungeonArrayEncoder):
    action_count = len(ACTION_NUMBERS)

    def __init__(self) -> None:
        super().__init__()
        self._relics, self._flasks = number_names(load_tables().relics), legend.flask_numbers()
        self.planes = {**self.planes, "ground": max(GROUND_NUMBERS.values())}
        self._conditions = Columns(**CONDITIONS)
        self._details = Table(
            self._actors.rows,
            name=self._flasks,
            elite=number_names(load_tables().elites),
            **CONDITIONS,
        )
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

    def _encode(self, seen: Json, events: Sequence[Event]) -> Encoded:
        hero = seen["hero"]
        details = (actor | actor.get("conditions", {}) for actor in seen["actors"])
        return {
            **super()._encode(seen, events),
            "run": RUN.pack(hero | {"hunted_in": hero["hunted_in"] or 0}),
            "conditions": self._conditions.pack(hero["conditions"]),
            "relics": pack([name in seen["inventory"] for name in self._relics]),
            "belt": pack([self._flasks.get(name, 0) for name in hero["belt"]]),
            "choices": pack(self._choice_rows(seen["choices"])),
            "actor_details": self._details.nearest([*details], (hero["x"], hero["y"])),
        }

    def _choice_rows(self, choices: list[Json]) -> list[int]:
        """Return a row for each of the actions that choose, which is zeros if it has no item."""
        records = {
            choice["action"]: {
                **choice,
                **dict.fromkeys(("relic", "flask"), choice["item"]),
                "kind": choice["item"],
                "legal": not choice["problem"],
                "ambush": len(choice["ambush"]),
            }
            for choice in choices
        }
        return [n for action in CHOICES for n in self._choices.row(records.get(action, {}))]

    def _window(self, seen: Json) -> GridWindow:
        window = super()._window(seen)
        window.mark(GROUND, ((p["x"], p["y"], GROUND_NUMBERS[p["kind"]]) for p in seen["ground"]))
        return window

    def numbered_actions(self, game: Dungeon) -> Mapping[int, str]:
        return {ACTION_NUMBERS[action]: action for action in game.legal_actions()}

    def held_action(self, game: Dungeon, action: str) -> str:
        """Let go of everything at an offer, since a held direction would walk on past it."""
        if game.world.choosing:
            return action_name()
        if action in ACTIONS:
            return super().held_action(game, action)
        return action_name(*FLASK_ACTIONS[action][:2]) if action in FLASK_ACTIONS else action_name()
