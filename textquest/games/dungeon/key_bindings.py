"""The dungeon's controls, and the keys and buttons that are bound to them by default."""

from textquest.input.bindings import Action, KeyScheme

SCHEME = KeyScheme(
    actions=(
        Action("left", "Move left", ("left", "4", "pad:left"), dx=-1),
        Action("right", "Move right", ("right", "6", "pad:right"), dx=1),
        Action("up", "Move up", ("up", "8", "pad:up"), dy=-1),
        Action("down", "Move down", ("down", "2", "pad:down"), dy=1),
        Action("up_left", "Move up and left", ("home", "7"), dx=-1, dy=-1),
        Action("up_right", "Move up and right", ("page-up", "9"), dx=1, dy=-1),
        Action("down_left", "Move down and left", ("end", "1"), dx=-1, dy=1),
        Action("down_right", "Move down and right", ("page-down", "3"), dx=1, dy=1),
        Action("stop", "Stop, or stop aiming", (".", "5", "centre"), once=True),
        Action("attack", "Attack", ("space", "left-alt", "pad:a")),
        Action("bomb", "Set a bomb", ("b", "left-ctrl", "pad:b"), once=True),
        Action("centre", "Centre the cursor", ("c", "left-shift", "pad:x"), once=True),
        Action("previous", "Previous weapon or target", ("backspace", "pad:l"), once=True),
        Action("next", "Next weapon or target", ("tab", "pad:r"), once=True),
        Action("start", "Equipment", ("enter", "pad:start"), once=True),
        Action("select", "Options", ("o", "right-shift", "pad:select"), once=True),
        Action("map", "Map", ("m", "pad:y"), once=True),
        Action("use_1", "Use the first flask", ("r",), once=True, gives_way=True),
        Action("use_2", "Use the second flask", ("f",), once=True, gives_way=True),
        Action("use_3", "Use the third flask", ("v",), once=True, gives_way=True),
    ),
    presets={
        "wasd": {
            "left": ("a",),
            "right": ("d",),
            "up": ("w",),
            "down": ("s",),
            "up_left": ("q",),
            "up_right": ("e",),
            "down_left": ("z",),
            "down_right": ("x",),
        },
        "vi": {
            "left": ("h",),
            "right": ("l",),
            "up": ("k",),
            "down": ("j",),
            "up_left": ("y",),
            "up_right": ("u",),
            "down_left": ("b",),
            "down_right": ("n",),
            "bomb": ("x",),
        },
    },
)
