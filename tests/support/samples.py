"""Small levels and runs of them, and the ways in which people's editors save text."""

import codecs
import unicodedata

import pytest

import textquest
from tests.support.commands import ROOT
from textquest.bots import RandomBot
from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.packed_frames import HEIGHT, WIDTH, FramePacker
from textquest.games import LISTINGS, load_frontend, load_kit
from textquest.playback import play_back
from textquest.playthrough import Playthrough
from textquest.replays import make_replay

HEAD = 'format = 1\ngame = "crystal"\ntitle = "Test"\n'
FIRST_ROW = 7  # The line of a `level` that its first row is on.
STROLL = "\n" * 6 + "@" + " " * 50 + "C\n" + "#" * 54  # Won by holding right.
ZOO = """\
#                                       #
#           b        y                  #
#                 f                     #
#      H=====                           #
#      H          $ +                   #
#  1 @ H  $  i  o    *   p    g   ~~~~  #
#########################################"""
LAIR = """\
#    x           x     #
#                      #
#          I           #
#                      #
# 1                 C  #
########################"""

every_game = pytest.mark.parametrize("game", LISTINGS)

SAVED_AS = {
    "utf-8": lambda text: text.encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "accents apart": lambda text: unicodedata.normalize("NFD", text).encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \t\n").encode(),
    "blank lines": lambda text: f"\n\n{text}\n\n".encode(),
    "no last newline": lambda text: text.rstrip("\n").encode(),
}


def level(*maps, head=HEAD):
    entries = (f"[[maps]]\nname = \"Map\"\nrows = '''\n{rows}\n'''\n" for rows in maps)
    return head + "".join(entries)


def write(path, text):
    path.write_text(text, encoding="utf-8")
    return path


def contents(folder):
    """Return the bytes of every file under a folder, by its path from there."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def password_of(game, level):
    kit = load_kit(game)
    return kit.password(kit.new_game(level, 0, "normal").setup)


def start(folder, *maps, seed=0):
    path = write(folder / "mine.toml", level(*maps))
    return textquest.new_game("crystal", path, seed=seed)


def stroll(folder):
    """Return a recorder that has won the level `STROLL`."""
    recorder = textquest.Recorder(start(folder, STROLL))
    for _ in range(200):
        if recorder.game.status == "playing":
            recorder.step("right")
    assert recorder.game.status == "won"
    return recorder


def solution(game, level):
    return textquest.load_replay(ROOT / "levels" / game / "solutions" / f"{level}.replay")


def installed_setup(game, level):
    """Return the setup of a level's recorded win, on the installed content."""
    return solution(game, level).start().setup._replace(content=None)


def recorded_win(game, level):
    """Return a recorder that has won a built-in level."""
    recorder = textquest.Recorder(load_kit(game).begin(installed_setup(game, level)))
    recorder.play_all(solution(game, level).actions)
    return recorder


def mash(game, steps, seed=0):
    """Return a recorder that has played `steps` random steps, retrying whenever a game ends."""
    recorder, bot = textquest.Recorder(game), RandomBot(seed)
    for _ in range(steps):
        if recorder.game.status == "playing":
            recorder.step(bot.act(recorder.game))
        else:
            recorder.retry()
    return recorder


def played_back(game, replay):
    """Yield the game and its events after each entry of a replay."""
    run = Playthrough(load_kit(game), game)
    return ((run.game, events) for events in play_back(run, replay))


def filmed(game, actions):
    """Return a replay with stored frames, as `play --record` makes, and those frames as text."""
    recorder, packer, view = textquest.Recorder(game), FramePacker(), load_frontend(game).view(game)
    pictures = []
    for action in actions:
        view.update(game, recorder.step(action))
        canvas = Canvas(WIDTH, HEIGHT)
        view.draw(canvas, game, Appearance())
        packer.add(canvas)
        pictures.append(canvas.lines())
    return make_replay(recorder, packer.packed()), pictures
