"""The screen for choosing a quest, and the drawing of a quest's details and preview."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.core.errors import BadFile
from textquest.core.game import Content
from textquest.core.geometry import Rect
from textquest.games.tactics.files import file_kinds, quests
from textquest.games.tactics.files.quest_document import QuestDocument
from textquest.games.tactics.files.snapshot import Progress
from textquest.games.tactics.kit import KIT
from textquest.games.tactics.places import read_place
from textquest.games.tactics.rules.party import Party
from textquest.games.tactics.rules.quest import Quest
from textquest.games.tactics.screens import minimap
from textquest.games.tactics.screens.adventure_progress import count_wins
from textquest.games.tactics.screens.descriptions import describe_treasure, quest_title
from textquest.games.tactics.screens.session import Campaign
from textquest.games.tactics.screens.tabbed_screen import TabbedScreen, draw_message
from textquest.games.tactics.screens.user_files import open_user_file
from textquest.ui import styles
from textquest.ui.decorations import draw_panel
from textquest.ui.dialog import show_error
from textquest.ui.list_picker import ListRow
from textquest.ui.outline import Outline
from textquest.ui.panels import below, draw_wrapped, split_columns
from textquest.ui.shell import Shell

WON = "✓"

TakeQuest = Callable[[str, Quest, Content | None], None]


class QuestList(TabbedScreen):
    def __init__(
        self,
        shell: Shell,
        take: TakeQuest,
        party: Party,
        progress: Progress | None = None,
        offers_own: bool = True,
    ) -> None:
        """Open the list at the quest that `progress` has reached. It closes before calling `take`.

        A party that is in a pack stays in it, so that the pack's own items do too.
        """
        super().__init__(shell)
        self._take, self._party = take, party
        level, self._won = (progress.level, progress.won) if progress else ("", ())
        pack = progress and progress.pack and (progress.pack.successor or progress.pack)
        self._pack = None if not pack or pack.loose else pack
        self._offers_own = offers_own and not self._pack
        self._adventures = [self._pack] if self._pack else list(KIT.built_in_packs())
        self._quests: list[tuple[str, Quest | BadFile]] = []
        tabs = (at for at, each in enumerate(self._adventures) if level in each.levels)
        self.select_tab(next(tabs, len(self.tabs()) - 1 if level else 0))
        self.picker.index = next((at for at, q in enumerate(self._quests) if q[0] == level), 0)

    def tabs(self) -> Sequence[str]:
        return [*(each.short_title for each in self._adventures), *["Your own"] * self._offers_own]

    def select_tab(self, tab: int) -> None:
        super().select_tab(tab)
        if tab < len(self._adventures):
            self._heading = self._adventures[tab].title
            self._quests = [(level, self._load(level)) for level in self._adventures[tab].levels]
        else:
            self._heading = "Your own quests"
            self.shell.writer.finish()
            found = quests.USER_QUESTS.read_all(self.shell.folder)
            self._quests = [(f"./{path.name}", quest) for path, quest in found.items()]

    def on_uncovered(self) -> None:
        self.reload_tab()

    def rows(self) -> Sequence[ListRow]:
        rows = []
        for number, (level, quest) in enumerate(self._quests, 1):
            if isinstance(quest, BadFile):
                rows.append(
                    ListRow(
                        level.removeprefix("./"),
                        partial(self._open_bad_file, level, quest),
                        "!",
                        True,
                    )
                )
            else:
                label, won = f"{number:>2} {quest_title(level, quest)}", WON * (level in self._won)
                rows.append(ListRow(label, partial(self._choose, level, quest), won))
        return rows

    def describe_in(self, outline: Outline) -> None:
        outline.say("Pick a quest. Each page is an adventure.")
        super().describe_in(outline)

    def draw_content(self, canvas: Canvas, room: Rect) -> None:
        left, right = split_columns(room, 40)
        listed = draw_panel(canvas, left, self._heading).inset(0, 1)
        self.picker.draw(canvas, listed, self.on_top)
        if self._won and self.tab < len(self._adventures):
            count = count_wins(self._adventures[self.tab], self._won)
            canvas.centre(listed, listed.bottom - 1, f"{WON} {count}", styles.VALUE)
        if not self._quests:
            folder = quests.USER_QUESTS.folder(self.shell.folder)
            text = f"Your .qst files appear here if put in\n\n{folder}"
            draw_message(canvas, right, text)
            return
        name, quest = self._quests[self.picker.index]
        if isinstance(quest, BadFile):
            draw_message(canvas, right, quest, name.removeprefix("./"))
            return
        inside = draw_panel(canvas, right, quest_title(name, quest), details=True).inset(0, 1)
        rest = below(inside, draw_quest_details(canvas, inside, quest, self._party) + 1)
        draw_quest_preview(canvas, rest, quest, self.shell.appearance)

    def _load(self, level: str) -> Quest | BadFile:
        try:
            return quests.campaign_quest(level, content=Content.of(self._pack))
        except BadFile as error:
            return error

    def _open_bad_file(self, level: str, error: BadFile) -> None:
        if self._pack:
            show_error(self.shell, "Can't open this quest", error)
            return
        name, take = level.removeprefix("./"), partial(self._choose, level)
        open_user_file(self.shell, quests.USER_QUESTS, "quest", name, take, _read_unfinished)

    def _choose(self, level: str, quest: Quest) -> None:
        self.shell.pop()
        file = quests.USER_QUESTS.folder(self.shell.folder) / level
        self._take(level, quest, Content.of(self._pack or quests.own_adventure(file)))


def _read_unfinished(path: Path) -> object:
    return QuestDocument.parse(path, file_kinds.read_source(path, "quest"))


def change_quest(campaign: Campaign) -> None:
    shell, progress = campaign.shell, campaign.progress
    offers_own = campaign.plays_own_quests
    shell.push(QuestList(shell, campaign.set_quest, progress.party, progress, offers_own))


def draw_quest_details(
    canvas: Canvas, area: Rect, quest: Quest, party: Party, adventure: str = ""
) -> int:
    """Draw those of a quest's details that are set, and return the number of rows used."""
    hard, boxes = quest.difficulty, len(quest.boxes_left(party))
    details = {
        "Adventure": adventure,
        "Goal": quest.goal_text,
        "Place": read_place(quest.background).name,
        "Difficulty": f"{'■' * hard}{'·' * (quests.MAX_DIFFICULTY - hard)} {hard}" if hard else "",
        "Party size": f"{quest.party_size} suggested" if quest.party_size else "",
        "Reward": describe_treasure(quest.reward_left(party)) or "Taken" * bool(quest.reward),
        "Boxes": f"{boxes} of {len(quest.boxes)} left" * (boxes < len(quest.boxes)),
    }
    values = split_columns(area, 12)[1]
    for name, value in details.items():
        if value and values.height > 0:
            canvas.text(area.x, values.y, name, styles.MUTED)
            values = draw_wrapped(canvas, values, value, styles.TEXT)
    return values.y - area.y


def draw_quest_preview(canvas: Canvas, area: Rect, quest: Quest, appearance: Appearance) -> None:
    dots = {placed.cell: minimap.FOE for placed in quest.enemies if not quest.comes_later(placed)}
    if area.height > 2 and not isinstance(canvas, Outline):
        minimap.Minimap(quest, area).draw(canvas, appearance, dots | {quest.portal: minimap.PORTAL})
