"""Messages between the server and a player's process, and the database behind them."""

from contextlib import closing
from typing import NamedTuple

import pytest

from tests.remote.in_process_server import InProcessServer
from textquest.core.errors import NewerFile
from textquest.remote.messages import Player
from textquest.remote.protocol import Refused, handles
from textquest.remote.server.database import Database
from textquest.remote.server.hub import Service
from textquest.remote.server.session import Session, push_to
from textquest.remote.services import SERVICES
from textquest.ui.dialog import Dialog


class Note(NamedTuple):
    text: str
    numbers: list[int]
    data: bytes = b""


class Notes(Service):
    name = "notes"
    tables = ("CREATE TABLE notes (text TEXT)",)

    @handles("notes.add")
    async def add(self, session: Session, note: Note) -> Note:
        if not note.text:
            raise Refused("Say something.")
        await self.hub.database.execute("INSERT INTO notes VALUES (?)", note.text)
        push_to(self.hub.sessions.values(), "notes.added", session.player, note)
        return note

    async def left(self, session):
        push_to(self.hub.sessions.values(), "notes.added", session.player, Note("left", []))


class NoteDialog(Dialog):
    @handles("notes.added")
    def added(self, player: Player, note: Note) -> None:
        self._text = f"{player.label}: {note.text}"


@pytest.fixture
def notes(tmp_path):
    with InProcessServer(tmp_path, [*SERVICES, Notes]) as running:
        yield running


def test_a_message_reaches_another_players_scene_and_a_refusal_its_sender(notes):
    ann, bob = notes.player("ann"), notes.player("bob", guest=True)
    ann.open(NoteDialog(ann.shell, "Notes", ""))
    note = Note("hello", [1], b"\xff\n")
    assert bob.link.ask(Note, "notes.add", note) == note
    ann.sees("bob (guest): hello")
    bob.link.tell("notes.add", Note("", []))
    bob.sees("Say something.")
    bob.drop()
    ann.sees("bob (guest): left")


def test_a_handler_gets_only_the_values_that_it_declares(notes):
    link = notes.link("ann")
    for values in [(), (None,), (Note(1, []),), (Note("a", ["1"]),), (Note("a", [1.5]),), (1, 2)]:
        with pytest.raises(Refused, match="did not understand"):
            link.do("notes.add", *values)
    with pytest.raises(Refused, match="did not understand"):
        link.do("no such request")
    with pytest.raises(Refused, match="that text is garbled"):
        link.do("notes.add", Note("\ud800", []))
    assert notes.run(notes.hub.database.execute("SELECT * FROM notes")) == []


def test_each_of_a_features_statements_runs_once_and_a_newer_database_is_left_alone(tmp_path):
    statements = [*Notes.tables, "ALTER TABLE notes ADD COLUMN day"]
    with closing(Database(tmp_path)) as database:
        for count in (1, 1, 2, 2):
            database.migrate("notes", statements[:count])
        with pytest.raises(NewerFile, match="update Textquest"):
            database.migrate("notes", statements[:1])
