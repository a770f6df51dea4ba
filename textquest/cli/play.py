"""The `play` command, which opens a game, a practice level or a password's level."""

from pathlib import Path

import click

from textquest.api import new_game, open_pack, password_setup
from textquest.cli import options
from textquest.core.game import Json
from textquest.core.rng import fresh_seed
from textquest.games import LISTINGS, load_frontend, load_kit


@click.command("play", epilog=options.GAMES_EPILOG)
@click.argument("game", type=options.GAME, required=False)
@click.option("--level", metavar="ID|FILE", help="Practise this level. Nothing is saved.")
@options.pack_option
@click.option("--password", metavar="TEXT", help="Start at the password's level, and play on.")
@click.option("--difficulty", metavar="NAME", help="For practice; normal if not given.")
@options.party_option
@options.hero_option
@click.option("--seed", type=int, help="The random seed; 0 if not given, or a new one for endless.")
@click.option(
    "--record", type=options.FILE_PATH, metavar="FILE", help="Record a run, which is not saved."
)
@options.words_option
@options.screen_options
def command(
    screen: options.ScreenOptions,
    game: str | None,
    level: str | None,
    pack: str | None,
    password: str | None,
    difficulty: str | None,
    party: str | None,
    hero: str | None,
    seed: int | None,
    record: Path | None,
) -> None:
    """Play a game, a pack, a level, or from a password."""
    spelt_out = any(option is not None for option in (level, difficulty, party, hero))
    if password is not None and spelt_out:
        raise click.UsageError("--password can't go with --level, --difficulty, --party or --hero")
    with options.bad_names_as_usage():
        opened = open_pack(pack, game)
    game = opened.game if opened else game
    if password is not None and record is None:
        from textquest.play.level_start import start_from_password

        setup = password_setup(password, game, opened)
        with options.interactive_shell(screen, or_words=True) as shell:
            shell.allows_try_out = False  # Scripts rely on going straight into the level.
            start_from_password(shell, load_frontend(setup.game), setup, seed)
    elif game is None and password is None:
        raise click.UsageError(f"name a game ({', '.join(LISTINGS)}), or give --pack or --password")
    elif game is None or spelt_out or record or seed is not None:
        generated = game and str(level).strip().casefold() in load_kit(game).generated_ids
        if seed is None and (generated or hero):
            seed = fresh_seed()
        with options.bad_names_as_usage():
            given: Json = {"difficulty": difficulty, "party": party, "password": password}
            started = new_game(game, level, seed=seed or 0, pack=pack, hero=hero, **given)
        if record:
            from textquest.store.output_checks import check_replay_output

            check_replay_output(record)
        with options.interactive_shell(screen, or_words=True) as shell:
            if record and password is not None:
                load_frontend(started).record_from_password(shell, started, record)
            else:
                load_frontend(started).open_practice(shell, started, record)
    else:
        with options.interactive_shell(screen, or_words=True) as shell:
            load_frontend(game).open_title(shell, None if opened and opened.built_in else opened)
