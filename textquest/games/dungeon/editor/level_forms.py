"""The rows of the forms for a dungeon level and its caverns."""

from functools import partial

from textquest.core import limits
from textquest.editor.levels.level_document import LevelDocument, value_or
from textquest.editor.levels.level_editor import LevelEditor
from textquest.games.dungeon import level_loader
from textquest.games.dungeon.editor.brushes import lasting_items
from textquest.games.dungeon.editor.map_drawing import item_named
from textquest.games.dungeon.regions import read_region
from textquest.games.dungeon.rules.actors import MAX_HEARTS
from textquest.games.dungeon.rules.tables import CONTAINER, DAGGER
from textquest.ui import form_fields
from textquest.ui.forms import Form, FormRow

SWITCHES = {
    "bracing": "Creatures wind up for longer, and take less damage meanwhile.",
    "sneaking": "Creatures sleep and give chase, and only guardians ward things.",
    "elements": "Water wets, and the Firebrand and Storm Rod carry their elements.",
}


def region_of(document: LevelDocument) -> str:
    region = value_or(document.keys, "region", "").strip().casefold()
    return region if region in level_loader.region_ids() else "caves"


def level_rows(editor: LevelEditor) -> list[FormRow]:
    shell, document = editor.shell, editor.document
    regions = {region: read_region(region).name for region in level_loader.region_ids()}
    menace, hearts = value_or(document.keys, "menace", 100), value_or(document.keys, "hearts", 3)
    story, gear = value_or(document.keys, "story", ""), ", ".join([DAGGER, *_gear(editor)])
    return [
        form_fields.text(
            *(shell, "Story", story, partial(editor.set_key, "story"), limits.STORY_LENGTH),
            note="Shown before the level.",
        ),
        form_fields.choice(
            *(shell, "Region", region_of(document), partial(editor.set_key, "region"), regions),
            note="How the ground looks.",
        ),
        form_fields.number(
            *(shell, "Menace", menace, partial(editor.set_key, "menace"), 50, 1000),
            note="The creatures' health and damage, against the usual.",
            step=5,
            shown=f"{menace}%",
        ),
        *(
            form_fields.toggle(
                key.title(), value_or(document.keys, key, False), partial(editor.set_key, key), note
            )
            for key, note in SWITCHES.items()
        ),
        form_fields.number(
            *(shell, "Hearts", hearts, partial(editor.set_key, "hearts"), 1, MAX_HEARTS),
            note="What the hero begins with.",
        ),
        FormRow(
            "Gear…",
            lambda: shell.push(Form(shell, "The hero begins with", partial(_gear_rows, editor))),
            gear,
            "What the hero begins with.",
        ),
    ]


def cavern_rows(editor: LevelEditor) -> list[FormRow]:
    torch = value_or(editor.current_map.keys, "torch", level_loader.DEFAULT_TORCH)
    put = partial(editor.set_map_key, "torch")
    note = "How many tiles the hero's light carries here."
    return [
        form_fields.number(editor.shell, "Torch", torch, put, 2, 15, note),
        form_fields.toggle(
            "Checkpoint",
            value_or(editor.current_map.keys, "checkpoint", False),
            partial(editor.set_map_key, "checkpoint"),
            "Dying here restarts only this cavern, from its first door.",
        ),
    ]


def _gear(editor: LevelEditor) -> list[str]:
    listed = value_or(editor.document.keys, "gear", list[object]())
    names = (item_named(str(name), editor.content) for name in listed)
    return [name for name in names if name and name != DAGGER]


def _gear_rows(editor: LevelEditor) -> list[FormRow]:
    gear = _gear(editor)

    def put(item: str, wanted: bool) -> None:
        editor.set_key("gear", [*gear, item] if wanted else [name for name in gear if name != item])

    return [
        form_fields.toggle(item, item in gear, partial(put, item), about)
        for item, about in lasting_items(editor.content).items()
        if item not in (CONTAINER, DAGGER)
    ]
