"""The side bar: what it names, and that neither it nor any text covers the fight."""

import re

import pytest

from tests.games.dungeon.scenes import frozen, only, scene
from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.core.game import Event
from textquest.core.limits import SIGN_LENGTH
from textquest.games.dungeon.rules.level import KEG
from textquest.games.dungeon.screens.in_sight import LINGER_TICKS, RANKING_TICKS
from textquest.games.dungeon.screens.view import DungeonView
from textquest.games.dungeon.table_loader import load_tables


class Screen:
    def __init__(self, game):
        self.game, self.view = game, DungeonView(game)

    def play(self, action="wait", ticks=1):
        for _ in range(ticks):
            self.view.update(self.game, self.game.step(action))
        return self

    def draw(self):
        self.view.draw(canvas := Canvas(80, 24), self.game, Appearance(colours=256))
        return canvas

    @property
    def bar(self):
        return [line[:21].rstrip() for line in self.draw().lines()[1:-1]]

    @property
    def words(self):
        return " ".join(" ".join(self.bar).split())

    @property
    def map(self):
        return [line[22:] for line in self.draw().lines()[1:-1]]


def test_it_names_each_creature_with_its_health_and_what_the_weapon_does_and_then_things():
    game = frozen(scene("@.hhsvz#k+", weapon="Mace"))
    game.world.here.creatures[-1].hp //= 2
    assert Screen(game).bar[:8] == [
        "^^ Cave Bat",
        "   ■■■■■■ immune",
        "Z≈ Zombie",
        "   ■■■■■■ you deal 11",
        "S: Skeleton",
        "   ■■■··· you deal 27",
        "♥  Small heart (2)",
        "",
    ]
    assert "you deal 4" in Screen(game).play("next").words


def test_every_creatures_name_fits():
    for kind in load_tables().creatures.values():
        game = scene("@..")
        game.world.here.creatures.append(game.world.new_creature(kind, 3, 1))
        assert Screen(game).bar[0] == f"{kind.glyph} {kind.name}"


def test_entries_keep_their_rows_as_creatures_move_or_slip_out_of_sight_for_a_moment():
    screen = Screen(frozen(scene("@s.z#.")))
    zombie, skeleton = screen.game.world.here.creatures
    before = screen.bar[:4]
    skeleton.x, zombie.x = zombie.x, skeleton.x
    assert screen.play(ticks=2 * RANKING_TICKS).bar[:4] == before
    zombie.x = 6
    assert screen.play(ticks=LINGER_TICKS - 1).bar[:4] == ["", "", *before[2:]]
    assert screen.play().bar[:2] == before[2:] and "Zombie" not in screen.words


def test_the_slain_and_the_taken_leave_the_list_at_once():
    screen = Screen(frozen(scene("d@O"), hp=1))
    assert "Gem" in screen.words and "Spawner" in screen.words
    assert "Spawner" not in screen.play("attack").words
    assert "Gem" not in screen.play("left").words


def test_a_crowd_lists_the_nearest_and_counts_the_rest():
    screen = Screen(frozen(scene("zzzzzz..\n" * 4 + "......s@d"))).play(ticks=60)
    listed = len(re.findall("Zombie|Skeleton", screen.words))
    assert "Skeleton" in screen.words and "Gem" in screen.words
    assert listed == 9 and screen.bar[-3:-1] == ["   and 16 more", "×× Attack lands here"]


def test_a_creature_in_sight_but_off_the_screen_is_pointed_to():
    screen = Screen(frozen(scene("." * 20 + "@" + "." * 16 + "z!" + "." * 20)))
    assert "Z≈" not in "".join(screen.map) and screen.bar[1] == " → off the screen"


@pytest.mark.parametrize("way", ["left", "right"])
def test_the_whole_width_of_the_torchlight_stays_beside_the_bar(way):
    game = scene("." * 40 + "@" + "." * 40, torch=14)
    screen = Screen(game).play(way, 40)
    game.world.here.things = {(game.world.hero.x + dx, 1): "gem" for dx in (-14, 14)}
    assert "".join(screen.map).count("♦$") == 2


def test_the_longest_sign_is_shown_whole_and_covers_none_of_the_map():
    text = ("Mind the teeth, friend. " * 9)[:SIGN_LENGTH].strip()
    room = "\n".join(["." * 29] * 10 + ["." * 13 + "?@z" + "." * 13] + ["." * 29] * 10)
    reading, other = (Screen(frozen(scene(room, signs=[words]))) for words in (text, "Hush"))
    assert text in reading.words and "Zombie" in reading.words
    assert reading.map == other.map


