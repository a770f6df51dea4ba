"""Making, copying and deleting the folder of a pack that a player is writing."""

import contextlib
import os
from pathlib import Path

from textquest.core.errors import BadFile
from textquest.core.pack import MANIFEST, OUTSIDE, Pack, inner_path
from textquest.editor.open_document import write_document_file
from textquest.editor.original_file import OriginalFile, encoded
from textquest.editor.packs.document_type import PackDocument, PackType
from textquest.packs.packing import used_files
from textquest.packs.proofs import replay_names
from textquest.store.atomic_files import erase, reporting_os_errors, write_atomically
from textquest.store.drafts import list_drafts

NOT_COPIED = ("proved", "short_title")


def write_new_pack(doc_type: PackType, folder: Path, blank: PackDocument, title: str) -> None:
    text = doc_type.source_of(_renamed(blank, title))
    write_document_file(folder / MANIFEST, encoded(text))


def write_copy(doc_type: PackType, folder: Path, pack: Pack, title: str) -> None:
    """Copy a pack into a new folder, with a new id. A copy that fails leaves nothing behind."""
    label, source = pack.files.read(pack.manifest)
    original = OriginalFile(doc_type, label, encoded(source))
    names = [*used_files(doc_type.kit, pack), *replay_names(pack)]
    files = {name: encoded(pack.files.read(name)[1]) for name in names}
    files[MANIFEST] = original.contents(_renamed(original.document, title))
    if os.path.lexists(folder):
        raise BadFile(folder, "another program has just made this folder")
    try:
        for name, data in files.items():
            write_atomically(folder / name, data)
    except BadFile:
        with contextlib.suppress(OSError):
            _remove_tree(folder)
        raise


def delete_pack(saves: Path, folder: Path) -> None:
    """Delete a pack's folder, and the drafts of the files in it."""
    with reporting_os_errors(folder, "could not be deleted"):
        _remove_tree(folder)
    for path, draft in list_drafts(saves).items():
        if Path(draft.path).is_relative_to(folder.absolute()):
            erase(path)


def path_within(folder: Path, name: str) -> Path:
    """Return the path of a pack's file, or raise `BadFile` if it is outside the pack's folder."""
    inner, root = inner_path(name), os.path.realpath(folder)
    if inner and "\0" not in inner and Path(os.path.realpath(folder / inner)).is_relative_to(root):
        return folder / inner
    raise BadFile(folder / MANIFEST, f"{name!r} {OUTSIDE}")


def _renamed(document: PackDocument, title: str) -> PackDocument:
    keys = {key: value for key, value in document.keys.items() if key not in NOT_COPIED}
    return PackDocument(keys | {"title": title, "id": os.urandom(8).hex()})


def _remove_tree(path: Path) -> None:
    # `shutil.rmtree` names files relative to a descriptor, which a server's file guard refuses.
    if path.is_symlink() or not path.is_dir():
        path.unlink()
        return
    for entry in sorted(path.iterdir(), key=lambda entry: entry.name == MANIFEST):
        _remove_tree(entry)
    path.rmdir()
