"""Converting a game in progress to and from JSON data."""

from attrs import frozen
from cattrs import Converter

from textquest.core.errors import match_name
from textquest.core.game import Content, Json, Setup, Status
from textquest.core.geometry import clamp
from textquest.core.rng import Rng
from textquest.games.crystal.level_loader import parse_level
from textquest.games.crystal.pattern_loader import MAX_TICKS
from textquest.games.crystal.rules import boss_patterns
from textquest.games.crystal.rules.actors import Bomb, Bullet, Hazard, Hero, Monster, Spell
from textquest.games.crystal.rules.crumbling import slab_at
from textquest.games.crystal.rules.difficulty import DIFFICULTIES
from textquest.games.crystal.rules.game import Crystal
from textquest.games.crystal.rules.level import HEART, SHARD, SPIKE, SWITCH, Level, Place
from textquest.games.crystal.rules.monster_movement import BOUNCE_DELAYS
from textquest.games.crystal.rules.spells import SPELLS
from textquest.games.crystal.rules.tables import MonsterKind
from textquest.games.crystal.rules.world import Checkpoint, MapState, World
from textquest.games.crystal.table_loader import kinds
from textquest.store.releases import cached_by_content
from textquest.store.state_json import (
    added_data,
    converter_by_name,
    reporting_restore_errors,
    restore_added,
)


@frozen
class StoredMapState:
    monsters: list[Monster]
    things: list[tuple[int, int, str]]
    opened: int

    @classmethod
    def of(cls, map_state: MapState) -> "StoredMapState":
        things = [(x, y, name) for (x, y), name in map_state.things.items()]
        return cls(list(map_state.monsters), things, map_state.opened)

    def map_state(self) -> MapState:
        things = {(x, y): name for x, y, name in self.things}
        return MapState(tuple(self.monsters), things, self.opened)


@frozen
class StoredGame:
    level: str
    source: str
    seed: int
    difficulty: str
    carry: dict[str, int]
    status: Status
    tick: int
    deaths: int
    score: int
    rng: int
    next_id: int
    checkpoint: tuple[int, int, int]
    checkpoint_score: int
    hero: Hero
    bullets: list[Bullet]
    rays: list[Bullet]
    bombs: list[Bomb]
    spell: Spell | None
    prison: list[tuple[int, int]]
    here: StoredMapState
    rooms: list[StoredMapState]


def snapshot(game: Crystal) -> Json:
    world, setup = game.world, game.setup
    stored = StoredGame(
        level=setup.level,
        source=world.level.source,
        seed=setup.seed,
        difficulty=setup.difficulty,
        carry=dict(setup.carry),
        status=game.status,
        tick=game.tick,
        deaths=game.deaths,
        score=world.score,
        rng=world.rng.state,
        next_id=world.next_id,
        checkpoint=world.checkpoint.place,
        checkpoint_score=world.checkpoint.score,
        hero=world.hero,
        bullets=world.bullets,
        rays=world.rays,
        bombs=world.bombs,
        spell=world.spell,
        prison=list(world.prison),
        here=StoredMapState.of(world.map_state()),
        rooms=[StoredMapState.of(map_state) for map_state in world.map_states],
    )
    data: Json = _converter().unstructure(stored)
    return data | added_data(game, _converter())


