"""`uno simulate`."""

import json

import typer

from unodsl.cli import naming, options, simulating
from unodsl.cli.output import INTERRUPTED, note


def command(
    named: naming.RulesArgument = None,
    rules: naming.SameAsArgument = None,
    use: options.WithFlag = None,
    drop: options.WithoutFlag = None,
    assignments: options.SetFlag = None,
    plugins: options.PluginFlag = None,
    rounds: simulating.RoundsFlag = None,
    matches: simulating.MatchesFlag = None,
    players: simulating.PlayersFlag = None,
    bots: simulating.BotsFlag = "random",
    seed: simulating.SeedFlag = None,
    jobs: simulating.JobsFlag = None,
    backend: simulating.BackendFlag = "auto",
    scheduler: simulating.SchedulerFlag = None,
    format: simulating.FormatFlag = "text",
    cards: simulating.CardsFlag = False,
) -> None:
    """Let bots play many games, and print the statistics.

    Ctrl-C stops early, and reports the games that were played.
    """
    from unodsl.bots.files import read_bots
    from unodsl.rulebook.bookkeeping import bookkeeping_rules
    from unodsl.simulation.contenders import as_terms
    from unodsl.simulation.run import Games
    from unodsl.simulation.sheet import as_csv
    from unodsl.simulation.summary import games_in, unit_of
    from unodsl.simulation.text import summary_text

    names = simulating.check_usage(rounds, matches, bots)
    flags = options.RuleFlags(use, drop, assignments, plugins)
    loaded = flags.load(naming.chosen_rules(named, rules))
    trained = read_bots(names, flags.library.offers)
    games = Games.asked([loaded], rounds, matches, players, names, seed, trained, cards)
    execution = simulating.execution_of(flags, backend, jobs, scheduler)
    result = simulating.watched_run(execution, loaded.name, loaded, games)
    summary = result.summary
    if format == "json":
        print(json.dumps(summary))
    elif format == "csv":
        simulating.show(as_csv([summary]))
    else:
        changes = as_terms(use or (), drop or (), assignments or ())
        simulating.show(summary_text(result, bookkeeping_rules(loaded.program), changes))
    if summary["interrupted"]:
        note(f"interrupted after {games_in(summary):,} of {games.count:,} {unit_of(summary)}")
        raise typer.Exit(INTERRUPTED)
