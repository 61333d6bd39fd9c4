"""`uno compare`."""

import json
import shutil
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from unodsl.cli import naming, options, simulating
from unodsl.cli.output import note
from unodsl.diagnostics import RulesError, UnoError
from unodsl.engine.game import Rules
from unodsl.names import identifier

if TYPE_CHECKING:
    from unodsl.simulation.contenders import Contender


def command(
    arguments: Annotated[
        list[str],
        typer.Argument(metavar="A B…", help="What to compare; the first is the baseline."),
    ],
    rules: naming.RulesFlag = None,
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
    skill: Annotated[
        bool, typer.Option(help="Also play one expert among random bots, to see what skill does.")
    ] = True,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Also write a page with plots.")
    ] = None,
) -> None:
    """Compare rules, and say which differences are real.

    Each of A B… is a ruleset, a variant, NAME=VALUE for a setting or without=NAME, or several of
    those joined by +. One alone is compared with --rules.

    \b
      uno compare classic house.yaml
      uno compare jump-in
      uno compare classic classic+jump-in+seven-zero
      uno compare hand_size=5,7,9 --report hands.html
    """
    from unodsl.simulation.comparison import compare
    from unodsl.simulation.contenders import as_terms, contenders
    from unodsl.simulation.page import comparison_page
    from unodsl.simulation.run import Games
    from unodsl.simulation.sheet import as_csv
    from unodsl.simulation.text import comparison_text

    names = simulating.check_usage(rounds, matches, bots)
    if report:
        _check_report(report)
    flags = options.RuleFlags(use, drop, assignments, plugins)
    shared = as_terms(use or (), drop or (), assignments or ())
    found = contenders(arguments, naming.chosen_rules(rules), flags.library, shared)
    if len(found) < 2:
        raise typer.BadParameter(f"name something to compare with {found[0].label}")
    rulesets = [(contender.label, _load(contender, flags)) for contender in found]
    games = Games.asked([loaded for _, loaded in rulesets], rounds, matches, players, names, seed)
    play = partial(simulating.watched_run, simulating.execution_of(flags, backend, jobs, scheduler))
    comparison = compare(rulesets, games, play, skill=skill)
    if format == "json":
        print(json.dumps(comparison.as_data()))
    elif format == "csv":
        simulating.show(as_csv(comparison.as_data()["results"]))
    else:
        width = max(40, min(100, shutil.get_terminal_size((100, 24)).columns))
        simulating.show(comparison_text(comparison, width))
    if report:
        report.write_text(comparison_page(comparison), encoding="utf-8")
        note(f"wrote {report}")
    if comparison.interrupted:
        note("interrupted: this is what had been played")
        raise typer.Exit(simulating.INTERRUPTED)


def _check_report(path: Path) -> None:
    """Before the games, so that a slip costs neither a long run nor a rule file."""
    if path.is_dir():
        raise UnoError(f"cannot write the report {path}: it is a folder")
    if not path.parent.is_dir():
        raise UnoError(f"cannot write the report {path}: there is no folder {path.parent}")
    if path.is_file() and path.suffix.lower() not in (".html", ".htm"):
        raise UnoError(f"will not write the report over {path}, which is not an HTML file")


def _load(contender: "Contender", shared: options.RuleFlags) -> Rules:
    """Its own settings win over those of --set."""
    from unodsl.simulation.contenders import with_owner

    assignments = {
        identifier(assignment.partition("=")[0]): assignment
        for assignment in (*(shared.assignments or ()), *contender.assignments)
    }
    flags = options.RuleFlags(
        [*(shared.use or ()), *contender.use],
        [*(shared.drop or ()), *contender.drop],
        list(assignments.values()),
    )
    flags.library = shared.library
    try:
        return flags.load(contender.ruleset)
    except RulesError as error:
        hinted = [with_owner(found, assignments, shared.library) for found in error.diagnostics]
        raise RulesError(hinted) from None
