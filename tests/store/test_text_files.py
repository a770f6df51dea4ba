"""Reading text files in any encoding, and listing built-in ones."""

import codecs
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.samples import SAVED_AS
from textquest.core.errors import BadFile
from textquest.store import built_in_content
from textquest.store.data_folder import data_folder
from textquest.store.text_files import decode, decode_as_typed, read_text

TEXT = "# Café – “€5”\n  @ #\nend\n"


@pytest.mark.parametrize("saved_as", SAVED_AS)
def test_text_reads_the_same_however_it_was_saved(saved_as):
    assert decode("f", SAVED_AS[saved_as](TEXT)).strip("\n") == TEXT.strip("\n")


def test_a_no_break_space_is_a_space():
    assert decode("f", "a\xa0=\xa01".encode()) == "a = 1"


def test_a_picture_is_not_text():
    with pytest.raises(BadFile, match="f: this is not a text file"):
        decode("f", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")


def test_utf_16_without_a_mark_is_refused_with_the_encodings_that_are_read():
    with pytest.raises(BadFile, match="UTF-16 with a byte-order mark"):
        decode("f", TEXT.encode("utf-16-le"))


@pytest.mark.parametrize("data", [b"", b"\xef\xbb\xbf", b"\xff\xfe"])
def test_an_empty_file_is_empty_text_and_nothing_is_logged(data, caplog):
    assert (decode("f", data), caplog.records) == ("", [])


@pytest.mark.parametrize("text", ["é", "name = 'Zoë'", "ÿ = 1", "€", "a" * 400_000 + "ñ"], ids=len)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_one_accent_is_enough_to_tell_the_encoding(text, encoding):
    assert decode("f", text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["░▒▓█" * 50, "\x1b╫é╫", "¿¡§¤", "ÀÉÎÕÜ ÀÉÎÕÜ", "Ω∩≈ ♣♣♠ ·Ж·"])
def test_utf_8_that_looks_nothing_like_prose_is_still_utf_8(text):
    assert decode("f", text.encode()) == text


@settings(max_examples=150, derandomize=True)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")), st.integers(1, 500))
def test_any_text_in_utf_8_or_marked_utf_16_reads_as_itself(text, copies):
    text *= copies
    big_endian = codecs.BOM_UTF16_BE + text.encode("utf-16-be")
    for data in (text.encode(), text.encode("utf-8-sig"), text.encode("utf-16"), big_endian):
        assert decode_as_typed("f", data) == text


@settings(max_examples=150, derandomize=True)
@given(st.text(bytes(range(1, 256)).decode("cp1252", "ignore")), st.integers(1, 500))
def test_any_text_in_windows_1252_that_is_not_mostly_utf_8_reads_as_itself(text, copies):
    text = (f"{text} é " + "é " * len(text)).lstrip("ÿþï")  # These could make a mark.
    for mark in (b"", codecs.BOM_UTF8):
        assert decode_as_typed("f", mark + text.encode("cp1252") * copies) == text * copies


def test_a_declared_charset_does_not_override_the_bytes():
    page = '<?xml encoding="koi8-r"?><meta charset="utf-8">Zoë'
    assert decode("f", page.encode("cp1252")) == decode("f", page.encode()) == page


def test_a_byte_that_no_encoding_has_is_refused_rather_than_spoiling_the_rest():
    text = "Café – “œ”".encode("cp1252")
    assert decode("f", text) == "Café – “œ”"
    with pytest.raises(BadFile, match="f: some of its bytes are in an unknown encoding"):
        decode("f", text + b" # \x81")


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
    monkeypatch.setattr(built_in_content, "built_in_path", lambda *parts: tmp_path)
    assert built_in_content.list_built_in("maps", suffix=".toml") == ["1-1", "1-2"]


def test_a_tilde_is_home_unless_it_names_nobody(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert data_folder(Path("~/saves")) == tmp_path / "saves"
    assert data_folder(Path("~my saves")) == Path("~my saves")
