"""The right behaviour, wherever the soak once found the wrong one."""

import pytest

from textquest.audio.notation import read_effects
from textquest.core.errors import BadFile


def test_a_message_quotes_only_a_little_of_a_long_mistake():
    with pytest.raises(BadFile) as refusal:
        read_effects("noise.toml", f"format = 1\n[effects.jump]\nnotes = '{'Q' * 5000}'")
    message = str(refusal.value)
    assert message.startswith("noise.toml:3: 'QQQ") and len(message) < 400
    assert "is not a step; expected a note" in message
