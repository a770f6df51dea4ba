"""Quest Creator's logical actions, and their default keys."""

from textquest.input.bindings import Action, KeyScheme

SCHEME = KeyScheme(
    actions=(
        Action("left", "Cursor left", ("left", "4", "pad:left"), dx=-1),
        Action("right", "Cursor right", ("right", "6", "pad:right"), dx=1),
        Action("up", "Cursor up", ("up", "8", "pad:up"), dy=-1),
        Action("down", "Cursor down", ("down", "2", "pad:down"), dy=1),
        Action("confirm", "Act at the cursor", ("enter", "space", "5", "pad:a"), once=True),
        Action("cancel", "Cancel", ("backspace", "pad:b"), once=True),
        Action("inspect", "Inspect", ("x", "pad:x"), once=True),
        Action("next_hero", "Next hero", ("tab", "pad:r")),
        Action("previous_hero", "Previous hero", ("shift+tab", "pad:l")),
        Action("next_target", "Next target", ("n",)),
        Action("move", "Move", ("m",), once=True),
        Action("attack", "Attack", ("a",), once=True),
        Action("magic", "Magic", ("c",), once=True),
        Action("equip", "Equip", ("e",), once=True),
        Action("items", "Items", ("i",), once=True),
        Action("open", "Open a box", ("o",), once=True),
        Action("stay", "Stay", ("s",), once=True),
        Action("orders", "List every order", ("r", "pad:y"), once=True),
        Action("end_turn", "End the turn", ("t",), once=True),
        Action("undo", "Undo", ("u",), once=True),
        Action("danger", "Show danger", ("d", "pad:select"), once=True),
        Action("enemies", "List the enemies", ("w",), once=True),
        Action("log", "Combat log", ("l",), once=True),
        Action("menu", "Menu", ("p", "pad:start"), once=True),
        Action("outfit", "Outfit the party", ("g",), once=True),
        Action("trade", "Buy or sell", ("b",), once=True),
        Action("whole_field", "Show the whole field", ("z",), once=True, gives_way=True),
    ),
    presets={
        "wasd": {
            "left": ("a",),
            "right": ("d",),
            "up": ("w",),
            "down": ("s",),
            "attack": ("f",),
            "stay": ("q",),
            "danger": ("v",),
            "enemies": ("y",),
        },
        "vi": {"left": ("h",), "right": ("l",), "up": ("k",), "down": ("j",), "log": ("v",)},
    },
)
