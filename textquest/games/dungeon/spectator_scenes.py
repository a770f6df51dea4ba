"""The scenes that other players on a server may watch. None may show a password or a path."""

from textquest.games.dungeon.screens.bestiary import BestiaryScene
from textquest.games.dungeon.screens.map_screen import MapScene
from textquest.games.dungeon.screens.play import PlayScene

PUBLIC_SCENES = (PlayScene, MapScene, BestiaryScene)
