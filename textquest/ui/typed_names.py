"""Finding the name that a typed word is or begins, or else the nearest one to suggest."""

import re
from collections.abc import Sequence

from textquest.core.errors import UnknownName
from textquest.core.plain_text import listed

MOST_NAMED = 6
MAX_DIGITS = 6
NEAR = 0.7  # This share of two words' letters must match for one to pass as a slip for the other.
LOOK_OR_HELP = "Type look to hear it all again, or help."


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold().replace("'", ""))


def as_number(text: str) -> int | None:
    """Return the whole number that a word is, even with a full stop after it, or None."""
    found = re.fullmatch(rf"#?([0-9]{{1,{MAX_DIGITS}}})\.?", text.strip())
    return int(found[1]) if found else None


def matches(typed: str, names: Sequence[str]) -> list[int]:
    """Return the places of the names that `typed` is, or else begins, or else begins a part of."""
    wanted, spelt = words_of(typed), [words_of(name) for name in names]

    def begins(words: list[str]) -> bool:
        return len(words) >= len(wanted) and all(map(str.startswith, words, wanted))

    same = [at for at, words in enumerate(spelt) if words == wanted]
    starts = [at for at, words in enumerate(spelt) if begins(words)]
    parts = [at for at, w in enumerate(spelt) if any(begins(w[n:]) for n in range(len(w)))]
    return (same or starts or parts) if wanted else []


def suggestion(typed: str, names: Sequence[str], advice: str) -> str:
    """Return a sentence that offers the nearest name, with `advice` too if that is not near."""
    from difflib import SequenceMatcher

    wanted = " ".join(words_of(typed[:60]))

    def likeness(name: str) -> float:
        words = words_of(name)
        return max(SequenceMatcher(None, wanted, w).ratio() for w in (" ".join(words), *words))

    if not (best := max(names, key=likeness, default="")):
        return advice
    is_near = likeness(best) >= NEAR
    return f'Did you mean "{best}"?' if is_near else f'The nearest is "{best}". {advice}'


def quoted(typed: str) -> str:
    return f'"{typed[:40]}"'


def find_numbered(typed: str, names: Sequence[str]) -> int:
    """Return the place in a list numbered from 1 that a number or a name means."""
    if not names:
        raise UnknownName("there is no list here to choose from")
    if (number := as_number(typed)) is not None:
        if not 1 <= number <= len(names):
            raise UnknownName(f"there is no {number} here. The list goes from 1 to {len(names)}")
        return number - 1
    if not (found := matches(typed, names)):
        guess = suggestion(typed, names, LOOK_OR_HELP)
        raise UnknownName(f"there is no {quoted(typed)} here. {guess}")
    if len(found) > 1:
        options = (f"{at + 1} ({names[at]})" for at in found[:MOST_NAMED])
        raise UnknownName(f"{quoted(typed)} could be {listed(options, 'or')}. Type its number")
    return found[0]
