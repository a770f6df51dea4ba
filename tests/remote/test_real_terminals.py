"""A hosted player's terminal is measured, and forgiven, as a local one is."""

from tests.app.test_real_terminals import is_ambiguous


def test_a_hosted_player_gets_glyphs_that_fit_and_outlasts_a_stray_esc(server):
    with server.player("wei") as wei:
        wei.emulator.screen.wide_ambiguous = True
        wei.sees("|  > Crystal")
        wei.send("\x1b")
        wei.sees("Press Esc again to quit.")
        assert not any(map(is_ambiguous, wei.text))
        assert wei.quits()
