"""A session in word mode, which takes a typed line and returns the answer as text."""

import re
from collections.abc import Sequence
from functools import partial

from textquest.app.words.reading import read_out, read_selected
from textquest.app.words.scene_outline import HOW_TO_TYPE, outline_of
from textquest.core.errors import BadRequest, TextquestError, UnknownName
from textquest.core.plain_text import listed, plain
from textquest.core.text import sentence
from textquest.games import load_narrator
from textquest.input.events import Key, Paste
from textquest.ui import typed_names
from textquest.ui.help_screen import show_help
from textquest.ui.outline import Choice, Command, Outline
from textquest.ui.shell import Scene, Shell
from textquest.ui.typed_names import as_number, matches, quoted

STEPS = {"more": 1, "next": 1, "+": 1, "less": -1, "previous": -1, "-": -1}
MOST_VALUES = 100  # A row is tried at this many values, at most, to find the one that was typed.
MOST_NAME_WORDS = 8
MOST_CHOICES = 20  # One line may choose this many rows, each from the screen that the last opened.
NEVER_SHORTENED = ("quit",)
UNREPEATED = ("again", "look", "status", "map", "help")


class WordSession:
    def __init__(self, shell: Shell, commands: Sequence[Command] = ()) -> None:
        """Put a shell in word mode. `commands` work in every scene, beside the usual ones."""
        self.shell, self._added_commands = shell, commands
        shell.in_words, shell.allows_try_out = True, False
        shell.announce, shell.find_narrator = self._say, load_narrator
        self._said = [shell.toast] if shell.toast else []
        self._last_line = ""
        self._choices_made = 0  # The line in hand has chosen this many rows.
        self._scene: Scene | None = None  # The player last heard this scene, as `_outline`.
        self._outline = Outline()

    @property
    def is_over(self) -> bool:
        return not self.shell.stack

    def news(self) -> str:
        """Return whatever has been announced or has changed since the last answer."""
        self._settle()
        if self.shell.stack:
            self._said += (f"Not saved: {failure}" for failure in self.shell.writer.failures())
            scene, before = self.shell.stack[-1], self._outline
            self._outline = outline_of(scene)
            self._said += read_out(self._outline, before if scene is self._scene else None)
            self._scene = scene
        return self._take_said()

    def unasked_news(self) -> str:
        """Return what a server's message has changed, unless it would renumber the list in hand."""
        self._settle()
        if self.shell.stack[-1:] == [self._scene] and (scene := self._scene):
            heard = [choice.label for choice in self._outline.choices]
            if scene.real_time or heard != [choice.label for choice in outline_of(scene).choices]:
                return self._take_said()
        return self.news()

    def _take_said(self) -> str:
        said, self._said = "\n".join(self._said), []
        lines = (plain(line) for line in self.shell.hide_host_paths(said).split("\n"))
        return "\n".join(filter(None, lines))

    def send(self, line: str) -> str:
        """Carry out a line, and return the answer. A line that is refused changes nothing."""
        if self._scene is not self.shell.stack[-1]:
            return self.news()  # The line was meant for a screen that has gone.
        self._choices_made = 0
        try:
            self._take(line.strip(), self._scene, self._outline)
        except TextquestError as refusal:
            self._say(sentence(str(refusal)))
        for scene in self.shell.stack:
            if scene.autosaves:
                scene.autosave()
        return self.news() or "Nothing has changed." * (not self.is_over)

    def _say(self, text: str | None) -> None:
        if text:
            self._said.append(text)

    def _settle(self) -> None:
        """Let each scene finish what it does by itself, until one waits for the player."""
        stack, settled = self.shell.stack, None
        while stack and stack[-1] is not settled:
            settled = stack[-1]
            if picture := next((scene for scene in stack if scene.needs_screen), None):
                self._say(picture.needs_screen)
                self.shell.leave(picture)
            else:
                settled.settle()

    def _take(self, line: str, scene: Scene, outline: Outline) -> None:
        commands = [*outline.commands, *self._common_commands(scene, outline)]
        if outline.field and not outline.choices:
            named = [c for c in commands if line.lower() in (c.name, *c.aliases)]
            if named and named[0].name in ("back", "help", "look", "quit"):
                self._say(named[0].run(""))
            else:
                self._submit(scene, re.sub("^type ", "", line))
        elif not line:
            only = outline.choices[0] if len(outline.choices) == 1 else None
            self._say(
                self._choose(scene, outline, only, "") if only else self._look(scene, outline, "")
            )
        elif (answer := outline.intercept(line)) is not None:
            self._last_line = line
            self._say(answer)
        else:
            found, rest = _find(line, commands, outline)
            if isinstance(found, Choice):
                self._last_line = line
                self._choose(scene, outline, found, rest)
            else:
                self._last_line = self._last_line if found.name in UNREPEATED else line
                self._say(found.run(rest))

    def _submit(self, scene: Scene, text: str) -> None:
        """Answer a scene's question. If the answer is refused, the reason is read again."""
        _type(scene, text or None)
        scene.handle(Key("enter"))
        if self.shell.stack[-1:] == [scene] and (field := outline_of(scene).field) and field.text:
            field.clear()
            self._scene = None

    def _common_commands(self, scene: Scene, outline: Outline) -> list[Command]:
        commands = [
            Command("look", partial(self._look, scene, outline), ("l",)),
            Command("status", partial(self._look, scene, outline)),
            Command("again", partial(self._again, scene, outline)),
            Command("help", lambda _: show_help(self.shell), ("?",)),
            Command("quit", lambda _: self.shell.quit(), ("exit",)),
            *self._added_commands,
        ]
        if any(choice.remove for choice in outline.choices):
            removing = partial(_remove, outline)
            commands.append(Command(outline.remove_word, removing, ("remove", "delete", "del")))
        if outline.field:
            commands.append(Command("type", partial(_type, scene)))
        return commands

    def _look(self, scene: Scene, outline: Outline, rest: str) -> str:
        if rest and rest.lower() != "all":
            (choice := outline.find_choice(rest)).select()
            self._outline = outline_of(scene)
            return "\n".join(read_selected(self._outline, outline, choice))
        self._outline = outline_of(scene)
        return "\n".join(read_out(self._outline, whole=bool(rest)))

    def _again(self, scene: Scene, outline: Outline, rest: str) -> None:
        if not self._last_line:
            raise BadRequest("there is no command to repeat yet")
        if self._choices_made:
            raise BadRequest("again goes on a line of its own")
        self._take(self._last_line, scene, outline)

    def _choose(self, scene: Scene, outline: Outline, choice: Choice, rest: str) -> str:
        """Choose a row. The rest of the line is its new value, or answers what the row asks."""
        self._choices_made += 1
        if self._choices_made > MOST_CHOICES:
            raise BadRequest(f"a line may make {MOST_CHOICES} choices, so the rest is left out")
        choice.select()
        steps = STEPS.get(rest.lower()) or (int(rest) if re.fullmatch(r"[-+]\d{1,3}", rest) else 0)
        if choice.adjust and steps:
            choice.adjust(steps)
        elif choice.choose:
            choice.choose()
            self._settle()
            if rest and self.shell.stack and (top := self.shell.stack[-1]):
                line = self._last_line
                self._take(rest, top, outline_of(top))
                self._last_line = line
        elif choice.adjust:
            _adjust_to(scene, choice, rest) if rest else choice.adjust(1)
        elif scene.active_text():
            _type(scene, rest) if rest else self._say(HOW_TO_TYPE)
        else:
            self._say(self._look(scene, outline, str(outline.choices.index(choice) + 1)))
        return ""


