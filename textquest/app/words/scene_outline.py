"""Outlining the top scene, with a command for each key that its hints name."""

from functools import partial

from textquest.core.errors import BadRequest
from textquest.input.events import Key
from textquest.ui.outline import Command, Outline
from textquest.ui.shell import Scene

KEY_NAMES = {"Esc": "esc", "Del": "delete", "Tab": "tab", "Space": "space", "Enter": "enter"}
SIDEWAYS = ("←→", "Left Right")
HOW_TO_TYPE = "To give a name or other text here, put the word type before it."
FIRST_SCREEN = "there is nothing to go back to. Type quit to save and leave"


def outline_of(scene: Scene) -> Outline:
    outline = Outline()
    scene.describe_in(outline)
    outline.field = field = scene.active_text() or outline.field
    can_remove = any(choice.remove for choice in outline.choices)
    is_taken = {"enter": bool(field or outline.choices), "delete": can_remove}
    for label, meaning in outline.hints:
        key = KEY_NAMES.get(label) or label.lower() * (len(label) == 1 and label.isalnum())
        if label in SIDEWAYS and meaning != "change":
            outline.add_action("next", partial(scene.handle, Key("right")))
            outline.add_action("previous", partial(scene.handle, Key("left")))
        elif key and not is_taken.get(key):
            press = Key(key, key if len(key) == 1 else "")
            outline.add_action(meaning, partial(scene.handle, press), label.lower())
    if any(outline.read("aside")):
        outline.commands.append(Command("status", lambda _: _read_aside(outline)))
    if all(command.name != "back" for command in outline.commands):
        outline.commands.append(Command("back", partial(_go_back, scene), listed=False))
    if field and outline.choices:
        outline.say(f'The text so far is "{field.text}".' * bool(field.text), HOW_TO_TYPE)
    elif field:  # The line is the text, so the only command is the one for leaving.
        kept = f' An empty line keeps "{field.text}".' * bool(field.text)
        outline.say(f"Type your answer, or back.{kept}")
        outline.commands = [Command("back", partial(_go_back, scene), ("cancel",), False)]
    return outline


def _read_aside(outline: Outline) -> str:
    return "\n".join(line for section in outline.read("aside") for line in section)


def _go_back(scene: Scene, rest: str) -> None:
    if scene.shell.without_quitting(scene.go_back):
        raise BadRequest(FIRST_SCREEN)
