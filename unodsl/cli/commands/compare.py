"""`uno compare`."""

import json
import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from unodsl.cli import naming, options, simulating
from unodsl.cli.output import INTERRUPTED, note
from unodsl.diagnostics import RulesError, UnoError
from unodsl.engine.game import Rules
from unodsl.names import identifier

if TYPE_CHECKING:
    from unodsl.program.model import Program
    from unodsl.simulation.contenders import Contender
    from unodsl.simulation.titles import Term

_MARKDOWN, _HTML = (".md", ".markdown"), (".html", ".htm")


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
    format: Annotated[
        Literal["text", "json", "csv", "markdown"],
        typer.Option("--format", help="How to print the result."),
    ] = "text",
    cards: simulating.CardsFlag = False,
    skill: Annotated[
        bool, typer.Option(help="Also play one expert among random bots, to see what skill does.")
    ] = True,
    skill_bots: Annotated[
        list[str] | None,
        typer.Option(
            "--skill-bot",
            metavar="FILE",
            help="A trained bot in place of that expert, where it fits. Repeatable.",
        ),
    ] = None,
    report: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Also write a page with plots; Markdown if it ends in .md."
        ),
    ] = None,
) -> None:
    """Compare rules, and say which differences are real.

    Each of A B… is a ruleset, a variant, NAME=VALUE for a setting or a card's copies, players=N or
    without=NAME, or several of those joined by +. One alone is compared with --rules.

    \b
      uno compare classic house.yaml
      uno compare jump-in
      uno compare classic classic+jump-in+seven-zero
      uno compare hand_size=4..9 --report hands.html
      uno compare players=2,4,6
      uno compare wild4=0..8:2 --cards
    """
    from unodsl.bots.files import read_bots
    from unodsl.bots.learnt import check_fit
    from unodsl.simulation.comparison import Entrant, compare
    from unodsl.simulation.contenders import as_terms, contenders
    from unodsl.simulation.markdown import comparison_markdown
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
    loaded: list[tuple[Rules, tuple[Term, ...]]] = []
    for contender in found:
        earlier = {c.label: each.program for c, (each, _) in zip(found, loaded, strict=False)}
        # Only an argument that names no rules can have been meant for those before it.
        is_bare = all("=" in term for term in contender.terms)
        loaded.append(_load(contender, flags, earlier if is_bare else {}))
    trained = read_bots(names, flags.library.offers)
    for contender, (each, _) in zip(found, loaded, strict=True):
        check_fit(trained, each.program, f"the column `{contender.label}`")
    skilled = _skill_bots(skill_bots or [], [each for each, _ in loaded], skill)
    # Those that name no number of players share one, and all share the seed.
    unsized = [each for (each, _), one in zip(loaded, found, strict=True) if one.players is None]
    entrants: list[Entrant] = []
    for contender, (each, terms) in zip(found, loaded, strict=True):
        among, size = (
            (unsized, players) if contender.players is None else ([each], contender.players)
        )
        games = Games.asked(among, rounds, matches, size, names, seed, trained, cards)
        entrants.append(Entrant(contender.label, each, games, terms))
        seed = games.seed
    play = partial(simulating.watched_run, simulating.execution_of(flags, backend, jobs, scheduler))
    comparison = compare(entrants, play, skill=skill, trained=skilled)
    if format == "json":
        print(json.dumps(comparison.as_data()))
    elif format == "csv":
        simulating.show(as_csv(comparison.as_data()["results"]))
    elif format == "markdown":
        simulating.show(comparison_markdown(comparison))
    else:
        width = max(40, min(100, shutil.get_terminal_size((100, 24)).columns))
        simulating.show(comparison_text(comparison, width))
    if report:
        lay_out = comparison_markdown if report.suffix.lower() in _MARKDOWN else comparison_page
        report.write_text(lay_out(comparison), encoding="utf-8")
        is_misnamed = report.suffix.lower() not in ("", *_HTML, *_MARKDOWN)
        note(f"wrote {report}" + ", which is HTML in spite of its name" * is_misnamed)
    if comparison.interrupted:
        note("interrupted: this is what had been played")
        raise typer.Exit(INTERRUPTED)


def _check_report(path: Path) -> None:
    """Before the games, so that a slip costs neither a long run nor a rule file."""
    from unodsl.simulation.findings import METHOD

    simulating.check_writable(path, "the report")
    if not path.is_file() or path.suffix.lower() in _HTML:
        return
    if path.suffix.lower() not in _MARKDOWN:
        raise UnoError(f"will not write the report over {path}, which is not an HTML file")
    if path.stat().st_size and METHOD.encode() not in path.read_bytes():
        raise UnoError(f"will not write the report over {path}, which is not an earlier report")


def _skill_bots(paths: list[str], rulesets: list[Rules], skill: bool) -> dict[str, str]:
    """Each must fit some column."""
    from unodsl.bots.files import read_bot
    from unodsl.bots.learnt import Learnt, check_fit

    if paths and not skill:
        raise typer.BadParameter("give --skill-bot or --no-skill, not both")
    found = {path: read_bot(path) for path in paths}
    for path, data in found.items():
        if all(Learnt.parse(data).misfit(rules.program) for rules in rulesets):
            check_fit({path: data}, rulesets[-1].program)
    return found


def _load(
    contender: "Contender", shared: options.RuleFlags, earlier: Mapping[str, "Program"]
) -> tuple[Rules, tuple["Term", ...]]:
    from unodsl.simulation.contenders import card_set_by, terms_of, with_copies, with_hint

    with suppress(RulesError):
        rules = _with_settings(contender, contender.assignments, shared)
        return rules, terms_of(contender, rules.program)
    # A name that is no setting's may be a card's.
    program, copies = None, {}
    with suppress(RulesError):
        program = _with_settings(contender, (), shared).program
        copies = {
            kind: text for text in contender.assignments if (kind := card_set_by(text, program))
        }
    settings = [text for text in contender.assignments if text not in copies.values()]
    try:
        rules = _with_settings(contender, settings, shared)
    except RulesError as error:
        tried = [*(shared.assignments or ()), *settings]
        raise RulesError(
            [with_hint(each, tried, shared.library, program, earlier) for each in error.diagnostics]
        ) from None
    return with_copies(rules, copies, shared.library.offers), terms_of(contender, rules.program)


def _with_settings(contender: "Contender", own: Sequence[str], shared: options.RuleFlags) -> Rules:
    """Its own settings win over those of --set."""
    assignments = {
        identifier(assignment.partition("=")[0]): assignment
        for assignment in (*(shared.assignments or ()), *own)
    }
    flags = options.RuleFlags(
        [*(shared.use or ()), *contender.use],
        [*(shared.drop or ()), *contender.drop],
        list(assignments.values()),
    )
    flags.library = shared.library
    return flags.load(contender.ruleset)
