"""One SSH connection: who it is, and whether it may come in.

asyncssh refuses whatever isn't granted here, and so every kind of forwarding.
"""

import asyncio
import ipaddress
import logging

import asyncssh

from textquest.core.limits import NAME_LENGTH
from textquest.core.text import counted, printable
from textquest.remote.hall import Hall
from textquest.remote.keys import Invitations, identity
from textquest.remote.terms import span
from textquest.remote.visit import Visit

UNINVITED = (
    "This server is by invitation, and no key of yours is on its list.\n"
    "Send its owner your public key, such as ~/.ssh/id_ed25519.pub.\n"
)
IPV6_HOUSEHOLD = 64  # Leading bits: one subscriber has all the addresses that share them.

log = logging.getLogger(__name__)


class Door(asyncssh.SSHServer):
    def __init__(self, hall: Hall, invitations: Invitations | None) -> None:
        self._hall = hall
        self._invitations = invitations
        self._key: asyncssh.SSHKey | None = None
        self._visit: Visit | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        limits, loop = self._hall.limits, asyncio.get_running_loop()
        self._connection = conn
        self._address: str = (conn.get_extra_info("peername") or ("0.0.0.0",))[0]
        self._neighbours = self._hall.connections.setdefault(_household(self._address), set())
        self._neighbours.add(conn)
        self._crowded = len(self._neighbours) > limits.per_address
        self._login_timer = loop.call_later(limits.login_seconds, self._check_logged_in)
        # Telling it why takes a key exchange, and a flood isn't worth that.
        if len(self._neighbours) > 2 * limits.per_address + 2:
            loop.call_soon(conn.abort)

    def connection_lost(self, exc: Exception | None) -> None:
        self._login_timer.cancel()
        self._neighbours.discard(self._connection)
        if not self._neighbours:
            self._hall.connections.pop(_household(self._address), None)

    def begin_auth(self, username: str) -> bool:
        if self._crowded:
            limit = counted(self._hall.limits.per_address, "connection")
            self._turn_away(f"This server takes at most {limit} from one address.")
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """The key is only claimed so far. If its proof fails, the next attempt replaces it."""
        self._key = key
        if self._invitations is None or self._invitations.admit(key, self._address):
            return True
        log.info("%s offered the unlisted key %s", self._address, key.get_fingerprint())
        return False

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """A client tries this once it has run out of keys. A guest is asked nothing."""
        self._key = None
        if self._invitations is not None:
            self._connection.send_auth_banner(UNINVITED)
            self._turn_away("No listed key.", asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE)
        return self._invitations is None

    def session_requested(self) -> Visit | bool:
        if self._visit:
            return False
        name = printable(self._connection.get_extra_info("username")).strip()[:NAME_LENGTH]
        key = identity(self._key) if self._key else ""
        self._visit = Visit(self._hall, name or "player", key, self._address)
        return self._visit

    def _check_logged_in(self) -> None:
        if not (self._visit and self._visit.begun):
            limit = span(self._hall.limits.login_seconds)
            self._turn_away(f"Logging in took longer than this server's limit of {limit}.")

    def _turn_away(self, reason: str, code: int = asyncssh.DISC_TOO_MANY_CONNECTIONS) -> None:
        log.info("%s was turned away: %s", self._address, reason)
        self._connection.disconnect(code, reason)


def _household(address: str) -> str:
    parsed = ipaddress.ip_address(address.partition("%")[0])
    if isinstance(parsed, ipaddress.IPv4Address) or parsed.ipv4_mapped:
        return address
    return str(ipaddress.ip_network((parsed, IPV6_HOUSEHOLD), strict=False))
