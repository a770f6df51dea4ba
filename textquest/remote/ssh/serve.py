"""Starting, running and stopping the SSH server."""

import asyncio
import errno
import fcntl
import logging
import os
import resource
import shutil
import signal
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from asyncssh import SSHKey, listen

from textquest import __version__
from textquest.core.errors import TextquestError
from textquest.core.text import counted
from textquest.remote.messages import ServerLimits
from textquest.remote.process.forkserver import ForkServer
from textquest.remote.server.hub import Hub
from textquest.remote.services import SERVICES
from textquest.remote.ssh.auth import ConnectionHandler
from textquest.remote.ssh.login_names import accept_any_login_name
from textquest.remote.ssh.registry import SessionRegistry
from textquest.remote.ssh.ssh_keys import AuthorizedKeys, load_host_key
from textquest.store.atomic_files import error_reason

KEEPALIVE_SECONDS, KEEPALIVES_MISSED = 15, 3
GOODBYE_SECONDS = 1  # At shutdown, the final messages have this long to reach the players.
STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)
FILES_PER_PLAYER = 8
MAX_KEYS_OFFERED = 100  # An SSH agent may hold many keys, and offer the listed one last.
WILDCARD_HOSTS = ("0.0.0.0", "::", "")
# ChaCha20 is left out, because most clients would choose it, and it costs asyncssh by far the most.
CIPHERS = ("aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr", "aes256-ctr")
# UMAC is left out for the same reason.
MACS = tuple(
    f"hmac-{digest}{order}"
    for digest in ("sha2-256", "sha2-512", "sha1")
    for order in ("-etm@openssh.com", "")
)

log = logging.getLogger(__name__)


def serve(
    host: str, port: int, home: Path, authorized_keys: Path | None, limits: ServerLimits
) -> None:
    """Host the games until a signal stops the server. Port 0 means any free port."""
    os.umask(0o077)
    listed_keys = AuthorizedKeys(authorized_keys) if authorized_keys else None
    key = load_host_key(home / "host_key")
    _raise_open_file_limit(1024 + FILES_PER_PLAYER * limits.max_players)
    with (
        _lock_folder(home),
        closing(ForkServer()) as fork_server,
        closing(Hub(home.resolve(), limits, SERVICES)) as hub,
    ):
        shutil.rmtree(home / "guests", ignore_errors=True)  # A killed server leaves these.
        registry = SessionRegistry(hub, fork_server)
        asyncio.run(_run(registry, host, port, key, listed_keys))
    log.info("stopped")


async def _run(
    registry: SessionRegistry, host: str, port: int, key: SSHKey, listed_keys: AuthorizedKeys | None
) -> None:
    stop = _catch_stop_signals()
    accept_any_login_name()
    try:
        listener = await listen(
            host,
            port,
            config=None,
            server_factory=lambda: ConnectionHandler(registry, listed_keys),
            server_host_keys=[key],
            server_version=f"Textquest_{__version__}",
            encryption_algs=CIPHERS,
            mac_algs=MACS,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            gss_host=None,
            login_timeout=0,  # `ConnectionHandler` times the login, so that it can give a reason.
            max_startups=None,  # `ConnectionHandler` counts connections, and logs its refusals.
            backlog=registry.limits.connections,
            max_auth_tries=MAX_KEYS_OFFERED,
            # Without this, an old client's RSA key would make a guest of a player who has saves.
            pubkey_signature_algs="+ssh-rsa",
            keepalive_interval=KEEPALIVE_SECONDS,
            keepalive_count_max=KEEPALIVES_MISSED,
        )
    except OSError as error:
        taken = "it is in use; choose another with --port"
        why = taken if error.errno == errno.EADDRINUSE else error_reason(error)
        raise TextquestError(f"can't listen on {host} port {port}: {why}") from None
    log.info("host key %s; saves are in %s", key.get_fingerprint(), registry.home)
    quota = registry.quota.used / 1e6, registry.limits.total_megabytes
    log.info("%.1f of %g megabytes are taken", *quota)
    if listed_keys:
        log.info("open to %s", counted(len(listed_keys.listed), "listed key"))
    else:
        log.info("open to any key, and to guests")
    name = socket.gethostname() if host in WILDCARD_HOSTS else host
    log.info("listening: ssh -p %d NAME@%s", listener.get_port(), name)
    await registry.hub.start()
    await stop.wait()
    listener.close()
    log.info("stopping: saving %s", counted(len(registry.active), "player"))
    await registry.close()
    await registry.hub.stop()
    connections = [each for group in registry.connections.values() for each in group]
    with suppress(TimeoutError):
        async with asyncio.timeout(GOODBYE_SECONDS):
            for connection in connections:
                await connection.wait_closed()
    for connection in connections:
        connection.abort()


@contextmanager
def _lock_folder(home: Path) -> Iterator[None]:
    """Lock the server's folder, since two servers in it would corrupt the saves and the quota."""
    with (home / "host_key").open("rb") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            problem = f"another server is using {home}; give this one its own --saves"
            raise TextquestError(problem) from None
        except OSError:
            pass  # The file system has no locks.
        yield


def _catch_stop_signals() -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()

    def on_signal(number: int, frame: object) -> None:
        for each in STOP_SIGNALS:
            signal.signal(each, signal.SIG_IGN)  # A second signal must not interrupt the saving.
        loop.call_soon_threadsafe(stop.set)

    for each in STOP_SIGNALS:
        if signal.getsignal(each) is not signal.SIG_IGN:  # nohup has SIGHUP ignored.
            signal.signal(each, on_signal)
    return stop


def _raise_open_file_limit(wanted: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
