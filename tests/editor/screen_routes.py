"""How to reach each of the level editors' screens from the launcher, and words that it shows."""

from tests.support.in_process import wait_for_job

CRYSTAL, DUNGEON = "Crystal levels", "Caverns of Serpentile levels"


def editing(editor_title, *keys):
    def reach(player):
        player.choose("Editors", editor_title, "New level")
        player.press(*keys)

    return reach


def hear_the_verdict(player):
    editing(DUNGEON)(player)
    player.send("b")
    wait_for_job(player)


def watch_the_bot(player):
    hear_the_verdict(player)
    player.press("enter", "space")


def list_own_levels(player):
    folder = player.shell.folder / "crystal" / "levels"
    folder.mkdir(parents=True)
    (folder / "torn.toml").write_text("format = ")
    player.choose("Crystal", "Your levels")


def make_a_pack(player):
    player.choose("Editors", "Quest Creator packs", "New pack")
    player.press("enter")


SCREENS = {
    "editors": (lambda player: player.choose("Editors"), CRYSTAL),
    "open menu": (lambda player: player.choose("Editors", CRYSTAL), "Open a file"),
    "pack menu": (lambda player: player.choose("Editors", "Crystal packs"), "Start from a copy"),
    "pack editor": (make_a_pack, "Play it through"),
    "own levels": (list_own_levels, "can't be read"),
    "crystal editor": (editing(CRYSTAL), "Can it be won?"),
    "crystal palette": (editing(CRYSTAL, "\t"), "Float Spike"),
    "crystal level form": (editing(CRYSTAL, "p"), "Par time"),
    "crystal play-test": (editing(CRYSTAL, "t"), "back to the editor"),
    "editor rectangle": (editing(CRYSTAL, "v", "enter", "up", "c", "up", "h"), "Put it down"),
    "editor warnings": (editing(CRYSTAL, "delete", "w"), "There is no start"),
    "editor parting": (editing(CRYSTAL, "delete", "esc"), "Save and leave"),
    "editor saving": (editing(CRYSTAL, "s"), "my-level"),
    "dungeon editor": (editing(DUNGEON), "Can it be won?"),
    "dungeon palette": (editing(DUNGEON, "\t"), "Cracked wall"),
    "dungeon cavern form": (editing(DUNGEON, "o", "down", "enter"), "Torch"),
    "editor story": (editing(DUNGEON, "p", "down", "enter"), "10,000"),
    "editor verdict": (hear_the_verdict, "The bot won"),
    "editor bot's run": (watch_the_bot, "speed"),
}
