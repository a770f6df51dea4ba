"""Where characters sit on a keyboard, so that bindings work in any alphabet."""

_ALPHABETS = (
    ("йцукенгшщзхъфывапролджэячсмитьбюё", "qwertyuiop[]asdfghjkl;'zxcvbnm,.`"),  # Russian
    ("іїєґў", "s]'\\o"),  # What Ukrainian and Belarusian add to it.
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),  # Greek
    ("קראטוןםפשדגכעיחלךףזסבהנמצתץ", "ertyuiopasdfghjkl;zxcvbnm,."),  # Hebrew
    ("ضصثقفغعهخحجدشسيبلاتنمكطئءؤرىةوزظذ", "qwertyuiop[]asdfghjkl;'zxcvnm,./`"),  # Arabic
)
_QWERTY_KEYS = {
    letter: place
    for letters, places in _ALPHABETS
    for letter, place in zip(letters, places, strict=True)
}
LAST_LATIN = "\u02ff"


def key_name(character: str, base: str = "") -> str:
    """Return the name of the key that types `character`.

    In other alphabets it is that of the QWERTY key in its place. That is `base` if the terminal
    reports it, and is otherwise looked up. Latin keys go by what is printed on them.
    """
    if character == " ":
        return "space"
    letter = character.lower()[0]
    return base if base and letter > LAST_LATIN else _QWERTY_KEYS.get(letter, letter)
