"""The methods that replace asyncssh's still fit it."""

import asyncio

import asyncssh

from textquest.remote.ssh.packet_overhead import reduce_packet_overhead


def test_no_empty_packet_is_sent_and_a_silent_client_is_still_dropped():
    async def visit():
        lost = asyncio.get_running_loop().create_future()

        class Server(asyncssh.SSHServer):
            def connection_made(self, connection):
                connections.append(connection)

            def begin_auth(self, name):
                return False

            def connection_lost(self, error):
                lost.set_result(error)

        connections, key = [], asyncssh.generate_private_key("ssh-ed25519")
        options = {"config": None, "gss_host": None}
        ours = {"known_hosts": None, "client_keys": None, "agent_path": None, "username": "jo"}
        async with (
            asyncssh.listen(
                "127.0.0.1", 0, server_factory=Server, server_host_keys=[key], **options
            ) as listener,
            asyncssh.connect("127.0.0.1", listener.get_port(), **options, **ours) as client,
        ):
            [server] = connections
            before = server._send_seq
            server.send_packet(asyncssh.constants.MSG_REQUEST_FAILURE)
            assert server._send_seq == before + 1
            client._transport.pause_reading()
            server.set_keepalive(0.01, 3)
            assert "keepalive" in str(await asyncio.wait_for(lost, 60))

    reduce_packet_overhead(asyncssh.SSHServerConnection)
    asyncio.run(visit())
