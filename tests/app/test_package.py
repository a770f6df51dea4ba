"""The package's public names, which are imported only when first used."""

import pytest

import textquest


@pytest.mark.parametrize("name", textquest.__all__)
def test_each_public_name_is_there(name):
    assert getattr(textquest, name).__name__ == name
    assert name in dir(textquest)


def test_any_other_name_is_an_attribute_error():
    assert not hasattr(textquest, "new_gaem")
