"""Where characters sit on a keyboard, so that bindings work in any alphabet."""

_ALPHABETS = (
    ("йцукенгшщзхъфывапролджэячсмитьбюё", "qwertyuiop[]asdfghjkl;'zxcvbnm,.`"),  # Russian
    ("іїєґў", "s]'\\o"),  # What Ukrainian and Belarusian add to it.
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),  # Greek
    ("קראטוןםפשדגכעיחלךףזסבהנמצתץ", "ertyuiopasdfghjkl;zxcvbnm,."),  # Hebrew
    ("ضصثقفغعهخحجدشسيبلاتنمكطئءؤرىةوزظذ", "qwertyuiop[]asdfghjkl;'zxcvnm,./`"),  # Arabic
)
_PLACES = {
    letter: place
    for letters, places in _ALPHABETS
    for letter, place in zip(letters, places, strict=True)
}
_SHIFTED = dict(zip("`1234567890-=[]\\;',./", '~!@#$%^&*()_+{}|:"<>?', strict=True))


def name_of(character: str) -> str:
    """The name of the key that types `character`: that of the QWERTY key in its place."""
    if character == " ":
        return "space"
    letter = character.lower()[0]
    return _PLACES.get(letter, letter)


def shifted(character: str) -> str:
    """What the same key types with Shift, taking the signs to be where a US keyboard has them."""
    return _SHIFTED.get(character) or character.upper()[0]
