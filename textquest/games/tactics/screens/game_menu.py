"""The menu that opens during a battle, for saving, leaving and help."""

from collections.abc import Sequence

from textquest.games.tactics.rules.game import Battle
from textquest.games.tactics.screens.bestiary import Bestiary
from textquest.games.tactics.screens.descriptions import briefing, describe_goal, quest_title
from textquest.games.tactics.screens.information_menu import InformationMenu
from textquest.games.tactics.screens.save_as import save_game
from textquest.games.tactics.screens.session import Campaign, TacticsSession
from textquest.games.tactics.screens.story import StoryDialog
from textquest.input.events import Input, Key
from textquest.ui.dialog import MenuScene
from textquest.ui.menu import Item
from textquest.ui.menu_input import menu_action
from textquest.ui.shell import Shell


class GameMenu(MenuScene):
    overlay = True
    width = 48
    pad_back_hint = "resume"

    def __init__(self, shell: Shell, session: TacticsSession, battle: Battle) -> None:
        super().__init__(shell)
        self.title = quest_title(battle.setup.level, battle.field.quest)
        self._session, self._battle = session, battle
        self._password = session.kit.password(battle.setup)
        self.back_hint = "save and leave" if session.is_saved else "leave"

    def text(self) -> str:
        field = self._battle.field
        met = "The goal is met. The portal leads home."
        goal = f"{describe_goal(field)}." if field.phase == "seeking" else met
        return goal + f"\nPassword: {self._password}" * bool(self._password)

    def items(self) -> Sequence[Item]:
        shell, session = self.shell, self._session
        items = [
            Item("Resume", shell.pop),
            Item("Read the story", self._show_story, note="It often tells how to go about it."),
            Item("Information", lambda: shell.push(InformationMenu(shell))),
            Item("Bestiary", self._show_bestiary, note="How each hero fares against each enemy."),
        ]
        if not (isinstance(session, Campaign) and session.is_saved):
            return [*items, Item("Leave", session.leave, note="Practice isn't saved.")]
        note = "Keep a copy under a name."
        save = Item("Save game", lambda: save_game(shell, session.copy_progress()), note=note)
        leave = Item("Save and leave", session.leave, note="The game is kept as it stands.")
        return [items[0], save, *items[1:], leave]

    def handle(self, event: Input) -> None:
        """Leave the game on Esc. Any other way of going back returns to the battle."""
        if menu_action(event) == "back" and isinstance(event, Key) and event.name == "esc":
            self._session.leave()
        else:
            super().handle(event)

    def _show_bestiary(self) -> None:
        self.shell.replace(Bestiary(self.shell, self._battle.field.quest, self._battle.party))

    def _show_story(self) -> None:
        text, party = briefing(self._battle.field.quest), self._battle.party
        back = Item("Back to the field")
        self.shell.replace(StoryDialog(self.shell, self.title, text, party, back))
