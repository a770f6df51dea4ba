"""Authenticating SSH connections, limiting their number, and refusing all forwarding.

Every refusal is logged, once for each connection and reason.
"""

import asyncio
import ipaddress
import logging
from collections.abc import Callable
from functools import partial

import asyncssh

from textquest.core.text import counted, printable
from textquest.remote.messages import duration_text
from textquest.remote.ssh.registry import SessionRegistry
from textquest.remote.ssh.ssh_keys import AuthorizedKeys, key_id
from textquest.remote.ssh.ssh_session import SshSession

KEY_NOT_LISTED = (
    "This server is by invitation, and no key of yours is on its list.\n"
    "Send its owner your public key, such as ~/.ssh/id_ed25519.pub.\n"
)
IPV6_PREFIX_BITS = 64  # One subscriber has all the addresses that share this many leading bits.
MAX_REASON_LENGTH = 200  # The log has this much of a client's reason for disconnecting.

log = logging.getLogger(__name__)


def _refusal(request: str) -> Callable[..., bool]:
    """Return a method for asyncssh to call, which logs and refuses one kind of request."""
    return lambda handler, *details: handler._refuse(request)


class ConnectionHandler(asyncssh.SSHServer):
    connection_requested = _refusal("port forwarding")
    server_requested = _refusal("remote port forwarding")
    unix_connection_requested = _refusal("socket forwarding")
    unix_server_requested = _refusal("remote socket forwarding")
    tun_requested = tap_requested = _refusal("a tunnel")

    def __init__(self, registry: SessionRegistry, listed_keys: AuthorizedKeys | None) -> None:
        self._registry = registry
        self._listed_keys = listed_keys
        self._key: asyncssh.SSHKey | None = None
        self._session: SshSession | None = None
        self._logged_in = self._rejected = False
        self._refused: set[str] = set()

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        limits, loop = self._registry.limits, asyncio.get_running_loop()
        self._connection = conn
        self._address: str = (conn.get_extra_info("peername") or ("0.0.0.0",))[0]
        self._same_address = self._registry.connections[rate_limit_key(self._address)]
        self._same_address.add(conn)
        self._over_limit = len(self._same_address) > limits.max_per_address
        self._login_timer = loop.call_later(limits.login_seconds, self._check_logged_in)
        # asyncssh has no callback for these two requests, which it passes to the connection.
        vars(conn).update(attach_x11_listener=partial(self._refuse_async, "X11 forwarding"))
        vars(conn).update(create_agent_listener=partial(self._refuse_async, "agent forwarding"))
        if len(self._same_address) > 2 * limits.max_per_address + 2:
            self._abort("Far too many connections from this address.")
        elif sum(map(len, self._registry.connections.values())) > limits.connections:
            self._abort(f"The server has its limit of {limits.connections} connections.")

    def connection_lost(self, exc: Exception | None) -> None:
        self._login_timer.cancel()
        if not (self._logged_in or self._rejected):
            why = printable(str(exc or "Connection closed"))[:MAX_REASON_LENGTH]
            how = " with a listed key" if self._listed_keys else ""
            log.info("%s did not log in%s: %s", self._address, how, why)
        self._same_address.discard(self._connection)
        if not self._same_address:
            self._registry.connections.pop(rate_limit_key(self._address), None)

    def auth_completed(self) -> None:
        """Enforce the limit per address, unless the player is replacing their own session."""
        self._logged_in = True
        if self._over_limit and not self._registry.is_playing(self._key_id()):
            limit = counted(self._registry.limits.max_per_address, "connection")
            self._disconnect(f"This server takes at most {limit} from one address.")

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Return whether a key may log in. If its proof then fails, the next try replaces it."""
        self._key = key
        if self._listed_keys is None or self._listed_keys.allows(key, self._address):
            return True
        if key in self._listed_keys.listed:
            message = "%s offered the key %s, which its from or expiry-time refuses"
        else:
            message = "%s offered the unlisted key %s"
        log.info(message, self._address, key.get_fingerprint())
        return False

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """Admit a client that has run out of keys as a guest, unless only listed keys may enter."""
        self._key = None
        if self._listed_keys is not None:
            self._connection.send_auth_banner(KEY_NOT_LISTED)
            self._disconnect("No listed key.", asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE)
        return self._listed_keys is None

    def session_requested(self) -> SshSession | bool:
        if self._session:
            return self._refuse("a second session on one connection")
        name = self._connection.get_extra_info("username")
        self._session = SshSession(self._registry, name, self._key_id(), self._address)
        return self._session

    async def _refuse_async(self, request: str, *details: object) -> bool:
        return self._refuse(request)

    def _key_id(self) -> str:
        return key_id(self._key) if self._key else ""

    def _refuse(self, request: str) -> bool:
        if request not in self._refused:
            self._refused.add(request)
            log.info("%s was refused %s", self._address, request)
        return False

    def _check_logged_in(self) -> None:
        if not (self._session and self._session.started):
            limit = duration_text(self._registry.limits.login_seconds)
            self._disconnect(f"Logging in took longer than this server's limit of {limit}.")

    def _disconnect(self, reason: str, code: int = asyncssh.DISC_TOO_MANY_CONNECTIONS) -> None:
        self._log_rejection(reason)
        self._connection.disconnect(code, reason)

    def _abort(self, reason: str) -> None:
        """Disconnect at once. Giving the reason takes a key exchange, too costly in a flood."""
        self._log_rejection(reason)
        asyncio.get_running_loop().call_soon(self._connection.abort)

    def _log_rejection(self, reason: str) -> None:
        self._rejected = True
        log.info("%s was turned away: %s", self._address, reason)


def rate_limit_key(address: str) -> str:
    parsed = ipaddress.ip_address(address.partition("%")[0])
    if isinstance(parsed, ipaddress.IPv4Address) or parsed.ipv4_mapped:
        return address
    return str(ipaddress.ip_network((parsed, IPV6_PREFIX_BITS), strict=False))
