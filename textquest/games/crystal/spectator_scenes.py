"""The scenes that other players on a server may watch. None may show a password or a path."""

from textquest.games.crystal.screens.bestiary import BestiaryScene
from textquest.games.crystal.screens.play import PlayScene

PUBLIC_SCENES = (PlayScene, BestiaryScene)
