"""One stay in town, in which each change to the party is saved and can be undone."""

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import style
from textquest.canvas.text_width import clip
from textquest.core.errors import IllegalAction
from textquest.core.geometry import Rect
from textquest.core.text import sentence
from textquest.games.tactics import table_loader
from textquest.games.tactics.auto_outfit import outfit_commands
from textquest.games.tactics.rules.party import Party
from textquest.games.tactics.rules.town import Town
from textquest.games.tactics.screens.palette import WHITE
from textquest.games.tactics.screens.session import Campaign
from textquest.ui import styles
from textquest.ui.buttons import Press

MESSAGE_STYLE = style(WHITE, styles.BAR_BACKGROUND, bold=True)


class TownSession:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self.history: list[Party] = []
        self.message = ""  # This tells the result of the last command.

    @property
    def party(self) -> Party:
        return self._campaign.progress.party

    @property
    def town(self) -> Town:
        """A new copy of the town each time, on which commands can be tried."""
        content = self._campaign.progress.content
        recruits = table_loader.heroes(content=content)
        return Town(self.party, table_loader.items(content=content), recruits=recruits)

    @property
    def reminder(self) -> str:
        """A few words that stay beside the party's gold, whatever the message."""
        return ""

    def why_not_commanded(self, hero: int) -> str:
        """Return why the player may not shop for a hero, in words to follow its name, or ""."""
        return ""

    def outfit(self, town: Town) -> list[str]:
        """Return the commands that would outfit the player's heroes in `town`."""
        return outfit_commands(town)

    def run(self, message: str, *commands: str) -> bool:
        town = self.town
        try:
            for command in commands:
                town.step(command)
        except IllegalAction as error:
            self.message = sentence(str(error))
            return False
        self.history.append(self.party)
        self._campaign.shopping.append(commands)
        self._set_party(town.party, message)
        return True

    def undo(self) -> None:
        if self.history:
            self._campaign.shopping.pop()
            self._set_party(self.history.pop(), "Taken back.")

    def undo_shortcut(self) -> dict[str, tuple[str, Press]]:
        return {"undo": ("undo", self.undo)} if self.history else {}

    def _set_party(self, party: Party, message: str) -> None:
        self.message = message
        self._campaign.set_progress(self._campaign.progress._replace(party=party))


def draw_status_bar(canvas: Canvas, area: Rect, town_session: TownSession, usual: str) -> None:
    """Draw a bar along the top of `area`, with the latest message and the party's gold."""
    gold, message = f"{town_session.party.gold:,} gold", town_session.message
    canvas.fill(area._replace(height=1), styles.BAR)
    end = area.right - len(gold) - len(town_session.reminder) - 2
    canvas.text(end, area.y, town_session.reminder, styles.SELECTED)
    text = clip(message or usual, end - area.x - 2)
    canvas.text(area.x + 1, area.y, text, MESSAGE_STYLE if message else styles.BAR_TEXT)
    canvas.text(area.right - len(gold) - 1, area.y, gold, styles.BAR_KEY)
