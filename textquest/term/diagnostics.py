"""Describing a terminal and its connection in a player's words, for `textquest doctor`."""

from textquest.canvas.appearance import TRUE_COLOUR
from textquest.term.capabilities import Capabilities
from textquest.term.link_quality import LINK_RATE, QUALITY_LEVELS
from textquest.term.pacing import FALLBACK_RATE, Pacer

Fact = tuple[str, str]


def describe_terminal(capabilities: Capabilities, synchronized: bool, kitty: bool) -> list[Fact]:
    colours = {TRUE_COLOUR: "millions (true colour)", 0: "none"}
    shifting = {
        (True, True): "the picture is shifted in all directions",
        (True, False): "the picture is shifted up and down, and repainted sideways",
        (False, True): "the picture is shifted sideways, and repainted up and down",
        (False, False): "the picture is repainted, which takes more bytes",
    }
    glyphs = "Unicode"
    if not capabilities.unicode:
        glyphs = "ASCII only: the locale is not UTF-8"
    elif capabilities.wide_ambiguous:
        glyphs = "ASCII: the terminal draws ambiguous-width characters two columns wide"
    no_releases = "not reported: a held key is known by its repeats"
    return [
        ("Colours", colours.get(capabilities.colours, str(capabilities.colours))),
        ("Glyphs", glyphs),
        ("Scrolling", shifting[capabilities.scroll_region, capabilities.shift_rows]),
        ("Synchronized output", "yes: each frame appears all at once" if synchronized else "no"),
        ("Key releases", "reported (kitty keyboard protocol)" if kitty else no_releases),
        *([] if capabilities.mouse else [("Mouse", "off: with it, GNU screen holds back Esc")]),
    ]


def describe_link(pacer: Pacer) -> list[Fact]:
    round_trip = "not measured"
    if (seconds := pacer.round_trip) is not None:
        round_trip = f"{seconds * 1000:.0f} ms" if seconds >= 1e-3 else "under 1 ms"
    if pacer.stated_rate:
        pacing = f"{pacer.stated_rate / 1000:g} kB a second, as {LINK_RATE} says"
    elif pacer.answering:
        pacing = f"by the terminal's answers, at most {pacer.window} frames ahead"
    else:
        pacing = f"{FALLBACK_RATE // 1000} kB a second, as the terminal doesn't answer"
    facts = [("Round trip", round_trip), ("Pacing", pacing)]
    if (level := pacer.quality.level) != QUALITY_LEVELS[0]:
        glyphs = "" if level.unicode else ", and ASCII"
        facts.append(("Slow link", f"at most {level.colours} colours{glyphs}; try `ssh -C`"))
    return facts
