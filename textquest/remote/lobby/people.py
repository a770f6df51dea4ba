"""The lobby's rows for the players who are on."""

from functools import partial

from textquest.canvas.text_width import clip
from textquest.remote.accounts.account_screen import AccountScene
from textquest.remote.chat.player_menu import PlayerMenu
from textquest.remote.chat.screens import Chat
from textquest.remote.lobby.items import JOIN
from textquest.remote.messages import Visitor
from textquest.remote.player.hosted_shell import HostedShell
from textquest.remote.watching.watch_scene import start_watching
from textquest.ui.menu import Item

NAME_COLUMNS = 18
WATCH_MARK = "►"


def own_item(shell: HostedShell) -> Item:
    preferences = shell.preferences
    state = "Open to watchers" if preferences.watchable else "No watchers allowed"
    return Item(
        f"{clip(shell.player.name, NAME_COLUMNS - 6)} (you)",
        lambda: shell.push(AccountScene(shell)),
        "Hidden" if preferences.hidden else state,
        "Let others watch you, hide, or change your name.",
    )


def visitor_item(shell: HostedShell, visitor: Visitor) -> Item:
    player = visitor.player

    def open_menu() -> None:
        chat, note = shell.listener(Chat), "They see it in their lobby, and others may join too."
        race = Item("Offer a race", partial(JOIN["race"], shell, ""), note=note)
        hello = Item("Say hello", partial(chat.open, player), note="Send a line to them alone.")
        shell.push(PlayerMenu(shell, player, race, *[hello] * chat.is_on))

    label = player.short_label(NAME_COLUMNS)
    if visitor.watchable:
        watch = partial(start_watching, shell, player)
        doing = f"{WATCH_MARK} {visitor.doing}"
        return Item(label, watch, doing, f"Watch {player.label}.", remove=open_menu)
    note = f"Race {label}, or say hello. They allow no watchers."
    return Item(label, open_menu, visitor.doing, note, remove=open_menu)
