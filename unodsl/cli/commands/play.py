"""`uno play`."""

import os
import shlex
import sys
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from unodsl.cli.naming import RulesArgument, SameAsArgument, chosen_rules, plugin_flags
from unodsl.cli.options import PluginFlag, RuleFlags, SetFlag, WithFlag, WithoutFlag
from unodsl.cli.output import INTERRUPTED, note
from unodsl.diagnostics import printable
from unodsl.syntax.files import STANDARD_INPUT

if TYPE_CHECKING:
    from unodsl.engine.game import Rules
    from unodsl.record import Holder
    from unodsl.terminal.sitting import Sitting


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
        str | None, Option(metavar="NAME,…", help="Bots or their files; the last fills the rest.")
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
    games: Annotated[
        bool, Option("--games", help="List the games that saved themselves, and stop.")
    ] = False,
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
    from unodsl.bots.files import offer_bots
    from unodsl.room.seating import named as with_names
    from unodsl.room.seating import seat_players
    from unodsl.terminal.autosave import find_save
    from unodsl.terminal.sitting import Sitting

    if games:
        _list_games(lang)
        return
    reference = chosen_rules(named, rules)
    if reference in STANDARD_INPUT:
        raise typer.BadParameter("standard input is for the players' moves", param_hint="--rules")
    flags = RuleFlags(use, drop, assignments, plugins)
    seated = offer_bots(_split(bots), flags.library.offers)
    terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    options = {"pace": pace, "grace": grace, "language": lang}
    options |= {"strict": strict or None, "symbols": symbols or None}
    sitting = Sitting(flags.library, options, terminal=terminal, trace=trace)
    # A save holds none of these, so the command to go on has to.
    unsaved = plugin_flags(plugins or []), ["--plain"] * plain + ["--trace"] * trace
    with closing(sitting):
        if resume:
            resume = find_save(resume)
            save = None if save and save.resolve() == resume.resolve() else save
            reseat = partial(_reseated, humans, seated, _split(names))
            sitting.resume(resume, reseat, in_place=not save)
            if any((named, rules, use, drop, assignments, players, rounds, seed)):
                note("note: a saved game keeps its own rules, seats, seed and number of rounds")
        else:
            loaded = flags.load(reference)
            flags.note_warnings(loaded)
            holders = seat_players(loaded, players, 1 if humans is None else humans, seated)
            game = loaded.new_game(len(holders), seed, rounds=rounds, trace=trace)
            sitting.begin(game, with_names(holders, _split(names)), seed)
        if save:
            sitting.save_to(save)
        try:
            if plain or not terminal or not _can_draw():
                from unodsl.terminal.plain import PlainTable

                PlainTable(sitting).play()
            else:
                from unodsl.terminal.screen.app import play_full_screen

                play_full_screen(sitting)
        except KeyboardInterrupt:
            _say_where(sitting, *unsaved, interrupted=True)
            raise typer.Exit(INTERRUPTED) from None
        _say_where(sitting, *unsaved)


def _reseated(
    humans: int | None,
    bots: tuple[str, ...],
    names: tuple[str, ...],
    rules: "Rules",
    saved: list["Holder"],
) -> list["Holder"]:
    """Another number of people take the first seats. Otherwise each person stays where they are."""
    from unodsl.room.seating import named, seat_players

    holders, people = saved, sum(not holder.bot for holder in saved)
    if humans not in (None, people):
        holders = seat_players(rules, len(saved), humans or 0, bots)
    elif bots:
        new = iter(seat_players(rules, len(saved), people, bots)[people:])
        holders = [next(new) if holder.bot else holder for holder in saved]
    return named(holders, names or [holder.name for holder in saved])


def _list_games(lang: str | None) -> None:
    from unodsl.i18n import Language, language_from
    from unodsl.terminal.changes import list_games

    language = Language(language_from(lang))
    listed = list_games(language)
    for path, over, line in listed:
        print(line)
        print(printable(f"  uno {'replay' if over else 'play --resume'} {shlex.quote(path)}"))
    if not listed:
        note(language.text("No game has saved itself yet."))


def _can_draw() -> bool:
    return os.environ.get("TERM") != "dumb" and sys.stdout.encoding.lower().startswith("utf")


def _split(listed: str | None) -> tuple[str, ...]:
    return tuple(name.strip() for name in (listed or "").split(",") if name.strip())


def _say_where(
    sitting: "Sitting", plugins: list[str], flags: list[str], interrupted: bool = False
) -> None:
    from unodsl.i18n import Language

    saver, game = sitting.saver, sitting.room.game
    language = Language(sitting.language, game.rules.program)
    if interrupted:
        note("\n" + language.text("The game was stopped in round {n}.", n=game.round))
    if saver.failure:
        note(f"warning: {saver.failure}")
    elif saver.path and game.over:
        path = shlex.join([str(saver.path), *plugins])
        note(language.text("To see it again: uno replay {path}", path=path))
    elif saver.path:
        path = shlex.join([str(saver.path), *plugins, *flags])
        note(language.text("To go on: uno play --resume {path}", path=path))
