"""The rows of the forms for a dungeon level and its caverns."""

from functools import partial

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

REGION_NOTE = "How the ground looks."
MENACE_NOTE = "The creatures' health and damage, against the usual."
START_NOTE = "What the hero begins with."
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
    set_region, set_menace = partial(editor.set_key, "region"), partial(editor.set_key, "menace")
    set_hearts, gear = partial(editor.set_key, "hearts"), ", ".join([DAGGER, *_gear(editor)])

    def open_gear() -> None:
        shell.push(Form(shell, "The hero begins with", partial(_gear_rows, editor)))

    return [
        editor.story_row(),
        form_fields.choice(shell, "Region", region_of(document), set_region, regions, REGION_NOTE),
        form_fields.number(
            shell, "Menace", menace, set_menace, 50, 1000, MENACE_NOTE, step=5, shown=f"{menace}%"
        ),
        *(editor.toggle_row(key, note) for key, note in SWITCHES.items()),
        form_fields.number(shell, "Hearts", hearts, set_hearts, 1, MAX_HEARTS, START_NOTE),
        FormRow("Gear…", open_gear, gear, START_NOTE),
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
