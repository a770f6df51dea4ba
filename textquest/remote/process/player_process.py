"""The process that runs one hosted player's session, from start-up to the last save."""

import os
import resource
import signal
import socket
import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path

from textquest.app.lifecycle import Crash, run_scenes, supervising
from textquest.core.errors import BadFile, NewerFile, TextquestError
from textquest.core.text import printable, sentence
from textquest.games import LISTINGS, load_frontend
from textquest.remote.accounts.account_screen import AccountScene, explain_taken_name
from textquest.remote.boards.remote_leaderboard import RemoteLeaderboard
from textquest.remote.chat.screens import Chat
from textquest.remote.disk_quota import NO_ROOM
from textquest.remote.files.transfer_process import run_command
from textquest.remote.lobby.activity import ActivityReporter
from textquest.remote.lobby.invitations import InvitationNotices
from textquest.remote.lobby.screen import Lobby
from textquest.remote.messages import PlayerConfig, SessionResult, duration_text
from textquest.remote.player.hosted_shell import HostedShell, without_host_paths
from textquest.remote.player.server_link import ServerLink
from textquest.remote.process.file_guard import FileGuard
from textquest.remote.process.hosted_terminal import HostedTerminal
from textquest.remote.process.hosted_words import HostedWordLoop
from textquest.remote.shelf.client import ShelfClient
from textquest.remote.together.link import Resumer
from textquest.remote.watching.broadcast import Broadcast
from textquest.store.atomic_files import set_aside, write_atomically
from textquest.store.data_folder import SAVES_VARIABLE
from textquest.store.save_file import DamagedFile, Save, dump_save, read_save
from textquest.store.slots import SlotInUse
from textquest.ui.shell import Shell
from textquest.ui.slots_screen import latest_slot, open_slot

LAST_SESSION_FILE = "visit.records"  # It says whether the last session was cut off in a game.
END_SIGNALS = (signal.SIGHUP, signal.SIGTERM)
MAX_MEMORY_BYTES = 1_000_000_000


def run_player(descriptor: int, link: int) -> None:
    """Run a session on the pty or socket `descriptor`, and talk to the server on `link`."""
    signal.pthread_sigmask(signal.SIG_BLOCK, END_SIGNALS)
    for number in END_SIGNALS:  # Until play begins, there is nothing to save.
        signal.signal(number, lambda *_: sys.exit())
    with socket.socket(fileno=link) as connection:
        server = ServerLink(connection)
        try:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, END_SIGNALS)
            result = _run_confined(descriptor, server)
        except SystemExit:
            result = SessionResult()
        except Exception:
            result = SessionResult("Textquest crashed. Sorry.", error=traceback.format_exc())
        for number in END_SIGNALS:
            signal.signal(number, signal.SIG_IGN)
        server.finish(result)


def _run_confined(descriptor: int, server: ServerLink) -> SessionResult:
    config = server.config
    os.environ.clear()
    os.environ.update(config.environment | {SAVES_VARIABLE: "."})
    os.chdir(config.folder)  # Messages then have relative paths, which hide the host's folders.
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    FileGuard(config, server).install()
    try:
        if config.command:
            return run_command(config, descriptor)
        os.login_tty(descriptor)
        return PlayerProcess(config, server).run()
    except Crash as crash:
        # A guest's folder is deleted, so the crash log is copied into the server's log.
        logs = Path("crashes").glob("*.log") if config.player.guest else []
        details = "\n".join([f"in {config.folder}: {crash}", *map(Path.read_text, logs)])
        return SessionResult("Textquest crashed. Sorry.", error=details)
    except TextquestError as error:
        return SessionResult(_error_message(error, config))


def _error_message(error: TextquestError, config: PlayerConfig) -> str:
    if NO_ROOM in (text := printable(without_host_paths(str(error), config))):
        return sentence(NO_ROOM)
    begins_with_path = isinstance(error, BadFile) or "/" in text.split(":")[0]
    return text if begins_with_path else sentence(text)  # A path keeps its letter case.


