"""The scenes that other players on a server may watch. None may show a password or a path."""

from textquest.games.tactics.screens.battle import BattleScene
from textquest.games.tactics.screens.bestiary import Bestiary
from textquest.games.tactics.screens.hero_inventory import HeroInventory
from textquest.games.tactics.screens.shop import ShopScene
from textquest.games.tactics.screens.town import TownScene
from textquest.games.tactics.screens.unit_details import UnitDetails
from textquest.games.tactics.screens.whole_field import WholeField
from textquest.games.tactics.together.battle import SharedBattleScene
from textquest.games.tactics.together.town import SharedTownScene

PUBLIC_SCENES = (
    BattleScene,
    UnitDetails,
    WholeField,
    TownScene,
    ShopScene,
    HeroInventory,
    Bestiary,
    SharedBattleScene,
    SharedTownScene,
)