@pytest.mark.parametrize(
    ("mark", "options", "advice"),
    [
        ("v", {"weapon": "Club"}, "immune to your Club. Use your Dagger: [Tab] changes weapon."),
        ("v", {"weapon": "Club", "gear": ["Greatsword"]}, "Use your Greatsword"),
        ("R", {"gear": ["Storm Rod"]}, "Use your Storm Rod"),
        ("R", {"bombs": 1}, "immune to your Dagger. A Firebrand would hurt it. Try a bomb: [B]."),
    ],
)
def test_a_blow_that_can_do_nothing_says_immune_and_names_what_works(mark, options, advice):
    for seed in range(6):  # A bat dodges some of these blows.
        game = frozen(scene(f".......\n..@{mark}...", seed=seed, **options))
        screen = Screen(game).play("attack")
        assert "immune" in "".join(screen.map) and advice in screen.words
        assert only(game).hp == game.world.full_hp(only(game).kind)


def test_a_thing_is_listed_just_while_the_map_shows_it_lit_or_remembered():
    screen, states = Screen(scene("." * 40 + "@.#p\n" + "." * 44, torch=5)), set()
    for action in ["down"] + ["right"] * 3 + ["left"] * 25:
        drawn = "(!" in "".join(screen.play(action, 5).map)
        assert ("Potion" in screen.words) == drawn
        (cell,) = screen.game.world.here.things
        states.add((drawn, bool(screen.game.world.sees(*cell))))
    assert states == {(True, True), (True, False), (False, False)}


def test_the_mark_of_a_creature_that_wakes_goes_with_it_and_never_floats_alone():
    game = frozen(scene("......#.\n" * 2 + "@.s...#."))
    game.world.level = game.world.level._replace(sneaking=True)
    screen, skeleton = Screen(game), only(game)
    screen.view.update(game, [Event("awoke", skeleton.x, skeleton.y, "Skeleton")])
    for skeleton.x, marked in ((4, True), (8, False)):
        screen.view.update(game, [])
        rows = screen.map
        marks = [(row.index("!"), y + 1) for y, row in enumerate(rows) if "!" in row]
        assert [rows[y][x - 1 : x + 1] for x, y in marks] == ["S:"] * marked


def test_spare_rows_name_the_traps_and_marks_on_the_screen_but_no_secret_wall():
    game = frozen(scene('#/#X#;#\n@^"kz]+', switches=["a"], slabs=["a"]))
    screen = Screen(game)
    listed = [line[3:] for line in screen.bar[4:-1] if line]
    assert listed[:3] == ["Attack lands here", "Spikes", "Poison"]
    assert listed[3:5] == ["Ward: slay guards", "Marks a guard"]
    assert "Switch" in listed and "wall" not in screen.words
    assert "▼" in "".join(screen.map) and "└──┘" in "".join(screen.map)
    assert "Spikes" not in Screen(scene("@" + "." * 60 + "^")).words


def test_eyes_in_the_dark_are_named():
    screen = Screen(frozen(scene("@" + "." * 11 + "z")))
    assert "••" in "".join(screen.map) and "•• Eyes in the dark" in screen.bar


def test_only_the_latest_blows_number_is_shown():
    screen = Screen(frozen(scene(".....\n" * 4 + "..@O#\n" + ".....\n" * 4), hp=500))
    blows = 0
    for _ in range(40):
        blows += len(screen.play("attack").game.world.hits)
        assert "".join(screen.map).count("resists") == 1
    assert blows > 2


def test_even_in_a_crowd_kegs_and_lava_are_named_as_dangers_and_not_as_loot():
    game = frozen(scene("zzzzzz..\n" * 4 + "~~....s@d"))
    game.world.level = game.world.level._replace(region="temple")
    game.world.here.things[7, 4] = KEG
    words = Screen(game).words
    assert "more ×× Attack lands here {} Explosive keg" in words and "Lava: no way over" in words
    assert words.count("{}") == 1


def test_signs_and_braziers_are_named():
    bar = Screen(scene("@....?!", signs=["Hush"])).bar
    assert "?  Sign: go and read" in bar and "¡¡ Brazier: harmless" in bar
    assert not any("Attack" in line for line in bar)


def test_a_creature_has_the_same_glyphs_in_the_list_as_on_the_map():
    game = frozen(scene("@.z"))
    screen, zombie = Screen(game), only(game)
    for winding, exposed, glyphs in ((0, 0, "Z≈"), (9, 0, "!Z"), (0, 9, "2Z")):
        zombie.winding, zombie.exposed = winding, exposed
        assert screen.bar[0] == f"{glyphs} Zombie" and glyphs in "".join(screen.map)
