"""Packs of tiny levels for each game, and ways to win them."""

import json
import zipfile

import textquest
from tests.support.commands import run
from textquest.bots import make_bot, play

GAMES = ("crystal", "dungeon", "tactics")
NAMES = ("one", "two", "three")
SUFFIXES = {"crystal": ".toml", "dungeon": ".toml", "tactics": ".qst"}
LEVELS = {
    "crystal": """\
format = 1
game = "crystal"
title = "{title}"
[[maps]]
name = "Corridor"
rows = '''
###########
#        {own}#
#         #
#         #
# @ $ C   #
###########
'''
""",
    "dungeon": """\
format = 1
game = "dungeon"
title = "{title}"
[[caverns]]
name = "Cellar"
items = ["{item}"]
rows = '''
############
#@ic>.#.{own}..##
############
'''
""",
    "tactics": """\
format = 1
title = "{title}"
background = "forest"
rows = '''
#########
#.......#
#.@..s..#
#.......#
#########
'''
[reward]
thing = "{item}"
[[enemies]]
mark = "s"
preset = "{own}"
""",
}
PLAIN = {
    "crystal": {"own": " "},
    "dungeon": {"own": ".", "item": "Longsword"},
    "tactics": {"own": "Slime", "item": "Whip"},
}
OWN = {
    "crystal": {"own": "Q"},
    "dungeon": {"own": "Q", "item": "Ladle"},
    "tactics": {"own": "Cheese Mite", "item": "Ladle"},
}
TABLES = {
    "crystal": {"monsters.csv": "name,like,mark,shape,hp\nCheese Mite,Float Spike,Q,Q,3\n"},
    "dungeon": {
        "creatures.csv": "name,like,mark,hp\nCheese Mite,Cave Bat,Q,18\n",
        "weapons.csv": "name,like,family\nLadle,Longsword,ladle\n",
    },
    "tactics": {
        "enemies.csv": "name,like,gold\nCheese Mite,Slime,33\n",
        "weapons.csv": "name,like,price\nLadle,Dagger,70\n",
    },
}


def level_text(game, name, own=False):
    return LEVELS[game].format(title=f"Cellar {name.title()}", **(OWN if own else PLAIN)[game])


def make_pack(folder, game="dungeon", names=NAMES, own=False, title="Three Cellars", more=""):
    """Write a pack's folder, and return it. With `own`, its levels use rows of its own."""
    folder.mkdir(parents=True, exist_ok=True)
    files = [name + SUFFIXES[game] for name in names]
    head = f'format = 1\ngame = "{game}"\ntitle = "{title}"\n'
    (folder / "pack.toml").write_text(f"{head}levels = {json.dumps(files)}\n{more}")
    for name, file in zip(names, files, strict=True):
        (folder / file).write_text(level_text(game, name, own))
    for name, text in TABLES[game].items():
        (folder / "tables").mkdir(exist_ok=True)
        (folder / "tables" / name).unlink(missing_ok=True)
        if own:
            (folder / "tables" / name).write_text(text)
    return folder


def files_of(folder):
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*.*")}


def write_zip(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


def in_saves(saves, *arguments):
    """Run a command for the player whose folder is `saves`."""
    return run(*arguments, env={"TEXTQUEST_SAVES": str(saves)})


def install(saves, source):
    result = in_saves(saves, "install", source)
    assert result.exit_code == 0, result.output
    return result


def win(game):
    """Win a tiny level in place, and return its recorder."""
    if game.setup.game == "tactics":
        recorder = play(game, make_bot(game, "charger"))
    else:
        recorder = textquest.Recorder(game)
        while game.status == "playing" and game.tick < 300:
            recorder.step("right")
    assert game.status == "won"
    return recorder


def json_of(result):
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)
