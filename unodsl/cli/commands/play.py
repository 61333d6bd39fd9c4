"""`uno play`."""

import os
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from unodsl.cli.naming import RulesArgument, SameAsArgument, chosen_rules, plugin_flags
from unodsl.cli.options import PluginFlag, RuleFlags, SetFlag, WithFlag, WithoutFlag
from unodsl.cli.output import note

if TYPE_CHECKING:
    from unodsl.i18n import Language
    from unodsl.terminal.autosave import Autosaver

_INTERRUPTED = 130


def command(
    named: RulesArgument = None,
    rules: SameAsArgument = None,
    use: WithFlag = None,
    drop: WithoutFlag = None,
    assignments: SetFlag = None,
    plugins: PluginFlag = None,
    players: Annotated[
        int | None, Option(metavar="N", help="The seats. Default: 4, if the rules allow that.")
    ] = None,
    humans: Annotated[
        int | None, Option(metavar="N", min=0, help="The people, 1 by default; 0 watches bots.")
    ] = None,
    bots: Annotated[
        str | None, Option(metavar="NAME,…", help="The bots; the last fills the remaining seats.")
    ] = None,
    names: Annotated[
        str | None, Option(metavar="NAME,…", help="The players' names, people first.")
    ] = None,
    seed: Annotated[int | None, Option(metavar="N", help="Deal the same cards again.")] = None,
    rounds: Annotated[
        int | None, Option(metavar="N", min=1, help="Stop after this many rounds.")
    ] = None,
    plain: Annotated[bool, Option("--plain", help="Play line by line.")] = False,
    strict: Annotated[
        bool, Option("--strict", help="Charge the penalty for a wrong card.")
    ] = False,
    save: Annotated[
        Path | None, Option(metavar="FILE", help="Save the game here after every move.")
    ] = None,
    resume: Annotated[
        Path | None, Option(metavar="FILE", help="Go on with a saved game, or with the `last`.")
    ] = None,
    lang: Annotated[
        str | None, Option(metavar="en|fi", help="The language. Default: the locale's.")
    ] = None,
    symbols: Annotated[bool, Option("--symbols", help="Mark each colour with a shape.")] = False,
    pace: Annotated[
        float | None, Option(metavar="SECONDS", min=0, help="A bot's pause, 1 by default.")
    ] = None,
    grace: Annotated[
        float | None,
        Option(metavar="SECONDS", min=0, help="Your time to act out of turn, 4 by default."),
    ] = None,
    trace: Annotated[
        bool, Option("--trace", help="Show which rules allow each action, and which fire.")
    ] = False,
) -> None:
    """Play a match."""
    from unodsl import saves
    from unodsl.i18n import Language, language_from
    from unodsl.loading import restore
    from unodsl.terminal import autosave
    from unodsl.terminal.driver import TableDriver
    from unodsl.terminal.seating import seat_players

    reference = chosen_rules(named, rules)
    flags = RuleFlags(use, drop, assignments, plugins)
    offers = flags.library.offers
    terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    likings = {"names": names and _split(names), "pace": pace, "grace": grace}
    likings |= {"strict": strict or None, "symbols": symbols or None}
    if resume:
        resume = autosave.find_save(resume)
        saved = saves.read(resume)
        game = restore(saved, offers)
        seating = autosave.saved_seating(saved, game)
        if humans not in (None, seating.humans) or bots:
            people = seating.humans if humans is None else humans
            seats = seat_players(game.rules, game.players, people, _split(bots))
            seating = seating.changed(humans=seats.humans, bots=seats.bots)
        if any((named, rules, use, drop, assignments, players, rounds, seed)):
            note("note: a saved game keeps its own rules, seats, seed and number of rounds")
        driver = autosave.take_up(saved, game, seating.changed(**likings), offers, trace)
    else:
        loaded = flags.load(reference)
        seating = seat_players(loaded, players, 1 if humans is None else humans, _split(bots))
        game = loaded.new_game(seating.players, seed, rounds=rounds, trace=trace)
        driver = TableDriver(game, seating.changed(**likings), offers)
    language = Language(language_from(lang, game.rules.program), game.rules.program)

    autosaver = None
    if save or resume or terminal:
        autosaver = autosave.Autosaver(driver, save or resume)
        if save and not (resume and save.resolve() == resume.resolve()):
            autosave.refuse_to_overwrite(save)
            autosaver.save()
    try:
        if plain or not terminal or not _can_draw():
            from unodsl.terminal.plain import play_plain

            play_plain(driver, language, terminal, autosaver)
        else:
            from unodsl.terminal.screen.app import play_full_screen

            play_full_screen(driver, language)
    except KeyboardInterrupt:
        note("\n" + language.text("The game was stopped in round {n}.", n=driver.game.round))
        if autosaver:
            # The interrupt may have come between an action and its saving.
            autosaver.save()
        _say_where(autosaver, language, plugins or [])
        raise typer.Exit(_INTERRUPTED) from None
    _say_where(autosaver, language, plugins or [])


def _can_draw() -> bool:
    return os.environ.get("TERM") != "dumb" and sys.stdout.encoding.lower().startswith("utf")


def _split(listed: str | None) -> tuple[str, ...]:
    return tuple(name.strip() for name in (listed or "").split(",") if name.strip())


def _say_where(autosaver: "Autosaver | None", language: "Language", plugins: list[Path]) -> None:
    if autosaver and autosaver.failure:
        note(f"warning: {autosaver.failure}")
    elif autosaver and autosaver.path:
        path = shlex.join([str(autosaver.path), *plugin_flags(plugins)])
        if autosaver.driver.game.over:
            note(language.text("To see it again: uno replay {path}", path=path))
        else:
            note(language.text("To go on: uno play --resume {path}", path=path))
