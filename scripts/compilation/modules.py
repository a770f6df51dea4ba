"""The modules that are compiled: those in which a real-time Gymnasium step spends its time."""

_BY_PACKAGE = {
    "": "array_columns",
    ".bots.gym": "actions episode observations",
    ".games.crystal": "arrays still_arrays",
    ".games.crystal.rules": (
        "actors contact game hero_movement monster_movement monsters observation sword terrain"
        " world"
    ),
    ".games.dungeon": "arrays endless_arrays",
    ".games.dungeon.rules": (
        "actors aiming alertness creatures game hero_movement knowledge mechanisms observation"
        " offers terrain traps triggers walkable wards weapons world"
    ),
}
MODULES = [
    f"textquest{package}.{name}" for package, names in _BY_PACKAGE.items() for name in names.split()
]
