"""The list of the server's features."""

from textquest.remote.boards.service import BoardsService
from textquest.remote.races.service import RacesService
from textquest.remote.server.hub import Service
from textquest.remote.server.process_requests import ProcessRequests

SERVICES: list[type[Service]] = [
    ProcessRequests,
    BoardsService,
    RacesService,
]
