"""The quest editor's form for an ally."""

from functools import partial
from typing import Any

from attrs import evolve

from textquest.canvas.canvas import Canvas
from textquest.core.geometry import Point, Rect
from textquest.editor.editor_scene import EditorScene, EditRefused
from textquest.games.tactics.editor import party_edits
from textquest.games.tactics.editor.number_fields import hero_stat_rows
from textquest.games.tactics.editor.object_forms import ObjectForm
from textquest.games.tactics.editor.picture_picker import picture_row
from textquest.games.tactics.editor.preview_lists import ask_hero, ask_item
from textquest.games.tactics.editor.preview_panes import PANE_SIZE, draw_side_pane
from textquest.games.tactics.files.quest_document import QuestDocument
from textquest.games.tactics.rules.items import SLOTS, Item
from textquest.games.tactics.rules.party import Hero
from textquest.games.tactics.rules.quest import Ally
from textquest.ui import form_fields
from textquest.ui.forms import FormRow, ask_choice

PRESET_NOTE = "An ally takes the player's orders in this quest only."
VITAL_NOTE = "If a vital ally falls, the quest is lost. One who must be brought is always vital."
THINGS_NOTE = "An ally wears what can be worn, and keeps it all."


class AllyForm(ObjectForm):
    def __init__(self, editor: EditorScene[QuestDocument], cell: Point) -> None:
        super().__init__(
            editor, cell, "Ally", width=50, aside=self._draw_aside, aside_size=PANE_SIZE
        )

    @property
    def ally(self) -> Ally:
        ally = self.obj
        assert isinstance(ally, Ally)
        return ally

    def build_rows(self) -> list[FormRow]:
        shell, ally, hero = self.shell, self.ally, self.ally.hero
        others = [other.hero for other in self.quest.allies]
        faces = party_edits.pictures_for("", "hero", "enemy", "token")
        things = ", ".join(item.name for item in hero.items) or form_fields.UNSET
        return [
            FormRow(
                "Preset…",
                partial(ask_hero, shell, others, self._take_preset, self.quest.content),
                note=PRESET_NOTE,
            ),
            form_fields.text(
                shell, "Name", hero.name, lambda new: self._set("name", new or hero.name)
            ),
            picture_row(shell, hero.picture, partial(self._set, "picture"), faces),
            *hero_stat_rows(shell, hero, self._set_stat),
            FormRow("Things", self._ask_things, things, THINGS_NOTE),
            form_fields.toggle(
                "Vital",
                self.quest.is_vital(ally),
                lambda new: self.put(ally._replace(vital=new)),
                VITAL_NOTE,
            ),
        ]

    def _take_preset(self, preset: Hero | None) -> None:
        old = self.ally.hero
        self._put_hero(evolve(preset or party_edits.NEW_HERO, worn=old.worn, pack=old.pack))

    def _set_stat(self, stat: str, value: int) -> None:
        self._set("stats", self.ally.hero.stats._replace(**{stat: value}))

    def _ask_things(self) -> None:
        hero = self.ally.hero
        rows = [
            FormRow(
                "Add a thing…",
                partial(ask_item, self.shell, self._add_item, None, self.quest.content),
            )
        ]
        rows += (
            FormRow(f"Take away {item.name}", partial(self._put_hero, hero.without_item(item)))
            for item in hero.items
        )
        ask_choice(self.shell, "Things", rows)

    def _add_item(self, item: Item | None) -> None:
        hero = self.ally.hero
        if item and not hero.has_room:
            self.shell.notify(f"{hero.name} can carry no more.")
        elif item:
            two_handed = item.kind == "shield" and any(worn.hands == 2 for worn in hero.worn)
            wears = item.kind in SLOTS and not two_handed
            self._put_hero(hero.as_if_wearing(item) if wears else hero.with_item(item))

    def _set(self, key: str, value: Any) -> None:
        self._put_hero(evolve(self.ally.hero, **{key: value}))

    def _put_hero(self, hero: Hero) -> None:
        try:
            self.put(self.ally._replace(hero=hero))
        except EditRefused as reason:
            self.shell.notify(str(reason))

    def _draw_aside(self, canvas: Canvas, area: Rect) -> None:
        draw_side_pane(canvas, area, self.ally.hero, self.shell.appearance)
