"""The server's host key, and the list of players' authorized keys."""

import hashlib
import logging
import re
from contextlib import suppress
from pathlib import Path

import asyncssh

from textquest.core.errors import BadFile, unknown
from textquest.store.atomic_files import write_atomically
from textquest.store.text_files import read_text

# In OpenSSH these options refuse a login, but asyncssh would silently allow it.
UNSUPPORTED_OPTIONS = re.compile(r'(?:^|,)(verify-required|from="[^"]*![^",]*[g-z])', re.IGNORECASE)
# OpenSSH has these options. It refuses a line with any other, which asyncssh would ignore.
PERMISSIONS = "agent-forwarding", "port-forwarding", "pty", "user-rc", "x11-forwarding"
SWITCHES = *PERMISSIONS, "touch-required", "verify-required"
KNOWN_OPTIONS = (
    *("from", "expiry-time", "restrict", "command", "environment", "cert-authority"),
    *("principals", "permitopen", "permitlisten", "tunnel"),
    *SWITCHES,
    *(f"no-{name}" for name in SWITCHES),
)
QUOTED = re.compile(r'"(?:\\"|[^"])*"')

log = logging.getLogger(__name__)


def load_host_key(path: Path) -> asyncssh.SSHKey:
    """Return the host key, generating it the first time. Only the umask keeps its file private."""
    if not path.exists():
        key = asyncssh.generate_private_key("ssh-ed25519")
        write_atomically(path.with_suffix(".pub"), key.export_public_key(), keep_previous=False)
        write_atomically(path, key.export_private_key())
    try:
        return asyncssh.import_private_key(read_text(path))
    except asyncssh.KeyImportError:
        problem = "expected a private SSH key with no passphrase; move it away to have one made"
        raise BadFile(path, problem) from None


def key_id(key: asyncssh.SSHKey) -> str:
    """Return a key's SHA-256 fingerprint in hexadecimal, which can name a folder anywhere."""
    return hashlib.sha256(key.public_data).hexdigest()


class AuthorizedKeys:
    """An `authorized_keys` file, which may be edited while the server runs."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._text: str | None = None
        self._keys = asyncssh.SSHAuthorizedKeys()
        self.listed: set[asyncssh.SSHKey] = set()  # The options of these may still refuse them.
        if errors := self._read():
            raise errors[0]

    def allows(self, key: asyncssh.SSHKey, address: str) -> bool:
        try:
            for error in self._read():
                log.warning("%s", error)
        except BadFile as error:
            log.error("nobody can log in: %s", error)
            return False
        return self._keys.validate(key, address, address) is not None

    def _read(self) -> list[BadFile]:
        """Reload the key file if it has changed. Skip bad lines, and return an error for each."""
        text, errors = read_text(self._path), []
        if text != self._text:
            self._text, self._keys = text, asyncssh.SSHAuthorizedKeys()
            self.listed = set()
            plain = text.encode("ascii", "replace").decode()  # asyncssh accepts only ASCII.
            for number, line in enumerate(map(str.strip, plain.split("\n")), 1):
                if line and not line.startswith("#") and (problem := self._add(line)):
                    errors.append(BadFile(self._path, problem, number))
        return errors

    def _add(self, line: str) -> str:
        """List a line's key, or return what is wrong with the line."""
        if UNSUPPORTED_OPTIONS.search(line):
            return "this server can't enforce verify-required, or host names in from"
        try:
            asyncssh.import_authorized_keys(line)
            options, key = _split_line(line)
        except ValueError:
            return "expected a public key on one line, such as `ssh-ed25519 AAAA...`"
        if mistakes := [name for name in options if name not in KNOWN_OPTIONS]:
            return unknown("option", mistakes[0], KNOWN_OPTIONS)
        self._keys.load(line)
        self.listed.add(key)
        return ""


def _split_line(line: str) -> tuple[list[str], asyncssh.SSHKey]:
    """Return the names of a line's options, and its key."""
    with suppress(asyncssh.KeyImportError):
        return [], asyncssh.import_public_key(line)
    options, rest = QUOTED.sub("", line).split(maxsplit=1)
    names = [option.partition("=")[0].lower() for option in options.split(",") if option]
    return names, asyncssh.import_public_key(rest)
