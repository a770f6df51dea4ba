"""Crystal's logical actions, and the keys that they start with."""

from textquest.input.bindings import Action, KeyScheme

SCHEME = KeyScheme(
    actions=(
        Action("left", "Move left", ("left", "4", "pad:left"), dx=-1),
        Action("right", "Move right", ("right", "6", "pad:right"), dx=1),
        Action("jump", "Jump, climb, swim up", ("up", "8", "pad:b", "pad:up"), dy=-1),
        Action("down", "Go down, or stop", ("down", "2", "5", "centre", "pad:down"), dy=1),
        Action("jump_left", "Leap left", ("q", "home", "7"), dx=-1, dy=-1),
        Action("jump_right", "Leap right", ("w", "page-up", "9"), dx=1, dy=-1),
        Action("thrust_left", "Thrust left", ("z", "pad:y")),
        Action("thrust_right", "Thrust right", ("x", "pad:a")),
        Action("crystal_jump", "Crystal Jump", ("c",), dy=-1),
        Action("bomb_left", "Crystal Bomb, left", ("a", "pad:l")),
        Action("bomb_right", "Crystal Bomb, right", ("s", "pad:r")),
        Action("drag", "Drag mode: single steps", ("space", "pad:x")),
        Action("pause", "Pause", ("enter", "pad:start"), once=True),
        Action("sound", "Sound on or off", ("m",), once=True),
        Action("step_left", "One step left", (",",), dx=-1, single_step=True, gives_way=True),
        Action("step_right", "One step right", (".",), dx=1, single_step=True, gives_way=True),
    ),
    presets={
        "wasd": {
            "left": ("a",),
            "right": ("d",),
            "jump": ("w",),
            "down": ("s",),
            "jump_right": ("e",),
            "thrust_left": ("j",),
            "thrust_right": ("k",),
            "bomb_left": ("u",),
            "bomb_right": ("i",),
        },
        "vi": {
            "left": ("h",),
            "right": ("l",),
            "jump": ("k",),
            "down": ("j",),
            "jump_left": ("y",),
            "jump_right": ("u",),
        },
    },
)
