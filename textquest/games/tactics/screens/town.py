"""The town screen. It stays open under a battle, and closes the campaign when it is left."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from textquest.canvas.canvas import Canvas
from textquest.core.geometry import Rect
from textquest.games.tactics.auto_hire import hiring_commands, size_wanted
from textquest.games.tactics.files.parties import moved_to
from textquest.games.tactics.files.snapshot import Progress
from textquest.games.tactics.kit import KIT
from textquest.games.tactics.rules.game import Battle
from textquest.games.tactics.rules.party import Hero
from textquest.games.tactics.rules.town import HIRING_FEE
from textquest.games.tactics.screens import adventure_progress, quest_list
from textquest.games.tactics.screens.battle import BattleScene
from textquest.games.tactics.screens.bestiary import Bestiary
from textquest.games.tactics.screens.descriptions import briefing, quest_title
from textquest.games.tactics.screens.dialogs import CANCEL, show_popup
from textquest.games.tactics.screens.hero_inventory import HeroInventory
from textquest.games.tactics.screens.inn import InnScene
from textquest.games.tactics.screens.save_as import save_game, save_party
from textquest.games.tactics.screens.session import Campaign
from textquest.games.tactics.screens.shop import SHOPS, ShopScene
from textquest.games.tactics.screens.story import PORTRAIT_ROWS, StoryDialog, draw_portraits
from textquest.games.tactics.screens.tabbed_screen import TabbedScreen
from textquest.games.tactics.screens.town_session import TownSession, draw_status_bar
from textquest.input.events import Input, Mouse
from textquest.packs.tunes import tune_of
from textquest.store.slots import Slot
from textquest.ui import styles
from textquest.ui.buttons import Press
from textquest.ui.decorations import draw_panel
from textquest.ui.list_picker import ListRow
from textquest.ui.menu import Item
from textquest.ui.menu_input import is_click, menu_action
from textquest.ui.outline import Outline
from textquest.ui.panels import below, draw_wrapped, split_columns
from textquest.ui.shell import Shell

NOTES = {
    "Outfit the party": "Spend the gold sensibly in one step. You see the list first.",
    SHOPS["weapon"]: "Blades, whips, spears and bows.",
    SHOPS["armour"]: "Helmets, body armour and shields.",
    SHOPS["item"]: "Potions, rings, bands and stones.",
    SHOPS["magic"]: "Scrolls, which are never used up.",
    "Hire heroes": f"The inn has heroes who will join for {HIRING_FEE} gold.",
    "Stats and inventory": "See each hero, and equip, give or discard things.",
    "Play the quest": "Through the portal, to the field.",
    "Change quest": "Any quest can be played, and played again. Its treasure pays once.",
    "Save the party": "Keep it, as it is now, for any new game.",
    "Save game": "The game saves itself. This keeps a copy under a name.",
    "Bestiary": "See the enemies ahead, and how each hero would fare against them.",
}


class TownScene(TabbedScreen):
    has_password = True
    notes: Mapping[str, str] = NOTES  # Each row of the menu has its note here.

    def __init__(self, shell: Shell, campaign: Campaign, greeting: str = "") -> None:
        super().__init__(shell)
        self._campaign = campaign
        self._town_session = TownSession(campaign)
        self._town_session.message = greeting

    @property
    def tune(self) -> str:  # type: ignore[override]
        """The tune of the quest ahead."""
        progress = self._campaign.progress
        return tune_of(progress.pack, progress.level)

    def password(self) -> str | None:
        return KIT.password(self._campaign.progress.setup)

    def close(self) -> None:
        self._campaign.close()

    def back(self) -> None:
        self._campaign.leave()

    def open_battle(self, battle: Battle) -> None:
        self._town_session, self.picker.index = TownSession(self._campaign), 0
        log = self._campaign.progress.log
        self.shell.push(BattleScene(self.shell, self._campaign, battle, log))

    def offer_quest(self) -> None:
        size = self._campaign.progress.quest.party_size
        self._offer_hires(size, "Go without hiring", self._check_gear)

    def shortcuts(self) -> dict[str, tuple[str, Press]]:
        return {"outfit": ("outfit the party", self._outfit), **self._town_session.undo_shortcut()}

    def rows(self) -> Sequence[ListRow]:
        shell, campaign = self.shell, self._campaign
        shops = enumerate(SHOPS.values())
        change = ListRow("Change quest", partial(quest_list.change_quest, campaign))
        return [
            ListRow("Outfit the party", self._outfit),
            *(ListRow(name, partial(self._visit_shop, tab)) for tab, name in shops),
            ListRow("Hire heroes", self._visit_inn),
            ListRow("Stats and inventory", self._visit_heroes),
            ListRow("Play the quest", self.offer_quest),
            *([] if campaign.recording else [change]),
            ListRow("Bestiary", self._read_bestiary),
            ListRow(
                "Save the party", lambda: save_party(shell, moved_to(campaign.progress.party, None))
            ),
            ListRow("Save game", lambda: save_game(shell, campaign.copy_progress())),
        ]

    def handle(self, event: Input) -> None:
        # A stray click must not leave the game.
        if not (isinstance(event, Mouse) and menu_action(event) == "back"):
            super().handle(event)

    def handle_list_input(self, event: Input) -> None:
        if isinstance(event, Mouse) and is_click(event):  # One click is enough here.
            self.picker.handle(event._replace(kind="move"))
        self.picker.handle(event)

    def describe_in(self, outline: Outline) -> None:
        super().describe_in(outline)
        outline.choices = [each._replace(note=self.notes[each.label]) for each in outline.choices]
        outline.commands = [each for each in outline.commands if not each.name.startswith("outfit")]

    def draw_content(self, canvas: Canvas, room: Rect) -> None:
        progress, appearance = self._campaign.progress, self.shell.appearance
        draw_status_bar(canvas, room, self._town_session, f"{progress.party.name} is in town.")
        for number, portrait in enumerate(self._draw_heroes(canvas, below(room, 1))):
            self.hotspots.add(portrait, partial(self._visit_heroes, number))
        left, right = split_columns(below(room, PORTRAIT_ROWS + 1), 27)
        menu = draw_panel(canvas, left, "Town")
        self.picker.draw(canvas, menu.inset(0, int(menu.height > len(NOTES) + 1)), self.on_top)
        title = quest_title(progress.level, progress.quest)
        inside = draw_panel(canvas, right, f"Next: {title}").inset(1, 1)
        card = inside._replace(height=inside.height - 3)
        adventure = adventure_progress.describe_progress(progress)
        used = quest_list.draw_quest_details(
            canvas, card, progress.quest, progress.party, adventure
        )
        quest_list.draw_quest_preview(canvas, below(card, used + 1), progress.quest, appearance)
        note = "" if self.shell.in_words else self.notes[self.rows()[self.picker.index].label]
        draw_wrapped(canvas, below(inside, inside.height - 2), note, styles.VALUE)

    def _draw_heroes(self, canvas: Canvas, room: Rect) -> list[Rect]:
        return draw_portraits(canvas, room, self._town_session.party, self.shell.appearance)

    def _visit_shop(self, tab: int) -> None:
        self.shell.push(ShopScene(self.shell, self._town_session, tab))

    def _visit_heroes(self, number: int = 0) -> None:
        self.shell.push(HeroInventory(self.shell, self._town_session, number))

    def _read_bestiary(self) -> None:
        progress = self._campaign.progress
        self.shell.push(Bestiary(self.shell, progress.quest, progress.party))

    def _visit_inn(self) -> None:
        self.shell.push(InnScene(self.shell, self._town_session))

    def _offer_hires(self, size: int, otherwise: str, then: Callable[[], None]) -> None:
        """Offer to hire heroes if the party is short of `size` and can pay, or else call `then`."""
        town = self._town_session.town
        if not (hires := hiring_commands(town, size)):
            then()
            return
        text = _hiring_advice(
            size, self._campaign.progress.quest.party_size, len(town.party.heroes)
        )
        answers = (
            Item(f"Hire {len(hires)} and outfit the party", partial(self._show_outfit, size)),
            Item("Choose at the inn", self._visit_inn),
            Item(otherwise, then),
        )
        show_popup(self.shell, "Short-handed?", text, *answers, CANCEL)

    def _outfit(self) -> None:
        progress = self._campaign.progress
        size = size_wanted(progress.level, progress.quest, progress.content)
        self._offer_hires(size, "Outfit without hiring", self._show_outfit)

    def _show_outfit(self, size: int = 0) -> None:
        """List what it would take to hire up to `size` heroes and outfit them all, and ask."""
        shell, town_session, outfitted = self.shell, self._town_session, self._town_session.town
        for command in (hires := hiring_commands(outfitted, size)):
            outfitted.step(command)
        hired, planned_for = outfitted.party.heroes, town_session.party
        for command in town_session.outfit(outfitted):
            outfitted.step(command)
        if outfitted.party == town_session.party:
            show_popup(shell, "Outfit the party", "The party's gold would buy nothing better.")
            return

        def buy() -> None:
            is_bought = town_session.run("The party is outfitted.", *outfitted.history)
            if not is_bought and town_session.party != planned_for:  # Another player has shopped.
                town_session.message = "The party has changed meanwhile, so this is a new list."
                self._show_outfit(size)
                return
            self.picker.index = [row.label for row in self.rows()].index("Stats and inventory") + 1

        pairs = zip(hired, outfitted.party.heroes, strict=True)
        lines = [line for before, after in pairs if (line := _describe_changes(before, after))]
        if hires:
            names = ", ".join(hero.name for hero in hired[-len(hires) :])
            lines.insert(0, f"Hired for {HIRING_FEE * len(hires):,} gold: {names}.")
        text = "\n".join([*lines, "", f"That leaves {outfitted.party.gold:,} gold."])
        show_popup(shell, "Outfit the party", text, Item("Buy it all", buy), CANCEL, width=76)

    def _check_gear(self) -> None:
        shell, town_session, party = self.shell, self._town_session, self._town_session.party
        own = [hero for n, hero in enumerate(party.heroes) if not town_session.why_not_commanded(n)]
        go = Item("Go as we are", self._show_story)
        if text := adventure_progress.weak_party_advice(
            self._campaign.progress.setup, party, adventure_progress.OUTMATCHED
        ):
            change = Item("Change quest", partial(quest_list.change_quest, self._campaign))
            show_popup(shell, "Outmatched?", text, change, go, CANCEL)
        elif not any(hero.items for hero in own) and town_session.outfit(town_session.town):
            nobody = "Nobody" if len(own) == len(party.heroes) else "No hero of yours"
            text = f"{nobody} has so much as a dagger, and there is {party.gold:,} gold to spend."
            shop = Item("Outfit the party", self._show_outfit)
            show_popup(shell, "Empty-handed?", text, shop, go, CANCEL)
        else:
            self._show_story()

    def _set_out(self) -> None:
        self.open_battle(self._campaign.set_out())

    def _show_story(self) -> None:
        level, quest, party, *_ = self._campaign.progress
        # The town itself shows no password, since spectators may watch it.
        note = f"Password: {password}" if (password := self.password()) else ""
        go = Item("Set out", self._set_out, note=note)
        title = quest_title(level, quest)
        self.shell.push(StoryDialog(self.shell, title, briefing(quest), party, go))


def open_progress(shell: Shell, progress: Progress, slot: Slot, greeting: str = "") -> None:
    """Open a campaign in town, and go on to its battle if one is under way."""
    campaign = Campaign(shell, progress, slot)
    campaign.save()
    shell.push(town := TownScene(shell, campaign, greeting))
    if progress.battle:
        town.open_battle(progress.battle)


def _hiring_advice(wanted: int, suggested: int, heroes: int) -> str:
    """Explain an offer to hire up to `wanted` heroes, before a quest for `suggested`."""
    fee = f"Others will join for {HIRING_FEE} gold each."
    if wanted == suggested:
        return f"This quest is for {wanted} heroes, and the party has {heroes}. {fee}"
    here = f", though this one is for {suggested}" * bool(suggested)
    return (
        f"The quest after this is for {wanted} heroes{here}. The party has {heroes}. {fee}\n\n"
        "If the gold all goes on gear now, there may be too little to hire them then."
    )


def _describe_changes(before: Hero, after: Hero) -> str:
    had, has = Counter(before.items), Counter(after.items)
    gains = has - had or Counter(after.worn) - Counter(before.worn)
    parts = [
        f"{verb} {', '.join(item.name for item in items.elements())}"
        for verb, items in (("gets", gains), ("parts with", had - has))
        if items
    ]
    return f"{before.name} {'; '.join(parts)}." if parts else ""
