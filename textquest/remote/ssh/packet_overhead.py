"""Turning off the work that asyncssh does for each packet and that this server has no use for.

A player sends and receives some 70 small packets a second, so this work is most of the relaying.
asyncssh has no options for it. If a later version renames these methods, it only runs more slowly.
"""

from typing import Any

from asyncssh.connection import SSHConnection
from asyncssh.constants import MSG_IGNORE
from asyncssh.packet import SSHPacketLogger


def reduce_packet_overhead(kind: type[SSHConnection]) -> None:
    """Replace three of asyncssh's methods, for all of this process's connections of one kind."""
    for owner, method in (
        (kind, _send_packet),
        (kind, _reset_keepalive_timer),
        (SSHPacketLogger, _log_packet),
    ):
        setattr(owner, method.__name__, method)


def _send_packet(connection: SSHConnection, packet_type: int, *rest: Any, **named: Any) -> None:
    """Leave out the empty packet before each real one. It guards only CBC ciphers, unused here."""
    if packet_type != MSG_IGNORE:
        SSHConnection._send_packet(connection, packet_type, *rest, **named)


def _reset_keepalive_timer(connection: SSHConnection) -> None:
    """Note that the peer is alive, but leave a running timer alone instead of making a new one."""
    connection._keepalive_count = 0
    if connection._keepalive_timer is None:
        SSHConnection._reset_keepalive_timer(connection)


def _log_packet(*details: object) -> None:
    """Skip the describing of a packet, which asyncssh does even when nothing is logged."""
