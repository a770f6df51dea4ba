"""The quest editor's forms for an enemy, a treasure box and the thing to find."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any

from textquest.canvas.canvas import Canvas
from textquest.core.game import Content
from textquest.core.geometry import Point, Rect
from textquest.editor.editor_scene import EditorScene
from textquest.games.tactics import table_loader
from textquest.games.tactics.editor import enemy_edits, preview_panes, quest_edits
from textquest.games.tactics.editor.number_fields import gold_row, stat_row
from textquest.games.tactics.editor.party_edits import pictures_for
from textquest.games.tactics.editor.picture_picker import picture_row
from textquest.games.tactics.editor.preview_lists import ask_enemy, ask_item
from textquest.games.tactics.editor.preview_panes import PANE_SIZE
from textquest.games.tactics.editor.quest_edits import MapObject
from textquest.games.tactics.files.enemies import ABILITIES
from textquest.games.tactics.files.quest_document import QuestDocument
from textquest.games.tactics.pictures import PORTRAIT_HEIGHT, PORTRAIT_WIDTH
from textquest.games.tactics.rules.party import GENDERS
from textquest.games.tactics.rules.quest import (
    MAX_ENEMY_STAT,
    Box,
    Enemy,
    Placement,
    Quest,
    Treasure,
)
from textquest.games.tactics.screens.descriptions import BEHAVIOURS, describe_needs, describe_spell
from textquest.ui import form_fields
from textquest.ui.forms import Form, FormRow
from textquest.ui.shell import Shell

PRESET_NOTE = "Pick a ready-made enemy. Change anything below to make it your own."
BOSS_NOTE = "Defeating the boss wins the quest, unless the goal is to survive or to bring someone."
TAG_NOTE = "An event can name everything that has the same tag."
ABILITIES_NOTE = "What a hero gets from weapons and armour, and whether it guards treasure."
DUTIES = {
    "guard": "Each box, and the thing to find, is locked until the guard nearest to it falls.",
    "steadfast": "It gives chase when it is wounded, but not when it sees another wounded.",
}
ABILITY_LABELS = {
    "ap_mod": ("AP bonus", "Added to half its Strength, as a weapon's would be."),
    "hit_mod": ("Hit bonus", "Added to its Dexterity, for the chance that a blow lands."),
    "range": ("Range", "1 strikes only next door; more is a bow or a thrown stone."),
    "defense": ("Defense", "Taken off every blow that it suffers."),
    "resist": ("Resist %", "The share of a spell's damage that it shrugs off."),
}


def treasure_rows(
    shell: Shell,
    labels: tuple[str, str],
    treasure: Treasure,
    put: Callable[[Treasure], object],
    content: Content | None,
) -> list[FormRow]:
    gold, item = treasure
    note = "A weapon, armour, an item or a scroll."
    ask = partial(ask_item, shell, lambda new: put(Treasure(gold, new)), item, content)
    return [
        gold_row(shell, labels[0], gold, lambda new: put(Treasure(new, item)), "It may be 0."),
        FormRow(labels[1], ask, item.name if item else form_fields.UNSET, note),
    ]


class ObjectForm(Form):
    """A form for the object on one cell. All changes made while it is open are one undo step."""

    def __init__(
        self, editor: EditorScene[QuestDocument], cell: Point, title: str, **layout: Any
    ) -> None:
        super().__init__(editor.shell, title, self.build_rows, **layout)
        self.editor, self.cell = editor, cell

    @abstractmethod
    def build_rows(self) -> list[FormRow]: ...

    @property
    def quest(self) -> Quest:
        return self.editor.document.quest

    @property
    def obj(self) -> MapObject:
        return quest_edits.objects_by_cell(self.quest)[self.cell]

    def put(self, obj: MapObject) -> None:
        quest = quest_edits.replace(self.quest, self.cell, obj)
        self.editor.change(self.editor.document.with_quest(quest), gesture=self)

    def tag_row(self, obj: Placement | Box) -> FormRow:
        def put(tag: str) -> None:
            self.put(obj._replace(tag=tag))

        return form_fields.text(self.shell, "Tag", obj.tag, put, note=TAG_NOTE)


class BoxForm(ObjectForm):
    def __init__(self, editor: EditorScene[QuestDocument], cell: Point) -> None:
        super().__init__(editor, cell, "Treasure box", width=44)

    def build_rows(self) -> list[FormRow]:
        box = self.obj
        assert isinstance(box, Box)
        rows = treasure_rows(
            self.shell,
            ("Gold", "Thing"),
            box.treasure,
            lambda new: self.put(box._replace(treasure=new)),
            self.quest.content,
        )
        return [*rows, self.tag_row(box)]


class TokenForm(ObjectForm):
    def __init__(self, editor: EditorScene[QuestDocument], cell: Point) -> None:
        pane = PORTRAIT_WIDTH + 4, PORTRAIT_HEIGHT
        super().__init__(editor, cell, "Thing to find", aside=self._draw_aside, aside_size=pane)

    def build_rows(self) -> list[FormRow]:
        goal, faces = self.quest.goal, pictures_for("", "token")

        def rename(name: str) -> None:
            self.put(goal._replace(name=name or goal.name))

        note = f"The goal reads: {self.quest.goal_text}. A hero takes it by stepping on it."
        return [
            form_fields.text(self.shell, "Name", goal.name, rename, note=note),
            picture_row(
                self.shell, goal.picture, lambda new: self.put(goal._replace(picture=new)), faces
            ),
        ]

    def _draw_aside(self, canvas: Canvas, area: Rect) -> None:
        preview_panes.draw_centred_portrait(
            canvas, area, self.quest.goal.picture, self.shell.appearance
        )


class EnemyForm(ObjectForm):
    def __init__(self, editor: EditorScene[QuestDocument], cell: Point) -> None:
        super().__init__(
            editor, cell, "Enemy", width=52, aside=self._draw_aside, aside_size=PANE_SIZE
        )
        self.title = "Boss" if self.placed.boss else "Enemy"

    @property
    def placed(self) -> Placement:
        placed = self.obj
        assert isinstance(placed, Placement)
        return placed

    def build_rows(self) -> list[FormRow]:
        shell, placed, enemy = self.shell, self.placed, self.placed.enemy
        genders = {"": "Not set", **{gender: gender.capitalize() for gender in GENDERS}}
        presets = table_loader.enemies(content=self.quest.content).values()
        kind = enemy.name if enemy in presets else "Custom"
        ask_preset = partial(ask_enemy, shell, self._put_enemy, enemy.name, self.quest.content)
        pictures = enemy_edits.enemy_pictures(enemy.gender)
        abilities = f"Range {enemy.range}, DP {enemy.defense}, Resist {enemy.resist}%"
        return [
            FormRow("Preset", ask_preset, kind, PRESET_NOTE),
            form_fields.text(
                shell, "Name", enemy.name, lambda new: self._set("name", new or enemy.name)
            ),
            form_fields.choice(shell, "Gender", enemy.gender, self._set_gender, genders),
            picture_row(shell, enemy.picture, partial(self._set, "picture"), pictures),
            form_fields.choice(
                shell,
                "Behaviour",
                placed.behaviour,
                lambda behaviour: self.put(placed._replace(behaviour=behaviour)),
                {behaviour: behaviour.capitalize() for behaviour in BEHAVIOURS},
                BEHAVIOURS[placed.behaviour],
            ),
            form_fields.toggle(
                "Boss", placed.boss, lambda boss: self.put(placed._replace(boss=boss)), BOSS_NOTE
            ),
            *(self._stat_row(stat, value) for stat, value in enemy.stats._asdict().items()),
            FormRow("Abilities", self._open_abilities, abilities, ABILITIES_NOTE),
            self._spell_row(enemy),
            self.tag_row(placed),
            self._gold_row(enemy),
        ]

    def _stat_row(self, stat: str, value: int) -> FormRow:
        def put(value: int) -> None:
            self._set("stats", self.placed.enemy.stats._replace(**{stat: value}))

        return stat_row(self.shell, stat, value, put, MAX_ENEMY_STAT)

    def _spell_row(self, enemy: Enemy) -> FormRow:
        known = table_loader.spells(content=self.quest.content).values()
        spells = sorted(known, key=lambda s: (s.heals, s.power))
        names = {spell: spell.name if spell else "None" for spell in (None, *spells)}
        spell, note = enemy.spell, "It may know one spell."
        if spell:
            note = f"{describe_spell(spell)}. {describe_needs(spell.needs)}."
        row = form_fields.choice(
            self.shell, "Spell", spell, partial(self._set, "spell"), names, note
        )
        if spell and (not enemy.spells or spell.mp > enemy.combat.mp):
            return row._replace(value=f"{spell.name}: can't cast", alarm=True)
        return row

    def _gold_row(self, enemy: Enemy) -> FormRow:
        note = f"What it drops. For its strength, about {enemy.suggested_gold:,} is suggested."
        return gold_row(self.shell, "Gold", enemy.gold, partial(self._set, "gold"), note, step=10)

    def _open_abilities(self) -> None:
        def row(key: str) -> FormRow:
            (label, note), value = ABILITY_LABELS[key], getattr(self.placed.enemy, key)
            put = partial(self._set, key)
            return form_fields.number(self.shell, label, value, put, *ABILITIES[key], note)

        def duty_row(key: str) -> FormRow:
            def put(value: Any) -> None:
                self.put(self.placed._replace(**{key: value}))

            return form_fields.toggle(key.capitalize(), getattr(self.placed, key), put, DUTIES[key])

        def rows() -> list[FormRow]:
            return [*map(row, ABILITIES), *map(duty_row, DUTIES)]

        self.shell.push(Form(self.shell, "Abilities", rows, 52, self._draw_aside, PANE_SIZE))

    def _set(self, key: str, value: object) -> None:
        enemy, content = self.placed.enemy, self.quest.content
        self._put_enemy(enemy_edits.with_changes(enemy, content, **{key: value}))

    def _set_gender(self, gender: str) -> None:
        self._put_enemy(enemy_edits.with_gender(self.placed.enemy, gender))

    def _put_enemy(self, enemy: Enemy) -> None:
        self.put(self.placed._replace(enemy=enemy))

    def _draw_aside(self, canvas: Canvas, area: Rect) -> None:
        preview_panes.draw_side_pane(canvas, area, self.placed.enemy, self.shell.appearance)
