"""The dungeon's scenes that a server's spectators may watch. None shows a password or a path."""

from textquest.games.dungeon.screens.bestiary import BestiaryScene
from textquest.games.dungeon.screens.choice_dialog import ChoiceScene
from textquest.games.dungeon.screens.codex import CodexMenu, CodexSection
from textquest.games.dungeon.screens.map_screen import MapScene
from textquest.games.dungeon.screens.play import PlayScene

PUBLIC_SCENES = (PlayScene, MapScene, BestiaryScene, ChoiceScene, CodexMenu, CodexSection)
