"""The lobby's rows for the players who are on."""

from functools import partial

from textquest.canvas.text_width import clip
from textquest.remote.accounts.account_screen import AccountScene
from textquest.remote.chat.player_menu import PlayerMenu
from textquest.remote.chat.screens import Chat
from textquest.remote.lobby.items import JOIN
from textquest.remote.messages import IN_THE_LOBBY, NAME_COLUMNS, Visitor
from textquest.remote.player.hosted_shell import HostedShell
from textquest.remote.watching.watch_scene import start_watching
from textquest.ui.menu import Item

WATCH_MARK = "►"
WHERE_TO_ALLOW = "The switch is under Account."


def own_item(shell: HostedShell) -> Item:
    preferences = shell.preferences
    state, note = IN_THE_LOBBY, "Choose this to let others watch you, hide, or change your name."
    if preferences.hidden:
        state, note = "Hidden", "Nobody sees you in this list. Choose this to change that."
    elif preferences.watchable:
        state, note = "Open to watchers", "Others may watch you. Choose this to change that."
    label = f"{clip(shell.player.name, NAME_COLUMNS - 6)} (you)"
    return Item(label, lambda: shell.push(AccountScene(shell)), state, note)


def visitor_item(shell: HostedShell, visitor: Visitor) -> Item:
    player = visitor.player
    watch = Item("Watch", partial(start_watching, shell, player), note="See their games.")
    if not visitor.watchable:
        why_not = f"They allow no watchers. {WHERE_TO_ALLOW}"
        watch = Item("Watch", partial(shell.notify, why_not), note=why_not)

    def open_menu() -> None:
        chat, note = shell.listener(Chat), "They see it in their lobby, and others may join too."
        if not visitor.in_lobby:
            note = "They are busy, and see it once back in the lobby."
        race = Item("Offer a race", partial(JOIN["race"], shell, ""), note=note)
        hello = Item("Say hello", partial(chat.open, player), note="Send a line to them alone.")
        offers = race, *[hello] * (chat.is_on and visitor.in_lobby), watch
        shell.push(PlayerMenu(shell, player, *offers))

    label = player.short_label()
    if visitor.watchable:
        doing = f"{WATCH_MARK} {visitor.doing}"
        return Item(label, watch.choose, doing, f"Watch {player.label}.", remove=open_menu)
    note = f"Race {label}, or say hello. They can allow watchers under Account."
    if not visitor.in_lobby:
        note = f"{label} is busy. They can allow watchers under Account."
    return Item(label, open_menu, visitor.doing, note, remove=open_menu)
