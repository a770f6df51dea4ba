"""Bytes to events."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from textquest.core import limits
from textquest.input.decoder import Decoder
from textquest.input.escape_sequences import XTERM_SEQUENCES, blessed_key_name
from textquest.input.events import NAMED_KEYS, Focus, Key, Mouse, Paste, Phase
from textquest.input.terminal_replies import (
    CursorReport,
    KeyboardReport,
    ModeReport,
    StyleReport,
    VersionReport,
)
from textquest.input.terminfo import load_terminfo

PRESS, REPEAT, RELEASE = Phase.PRESS, Phase.REPEAT, Phase.RELEASE


def decode(*reads: str | bytes, term: str = "xterm-256color") -> list:
    """The events from reads that come all at once, and are followed by silence."""
    decoder = Decoder(term)
    events = []
    for read in reads:
        events += decoder.feed(read.encode() if isinstance(read, str) else read, now=0)
    return events + decoder.flush(now=1000)


def names(*reads: str | bytes) -> list[str]:
    return [key.name for key in decode(*reads)]


def phases(sent: str) -> list[tuple[str, Phase]]:
    return [(key.name, key.phase) for key in decode(sent)]


@pytest.mark.parametrize(
    ("sent", "name", "text"),
    [
        ("z", "z", "z"),
        ("Z", "z", "Z"),
        ("?", "?", "?"),
        (" ", "space", " "),
        ("É", "é", "É"),
        ("界", "界", "界"),
        ("\r", "enter", ""),
        ("\n", "enter", ""),
        ("\t", "tab", ""),
        ("\x7f", "backspace", ""),
        ("\x08", "backspace", ""),
        ("\x13", "ctrl+s", ""),
        ("\x1c", "ctrl+\\", ""),
        ("\x00", "ctrl+space", ""),
        ("\x1bb", "alt+b", ""),
        ("\x1bX", "alt+x", ""),
        ("\x1b\x7f", "alt+backspace", ""),
        ("\x1b\x03", "ctrl+c", ""),
        ("ц", "w", "ц"),
        ("Я", "z", "Я"),
        ("і", "s", "і"),
        ("Σ", "s", "Σ"),
        ("ς", "w", "ς"),
        ("ש", "a", "ש"),
        ("ض", "q", "ض"),
        ("\x1bOu", "5", "5"),
        ("\x1bOk", "+", "+"),
        ("\x1bOM", "enter", ""),
    ],
)
def test_a_key_has_a_name_and_its_own_text(sent, name, text):
    assert decode(sent) == [Key(name, text)]


@pytest.mark.parametrize("term", ["xterm-256color", "screen", "linux", "vt100", "no.such term"])
@pytest.mark.parametrize(
    ("name", "sequences"),
    [
        ("up", "[A OA [1;2A [1;5A [1;3A [1;129A [a"),
        ("left", "[D OD [1;6D Od"),
        ("home", "[H OH [1~ [7~ [1;2H"),
        ("end", "[F OF [4~ [8~"),
        ("ctrl+end", "[1;5F"),
        ("page-up", "[5~"),
        ("page-down", "[6~"),
        ("insert", "[2~"),
        ("delete", "[3~"),
        ("centre", "[E OE [G [57427~"),
        ("shift+tab", "[Z"),
        ("f1", "OP [P [11~ [[A [1;2P"),
        ("f3", "OR [13~"),
        ("f12", "[24~"),
    ],
)
def test_every_form_of_a_named_key(term, name, sequences):
    for sequence in sequences.split():
        key = Key(name, shifted=sequence in ("[1;2A", "[1;6D", "[a"))
        assert decode("\x1b" + sequence, term=term) == [key], sequence


@pytest.mark.parametrize(
    ("sequence", "name", "text"),
    [
        ("97u", "a", "a"),
        ("97;2u", "a", "A"),
        ("97;65u", "a", "A"),  # Caps Lock
        ("97;66u", "a", "a"),  # Caps Lock and Shift
        ("97;129u", "a", "a"),  # Num Lock
        ("47:63;2u", "?", "?"),
        ("223:63:45;2u", "?", "?"),  # German: Shift and ß.
        ("223;2u", "ß", "ß"),  # Nothing is guessed of a sign that isn't reported.
        ("56;2u", "8", "8"),
        ("223::45;65u", "ß", "ß"),  # It has no capital.
        ("122::121u", "z", "z"),  # German Z is Z, though it is where QWERTY has Y.
        ("3612::122u", "z", "ผ"),  # Thai goes by its places.
        ("1409::99;5u", "ctrl+c", ""),  # Armenian
        ("1094:1062:119;2u", "w", "Ц"),
        ("55:47;2u", "/", "/"),  # A German keyboard, saying what Shift makes of the key.
        ("32u", "space", " "),
        ("99;5u", "ctrl+c", ""),
        ("92;5u", "ctrl+\\", ""),
        ("1089;5u", "ctrl+c", ""),  # Cyrillic
        ("1094u", "w", "ц"),
        ("27u", "esc", ""),
        ("13u", "enter", ""),
        ("127u", "backspace", ""),
        ("9;2u", "shift+tab", ""),
        ("57403;129u", "4", "4"),
        ("57409;129u", ".", "."),
        ("57417u", "left", ""),
        ("57421u", "page-up", ""),
        ("57423u", "home", ""),
        ("57427u", "centre", ""),
        ("57414u", "enter", ""),
        ("57361u", "print-screen", ""),
        ("57442;5u", "left-ctrl", ""),
        ("1;1:1C", "right", ""),
    ],
)
def test_kitty_keys_are_exact(sequence, name, text):
    assert decode(f"\x1b[{sequence}") == [Key(name, text, PRESS, exact=True)]


def test_kitty_keys_carry_their_own_phase():
    assert phases("\x1b[97u\x1b[97;1:2u\x1b[97;1:3u\x1b[97u") == [
        ("a", PRESS),
        ("a", REPEAT),
        ("a", RELEASE),
        ("a", PRESS),
    ]


def test_a_release_names_the_key_that_was_pressed_whatever_became_of_shift():
    assert phases("\x1b[47:63;2u\x1b[47;1:3u") == [("?", PRESS), ("?", RELEASE)]
    assert phases("\x1b[47u\x1b[47;2:2u\x1b[47;2:3u") == [("/", phase) for phase in Phase]
    assert phases("\x1b[H\x1b[1;5:3H") == [("home", PRESS), ("home", RELEASE)]


def test_a_quick_second_press_after_a_release_is_no_repeat():
    assert phases("\x1b[C\x1b[1;1:3C\x1b[C") == [
        ("right", PRESS),
        ("right", RELEASE),
        ("right", PRESS),
    ]


def test_the_same_key_again_at_once_is_a_repeat():
    decoder = Decoder()
    typed = [(b"a", 0.0), (b"a", 0.5), (b"A", 0.53), (b"a", 0.6), (b"b", 0.61), (b"a", 0.62)]
    seen = [key.phase for data, now in typed for key in decoder.feed(data, now)]
    assert seen == [PRESS, PRESS, REPEAT, REPEAT, PRESS, PRESS]


def test_esc_alone_acts_within_a_tenth_of_a_second():
    decoder = Decoder()
    assert decoder.feed(b"\x1b", 0) == []
    assert decoder.deadline < 0.1
    assert decoder.flush(decoder.deadline - 0.001) == []
    assert decoder.flush(decoder.deadline) == [Key("esc")]
    assert decoder.deadline is None


def test_esc_waits_longer_on_a_distant_link():
    decoder = Decoder()
    decoder.link_delay = 0.3
    decoder.feed(b"\x1b", 0)
    assert decoder.flush(0.15) == []
    assert decoder.feed(b"[A", 0.15) == [Key("up")]


def test_esc_twice_is_two_presses():
    assert decode("\x1b\x1b") == [Key("esc"), Key("esc")]
    assert names("\x1b\x1b[A") == ["esc", "up"]


@pytest.mark.parametrize(
    ("head", "tail"),
    [
        (b"\x1b", b"[A"),
        (b"\x1b", b"OA"),
        (b"\x1b[", b"A"),
        (b"\x1b[1;", b"5A"),
        (b"\x1b]1", b"1\a"),
    ],
)
def test_a_late_tail_is_dropped(head, tail):
    decoder = Decoder()
    decoder.feed(head, 0)
    decoder.flush(0.1)
    assert decoder.feed(tail + b"z", 0.3) == [Key("z", "z")]


def test_a_late_answer_or_release_still_counts():
    for tail, event in [(b"[3;4R", CursorReport(3, 2)), (b"[97;1:3u", Key("a", "", RELEASE, True))]:
        decoder = Decoder()
        decoder.feed(b"\x1b", 0)
        decoder.flush(0.1)
        assert decoder.feed(tail, 0.3) == [event]


@pytest.mark.parametrize("gap", [0, 0.3, 1.2])
def test_expected_control_strings_are_never_keys_wherever_they_are_split(gap):
    sent = b"\x1bP1$r0;48:2::1:2:3m\x1b\\\x1bP>|XTerm(379)\x1b\\\x1b[1;1R"
    wanted = [StyleReport("0;48:2::1:2:3"), VersionReport("XTerm(379)"), CursorReport(0, 0)]
    for cut in range(1, len(sent)):
        decoder = Decoder()
        decoder.expect_strings(0)
        events = decoder.feed(sent[:cut], 0) + decoder.flush(gap / 2) + decoder.flush(gap)
        events += decoder.feed(sent[cut:], gap) + decoder.flush(10)
        if gap > 1 and sent[:cut].endswith(b"\x1b"):  # An Esc can't be held back this long.
            events.remove(Key("esc"))
        assert events == wanted, cut


def test_esc_is_quick_again_once_the_queries_are_answered():
    decoder = Decoder()
    decoder.expect_strings(0)
    assert decoder.feed(b"\x1b[1;1R\x1b", 0) == [CursorReport(0, 0)]
    assert decoder.flush(0.06) == [Key("esc")]
    assert decoder.feed(b"P\r", 0.3) == [Key("p", "P"), Key("enter")]


@pytest.mark.parametrize("character", "[Oa")
def test_typing_soon_after_esc_is_not_lost(character):
    decoder = Decoder()
    decoder.feed(b"\x1b", 0)
    decoder.flush(0.1)
    events = decoder.feed(character.encode(), 0.3) + decoder.flush(0.4)
    assert events == [Key(character.lower(), character)]


def test_a_sequence_that_never_ends_is_forgotten():
    decoder = Decoder()
    decoder.feed(b"\x1b[1;", 0)
    decoder.flush(0.1)
    assert decoder.feed(b"q", 5) == [Key("q", "q")]


@pytest.mark.parametrize(
    "junk",
    [
        b"\x1b[999z",
        b"\x1b[?62;4c",
        b"\x1b[2$",
        b"\x1b[" + b"1" * 5000 + b"u",
        b"\x1b[99999999u",
        b"\x1b[55296u",
        b"\x1b[57358u",
        b"\x1b[99;9u",
        b"\x1b]11;rgb:0000/0000/0000\x07",
        b"\x1bP1+r524742\x1b\\",
        b"\x1bP>|\x9b2J\x1b\\",
        b"\x1b[<66;1;1M",
        b"\xff\xfe\x80",
        b"\xe2\x82",
        b"\xed\xa0\x80",
        b"\xc2\x9b",
    ],
    ids=lambda junk: repr(junk[:20]),
)
def test_what_we_do_not_know_is_dropped(junk):
    assert names(b"a" + junk + b"b") == ["a", "b"]


@pytest.mark.parametrize(
    ("sent", "event"),
    [
        (b"\x1b[<0;300;2M", Mouse("press", 299, 1, "left")),
        (b"\x1b[<2;1;1m", Mouse("release", 0, 0, "right")),
        (b"\x1b[<48;5;6M", Mouse("drag", 4, 5, "left")),
        (b"\x1b[<64;5;6M", Mouse("wheel-up", 4, 5)),
        (b"\x1b[<65;5;6M", Mouse("wheel-down", 4, 5)),
        (b"\x1b[M q\xc3", Mouse("press", 80, 162, "left")),
        (b"\x1b[M#!!", Mouse("release", 0, 0)),
        (b"\x1b[I", Focus(gained=True)),
        (b"\x1b[O", Focus(gained=False)),
        (b"\x1b[1;2R", CursorReport(1, 0)),
        (b"\x1b[?2026;2$y", ModeReport(2026, supported=True)),
        (b"\x1b[?2026;0$y", ModeReport(2026, supported=False)),
        (b"\x1b[?11u", KeyboardReport(11)),
    ],
)
def test_mouse_focus_and_replies(sent, event):
    assert decode(sent) == [event]


def test_an_old_mouse_report_past_its_last_column_types_nothing():
    assert decode(b"\x1b[M \x00q") == []


def test_a_paste_is_text_whatever_it_holds():
    assert decode("\x1b[200~é\r\nq\x03\x1b[A\x1b[201~z") == [Paste("é\nq\x03\x1b[A"), Key("z", "z")]


def test_a_huge_paste_is_cut_short():
    reads = [b"\x1b[200~", *[b"x" * 4096] * 2000, b"\x1b[201~z"]
    assert decode(*reads) == [Paste("x" * limits.PASTE_BYTES, cut_short=True), Key("z", "z")]


def test_a_paste_with_no_end_lets_go_of_the_keyboard_even_while_keys_keep_coming():
    decoder = Decoder()
    events = decoder.feed(b"\x1b[200~text", 0)
    for tick in range(150):
        events += decoder.feed(b"q", tick / 30) + decoder.flush(tick / 30)
    assert events[0].text.startswith("text")
    assert events[-1].name == "q"


def test_no_color_does_not_blank_the_description_of_a_terminal(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert load_terminfo.__wrapped__("xterm").hpa(2) == "\x1b[3G"


FRAGMENTS = st.sampled_from(
    [
        *b"\x1b \x1b[ \x1bO \x1b] \x1bP \x1b\\ \x07 [ O M A u ~ $ ; : < ? 1 2 97 R y".split(),
        *b"\x1b[200~ \x1b[201~ \x1b[20 \x1b[97;1:3u \x1b[<0;1;1M \xd1 \x86 \xf0\x9f".split(),
        b"1" * 70,
    ]
)


@settings(max_examples=400)
@given(st.lists(FRAGMENTS | st.binary(max_size=3), max_size=20).map(b"".join), st.data())
def test_any_bytes_split_anywhere_decode_the_same(data, draw):
    cut = draw.draw(st.integers(0, len(data)))
    events = decode(data)
    assert decode(data[:cut], data[cut:]) == events
    assert decode(*(bytes([byte]) for byte in data)) == events
    for key in (event for event in events if isinstance(event, Key)):
        bare = key.name.removeprefix("ctrl+").removeprefix("alt+")
        assert bare in NAMED_KEYS or len(bare) == 1


@given(st.lists(st.tuples(FRAGMENTS, st.sampled_from([0, 0.06, 0.5, 3]))))
def test_after_any_bytes_and_a_pause_the_keyboard_works(reads):
    decoder, now = Decoder(), 0.0
    for data, pause in [*reads, (b"", 10), (b"", 10)]:
        decoder.feed(data, now)
        now += pause
        decoder.flush(now)
    assert decoder.deadline is None
    assert decoder.feed(b"z", now) == [Key("z", "z")]


@pytest.mark.parametrize("term", ["xterm-256color", "linux", "rxvt"])
def test_the_keys_that_are_read_without_blessed_are_named_as_it_names_them(term):
    for name, sequences in XTERM_SEQUENCES.items():
        assert {blessed_key_name(sequence, term) for sequence in sequences.split()} == {name}
