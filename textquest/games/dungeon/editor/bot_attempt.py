"""The expert bot's attempt at a dungeon level, run from the editor."""

from collections.abc import Hashable

from textquest.core.game import Bot, Setup
from textquest.editor.levels.bot_attempt import BotAttempt
from textquest.editor.undo_history import MapSpot
from textquest.games.dungeon.bots.expert import Expert
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.rules.level import Level
from textquest.ui.background_jobs import ReportProgress


class DungeonBotAttempt(BotAttempt[Dungeon]):
    def __init__(self, level: Level, setup: Setup) -> None:
        self._level, self._setup = level, setup
        self.goal = MapSpot(*level.stairs)
        self.map_names = [cavern.name for cavern in level.caverns]

    def begin(self, seed: int, report: ReportProgress) -> tuple[Dungeon, Bot]:
        return Dungeon.begin(self._level, self._setup._replace(seed=seed)), Expert(seed)

    def hero_spot(self, game: Dungeon) -> MapSpot:
        return MapSpot(game.world.cavern_index, game.world.hero.x, game.world.hero.y)

    def achievements(self, game: Dungeon) -> Hashable:
        world = game.world
        opened = sum(len(state.opened) for state in world.cavern_states)
        left = sum(len(state.things) for state in world.cavern_states if state is not world.here)
        return opened, left, world.hero.gear, world.boss and (world.boss.kind.name, world.boss.hp)
