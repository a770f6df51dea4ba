"""The shelf as a player's process uses it: publishing, and installing an entry to play it."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from textquest.core import password, replay
from textquest.core.errors import BadFile, TextquestError
from textquest.core.pack import MANIFEST, NUMBER_BITS, SUFFIX, Pack
from textquest.core.text import counted, sentence
from textquest.games import kit_of_pack
from textquest.kit import PACK_PASSWORD
from textquest.packs.packing import used_files
from textquest.packs.proofs import replay_names
from textquest.remote.player.hosted_shell import HostedShell
from textquest.remote.protocol import handles
from textquest.remote.shelf.records import MAX_UPLOAD_BYTES, ShelfEntry, size_refusal
from textquest.store.atomic_files import write_atomically
from textquest.store.pack_files import zip_bytes
from textquest.store.pack_library import open_pack, pack_from_zip, packs_folder
from textquest.ui.dialog import Dialog, show_dialog, show_error, showing_errors
from textquest.ui.menu import Item

REFUSED = "Not published"
CHECKING = "The server is playing your winning replays. You can carry on: it tells you the outcome."


class ShelfClient:
    def __init__(self, shell: HostedShell) -> None:
        self._shell, self._server = shell, shell.server
        self._waiting: Dialog | None = None

    def publish(self, pack: Pack, source: str) -> None:
        self._shell.toast_ticks = 0  # The editor's advice to publish has been taken.
        try:
            earlier = self._server.ask(ShelfEntry | None, "shelf.earlier", pack.game, source)  # type: ignore[arg-type]
        except TextquestError as refusal:
            show_error(self._shell, REFUSED, refusal)
            return
        what = f"{pack.title}, {counted(len(pack.levels), kit_of_pack(pack).level_noun)}"
        text = f"{what}, goes on the shelf under your name, for everyone on this server to play."
        if earlier:
            text = f"{what}, replaces {earlier.title} on the shelf, and keeps its code, "
            text += f"{earlier.code}. Saved games go on in the new version."
        send = Item("Update it" if earlier else "Publish it", partial(self._send, pack, source))
        show_dialog(self._shell, "Publish to the shelf?", text, send, Item("Cancel"))

    @handles("shelf.checked")
    def show_outcome(self, entry: ShelfEntry | None, refusal: str) -> None:
        shell = self._shell
        if shell.stack[-1] is not self._waiting:  # A box must not interrupt a game.
            news = entry and f"{entry.title} is on the shelf. Its code is {entry.code}."
            shell.notify(news or f"{REFUSED}. {sentence(refusal)}")
        elif entry:
            text = f"{entry.title} is on the shelf, and its code is {entry.code}. "
            text += "Others find it under The shelf in the lobby, where you can withdraw it."
            shell.replace(Dialog(shell, "Published", text))
        else:
            shell.replace(Dialog(shell, REFUSED, refusal))

    def fetch_for_password(self, text: str) -> bool:
        with suppress(TextquestError):
            fields = password.decode(text)
            number = fields.payload % (1 << NUMBER_BITS)
            if fields.version != PACK_PASSWORD:
                return False
            if code := self._server.ask(str, "shelf.code", number):
                install_entry(self._shell, self._server.ask(ShelfEntry, "shelf.entry", code))
                return True
        return False

    def _send(self, pack: Pack, source: str) -> None:
        with showing_errors(self._shell, REFUSED):
            texts = _upload_of(pack)
            if (size := sum(map(len, texts.values()))) > MAX_UPLOAD_BYTES:
                what = "Its files and winning replays"
                raise TextquestError(size_refusal(what, size, MAX_UPLOAD_BYTES))
            self._server.do("shelf.publish", pack.game, source, texts)
            self._waiting = Dialog(self._shell, "Checking", CHECKING, Item("Carry on"))
            self._shell.push(self._waiting)


def install_entry(shell: HostedShell, entry: ShelfEntry) -> Pack:
    """Fetch an entry into the player's packs, where it outlasts the entry's withdrawal."""
    data = zip_bytes(shell.server.ask(dict[str, str], "shelf.fetch", entry.code))
    path = packs_folder(shell.folder, entry.game) / f"shelf-{entry.code.lower()}{SUFFIX}"
    try:
        if not _holds(path, data):
            write_atomically(path, data, keep_previous=False)
    except BadFile as error:
        shell.notify(f"You can play it, but your copy isn't kept: it {error.problem}")
        return pack_from_zip(path, data)
    return open_pack(path)


def _holds(path: Path, data: bytes) -> bool:
    with suppress(OSError):
        return path.read_bytes() == data
    return False


def _upload_of(pack: Pack) -> dict[str, str]:
    """Return the files that a pack uses, and its replays without their frames and content."""
    texts = {name: pack.files.read(name)[1] for name in used_files(kit_of_pack(pack), pack)}
    texts[MANIFEST] = pack.files.read(pack.manifest)[1]
    for name in replay_names(pack):
        run = replay.loads(*pack.files.read(name)).on_installed_content()
        texts[name] = replay.dumps(run._replace(snapshot=None, frames=b""))
    return texts
