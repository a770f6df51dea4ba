"""The tick rate, and the size limits on files, maps, replays, text and the screen."""

TICKS_PER_SECOND = 30

FILE_BYTES = 2_000_000
NESTING = 20
FILE_VALUES = 50_000
MAP_SIDE = 1_000
MAP_ACTORS = 5_000
REPLAY_TICKS = 12 * 60 * 60 * TICKS_PER_SECOND
REPLAY_BYTES = 256_000_000
PASTE_BYTES = 64_000
NAME_LENGTH = 40
STORY_LENGTH = 10_000
TUNE_LENGTH = 30_000  # A tune goes to the sound process as one argument.
PACK_LEVELS = 100
PACK_BYTES = 20_000_000
PACK_FILES = 1_000
PACK_ROWS = 30  # A pack may add this many rows to each table.

SMALLEST_SCREEN = (80, 24)
LARGEST_SCREEN = (400, 150)  # In a larger window the picture is centred.
SIGN_LENGTH = 200
