"""The town's inn, where heroes are hired and dismissed."""

from collections.abc import Sequence
from functools import partial

from textquest.canvas.canvas import Canvas
from textquest.core.geometry import Rect
from textquest.games.tactics.auto_hire import best_recruits
from textquest.games.tactics.pictures import PORTRAIT_HEIGHT
from textquest.games.tactics.rules.battlefield import HeroUnit
from textquest.games.tactics.rules.items import id_of
from textquest.games.tactics.rules.party import MAX_HEROES, Hero
from textquest.games.tactics.rules.town import HIRING_FEE
from textquest.games.tactics.screens import unit_details
from textquest.games.tactics.screens.dialogs import CANCEL, show_popup
from textquest.games.tactics.screens.tabbed_screen import TabbedScreen
from textquest.games.tactics.screens.town_session import TownSession, draw_status_bar
from textquest.ui import styles
from textquest.ui.buttons import Press
from textquest.ui.decorations import draw_panel
from textquest.ui.list_picker import ListRow
from textquest.ui.menu import Item
from textquest.ui.panels import below, draw_wrapped, split_columns
from textquest.ui.shell import Shell

TABS = {
    "Hire": f"A hero joins for good for {HIRING_FEE} gold, and brings nothing. "
    "Those that the party most needs are listed first.",
    "Dismiss": "A hero who is dismissed leaves for good, and the hero's things are sold.",
}


class InnScene(TabbedScreen):
    follows_pointer = False

    def __init__(self, shell: Shell, town_session: TownSession) -> None:
        super().__init__(shell)
        self._town_session = town_session
        town_session.message = ""

    def tabs(self) -> Sequence[str]:
        return list(TABS)

    def shortcuts(self) -> dict[str, tuple[str, Press]]:
        return self._town_session.undo_shortcut()

    def rows(self) -> Sequence[ListRow]:
        party = self._town_session.party
        barred = not self.tab and (party.gold < HIRING_FEE or len(party.heroes) == MAX_HEROES)
        return [
            ListRow(
                hero.name,
                partial(self._ask_to_dismiss, number) if self.tab else partial(self._hire, hero),
                f"{hero.race} {hero.hero_class}",
                bool(self._town_session.why_not_commanded(number)) if self.tab else barred,
            )
            for number, hero in enumerate(self._heroes())
        ]

    def draw_content(self, canvas: Canvas, room: Rect) -> None:
        party, room = self._town_session.party, room.centred(80, min(room.height, 23))
        action = list(TABS)[self.tab]
        draw_status_bar(canvas, room, self._town_session, f"Pick a hero to {action.lower()}.")
        top = below(room, 1)._replace(height=PORTRAIT_HEIGHT + 2)
        left, right = split_columns(below(room, top.height + 1), 40)
        listed = draw_panel(canvas, left, "Dismiss whom?" if self.tab else "For hire")
        self.picker.draw(canvas, listed, self.on_top)
        unit = HeroUnit.of(0, self._heroes()[self.picker.index], (0, 0))
        inside = draw_panel(canvas, top, unit_details.unit_heading(unit), details=True)
        unit_details.draw_unit_stats(canvas, inside.x + 4, inside.y, unit, self.shell.appearance)
        rest = draw_panel(canvas, right, f"The party: {len(party.heroes)} of {MAX_HEROES}")
        rest = draw_wrapped(canvas, rest, ", ".join(h.name for h in party.heroes), styles.TEXT)
        draw_wrapped(canvas, below(rest, 1), TABS[action], styles.MUTED)

    def _heroes(self) -> Sequence[Hero]:
        town = self._town_session.town
        return town.party.heroes if self.tab else [town.recruits[n] for n in best_recruits(town)]

    def _hire(self, hero: Hero) -> None:
        if self._town_session.run(f"{hero.name} joins the party.", f"hire {id_of(hero.name)}"):
            self.picker.index = 0

    def _ask_to_dismiss(self, number: int) -> None:
        hero = self._town_session.party.heroes[number]
        gold = sum(item.resale for item in hero.items)
        text = f"{hero.name}'s things will be sold for {gold:,} gold." * bool(hero.items)
        dismiss = partial(self._town_session.run, f"{hero.name} leaves.", f"dismiss {number}")
        show_popup(self.shell, f"Dismiss {hero.name}?", text, Item("Dismiss", dismiss), CANCEL)
