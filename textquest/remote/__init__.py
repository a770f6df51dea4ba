"""The SSH server that hosts the games, and the process that it runs for each player.

`ssh` and `server` run in the server, and `process` and `player` in each player's process. Each of
the other packages is one feature, whose `service.py` runs in the server.
"""
