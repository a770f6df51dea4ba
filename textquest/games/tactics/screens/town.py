"""The town, where a party gets ready. It lies under the field, and keeps the game as it closes."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from textquest.canvas.canvas import Canvas
from textquest.core.geometry import Rect
from textquest.games.tactics.auto_outfit import outfit_commands
from textquest.games.tactics.rules.game import Battle
from textquest.games.tactics.rules.party import Hero
from textquest.games.tactics.screens.adventure_progress import OUTMATCHED, shortfall, standing
from textquest.games.tactics.screens.battle import BattleScene
from textquest.games.tactics.screens.descriptions import briefing, title_of
from textquest.games.tactics.screens.dialogs import CANCEL, Popup
from textquest.games.tactics.screens.heroes import HeroesScene
from textquest.games.tactics.screens.quest_list import change_quest, draw_facts, draw_preview
from textquest.games.tactics.screens.save_as import save_game, save_party
from textquest.games.tactics.screens.session import Campaign
from textquest.games.tactics.screens.shop import SHOPS, ShopScene
from textquest.games.tactics.screens.story import FACE_ROWS, Tale, draw_faces
from textquest.games.tactics.screens.tabbed_screen import Room
from textquest.games.tactics.screens.town_session import Errands, draw_purse
from textquest.input.events import Input, Mouse
from textquest.ui import styles
from textquest.ui.buttons import Press
from textquest.ui.decorations import draw_panel
from textquest.ui.list_picker import ListRow
from textquest.ui.menu import Item
from textquest.ui.menu_input import is_click, menu_action
from textquest.ui.panels import below, draw_wrapped, split_columns
from textquest.ui.shell import Shell

SHOP_NOTES = (
    "Blades, whips, spears and bows.",
    "Helmets, body armour and shields.",
    "Potions, rings, bands and stones.",
    "Scrolls, which are never used up.",
)


class TownScene(Room):
    follows_pointer = True

    def __init__(self, shell: Shell, campaign: Campaign) -> None:
        super().__init__(shell)
        self._campaign = campaign
        self._errands = Errands(campaign)

    def close(self) -> None:
        self._campaign.close()

    def back(self) -> None:
        self._campaign.leave()

    def take_the_field(self, battle: Battle) -> None:
        self._errands, self.picker.index = Errands(self._campaign), 0
        log = self._campaign.progress.log
        self.shell.push(BattleScene(self.shell, self._campaign, battle, log))

    def shortcuts(self) -> dict[str, tuple[str, Press]]:
        return {"outfit": ("outfit the party", self._outfit), **self._errands.undoing()}

    def rows(self) -> Sequence[ListRow]:
        return [ListRow(item.label, item.choose) for item in self._items()]

    def handle(self, event: Input) -> None:
        if not (
            isinstance(event, Mouse) and menu_action(event) == "back"
        ):  # No stray click leaves.
            super().handle(event)

    def browse(self, event: Input) -> None:
        if isinstance(event, Mouse) and is_click(event):  # One click is enough here.
            self.picker.handle(event._replace(kind="move"))
        self.picker.handle(event)

    def draw_room(self, canvas: Canvas, room: Rect) -> None:
        progress, appearance = self._campaign.progress, self.shell.appearance
        draw_purse(canvas, room, self._errands, f"{progress.party.name} is in town.")
        for number, face in enumerate(
            draw_faces(canvas, below(room, 1), progress.party, appearance)
        ):
            self.hotspots.add(face, partial(self._visit_heroes, number))
        left, right = split_columns(below(room, FACE_ROWS + 1), 27)
        self.picker.draw(canvas, draw_panel(canvas, left, "Town").inset(0, 1), self.on_top)
        title = title_of(progress.level, progress.quest)
        inside = draw_panel(canvas, right, f"Next: {title}").inset(1, 1)
        card = inside._replace(height=inside.height - 3)
        used = draw_facts(canvas, card, progress.quest, standing(progress.level, progress.won))
        draw_preview(canvas, below(card, used + 1), progress.quest, appearance)
        draw_wrapped(
            canvas,
            below(inside, inside.height - 2),
            self._items()[self.picker.index].note,
            styles.VALUE,
        )

    def _items(self) -> list[Item]:
        shell, errands = self.shell, self._errands
        shops = (
            Item(name, partial(self._visit_shop, tab), note=note)
            for tab, (name, note) in enumerate(zip(SHOPS.values(), SHOP_NOTES, strict=True))
        )
        return [
            Item(
                "Outfit the party",
                self._outfit,
                note="Spend the gold sensibly in one step. You see the list first.",
            ),
            *shops,
            Item(
                "Stats and inventory",
                self._visit_heroes,
                note="See each hero, and equip, give or discard things.",
            ),
            Item("Play the quest", self._play, note="Through the portal, to the field."),
            Item(
                "Change quest",
                partial(change_quest, self._campaign),
                note="Any quest can be played, and played again.",
            ),
            Item(
                "Save the party",
                lambda: save_party(shell, errands.party),
                note="Keep it, as it is now, for any new game.",
            ),
            Item(
                "Save game",
                lambda: save_game(shell, self._campaign.frozen()),
                note="The game saves itself. This keeps a copy under a name.",
            ),
        ]

    def _visit_shop(self, tab: int) -> None:
        self.shell.push(ShopScene(self.shell, self._errands, tab))

    def _visit_heroes(self, number: int = 0) -> None:
        self.shell.push(HeroesScene(self.shell, self._errands, number))

    def _outfit(self) -> None:
        shell, errands, trial = self.shell, self._errands, self._errands.town
        commands = outfit_commands(errands.town)
        for command in commands:
            trial.step(command)
        if trial.party == errands.party:
            shell.push(
                Popup(shell, "Outfit the party", "The party's gold would buy nothing better.")
            )
            return

        def buy() -> None:
            errands.run("The party is outfitted.", *commands)
            self.picker.index = [row.choose for row in self.rows()].index(self._play)

        pairs = zip(errands.party.heroes, trial.party.heroes, strict=True)
        lines = [line for before, after in pairs if (line := _difference(before, after))]
        text = "\n".join([*lines, "", f"That leaves {trial.party.gold:,} gold."])
        shell.push(
            Popup(shell, "Outfit the party", text, Item("Buy it all", buy), CANCEL, width=76)
        )

    def _play(self) -> None:
        shell, party = self.shell, self._errands.party
        go = Item("Go as we are", self._tell_story)
        if text := shortfall(self._campaign.progress.level, party, OUTMATCHED):
            change = Item("Change quest", partial(change_quest, self._campaign))
            shell.push(Popup(shell, "Outmatched?", text, change, go, CANCEL))
        elif not any(hero.things for hero in party.heroes) and outfit_commands(self._errands.town):
            text = f"Nobody has so much as a dagger, and there is {party.gold:,} gold to spend."
            shop = Item("Outfit the party", self._outfit)
            shell.push(Popup(shell, "Empty-handed?", text, shop, go, CANCEL))
        else:
            self._tell_story()

    def _tell_story(self) -> None:
        level, quest, party, *_ = self._campaign.progress
        go = Item("Set out", lambda: self.take_the_field(self._campaign.set_out()))
        self.shell.push(Tale(self.shell, title_of(level, quest), briefing(quest), party, go))


def _difference(before: Hero, after: Hero) -> str:
    had, has = Counter(before.things), Counter(after.things)
    gains = has - had or Counter(after.worn) - Counter(before.worn)
    parts = [
        f"{verb} {', '.join(thing.name for thing in things.elements())}"
        for verb, things in (("gets", gains), ("parts with", had - has))
        if things
    ]
    return f"{before.name} {'; '.join(parts)}." if parts else ""
