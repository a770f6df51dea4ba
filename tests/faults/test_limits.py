"""Each limit from both sides, for each kind of file. `scripts/soak/limits.py` also times them."""

import pytest

from scripts.soak.limit_cases import file_cases
from tests.support.commands import run

# The slowest files to make or read are left to the script.
QUICK = [
    case
    for case in file_cases()
    if case.command.startswith("check")
    and not (case.status == 0 and ("bytes" in case.name or "width" in case.name))
    and not case.name.endswith(("12,000", "15,000", "40,000", "900,000"))
]


@pytest.mark.parametrize("case", QUICK, ids=lambda case: case.name)
def test_a_limit_can_be_reached_and_the_refusal_past_it_names_it(tmp_path, monkeypatch, case):
    monkeypatch.chdir(tmp_path)
    case.prepare(tmp_path)
    result = run(*case.command.split())
    assert (result.exit_code, case.says in result.output) == (case.status, True), result.output
