"""The list of the server's features."""

from textquest.remote.accounts.service import AccountsService
from textquest.remote.boards.service import BoardsService
from textquest.remote.chat.service import ChatService
from textquest.remote.lobby.service import LobbyService
from textquest.remote.races.service import RacesService
from textquest.remote.server.hub import Service
from textquest.remote.server.process_requests import ProcessRequests
from textquest.remote.shelf.service import ShelfService
from textquest.remote.together.service import TogetherService
from textquest.remote.watching.service import WatchingService

SERVICES: list[type[Service]] = [
    ProcessRequests,
    AccountsService,  # Its `arrived` reads the preferences, which the others need.
    LobbyService,
    ChatService,
    WatchingService,
    BoardsService,
    RacesService,
    TogetherService,
    ShelfService,
]