def restore(file: object, data: Json, content: Content | None) -> Crystal:
    converter = _converter(content=content)
    with reporting_restore_errors(file):
        stored = converter.structure(data, StoredGame)
        level = parse_level(stored.level, "the level inside it", stored.source, content)
        _check(stored, level)
        difficulty = match_name("difficulty", stored.difficulty, DIFFICULTIES)
    for map_state in (stored.here, *stored.rooms):
        for monster in map_state.monsters:  # Its kind may have been weakened since the save.
            monster.hp = min(monster.hp, monster.kind.full_hp(level.stage))
    setup = Setup("crystal", level.id, stored.seed, difficulty, stored.carry, content)
    game = Crystal.begin(level, setup)
    game.status = stored.status
    game.tick, game.deaths = stored.tick, stored.deaths
    world = game.world
    world.map_states = tuple(map_state.map_state() for map_state in stored.rooms)
    world.enter_map(Place(*stored.checkpoint))
    world.checkpoint = Checkpoint(Place(*stored.checkpoint), stored.checkpoint_score)
    world.hero, world.bullets, world.rng = stored.hero, stored.bullets, Rng.seeded(stored.rng)
    world.monsters = stored.here.monsters
    world.place_things(stored.here.map_state().things)
    world.score, world.next_id = stored.score, stored.next_id
    world.opened = stored.here.opened
    world.rays, world.bombs = stored.rays, stored.bombs
    world.spell, world.prison = stored.spell, tuple(stored.prison)
    with reporting_restore_errors(file):
        restore_added(game, data, converter)
        for slab in world.slabs:
            if slab.age < 0 or slab._replace(age=0) != slab_at(world.map.terrain, slab.x, slab.y):
                raise ValueError("a crumbling ledge in it doesn't match its map")
        world.update_terrain()
        _resume_fight(world)
    return game


def _resume_fight(world: World) -> None:
    """Fit a stored fight to the boss's pattern, which may have changed since the save."""
    fight, boss = world.fight, world.boss
    if not (fight and boss and (pattern := boss_patterns.pattern_of(boss.kind.name, world))):
        world.fight = None
        return
    if fight.turn < 0 or not all(map(_is_possible, fight.hazards)):
        raise ValueError("something in it is off the map or out of range")
    fight.boss, fight.phase = boss.kind.name, clamp(fight.phase, 0, len(pattern) - 1)
    boss_patterns.take_on_phase(boss, fight, world)


def _is_possible(hazard: Hazard) -> bool:
    sizes = hazard.width, hazard.height, hazard.pace, hazard.end - hazard.start
    return all(0 < size <= MAX_TICKS for size in sizes) and max(abs(hazard.dx), abs(hazard.dy)) <= 1


def _check(stored: StoredGame, level: Level) -> None:
    """Raise ValueError for a state that the rules can't reach and that would crash them."""
    number, x, y = stored.checkpoint
    if len(stored.rooms) != len(level.maps) or not 0 <= number < len(level.maps):
        raise ValueError("its maps don't match its level")
    terrain, body = level.maps[number].terrain, stored.hero.body
    shots = [*stored.bullets, *stored.rays]
    cells = [(x, y), (body.x, body.y), *((shot.x, shot.y) for shot in shots)]
    cells += ((bomb.x, bomb.y) for bomb in stored.bombs)
    steps = [body.dx, body.dy]
    steps += (step for shot in shots for step in (shot.dx, shot.dy))
    valid = all(terrain.contains(*cell) for cell in cells) and all(abs(n) <= 1 for n in steps)
    valid &= abs(stored.hero.thrust_side) == 1 and all(abs(ray.dx) == 1 for ray in stored.rays)
    if spell := stored.spell:
        valid &= spell.name in SPELLS and abs(spell.side) == 1
        valid &= terrain.contains(spell.x, spell.y)
    maps = (level.maps[number], *level.maps)
    for map_state, level_map in zip((stored.here, *stored.rooms), maps, strict=True):
        valid &= all(name in (SHARD, HEART, SWITCH, SPIKE) for _, _, name in map_state.things)
        for monster in map_state.monsters:
            valid &= level_map.terrain.contains(monster.x, monster.y) and abs(monster.facing) == 1
            valid &= level_map.terrain.contains(monster.goal_x, monster.goal_y)
            valid &= monster.kind.moves != "bounce" or 0 <= monster.timer < len(BOUNCE_DELAYS)
            valid &= monster.hp > 0
    if not valid:
        raise ValueError("something in it is off the map or out of range")


@cached_by_content
def _converter(*, content: Content | None = None) -> Converter:
    return converter_by_name("monster", MonsterKind, kinds(content))
