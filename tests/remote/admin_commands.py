"""Running the host's `textquest admin` commands."""

from tests.support.commands import run


def admin(saves, *arguments):
    """Return the output of a command that succeeds."""
    result = run("admin", "--saves", saves, *arguments)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def admin_error(saves, *arguments):
    """Return the message of a command that fails."""
    result = run("admin", "--saves", saves, *arguments)
    assert result.exit_code != 0, result.stdout
    return result.stderr
