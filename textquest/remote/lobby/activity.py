"""Telling the server what a player is doing, which is worked out from the scenes that are open.

Nothing that the player has typed or named is sent: not even the title of a level of their own.
"""

from collections.abc import Sequence
from typing import Any

from textquest.core.game import Game
from textquest.editor.editor_scene import EditorScene
from textquest.games import LISTINGS, load_kit
from textquest.play.realtime_scene import RealTimeScene
from textquest.remote.messages import IN_THE_LOBBY, POSTED_GAMES
from textquest.remote.player.hosted_shell import HostedShell, Listener
from textquest.remote.watching.watch_scene import WatchScene
from textquest.ui.shell import Scene


class ActivityReporter(Listener):
    def __init__(self, shell: HostedShell) -> None:
        self._shell = shell
        self._reported = IN_THE_LOBBY, True
        self._unfinished: Game | None = None

    def after_input(self) -> None:
        stack, server = self._shell.stack, self._shell.server
        top, known = stack[-1], self._unfinished
        if (
            isinstance(top, RealTimeScene)
            and top.session.game is known
            and known.status == "playing"
        ):
            return  # Nothing has changed, as on nearly every tick.
        in_lobby = all(scene.overlay for scene in stack[1:])
        activity, game = _activity(stack)
        if game:
            activity = self._reported[0] if game is self._unfinished else _place(game)
        activity = activity or (IN_THE_LOBBY if in_lobby else "In a menu")
        if (activity, in_lobby) != self._reported:
            self._reported = activity, in_lobby
            server.tell("lobby.activity", activity, in_lobby)
        if game and game is self._unfinished and _is_news(game):
            server.tell("lobby.result", game.setup.game, game.setup.level, game.status == "won")
        self._unfinished = game if game and game.status == "playing" else None


def _activity(stack: Sequence[Scene]) -> tuple[str, Game | None]:
    """Return the real-time game that is in play, or else any name for what the player is doing."""
    title = ""
    for scene in stack:
        if isinstance(scene, EditorScene):
            return "In an editor", None
        if type(scene).__module__.startswith("textquest.chargen."):
            return "Making a character", None
        if isinstance(scene, WatchScene):
            return "Watching", None
        if isinstance(scene, RealTimeScene):
            play: RealTimeScene[Any] = scene
            return "", play.session.game
        if scene.soundtrack in LISTINGS:
            title = LISTINGS[scene.soundtrack].title
    return title, None


def _place(game: Game) -> str:
    """Return a short name for a level, such as "Crystal 1-2" or "Caverns, depth 3"."""
    kit, title = load_kit(game), LISTINGS[game.setup.game].title.split()[0]
    if depth := kit.depth(game):
        return f"{title}, depth {depth}"
    return f"{title} {game.setup.level}" if _is_built_in(game) else title


def _is_built_in(game: Game) -> bool:
    return not game.setup.pack and bool(load_kit(game).campaign_of(game.setup))


def _is_news(game: Game) -> bool:
    over = game.status != "playing" and game.setup.game in POSTED_GAMES
    return over and _is_built_in(game) and not load_kit(game).ends_campaign(game)
