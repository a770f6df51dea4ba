"""The real server on loopback, and the real OpenSSH client, with keys of their own."""

import hashlib
import os
import re
import shutil
import subprocess
from base64 import b64decode
from contextlib import contextmanager
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
)

from tests.support.commands import ROOT, TEXTQUEST
from tests.support.on_pty import PtyPlayer
from tests.support.player import KEYS, saved_game, write_level
from tests.support.waiting import PATIENCE, eventually
from textquest.games import load_kit
from textquest.store.save_file import Save
from textquest.store.slots import Slot
from textquest.ui.shell import NO_TRY_OUT

assert shutil.which("ssh"), "these tests need the OpenSSH client; scripts/test installs it"


class SshPlayer(PtyPlayer):
    """A player who rests only where a key could seem held, or be read as one with an Esc."""

    _last_key = ""

    def send(self, keys):
        if isinstance(keys, str):  # The terminal's own answers are bytes.
            self._last_key = keys if keys in KEYS.values() or len(keys) == 1 else ""
        super().send(keys)

    def press(self, *keys):
        for key in (KEYS.get(name, name) for name in keys):
            if self._last_key in (key, KEYS["esc"], ""):
                self.rest()
            self.send(key)


class Server:
    """Use it in a `with` block. `folder` holds the clients' keys too."""

    root = ROOT  # The server runs this checkout.

    def __init__(self, folder: Path, *options):
        self.folder, self.home = folder, folder / "saves" / "server"
        self._log = folder / "server.log"
        self._options, self._status = options, 0

    def __enter__(self):
        folder, options = self.folder, self._options
        ours = {name: value for name, value in os.environ.items() if "TEXTQUEST" not in name}
        ours[NO_TRY_OUT] = os.environ.get(NO_TRY_OUT, "")
        ours |= {"PYTHONPATH": str(self.root), "SECRET": "ours"}
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [*TEXTQUEST, "serve", "--port", "0", "--saves", folder / "saves", *options],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env=ours,
                cwd=self.root,
            )
        try:
            self.port = int(self.logs(r"ssh -p (\d+)")[1])
        except BaseException:
            self.process.kill()
            raise
        # Written once, so that a later server in this folder must have the same key.
        if not (known := self.folder / "known_hosts").exists():
            known.write_text("textquest " + (self.home / "host_key.pub").read_text())
        return self

    def __exit__(self, *exception):
        self.process.terminate()
        try:
            assert self.process.wait(PATIENCE) == self._status, self.log
        finally:
            self.process.kill()
        assert "Traceback" not in self.log, self.log

    def kill(self):
        """End the server with no chance to save anything."""
        self.process.kill()
        self._status = self.process.wait()

    @property
    def log(self):
        return self._log.read_text()

    def logs(self, pattern, *players):
        def found():
            assert self.process.poll() in (None, 0), self.log
            return re.search(pattern, self.log)

        return eventually(found, f"logged {pattern!r}", *players)

    def key(self, owner):
        return make_key(self.folder, owner)

    def saves(self, owner):
        public = b64decode(self.key(owner).with_suffix(".pub").read_text().split()[1])
        return self.home / "players" / hashlib.sha256(public).hexdigest()

    def give_save(self, owner, kit, game):
        slot = Slot(self.saves(owner), kit.name, 1)
        slot.write(Save(kit.name, "under way", 0, kit.snapshot(game)))
        slot.release()

    def options(self, key):
        """Return options for `ssh` or `sftp`, so that neither reads the user's own files."""
        settings = {
            "Port": self.port,
            "HostKeyAlias": "textquest",
            "UserKnownHostsFile": self.folder / "known_hosts",
            "GlobalKnownHostsFile": "/dev/null",
            "StrictHostKeyChecking": "yes",
            "IdentityAgent": "none",
            "IdentitiesOnly": "yes",
            "IdentityFile": key or "none",
        }
        return ["-F", "/dev/null", *(f"-o{name}={value}" for name, value in settings.items())]

    def player(self, owner, *options, name=None, key=None, **terminal):
        """Start `ssh` on a pty, with `owner`'s key. A guest's owner is None."""
        key = key or (owner and self.key(owner))
        login = ["-l", name or owner or "visitor", "127.0.0.1"]
        return SshPlayer(["ssh", *self.options(key), *options, *login], **terminal)

    def run(self, owner, *arguments, program="ssh", upload=""):
        """Run a client with no terminal."""
        return subprocess.run(
            [program, *self.options(owner and self.key(owner)), *map(str, arguments)],
            input=upload,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )


@contextmanager
def playing(server, owner, *options, length=60, **terminal):
    """Yield a player in an empty corridor of Crystal, once the game has saved itself."""
    kit = load_kit("crystal")
    server.give_save(owner, kit, kit.new_game(write_level(server.folder, length), 0, "normal"))
    with server.player(owner, *options, **terminal) as player:
        player.continue_game()
        eventually(lambda: saved_game(server.saves(owner)).tick, "ticked", player)
        yield player


def make_key(folder, owner):
    """Write a key that follows from `owner` alone, so that frozen samples need hold none."""
    path = folder / f"key-{owner}"
    if not path.exists():
        key = Ed25519PrivateKey.from_private_bytes(hashlib.sha256(owner.encode()).digest())
        path.touch(0o600)
        path.write_bytes(key.private_bytes(Encoding.PEM, PrivateFormat.OpenSSH, NoEncryption()))
        public = key.public_key().public_bytes(Encoding.OpenSSH, PublicFormat.OpenSSH)
        path.with_suffix(".pub").write_bytes(public + b"\n")
    return path


def fill(folder, size):
    """Put a file of `size` bytes in `folder`. It is sparse, so it takes no real room."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "file").touch()
    os.truncate(folder / "file", size)
