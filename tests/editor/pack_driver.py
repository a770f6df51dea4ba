"""A player at the pack editor, and small packs to edit."""

import tomllib
from concurrent import futures

from tests.support.in_process import InProcessPlayer
from textquest.games import load_frontend, load_kit
from textquest.term.terminal_events import TerminalEvent

# Each level has a monster that only its pack knows, and is won by going right.
LEVELS = {
    "crystal": "[[maps]]\nname = 'A'\nrows = '''\n#########\n#Q#     #\n#Q# @ C #\n#########\n'''",
    "dungeon": "sneaking = true\n[[caverns]]\nname = 'A'\nrows = '''\n"
    "#########\n#Q###.@>#\n#########\n#.#######\n#########\n'''",
    "tactics": "background = 'forest'\nportal = [3, 3]\nrows = '''\n"
    + "..............................\n" * 12
    + "'''\n[goal]\nkind = 'find'\nname = 'it'\nat = [5, 3]\n"
    + "[[enemies]]\npreset = 'Cheese Mite'\nat = [28, 10]",
}
TABLES = {
    "crystal": {"monsters.csv": "name,like,mark,glyph,shape\nCheese Mite,Spike,Q,Q,Q\n"},
    "dungeon": {
        "creatures.csv": "name,like,mark,glyph\nCheese Mite,Cave Bat,Q,Qq\n",
        "weapons.csv": "name,like,glyph\nCheese Knife,Dagger,/=\n",
    },
    "tactics": {
        "enemies.csv": "name,like,gold\nCheese Mite,Slime,1\n",
        "heroes.csv": "name,like\nBrie,Arn\n",
        "items.csv": "name,like\nCheddar,Healing Potion\n",
    },
}


def write_pack(saves, game, levels=("one", "two")):
    folder, suffix = saves / game / "packs" / "cellars", ".qst" if game == "tactics" else ".toml"
    (folder / "tables").mkdir(parents=True)
    for name, text in TABLES[game].items():
        (folder / "tables" / name).write_text(text)
    head = f'format = 1\ngame = "{game}"\n'
    for level in levels:
        (folder / (level + suffix)).write_text(f'{head}title = "{level.title()}"\n{LEVELS[game]}\n')
    listed = ", ".join(f'"{level}{suffix}"' for level in levels)
    manifest = f'# Mine.\n{head}title = "Cellars"  # For now.\nlevels = [{listed}]\n'
    (folder / "pack.toml").write_text(manifest)
    return folder


class PackAuthor(InProcessPlayer):
    def __init__(self, saves, game, path=None):
        """Open a game's pack editor on `path`, or at its menu."""
        super().__init__(saves)
        opener = load_frontend(game).pack_editor()
        opener.open_file(self.shell, path) if path else opener.open_menu(self.shell)
        self.tell(TerminalEvent.RESIZED)
        self.settle()

    @property
    def top(self):
        return self.shell.stack[-1]

    @property
    def manifest(self):
        return tomllib.loads((self.top.folder / "pack.toml").read_text())

    def settle(self):
        """Let any save and any job end."""
        self.watch(0.2)
        while job := getattr(self.top, "job", None):
            assert futures.wait([job], 60).done
            self.watch(0.2)

    def do(self, *steps):
        """Click on each capitalised step, and press any other."""
        for step in steps:
            self.click(step) if step[0].isupper() else self.press(step)
            self.settle()

    def answer(self, text):
        self.send(text)
        self.do("enter")

    def win(self):
        """Win the level that has just been opened for play, and come back from it."""
        if "Test it with" in self.text:
            self.press("enter")
            controller, bot = self.top.controller, load_kit("tactics").bots()["expert"](0)
            while (battle := controller.undoable.battle).status == "playing":
                controller.play("leave" if "leave" in battle.legal_actions() else bot.act(battle))
            self.top.session.leave()
        else:
            scene = self.top
            while scene.session.game.status == "playing" and scene.session.game.tick < 60:
                scene.session.step("right")
            assert scene.session.game.status == "won"
            scene.open_menu()
        self.tell(TerminalEvent.RESIZED)
        self.settle()
