"""Quest Creator's main menu."""

from collections.abc import Sequence
from functools import partial

from textquest.canvas.canvas import Canvas
from textquest.canvas.colour import from_256
from textquest.core.game import Content
from textquest.core.geometry import Rect
from textquest.games import look_up_password
from textquest.games.tactics.files import quests
from textquest.games.tactics.files.parties import moved_to, pack_party
from textquest.games.tactics.files.snapshot import Progress, progress_data
from textquest.games.tactics.kit import KIT
from textquest.games.tactics.rules.game import Battle
from textquest.games.tactics.rules.party import Party
from textquest.games.tactics.rules.quest import Quest
from textquest.games.tactics.screens.help import help_text
from textquest.games.tactics.screens.information_menu import InformationMenu
from textquest.games.tactics.screens.palette import DAWN
from textquest.games.tactics.screens.party_list import PartyList
from textquest.games.tactics.screens.quest_list import QuestList
from textquest.games.tactics.screens.saved_games import SavedGameList
from textquest.games.tactics.screens.story import StoryDialog
from textquest.play.frontend import Frontend
from textquest.play.title_menu import TitleMenu
from textquest.store.slots import claim_slot_for
from textquest.ui import logo
from textquest.ui.decorations import draw_hints
from textquest.ui.menu import Item
from textquest.ui.settings_screen import SettingsScene

WORDS = {
    "QUEST": tuple(map(from_256, (230, 229, 228, 221, 220, 214, 208, 208))),
    "CREATOR": tuple(map(from_256, (231, 195, 159, 152, 116, 110, 74, 74))),
}
NOTES = {
    "Continue": "The game that you played last.",
    "New game": "Pick a party, and a quest from any of the adventures.",
    "Load a game": "Any of your saved games.",
    "Password": "Go on at a quest, with your party's worth to spend again.",
    "Packs": "Whole adventures by other players, and your own.",
    "Make a party": "Up to six heroes, ready-made or your own.",
    "Make or edit a quest": "Your own map, enemies, treasure and story.",
    "Settings": "Keys, themes, speed and sound.",
    "Information": "How to play, and credits.",
}


class TacticsTitle(TitleMenu[Frontend[Battle]]):
    logo_text = " ".join(WORDS)
    sky = DAWN
    width = 68
    _cramped = False  # The notes are left out if the screen is too short for them.

    def help(self) -> str:
        return help_text(self.shell)

    def items(self) -> Sequence[Item]:
        shell = self.shell
        editors = [
            Item("Make a party", partial(self._edit, "party")),
            Item("Make or edit a quest", partial(self._edit, "quest")),
        ]
        notes = NOTES | ({"New game": "Begin at the first quest."} if self.pack else {})
        items = [
            *self.continue_items(),
            Item("New game", self.reporting_faults(self._ask_party)),
            Item("Load a game", lambda: shell.push(SavedGameList(shell, self.load, self._start))),
            self.password_item(look_up_password),
            *self.pack_items(),
            *([] if self.pack else editors),
            Item("Settings", lambda: shell.push(SettingsScene(shell, {KIT.name: "Quest Creator"}))),
            Item("Information", lambda: shell.push(InformationMenu(shell))),
            Item("Leave", self.back),
        ]
        return items if self._cramped else [i._replace(note=notes.get(i.label, "")) for i in items]

    def draw(self, canvas: Canvas) -> None:
        """Draw the menu under the game's name, which takes two lines."""
        appearance, self._cramped = self.shell.appearance, False
        stride = logo.HEIGHT + (1 if appearance.unicode else 2)
        heading = stride + logo.HEIGHT + 1
        # On a short screen the box's padding goes first, then the top margin, and then the notes.
        excess = heading + self.box_height() - canvas.height
        self._cramped = excess > 1
        margin = 0 if heading + self.box_height() > canvas.height else 1
        box = min(self.box_height(), canvas.height - heading - margin - 1)
        top = max((canvas.height - heading - box) * 2 // 5, margin)
        self.draw_behind(canvas)
        for line, (word, colours) in enumerate(WORDS.items()):
            logo.draw_logo(canvas, top + line * stride, word, colours, appearance)
        self.draw_box(canvas, Rect(0, top + heading, canvas.width, box))
        draw_hints(canvas, self.hints())

    def continue_or_begin(self) -> None:
        """Go on with the pack's unfinished game, or else begin one and offer to set out."""
        from textquest.games.tactics.screens.town import TownScene

        if self._latest:
            self.load(self._latest[0])
            return
        self._ask_party()
        if isinstance(town := self.shell.stack[-1], TownScene):
            town.offer_quest()

    def _edit(self, noun: str) -> None:
        editors = {editor.noun: editor for editor in self.frontend.editors()}
        editors[noun].open_menu(self.shell)

    def _ask_party(self) -> None:
        if not self.pack:
            self.shell.push(PartyList(self.shell, self._ask_quest))
            return
        level, party = self.pack.first_level, pack_party(self.content)
        start = partial(self._start_pack, level, quests.campaign_quest(level, content=self.content))
        if party:
            start(party)
        else:
            self.shell.push(PartyList(self.shell, lambda chosen: start(chosen, closing=True)))

    def _ask_quest(self, party: Party) -> None:
        self.shell.push(QuestList(self.shell, partial(self._start_quest, party), party))

    def _start_quest(self, party: Party, level: str, quest: Quest, content: Content | None) -> None:
        self.shell.pop()  # This closes the list of parties.
        self._start(Progress(level, quest, party, content=content))

    def _start_pack(self, level: str, quest: Quest, party: Party, closing: bool = False) -> None:
        if closing:
            self.shell.pop()  # This closes the list of parties.
        party = moved_to(party, self.content)
        start = partial(self._start, Progress(level, quest, party, content=self.content))
        if self.pack and self.pack.story:
            go = Item("Go to town", start)
            self.shell.push(StoryDialog(self.shell, self.pack.title, self.pack.story, party, go))
        else:
            start()

    def _start(self, progress: Progress) -> None:
        # This is imported late, so that the first frame of the title needn't wait for it.
        from textquest.games.tactics.screens.town import open_progress

        self.menu.index = 0
        slot = claim_slot_for(self.shell.folder, KIT.name, progress_data(progress))
        open_progress(self.shell, progress, slot)
