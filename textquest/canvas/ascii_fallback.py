"""ASCII replacements for the Unicode characters that the games draw with."""

import unicodedata

from textquest.canvas.text_width import width

_STAND_INS = {
    "-": "─━═╌–—−▬",
    "|": "│┃║▌▐▏▕╎┆╿╵╻╷",
    "+": "±╬┌┐└┘╭╮╰╯┬┴┼╔╗╚╝╦╩†‡",
    "H": "├┤╟╢╫╪╠╣",
    "#": "█▇▆▅▓■▛▜▟▙",
    ":": "▒",
    ".": "░·˙∙…▖▗",
    "_": "▁▂▃▄",
    '"': "▀“”″",
    "'": "▔▘▝‘’′",
    "=": "╤╥╨▭≡",
    "/": "╱◢◤↗↙",
    "\\": "╲◣◥↖↘",
    "<": "←◂◄«",
    ">": "→▸►»",
    "^": "↑▴▲∩△",
    "v": "↓▾▼",
    "*": "◆♦•♣♠✦★☼¤♪✓",
    "o": "◇○°●ø◊□▪◦♡",
    "O": "♥ØΩ",
    "@": "☻☺",
    "&": "♙",
    "n": "π⌂",
    "~": "≈∼",
    "x": "×▞▚╳Ж",
    "1": "¼",
    "2": "½",
    "3": "¾",
    "8": "∞",
    "D": "Ð",
    "P": "Þ",
    "Q": "δ",
    "S": "§◘",
    "Y": "ψΨ¥",
    "s": "ß",
    "l": "ł",
    "L": "Ł",
    "?": "¿",
    "!": "¡",
}
ASCII = {character: plain for plain, fancy in _STAND_INS.items() for character in fancy}
ASCII |= zip("αβγεζηθικλμνξρστφΓΔΘΛΞΠ", "abgezhtiklmnxrstfGDTLXP", strict=True)


def has_certain_width(character: str) -> bool:
    """Return whether `character` fits its cells where East Asian Ambiguous ones are drawn wide."""
    if character in ASCII:  # Such terminals' fonts often draw the other symbols wide too.
        return False
    return width(character) == 2 or "A" not in map(unicodedata.east_asian_width, character)


def to_ascii(character: str) -> str:
    """Return a character's listed replacement, its unaccented letter, or a question mark."""
    if character in ASCII:
        return ASCII[character]
    letter = unicodedata.normalize("NFKD", character)[:1]
    return letter if " " <= letter <= "~" else "?"
