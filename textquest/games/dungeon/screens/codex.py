"""The codex, which fills with the relics, flasks, elites and elements that the player has found."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import style
from textquest.canvas.text_width import wrap
from textquest.core.geometry import Rect
from textquest.core.text import counted
from textquest.games.dungeon import run_records
from textquest.games.dungeon.player_records import BESTIARY_FILE, MET, BestiaryFacts
from textquest.games.dungeon.rules.tables import HeroKind, Tables
from textquest.games.dungeon.rules.traits import FIRE, FROST, GAS, LIGHTNING, OIL, WATER
from textquest.games.dungeon.run_records import ELEMENT, ELITE, FOUND
from textquest.games.dungeon.screens import palette
from textquest.games.dungeon.screens.bestiary import BestiaryScene
from textquest.games.dungeon.screens.element_sprites import TRAILS
from textquest.games.dungeon.screens.palette import Sprite
from textquest.games.dungeon.screens.story import CAVE
from textquest.games.dungeon.table_loader import load_tables
from textquest.play.session import load_records
from textquest.ui import styles
from textquest.ui.dialog import MenuScene
from textquest.ui.list_with_details import UNKNOWN_NAME, ListWithDetails
from textquest.ui.menu import Item
from textquest.ui.shell import Shell

NOT_FOUND = "You have not found this one yet."
# An entry opens once the player has seen each of its elements.
ELEMENT_NOTES = {
    (FIRE,): "Whoever stands in it catches fire, and burns for a while. It lights kegs.",
    (WATER,): "Whoever wades in it is wet for a while.",
    (FROST,): "It chills, which slows. A second touch freezes, and a blow then does double.",
    (LIGHTNING,): "It strikes at once, and no creature can dodge it.",
    (GAS,): "It poisons whoever is in it, even those that fly.",
    (OIL,): "Whoever wades in it is oiled. Oiled creatures are slow.",
    (FIRE, OIL): "Fire runs along oil, and lasts. The oiled burn twice as hard.",
    (FIRE, GAS): "One flame explodes the whole cloud.",
    (FIRE, WATER): "Water puts fire out. Fire only dries the wet.",
    (FIRE, FROST): "Fire melts ice, and thaws the frozen. Frost puts fire out.",
    (LIGHTNING, WATER): "Lightning runs through water to all who wade in it. It does double to "
    "the wet, and stuns wet creatures.",
    (LIGHTNING, OIL): "Lightning sets oil alight.",
    (LIGHTNING, GAS): "Lightning explodes gas.",
    (FROST, WATER): "The wet freeze at the first touch. Deep water becomes a bridge of ice.",
    (WATER, OIL): "Water washes oil off. Oil floats on shallows, and burns there.",
    (WATER, GAS): "A splash of water clears gas.",
}


class Entry(NamedTuple):
    name: str
    sprites: tuple[Sprite, ...]
    about: str
    found: bool
    hint: str = NOT_FOUND  # This is shown until the entry is found.


class CodexMenu(MenuScene):
    title = "Codex"
    width = 44
    sky = CAVE

    def __init__(self, shell: Shell, learnt: BestiaryFacts | None = None) -> None:
        """Show the `learnt` facts of a run in progress, or else the facts that are saved."""
        super().__init__(shell)
        facts = load_records(shell, BESTIARY_FILE) if learnt is None else learnt
        tables = load_tables()
        self._items = [
            Item(name, partial(self._open, name, entries), _share([e.found for e in entries]))
            for name, entries in _sections(facts, tables).items()
        ]
        met = _share([(name, MET) in facts for name in tables.creatures])
        bestiary = partial(BestiaryScene, shell, facts, endless=True)
        self._items.insert(2, Item("Creatures", lambda: shell.push(bestiary()), met))

    def items(self) -> Sequence[Item]:
        return self._items

    def _open(self, name: str, entries: list[Entry]) -> None:
        self.shell.push(CodexSection(self.shell, name, entries))


class CodexSection(ListWithDetails):
    list_width = 25
    min_height = 14

    def __init__(self, shell: Shell, name: str, entries: list[Entry]) -> None:
        super().__init__(shell)
        self.title = f"{name}: {_share([entry.found for entry in entries])}"
        self._entries = sorted(entries, key=lambda entry: not entry.found)

    def items(self) -> Sequence[Item]:
        return [Item(entry.name if entry.found else UNKNOWN_NAME) for entry in self._entries]

    def draw_details(self, canvas: Canvas, page: Rect) -> None:
        name, sprites, about, found, hint = self._entries[self.menu.index]
        if found:
            x = page.x
            for glyphs, fg, bg in sprites:
                shown = palette.glyphs_for(glyphs, self.shell.appearance)
                x = canvas.text(x, page.y, shown, style(fg, bg or palette.DARK, bold=True)) + 1
            canvas.text(x, page.y, name, styles.TITLE)
        for y, line in enumerate(wrap(about if found else hint, page.width), page.y + 2):
            canvas.text(page.x, y, line, styles.TEXT if found else styles.MUTED)


def hero_description(hero: HeroKind) -> str:
    supplies = [counted(hero.bombs, "bomb")] * bool(hero.bombs)
    start = ", ".join([counted(hero.hearts, "heart"), *hero.gear, *supplies])
    return f"{hero.name}: {hero.about}\nStarts with {start}."


def _sections(facts: BestiaryFacts, tables: Tables) -> dict[str, list[Entry]]:
    earned = run_records.earned_heroes(facts, tables)
    heroes_gear = {item for hero in tables.heroes.values() for item in hero.gear}
    return {
        "Relics": [
            Entry(name, (palette.sprite_of(name, tables),), relic.about, (name, FOUND) in facts)
            for name, relic in sorted(tables.relics.items())
            if relic.depth or name in heroes_gear  # The others are only in the campaign.
        ],
        "Flasks": [
            Entry(name, (palette.flask_sprite(name),), flask.about, (name, FOUND) in facts)
            for name, flask in sorted(tables.consumables.items())
        ],
        "Elites": [
            Entry(name, (palette.ELITE,), elite.about, (name, ELITE) in facts)
            for name, elite in tables.elites.items()
        ],
        "Elements": [
            Entry(
                " and ".join(names).capitalize(),
                tuple(TRAILS[name] for name in names),
                about,
                all((name, ELEMENT) in facts for name in names),
            )
            for names, about in ELEMENT_NOTES.items()
        ],
        "Heroes": [_hero_entry(hero, facts, hero in earned) for hero in tables.heroes.values()],
    }


def _hero_entry(hero: HeroKind, facts: BestiaryFacts, earned: bool) -> Entry:
    tier = run_records.best_tier_won(facts, hero.name)
    record = "No win yet." if tier < 0 else f"Has won at tier {tier}."
    about = hero_description(hero).removeprefix(f"{hero.name}: ").replace("\n", "\n\n")
    hint = f"Reach depth {hero.unlock_depth} to earn this hero."
    sprite = Sprite("@→", palette.DARK, palette.HERO)
    return Entry(hero.name, (sprite,), f"{about}\n\n{record}", earned, hint)


def _share(found: list[bool]) -> str:
    return f"{sum(found)} of {len(found)}"
