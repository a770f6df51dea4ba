from pathlib import Path

import pytest

from tests.support.samples import SAVED_AS
from textquest.core.errors import BadFile
from textquest.store import content
from textquest.store.folder import data_folder
from textquest.store.text import decode, read_text

TEXT = "# Café – “€5”\n  @ #\nend\n"


@pytest.mark.parametrize("saved_as", SAVED_AS)
def test_text_reads_the_same_however_it_was_saved(saved_as):
    assert decode("f", SAVED_AS[saved_as](TEXT)).strip("\n") == TEXT.strip("\n")


def test_a_no_break_space_is_a_space():
    assert decode("f", "a\xa0=\xa01".encode()) == "a = 1"


def test_a_picture_is_not_text():
    with pytest.raises(BadFile, match="f: this is not a text file"):
        decode("f", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")


def test_a_file_may_be_two_megabytes_and_no_more(tmp_path):
    path = tmp_path / "big.toml"
    path.write_bytes(b"#" * 2_000_000)
    assert len(read_text(path)) == 2_000_000
    path.write_bytes(b"#" * 2_000_001)
    with pytest.raises(BadFile, match="limit of 2 MB"):
        read_text(path)


@pytest.mark.parametrize(("name", "cause"), [("absent", "no such file"), ("", "is a directory")])
def test_what_cannot_be_read_says_why(tmp_path, name, cause):
    with pytest.raises(BadFile, match=f"could not be read: {cause}"):
        read_text(tmp_path / name)


def test_what_editors_leave_behind_is_not_content(tmp_path, monkeypatch):
    for name in ("1-2.toml", "1-1.toml", ".#1-1.toml", "._1-1.toml", "1-1.toml~"):
        (tmp_path / name).touch()
    monkeypatch.setattr(content, "built_in", lambda *route: tmp_path)
    assert content.list_built_in("maps", suffix=".toml") == ["1-1", "1-2"]


def test_a_tilde_is_home_unless_it_names_nobody(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert data_folder(Path("~/saves")) == tmp_path / "saves"
    assert data_folder(Path("~my saves")) == Path("~my saves")
