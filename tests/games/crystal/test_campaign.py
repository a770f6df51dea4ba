"""The whole game, through its own screens, by plain keys."""

from tests.games.crystal.keystrokes import keystrokes
from tests.games.crystal.scenes import hearts, level_text, solution
from tests.support.in_process import InProcessPlayer
from tests.support.player import KEYS, PAUSED, RESULTS
from textquest.api import read_password
from textquest.core.game import Setup
from textquest.games.crystal.acts import read_act
from textquest.games.crystal.frontend import FRONTEND
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.level_loader import campaign_level
from textquest.games.crystal.rules.powers import Power
from textquest.games.crystal.table_loader import kinds
from textquest.input.decoder import Decoder
from textquest.input.guessed_key import HOLD_TICKS
from textquest.play.level_start import start_from_password
from textquest.term.terminal_events import TerminalEvent


def type_in(player, actions):
    """Play these actions in the scene on top, as key bytes, a tick at a time."""
    scene, decoder = player.shell.stack[-1], Decoder()
    keys = keystrokes(player.game.clone(), actions)
    for tick in range(len(actions)):
        for name in keys.get(tick, ()):
            for key in decoder.feed(KEYS.get(name, name).encode(), tick / 30):
                scene.handle(key)
        scene.tick()


def resting_tick(game, actions):
    """Return a tick, about half way, at which the hero is on the ground and needs no held key."""
    for tick, action in enumerate(actions):
        calm = not game.world.hero.body.airborne and not game.world.hero.body.early_jump
        if tick >= len(actions) // 2 and tick % HOLD_TICKS == 0 and calm:
            return tick
        game.step(action)
    raise AssertionError("he never touches the ground")


def choose_now(player, label):
    """Choose, with no time passing in the game that this may start."""
    player.select(label)
    player.watch(1)  # An Enter soon after another would wait, in case it was a repeat.
    player.send("\r")


def win(player, level):
    type_in(player, list(solution(level).actions())[player.game.tick :])
    player.skip(2)
    assert player.sees(RESULTS)


def begin(saves):
    player = InProcessPlayer(saves, keys="hold")
    start_from_password(player.shell, FRONTEND, Setup("crystal", "1-1"), seed=0)
    player.tell(TerminalEvent.RESIZED)
    return player


def test_from_the_first_level_to_the_ending_saving_and_loading_on_the_way(tmp_path):
    player, score = begin(tmp_path), 0
    ids = KIT.level_ids()
    for level, following in zip(ids, [*ids[1:], None], strict=True):
        assert (player.game.setup.level, player.game.score) == (level, score)
        actions = list(solution(level).actions())
        type_in(player, actions[: resting_tick(player.game.clone(), actions)])
        digest = player.game.digest()
        player.quit()

        player = InProcessPlayer(tmp_path, keys="hold")
        player.choose("Continue")
        assert player.sees(PAUSED) and player.game.digest() == digest
        choose_now(player, "Resume")
        win(player, level)
        assert player.game.score > score
        score = player.game.score
        if following is None:
            break
        assert player.sees(KIT.password(Setup("crystal", following)))
        label = f"On to {following}: {campaign_level(following).title}"
        if level.endswith("4"):
            player.choose(label)
            assert player.sees(f"You gain {list(Power)[int(level[0]) - 1]}")
            player.choose("Go on")
            assert player.sees(read_act(int(following[0])).name)
            label = "Set out"
        choose_now(player, label)

    player.choose("Go home", "Go on")
    assert player.sees("You gain Crystal Ray")
    password = player.text.split("Password: ")[1].split()[0]
    assert read_password(password) == Setup("crystal", "1-1", carry={"plus": 1})
    choose_now(player, "Begin New Game+")
    assert (player.game.setup.level, player.game.score) == ("1-1", 0)
    assert player.game.world.powers == set(Power)
    player.quit()

    player = InProcessPlayer(tmp_path, keys="hold")
    player.choose("Crystal")
    assert player.sees("New Game+")
    player.choose("Bestiary")
    assert player.sees(f"Bestiary: {len(kinds())} of {len(kinds())}")


def test_a_cleared_level_can_be_raced_against_its_ghost(tmp_path):
    player = begin(tmp_path)
    win(player, "1-1")
    ticks = player.game.tick
    player.quit()

    player = InProcessPlayer(tmp_path, keys="hold")
    player.choose("Crystal", "Bestiary")
    assert player.sees("Patroller") and "Soldier" not in player.text
    player.press("esc")
    player.choose("Level select")
    assert player.sees(f"best 0:{ticks // 30}") and "1-2" not in player.text
    player.choose(f"1-1  {campaign_level('1-1').title}")
    player.watch(0.8)
    assert player.text.count("@") == 2
    assert sorted(path.name for path in tmp_path.glob("crystal/*.save")) == [
        "slot1.save",
        "slot2.save",
    ]


def test_losing_restarts_the_map_within_half_a_second(tmp_path):
    level = tmp_path / "thorn.toml"
    level.write_text(level_text("@*     C\n########"))
    player = InProcessPlayer(tmp_path, level)
    player.game.world.hero.hearts = 1
    type_in(player, ["right"])
    assert player.game.status == "lost"
    player.watch(0.49)
    assert (player.game.status, player.game.deaths, hearts(player.game)) == ("playing", 1, 10)
