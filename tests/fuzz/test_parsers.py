"""A damaged input of each kind is clean, and a planted fault is caught and reported."""

import shlex

import pytest
from click.testing import CliRunner

from scripts.soak import __main__ as soak
from scripts.soak import fuzz_lines
from scripts.soak.fuzz_parsers import FUZZER
from tests.fuzz.trial_runner import caught, clean
from textquest.core.errors import TextquestError
from textquest.core.toml_document import TomlTable


@pytest.mark.parametrize("name", FUZZER.cases())
def test_damage_is_loaded_or_refused(name):
    assert clean(FUZZER, name).counts.total() == 1


def test_the_damage_is_neither_always_fatal_nor_always_harmless():
    assert clean(FUZZER, "passwords", rounds=20).counts.keys() == {"loaded", "refused"}


def test_a_missing_check_is_caught(monkeypatch):
    monkeypatch.setattr(
        TomlTable, "get", lambda table, key, kind, default=None: table.values()[key]
    )
    assert "KeyError" in caught(FUZZER, "settings")


def test_an_empty_message_is_caught(monkeypatch):
    def refuse(*_):
        raise TextquestError

    monkeypatch.setattr(fuzz_lines, "parse_formula", refuse)
    assert "empty" in caught(FUZZER, "formulas")


def test_a_hang_is_caught(monkeypatch):
    def spin(*_):
        while True:
            pass

    monkeypatch.setattr(fuzz_lines, "parse_formula", spin)
    assert "still going" in caught(FUZZER._replace(cpu_limit=0.02), "formulas")


def test_the_command_fails_and_says_how_to_repeat_it(monkeypatch):
    monkeypatch.setattr(soak.resource, "setrlimit", lambda *_: None)
    arguments = ["parsers", "--only", "formulas", "--mutations", "100", "--seed", "3"]
    assert CliRunner().invoke(soak.main, arguments).exit_code == 0

    parse = fuzz_lines.parse_formula
    monkeypatch.setattr(fuzz_lines, "parse_formula", lambda text, names: parse(text, names[text]))
    first = CliRunner().invoke(soak.main, arguments)
    account, command = first.output.split("To repeat it: ")
    again = CliRunner().invoke(soak.main, shlex.split(command.splitlines()[0])[3:])
    assert first.exit_code == again.exit_code == 1
    assert "KeyError" in account and again.output.startswith(account)
