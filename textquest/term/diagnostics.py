"""What we have found out about a terminal, in a player's words."""

from textquest.canvas.appearance import TRUE_COLOUR
from textquest.term.capabilities import Capabilities
from textquest.term.link_quality import LINK_RATE, QUALITY_LEVELS
from textquest.term.pacing import FALLBACK_RATE, Pacer

Fact = tuple[str, str]


def about_drawing(capabilities: Capabilities, synchronized: bool) -> list[Fact]:
    colours = {TRUE_COLOUR: "millions (true colour)", 0: "none"}
    shifting = {
        (True, True): "the picture is shifted in all directions",
        (True, False): "the picture is shifted up and down, and repainted sideways",
        (False, True): "the picture is shifted sideways, and repainted up and down",
        (False, False): "the picture is repainted, which takes more bytes",
    }
    return [
        ("Colours", colours.get(capabilities.colours, str(capabilities.colours))),
        ("Glyphs", _glyphs(capabilities)),
        ("Scrolling", shifting[capabilities.scroll_region, capabilities.shift_rows]),
        ("Synchronized output", "yes: each frame appears all at once" if synchronized else "no"),
    ]


def _glyphs(capabilities: Capabilities) -> str:
    if not capabilities.unicode:
        return "ASCII only: the locale is not UTF-8"
    if capabilities.wide_ambiguous:
        return "ASCII: the terminal draws ambiguous-width characters two columns wide"
    return "Unicode"


def about_keys(kitty: bool) -> list[Fact]:
    if kitty:
        return [("Key releases", "reported (kitty keyboard protocol)")]
    return [("Key releases", "not reported: a held key is known by its repeats")]


def about_mouse(capabilities: Capabilities) -> list[Fact]:
    return [] if capabilities.mouse else [("Mouse", "off: with it, GNU screen holds back Esc")]


def about_link(pacer: Pacer) -> list[Fact]:
    if pacer.round_trip is None:
        round_trip = "not measured"
    else:
        round_trip = (
            f"{pacer.round_trip * 1000:.0f} ms" if pacer.round_trip >= 1e-3 else "under 1 ms"
        )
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
