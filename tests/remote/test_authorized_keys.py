"""Reading the host's list of the keys that may log in."""

import pytest

from textquest.core.errors import BadFile
from textquest.remote.ssh.ssh_keys import AuthorizedKeys, load_host_key


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_list_of_keys_reads_however_it_was_saved(tmp_path, encoding):
    key, other = (load_host_key(tmp_path / name).convert_to_public() for name in ("one", "other"))
    line = 'from="127.0.0.1" ' + key.export_public_key().decode().strip()
    (listed := tmp_path / "listed").write_bytes(f"\r\n  {line} Zoë \r\n".encode(encoding))
    listed_keys = AuthorizedKeys(listed)
    assert listed_keys.allows(key, "127.0.0.1")
    assert not listed_keys.allows(key, "127.0.0.2") and not listed_keys.allows(other, "127.0.0.1")
    listed.unlink()
    assert not listed_keys.allows(key, "127.0.0.1")


def test_bad_key_files_are_named_at_the_start(tmp_path):
    (bad := tmp_path / "bad").write_text("\nssh-ed25519 cut-short\n")
    with pytest.raises(BadFile, match="bad:2: expected a public key"):
        AuthorizedKeys(bad)
    with pytest.raises(BadFile, match="expected a private SSH key"):
        load_host_key(bad)
    assert "cut-short" in bad.read_text()


@pytest.mark.parametrize(("year", "admitted"), [(2001, False), (2999, True)])
def test_a_listed_key_expires(tmp_path, year, admitted):
    key = load_host_key(tmp_path / "key").convert_to_public()
    line = f'expiry-time="{year}0101" '.encode() + key.export_public_key()
    (listed := tmp_path / "listed").write_bytes(line)
    assert AuthorizedKeys(listed).allows(key, "127.0.0.1") is admitted


@pytest.mark.parametrize("option", ["restrict,verify-required", 'from="*,!work.example.com"'])
def test_an_option_that_cannot_be_enforced_admits_nobody(tmp_path, option):
    key = load_host_key(tmp_path / "key").convert_to_public()
    (listed := tmp_path / "listed").write_bytes(b'from="*,!10.0.0.0/8" ' + key.export_public_key())
    listed_keys = AuthorizedKeys(listed)
    assert listed_keys.allows(key, "127.0.0.1")
    listed.write_bytes(f"{option} ".encode() + key.export_public_key())
    assert not listed_keys.allows(key, "127.0.0.1")
    with pytest.raises(BadFile, match="listed:1: this server can't enforce"):
        AuthorizedKeys(listed)


@pytest.mark.parametrize(
    ("options", "mistake"),
    [
        ('form="10.0.0.1"', "'form'; did you mean 'from'"),
        ('no-pty,expiry_time="20010101"', "'expiry_time'; did you mean 'expiry-time'"),
        (r'command="a, b=\"c d\"",restrikt', "'restrikt'"),
        (r'No-X11-Forwarding,command="a, b=\"c d\"",from="127.*"', None),
    ],
)
def test_a_mistyped_option_admits_nobody(tmp_path, options, mistake):
    key = load_host_key(tmp_path / "key").convert_to_public()
    (listed := tmp_path / "listed").write_bytes(key.export_public_key())
    listed_keys = AuthorizedKeys(listed)
    listed.write_bytes(f"{options} ".encode() + key.export_public_key())
    assert listed_keys.allows(key, "127.0.0.1") is (mistake is None)
    assert listed_keys.listed == (set() if mistake else {key})
    if mistake:
        with pytest.raises(BadFile, match=f"listed:1: unknown option {mistake}"):
            AuthorizedKeys(listed)
