"""The settings screen."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from textquest.canvas.appearance import THEMES
from textquest.input.bindings import PRESETS
from textquest.input.held_keys import KEY_MODES
from textquest.store.settings import COLOURS, DISPLAYS, SPEEDS
from textquest.ui.background_save import save_or_ask
from textquest.ui.dialog import MenuScene
from textquest.ui.key_rebinding import KeyRebindingScene
from textquest.ui.menu import Item
from textquest.ui.shell import Shell

MODE_NOTES = {
    "auto": "True presses and releases where the terminal sends them; otherwise as Flow.",
    "flow": "You keep going through jumps and blows, and stop by yourself before danger.",
    "hold": "A tap is one step. A held key pauses once, and then keeps you moving.",
    "latch": "A direction stays on until another, or the stop key. Best on a distant link.",
}
COLOURS_NOTE = "Auto goes by the terminal's name. Choose fewer if the colours look wrong."
ASCII_NOTE = "Choose ASCII if your font shows boxes or gaps."
REBINDING_NOTE = "Give any action any keys or pad buttons."
TRY_OUT_NOTE = "Ten seconds to try the modes of held keys, when you open Crystal or the Caverns."
WORDS_NOTE = "Lines of text, for a screen reader. Takes effect at the next start."
ACCOUNT_NOTE = "Let others watch you, hide, or turn chat off."
TRY_OUT_NAMES = {"auto": "If needed", "next": "Before the next game", "off": "Off"}
SWITCH = {True: "On", False: "Off"}
NAMES = {
    "high-contrast": "High contrast",
    "wasd": "WASD",
    "vi": "vi",
    "ansi": "ANSI",
    "curses": "curses",
}


class SettingsScene(MenuScene):
    title = "Settings"

    def __init__(self, shell: Shell, games: Mapping[str, str]) -> None:
        """Make the settings screen. `games` maps each rebindable game's name to its title."""
        super().__init__(shell)
        self._games = games

    def items(self) -> Sequence[Item]:
        speeds = {speed: f"{speed}%" for speed in SPEEDS}
        music = self._option("Music", "music", SWITCH, "Each game has a tune of its own.")
        account = Item("Watchers and account…", self.shell.open_account, note=ACCOUNT_NOTE)
        return [
            self._option("Theme", "theme", THEMES, "Only the default theme relies on colour."),
            self._option("Colours", "colours", list(COLOURS), COLOURS_NOTE),
            self._option("Characters", "ascii", {False: "Unicode", True: "ASCII"}, ASCII_NOTE),
            self._option("Sound effects", "sound", SWITCH, "With no speakers, only the bell."),
            *[music] * (not self.shell.hosted),  # A server sends no sound but the bell.
            self._option("Speed", "speed", speeds, "Slows the whole game, clock and all."),
            self._option("Held keys", "keys", KEY_MODES, MODE_NOTES[self.shell.settings.keys]),
            self._option("Try-out", "try_out", TRY_OUT_NAMES, TRY_OUT_NOTE),
            self._option("Key preset", "preset", PRESETS, "The arrows work under every preset."),
            *(
                Item(f"{title} keys…", partial(self._rebind, game), note=REBINDING_NOTE)
                for game, title in self._games.items()
            ),
            self._option("Play in words", "words", SWITCH, WORDS_NOTE),
            self._option("Display", "display", DISPLAYS, "Takes effect at the next start."),
            *[account] * bool(account.choose),
        ]

    def back(self) -> None:
        save_or_ask(self.shell, self.shell.write_settings, self.shell.pop, "Leave anyway")

    def _note_rows(self) -> int:
        return 2  # A fixed number keeps the box the same size as the notes change.

    def _option(
        self, label: str, name: str, choices: Sequence[str] | Mapping[Any, str], note: str
    ) -> Item:
        if not isinstance(choices, Mapping):
            choices = {choice: NAMES.get(choice, choice.capitalize()) for choice in choices}
        values, current = list(choices), getattr(self.shell.settings, name)

        def adjust(step: int) -> None:
            at = values.index(current) if current in values else 0
            self.shell.change_settings(**{name: values[(at + step) % len(values)]})

        return Item(label, value=choices.get(current, f"{current}%"), note=note, adjust=adjust)

    def _rebind(self, game: str) -> None:
        self.shell.push(KeyRebindingScene(self.shell, game, f"{self._games[game]} keys"))
