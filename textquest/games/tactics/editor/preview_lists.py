"""Lists for choosing a background, hero, enemy or thing, with a preview of the selected one."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

from textquest.canvas.canvas import Canvas
from textquest.core.game import Content
from textquest.core.geometry import Rect
from textquest.games.tactics import table_loader
from textquest.games.tactics.editor.preview_panes import draw_hero_or_enemy, draw_item
from textquest.games.tactics.editor.quest_edits import new_quest
from textquest.games.tactics.places import GROUPS, VERSIONS, Place, place_ids, read_place
from textquest.games.tactics.rules.items import SHOPS, Item
from textquest.games.tactics.rules.party import GENDERS, Hero
from textquest.games.tactics.rules.quest import Enemy, Quest
from textquest.games.tactics.screens.quest_list import draw_quest_preview
from textquest.games.tactics.screens.tabbed_screen import TabbedScreen
from textquest.ui import styles
from textquest.ui.decorations import draw_panel
from textquest.ui.list_picker import ListRow
from textquest.ui.panels import draw_wrapped, split_columns
from textquest.ui.shell import Shell

LIST_WIDTH = 36
SHOP_TABS = {"weapon": "Weapons", "armour": "Armour", "item": "Items", "magic": "Scrolls"}
CUSTOM_HERO = "A hero of your own: a name, a race, a class, a picture, and 400 points to share."


class PreviewItem(NamedTuple):
    name: str
    value: str
    draw: Callable[[Canvas, Rect], object]
    take: Callable[[], object]


class PreviewList(TabbedScreen):
    """A list beside a preview, which opens at the item named `at` and closes on a choice."""

    def __init__(
        self, shell: Shell, title: str, pages: Mapping[str, Sequence[PreviewItem]], at: str = ""
    ) -> None:
        super().__init__(shell)
        self._title, self._pages = title, pages
        found = (
            (tab, index)
            for tab, page in enumerate(pages.values())
            for index, shown in enumerate(page)
            if shown.name == at
        )
        self.tab, self.picker.index = next(found, (0, 0))

    def help(self) -> str:
        return ""  # The shell then shows the help of the editor below, if there is one.

    def tabs(self) -> Sequence[str]:
        return list(self._pages) if len(self._pages) > 1 else ()

    def select_tab(self, tab: int) -> None:
        """Show another tab, keeping the selected item if that tab also has it."""
        name = self._page()[self.picker.index].name
        self.tab = tab
        self.picker.index = next((at for at, e in enumerate(self._page()) if e.name == name), 0)

    def rows(self) -> Sequence[ListRow]:
        return [ListRow(e.name, partial(self._choose, e), e.value) for e in self._page()]

    def draw_content(self, canvas: Canvas, room: Rect) -> None:
        left, right = split_columns(room, LIST_WIDTH)
        self.picker.draw(canvas, draw_panel(canvas, left, self._title).inset(-1, 0), self.on_top)
        item = self._page()[self.picker.index]
        item.draw(canvas, draw_panel(canvas, right, item.name).inset(0, 1))

    def _page(self) -> Sequence[PreviewItem]:
        return list(self._pages.values())[self.tab]

    def _choose(self, item: PreviewItem) -> None:
        self.shell.pop()
        item.take()


@cache
def places() -> list[Place]:
    return sorted(map(read_place, place_ids()), key=lambda place: GROUPS.index(place.group))


def preset_enemies(content: Content | None) -> list[Enemy]:
    """Return the preset enemies from weakest to strongest, judged by the gold they drop."""
    return sorted(table_loader.enemies(content=content).values(), key=lambda enemy: enemy.gold)


def ask_background(shell: Shell, take: Callable[[Quest], object]) -> None:
    def item(place: Place, dense: bool) -> PreviewItem:
        quest = cache(partial(new_quest, place.id, dense))
        return PreviewItem(
            place.name,
            place.group,
            lambda canvas, area: draw_quest_preview(canvas, area, quest(), shell.appearance),
            lambda: take(quest()),
        )

    pages = {v.capitalize(): [item(place, v == "dense") for place in places()] for v in VERSIONS}
    shell.push(PreviewList(shell, "Pick a background", pages, "Forest"))


def ask_enemy(
    shell: Shell, take: Callable[[Enemy], object], at: str, content: Content | None
) -> None:
    page = [
        _unit_item(shell, e, f"{e.combat.hp} HP", partial(take, e)) for e in preset_enemies(content)
    ]
    shell.push(PreviewList(shell, "Pick an enemy", {"": page}, at))


def ask_hero(
    shell: Shell,
    party: Sequence[Hero],
    take: Callable[[Hero | None], object],
    content: Content | None,
) -> None:
    """Ask for a preset hero and pass it to `take`, or pass None if a custom hero is chosen."""
    custom = _text_item("Custom hero…", CUSTOM_HERO, partial(take, None))
    pages = {gender.capitalize(): [custom] for gender in GENDERS}
    presets = table_loader.heroes(content=content).values()
    for hero in presets:
        item = _unit_item(shell, hero, f"{hero.race} {hero.hero_class}", partial(take, hero))
        pages[hero.gender.capitalize()].append(item)
    taken = {hero.name for hero in party}
    first = next(hero.name for hero in presets if hero.name not in taken)
    shell.push(PreviewList(shell, "Pick a hero" if party else "Pick the first hero", pages, first))


def ask_item(
    shell: Shell, take: Callable[[Item | None], object], old: Item | None, content: Content | None
) -> None:
    nothing = _text_item("Nothing", "Only the gold, if there is any.", partial(take, None))
    items = sorted(table_loader.items(content=content).values(), key=lambda item: item.price)
    pages = {
        SHOP_TABS[shop]: [nothing]
        + [
            PreviewItem(t.name, f"{t.price:,}", partial(draw_item, item=t), partial(take, t))
            for t in items
            if t.kind in kinds
        ]
        for shop, kinds in SHOPS.items()
    }
    shell.push(PreviewList(shell, "Pick a thing", pages, old.name if old else ""))


def _unit_item(
    shell: Shell, who: Hero | Enemy, value: str, take: Callable[[], object]
) -> PreviewItem:
    draw = partial(draw_hero_or_enemy, who=who, appearance=shell.appearance)
    return PreviewItem(who.name, value, draw, take)


def _text_item(name: str, text: str, take: Callable[[], object]) -> PreviewItem:
    return PreviewItem(name, "", partial(draw_wrapped, text=text, style=styles.TEXT), take)
