"""The endless report's verdict on each of its targets."""

import importlib
from collections import Counter

import pytest

from scripts.reports.endless_runs import Run
from tests.support.commands import ROOT
from textquest.games.dungeon.table_loader import load_tables


def made_up_runs(count, won, relics=lambda seed: {f"relic {seed}"}):
    heroes, nothing = list(load_tables().heroes), frozenset()
    return [
        Run(
            *(seed, heroes[seed % 4], "won" if seed < won else "lost", seed % 12, 0),
            *(f"bane {seed}", frozenset(relics(seed)), nothing, nothing, Counter(), 0, 0),
        )
        for seed in range(count)
    ]


@pytest.mark.parametrize(
    ("changed", "missed"),
    [
        ({}, []),
        ({"expert": made_up_runs(100, 81)}, ["expert: wins 81.0%"]),
        ({"clumsy": made_up_runs(100, 41)}, ["clumsy: wins 41.0%"]),
        ({"never-dodges": made_up_runs(100, 5)}, ["never-dodges: wins 5.0%"]),
        ({"random-choices": made_up_runs(100, 60)}, ["the expert wins"]),
        (
            {"expert": made_up_runs(100, 70, lambda seed: {"Shield", str(seed)})},
            ["two runs share 50%", "the commonest relic, Shield"],
        ),
    ],
)
def test_the_report_misses_exactly_the_targets_that_are_not_met(changed, missed, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    wins = {"expert": 70, "skilled": 50, "clumsy": 20, "never-dodges": 4, "random-choices": 40}
    results = {name: made_up_runs(100, won) for name, won in wins.items()} | changed
    checks = importlib.import_module("endless_report").check_results(results)
    texts = [text for met, text in checks if not met]
    assert len(texts) == len(missed) and all(map(str.startswith, texts, missed))
