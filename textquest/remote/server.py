"""The SSH server, from start to stop."""

import asyncio
import errno
import fcntl
import logging
import os
import resource
import shutil
import signal
import socket
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import asyncssh

from textquest import __version__
from textquest.core.errors import TextquestError
from textquest.core.text import counted
from textquest.remote.auth import Door
from textquest.remote.forkserver import Nursery
from textquest.remote.login_names import accept_any_login_name
from textquest.remote.messages import Limits
from textquest.remote.sessions import Hall
from textquest.remote.ssh_keys import Invitations, host_key
from textquest.store.atomic_files import cause

KEEPALIVE_SECONDS, KEEPALIVES_MISSED = 15, 3
PARTING_SECONDS = 1  # For the last words to reach everyone.
STOPPING = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)
FILES_PER_PLAYER = 8
MOST_KEYS_OFFERED = 100  # On one connection. An agent may hold many, and the listed one come last.
EVERY_NETWORK = ("0.0.0.0", "::", "")
# Without ChaCha20, which most clients would choose and which costs asyncssh the most by far.
CIPHERS = ("aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr", "aes256-ctr")

log = logging.getLogger(__name__)


def serve(host: str, port: int, home: Path, authorized_keys: Path | None, limits: Limits) -> None:
    """Host the games until told to stop. Port 0 is any that is free."""
    os.umask(0o077)
    invitations = Invitations(authorized_keys) if authorized_keys else None
    key = host_key(home / "host_key")
    _allow_open_files(1024 + FILES_PER_PLAYER * limits.players)
    with (
        _sole_use_of(home),
        tempfile.TemporaryDirectory(prefix="textquest-") as scratch,
        closing(Nursery()) as nursery,
    ):
        shutil.rmtree(home / "guests", ignore_errors=True)  # A killed server leaves them.
        Path(scratch, "gallery").mkdir()
        hall = Hall(home.resolve(), Path(scratch).resolve(), limits, nursery)
        asyncio.run(_host(hall, host, port, key, invitations))
    log.info("stopped")


async def _host(
    hall: Hall, host: str, port: int, key: asyncssh.SSHKey, invitations: Invitations | None
) -> None:
    stop = _stop_signal()
    accept_any_login_name()
    try:
        listener = await asyncssh.listen(
            host,
            port,
            config=None,
            server_factory=lambda: Door(hall, invitations),
            server_host_keys=[key],
            server_version=f"Textquest_{__version__}",
            encryption_algs=CIPHERS,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            gss_host=None,
            login_timeout=0,  # The door keeps that time, so as to say why.
            max_startups=None,  # The door counts connections too, and logs those that it refuses.
            backlog=hall.limits.connections,
            max_auth_tries=MOST_KEYS_OFFERED,
            # Without this, an old client's RSA key would make a guest of a player who has saves.
            pubkey_signature_algs="+ssh-rsa",
            keepalive_interval=KEEPALIVE_SECONDS,
            keepalive_count_max=KEEPALIVES_MISSED,
        )
    except OSError as error:
        taken = "it is in use; choose another with --port"
        why = taken if error.errno == errno.EADDRINUSE else cause(error)
        raise TextquestError(f"can't listen on {host} port {port}: {why}") from None
    log.info("host key %s; saves are in %s", key.get_fingerprint(), hall.home)
    quota = hall.quota.used / 1e6, hall.limits.total_disk_bytes / 1e6
    log.info("%.1f of %g megabytes are taken", *quota)
    log.info("open to %s", "listed keys" if invitations else "any key, and to guests")
    name = socket.gethostname() if host in EVERY_NETWORK else host
    log.info("listening: ssh -p %d NAME@%s", listener.get_port(), name)
    await stop.wait()
    listener.close()
    log.info("stopping: saving %s", counted(len(hall.seats), "player"))
    await hall.close()
    connections = [each for group in hall.connections.values() for each in group]
    with suppress(TimeoutError):
        async with asyncio.timeout(PARTING_SECONDS):
            for connection in connections:
                await connection.wait_closed()
    for connection in connections:
        connection.abort()


@contextmanager
def _sole_use_of(home: Path) -> Iterator[None]:
    """Refuse a second server on one folder, where each would spoil the other's saves and quota."""
    with (home / "host_key").open("rb") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            problem = f"another server is using {home}; give this one its own --saves"
            raise TextquestError(problem) from None
        except OSError:
            pass  # A file system without locks.
        yield


def _stop_signal() -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()

    def heed(number: int, frame: object) -> None:
        for each in STOPPING:
            signal.signal(each, signal.SIG_IGN)  # A second one must not cut the saving short.
        loop.call_soon_threadsafe(stop.set)

    for each in STOPPING:
        if signal.getsignal(each) is not signal.SIG_IGN:  # As SIGHUP is, under nohup.
            signal.signal(each, heed)
    return stop


def _allow_open_files(wanted: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
