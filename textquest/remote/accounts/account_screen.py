"""The Account screen: a player's name, keys and privacy."""

import time
from collections.abc import Sequence
from functools import partial
from typing import Any, get_args

from textquest.core.limits import NAME_LENGTH
from textquest.remote.accounts.key_text import fingerprint
from textquest.remote.accounts.records import CODE_MINUTES, KeyInfo
from textquest.remote.messages import Player, Watchers
from textquest.remote.player.hosted_shell import HostedShell
from textquest.ui.dialog import MenuScene, show_dialog
from textquest.ui.menu import Item, cycled
from textquest.ui.prompts import Prompt

WATCHERS = {"never": "No", "visit": "Yes, on this visit", "always": "Yes, always"}
GUEST = "You are a guest, so these last for this visit. To keep a name and saves, make an SSH key \
with the command ssh-keygen, and connect again."
WHERE_CODES_ARE = "Connect with your other key, and choose Account, then Add another key."
WORDS_HELP = """# Your account
Your SSH key is who you are, and has its own name and saves. Here you can allow watchers, hide, \
turn chat off, change your name, and add the key of another machine.
"""


class AccountScene(MenuScene):
    shell: HostedShell
    title = "Account"
    width = 68

    def text(self) -> str:
        return GUEST if self.shell.guest else ""

    def help_in_words(self) -> str:
        return WORDS_HELP

    def items(self) -> Sequence[Item]:
        shell, now = self.shell, self.shell.preferences
        items = [
            Item(
                "Others may watch me",
                value=WATCHERS[now.watchers],
                note="They see your games, but no password, menu or editor.",
                adjust=self._step_watchers,
            ),
            Item(
                "Hide me",
                value="Yes" if now.hidden else "No",
                note="You are left out of the lobby and its news, and can't be watched. "
                "Your scores still go on the boards.",
                adjust=lambda _: self._prefer(hidden=not now.hidden),
            ),
            Item(
                "Chat",
                value="On" if now.chat else "Off",
                note="With chat off, you neither get lines nor send them.",
                adjust=lambda _: self._prefer(chat=not now.chat),
            ),
            Item("Muted players", lambda: shell.push(MutedList(shell)), note="Hear them again."),
        ]
        if shell.guest:
            return items
        joining = "If you have played here with another key, join this one to it."
        return [
            *items,
            Item("Name", partial(ask_name, shell), shell.player.name, "It is yours alone."),
            Item("Add another key", self._show_code, note="Be the same player on another machine."),
            Item("Enter a code", partial(ask_code, shell), note=joining),
            Item("Your keys", lambda: shell.push(KeyList(shell)), note="See or remove them."),
        ]

    def _step_watchers(self, step: int) -> None:
        choices = get_args(Watchers)[: 2 if self.shell.guest else 3]
        self._prefer(watchers=cycled(choices, self.shell.preferences.watchers, step))

    def _prefer(self, **changes: Any) -> None:
        self.shell.preferences = self.shell.preferences._replace(**changes)
        self.shell.server.tell("account.prefer", self.shell.preferences)

    def _show_code(self) -> None:
        code = self.shell.server.ask(str, "account.code")
        text = (
            f"Your code is {code}\n\nConnect with the other key, and choose Account, then Enter a "
            f"code. It works once, within {CODE_MINUTES} minutes. Whoever enters it becomes you, "
            "so tell it to nobody."
        )
        show_dialog(self.shell, "Add another key", text)


class KeyList(MenuScene):
    shell: HostedShell
    title = "Your keys"
    width = 68

    def __init__(self, shell: HostedShell) -> None:
        super().__init__(shell)
        self._keys = shell.server.ask(list[KeyInfo], "account.keys")

    def items(self) -> Sequence[Item]:
        return [self._item(key) for key in self._keys]

    def _item(self, key: KeyInfo) -> Item:
        if key.in_use:
            return Item(fingerprint(key.key), note="You are connected with this key.")
        day = time.strftime("%Y-%m-%d", time.gmtime(key.last_used))
        remove = partial(self._confirm, key)
        note = f"It was last used on {day}." * bool(key.last_used)
        return Item(fingerprint(key.key), remove, note=note, remove=remove)

    def _confirm(self, key: KeyInfo) -> None:
        def remove() -> None:
            self.shell.server.do("account.remove_key", key.key)
            self._keys.remove(key)

        text = "That key will no longer reach your name and saves."
        show_dialog(self.shell, "Remove it?", text, Item("Keep it"), Item("Remove it", remove))


class MutedList(MenuScene):
    shell: HostedShell
    title = "Muted players"

    def __init__(self, shell: HostedShell) -> None:
        super().__init__(shell)
        self._muted = shell.server.ask(list[Player], "chat.muted")

    def text(self) -> str:
        return "Choose a player to unmute." if self._muted else "You have muted nobody."

    def items(self) -> Sequence[Item]:
        muted = (Item(player.label, partial(self._unmute, player)) for player in self._muted)
        return [*muted, Item("Back", self.back)]

    def _unmute(self, player: Player) -> None:
        self.shell.server.do("chat.mute", player.id, False)
        self._muted.remove(player)


def ask_name(shell: HostedShell) -> None:
    rename = partial(shell.server.do, "account.rename")
    shell.push(Prompt(shell, "Your name", shell.player.name, rename, NAME_LENGTH))


def ask_code(shell: HostedShell) -> None:
    note = (
        f"{WHERE_CODES_ARE} Enter that code here, and this key plays as that player. "
        "Anything saved with this key is kept apart, until you remove the key there."
    )
    join = partial(shell.server.do, "account.join")
    shell.push(Prompt(shell, "Enter a code", "", join, NAME_LENGTH, note))


def explain_taken_name(shell: HostedShell) -> None:
    """Tell a player that the name that they logged in with is not free."""
    (is_new, wanted), given = shell.config.arrival, shell.player.name
    show_dialog(
        shell,
        "That name is taken",
        f"The name {wanted} belongs to another key." + " Yours is new here." * is_new,
        Item(f"Play as {given}", note="You can change it later, under Account."),
        Item("Choose another name", partial(ask_name, shell), note="It is then yours alone."),
        Item(f"I am {wanted}", partial(ask_code, shell), note="Join this key to your other one."),
    )
