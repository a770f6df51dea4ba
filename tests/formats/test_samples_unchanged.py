"""No frozen sample is ever edited or remade. See saves/formats/README.md."""

import hashlib

import pytest

from tests.support.commands import ROOT

HASHES = {
    "saves/formats/server-v1/**/[!.]*": "39f4e28835dd19453d4a02f3867b1671",
    "saves/formats/server-v2/**/[!.]*": "70e6d49d8bc7ca5d34c1443667a4b569",
    "saves/formats/v1/**/[!.]*": "d1374e3ed6183d2fda87415a9636200f",
    "saves/formats/v2/**/[!.]*": "2ac035dbc4951ac60995c43e709ae995",
    "saves/formats/v3/**/[!.]*": "c21f2fb4619ee9a1f61bd6adc65035f6",
    "saves/formats/v4/**/[!.]*": "6fd497bbcd2dd8757eebb4ca78178d74",
    "saves/formats/v5/**/[!.]*": "27b46eedb3442dd9bc9987e22147b238",
    "saves/formats/v6/**/[!.]*": "5dbefc363db92f19d168ff488d92b63e",
    "saves/formats/v7/**/[!.]*": "47f4384d4c60f934187a682790bf6af9",
    "saves/formats/v8/**/[!.]*": "5b01388cac5124566397a80b4daa3aef",
    "levels/*/releases/1.zip": "5305c7ed5aa9105f3942f1bbbb2017ab",
}


def files_matching(pattern):
    return sorted(path for path in ROOT.glob(pattern) if path.is_file())


@pytest.mark.parametrize("pattern", HASHES)
def test_no_sample_has_been_edited_or_remade(pattern):
    files = [(p.relative_to(ROOT).as_posix(), p.read_bytes()) for p in files_matching(pattern)]
    found = hashlib.sha256(repr(files).encode()).hexdigest()[:32]
    assert found == HASHES[pattern], "players' files won't change with these; fix the code instead"


def test_every_sample_is_in_a_hash():
    hashed = {path for pattern in HASHES for path in files_matching(pattern)}
    assert set(files_matching("saves/formats/*/**/[!.]*")) - hashed == set()
