"""A hosted player's terminal is probed, and its stray Esc handled, as a local one's is."""

from tests.support.emulator import VERSION, is_ambiguous


def test_a_hosted_player_gets_glyphs_that_fit_and_outlasts_a_stray_esc(server):
    with server.player("wei") as wei:
        wei.emulator.screen.wide_ambiguous = True
        wei.sees("|  > Crystal")
        wei.send("\x1b")
        wei.sees("Press Esc again to quit.")
        assert not any(map(is_ambiguous, wei.text))
        assert wei.quits()


def test_true_colour_is_found_through_ssh(server):
    with server.player("rgb") as player:
        player.emulator.identity = {VERSION: "\x1bP>|Konsole 22.12.3\x1b\\"}
        player.wait_until(lambda: b"48;2;" in player.output.partition(b"$qm")[2], "true colour")
        assert player.quits()
