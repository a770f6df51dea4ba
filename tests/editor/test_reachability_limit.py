"""The check that follows each edit does a bounded amount of work."""

from tests.editor.editor_driver import Author
from textquest.games.dungeon.editor import locks


def test_a_long_chain_of_gates_is_not_walked_to_its_end(saves, tmp_path, monkeypatch):
    row = f"#@{'k+' * 30}>#"
    (path := tmp_path / "chain.toml").write_text(
        'format = 1\ngame = "dungeon"\ntitle = "Chain"\n[[caverns]]\nname = "Chain"\n'
        f"rows = '''\n{'#' * len(row)}\n{row}\n{'#' * len(row)}\n'''\n"
    )
    assert Author(saves, "dungeon", path).warnings == []
    monkeypatch.setattr(locks, "MOST_TILES_WALKED", 100)
    [warning] = Author(saves, "dungeon", path).warnings
    assert "too many gates" in warning
