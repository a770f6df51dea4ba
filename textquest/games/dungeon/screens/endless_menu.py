"""The menu of the endless caverns, where a hero and a tier are chosen and a run is started."""

import contextlib
from collections.abc import Sequence
from string import digits

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import wrap
from textquest.core.errors import BadFile
from textquest.core.game import Setup
from textquest.core.geometry import Rect
from textquest.core.rng import fresh_seed
from textquest.games.dungeon import run_records
from textquest.games.dungeon.endless import daily
from textquest.games.dungeon.player_records import BESTIARY_FILE
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.screens.codex import CodexMenu, hero_description
from textquest.games.dungeon.screens.run_summary import run_setup, tiers, typed_seed
from textquest.games.dungeon.screens.story import CAVE
from textquest.games.dungeon.table_loader import load_tables
from textquest.play.endless_start import open_endless_run
from textquest.play.realtime_frontend import RealTimeFrontend
from textquest.play.session import load_records
from textquest.ui import styles
from textquest.ui.dialog import MenuScene
from textquest.ui.menu import Item, cycled
from textquest.ui.prompts import Prompt
from textquest.ui.scores_screen import ScoresScene
from textquest.ui.shell import Shell

INTRODUCTION = (
    "Go down twelve depths to win, on one life, through caverns that are never the same twice. "
    "You can stop and continue later."
)
SEED_ADVICE = (
    "A seed always gives the same caverns, and is shown when a run is paused. Such runs have a "
    "score board of their own. Leave this empty for a new seed."
)


class EndlessMenu(MenuScene):
    title = "The endless caverns"
    width = 72
    sky = CAVE
    may_drop_padding = True

    def __init__(self, shell: Shell, frontend: RealTimeFrontend[Dungeon]) -> None:
        super().__init__(shell)
        self._frontend = frontend
        self._facts, self._tiers = load_records(shell, BESTIARY_FILE), tiers()
        self._heroes = run_records.earned_heroes(self._facts, load_tables())
        self._hardest = min(run_records.best_tier_won(self._facts) + 1, len(self._tiers))
        name, tier = run_records.last_choice(self._facts)
        self._hero = next((hero for hero in self._heroes if hero.name == name), self._heroes[0])
        self._tier = min(tier, self._hardest)
        self._offered = self._hero, self._tier

    def text(self) -> str:
        """Return the introduction and the chosen hero, padded so that the menu never moves."""
        room = self.width - 6
        pages = {hero: wrap(hero_description(hero), room) for hero in self._heroes}
        rows = max(map(len, pages.values()))
        return "\n".join([INTRODUCTION, "", *(pages[self._hero] + [""] * rows)[:rows]])

    def draw_text(self, canvas: Canvas, inside: Rect, lines: list[str]) -> None:
        for y, line in enumerate(lines):
            paint = styles.VALUE if "" in lines[:y] else styles.TEXT
            canvas.text(inside.x, inside.y + y, line, paint)

    def items(self) -> Sequence[Item]:
        shell, day, first = self.shell, daily.today(), self._heroes[0].name
        todays = run_setup(daily.daily_seed(day), is_daily=True)
        tier = str(self._tier) if self._tier else "0, the usual"
        return [
            Item("New run", lambda: self._start_seed(""), note="Caverns that nobody has seen."),
            Item("Hero", None, self._hero.name, self._hero_note(), self._change_hero),
            Item("Tier", None, tier, self._tier_note(), self._change_tier),
            Item(
                "Daily run",
                lambda: self._start(todays),
                note=f"The same for everyone on {day}: the {first}, at tier 0.",
            ),
            Item("Enter a seed", self._ask_for_seed, note="Another run's caverns, or a friend's."),
            Item("Codex", lambda: shell.push(CodexMenu(shell)), note="All that you have found."),
            Item(
                "Scores",
                lambda: shell.push(ScoresScene(shell)),
                note="Your best runs, with their morgue files and replays.",
            ),
        ]

    def _hero_note(self) -> str:
        locked = [hero for hero in load_tables().heroes.values() if hero not in self._heroes]
        if not locked:
            return "You have earned every hero."
        nearest = min(locked, key=lambda hero: hero.unlock_depth)
        return f"Reach depth {nearest.unlock_depth} to earn the {nearest.name}."

    def _tier_note(self) -> str:
        if self._tier:
            return " ".join(self._tiers[: self._tier])
        return "Each tier adds a hardship." if self._hardest else "Win a run to open a harder tier."

    def _change_hero(self, step: int) -> None:
        self._hero = cycled(self._heroes, self._hero, step)

    def _change_tier(self, step: int) -> None:
        self._tier = (self._tier + step) % (self._hardest + 1)

    def _ask_for_seed(self) -> None:
        self.shell.push(prompt := Prompt(self.shell, "Seed", "", self._start_seed, 40, SEED_ADVICE))
        prompt.keyboard_characters = digits

    def _start_seed(self, text: str) -> None:
        seed = typed_seed(text, self.shell.hosted) if text else fresh_seed()
        self._remember_choice()
        self._start(run_setup(seed, self._hero.name, self._tier), chosen_seed=bool(text))

    def _remember_choice(self) -> None:
        if (self._hero, self._tier) != self._offered:
            facts = run_records.choice_facts(self._facts, self._hero.name, self._tier)
            with contextlib.suppress(BadFile):  # The run's first save reports a faulty folder.
                BESTIARY_FILE.add(self.shell.folder, facts)

    def _start(self, setup: Setup, chosen_seed: bool = False) -> None:
        self.shell.leave(self)
        open_endless_run(self.shell, self._frontend, setup, chosen_seed)
