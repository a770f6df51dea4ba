"""What setting up installs. scripts/floors runs the tests on the lowest allowed versions."""

import configparser

import pytest
from packaging.requirements import Requirement

from tests.support.commands import ROOT


def requirements():
    config = configparser.ConfigParser()
    config.read(ROOT / "setup.cfg", encoding="utf-8")
    lines = config["options"]["install_requires"] + config["options.extras_require"]["dev"]
    return {each.name: each.specifier for each in map(Requirement, lines.split())}


@pytest.mark.parametrize(
    ("name", "version"),
    [
        ("tomlkit", "0.13.0"),  # Until 0.15.3, an edited string loses its style of quotes.
        ("tomlkit", "0.15.2"),
        ("click", "8.2.1"),  # It takes TEXTQUEST_ASCII=0 to mean yes.
    ],
)
def test_a_version_that_is_known_to_fail_the_tests_is_not_allowed(name, version):
    assert version not in requirements()[name]


def test_everything_but_type_stubs_has_a_floor():
    floorless = [name for name, allowed in requirements().items() if ">=" not in str(allowed)]
    assert [name for name in floorless if not name.startswith("types-")] == []


def test_the_readme_says_so_on_the_line_of_any_script_that_runs_sudo():
    scripts = [path for path in (ROOT / "scripts").iterdir() if path.is_file()]
    with_sudo = [f"scripts/{path.name}" for path in scripts if b"sudo" in path.read_bytes()]
    lines = (ROOT / "README.md").read_text(encoding="utf-8").splitlines()
    assert with_sudo == ["scripts/test"]
    assert ["sudo apt-get" in line for line in lines if line.startswith("scripts/test")] == [True]
