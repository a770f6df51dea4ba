"""Reading an outline out: all of it, or only what differs from the one before."""

import re
from itertools import groupby

from textquest.core.plain_text import listed, plain
from textquest.core.text import sentence
from textquest.ui.outline import Choice, Outline

MOST_CHOICES = 60  # `look all` reads the rest of a longer list.
UNKNOWN = "Unknown"


def read_out(outline: Outline, before: Outline | None = None, whole: bool = False) -> list[str]:
    known = {line for section in before.read() for line in section} if before else set()
    lines = [line for section in outline.read() for line in section if line not in known]
    if outline.tabs[1:] and not (before and before.tabs == outline.tabs):
        here, *others = outline.tabs
        lines.append(f"This is the page {here}. For another, type {listed(others, 'or')}.")
    choices = _choice_lines(outline)
    if before and (_labels(before), before.tabs) == (_labels(outline), outline.tabs):
        pairs = zip(choices, _choice_lines(before), strict=True)
        changed = [new for new, old in pairs if new != old]
        choices = changed + ["The other rows are as they were."] * (1 < len(changed) < len(choices))
    choices = _join_unknown(choices)
    if len(choices) > MOST_CHOICES and not whole:
        count = len(outline.choices)
        choices[MOST_CHOICES:] = [f"There are {count:,} in all. Type look all for the rest."]
    footer = _footer(outline)
    footer = [line for line in footer if not before or line not in _footer(before)]
    is_news = lines or not before or before.warnings != outline.warnings
    return outline.warnings * bool(is_news) + lines + choices + footer


def read_selected(outline: Outline, before: Outline, choice: Choice) -> list[str]:
    """Return a row, its details and each section that selecting the row has changed."""
    changed = [section for section in outline.read() if section not in before.read()]
    details = [line for section in outline.read("details") + changed for line in section]
    return [_choice_text(choice), choice.details, *details]


def _labels(outline: Outline) -> list[str]:
    return [choice.label for choice in outline.choices]


def _choice_lines(outline: Outline) -> list[str]:
    """Number the rows. One that begins with its own number doesn't repeat it."""
    texts = enumerate(map(_choice_text, outline.choices), 1)
    return [f"{n}. " + re.sub(f"^{n},? (?=.)", "", text) for n, text in texts]


def _join_unknown(lines: list[str]) -> list[str]:
    """Give one line to each run of rows that the player has yet to discover."""
    joined = []
    for is_unknown, group in groupby(lines, lambda line: line.partition(". ")[2] == UNKNOWN):
        run = list(group)
        is_long = is_unknown and len(run) > 1
        joined += [f"{run[0].partition('.')[0]} to {run[-1]}"] if is_long else run
    return joined


def _choice_text(choice: Choice) -> str:
    label, value, note = map(plain, (choice.label.rstrip("…"), choice.value, choice.note))
    text = f"{label or UNKNOWN}: {value}" if value else label or UNKNOWN
    return f"{text.rstrip('.')}. {sentence(note)}" if note else text


def _footer(outline: Outline) -> list[str]:
    lines = []
    if any(choice.adjust for choice in outline.choices):
        lines.append("To change a row, type its number and then a value, or more or less.")
    names = [plain(command.name) for command in outline.commands if command.listed]
    if any(choice.remove for choice in outline.choices):
        names.insert(0, f"{outline.remove_word} NUMBER")
    if outline.choices and (
        outline.read("details") or any(each.details for each in outline.choices)
    ):
        names.insert(0, "look NUMBER")
    if names or outline.choices:
        how = "Type a number or a name, or" if outline.choices else "You can type"
        lines.append(f"{how}: {', '.join(dict.fromkeys([*names, 'help']))}.")
    return lines
