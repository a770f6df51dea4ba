"""How to reach each of Quest Creator's screens from the launcher, and words that it must show."""

from tests.games.tactics.screen_driver import (
    GLADE,
    PLAIN,
    SKIRMISH,
    WITH_A_BOX,
    down,
    open_battle,
    visit_town,
    write_user_file,
)
from textquest.games.tactics.files.quests import quests_of


def menus(*labels, keys=()):
    def reach(player):
        write_user_file(player.shell.folder, "parties", "broken.pty", "name = ")
        write_user_file(player.shell.folder, "quests", "broken.qst", "title = ")
        write_user_file(player.shell.folder, "games", "broken.gam", "level = ")
        player.choose("Quest Creator", *labels)
        player.press(*keys)

    return reach


def in_town(*keys):
    def reach(player):
        visit_town(player)
        player.press(*keys)

    return reach


def on_the_field(*keys, rows=GLADE, wait=0, **options):
    def reach(player):
        open_battle(player, rows, **options)
        player.press(*keys)
        player.watch(wait)

    return reach


ONE_BLOW = "n", "enter"
ROUTES = {
    "title": (menus(), "Load a game"),
    "parties": (menus("New game"), "War Party"),
    "bad party": (menus("New game", keys=["left"]), "broken.pty"),
    "quests": (menus("New game", keys=["enter"]), "Difficulty"),
    "bad quest": (menus("New game", keys=["enter", "left"]), "broken.qst"),
    "saved games": (menus("Load a game"), "broken.gam"),
    "information": (menus("Information"), "Credits"),
    "credits": (menus("Information", "Credits"), "shareware"),
    "help": (menus("Information", "How to play"), "Your turn"),
    "town": (in_town(), "Play the quest"),
    "outfit": (in_town("g"), "Buy it all"),
    "shop": (in_town(*down(1), "enter"), "Who gets it?"),
    "selling": (in_town(*down(1), "b"), "Selling"),
    "inn": (in_town(*down(5)), "For hire"),
    "dismissing": (in_town(*down(5), "right", "enter"), "will be sold"),
    "heroes": (in_town(*down(6)), "Carries 3 of 12"),
    "giving": (in_town(*down(6), "enter"), "Give to Maria"),
    "story": (in_town(*down(7)), "Set out"),
    "naming": (in_town(*down(10)), "a name"),
    "bestiary": (in_town(*down(9)), "Every enemy"),
    "field": (on_the_field(), "End turn"),
    "orders": (on_the_field("r"), "Combat log"),
    "magic": (on_the_field("\t", "c"), "Wildfire"),
    "aiming": (on_the_field("\t", "c", "enter"), "Wildfire:"),
    "items": (on_the_field("i"), "Healing Potion"),
    "inspection": (on_the_field("x"), "Endurance"),
    "enemies": (on_the_field("w"), "Giant Rat"),
    "danger": (on_the_field("d", "right"), "could strike here"),
    "whole field": (on_the_field("z"), "Look there"),
    "whole of a large field": (on_the_field("z", "d", rows=PLAIN), "Look there"),
    "log": (on_the_field("l"), "Combat log"),
    "enemy turn": (on_the_field("t"), "Enemy turn"),
    "menu": (on_the_field("p"), "Save game"),
    "staying": (on_the_field(*ONE_BLOW, rows=WITH_A_BOX, wait=3), "Stay on"),
    "victory": (on_the_field(*ONE_BLOW, rows=SKIRMISH, wait=3), "Victory"),
    "ending": (
        on_the_field(*ONE_BLOW, rows=SKIRMISH, wait=3, level=quests_of("farina")[-1]),
        "The End",
    ),
}
SCREENS = {f"tactics {name}": screen for name, screen in ROUTES.items()}
