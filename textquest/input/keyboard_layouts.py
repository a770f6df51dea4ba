"""Mapping the letters of other alphabets to QWERTY keys, so that bindings work in any of them."""

_ALPHABETS = (
    ("йцукенгшщзхъфывапролджэячсмитьбюё", "qwertyuiop[]asdfghjkl;'zxcvbnm,.`"),  # Russian
    ("іїєґў", "s]'\\o"),  # Ukrainian and Belarusian additions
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

    A Latin letter names its own key. Any other takes the name of the QWERTY key in the same place,
    which is `base` if the terminal reports it, and is otherwise looked up.
    """
    if character == " ":
        return "space"
    letter = character.lower()[0]
    return base if base and letter > LAST_LATIN else _QWERTY_KEYS.get(letter, letter)
