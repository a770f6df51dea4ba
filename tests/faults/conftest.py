from tests.app.conftest import saves, textquest

__all__ = ["saves", "textquest"]
