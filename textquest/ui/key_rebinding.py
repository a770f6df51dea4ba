"""The screen where a game's keys are changed."""

from collections.abc import Callable, Sequence
from functools import partial

from textquest.core.errors import UnknownName
from textquest.input.bindings import RESERVED, Action, Bindings, label, read_key
from textquest.input.events import PAD_BUTTONS, Input, Key, Phase
from textquest.ui.decorations import Hints
from textquest.ui.dialog import Dialog, MenuScene, show_dialog
from textquest.ui.menu import Item
from textquest.ui.shell import Shell


class KeyRebindingScene(MenuScene):
    width = 70
    remove_hint = "drop its first key"

    def __init__(self, shell: Shell, game: str, title: str) -> None:
        super().__init__(shell)
        self.title = title
        self._game = game

    def items(self) -> Sequence[Item]:
        keymap = self.shell.keymap(self._game)
        conflicts = keymap.conflicts()
        on_pad = self.shell.on_pad  # The screen lists the bindings of the device in use.
        items = []
        for action in keymap.actions:
            keys = [key for key in keymap.keys[action.name] if (key in PAD_BUTTONS) == on_pad]
            shown = "  ".join(self._label(key) + "(!)" * (key in conflicts) for key in keys)
            note = "(A) adds a button." if on_pad else "Enter adds a key, or a pad's button."
            for key in keys:
                for other in conflicts.get(key, ()):
                    if other != action:
                        note = f"Conflict: {self._label(key)} is also “{other.label}”."
            drop = partial(self._rebind, action, keys[0], bound=False) if keys else None
            alarm = "(!)" in shown or not (keys or on_pad)
            value = shown or ("none" if on_pad else "no key (!)")
            ask = partial(self._ask, action)
            items.append(Item(action.label, ask, value, note, remove=drop, alarm=alarm))
        return [*items, Item("Reset all", partial(self._store, {}), note="Go back to the preset.")]

    def _label(self, key: str) -> str:
        return label(key, self.shell.appearance.unicode)

    def _ask(self, action: Action) -> None:
        self.shell.push(KeyPrompt(self.shell, action, partial(self._offer, action)))

    def _offer(self, action: Action, key: str) -> None:
        keymap = self.shell.keymap(self._game)
        other = keymap.action(key)
        if other is None or other == action:
            self._rebind(action, key, bound=True)
            return

        def move() -> None:
            self._rebind(other, key, bound=False)
            self._rebind(action, key, bound=True)

        text = f"{self._label(key)} is already “{other.label}”."
        answers = Item(f"Make it “{action.label}” instead", move), Item("Leave it")
        show_dialog(self.shell, "Conflict", text, *answers)

    def _rebind(self, action: Action, key: str, bound: bool) -> None:
        """Make `key` the action's first key if `bound`, or else take it from the action."""
        others = [k for k in self.shell.keymap(self._game).keys[action.name] if k != key]
        changes = self.shell.settings.bindings.get(self._game, {})
        self._store({**changes, action.name: (key, *others) if bound else tuple(others)})

    def _store(self, changes: Bindings) -> None:
        self.shell.change_settings(bindings={**self.shell.settings.bindings, self._game: changes})


class KeyPrompt(Dialog):
    takes_all_keys = True
    needs_screen = "Keys are bound by pressing them, which needs the screen."

    def __init__(self, shell: Shell, action: Action, take: Callable[[str], None]) -> None:
        text = f"Press the {'button' if shell.on_pad else 'key'} that should do this."
        super().__init__(shell, action.label, text, Item("Cancel"))
        self._on_choice = take

    def hints(self) -> Hints:
        if self.shell.on_pad:
            return [("Any button", "bind it")]
        return [("Any key", "bind it"), ("Esc", "cancel")]

    def handle(self, event: Input) -> None:
        if not isinstance(event, Key) or event.name == "esc":
            super().handle(event)
        elif event.name in RESERVED:
            self._text = f"{label(event.name)} is always {RESERVED[event.name]}. Press another key."
        elif not _can_be_stored(event.name):
            self._text = "That key can't be used. Press another."
        elif event.phase is Phase.PRESS:
            self.shell.pop()
            self._on_choice(event.name)


def _can_be_stored(key: str) -> bool:
    """Return whether a key's name reads back. Any other would spoil the settings file."""
    try:
        return read_key(key) == key
    except UnknownName:
        return False