def _find(line: str, commands: Sequence[Command], outline: Outline) -> tuple[Command | Choice, str]:
    """Return the command or the choice that a line begins with, and the rest of the line."""
    words = line.split()
    if outline.choices and as_number(words[0]) is not None:
        return outline.find_choice(words[0]), _after(line, 1)
    options: list[Command | Choice] = [*outline.choices, *commands]
    names = [*(plain(each.label) for each in outline.choices), *(each.name for each in commands)]
    for count in range(min(len(words), MOST_NAME_WORDS), 0, -1):
        head = " ".join(words[:count])
        if count > 1 and not typed_names.words_of(words[count - 1]):
            continue
        aliased = [command for command in commands if head.lower() in command.aliases]
        found = matches(head, names)
        found = [
            at for at in found if names[at] not in NEVER_SHORTENED or names[at] == head.lower()
        ]
        exact = [
            at for at in found if typed_names.words_of(names[at]) == typed_names.words_of(head)
        ]
        if exact or aliased:
            return options[exact[0]] if exact else aliased[0], _after(line, count)
        if len({names[at].lower() for at in found}) == 1:
            return options[found[0]], _after(line, count)
        if found:
            meanings = listed(dict.fromkeys(names[at].rstrip(".") for at in found[:6]), "or")
            raise UnknownName(f"{quoted(head)} could be {meanings}. Type more of it")
    guess = typed_names.suggestion(words[0], names, typed_names.LOOK_OR_HELP)
    raise UnknownName(f"there is no {quoted(words[0])} here. {guess}")


def _after(line: str, words: int) -> str:
    return "".join(line.split(maxsplit=words)[words:])


def _type(scene: Scene, text: str | None) -> None:
    """Put text in the scene's box in place of what it holds. None leaves the box as it is."""
    if text is not None and (field := outline_of(scene).field):
        scene.handle(Key("alt+d"))
        field.clear()
        scene.handle(Paste(text))


def _remove(outline: Outline, rest: str) -> None:
    if not rest:
        raise BadRequest(f"say which, as in {outline.remove_word} 1")
    if not (choice := outline.find_choice(rest)).remove:
        raise BadRequest(f"there is nothing to {outline.remove_word} in {choice.label}")
    choice.remove()


def _adjust_to(scene: Scene, choice: Choice, typed: str) -> None:
    """Go round a row's values, and stop at the one that was typed or else where it began."""

    def row() -> Choice:
        return next(
            (each for each in outline_of(scene).choices if each.label == choice.label), choice
        )

    def turn(steps: int) -> None:
        for _ in range(abs(steps)):
            if adjust := row().adjust:
                adjust(1 if steps > 0 else -1)

    values: list[str] = []
    while (value := plain(row().value)) not in values and len(values) < MOST_VALUES:
        values.append(value)
        turn(1)
    now, found = values.index(value) if value in values else len(values), matches(typed, values)
    turn((found[0] if len(found) == 1 else 0) - now)
    if len(found) != 1:
        raise UnknownName(f"{choice.label} can be {listed(values, 'or')}")
