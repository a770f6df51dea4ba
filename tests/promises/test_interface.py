"""A program written against a release keeps working. `interface.txt` only ever gains lines."""

from pathlib import Path

from tests.promises.interface import interface

PINNED = set(Path(__file__).with_name("interface.txt").read_text().splitlines())


def test_the_interface_is_the_pinned_one():
    offered = set(interface())
    assert not PINNED - offered, "programs rely on these; bring them back"
    new = "\n".join(sorted(offered - PINNED))
    assert not new, f"add these new lines to interface.txt, to be kept for good:\n{new}"
