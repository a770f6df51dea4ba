"""One SSH connection: who it is, and whether it may come in.

Every refusal is logged, once for each connection and reason.
"""

import asyncio
import ipaddress
import logging

import asyncssh

from textquest.core.text import counted, printable
from textquest.remote.messages import span
from textquest.remote.sessions import Hall
from textquest.remote.ssh_keys import Invitations, identity
from textquest.remote.ssh_session import Visit

UNINVITED = (
    "This server is by invitation, and no key of yours is on its list.\n"
    "Send its owner your public key, such as ~/.ssh/id_ed25519.pub.\n"
)
IPV6_HOUSEHOLD = 64  # Leading bits: one subscriber has all the addresses that share them.
LONGEST_REASON = 200  # In the log, of what a client says as it hangs up.

log = logging.getLogger(__name__)


class Door(asyncssh.SSHServer):
    def __init__(self, hall: Hall, invitations: Invitations | None) -> None:
        self._hall = hall
        self._invitations = invitations
        self._key: asyncssh.SSHKey | None = None
        self._visit: Visit | None = None
        self._logged_in = self._turned_away = False
        self._refused: set[str] = set()

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        limits, loop = self._hall.limits, asyncio.get_running_loop()
        self._connection = conn
        self._address: str = (conn.get_extra_info("peername") or ("0.0.0.0",))[0]
        self._neighbours = self._hall.connections.setdefault(_household(self._address), set())
        self._neighbours.add(conn)
        self._crowded = len(self._neighbours) > limits.per_address
        self._login_timer = loop.call_later(limits.login_seconds, self._check_logged_in)
        # asyncssh has no callback for these two requests, which it passes to the connection.
        vars(conn).update(attach_x11_listener=self._refuse_x11)
        vars(conn).update(create_agent_listener=self._refuse_agent)
        if len(self._neighbours) > 2 * limits.per_address + 2:
            self._drop("Far too many connections from this address.")
        elif sum(map(len, self._hall.connections.values())) > limits.connections:
            self._drop(f"The server has its limit of {limits.connections} connections.")

    def connection_lost(self, exc: Exception | None) -> None:
        self._login_timer.cancel()
        if not (self._logged_in or self._turned_away):
            why = printable(str(exc or "Connection closed"))[:LONGEST_REASON]
            log.info("%s did not log in: %s", self._address, why)
        self._neighbours.discard(self._connection)
        if not self._neighbours:
            self._hall.connections.pop(_household(self._address), None)

    def auth_completed(self) -> None:
        """Taking over needs no free place, since a dead link may still be holding one."""
        self._logged_in = True
        if self._crowded and self._identity() not in self._hall.seats:
            limit = counted(self._hall.limits.per_address, "connection")
            self._turn_away(f"This server takes at most {limit} from one address.")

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
            return self._refuse("a second session on one connection")
        name = self._connection.get_extra_info("username")
        self._visit = Visit(self._hall, name, self._identity(), self._address)
        return self._visit

    def connection_requested(
        self, dest_host: str, dest_port: int, orig_host: str, orig_port: int
    ) -> bool:
        return self._refuse("port forwarding")

    def server_requested(self, listen_host: str, listen_port: int) -> bool:
        return self._refuse("remote port forwarding")

    def unix_connection_requested(self, dest_path: str) -> bool:
        return self._refuse("socket forwarding")

    def unix_server_requested(self, listen_path: str) -> bool:
        return self._refuse("remote socket forwarding")

    def tun_requested(self, unit: int | None) -> bool:
        return self._refuse("a tunnel")

    def tap_requested(self, unit: int | None) -> bool:
        return self._refuse("a tunnel")

    async def _refuse_x11(self, *request: object) -> bool:
        return self._refuse("X11 forwarding")

    async def _refuse_agent(self) -> bool:
        return self._refuse("agent forwarding")

    def _identity(self) -> str:
        return identity(self._key) if self._key else ""

    def _refuse(self, request: str) -> bool:
        """Log the refusal, and return the answer that asyncssh takes for one."""
        if request not in self._refused:
            self._refused.add(request)
            log.info("%s was refused %s", self._address, request)
        return False

    def _check_logged_in(self) -> None:
        if not (self._visit and self._visit.begun):
            limit = span(self._hall.limits.login_seconds)
            self._turn_away(f"Logging in took longer than this server's limit of {limit}.")

    def _turn_away(self, reason: str, code: int = asyncssh.DISC_TOO_MANY_CONNECTIONS) -> None:
        self._log_turning_away(reason)
        self._connection.disconnect(code, reason)

    def _drop(self, reason: str) -> None:
        """Hang up at once. Telling the client why takes a key exchange, too much for a flood."""
        self._log_turning_away(reason)
        asyncio.get_running_loop().call_soon(self._connection.abort)

    def _log_turning_away(self, reason: str) -> None:
        self._turned_away = True
        log.info("%s was turned away: %s", self._address, reason)


def _household(address: str) -> str:
    parsed = ipaddress.ip_address(address.partition("%")[0])
    if isinstance(parsed, ipaddress.IPv4Address) or parsed.ipv4_mapped:
        return address
    return str(ipaddress.ip_network((parsed, IPV6_HOUSEHOLD), strict=False))