def open_lobby(server: ServerLink, folder: Path) -> HostedShell:
    """Return a player's shell, with every feature attached and the lobby open."""
    shell = HostedShell(server, folder)
    shell.leaderboard = RemoteLeaderboard(shell)
    shell.shelf = ShelfClient(shell)
    shell.open_account = lambda: shell.push(AccountScene(shell))
    features = Broadcast, Chat, ActivityReporter, InvitationNotices, Resumer
    shell.listeners += [shell.shelf, *(feature(shell) for feature in features)]
    shell.push(Lobby(shell))
    if server.config.arrival.refused_name:
        explain_taken_name(shell)
    return shell


class PlayerProcess:
    def __init__(self, config: PlayerConfig, server: ServerLink) -> None:
        self._config = config
        self._shell = shell = open_lobby(server, Path())
        self._server = server
        shell.job_delay = self._job_delay
        in_words = shell.settings.words or os.environ.get("TERM") == "dumb"
        kind: type[HostedWordLoop | HostedTerminal] = HostedWordLoop if in_words else HostedTerminal
        self._terminal = kind(shell, self._check_in_game)
        self._in_game = False

    def run(self) -> SessionResult:
        shell, terminal = self._shell, self._terminal
        was_cut_off = _read_cut_off(shell)
        try:
            if was_cut_off and (slot := latest_slot(shell, list(LISTINGS))):
                open_slot(shell, slot, load_frontend(slot.game).open_save)
            shell.catch_up()  # The first frame then shows who is on.
            if isinstance(terminal, HostedTerminal):
                run_scenes(shell, terminal)
            else:
                with supervising(shell):
                    terminal.run()
        except Crash:
            raise
        except TextquestError as error:  # For example, the last save failed.
            if NO_ROOM in str(error) and self._shell.guest:  # A guest keeps nothing anyway.
                return SessionResult("", self._resume_note())
            note = self._password("To go on from this level, your password is")
            return SessionResult(_error_message(error, self._config), note)
        if (cut_off := self._in_game and terminal.cut_off) != was_cut_off:
            with suppress(BadFile):  # Continue will still find the game.
                _write_cut_off(shell.folder / LAST_SESSION_FILE, cut_off)
        limit = duration_text(self._config.limits.idle_minutes * 60)
        reason = f"No key was pressed for {limit}, which is this server's limit."
        return SessionResult(reason if terminal.idle else "", self._resume_note())

    def _job_delay(self, used: float) -> float:
        self._terminal.cpu.exclude(used)
        return self._server.job_delay(used)

    def _check_in_game(self) -> None:
        if slot := latest_slot(self._shell, list(LISTINGS)):
            try:
                slot.claim()
                slot.release()
            except SlotInUse:  # One of this process's scenes holds it, since a player has only one.
                self._in_game = True

    def _resume_note(self) -> str:
        if self._shell.guest:
            return self._password("Guests have no saves: your password is")
        if not (self._config.reserved_bytes or latest_slot(self._shell, list(LISTINGS))):
            return self._password("Nothing is saved: your password is")
        return "Your game is saved." if self._in_game else ""

    def _password(self, preamble: str) -> str:
        play = self._shell.last_play
        password = play and play.password()
        return f"{preamble} {password}" if password else ""


def _read_cut_off(shell: Shell) -> bool:
    path, data = shell.folder / LAST_SESSION_FILE, {}
    try:
        data = read_save(path).data
    except NewerFile as error:
        shell.notify(f"The note of your last visit can't be used: {error.problem}")
    except DamagedFile:
        with suppress(BadFile):
            kept = set_aside(path)
            shell.notify(f"The note of your last visit was damaged, and is kept as {kept}")
    except BadFile:
        pass  # The file doesn't exist yet.
    return data.get("playing") is True


def _write_cut_off(path: Path, cut_off: bool) -> None:
    if os.path.lexists(path):
        read_save(path)  # A file that can't be read must not be replaced, so let this raise.
    save = Save("server", "the last visit", time.time(), {"playing": cut_off})
    write_atomically(path, dump_save(save), keep_previous=False)
